"""What a symbol may be called, and names for new ones."""

from itertools import chain, count

import regex

from grammars.queries import funql
from grammars.words import fold
from ilp_tables.cells.headers import Header

RESERVED = frozenset(funql.OPERATORS) | {
    *("not", "or", "and", "both", "between", "literal", "const", "same", "lambda", "exists")
}

# Operators in Prolog or lambda calculus, which a description may still take as shorthands.
_AVOIDED = RESERVED | {"largest", "smallest", "equals"}
_SYMBOL = regex.compile(r"[\p{Ll}\p{Lo}][\p{L}\p{M}\p{Nd}_]*")


class Symbols:
    """Gives out names, so that no two symbols have the same label in a form."""

    def __init__(self) -> None:
        self._taken = set(_AVOIDED)

    def kind(self, *choices: Header) -> str:
        """Return a name for a type or a property: the first choice that is free."""
        return self._free(choices, ("", "id"))

    def link(self, *choices: Header) -> str:
        """Return a name for a relation or an attribute: the first choice that is free."""
        return self._free(choices, ("_1", "_2"))

    def _free(self, choices: tuple[Header, ...], endings: tuple[str, ...]) -> str:
        names = [_identifier(each) for each in choices]
        numbered = (f"{names[0]}{number}" for number in count(2))
        name = next(
            name
            for name in chain(names, numbered)
            if name not in _AVOIDED and self._taken.isdisjoint(name + each for each in endings)
        )
        self._taken.update(name + each for each in endings)
        return name


def is_symbol(name: str) -> bool:
    """Return whether a name can stand in a form without quotes."""
    return bool(_SYMBOL.fullmatch(name))


def _identifier(header: Header) -> str:
    """Return a name that Prolog reads unquoted and that does not end as `loc_1` does."""
    name = "_".join(fold(word).replace("%", "percent") for word in header.words)
    name = regex.sub(r"_(?=\d+$)|[^\p{L}\p{M}\p{Nd}_]", "", name)
    return name if is_symbol(name) else f"n{name}"
