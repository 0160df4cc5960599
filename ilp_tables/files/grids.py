"""Reads delimited text and workbooks into grids of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time
from itertools import islice
from math import prod
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from grammars.errors import InputError
from grammars.storage import MAX_BYTES, check_size, read_text
from ilp_tables.files.limits import MAX_CELLS, MAX_UNPACKED_BYTES, check_limit
from ilp_tables.table import Scalar

DELIMITED = (".csv", ".tsv", ".tab")
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
SEPARATORS = ",\t;|"
SAMPLE = 50  # Rows that are enough to see how a file is laid out.

_EXCEL_HINT = re.compile(r'\A"?sep=(.)"?(?=[\r\n])')


@dataclass(frozen=True)
class Grid:
    """The rows that are not empty, with their numbers; `origin` is as in `SavedTable`."""

    name: str
    origin: str
    rows: Sequence[tuple[int, Sequence[Scalar]]]
    separator: str = ""


def read_grids(path: Path) -> list[Grid]:
    """Return the grid of a delimited file, or that of each sheet of a workbook that has one."""
    check_size(path, path.stat().st_size)
    return _sheets(path) if path.suffix.lower() in WORKBOOKS else [_delimited(path)]


def count_cells(path: Path) -> int:
    """Return how many cells a delimited file has, far sooner than it could be read."""
    text, separator = _separated(path)
    unquoted = "".join(text.split('"')[::2])
    return unquoted.count(separator) + unquoted.count("\n")


def _delimited(path: Path) -> Grid:
    text, separator = _separated(path)
    return Grid(path.stem, f"{path}, line", list(_rows(text, separator, path)), separator)


def _separated(path: Path) -> tuple[str, str]:
    """Return a file's text and the character between its cells."""
    text = read_text(path).replace("\0", "")
    if hint := _EXCEL_HINT.match(text):
        return text[hint.end() :], hint[1]
    return text, max(SEPARATORS, key=lambda each: _regularity(text, each))


def _regularity(text: str, separator: str) -> tuple[int, int]:
    """Return how many of the first rows a separator splits alike, and into how many cells."""
    widths: Counter[int] = Counter()
    with suppress(InputError):
        widths.update(len(row) for _, row in islice(_rows(text[:100_000], separator), SAMPLE))
    alike = ((rows, width) for width, rows in widths.items() if width > 1 and rows >= widths[1])
    return max(alike, default=(0, 0))


def _rows(text: str, separator: str, path: Path | None = None) -> Iterator[tuple[int, list[str]]]:
    csv.field_size_limit(MAX_BYTES)
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for row in reader:
            if any(cells := list(map(str.strip, row))):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"{path}, line {line}: a quoted cell does not end where its quotes do. Close the "
            'quotes, and write a quote inside a cell twice ("").'
        ) from None


def _sheets(path: Path) -> list[Grid]:
    from python_calamine import CalamineError, CalamineWorkbook

    grids, cells = [], 0
    try:
        check_limit(path, _unpacked_size(path), MAX_UNPACKED_BYTES, "bytes, once unpacked")
        with CalamineWorkbook.from_path(path) as workbook:
            for name in workbook.sheet_names:
                sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
                cells += prod(last + 1 for last in sheet.end or ())  # From the first cell, A1.
                check_limit(path, cells, MAX_CELLS, "cells")
                values = [[*map(plain, row)] for row in sheet.to_python(skip_empty_area=False)]
                for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
                    _fill_down(values[top : bottom + 1], left)
                rows = [(n, row) for n, row in enumerate(values, 1) if row.count("") < len(row)]
                if rows:
                    grids.append(Grid(name, f"{path}, sheet '{name}', row", rows))
    except (CalamineError, OSError) as error:
        raise InputError(
            f"{path} cannot be read as a workbook ({error}). Save it again as .xlsx, without a "
            "password."
        ) from None
    return grids


def _unpacked_size(path: Path) -> int:
    """Return the bytes in a workbook that is a ZIP archive, as all but `.xls` are."""
    with suppress(BadZipFile, NotImplementedError, UnicodeError), ZipFile(path) as archive:
        return sum(each.file_size for each in archive.infolist())
    return 0


def _fill_down(rows: Sequence[list[Scalar]], column: int) -> None:
    """Give the value of a merged cell to each row that it spans."""
    for row in rows[1:]:
        row[column : column + 1] = rows[0][column : column + 1]


def plain(value: object) -> Scalar:
    """Return a value from a file that has types as a number, a date or a text."""
    match value:
        case bool():
            return str(value).lower()
        case float() if value.is_integer():
            return int(value)
        case datetime() if value.time() == time():
            return value.date()
        case int() | float() | date():
            return value
    return "" if value is None else str(value).strip()
