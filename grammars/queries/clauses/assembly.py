"""From a set of clauses to its meanings: what is joined, what is grouped, and what is shown."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from grammars.queries.clauses.conditions import Condition, IncoherentError, Scope
from grammars.queries.clauses.joins import Joins, JoinTree
from grammars.queries.clauses.partners import (
    entity_of,
    has_many,
    over_partners,
    passing,
    per_entity,
)
from grammars.queries.clauses.request import Request, listing, request_of, showing
from grammars.queries.clauses.schema import Schema
from grammars.queries.clauses.sets import as_set
from grammars.queries.clauses.summaries import per_group
from grammars.queries.clauses.vocabulary import BY_NAME, Clause
from grammars.queries.meaning import Best, Having, Meaning, Table, Whether

_OPPOSITES = {"greater": "at_most", "at_most": "greater", "less": "at_least", "at_least": "less"}
_AMBIGUOUS = ("without", "above_average", "below_average", "matches")  # In their scope.


@dataclass(frozen=True)
class Assembly:
    """A meaning of some clauses. Its tree has a `rank`, and costs a `detour` more than the best."""

    meaning: Meaning
    tree: JoinTree
    rank: int
    detour: float
    variant: int


def assemble(clauses: Sequence[Clause], schema: Schema, joins: Joins) -> Iterator[Assembly]:
    """Yield the meanings of clauses that are in the order of their words; there may be none."""
    nouns = [each.on.noun for each in clauses if each.column]
    owners = [noun.owner for noun in nouns if noun.owner and noun.owner not in nouns]
    # Only who has sent something is a sender.
    implied = [Clause(BY_NAME["with"], schema.columns_of[each][0]) for each in owners]
    clauses = [*implied, *_with_tests_negated(clauses)]
    variants = range(2 if any(each.action in _AMBIGUOUS for each in clauses) else 1)
    trees = joins.trees(tuple(dict.fromkeys(nouns + owners))) if nouns else []
    for rank, tree in enumerate(trees):
        for variant in variants:
            with suppress(IncoherentError):
                meaning = _meaning(request_of(Scope(clauses, tree), schema, variant))
                yield Assembly(meaning, tree, rank, tree.cost - trees[0].cost, variant)


def _with_tests_negated(clauses: Sequence[Clause]) -> Iterator[Clause]:
    """Yield the clauses, where "without at least two orders" is "with fewer than two"."""
    tests = {c.on.noun: c for c in clauses if c.operator.over and c.action in _OPPOSITES}
    negations = [each for each in clauses if each.action == "without" and each.on.noun in tests]
    for clause in clauses:
        if any(tests[each.on.noun] is clause for each in negations):
            opposite = replace(clause.operator, action=_OPPOSITES[clause.action])
            yield replace(clause, operator=opposite)
        elif clause not in negations:
            yield clause


def _meaning(request: Request) -> Meaning:
    if not request.scope.find("whether"):
        return as_set(_table(request))
    if request.totals or request.orders or not (request.conditions or request.tests):
        raise IncoherentError
    table = _table(request)
    return Whether(table if table.having else table.of)


def _table(request: Request) -> Table:
    if not request.aggregates:
        return listing(request)
    if entity := entity_of(request):
        return _with_ranking(per_entity(request, entity), len(request.totals))
    if subject := _unshown_group(request):
        return _table(_among_groups(request, subject))
    return _with_ranking(per_group(_among_best_rows(request)), len(request.totals))


def _unshown_group(request: Request) -> Clause | None:
    """Return the clause whose groups only pick rows: "how many cities have over two shops"."""
    shown = {each.on for each in request.plain}
    if not request.deciding:
        return None
    if not request.groups:
        return None if shown else request.totals[0]
    is_shown = request.totals or any(each.on in shown for each in request.groups)
    return None if is_shown else request.groups[0]


def _among_groups(request: Request, subject: Clause) -> Request:
    """Return the request for the outputs of those rows whose group wins or passes."""
    noun, column, deciding = subject.on.noun, subject.on, request.deciding
    if len(request.orders) > (request.limit is not None) or not set(request.orders) <= set(
        deciding
    ):
        raise IncoherentError
    by_value = subject.action == "group" or (subject.action == "count" and column.kind != "rows")
    if not by_value and has_many(request, noun, deciding):
        members = passing(request, noun, deciding)
        for order in request.orders:
            ranking = over_partners(request, order, noun)
            members = Best(ranking, order.is_downwards, members, request.limit or 1)
        kept = [Condition(subject, noun, members)]
    elif column.kind == "rows":
        raise IncoherentError
    else:
        groups = per_group(replace(request, plain=[showing(subject, column)], totals=[], groups=[]))
        among = Having(column.measure, "equal", groups)
        kept = [*request.conditions, Condition(subject, noun, among)]
    return replace(request, conditions=kept, groups=[], orders=[], tests=[], limit=None, skip=0)


def _among_best_rows(request: Request) -> Request:
    """Return the request in which a superlative of rows has picked the rows to aggregate."""
    best, scope = request.orders[0] if request.limit else None, request.scope
    if not best or best.operator.over or any(best.on is each.on for each in request.plain):
        return request
    if request.skip:
        raise IncoherentError
    noun = scope.home(best)
    rows, measure = scope.rows(noun, request.conditions), scope.measure(best, noun)
    winners = Condition(best, noun, Best(measure, best.is_downwards, rows, request.limit or 1))
    conditions = [*request.conditions, winners]
    return replace(request, conditions=conditions, orders=request.orders[1:], limit=None)


def _with_ranking(table: Table, totals: int) -> Table:
    """Show the aggregate that ranks the top few, before the other aggregates."""
    if not totals or not table.order or table.limit == 1 or totals >= len(table.columns):
        return table
    if (ranking := table.order[0].measure) in table.columns:
        return table
    return replace(table, columns=(*table.columns[:-totals], ranking, *table.columns[-totals:]))
