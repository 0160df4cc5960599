"""Finds the table in a grid: its header, and its rows without the titles and totals around them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from grammars.errors import InputError
from grammars.words import fold
from ilp_tables.cells.readings import is_quantity, is_word
from ilp_tables.description.parts import Description
from ilp_tables.files.grids import SAMPLE, Grid, Line, filled
from ilp_tables.files.limits import MAX_CELLS, MAX_COLUMNS, check_limit
from ilp_tables.files.totals import total_lines
from ilp_tables.table import SavedTable, Scalar

NAMED_SHARE = 0.7  # A header names more than this share of the columns; a title does not.
FAR = 10  # A lone cell so many rows below a table is no part of it.

_Row = Sequence[Scalar]
_UNIT = re.compile(r"[(\[]\D.*[)\]]|\D{1,7}|[a-z]{1,2}[23]")
_DATUM = re.compile(r"-?\d+\.\d+|\d{4}-\d\d-\d\d")
_YEAR = re.compile(r"(18|19|20)\d\d")
_FOOTNOTE = re.compile(r"(?i)```|[*†©(].*|(sources?|notes?)\b.*|[^:]{1,30}: .*")


def table_in(grid: Grid, settings: Description, notes: list[str]) -> SavedTable:
    """Return a grid's table, with a note on each kind of row that is left out."""
    if not grid.rows:
        raise InputError(f"{grid.origin} 1: the file is empty. It needs a header and some rows.")
    check_limit(
        grid.origin.rpartition(", ")[0], len(filled(grid.rows[0][1])), MAX_COLUMNS, "columns"
    )
    first, last, headers = _header(grid)
    body = list(grid.rows[last + 1 :])
    left_out = {line: "above the header" for line, _ in grid.rows[:first]}
    if len(body) > 1 and _is_units(body[0][1], body[1][1]):
        left_out[body.pop(0)[0]] = "of units"
    header = list(grid.rows[last][1])
    if any(is_quantity(cell) for _, row in body[:SAMPLE] for cell in row):
        left_out |= {line: "that repeats the header" for line, row in body if row == header}
    body = [each for each in body if each[0] not in left_out]
    is_wide = len(filled(headers)) > 1
    left_out |= dict.fromkeys(footnotes(body) if is_wide else (), "below the table")
    body = [each for each in body if each[0] not in left_out]
    totals = set() if settings.totals == "keep" else total_lines(body, grid.summing)
    body = [each for each in body if each[0] not in totals]
    while totals and body and body[-1][0] > max(totals) and len(filled(body[-1][1])) == is_wide:
        left_out[body.pop()[0]] = "below the table"
    left_out |= dict.fromkeys(sorted(totals), 'of totals (totals = "keep" would keep it)')
    for what, count in Counter(left_out.values()).items():
        line = next(line for line in left_out if left_out[line] == what)
        more = f", and {count - 1:,} more" * (count > 1)
        notes.append(f"{grid.origin} {line}: passed over a row {what}{more}.")
    return table_under(grid, (grid.rows[last][0], headers), body, settings, notes)


def table_under(
    grid: Grid, header: Line, body: Sequence[Line], settings: Description, notes: list[str]
) -> SavedTable:
    """Return the table of some of a grid's rows."""
    header_line, headers = header
    width = max(filled(headers)) + 1
    if not grid.separator:
        width = max([width, *(len(row) for _, row in body)])
        headers = _fitted(headers, width, grid, header_line)
    check_limit(f"{grid.origin} {header_line}: the table", width * len(body), MAX_CELLS, "cells")
    rows = [row if len(row) == width else _fitted(row, width, grid, line) for line, row in body]
    if grid.separator and (short := [line for line, row in body if len(row) < width]):
        notes.append(
            f"{grid.origin} {short[0]}: fewer cells than the header has, in {len(short):,} "
            "row(s). The missing cells are unknown."
        )
    lines = [line for line, _ in body]
    columns: dict[str, Sequence[Scalar]] = {}
    refused, taken = dict[str, str](), set[str]()
    for index, cells in enumerate(zip(*rows, strict=True) if rows else [()] * width):
        name = str(headers[index]) or f"column {index + 1}"
        if fold(name) in taken:
            raise InputError(
                f"{grid.origin} {header_line}: two columns are called '{name}'. Rename one."
            )
        if headers[index] == "" and not grid.separator and 0 < 2 * len(filled(cells)) <= len(cells):
            notes.append(f"{grid.origin} {lines[min(filled(cells))]}: passed over a side note.")
        elif headers[index] != "" or any(cells):
            columns[name], why = _column(grid, index, name, lines, cells, settings)
            refused |= {name: why} if why else {}
            taken.add(fold(name))
    decimal = "" if grid.separator == ";" else "."
    return SavedTable(grid.name, columns, grid.origin, lines, decimal=decimal, refused=refused)


