"""Aggregates over each entity's own partners: "the number of orders of each customer".

An entity without partners counts zero, where a join in SQL would lose it.
"""

from collections.abc import Sequence
from typing import cast

from grammars.queries.clauses.conditions import IncoherentError
from grammars.queries.clauses.request import Request
from grammars.queries.clauses.schema import Noun
from grammars.queries.clauses.vocabulary import SHARES, Clause
from grammars.queries.meaning import (
    Aggregate,
    Comparison,
    Function,
    Having,
    It,
    Meaning,
    Measure,
    Table,
    Values,
    conjoin,
    disjoin,
)


def entity_of(request: Request) -> Noun | None:
    """Return the noun for each of whose rows the aggregates are taken, if there is one."""
    tree, shown = request.scope.tree, (*request.plain, *request.groups)
    if request.scope.find(*SHARES, "correlate"):
        return None
    for column in (each.on for each in request.groups or request.plain):
        if (
            (column.kind == "rows" or column.identifies)
            and has_many(request, column.noun, request.aggregates)
            and all(tree.determines(column.noun, each.on.noun) for each in shown)
        ):
            return column.noun
    return None


def has_many(request: Request, noun: Noun, aggregates: Sequence[Clause]) -> bool:
    """Return whether a noun's row has several of the rows that each aggregate is over."""
    scope = request.scope
    return not any(scope.tree.determines(noun, scope.home(each)) for each in aggregates)


def per_entity(request: Request, noun: Noun) -> Table:
    """Return a row for each entity of a noun."""

    def sort_key(clause: Clause) -> Measure:
        if clause.operator.over:
            return over_partners(request, clause, noun)
        if not request.scope.tree.determines(noun, clause.on.noun):
            raise IncoherentError
        return request.scope.measure(clause, noun)

    shown = request.plain or (() if request.limit else request.groups)
    columns = [request.shown(each, noun) for each in shown]
    columns += [over_partners(request, each, noun) for each in request.totals]
    table = Table(passing(request, noun, request.aggregates), tuple(columns))
    return request.ordered(table, list(map(sort_key, request.orders)))


def passing(request: Request, noun: Noun, aggregates: Sequence[Clause]) -> Meaning:
    """Return the entities that pass the tests, and the conditions that no aggregate takes."""
    scope, tree = request.scope, request.scope.tree
    taken = {n for each in aggregates for n in tree.beyond(tree.paths[noun][scope.home(each)][0])}
    rows = scope.rows(noun, [each for each in request.conditions if each.noun not in taken])
    tests = [
        Having(over_partners(request, each, noun), cast(Comparison, each.action), each.number)
        for each in request.tests
    ]
    return conjoin(rows, disjoin(*tests) if tests[1:] and scope.find("or") else conjoin(*tests))


def over_partners(request: Request, clause: Clause, noun: Noun) -> Aggregate:
    """Return a clause's aggregate, over those partners of an entity that meet the conditions."""
    scope, home = request.scope, request.scope.home(clause)
    path, reached = scope.tree.paths[noun][home], cast(Meaning, It())
    for step, onward in zip(path, (*path[1:], None), strict=True):
        ahead = scope.tree.beyond(onward) if onward else set()
        here = [each for each in request.conditions if each.noun not in ahead]
        rows = scope.rows(step.end, here, step.start)
        if step.relation or not isinstance(reached, It):
            reached = conjoin(rows, step.targets(reached))
        elif rows != step.end.members:  # A table of more columns has no partners to restrict.
            raise IncoherentError
    if isinstance(reached, It):
        raise IncoherentError
    of = reached if clause.on.kind == "rows" else Values(scope.measure(clause, home), reached)
    return Aggregate(cast(Function, clause.function), of)
