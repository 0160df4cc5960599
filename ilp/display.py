"""Cells as people read them, and as a spreadsheet does."""

import csv
import io
from collections.abc import Iterable, Sequence
from html import escape
from math import floor, log10

_GROUPED_FROM = 10_000  # A smaller whole number may be a year, which has no comma.
_DIGITS = 4  # A column's largest fraction shows this many, and at least two decimals.
_MOST_DECIMALS = 12
_NOTEBOOK_ROWS = 50
_FORMULA_MARKS = ("=", "+", "-", "@", "\t", "\r")  # What a spreadsheet would run.


def shown(item: str | float) -> str:
    """Return one name or number."""
    if isinstance(item, str):
        return item
    if isinstance(item, float):
        return f"{item:,.2f}" if abs(item) >= 1000 else f"{item:.6g}"
    return f"{item:,}" if abs(item) >= _GROUPED_FROM else str(item)


def formatted(column: Sequence[str | float | None]) -> list[str]:
    """Return a column's cells, with all its numbers formatted alike. A missing one is blank."""
    numbers = [cell for cell in column if isinstance(cell, int | float)]
    comma = "," if any(abs(each) >= _GROUPED_FROM for each in numbers) else ""
    decimals = _decimals([each for each in numbers if isinstance(each, float)])

    def text(cell: str | float | None) -> str:
        if cell is None or isinstance(cell, str):
            return cell or ""
        if isinstance(cell, int):
            return f"{cell:{comma}}" + f".{'0' * decimals}".rstrip(".")
        return f"{cell:{comma}.{decimals}f}" if round(cell, decimals) else shown(cell)

    return list(map(text, column))


def as_csv(
    columns: Sequence[str], rows: Iterable[Sequence[str | float | None]], delimiter: str = ","
) -> str:
    """Return a table as CSV. An apostrophe keeps as text whatever looks like a formula."""
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows(
        [f"'{c}" if isinstance(c, str) and c.startswith(_FORMULA_MARKS) else c for c in row]
        for row in (columns, *rows)
    )
    return file.getvalue()


def as_html(columns: Sequence[str], rows: Sequence[Sequence[str | float | None]]) -> str:
    """Return a table's first rows for a notebook."""

    def line(tag: str, cells: Iterable[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(each)}</{tag}>' for each in cells)}</tr>"

    cells = zip(*map(formatted, zip(*rows[:_NOTEBOOK_ROWS], strict=True)), strict=True)
    body = "".join(line("td", each) for each in cells)
    more = f"<p>{_NOTEBOOK_ROWS} of {len(rows):,} rows</p>" * (len(rows) > _NOTEBOOK_ROWS)
    return f"<table><thead>{line('th', columns)}</thead><tbody>{body}</tbody></table>{more}"


def _decimals(fractions: Sequence[float]) -> int:
    """Return how many decimals a column needs: as many as it has, up to what is worth reading."""
    if not any(fractions):
        return 0
    most = min(_MOST_DECIMALS, max(2, _DIGITS - 1 - floor(log10(max(map(abs, fractions))))))
    return next((n for n in range(1, most) if all(round(f, n) == f for f in fractions)), most)