def _column(
    grid: Grid, index: int, name: str, lines: Sequence[int], cells: _Row, settings: Description
) -> tuple[_Row, str]:
    """Return a sheet's column, and why its numbers cannot be trusted, if they cannot."""
    if grid.uncalculated and (raw := [n for n in lines if (n, index) in grid.uncalculated]):
        return cells, (
            f"{grid.origin} {raw[0]}, column '{name}': this formula was never calculated. Open the "
            "workbook in a spreadsheet program and save it."
        )
    if not grid.merged or settings.merged == "each":
        return cells, ""
    repeats = {
        line
        for line, cell in zip(lines, cells, strict=True)
        if (line, index) in grid.merged
        and is_quantity(cell, dates=False)
        and not _YEAR.fullmatch(str(cell))
    }
    if not repeats or settings.merged == "once":
        return ["" if line in repeats else c for line, c in zip(lines, cells, strict=True)], ""
    return cells, (
        f"{grid.origin} {min(repeats)}, column '{name}': a number is merged over several rows. "
        'Write merged = "once" in the description file if it counts once, or merged = "each" if it '
        "holds for each row."
    )


def _header(grid: Grid) -> tuple[int, int, _Row]:
    """Return the indices of the header's first and last row, and the names that it gives."""
    rows = [row for _, row in grid.rows[:SAMPLE]]
    uses = Counter(column for row in rows for column in filled(row))
    used = {column for column, count in uses.items() if count > 1} or set(uses)
    # A data frame is saved with no name above its first column.
    index = next(
        (
            index
            for index, cells in enumerate(map(filled, rows))
            if len(cells & used) > NAMED_SHARE * len(used) or used - cells == {0}
        ),
        0,
    )
    for top in (index, index - 1):
        if (
            top >= 0
            and rows[top + 2 :]
            and _are_one_header(rows[top], rows[top + 1], rows[top + 2 :])
        ):
            return top, top + 1, _combined(*rows[top : top + 2])
    if (datum := _datum(rows[index], rows[index + 1 :])) is not None:
        raise InputError(
            f"{grid.origin} {grid.rows[index][0]}: expected the names of the columns, but found "
            f"'{datum}'. Put a header that names every column above the rows."
        )
    return index, index, rows[index]


def _numeric(body: Sequence[_Row]) -> set[int]:
    """Return the columns that mostly hold numbers or dates."""
    counts = Counter(i for row in body for i in filled(row) if is_quantity(row[i]))
    return {index for index, count in counts.items() if 2 * count > len(body)}


def _are_one_header(top: _Row, below: _Row, body: Sequence[_Row]) -> bool:
    """Return whether a row of headings, each over some columns, is followed by their names."""
    names = [below[index] for index in filled(below)]
    if not all(is_word(each) or _YEAR.fullmatch(str(each)) for each in names):
        return False
    spanned = {index for index in filled(below) - filled(top) if index > min(filled(top))}
    is_title = len(filled(top)) == 1 and min(filled(top)) <= min(filled(below))
    is_enough = filled(top) <= filled(below) and len(set(names)) == len(names)
    repeated = any(top[index] == below[index] for index in filled(top) & filled(below))
    return bool(spanned & _numeric(body)) and not is_title and (repeated or not is_enough)


def _combined(top: _Row, below: _Row) -> _Row:
    width = max(len(top), len(below))
    padded: _Row = [*top, *[""] * width][:width]
    headings: Iterator[Scalar] = accumulate(padded, lambda left, cell: cell or left)
    names = [*below, *[""] * width][:width]
    return [
        " ".join(dict.fromkeys(str(part) for part in (heading, name) if part != ""))
        if name != "" or index in filled(top)
        else ""
        for index, (heading, name) in enumerate(zip(headings, names, strict=True))
    ]


def _datum(row: _Row, body: Sequence[_Row]) -> Scalar:
    """Return a cell that shows a first row to be no header. Years and 1, 2, 3 may be headers."""
    if datum := next(filter(_DATUM.fullmatch, map(str, row)), None):
        return datum
    above = [row[index] if index < len(row) else "" for index in sorted(_numeric(body))]
    if not above or not all(map(is_quantity, above)):
        return None
    texts = [*map(str, above)]
    steps = {int(b) - int(a) for a, b in pairwise(texts)} if all(map(str.isdecimal, texts)) else ()
    is_series = len(steps) == 1 and (1 in steps or len(texts) > 2)
    is_dates = not any(is_quantity(each, dates=False) for each in above) and len(above) > 1
    return None if is_series or is_dates or all(map(_YEAR.fullmatch, texts)) else above[0]


def _is_units(row: _Row, below: _Row) -> bool:
    """Return whether a row has only units, and has them above numbers."""
    is_named = row[0] != "" and len(filled(row)) == 1
    return not is_named and all(
        _UNIT.fullmatch(str(cell)) and is_quantity(under, dates=False)
        for cell, under in zip(row, below, strict=False)
        if cell != ""
    )


def footnotes(body: Sequence[Line]) -> Iterator[int]:
    """Yield the last lines, from the first of them that is a lone cell and reads as a note."""
    start = len(body)
    while start > 1 and len(filled(body[start - 1][1])) == 1:
        start -= 1
    is_below = False
    for (above, _), (line, row) in pairwise(body[max(start - 1, 0) :]):
        text = str(row[min(filled(row))])
        is_apart = line > above + (1 if len(text.split()) > 2 else FAR)
        if is_below := is_below or is_apart or bool(_FOOTNOTE.fullmatch(text)):
            yield line


def _fitted(row: _Row, width: int, grid: Grid, line: int) -> _Row:
    if max(filled(row)) >= width:
        raise InputError(
            f"{grid.origin} {line}: this row has {max(filled(row)) + 1} cells, but the header has "
            f"{width}. Put quotes around any cell that contains {grid.separator!r}, or name every "
            "column."
        )
    return [*row, *[""] * width][:width]
