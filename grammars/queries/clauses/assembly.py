"""From a set of clauses to its meanings: what is joined, what is grouped, and what is shown."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import cast

from grammars.queries.clauses.conditions import Condition, IncoherentError, Scope, conditions_of
from grammars.queries.clauses.joins import Joins, JoinTree
from grammars.queries.clauses.schema import FULL_NAME, ROW_NUMBER, Noun, Schema
from grammars.queries.clauses.sets import as_set
from grammars.queries.clauses.vocabulary import (
    AGGREGATES,
    BY_NAME,
    DATE_PARTS,
    SHARES,
    SORTS,
    SUPERLATIVES,
    Clause,
)
from grammars.queries.meaning import (
    Aggregate,
    Best,
    Comparison,
    Function,
    Having,
    It,
    Label,
    Literal,
    Meaning,
    Measure,
    Operation,
    Order,
    Summary,
    Table,
    Truth,
    Values,
    Whether,
    conjoin,
    disjoin,
)

_OPPOSITES = {"greater": "at_most", "at_most": "greater", "less": "at_least", "at_least": "less"}
_AMBIGUOUS = ("without", "above_average", "below_average", "matches")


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
    played = [Clause(BY_NAME["with"], schema.columns_of[each][0], start=-1) for each in owners]
    variants = range(2 if any(each.action in _AMBIGUOUS for each in clauses) else 1)
    clauses = list(_with_tests_negated(clauses))
    trees = joins.trees(tuple(dict.fromkeys(nouns + owners))) if nouns else []
    for rank, tree in enumerate(trees):
        for variant in variants:
            with suppress(IncoherentError):
                query = _Query(Scope([*played, *clauses], tree), schema, variant)
                yield Assembly(query.meaning(), tree, rank, tree.cost - trees[0].cost, variant)


def _with_tests_negated(clauses: Sequence[Clause]) -> Iterator[Clause]:
    """Yield the clauses, where "without at least two orders" is "with fewer than two"."""
    tested = {each.on.noun: each for each in clauses if each.operator.over and each.value}
    negated = [c for c in clauses if c.action == "without" and c.on.noun in tested]
    for clause in clauses:
        if any(tested[each.on.noun] is clause for each in negated) and clause.action in _OPPOSITES:
            yield replace(
                clause, operator=replace(clause.operator, action=_OPPOSITES[clause.action])
            )
        elif clause not in negated:
            yield clause


class _Query:
    """The clauses by what they do: `plain` ones show a column, and `totals` an aggregate."""

    def __init__(self, scope: Scope, schema: Schema, variant: int) -> None:
        self.scope, self.schema, self.tree, find = scope, schema, scope.tree, scope.find
        self.plain = [each for c in find("show", "all", *DATE_PARTS) for each in self._spelled(c)]
        self.totals = find(*AGGREGATES, *SHARES, "correlate")
        self.groups, self.orders = find("group"), find(*SUPERLATIVES) + find(*SORTS)
        self.tests = [each for each in scope.clauses if each.operator.over and each.value]
        self.aggregates = [*self.totals, *(c for c in self.orders if c.operator.over), *self.tests]
        if find("whether") and not self.plain and not self.totals:
            first = next(each for each in scope.clauses if each.column)
            self.plain = [
                replace(first, operator=BY_NAME["show"], column=schema.name_of(first.on.noun))
            ]
        if not (self.plain or self.totals) or len(find(*SUPERLATIVES)) > 1:
            raise IncoherentError
        for clause in self.aggregates:
            averaged = "average" in (clause.action, clause.operator.over)
            if averaged and clause.on.kind == "date" and not scope.operands(clause):
                raise IncoherentError
        self.limit, self.skip = self._extent()
        outputs = [*self.plain, *self.groups, *self.totals]
        self.conditions = conditions_of(scope, outputs, variant)

    def meaning(self) -> Meaning:
        table = self._grouped() if self.aggregates else self._listing()
        if self.scope.find("whether"):
            if self.totals or self.orders or not (self.conditions or self.tests):
                raise IncoherentError
            return Whether(table if table.having else table.of)
        return as_set(table)

    def _spelled(self, clause: Clause) -> list[Clause]:
        """Return the columns that a clause shows. Rows with no name are shown whole."""
        if clause.action != "all" and clause.on.header != ROW_NUMBER:
            return [clause]
        stored = [each for each in self.schema.columns_of[clause.on.noun] if each.kind != "rows"]
        shown = [c for c in stored if c.source and c.header not in (ROW_NUMBER, FULL_NAME)]
        shown += [clause.on] * (clause.action == "show")
        return [replace(clause, operator=BY_NAME["show"], column=each) for each in shown]

    def _extent(self) -> tuple[int | None, int]:
        """Return how many rows are kept, and how many places are skipped before them."""
        markers = self.scope.find("limit", "rank")
        if not markers:
            return (1 if self.scope.find(*SUPERLATIVES) else None), 0
        number = markers[0].number.value
        if len(markers) > 1 or not self.orders or not isinstance(number, int) or number < 1:
            raise IncoherentError
        return (number, 0) if markers[0].action == "limit" else (1, number - 1)

    def _shown(self, clause: Clause, noun: Noun) -> Measure:
        measure = self.scope.measure(clause, noun)
        return Operation(clause.action, (measure,)) if clause.action in DATE_PARTS else measure

    def _keys(self, clause: Clause, noun: Noun) -> list[Measure]:
        """Return what tells a clause's groups apart. A name alone would merge namesakes."""
        column = clause.on
        if column.kind != "rows" and not (
            column.is_name and column.identifies and column.noun is not noun
        ):
            return [self._shown(clause, noun)]
        keys = [each.measure for each in self.schema.columns_of[column.noun] if each.is_key]
        return [self.tree.reach(noun, column.noun, each) for each in (Label(), *keys)]

    def _ordered(self, table: Table, measures: Sequence[Measure]) -> Table:
        order = (
            Order(measure, clause.action in ("top", "descending"))
            for clause, measure in zip(self.orders, measures, strict=True)
        )
        return replace(table, order=tuple(order), limit=self.limit, skip=self.skip)

    def _listing(self) -> Table:
        """Return a table with a row for each row of the finest noun that it speaks of."""
        if self.groups and self.limit is None:
            raise IncoherentError
        outputs = [*self.plain, *self.orders, *self.groups]
        noun = self.tree.finest([self.scope.home(each) for each in outputs])
        groups = [self._named(each) for each in self.groups]
        columns = tuple(dict.fromkeys(self._shown(each, noun) for each in (*groups, *self.plain)))
        table = Table(
            self.scope.rows(noun, self.conditions),
            columns,
            within=tuple(key for each in self.groups for key in self._keys(each, noun)),
            distinct=self._is_about_values(),
        )
        return self._ordered(table, [self.scope.measure(each, noun) for each in self.orders])

    def _is_about_values(self) -> bool:
        """Return whether values are wanted once each, as "What species are there?" wants them."""
        if self.limit is not None or any(each.on.is_name for each in self.plain):
            return False
        categories = all(c.on.kind == "text" and not c.on.identifies for c in self.plain)
        return bool(self.scope.find("distinct")) or (categories and len(self.plain) == 1)

    def _named(self, clause: Clause) -> Clause:
        if clause.on.kind != "rows":
            return clause
        return replace(clause, column=self.schema.name_of(clause.on.noun))

    def _grouped(self) -> Table:
        """Return a table with aggregates: over each entity's partners, or over groups of rows."""
        deciding = [each for each in self.aggregates if each not in self.totals]
        if entity := self._entity():
            return self._per_entity(entity)
        if deciding and not self.plain and not self.groups:
            return self._among_groups(self.totals[0], deciding)
        keyed = {each.column for each in self.groups}
        if deciding and keyed and not self.totals and keyed.isdisjoint(c.on for c in self.plain):
            return self._among_groups(self.groups[0], deciding)
        return self._per_group()

    def _entity(self) -> Noun | None:
        """Return the noun for each of whose rows the aggregates are taken, if there is one."""
        measured = {self.scope.home(each) for each in self.aggregates}
        for clause in self.groups or self.plain:
            noun = clause.on.noun
            if (
                (clause.on.kind == "rows" or clause.on.identifies)
                and noun not in measured
                and all(self.tree.determines(noun, c.on.noun) for c in (*self.plain, *self.groups))
                and not any(self.tree.determines(noun, each) for each in measured)
                and not self.scope.find(*SHARES, "correlate")
            ):
                return noun
        return None

    def _per_entity(self, noun: Noun) -> Table:
        """Return a row for each entity, even one without partners."""
        rows = self._passing(noun, self.aggregates)
        names = [] if self.plain or self.limit else [self._named(self.groups[0])]
        columns = [self._shown(each, noun) for each in (*names, *self.plain)]
        columns += [self._over_partners(each, noun) for each in self.totals]
        order = [
            self._over_partners(each, noun) if each.operator.over else self._sort_key(each, noun)
            for each in self.orders
        ]
        return _with_ranking(self._ordered(Table(rows, tuple(columns)), order), len(self.totals))

    def _sort_key(self, clause: Clause, noun: Noun) -> Measure:
        if not self.tree.determines(noun, clause.on.noun):
            raise IncoherentError
        return self.scope.measure(clause, noun)

    def _passing(self, noun: Noun, aggregates: Sequence[Clause]) -> Meaning:
        """Return the entities that pass the tests, and the conditions that no aggregate takes."""
        firsts = {self.tree.paths[noun][self.scope.home(each)][0] for each in aggregates}
        taken = {each for step in firsts for each in self.tree.beyond(step)}
        rows = self.scope.rows(noun, [each for each in self.conditions if each.noun not in taken])
        tests = [
            Having(self._over_partners(each, noun), cast(Comparison, each.action), each.number)
            for each in self.tests
        ]
        return conjoin(rows, disjoin(*tests) if self._is_either() else conjoin(*tests))

    def _is_either(self) -> bool:
        return len(self.tests) > 1 and bool(self.scope.find("or"))

    def _over_partners(self, clause: Clause, noun: Noun) -> Aggregate:
        home = self.scope.home(clause)
        path, reached = self.tree.paths[noun][home], cast(Meaning, It())
        if not path:
            raise IncoherentError
        for step, onward in zip(path, (*path[1:], None), strict=True):
            ahead = self.tree.beyond(onward) if onward else set()
            here = [each for each in self.conditions if each.noun not in ahead]
            reached = conjoin(self.scope.rows(step.end, here, step.start), step.targets(reached))
        function = cast(Function, clause.operator.over or clause.action)
        if clause.on.kind == "rows":
            return Aggregate(function, reached)
        return Aggregate(function, Values(self.scope.measure(clause, home), reached))

    def _among_groups(self, subject: Clause, deciding: Sequence[Clause]) -> Table:
        """Return the outputs for the rows whose group wins or passes, which is then not shown."""
        noun, measured = subject.on.noun, [self.scope.home(each) for each in deciding]
        if len(self.orders) > (self.limit is not None) or any(
            not c.operator.over for c in self.orders
        ):
            raise IncoherentError
        if (
            noun not in measured
            and not any(self.tree.determines(noun, m) for m in measured)
            and (subject.on.kind == "rows" or subject.action != "count")
            and subject.action != "group"
        ):
            members = self._passing(noun, deciding)
            for order in self.orders:
                ranking = self._over_partners(order, noun)
                members = Best(ranking, order.action == "top", members, self.limit or 1)
            kept = [Condition(subject, noun, members)]
        elif subject.on.kind == "rows":
            raise IncoherentError
        else:
            groups = self._summary([replace(subject, operator=BY_NAME["show"])], [], [], deciding)
            among = Having(subject.on.measure, "equal", replace(groups, columns=groups.columns[:1]))
            kept = [*self.conditions, Condition(subject, noun, among)]
        self.conditions, self.groups, self.orders, self.tests = kept, [], [], []
        self.limit, self.skip = None, 0
        return self._summary([], [], self.totals, self.totals) if self.totals else self._listing()

    def _per_group(self) -> Table:
        """Return a row for each group. A superlative of rows first picks the rows."""
        best = self.orders[0] if self.limit and not self.orders[0].operator.over else None
        if best and not any(best.column is each.column for each in self.plain):
            if self.skip:
                raise IncoherentError
            noun = self.scope.home(best)
            rows, measure = self.scope.rows(noun, self.conditions), self.scope.measure(best, noun)
            winners = Best(measure, best.action in ("top", "descending"), rows, self.limit or 1)
            self.conditions = [*self.conditions, Condition(best, noun, winners)]
            self.orders, self.limit = self.orders[1:], None
        table = self._summary(self.plain, self.groups, self.totals, self.aggregates)
        return _with_ranking(table, len(self.totals))

    def _summary(
        self,
        plain: Sequence[Clause],
        groups: Sequence[Clause],
        totals: Sequence[Clause],
        aggregates: Sequence[Clause],
    ) -> Table:
        noun = self.tree.finest([self.scope.home(each) for each in aggregates])
        keys = dict.fromkeys(key for each in (*groups, *plain) for key in self._keys(each, noun))
        if self.orders and not keys:
            raise IncoherentError
        whole = self._whole()
        rows = self.scope.rows(noun, whole)
        part = self.scope.rows(noun, self.conditions) if whole != self.conditions else None
        within = (
            groups
            if self.limit
            and plain
            and any(g.column is not p.column for g in groups for p in plain)
            and all(g.on.kind != "rows" for g in groups)
            else ()
        )
        named = [self._named(each) for each in groups if within or not (plain or self.limit)]
        columns = [self._shown(each, noun) for each in (*named, *plain)]
        columns += [self._total(each, noun, rows, part) for each in totals]
        tests = [
            Operation(each.action, (self._total(each, noun, rows, None), each.number))
            for each in self.tests
        ]
        having = (
            Operation("or" if self._is_either() else "and", tuple(tests)) if tests[1:] else None
        )
        table = Table(
            rows,
            tuple(dict.fromkeys(columns)),
            tuple(keys),
            having or next(iter(tests), None),
            within=tuple(key for each in within for key in self._keys(each, noun)),
        )

        def sort_key(clause: Clause) -> Measure:
            if clause.operator.over:
                shares = [c for c in totals if c.action in SHARES and c.column is clause.column]
                return self._total(shares[0] if shares else clause, noun, rows, part)
            shown = (self._shown(each, noun) for each in plain if each.column is clause.column)
            measure = next(shown, self.scope.measure(clause, noun))
            return measure if measure in keys else Summary("max", (measure,))

        if self.orders:
            return self._ordered(table, list(map(sort_key, self.orders)))
        dated = [self._shown(each, noun) for each in plain if each.on.kind == "date"]
        return replace(table, order=tuple(map(Order, dated)))

    def _whole(self) -> list[Condition]:
        """Return the conditions on the rows that are aggregated: for a share, its denominator."""
        marked = {each.column for each in self.scope.find("whole")}
        if not self.scope.find(*SHARES):
            if marked:
                raise IncoherentError
            return self.conditions
        return [c for c in self.conditions if c.clause.column in marked or c.clause.start < 0]

    def _total(self, clause: Clause, noun: Noun, rows: Meaning, part: Meaning | None) -> Measure:
        function, home = clause.operator.over or clause.action, self.scope.home(clause)
        if function == "count" and clause.on.kind == "rows":
            identity = () if home is noun else (self._keys(clause, noun)[-1],)
            return Summary("count", identity)
        if home is not noun and function not in ("count", "max", "min", "correlate"):
            raise IncoherentError  # Each of its rows would count once for each partner.
        if function == "correlate":
            pair = tuple(self.scope.measure(each, noun) for each in self.scope.find("correlate"))
            if len(pair) != 2:
                raise IncoherentError
            return Summary("correlation", pair)
        measure = self.scope.measure(clause, noun)
        if function not in SHARES:
            return Summary(cast(Function, function), (measure,))
        if not (part or self.plain or self.groups):
            raise IncoherentError
        share = _share(None if clause.on.kind == "rows" else measure, rows, part)
        return Operation("times", (share, Literal(100))) if function == "percent" else share


def _share(amount: Measure | None, rows: Meaning, part: Meaning | None) -> Measure:
    """Return a part's share of each group or, without one, each group's share of all the rows."""
    if amount is None:
        if part:
            return Summary("average", (Truth(part),))
        return Operation("divide", (Summary("count"), Aggregate("count", rows)))
    if part:
        own = Summary("sum", (Operation("times", (amount, Truth(part))),))
        return Operation("divide", (own, Summary("sum", (amount,))))
    return Operation("divide", (Summary("sum", (amount,)), Aggregate("sum", Values(amount, rows))))


def _with_ranking(table: Table, totals: int) -> Table:
    """Show the aggregate that ranks the top few, before the other aggregates."""
    if not totals or not table.order or table.limit == 1 or totals == len(table.columns):
        return table
    if (ranking := table.order[0].measure) in table.columns:
        return table
    return replace(table, columns=(*table.columns[:-totals], ranking, *table.columns[-totals:]))
