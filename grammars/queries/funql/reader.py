"""Reads FunQL into a meaning."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from grammars.errors import FormError, suggestion
from grammars.queries import syntax
from grammars.queries.checking import check, types_of
from grammars.queries.meaning import (
    COMPARISONS,
    EVERYTHING,
    FUNCTIONS,
    Aggregate,
    Best,
    Each,
    Having,
    It,
    Join,
    Kind,
    Literal,
    Meaning,
    Measure,
    Not,
    Values,
    conjoin,
    conjuncts,
    disjoin,
)
from grammars.queries.signature import Signature
from grammars.queries.syntax import Term

GRAMMAR = Path(__file__).with_name("funql.lark")

OPERATORS: dict[str, int] = {
    **dict.fromkeys(["all", "it"], 0),
    **dict.fromkeys(["answer", "date", "largest_one", "smallest_one", "most", "fewest"], 1),
    **dict.fromkeys(map(str, FUNCTIONS), 1),
    **dict.fromkeys(["intersection", "union", "exclude", "each", "top", "bottom", *COMPARISONS], 2),
}
"""The symbols that hold for every database, with their arities. Any other takes one argument."""


def read(text: str, signature: Signature, names: syntax.Names | None = None) -> Meaning:
    """Return the well-typed meaning of a form. Without `names`, any name is accepted."""
    term = syntax.parse(text, GRAMMAR)
    reader = _Reader(signature, names)
    try:
        meaning = reader.meaning(term)
        check(meaning, signature)
    except FormError as error:
        raise error.at(text, reader.position) from None
    return meaning


@dataclass
class _Reader:
    """Builds and checks a meaning from the inside out; `position` is where it is at work."""

    signature: Signature
    names: syntax.Names | None
    position: int = 0

    def meaning(self, term: Term) -> Meaning:
        outer, self.position = self.position, term.position
        meaning = self._built(term)
        types_of(meaning, self.signature)
        self.position = outer
        return meaning

    def _built(self, term: Term) -> Meaning:
        symbol, arguments = str(term.head), term.arguments
        if term.head.type == "NUMBER":
            return Literal(syntax.number(symbol))
        if term.head.type == "QUOTED_NAME":
            raise FormError(
                f"A name needs its type, as in {min(self.signature.types)}id({symbol})."
            )
        if symbol.endswith("id") and symbol[:-2] in self.signature.types:
            return syntax.name(self.signature.types[symbol[:-2]], arguments, self.names)
        if symbol not in OPERATORS:
            return self._database_symbol(symbol, arguments)
        _check_arity(symbol, arguments, OPERATORS[symbol])
        return self._operator(symbol, arguments)

    def _operator(self, symbol: str, arguments: tuple[Term, ...]) -> Meaning:
        if symbol in COMPARISONS:
            return Having(self._measure(arguments[0]), symbol, self.meaning(arguments[1]))
        if symbol == "date":
            return syntax.day(arguments[0].text)
        meanings = [self.meaning(argument) for argument in arguments]
        if symbol in FUNCTIONS:
            return Aggregate(symbol, meanings[0])
        match symbol, meanings:
            case "all", _:
                return EVERYTHING
            case "it", _:
                return It()
            case "answer", [meaning]:
                return meaning
            case "intersection", _:
                return conjoin(*meanings)
            case "union", _:
                return disjoin(*meanings)
            case "exclude", [kept, excluded]:
                return conjoin(kept, Not(excluded))
            case "each", [of, Aggregate() as measure]:
                return Values(measure, of)
            case "each", [groups, Best() as best]:
                return Each(groups, best)
            case "largest_one" | "smallest_one", [Values(measure, of)]:
                return Best(measure, symbol == "largest_one", of)
            case "top" | "bottom", [Literal(int(count)), Values(measure, of)] if count > 0:
                return Best(measure, symbol == "top", of, count)
            case "most" | "fewest", [meaning]:
                return _by_partners(meaning, symbol)
        wanted = {
            "each": "some entities and an aggregate or a superlative over 'it'",
            **dict.fromkeys(["top", "bottom"], "a whole number and the values of an attribute"),
        }
        raise FormError(f"'{symbol}' expects {wanted.get(symbol, 'the values of an attribute')}.")

    def _database_symbol(self, symbol: str, arguments: tuple[Term, ...]) -> Meaning:
        signature = self.signature
        stem, side = (symbol[:-2], symbol[-1]) if symbol.endswith(("_1", "_2")) else (symbol, "")
        if symbol in signature.kinds or symbol in signature.attributes:
            stem, side = symbol, ""
        if not (
            symbol in signature.kinds
            or (side and stem in signature.relations)
            or stem in signature.attributes
            or stem in signature.shorthands
        ):
            raise FormError(f"Unknown symbol '{symbol}'.{suggestion(symbol, self._symbols())}")
        _check_arity(symbol, arguments, 1)
        of = self.meaning(arguments[0])
        if symbol in signature.kinds:
            return conjoin(Kind(symbol), of)
        if stem in signature.relations:
            return Join(stem, side == "1", of)
        if stem in signature.attributes:
            return Having(stem, "equal", of) if side == "2" else Values(stem, of)
        attribute, operation = signature.shorthands[stem]
        if operation in ("largest", "smallest"):
            if isinstance(of, Values):
                return Aggregate("max" if operation == "largest" else "min", of)
            return Best(attribute, operation == "largest", of)
        greater = (operation == "greater") != (side == "1")
        return Having(attribute, "greater" if greater else "less", Values(attribute, of))

    def _measure(self, term: Term) -> Measure:
        if not term.arguments:
            return term.text
        if isinstance(measure := self.meaning(term), Aggregate):
            return measure
        raise FormError("A comparison begins with an attribute or with an aggregate over 'it'.")

    def _symbols(self) -> Iterator[str]:
        signature = self.signature
        yield from (*OPERATORS, *signature.kinds, *signature.shorthands)
        yield from (f"{name}id" for name in signature.types)
        yield from (f"{name}_{side}" for name in signature.relations for side in "12")
        yield from (name + "_1" * (not each.bare) for name, each in signature.attributes.items())


def _by_partners(meaning: Meaning, symbol: str) -> Best:
    """Return the meaning of `most(state(loc_1(river(all))))`: the innermost join is counted."""
    match conjuncts(meaning):
        case [*candidates, Join(relation, forward, counted)]:
            measure = Aggregate("count", conjoin(counted, Join(relation, not forward, It())))
            return Best(measure, symbol == "most", conjoin(*candidates))
    raise FormError(f"'{symbol}' expects a join, whose partners it counts.")


def _check_arity(symbol: str, arguments: tuple[Term, ...], arity: int) -> None:
    if len(arguments) != arity:
        wanted = ("no argument", "one argument", "two arguments")[arity]
        raise FormError(f"'{symbol}' takes {wanted}, not {len(arguments)}.")
