"""The query for a whole meaning."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from grammars.queries.checking import check, row_types
from grammars.queries.meaning import Measure, Operation, Summary, Table
from grammars.queries.signature import Signature
from ilp_tables.description.parts import Description
from ilp_tables.sql.catalogue import Catalogue
from ilp_tables.sql.entities import Entity
from ilp_tables.sql.selects import Expression, Rows, distinct, known
from ilp_tables.sql.sets import Sets
from ilp_tables.sql.summaries import ranked, sorting


@dataclass(frozen=True)
class Query:
    """A query's `steps` and its last SELECT, the texts that are bound in them, and its columns."""

    steps: Sequence[str]
    select: str
    values: Sequence[str]
    columns: Sequence[Expression]

    def text(self, first_steps: Sequence[str] = ()) -> str:
        """Return the query, after the steps that make the tables that it reads."""
        steps = [*first_steps, *self.steps]
        return f"WITH {', '.join(steps)} {self.select}" if steps else self.select


def query_of(
    table: Table, description: Description, signature: Signature, catalogue: Catalogue
) -> Query:
    """Return a table's query. If it has no columns, one row tells that it has any."""
    check(table, signature)
    return _Writer(description, signature, catalogue).query(table)


class _Writer:
    def __init__(self, description: Description, signature: Signature, catalogue: Catalogue):
        self._signature = signature
        self._sets = Sets(description, signature, catalogue, lambda each: self._table(each)[0])
        self._statement, self._operators = self._sets.statement, self._sets.operators

    def query(self, table: Table) -> Query:
        (select, row), order = self._table(table)
        text = select.text(each.sql for each in row) + ("" if row else " LIMIT 1")
        text += f" ORDER BY {', '.join(order)}" if order and row else ""
        return Query(self._statement.steps, text, list(self._statement.values), row)

    def _table(self, table: Table) -> tuple[Rows, list[str]]:
        """Return a table's rows, and the terms that sort them."""
        measures = distinct([*table.columns, *(o.measure for o in table.order), *table.within])
        select, row = self._unranked(table, measures)
        shown, within = ([*map(measures.index, some)] for some in (table.columns, table.within))
        order = [(measures.index(each.measure), each.descending) for each in table.order]
        is_cut = table.limit is not None or table.skip > 0
        if order or (table.distinct and row):
            select, row = select.over([self._operators.exact(each) for each in row])
        if is_cut:
            select.conditions.append(known(row[index] for index, _ in order))
        if table.distinct and len(set(shown)) == len(row) > 0:
            select, row = select.over(row, distinct=True)
        elif table.distinct and order:
            select, row, place = ranked(
                select, row, "ROW_NUMBER()", order, distinct(shown + within)
            )
            select.conditions.append(f"{place} = 1")
        if table.skip:
            select, row, rank = ranked(select, row, "DENSE_RANK()", order, within)
            select.conditions.append(f"{rank} > {table.skip:d}")
        if table.limit is not None:
            select, row, rank = ranked(select, row, "RANK()", order, within)
            select.conditions.append(f"{rank} <= {table.limit:d}")
        terms = [(index, False) for index in within] + order
        sorts = [sorting(row[index], descending) for index, descending in terms]
        return (select, [row[index] for index in shown]), sorts

    def _unranked(self, table: Table, measures: Sequence[Measure]) -> Rows:
        """Return some measures of each entity of a table, or of each group that passes its test."""
        sets = self._sets
        members = sets.members(table.of, row_types(table, self._signature))

        def values(some: Sequence[Measure], entity: Entity) -> list[Expression]:
            return [sets.value(each, entity) for each in some]

        if not table.grouped:
            return self._statement.together([(e.select, values(measures, e)) for e in members])
        keys = distinct(table.keys)
        summaries = distinct(each for output in table.outputs for each in _summaries(output))
        select, row = sets.groups(members, partial(values, keys), summaries)
        if table.having or table.order or table.distinct:
            select, row = select.over(row)
        results = dict(zip([*keys, *summaries], row, strict=True))

        def of_group(measure: Measure) -> Expression:
            if measure in results:
                return results[measure]
            if isinstance(measure, Operation):
                return self._operators.value(measure.operator, [*map(of_group, measure.arguments)])
            return sets.constant(measure)

        if table.having or table.limit is not None:
            select.conditions.append(known(results[each] for each in table.keys))
        if table.having:
            select.conditions.append(sets.test(table.having, of_group))
        return select, [of_group(each) for each in measures]


def _summaries(measure: Measure) -> list[Summary]:
    if isinstance(measure, Operation):
        return [each for argument in measure.arguments for each in _summaries(argument)]
    return [measure] if isinstance(measure, Summary) else []
