"""The normal form: two forms are the same meaning when their normal forms are equal."""

from dataclasses import replace
from typing import cast

from grammars.queries.checking import types_of
from grammars.queries.meaning import (
    Aggregate,
    And,
    Best,
    Each,
    Having,
    Join,
    Kind,
    Meaning,
    Measure,
    Not,
    Or,
    Values,
    conjoin,
    conjuncts,
    disjoin,
)
from grammars.queries.signature import Signature, Types


def normalise(meaning: Meaning, signature: Signature) -> Meaning:
    """Return a well-typed meaning with its parts sorted and its needless words taken out.

    A type that the other conjuncts imply is dropped, and an attribute that stands for another
    gives way to it.
    """

    def normal(each: Meaning, within: Types = signature.entity_types) -> Meaning:
        match each:
            case And(parts):
                within &= types_of(each, signature)
                found = {c for part in parts for c in conjuncts(normal(part, within))}
                return conjoin(*sorted(_without_implied_type(found, signature), key=repr))
            case Or(parts):
                return disjoin(*sorted({normal(part, within) for part in parts}, key=repr))
            case Join() | Not() | Aggregate():
                return replace(each, of=normal(each.of))
            case Values(measure, of) | Best(measure, _, of):
                return replace(each, measure=plain(measure, types_of(of, signature)), of=normal(of))
            case Having(measure, comparison, bound):
                return Having(plain(measure, within), comparison, normal(bound))
            case Each(groups, best):
                return Each(normal(groups), cast(Best, normal(best)))
        return each

    def plain(measure: Measure, types: Types) -> Measure:
        if isinstance(measure, Aggregate):
            return Aggregate(measure.function, normal(measure.of))
        meant = {name for t, name in signature.attributes[measure].stands_for.items() if t in types}
        return meant.pop() if len(meant) == 1 else measure

    return normal(meaning)


def _without_implied_type(parts: set[Meaning], signature: Signature) -> set[Meaning]:
    for part in parts:
        if isinstance(part, Kind) and part.name in signature.types and len(parts) > 1:
            rest = parts - {part}
            if types_of(And(tuple(rest)), signature) == {part.name}:
                return rest
    return parts
