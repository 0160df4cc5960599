"""Gives a table that has first names and last names a column of both together."""

from collections.abc import Set
from dataclasses import replace

from grammars.words import squeeze
from ilp_tables.cells.conventions import conventions
from ilp_tables.cells.headers import Header
from ilp_tables.table import FULL_NAME, Cell, SavedTable


def with_full_names(table: SavedTable) -> SavedTable:
    """Return a table with the column `FULL_NAME`, if it has the two parts and not yet the whole."""
    known = conventions()
    first, last = _called(table, known.first_names), _called(table, known.last_names)
    if not first or not last or _called(table, {squeeze(FULL_NAME)}):
        return table
    parts = zip(table.columns[first], table.columns[last], strict=True)
    names = [" ".join(str(part) for part in each if is_known(part)) for each in parts]
    return replace(table, columns={**table.columns, FULL_NAME: names}, name_parts=(first, last))


def is_known(cell: Cell) -> bool:
    """Return whether a saved cell holds a value, and not a way to say that there is none."""
    return str(cell).lower() not in conventions().unknown


def _called(table: SavedTable, headers: Set[str]) -> str | None:
    """Return the column with one of these headers, perhaps after the start of the table's noun."""
    noun = squeeze(str(Header.of(table.name).singular))
    wanted = {noun[:size] + each for each in headers for size in (0, *range(3, len(noun) + 1))}
    return next((column for column in table.columns if squeeze(column) in wanted), None)
