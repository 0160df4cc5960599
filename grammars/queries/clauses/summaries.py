"""Aggregates over the groups of rows that share some values: "average fare by class"."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

from grammars.queries.clauses.conditions import Condition, IncoherentError
from grammars.queries.clauses.request import Request
from grammars.queries.clauses.schema import Noun
from grammars.queries.clauses.vocabulary import SHARES, Clause
from grammars.queries.meaning import (
    Aggregate,
    Function,
    Literal,
    Meaning,
    Measure,
    Operation,
    Order,
    Summary,
    Table,
    Truth,
    Values,
)


def per_group(request: Request) -> Table:
    """Return a row for each group. Whatever is shown beside an aggregate is grouped by."""
    scope, plain, groups = request.scope, request.plain, request.groups
    noun = scope.tree.finest([scope.home(each) for each in request.aggregates])
    keys, whole = request.keys([*groups, *plain], noun), _whole(request)
    if request.orders and not keys:
        raise IncoherentError
    is_by_row = any(each.on.is_key and each.on.noun is noun for each in (*groups, *plain))
    if is_by_row and all(each.function == "average" for each in request.aggregates):
        raise IncoherentError  # "The average fee per visit" is one number.
    part = scope.rows(noun, request.conditions) if whole != request.conditions else None
    rows = _Rows(request, noun, scope.rows(noun, whole), part)
    within = groups if _is_within_groups(request) else ()
    shown = [*within, *plain] if plain or request.limit else groups
    columns = [*(request.shown(each, noun) for each in shown), *map(rows.summary, request.totals)]
    table = Table(rows.whole, tuple(dict.fromkeys(columns)), keys, rows.test())
    if not request.orders:
        dates = (request.shown(each, noun) for each in plain if each.on.kind == "date")
        return replace(table, order=tuple(map(Order, dates)))
    table = replace(table, within=request.keys(within, noun))
    return request.ordered(table, [rows.sort_key(each, keys) for each in request.orders])


def _is_within_groups(request: Request) -> bool:
    """Return whether the best is wanted in each group, as in "the top product of each region"."""
    groups = {each.on for each in request.groups}
    is_other = any(each.on not in groups for each in request.plain)
    return bool(request.limit) and is_other and all(each.kind != "rows" for each in groups)


def _whole(request: Request) -> Sequence[Condition]:
    """Return the conditions on the rows that are aggregated: for a share, its denominator."""
    marked = {each.column for each in request.scope.find("whole")}
    if request.scope.find(*SHARES):
        return [c for c in request.conditions if c.clause.column in marked or c.clause.is_implied]
    if marked:
        raise IncoherentError
    return request.conditions


@dataclass(frozen=True)
class _Rows:
    """The rows of a noun that are aggregated, and the `part` of them that a share is of."""

    request: Request
    noun: Noun
    whole: Meaning
    part: Meaning | None

    def summary(self, clause: Clause) -> Measure:
        scope, function = self.request.scope, clause.function
        is_coarser = scope.home(clause) is not self.noun
        if function == "count" and clause.on.kind == "rows":
            return Summary("count", self.request.keys([clause], self.noun)[-1:] * is_coarser)
        if function == "correlate":
            pair = tuple(scope.measure(each, self.noun) for each in scope.find("correlate"))
            if len(pair) != 2:
                raise IncoherentError
            return Summary("correlation", pair)
        if is_coarser and function not in ("count", "max", "min"):
            raise IncoherentError  # Each of its rows would count once for each partner.
        measure = scope.measure(clause, self.noun)
        if function not in SHARES:
            return Summary(cast(Function, function), (measure,))
        share = self._share(None if clause.on.kind == "rows" else measure)
        return Operation("times", (share, Literal(100))) if function == "percent" else share

    def _share(self, amount: Measure | None) -> Measure:
        """Return the part's share of each group or, without one, each group's share of all."""
        if not (self.part or self.request.plain or self.request.groups):
            raise IncoherentError
        if amount is None and self.part:
            return Summary("average", (Truth(self.part),))
        if amount is None:
            return Operation("divide", (Summary("count"), Aggregate("count", self.whole)))
        total = Summary("sum", (amount,))
        if self.part:
            own = Summary("sum", (Operation("times", (amount, Truth(self.part))),))
            return Operation("divide", (own, total))
        return Operation("divide", (total, Aggregate("sum", Values(amount, self.whole))))

    def test(self) -> Operation | None:
        tests = tuple(Operation(c.action, (self.summary(c), c.number)) for c in self.request.tests)
        if len(tests) < 2:
            return next(iter(tests), None)
        return Operation("or" if self.request.scope.find("or") else "and", tests)

    def sort_key(self, clause: Clause, keys: Sequence[Measure]) -> Measure:
        request = self.request
        if clause.operator.over:
            shares = (c for c in request.totals if c.action in SHARES and c.column is clause.column)
            return self.summary(next(shares, clause))
        shown = next((each for each in request.plain if each.column is clause.column), clause)
        measure = request.shown(shown, self.noun)
        return measure if measure in keys else Summary("max", (measure,))
