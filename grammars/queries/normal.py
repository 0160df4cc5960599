"""The normal form: two forms are the same meaning when their normal forms are equal."""

from dataclasses import replace
from datetime import date
from typing import cast

from grammars.queries.checking import row_types, types_of
from grammars.queries.meaning import (
    COMPARISONS,
    EVERYTHING,
    Aggregate,
    And,
    Best,
    Each,
    Having,
    Join,
    Kind,
    Label,
    Literal,
    Meaning,
    Measure,
    Not,
    Operation,
    Or,
    Order,
    Summary,
    Table,
    Truth,
    Values,
    Via,
    Where,
    Whether,
    conjoin,
    conjuncts,
    disjoin,
)
from grammars.queries.operators import OPERATIONS
from grammars.queries.signature import DATE, Signature, Types


def normalise(meaning: Meaning, signature: Signature) -> Meaning:
    """Return a well-typed meaning with its parts sorted and its needless words taken out.

    A type that the other conjuncts imply is dropped, an attribute that stands for another gives
    way to it, and a table or a test that the core can say gives way to the core.
    """

    def normal(each: Meaning, within: Types = signature.entity_types) -> Meaning:
        match each:
            case And(parts):
                within &= types_of(each, signature)
                found = {c for part in parts for c in conjuncts(normal(part, within))}
                return conjoin(*sorted(_without_implied_type(found, signature), key=repr))
            case Or(parts):
                return disjoin(*sorted({normal(part, within) for part in parts}, key=repr))
            case Join() | Not() | Aggregate() | Whether():
                return replace(each, of=normal(each.of))
            case Values(measure, of) | Best(measure, _, of):
                return replace(each, measure=plain(measure, types_of(of, signature)), of=normal(of))
            case Having(measure, comparison, bound):
                return Having(plain(measure, within), comparison, normal(bound))
            case Each(groups, best):
                return Each(normal(groups), cast(Best, normal(best)))
            case Where(test, of) if of != EVERYTHING:
                return normal(conjoin(of, Where(test, EVERYTHING)), within)
            case Where(Operation(how, (str(name), Literal(value) as bound))) if (
                how in COMPARISONS
                and (signature.attributes[name].values == DATE or not isinstance(value, date))
            ):
                return normal(Having(name, how, bound), within)
            case Where(test):
                return Where(cast(Operation, plain(test, within)), EVERYTHING)
            case Table():
                return table(each)
        return each

    def table(each: Table) -> Meaning:
        if each == Table(each.of, each.columns):
            match each.columns:
                case [Label()]:
                    return normal(each.of)
                case [Summary("count", ())]:
                    return normal(Aggregate("count", each.of))
        types = row_types(each, signature)
        return replace(
            each,
            of=normal(each.of),
            columns=tuple(plain(column, types) for column in each.columns),
            keys=tuple(sorted({plain(key, types) for key in each.keys}, key=repr)),
            having=each.having and cast(Operation, plain(each.having, types)),
            order=tuple(Order(plain(o.measure, types), o.descending) for o in each.order),
            within=tuple(sorted({plain(key, types) for key in each.within}, key=repr)),
        )

    def plain(measure: Measure, types: Types) -> Measure:
        match measure:
            case str():
                stands_for = signature.attributes[measure].stands_for
                meant = {name for type_, name in stands_for.items() if type_ in types}
                return meant.pop() if len(meant) == 1 else measure
            case Aggregate() | Truth():
                return replace(measure, of=normal(measure.of))
            case Via(relation, forward, inner):
                reached = signature.relations[relation].image(types, forward)
                return replace(measure, measure=plain(inner, reached))
            case Operation(_, arguments) | Summary(_, arguments):
                parts = [plain(each, types) for each in arguments]
                if isinstance(measure, Operation) and OPERATIONS[measure.operator].chains:
                    parts.sort(key=repr)
                return replace(measure, arguments=tuple(parts))
        return measure

    return normal(meaning)


def _without_implied_type(parts: set[Meaning], signature: Signature) -> set[Meaning]:
    for part in parts:
        if isinstance(part, Kind) and part.name in signature.types and len(parts) > 1:
            rest = parts - {part}
            if types_of(And(tuple(rest)), signature) == {part.name}:
                return rest
    return parts
