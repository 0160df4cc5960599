"""Reads the visible sheets of a workbook, with each cell as its format shows it."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, suppress
from dataclasses import replace
from functools import cache
from math import prod
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import regex

from grammars.errors import InputError
from grammars.storage import check_size
from ilp_tables.files.grids import Grid, Place, plain
from ilp_tables.files.limits import MAX_CELLS, MAX_UNPACKED_BYTES, check_limit
from ilp_tables.table import Scalar

OPEN_XML = (".xlsx", ".xlsm")
WORKBOOKS = (*OPEN_XML, ".xls", ".ods")

_NEVER_CALCULATED = 124519  # The version that libraries write, with 0 for each formula's value.
_SUMMING = re.compile(r"(?:SUM|SUBTOTAL|AVERAGE)\((?:\d+,)?\$?([A-Z]+)\$?\d+:\$?\1\$?\d+\)")
_QUOTED = re.compile(r'"[^"]*"|\\.|[_*].')
_CURRENCY = regex.compile(r"\[\$(?P<sign>[^]-]+)|(?<!\[)(?P<sign>\p{Sc}|USD|EUR|GBP|CHF|JPY)")

_Merge = tuple[int, int, int]
"""The first and the last row of a merged cell, and its column."""


def read_workbook(path: Path, notes: list[str]) -> list[Grid]:
    """Return the grid of each visible sheet that has one."""
    check_size(path, path.stat().st_size)
    check_limit(path, _unpacked_size(path), MAX_UNPACKED_BYTES, "bytes, once unpacked")
    read = _open_xml_sheets if path.suffix.lower() in OPEN_XML else _other_sheets
    try:
        with warnings.catch_warnings(action="ignore"):  # Of styles and extensions that go unread.
            sheets = dict(read(path))
    except InputError:
        raise
    except Exception as error:  # A damaged archive fails in the way of whichever part is read.
        raise InputError(
            f"{path} cannot be read as a workbook ({error}). Save it again as .xlsx, without a "
            "password."
        ) from None
    notes += (f"{path}: passed over a hidden sheet." for grid in sheets.values() if not grid)
    return [grid for grid in sheets.values() if grid and grid.rows]


def _open_xml_sheets(path: Path) -> Iterator[tuple[str, Grid | None]]:
    from openpyxl import load_workbook

    with closing(load_workbook(path, read_only=True, keep_links=False)) as book:
        for sheet in book.worksheets:
            yield sheet.title, _sheet(path, book, sheet) if sheet.sheet_state == "visible" else None


def _sheet(path: Path, book: Any, sheet: Any) -> Grid:
    """Read a sheet with openpyxl's own parser, which alone gives values, formulas and merges."""
    from openpyxl.cell.read_only import ReadOnlyCell
    from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

    class Parser(WorkSheetParser):  # type: ignore[misc]
        def parse_cell(self, element: Any) -> Any:
            cell: Any = super().parse_cell(element)
            if (formula := element.findtext(FORMULA_TAG)) is not None:
                place = cell["row"], cell["column"] - 1
                is_text = cell["data_type"] == "str"
                formulas[place] = "" if is_text else cell["value"]
                found = _SUMMING.fullmatch(formula)
                if found and found[1] == element.get("r", "").rstrip("0123456789"):
                    summing.add(cell["row"])
            return cell

    @cache
    def format_of(style: int) -> str:
        return str(ReadOnlyCell(sheet, 1, 1, None, style_id=style).number_format)

    formulas: dict[Place, object] = {}
    summing: set[int] = set()
    cells: dict[Place, Scalar] = {}
    with sheet._get_source() as source:
        dates = book.epoch, book._date_formats, book._timedelta_formats
        parser = Parser(source, sheet._shared_strings, True, *dates)
        for _, row in parser.parse():
            for cell in row:
                if (value := _shown(plain(cell["value"]), format_of(cell["style_id"]))) != "":
                    cells[cell["row"], cell["column"] - 1] = value
            check_limit(path, len(cells), MAX_CELLS, "cells")
    is_raw = book.calculation and book.calculation.calcId == _NEVER_CALCULATED
    are_zeros = is_raw and not any(formulas.values())
    uncalculated = {place for place, value in formulas.items() if value is None or are_zeros}
    cells |= dict.fromkeys(uncalculated, 0)
    ranges = parser.merged_cells.mergeCell if parser.merged_cells else ()
    merges = ((each.min_row, each.max_row, each.min_col - 1) for each in ranges)
    grid = _grid(path, sheet.title, cells, merges)
    return replace(grid, uncalculated=uncalculated, summing=summing)


def _shown(value: Scalar, number_format: str) -> Scalar:
    """Return a number with the sign that its format gives it, as a CSV file would have it."""
    if number_format == "General" or not isinstance(value, int | float):
        return value
    if "%" in _QUOTED.sub("", number_format):
        return f"{100 * value:.12g}%"
    if currency := _CURRENCY.search(number_format):
        return f"{currency['sign']}{value}"
    return str(value).zfill(len(number_format)) if set(number_format) == {"0"} and value else value


def _other_sheets(path: Path) -> Iterator[tuple[str, Grid | None]]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    with CalamineWorkbook.from_path(path) as book:
        for about in book.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible:
                yield about.name, None
                continue
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=True)
            check_limit(path, prod(last + 1 for last in sheet.end or ()), MAX_CELLS, "cells")
            rows = enumerate(sheet.to_python(skip_empty_area=False), 1)
            cells = {(n, i): plain(c) for n, row in rows for i, c in enumerate(row) if c != ""}
            ranges = sheet.merged_cell_ranges or ()
            merges = ((top + 1, bottom + 1, left) for (top, left), (bottom, _) in ranges)
            yield about.name, _grid(path, about.name, cells, merges)


def _grid(path: Path, name: str, cells: Mapping[Place, Scalar], merges: Iterable[_Merge]) -> Grid:
    """Return a sheet's grid, in which a merged cell is in each row that it spans."""
    rows: dict[int, dict[int, Scalar]] = defaultdict(dict)
    for (line, column), value in cells.items():
        rows[line][column] = value
    merged, last = set(), max(rows, default=0)
    for top, bottom, column in merges:
        for line in range(top + 1, min(bottom, last) + 1) if (top, column) in cells else ():
            if line in rows:
                rows[line][column] = cells[top, column]
                merged.add((line, column))
    check_limit(path, sum(max(row) + 1 for row in rows.values()), MAX_CELLS, "cells")
    lines = [(n, [row.get(i, "") for i in range(max(row) + 1)]) for n, row in sorted(rows.items())]
    return Grid(name, f"{path}, sheet '{name}', row", lines, merged=merged)


def _unpacked_size(path: Path) -> int:
    """Return the bytes in a workbook that is a ZIP archive, as all but `.xls` are."""
    with suppress(BadZipFile, NotImplementedError, UnicodeError), ZipFile(path) as archive:
        return sum(each.file_size for each in archive.infolist())
    return 0
