"""Finds the table in a grid: its header, and its rows without the titles and totals around them."""

import re
from collections import Counter
from collections.abc import Sequence

from grammars.errors import InputError
from grammars.words import fold
from ilp_tables.cells.conventions import conventions
from ilp_tables.cells.readings import NUMBERS
from ilp_tables.files.grids import SAMPLE, Grid
from ilp_tables.files.limits import MAX_CELLS, check_limit
from ilp_tables.table import SavedTable, Scalar

NAMED_SHARE = 0.7  # A header names more than this share of the columns; a title does not.

_UNIT = re.compile(r"[(\[]\D.*[)\]]|\D{1,7}|[a-z]{1,2}[23]")
_DATUM = re.compile(r"-?\d+\.\d+|\d{4}-\d\d-\d\d")


def table_in(grid: Grid, notes: list[str], header: int | None = None) -> SavedTable:
    """Return a grid's table, with a note on each row left out. `header` is that row's index."""
    if not grid.rows:
        raise InputError(f"{grid.origin} 1: the file is empty. It needs a header and some rows.")
    start = _header_index(grid) if header is None else header
    (header_line, headers), *body = grid.rows[start:]
    left_out = [(line, "above the header") for line, _ in grid.rows[:start]]
    if len(body) > 1 and _is_units(body[0][1], body[1][1]):
        left_out.append((body.pop(0)[0], "of units"))
    while body and _is_footer(body[-1][1]):
        left_out.append((body.pop()[0], "that closes the table"))
    notes += (f"{grid.origin} {line}: passed over a row {what}." for line, what in left_out)

    width = max(_filled(headers)) + 1
    check_limit(f"{grid.origin} {header_line}: the table", width * len(body), MAX_CELLS, "cells")
    rows = [row if len(row) == width else _fitted(row, width, grid, line) for line, row in body]
    if short := [line for line, row in body if len(row) < width]:
        notes.append(
            f"{grid.origin} {short[0]}: fewer cells than the header has, in {len(short):,} "
            "row(s). The missing cells are unknown."
        )
    columns: dict[str, Sequence[Scalar]] = {}
    taken: set[str] = set()
    for index, cells in enumerate(zip(*rows, strict=True) if rows else [()] * width):
        name = str(headers[index]) or f"column {index + 1}"
        if fold(name) in taken:
            raise InputError(
                f"{grid.origin} {header_line}: two columns are called '{name}'. Rename one."
            )
        if headers[index] != "" or any(cells):
            columns[name] = cells
            taken.add(fold(name))
    lines = [line for line, _ in body]
    return SavedTable(
        grid.name, columns, grid.origin, lines, decimal="" if grid.separator == ";" else "."
    )


def _header_index(grid: Grid) -> int:
    sample = [_filled(row) for _, row in grid.rows[:SAMPLE]]
    uses = Counter(column for filled in sample for column in filled)
    used = {column for column, rows in uses.items() if rows > 1} or set(uses)
    for index, filled in enumerate(sample):
        # A data frame is saved with no name above its first column.
        if len(filled & used) > NAMED_SHARE * len(used) or used - filled == {0}:
            line, row = grid.rows[index]
            if datum := next(filter(_DATUM.fullmatch, map(str, row)), None):
                raise InputError(
                    f"{grid.origin} {line}: expected the names of the columns, but found "
                    f"'{datum}'. Put a header that names every column above the rows."
                )
            return index
    return 0


def _filled(row: Sequence[Scalar]) -> set[int]:
    return {index for index, cell in enumerate(row) if cell != ""}


def _is_units(row: Sequence[Scalar], below: Sequence[Scalar]) -> bool:
    """Return whether a row has only units, and has them above numbers."""
    is_named = row[0] != "" and len(_filled(row)) == 1
    return not is_named and all(
        _UNIT.fullmatch(str(cell)) and any(read(under) is not None for read in NUMBERS.values())
        for cell, under in zip(row, below, strict=False)
        if cell != ""
    )


def _is_footer(row: Sequence[Scalar]) -> bool:
    """Return whether a row is a label and totals, or the end of a code fence."""
    label, *rest = (str(cell) for cell in row if cell != "")
    is_total = fold(label).rstrip(":") in conventions().totals
    return label == "```" or (is_total and not any(cell[0].isalpha() for cell in rest))


def _fitted(row: Sequence[Scalar], width: int, grid: Grid, line: int) -> Sequence[Scalar]:
    if max(_filled(row)) >= width:
        fix = f"Put quotes around any cell that contains {grid.separator!r}, or name"
        raise InputError(
            f"{grid.origin} {line}: this row has {max(_filled(row)) + 1} cells, but the header "
            f"has {width}. {fix if grid.separator else 'Name'} every column."
        )
    return [*row, *[""] * width][:width]
