"""A table that only lists a set is that set, which every notation can spell."""

from grammars.queries.meaning import (
    Aggregate,
    Best,
    Function,
    It,
    Join,
    Label,
    Meaning,
    Measure,
    Summary,
    Table,
    Values,
    Via,
    conjoin,
)


def as_set(table: Table) -> Meaning:
    """Return the plainest meaning with the table's answer, which may be the table itself."""
    if len(table.columns) > 1 or table.having or table.skip or table.within or table.order[1:]:
        return table
    if table.order and table.limit is None:
        return table
    [column] = table.columns
    if table.keys or isinstance(column, Summary):
        return _of_groups(table, column) or table
    rows = table.of
    if table.limit is not None:
        if table.limit > 1 and column != Label():
            return table
        rows = Best(table.order[0].measure, table.order[0].descending, rows, table.limit)
    match column:
        case Label():
            return rows
        case str() if not table.distinct:
            return Values(column, rows)
    return table


def _of_groups(table: Table, column: Measure) -> Meaning | None:
    match table.keys, column, table.order:
        case (), Summary(), ():
            return _aggregate(column, table.of)
        case (Via(relation, forward, Label()) as key,), _, (order,) if key == column:
            group = conjoin(table.of, Join(relation, not forward, It()))
            if isinstance(order.measure, Summary) and (rank := _aggregate(order.measure, group)):
                return Best(
                    rank, order.descending, Join(relation, forward, table.of), table.limit or 1
                )
    return None


def _aggregate(summary: Summary, rows: Meaning) -> Aggregate | None:
    if summary.function == "correlation":
        return None
    function: Function = summary.function
    match summary.arguments:
        case ():
            return Aggregate(function, rows)
        case (str(attribute),) if function != "count":
            return Aggregate(function, Values(attribute, rows))
    return None
