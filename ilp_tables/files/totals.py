"""Finds the rows that only sum up other rows, by their words and by their arithmetic.

A label alone proves nothing, since a company may be called Total. Nor does a small sum, since
1, 2, 3 may be prices.
"""

import re
import statistics
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from functools import cache

from grammars.words import fold, words
from ilp_tables.cells.conventions import conventions
from ilp_tables.cells.readings import NUMBERS, is_word
from ilp_tables.files.grids import SAMPLE, Line, filled
from ilp_tables.table import Scalar

TELLING = 5  # With no telling label, the digits that match and the rows summed must come to this.
LEVELS = 30  # How many earlier totals a subtotal may reach back over.

_Row = Sequence[Scalar]
_Numbers = Mapping[int, float]
"""The numbers of a row, by column."""

_STATISTICS: Mapping[str, Callable[[Sequence[float]], float]] = {
    **dict.fromkeys(("average", "avg", "mean"), statistics.fmean),
    **dict.fromkeys(("maximum", "max"), max),
    **dict.fromkeys(("minimum", "min"), min),
    "median": statistics.median,
    "count": len,
}
_ALSO_NAMES = {"max", "min", "count"}


def total_lines(body: Sequence[Line], summing: Set[int]) -> set[int]:
    """Return the lines of totals, subtotals and averages, below or above what they sum up."""
    found = {line for line, _ in body if line in summing}
    pattern, is_blank = total_words(), _blankness(body)
    suspects = {line for line, row in body if is_blank(row) or _has(pattern, row)}
    ends = {line for line, _ in (*body[:1], *body[-1:])}
    numbers = number_reader(body)
    for rows in (body, body[::-1]):
        found.update([*_matching(rows, suspects | ends, found, numbers)])
    found.update(line for line, row in body if line in suspects and _is_plainly_total(row, body))
    return found


@cache
def total_words() -> re.Pattern[str]:
    """Return a pattern that finds each label that may mark a total or a statistic."""
    known = (*conventions().totals, *conventions().wholes, *_STATISTICS)
    return re.compile("|".join(re.escape(each) for each in sorted(known)))


def _has(pattern: re.Pattern[str], row: _Row) -> bool:
    return bool(pattern.search(fold(" ".join(cell for cell in row if isinstance(cell, str)))))


def _blankness(body: Sequence[Line]) -> Callable[[_Row], bool]:
    """Return a test of whether a row lacks the label that most rows have."""
    first = min((index for _, row in body[:SAMPLE] for index in filled(row)), default=0)
    is_usual = 2 * sum(first in filled(row) for _, row in body[:SAMPLE]) > len(body[:SAMPLE])
    if is_usual:
        return lambda row: first not in filled(row)
    is_worded = 2 * sum(any(map(is_word, row)) for _, row in body[:SAMPLE]) > len(body[:SAMPLE])
    return lambda row: is_worded and not any(map(is_word, row))


def number_reader(body: Sequence[Line]) -> Callable[[_Row], _Numbers]:
    """Return what reads a row's numbers, with the decimal mark that fits each column."""
    readers = {}
    for index in set[int]().union(*(filled(row) for _, row in body[:SAMPLE])):
        cells = [cell for _, row in body[:SAMPLE] for cell in row[index : index + 1] if cell != ""]
        counts = Counter(cells)
        fits = {
            m: sum(n for c, n in counts.items() if r(c) is not None) for m, r in NUMBERS.items()
        }
        if 2 * max(fits.values()) >= len(cells):
            readers[index] = cache(NUMBERS[max(fits, key=fits.__getitem__)])

    def numbers(row: _Row) -> _Numbers:
        read = ((i, reader(row[i])) for i, reader in readers.items() if i < len(row))
        return {index: value for index, value in read if isinstance(value, int | float)}

    return numbers


def _matching(
    rows: Sequence[Line], suspects: Set[int], found: Set[int], numbers: Callable[[_Row], _Numbers]
) -> Iterator[int]:
    """Yield the suspect lines that sum up the rows before them, back to some earlier total."""
    data: list[_Numbers] = []
    sums: dict[int, float] = {}
    starts: list[tuple[int, _Numbers]] = [(0, {})]
    for line, row in rows:
        own = numbers(row)
        follows = starts[-1][0] == len(data) > 0
        if line in found or (
            line in suspects
            and (
                any(
                    is_total(
                        row, own, {i: sums[i] - before.get(i, 0) for i in sums}, len(data) - at
                    )
                    for at, before in (starts[0], *starts[-LEVELS:])
                )
                or (_label(row) & _STATISTICS.keys() and _is_statistic(row, own, data, follows))
            )
        ):
            starts.append((len(data), dict(sums)))
            yield line
        else:
            data.append(own)
            for index, value in own.items():
                sums[index] = sums.get(index, 0) + value


def is_total(row: _Row, own: _Numbers, sums: _Numbers, count: int) -> bool:
    """Return whether a row, whose numbers are its `own`, gives the sums of so many others."""
    matched = [v for i, v in own.items() if v and i in sums and _is_near(v, sums[i], count)]
    if not matched or not count:
        return False
    known, label = conventions(), _label(row)
    if label & known.totals or any(word.endswith(tuple(known.totals)) for word in label):
        return True
    is_whole = all(_is_near(value, sums.get(index, 0), count) for index, value in own.items())
    if (not label and "" in row) or label & known.wholes:
        return count > 1 and (is_whole or len(matched) > 1)
    digits = sum(len(f"{abs(each):.10g}".replace(".", "").strip("0")) for each in set(matched))
    return is_whole and count > 1 and digits > 1 and digits + count >= TELLING


def _is_statistic(row: _Row, own: _Numbers, data: Sequence[_Numbers], follows: bool) -> bool:
    names = _label(row) & _STATISTICS.keys() - (set() if follows else _ALSO_NAMES)
    for index, value in own.items():
        values = [each[index] for each in data if index in each]
        if values[1:] and any(_is_near(value, _STATISTICS[n](values), 1) for n in names):
            return True
    return False


def _is_near(shown: float, exact: float, count: int) -> bool:
    """Return whether two numbers differ by no more than the rounding of so many."""
    places = len(f"{shown:.10g}".partition(".")[2])
    rounding = min(count * 10**-places / 2, abs(shown) / (200 if count > 1 else 20))
    return abs(shown - exact) <= max(rounding, abs(exact) * 1e-9)


def _label(row: _Row) -> set[str]:
    return {word.text for cell in row if is_word(cell) for word in words(str(cell))}


def _is_plainly_total(row: _Row, body: Sequence[Line]) -> bool:
    """Return whether a row can be nothing but a total, even if its sums are out of date."""
    texts = [fold(str(cell)) for cell in row if is_word(cell)]
    if len(texts) != 1:
        return False
    if texts[0] in conventions().plain_totals or texts[0] in ("total:", "totals:", "sum:"):
        return True
    if texts[0] in conventions().totals and row is body[-1][1] and len(filled(row)) == 1:
        return len(filled(body[0][1])) > 1
    others = (sum(map(is_word, each)) for _, each in body[:SAMPLE] if each is not row)
    return texts[0] in conventions().totals and min(others, default=0) > 1
