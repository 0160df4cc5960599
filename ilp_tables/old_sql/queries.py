"""Writes a meaning as SQL over a database's own tables and columns.

A set of entities becomes a condition on a row, and a measure becomes an expression over a row.
A meaning whose members may have several types becomes a union of one query for each.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from sqlglot import exp

from grammars.errors import InputError
from grammars.queries.checking import check, subjects, types_of, values_of
from grammars.queries.meaning import (
    Aggregate,
    And,
    Best,
    Each,
    Function,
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
)
from grammars.queries.normal import normalise
from grammars.queries.signature import DATE, NUMBER
from ilp.databases.database import Database
from ilp_tables.description.parts import Cells, Pairs
from ilp_tables.description.toml_files import description_file
from ilp_tables.files.sources import is_prolog, read_tables
from ilp_tables.old_sql.columns import SqlColumns, literal
from ilp_tables.old_sql.rows import Row, Rows, together

# Sums are compared to this many decimals, so that 0.1 + 0.2 ties with 0.3.
DECIMALS = 8

_FUNCTIONS = {"sum": exp.Sum, "average": exp.Avg, "max": exp.Max, "min": exp.Min}
_COMPARISONS = {
    "greater": exp.GT,
    "less": exp.LT,
    "at_least": exp.GTE,
    "at_most": exp.LTE,
    "equal": exp.EQ,
}

_Sql = exp.Expr


def to_sql(meaning: Meaning, database: Database) -> str:
    """Return a query for SQLite whose last column is the answer, or NULL where there is none."""
    check(meaning, database.signature)
    return _Translator(database).query(meaning).sql("sqlite", pretty=True)


@lru_cache(maxsize=1)
def _columns(database: Database) -> SqlColumns:
    for table in database.tables.values():
        for name, cells in table.columns.items():
            if list in set(map(type, cells)):
                raise InputError(
                    f"SQL cannot express this database: the column '{name}' of '{table.name}' "
                    "holds lists. Use another notation, or give each value a row of its own."
                )
    source = database.path and description_file(database.path).source
    if not source or is_prolog(source):
        raise InputError("SQL needs tables, and Prolog facts are none. Use another notation.")
    return SqlColumns(read_tables(source, [], database.description), database.tables)


class _Translator:
    """Throughout, `it` is the row of the entity in hand."""

    def __init__(self, database: Database) -> None:
        self._database, self._signature = database, database.signature
        self._description, self._columns = database.description, _columns(database)
        self._rows = Rows(database, self._columns)

    def query(self, meaning: Meaning) -> exp.Query:
        query: exp.Query
        match meaning := normalise(meaning, self._signature):
            case Literal(value):
                query = exp.select(literal(value))
            case Aggregate():
                query = self._aggregate(meaning, None)
            case Values(measure, of):
                query = self._values(measure, of, None, named=True)
            case _:
                query = _union(self._selects(meaning, None, lambda row: [row.name]))
        for name, listing in self._rows.listings.items():
            query = query.with_(exp.to_identifier(name, quoted=True), listing)
        return query

    def _selects(
        self,
        meaning: Meaning,
        it: Row | None,
        columns: Callable[[Row], Sequence[_Sql]],
        types: Iterable[str] = (),
    ) -> list[exp.Select]:
        """Return, for each type, the query for some columns of a meaning's members."""
        rows = map(self._rows.new, sorted(types or types_of(meaning, self._signature)))
        return [_select(columns(row), row.source, self._holds(meaning, row, it)) for row in rows]

    def _holds(self, meaning: Meaning, row: Row, it: Row | None) -> _Sql:
        """Return the condition that a row is a member. It may be NULL for false."""
        if row.type not in types_of(meaning, self._signature):
            return exp.false()
        match meaning:
            case Name():
                return self._rows.is_named(meaning, row)
            case Kind(name):
                return self._is_kind(name, row)
            case And(parts):
                return _all(self._holds(part, row, it) for part in parts)
            case Or(parts):
                return _any(self._holds(part, row, it) for part in parts)
            case Not(of):
                return exp.paren(self._holds(of, row, it)).is_(exp.true()).not_()
            case Join(relation):
                sources = self._description.relations[relation].rows
                return _any(self._joins(meaning, pairs, row, it) for pairs in sources)
            case Having():
                return self._compares(meaning, row)
            case Best():
                return self._is_best(meaning, row, it)
            case Each(groups, best):
                return _any(
                    self._is_best_of_a_group(best, groups, self._rows.new(type_), row)
                    for type_ in sorted(types_of(groups, self._signature))
                )
        raise AssertionError("the type checker allows only entities here")

    def _is_kind(self, name: str, row: Row) -> _Sql:
        if name in self._signature.types:
            return exp.true()
        if definition := self._signature.properties[name].definition:
            return self._holds(definition, row, None)
        sources = self._description.properties[name].rows
        return _any(self._says_yes(cells, row) for cells in sources if cells.subject == row.type)

    def _says_yes(self, cells: Cells, row: Row) -> _Sql:
        def yes(source: exp.Table) -> _Sql:
            if not cells.column:
                return exp.true()
            return self._columns.value(source.alias, cells.table, cells.column)

        return self._in_a_row(row, cells.table, cells.subject_key, yes)

    def _in_a_row(
        self, row: Row, table: str, key: tuple[str, ...] | None, test: Callable[[exp.Table], _Sql]
    ) -> _Sql:
        """Return the condition that some row of a table refers to an entity and passes a test."""
        rows = self._rows
        if rows.is_own(table, row.type, key):
            return test(row.source)
        source = rows.table(table)
        reference = rows.labels(source, rows.key_columns(table, row.type, key))
        return together(row.key).isin(query=_select(reference, source, test(source)))

    def _joins(self, join: Join, pairs: Pairs, row: Row, it: Row | None) -> _Sql:
        rows, table = self._rows, pairs.table
        ends = [(pairs.subject, pairs.subject_key), (pairs.object, pairs.object_key)]
        (far, far_key), (near, near_key) = ends if join.forward else reversed(ends)
        in_hand = it if join.of == It() else None
        reached = {in_hand.type} if in_hand else types_of(join.of, self._signature)
        if near != row.type or far not in reached:
            return exp.false()
        if rows.is_own(table, far, far_key) and not rows.is_own(table, near, near_key):
            other = in_hand or rows.new(far)
            reference = rows.labels(other.source, rows.key_columns(table, near, near_key))
            if in_hand:
                return together(row.key).eq(together(reference))
            others = _select(reference, other.source, self._holds(join.of, other, it))
            return together(row.key).isin(query=others)

        def refers(source: exp.Table) -> _Sql:
            reference = together(rows.labels(source, rows.key_columns(table, far, far_key)))
            if in_hand:
                return reference.eq(together(in_hand.key))
            if isinstance(join.of, Name) and not join.of.qualifier and rows.is_keyed_by_name(far):
                return rows.is_called(join.of, reference)
            return reference.isin(query=self._selects(join.of, it, lambda r: r.key, [far])[0])

        return self._in_a_row(row, table, near_key, refers)

    def _compares(self, having: Having, row: Row) -> _Sql:
        value, bound, signature = self._measure(having.measure, row), having.bound, self._signature
        if values_of(having.measure, signature) == DATE and types_of(bound, signature) == NUMBER:
            value = exp.cast(exp.func("SUBSTR", value, literal(1), literal(4)), "INTEGER")
        match bound:
            case Literal():
                limit = literal(bound.value)
            case Values(measure, of) if having.comparison == "equal":
                return value.isin(query=self._values(measure, of, None))
            case Values():
                easiest: Function = "min" if having.comparison in ("greater", "at_least") else "max"
                limit = self._measure(Aggregate(easiest, bound), None)
            case _:
                assert isinstance(bound, Aggregate)
                limit = self._measure(bound, None)
        return _COMPARISONS[having.comparison](this=value, expression=limit)

    def _is_best(self, best: Best, row: Row, it: Row | None) -> _Sql:
        """Return the condition that a row measures as well as the last of the winners."""
        member, value = self._holds(best.of, row, it), self._measure(best.measure, row)
        if best.count == 1:
            extreme = Aggregate("max" if best.largest else "min", Values(best.measure, best.of))
            return _all([member, value.eq(self._aggregate(extreme, it).subquery())])
        order = exp.Ordered(this=exp.column("value"), desc=best.largest or None, nulls_first=False)
        leaders = self._values(best.measure, best.of, it).order_by(order).limit(best.count)
        return _all([member, value.isin(query=leaders)])

    def _is_best_of_a_group(self, best: Best, groups: Meaning, group: Row, row: Row) -> _Sql:
        winner = self._rows.new(row.type)
        winners = _select(winner.key, group.source, self._holds(groups, group, None))
        winners = winners.join(winner.source, on=self._is_best(best, winner, group))
        return together(row.key).isin(query=winners)

    def _values(
        self, measure: Measure, of: Meaning, it: Row | None, named: bool = False
    ) -> exp.Query:
        """Return a query with a `value` for each member, or with the `named` ones that have one."""

        def columns(row: Row) -> list[_Sql]:
            value = exp.Alias(this=self._measure(measure, row), alias=exp.to_identifier("value"))
            return [row.name, value] if named else [value]

        types = types_of(of, self._signature) & subjects(measure, self._signature)
        selects = self._selects(of, it, columns, types)
        if named:
            selects = [s.where(s.selects[-1].unalias().is_(exp.null()).not_()) for s in selects]
        return _union(selects)

    def _aggregate(self, aggregate: Aggregate, it: Row | None) -> exp.Select:
        if isinstance(aggregate.of, Values):
            items = self._values(aggregate.of.measure, aggregate.of.of, it)
        else:
            items = _union(self._selects(aggregate.of, it, lambda row: [row.name]))
        if not isinstance(items, exp.Select):
            items = exp.select("value").from_(items.subquery())
        if aggregate.function == "count":
            return items.select(exp.Count(this=exp.Star()), append=False)
        function = _FUNCTIONS[aggregate.function]
        return items.select(function(this=items.selects[0].unalias().copy()), append=False)

    def _measure(self, measure: Measure, row: Row | None) -> _Sql:
        """Return a row's value, or NULL. An aggregate that is over no `It` needs no row."""
        if row and row.type not in subjects(measure, self._signature):
            return exp.null()
        if isinstance(measure, Aggregate):
            value: _Sql = self._aggregate(measure, row).subquery()
            inexact = measure.function in ("sum", "average")
            return exp.Round(this=value, decimals=literal(DECIMALS)) if inexact else value
        assert row
        attribute = self._description.attributes[measure]
        if row.type in attribute.stands_for:
            return self._measure(attribute.stands_for[row.type], row)
        if attribute.ratio:
            above, below = (self._measure(each, row) for each in attribute.ratio)
            divisor = exp.Nullif(this=below, expression=literal(0))
            return exp.Div(this=exp.cast(above, "REAL"), expression=divisor, typed=True, safe=True)
        found = [self._cell(measure, c, row) for c in attribute.rows if c.subject == row.type]
        first, *others = found or [exp.null()]
        return exp.Coalesce(this=first, expressions=others) if others else first

    def _cell(self, attribute: str, cells: Cells, row: Row) -> _Sql:
        rows = self._rows
        if rows.is_own(cells.table, row.type, cells.subject_key):
            return self._columns.value(row.source.alias, cells.table, cells.column)
        if len(pairs := self._database.facts.pairs(attribute)) != len(dict(pairs)):
            raise InputError(
                f"SQL cannot express '{attribute}', of which one {row.type} has several values. "
                "Use another notation, or describe its rows as a type of their own."
            )
        source = rows.table(cells.table)
        key = rows.labels(source, rows.key_columns(cells.table, row.type, cells.subject_key))
        value = exp.Max(this=self._columns.value(source.alias, cells.table, cells.column))
        return _select([value], source, together(key).eq(together(row.key))).subquery()


def _select(columns: Sequence[_Sql], source: exp.Table, condition: _Sql) -> exp.Select:
    select = exp.select(*(each.copy() for each in columns)).from_(source.copy(), copy=False)
    return select if condition == exp.true() else select.where(condition, copy=False)


def _union(selects: Sequence[exp.Select]) -> exp.Query:
    return exp.union(*selects, distinct=False) if len(selects) > 1 else selects[0]


def _all(conditions: Iterable[_Sql]) -> _Sql:
    needed = [each for each in conditions if each != exp.true()]
    return exp.and_(*needed, copy=False) if needed else exp.true()


def _any(conditions: Iterable[_Sql]) -> _Sql:
    possible = [each for each in conditions if each != exp.false()]
    return exp.or_(*possible, copy=False) if possible else exp.false()
