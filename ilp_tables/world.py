"""The SQL world: runs tables of the query language on tables of data."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date, datetime
from math import isfinite
from typing import Any

from grammars.errors import InputError
from grammars.queries.meaning import Cell, Table
from grammars.queries.signature import Signature
from ilp_tables.description.parts import Description
from ilp_tables.engines.memory import Memory
from ilp_tables.sql.queries import query_of
from ilp_tables.sql.selects import Expression, Sort

_READERS: Mapping[Sort, Callable[[Any], Cell]] = {
    "date": lambda cell: date.fromisoformat(str(cell)[:10]),
    "moment": lambda cell: datetime.fromisoformat(str(cell)),
}


class SqlWorld:
    """Each table becomes one query."""

    def __init__(self, description: Description, signature: Signature, engine: Memory) -> None:
        self._description, self._signature, self._engine = description, signature, engine

    def rows(self, tables: Sequence[Table]) -> list[list[tuple[Cell, ...]] | None]:
        """Return each table's rows, or None if it is ill formed or too much work."""
        return [self._rows(each) for each in tables]

    def obstacle(self, table: Table) -> str:
        """Return why a table has no rows."""
        try:
            query_of(table, self._description, self._signature, self._engine)
        except InputError as error:
            return str(error)
        return (
            "The query needs more than the limit on work, or a sum too large for a float. Narrow "
            "it with a condition, or ask it in parts."
        )

    def _rows(self, table: Table) -> list[tuple[Cell, ...]] | None:
        try:
            query = query_of(table, self._description, self._signature, self._engine)
        except InputError:
            return None
        rows = self._engine.run(query)
        if not rows or not query.columns:
            return rows and [()]
        if not any(each.inexact or each.sort in _READERS for each in query.columns):
            return rows
        try:
            return list(zip(*map(_cells, query.columns, zip(*rows, strict=True)), strict=True))
        except OverflowError:
            return None


def _cells(column: Expression, cells: Sequence[Any]) -> Sequence[Cell]:
    read = _rounded if column.inexact else _READERS.get(column.sort)
    return [cell if cell is None else read(cell) for cell in cells] if read else cells


def _rounded(real: float) -> float:
    """Return a computed real without its noise."""
    if not isfinite(real):
        raise OverflowError
    return float(f"{real:.12e}")
