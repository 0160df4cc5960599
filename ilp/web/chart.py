"""A picture of a grouped answer: bars, or a line where the groups are times."""

import re
from collections.abc import Sequence
from datetime import date
from html import escape

from ilp.answers import AnswerTable, Item
from ilp.display import formatted

MOST_BARS, MOST_POINTS = 40, 2000
WIDTH, HEIGHT, BAR, LETTER, MARGIN = 640, 220, 26, 7.5, 12  # Pixels.
LONGEST_LABEL = 24  # Characters.

_TIME = re.compile(r"(1[5-9]\d\d|2[01]\d\d)(?:-(0[1-9]|1[0-2]))?(?:-(\d\d))?")


def chart(table: AnswerTable, labels: Sequence[str]) -> str:
    """Return SVG of the last column against the first, whose cells are shown as `labels`.

    There is none unless the last holds numbers and the first tells the rows apart.
    """
    rows = [(row[0], label, row[-1]) for row, label in zip(table.rows, labels, strict=True)]
    points = [
        (key, label, v) for key, label, v in rows if isinstance(v, int | float) and abs(v) < 1e300
    ]
    if len(table.columns) < 2 or len(points) < 2 or len(set(labels)) < len(labels):
        return ""
    title = f"{table.columns[-1]} by {table.columns[0]}"
    timed = [(_day(key), label, value) for key, label, value in points if key is not None]
    if all(day for day, *_ in timed) and 2 <= len({day for day, *_ in timed}) <= MOST_POINTS:
        return _svg(f"A line of {title}", HEIGHT, _line(sorted(timed)))
    if len(points) > MOST_BARS:
        return ""
    return _svg(f"Bars of {title}", BAR * len(points), _bars([point[1:] for point in points]))


def _day(cell: Item | None) -> int:
    """Return the number of the first day of a year, a month or a date, and otherwise 0."""
    if not (found := _TIME.fullmatch(str(cell))):
        return 0
    year, month, day = (int(each or 1) for each in found.groups())
    return date(year, month, 1).toordinal() + day - 1


def _bars(points: Sequence[tuple[str, float]]) -> list[str]:
    labels = [_clipped(label or "(unknown)") for label, _ in points]
    values = [value for _, value in points]
    texts, low, high = formatted(values), min(0, *values), max(0, *values)
    left, right = (MARGIN + LETTER * max(map(len, each)) for each in (labels, texts))
    scale, shapes = max(WIDTH - left - right, MARGIN) / (high - low or 1), []
    for index, (label, value, text) in enumerate(zip(labels, values, texts, strict=True)):
        y, x, width = BAR * index, left + scale * (min(value, 0) - low), scale * abs(value)
        shapes += [
            _text(left - MARGIN / 2, y + 17, label, "end"),
            f'<rect class="mark" x="{x:.1f}" y="{y + 4}" width="{width:.1f}" height="{BAR - 8}"/>',
            _text(x + width + MARGIN / 2, y + 17, text, "start"),
        ]
    return shapes


def _line(points: Sequence[tuple[int, str, float]]) -> list[str]:
    days, labels, values = zip(*points, strict=True)
    low, high = min(0, *values), max(0, *values)
    ends = formatted([low, high])
    left, bottom = MARGIN + LETTER * max(map(len, ends)), HEIGHT - 2 * MARGIN

    def across(day: int) -> float:
        return float(left + (WIDTH - MARGIN - left) * (day - days[0]) / (days[-1] - days[0]))

    def down(value: float) -> float:
        return float(bottom - (bottom - MARGIN) * (value - low) / (high - low or 1))

    path = " ".join(f"{across(day):.1f},{down(value):.1f}" for day, _, value in points)
    return [
        f'<path class="axis" d="M{left:.0f} {MARGIN}V{bottom}H{WIDTH - MARGIN}"/>',
        f'<polyline class="line" points="{path}"/>',
        _text(left - MARGIN / 2, bottom, ends[0], "end"),
        _text(left - MARGIN / 2, MARGIN + 5, ends[1], "end"),
        _text(left, HEIGHT - 5, labels[0], "start"),
        _text(WIDTH - MARGIN, HEIGHT - 5, labels[-1], "end"),
    ]


def _clipped(label: str) -> str:
    return label if len(label) <= LONGEST_LABEL else f"{label[: LONGEST_LABEL - 1]}…"


def _text(x: float, y: float, content: str, anchor: str) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{escape(content)}</text>'


def _svg(title: str, height: int, shapes: Sequence[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
        f'viewBox="0 0 {WIDTH} {height}" role="img" aria-label="{escape(title)}" font-size="13" '
        f'fill="currentColor">{"".join(shapes)}</svg>'
    )
