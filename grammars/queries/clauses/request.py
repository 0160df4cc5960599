"""A question's clauses, sorted by what they do, and the plain listing that most of them ask for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from grammars.queries.clauses.conditions import Condition, IncoherentError, Scope, conditions_of
from grammars.queries.clauses.schema import FULL_NAME, ROW_NUMBER, Column, Noun, Schema
from grammars.queries.clauses.vocabulary import (
    AGGREGATES,
    BY_NAME,
    DATE_PARTS,
    SHARES,
    SORTS,
    SUPERLATIVES,
    Clause,
)
from grammars.queries.meaning import Label, Measure, Operation, Order, Table


@dataclass(frozen=True)
class Request:
    """`plain` clauses show a column and `totals` an aggregate. `tests` are conditions on groups.

    So many rows as the `limit` are kept, after `skip` places in the order.
    """

    scope: Scope
    schema: Schema
    plain: Sequence[Clause]
    totals: Sequence[Clause]
    groups: Sequence[Clause]
    orders: Sequence[Clause]
    tests: Sequence[Clause]
    conditions: Sequence[Condition]
    limit: int | None
    skip: int

    @property
    def deciding(self) -> list[Clause]:
        """The aggregates that rank groups or test them."""
        return [*(each for each in self.orders if each.operator.over), *self.tests]

    @property
    def aggregates(self) -> list[Clause]:
        """All the clauses that take an aggregate."""
        return [*self.totals, *self.deciding]

    def shown(self, clause: Clause, noun: Noun) -> Measure:
        """Return what a plain clause or a group shows, as a measure of a noun."""
        if clause.on.kind == "rows":
            return self.scope.tree.reach(noun, clause.on.noun, Label())
        measure = self.scope.measure(clause, noun)
        return Operation(clause.action, (measure,)) if clause.action in DATE_PARTS else measure

    def keys(self, clauses: Sequence[Clause], noun: Noun) -> tuple[Measure, ...]:
        """Return what tells some clauses' groups apart. A name alone would merge namesakes."""
        found: list[Measure] = []
        for clause in clauses:
            column, owner = clause.on, clause.on.noun
            found.append(self.shown(clause, noun))
            if column.kind == "rows" or (
                column.is_name and column.identifies and owner is not noun
            ):
                keys = (each for each in self.schema.columns_of[owner] if each.is_key)
                found += (self.scope.tree.reach(noun, owner, each.measure) for each in keys)
        return tuple(dict.fromkeys(found))

    def ordered(self, table: Table, measures: Sequence[Measure]) -> Table:
        """Return a table in the order asked for, given the measure of each order."""
        pairs = zip(self.orders, measures, strict=True)
        order = tuple(Order(measure, clause.is_downwards) for clause, measure in pairs)
        return replace(table, order=order, limit=self.limit, skip=self.skip)


def request_of(scope: Scope, schema: Schema, variant: int) -> Request:
    """Return what some clauses ask for."""
    find = scope.find
    plain = [
        each for clause in find("show", "all", *DATE_PARTS) for each in _spelled(clause, schema)
    ]
    totals, groups = find(*AGGREGATES, *SHARES, "correlate"), find("group")
    orders = find(*SUPERLATIVES) + find(*SORTS)
    tests = [each for each in scope.clauses if each.operator.over and each.value]
    if find("whether") and not plain and not totals:
        first = next(each for each in scope.clauses if each.column)
        plain = [showing(first, schema.name_of(first.on.noun))]
    if not (plain or totals) or find(*SUPERLATIVES)[1:]:
        raise IncoherentError
    if _is_an_echo(scope):
        raise IncoherentError
    for clause in (*totals, *orders, *tests):
        if clause.function == "average" and clause.on.kind == "date" and not scope.operands(clause):
            raise IncoherentError
    conditions = conditions_of(scope, [*plain, *groups, *totals], variant)
    return Request(scope, schema, plain, totals, groups, orders, tests, conditions, *_extent(scope))


def _is_an_echo(scope: Scope) -> bool:
    """Return whether some clauses only ask for the very values that they give."""
    given = {each.column for each in scope.find("equal")}
    rest = (each for each in scope.clauses if each.action not in ("equal", "with", "distinct"))
    return all(each.action == "show" and each.column in given for each in rest)


def showing(clause: Clause, column: Column) -> Clause:
    """Return a clause that shows a column, on the words of another."""
    return replace(clause, operator=BY_NAME["show"], column=column, value=None)


def _spelled(clause: Clause, schema: Schema) -> list[Clause]:
    """Return the columns that a clause shows. Rows with no name are shown whole."""
    if clause.action != "all" and clause.on.header != ROW_NUMBER:
        return [clause]
    columns = schema.columns_of[clause.on.noun]
    stored = [
        each for each in columns if each.source and each.header not in (ROW_NUMBER, FULL_NAME)
    ]
    return [showing(clause, each) for each in stored] + [clause] * (clause.action == "show")


def _extent(scope: Scope) -> tuple[int | None, int]:
    """Return how many rows are kept, and how many places are skipped before them."""
    if not (markers := scope.find("limit", "rank")):
        return (1 if scope.find(*SUPERLATIVES) else None), 0
    number, is_ordered = markers[0].number.value, scope.find(*SUPERLATIVES, *SORTS)
    if markers[1:] or not is_ordered or not isinstance(number, int) or number < 1:
        raise IncoherentError
    return (number, 0) if markers[0].action == "limit" else (1, number - 1)


def listing(request: Request) -> Table:
    """Return a table without aggregates: a row for each row of the finest noun that it shows."""
    scope, plain, groups = request.scope, request.plain, request.groups
    if groups and request.limit is None:
        raise IncoherentError
    noun = scope.tree.finest([scope.home(each) for each in (*plain, *request.orders, *groups)])
    table = Table(
        scope.rows(noun, request.conditions),
        tuple(dict.fromkeys(request.shown(each, noun) for each in (*groups, *plain))),
        within=request.keys(groups, noun),
        distinct=_is_about_values(request),
    )
    return request.ordered(table, [scope.measure(each, noun) for each in request.orders])


def _is_about_values(request: Request) -> bool:
    """Return whether values are wanted once each, as "What species are there?" wants them."""
    first, *others = (each.on for each in request.plain)
    if request.limit is not None or any(each.is_name for each in (first, *others)):
        return False
    named = any(c.on.identifies and c.on.noun is first.noun for c in request.scope.find("equal"))
    is_category = first.kind == "text" and not first.identifies and not others and not named
    return is_category or bool(request.scope.find("distinct"))
