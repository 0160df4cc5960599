"""The type checker."""

from collections.abc import Mapping
from datetime import date
from functools import lru_cache
from itertools import accumulate
from operator import and_
from typing import TypeVar

from grammars.errors import FormError, InexpressibleError, suggestion
from grammars.queries.meaning import (
    Aggregate,
    And,
    Best,
    Each,
    Having,
    It,
    Join,
    Kind,
    Literal,
    Meaning,
    Measure,
    Name,
    Not,
    Or,
    Values,
    conjuncts,
    is_open,
    partners,
)
from grammars.queries.signature import DATE, NUMBER, Signature, Types

T = TypeVar("T")


def check(meaning: Meaning, signature: Signature) -> Types:
    """Return the types of a whole meaning, or raise a `FormError` that says what is wrong."""
    if is_open(meaning):
        raise FormError(
            "'it' belongs inside a measure or an 'each', where there is an entity in hand."
        )
    return types_of(meaning, signature)


def types_of(meaning: Meaning, signature: Signature) -> Types:
    """Return the types of a meaning or a part of one, in which `It` may be any entity."""
    anything = signature.entity_types
    match meaning:
        case Name(type_):
            return frozenset({_known(type_, signature.types, "type").name})
        case Kind(name):
            return _known(name, signature.kinds, "type or property")
        case Join(name, forward, of):
            relation = _known(name, signature.relations, "relation")
            found = types_of(of, signature)
            if reached := relation.image(found, forward):
                return reached
            raise _mismatch(f"'{name}'", relation.image(anything, not forward), found)
        case And(parts):
            return _common(parts, signature)
        case Or(parts):
            return frozenset().union(*(_expect(anything, p, signature, "'or'") for p in parts))
        case Not(of):
            _expect(anything, of, signature, "Negation")
            return anything
        case Values(measure, of):
            _expect(subjects(measure, signature), of, signature, _called(measure))
            return values_of(measure, signature)
        case Best(measure, _, of):
            return _expect(subjects(measure, signature), of, signature, _called(measure))
        case Having(measure, _, bound):
            types = subjects(measure, signature)
            _expect(values_of(measure, signature) | NUMBER, bound, signature, "The comparison")
            return types
        case Aggregate("count", of):
            _expect(anything, of, signature, "'count'")
            return NUMBER
        case Aggregate(function, of):
            if not isinstance(of, Values):
                raise FormError(f"'{function}' expects the values of an attribute.")
            ordered = NUMBER | DATE if function in ("max", "min") else NUMBER
            return _expect(ordered, of, signature, f"'{function}'")
        case Each(groups, best):
            types = types_of(best, signature)
            _expect(_owners(best.of, signature), groups, signature, "'each'")
            return types
        case Literal(value):
            return DATE if isinstance(value, date) else NUMBER
        case It():
            return anything


def subjects(measure: Measure, signature: Signature) -> Types:
    """Return the types of the entities to which a measure applies."""
    if isinstance(measure, str):
        return _known(measure, signature.attributes, "attribute").types
    types_of(measure, signature)
    return _owners(partners(measure), signature)


@lru_cache(maxsize=4096)  # Or else each group within a group would multiply the work.
def _owners(reached: Meaning, signature: Signature) -> Types:
    """Return the types that `It` may have at the end of a chain of joins."""
    types = signature.entity_types
    while True:
        match [part for part in conjuncts(reached) if is_open(part)]:
            case [Join(relation, forward, of)]:
                types &= types_of(reached, signature)
                reached, types = of, signature.relations[relation].image(types, not forward)
                if isinstance(reached, It):
                    return types
            case _:
                raise InexpressibleError("A group is one chain of joins that ends in 'it'.")


def values_of(measure: Measure, signature: Signature) -> Types:
    """Return whether a well-typed measure gives numbers or dates."""
    if isinstance(measure, str):
        return signature.attributes[measure].values
    return values_of(measure.of.measure, signature) if isinstance(measure.of, Values) else NUMBER


def _common(parts: tuple[Meaning, ...], signature: Signature) -> Types:
    """Return the types of a conjunction, which do not depend on the order of its parts."""
    anything, found = signature.entity_types, [types_of(part, signature) for part in parts]
    if common := anything.intersection(*found):
        return common
    for part in parts:
        asked = signature.properties.get(part.name) if isinstance(part, Kind) else None
        others = (types for each, types in zip(parts, found, strict=True) if each != part)
        if asked and asked.unrecorded.intersection(*others):
            return asked.types
    so_far = accumulate(found, and_, initial=anything)
    clash = next(pair for pair in zip(so_far, found, strict=False) if not and_(*pair))
    raise _mismatch("The conjunction", *clash)


def _expect(wanted: Types, meaning: Meaning, signature: Signature, who: str) -> Types:
    found = types_of(meaning, signature)
    if common := wanted & found:
        return common
    raise _mismatch(who, wanted, found)


def _mismatch(who: str, wanted: Types, found: Types) -> FormError:
    def listed(types: Types) -> str:
        return " or ".join(sorted(each.lstrip("#") for each in types))

    return FormError(f"{who} expects {listed(wanted)} here, not {listed(found)}.")


def _called(measure: Measure) -> str:
    return f"'{measure}'" if isinstance(measure, str) else "The measure"


def _known(name: str, table: Mapping[str, T], what: str) -> T:
    if name not in table:
        raise FormError(f"Unknown {what} '{name}'.{suggestion(name, table)}")
    return table[name]
