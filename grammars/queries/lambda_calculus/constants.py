"""Constants in lambda calculus: words, a colon and a tag that tells their type.

texas:s   austin_tx:c   red_river:r   'St. John'/'nb':city   150000:i   2010-12-31:d
"""

import re
from collections.abc import Iterator
from datetime import date

from grammars.errors import FormError, InexpressibleError, suggestion
from grammars.queries import syntax
from grammars.queries.meaning import Literal, Meaning, Name, disjoin
from grammars.queries.signature import EntityType, Signature
from grammars.words import quote

_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?([eE][+-]?\d+)?")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_PLAIN = re.compile(r"[a-z]+( [a-z]+)*")
_ANY_TYPE = "n"


def read_constant(text: str, signature: Signature, names: syntax.Names | None) -> Meaning:
    """Return a number, a date or a name. The tag `n` gives the bearers of a name, of any type."""
    words, _, tag = text.rpartition(":") if ":" in text else (text, "", "")
    types = [each for each in signature.types.values() if tag in (each.name, *each.tags)]
    if not types and _NUMBER.fullmatch(words):
        return Literal(syntax.number(words))
    if not types and _DATE.fullmatch(words):
        return syntax.day(words)
    if not types and tag != _ANY_TYPE:
        raise FormError(
            f"Expected a variable, a number or a name with its type, as in name:"
            f"{min(signature.types)}, but found '{text}'.{suggestion(tag, signature.types)}"
        )
    found, refusals = [], []
    for type_ in types or signature.types.values():
        for reading in _readings(words, type_):
            try:
                found.append(names(reading) if names else reading)
                break
            except InexpressibleError as refusal:
                refusals.append(refusal)
        if found and types:
            break
    if not found:
        raise refusals[0]
    return disjoin(*found)


def write_constant(constant: Name | Literal, signature: Signature) -> str:
    """Return a constant, in quotes unless it is plain words."""
    if isinstance(constant, Literal):
        return f"{constant.value}:{'d' if isinstance(constant.value, date) else 'i'}"
    type_ = signature.types[constant.type]
    tag = type_.tags[0] if type_.tags else type_.name
    parts = [constant.name, *filter(None, [constant.qualifier])]
    if all(map(_PLAIN.fullmatch, parts)) and " " not in (constant.qualifier or ""):
        return f"{' '.join(parts).replace(' ', '_')}:{tag}"
    return f"{'/'.join(map(quote, parts))}:{tag}"


def _readings(words: str, type_: EntityType) -> Iterator[Name]:
    """Yield the names that the words may spell: the last may be their type or a qualifier."""
    if words.startswith("'"):
        if not 1 <= len(parts := syntax.QUOTED.findall(words)) <= 2:
            raise FormError(f"Expected a name and at most one qualifier, but found {words}.")
        yield Name(type_.name, *map(syntax.unquote, parts))
        return
    whole = words.replace("_", " ")
    yield Name(type_.name, whole)
    first, _, last = whole.rpartition(" ")
    if first and last == type_.name:
        yield Name(type_.name, first)
    elif first and type_.qualified:
        yield Name(type_.name, first, last)
