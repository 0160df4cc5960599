"""Reads whatever kind of database is at a path into tables."""

from dataclasses import replace
from pathlib import Path

from grammars.errors import InputError
from grammars.storage import check_size
from ilp.databases.prolog_files import read_prolog
from ilp_tables.description.parts import Description
from ilp_tables.files.delimited import DELIMITED, read_delimited, uncompressed
from ilp_tables.files.full_names import with_full_names
from ilp_tables.files.grids import Grid
from ilp_tables.files.layout import table_in
from ilp_tables.files.limits import MAX_CELLS, MAX_COLUMNS, check_limit
from ilp_tables.files.regions import regions
from ilp_tables.files.workbooks import WORKBOOKS, read_workbook
from ilp_tables.table import SavedTable

PROLOG = (".pl", ".pro", ".prolog", ".p", ".facts", "")
SQLITE = (".sqlite", ".sqlite3", ".db", ".db3")


def files_of(source: Path) -> list[Path]:
    """Return the files that hold a database's rows."""
    if not source.exists():
        raise InputError(f"There is no database at {source}. Check the path.")
    files = [source]
    if source.is_dir():
        visible = (each for each in sorted(source.iterdir()) if each.name[0] not in ".~")
        files = [
            f
            for f in visible
            if f.is_file() and uncompressed(f).suffix.lower() in DELIMITED + WORKBOOKS
        ]
        if not files:
            raise InputError(
                f"The folder {source} has no CSV or TSV file and no workbook. Name the folder "
                "that holds the tables, or the database's own file."
            )
    check_size(source, sum(file.stat().st_size for file in files))
    return files


def is_prolog(source: Path) -> bool:
    """Return whether a database is a file of Prolog facts."""
    return source.is_file() and source.suffix.lower() in PROLOG and not is_sqlite(source)


def read_tables(source: Path, notes: list[str], settings: Description) -> dict[str, SavedTable]:
    """Return the tables by name."""
    tables: dict[str, SavedTable] = {}
    files = files_of(source)
    for file in files:
        for table in _tables(file, settings, notes):
            if table.name in tables:
                raise InputError(
                    f"{table.file} and {tables[table.name].file} both give a table called "
                    f"'{table.name}'. Rename or remove one."
                )
            tables[table.name] = with_full_names(table)
        check_limit(source, sum(len(t.columns) for t in tables.values()), MAX_COLUMNS, "columns")
        check_limit(
            source, sum(len(t) * len(t.columns) for t in tables.values()), MAX_CELLS, "cells"
        )
    if not any(each or each.declared for each in tables.values()):
        raise InputError(f"{source} has no rows or facts. Add some, or name another database.")
    return tables


def _tables(file: Path, settings: Description, notes: list[str]) -> list[SavedTable]:
    if is_prolog(file):
        return read_prolog(file, notes)
    if file.suffix.lower() in SQLITE or is_sqlite(file):
        from ilp_tables.files.sqlite import read_sqlite

        return read_sqlite(file, notes)
    if uncompressed(file).suffix.lower() in (*DELIMITED, *WORKBOOKS, ".txt"):
        return _laid_out(read_grids(file, notes), settings, notes)
    raise InputError(
        f"{file} is no kind of database that can be read. Give a .csv or .tsv file, a folder of "
        "them, an .xlsx workbook, a SQLite file, Prolog facts in a .pl file, or a .toml "
        "description."
    )


def read_grids(file: Path, notes: list[str]) -> list[Grid]:
    """Return the grid of a delimited file, or that of each visible sheet of a workbook."""
    is_workbook = file.suffix.lower() in WORKBOOKS
    return read_workbook(file, notes) if is_workbook else [read_delimited(file)]


def _laid_out(grids: list[Grid], settings: Description, notes: list[str]) -> list[SavedTable]:
    """Return the tables of one file. One that is odd is passed over, if there are others."""
    tables: dict[str, SavedTable] = {}
    errors = []
    parts = [regions(grid, notes) for grid in grids]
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


def is_sqlite(file: Path) -> bool:
    with file.open("rb") as content:
        return content.read(16) == b"SQLite format 3\0"
