"""Reads the tables of a SQLite file, which is opened read-only."""

import sqlite3
from contextlib import closing
from itertools import groupby
from pathlib import Path

from grammars.errors import InputError
from ilp_tables.description.parts import ColumnType
from ilp_tables.files.grids import plain
from ilp_tables.files.limits import MAX_CELLS, check_limit
from ilp_tables.table import Reference, SavedTable

_TABLES = """SELECT name, wr FROM pragma_table_list
             WHERE schema = 'main' AND type = 'table' AND name NOT GLOB 'sqlite_*' ORDER BY name"""
_COLUMNS = "SELECT name, pk, upper(type) FROM pragma_table_xinfo(?)"
_REFERENCES = 'SELECT id, "table", "from", "to" FROM pragma_foreign_key_list(?) ORDER BY id, seq'


def read_sqlite(path: Path, notes: list[str]) -> list[SavedTable]:
    """Return the stored tables. Views are left out, since to read one is to run it."""
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as file:
            file.execute("PRAGMA trusted_schema = OFF")
            file.execute("BEGIN")
            tables = file.execute(_TABLES).fetchall()
            check_limit(path, sum(_size(file, name) for name, _ in tables), MAX_CELLS, "cells")
            views = file.execute("SELECT name FROM sqlite_master WHERE type = 'view'")
            notes += (f"{path}: passed over the view '{name}'." for (name,) in views)
            return [_table(file, path, name, not no_rowid, notes) for name, no_rowid in tables]
    except sqlite3.Error as error:
        raise InputError(
            f"{path} cannot be read as a SQLite database ({error}). Copy or export it again."
        ) from None


def _size(file: sqlite3.Connection, table: str) -> int:
    rows: int = file.execute(f"SELECT count(*) FROM {_quoted(table)}").fetchone()[0]
    return rows * len(file.execute(_COLUMNS, [table]).fetchall())


def _table(
    file: sqlite3.Connection, path: Path, name: str, numbered: bool, notes: list[str]
) -> SavedTable:
    catalogued = file.execute(_COLUMNS, [name]).fetchall()
    key_order = {column: place for column, place, _ in catalogued}
    rows = file.execute(f"SELECT {'_rowid_' if numbered else 0}, * FROM {_quoted(name)}").fetchall()
    numbers, *values = zip(*rows, strict=True) if rows else [()] * (len(key_order) + 1)
    columns = {}
    for column, cells in zip(key_order, values, strict=True):
        if bytes in set(map(type, cells)):
            notes.append(f"{path}, table '{name}': passed over the binary column '{column}'.")
        elif not column:
            notes.append(f"{path}, table '{name}': passed over a column that has no name.")
        else:
            columns[column] = list(map(plain, cells))
    references = []
    for _, group in groupby(file.execute(_REFERENCES, [name]), key=lambda row: row[0]):
        _, targets, own, key = zip(*group, strict=True)
        references.append(Reference(own, targets[0], tuple(filter(None, key))))
    return SavedTable(
        name,
        columns,
        f"{path}, table '{name}', row",
        range(1, len(rows) + 1),
        numbers if numbered else (),
        tuple(sorted(filter(key_order.__getitem__, columns), key=key_order.__getitem__)),
        tuple(references),
        declared={column: _type(declared) for column, _, declared in catalogued},
    )


def _type(declared: str) -> ColumnType:
    if "DATE" in declared or "TIMESTAMP" in declared:
        return "date"
    numeric = ("INT", "REAL", "FLOA", "DOUB", "DEC", "NUM")
    return "number" if any(each in declared for each in numeric) else "text"


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
