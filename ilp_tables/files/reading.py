"""Reads a CSV file or a workbook whole."""

from dataclasses import replace
from pathlib import Path

from grammars.errors import InputError
from ilp_tables.description.parts import Description
from ilp_tables.files.delimited import read_delimited
from ilp_tables.files.grids import Grid
from ilp_tables.files.layout import table_in
from ilp_tables.files.regions import regions
from ilp_tables.files.workbooks import WORKBOOKS, read_workbook
from ilp_tables.table import SavedTable


def read_grids(file: Path, notes: list[str]) -> list[Grid]:
    """Return the grid of a delimited file, or that of each visible sheet of a workbook."""
    is_workbook = file.suffix.lower() in WORKBOOKS
    return read_workbook(file, notes) if is_workbook else [read_delimited(file)]


def read_whole(file: Path, settings: Description, notes: list[str]) -> list[SavedTable]:
    """Return the tables of one file. One that is odd is passed over, if there are others."""
    tables: dict[str, SavedTable] = {}
    errors = []
    parts = [regions(grid, notes) for grid in read_grids(file, notes)]
    for grid in (*(some[0] for some in parts), *(each for some in parts for each in some[1:])):
        name = next(n for n in (grid.name, f"{grid.name} {len(tables) + 1}") if n not in tables)
        try:
            tables[name] = table_in(replace(grid, name=name), settings, notes)
        except InputError as error:
            errors.append(error)
    if errors and not any(tables.values()):
        raise errors[0]
    notes += (f"{error} Until then, this table is passed over." for error in errors)
    return [*tables.values()]
