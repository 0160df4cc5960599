"""What is right for a question, and whether an answer is that."""

import math
import re
from bisect import bisect_left
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, product

from grammars.queries.meaning import Table, Values
from grammars.words import fold
from ilp.answers import TOLERANCE, Answer, Item, in_order, same_answer

Rows = Sequence[Sequence[Item | None]]

MOST_PAIRINGS = 1000  # Ways to pair off columns that are tried. Only equal columns give several.

_TRUTHS = dict.fromkeys(["t", "true", "y", "yes"], 1) | dict.fromkeys(["f", "false", "n", "no"], 0)
_NUMBER = re.compile(r"-?(0|[1-9]\d{0,300})(\.\d+)?")
_MIDNIGHT = re.compile(r"(?<=^\d{4}-\d\d-\d\d)[ t]00:00(:00(\.0+)?)?$")


@dataclass(frozen=True)
class Expected:
    """The right `rows` where they are known, and in any case the flat answer's `items`."""

    items: Sequence[Item]
    rows: Rows | None = None

    @classmethod
    def of_rows(cls, rows: Rows) -> "Expected":
        """Return what these rows expect."""
        last = {row[-1] for row in rows}
        return cls(sorted((each for each in last if each is not None), key=in_order), rows)

    @classmethod
    def of_meaning(cls, meaning: object, answer: Answer) -> "Expected":
        """Return what a meaning expects: its rows, if they say more than its items."""
        if not has_rows(meaning) or not (answer.asked or answer.rows[1:]):
            return cls(answer.items)
        return cls(answer.items, answer.asked or [(row.name, row.value) for row in answer.rows])

    def holds(self, answer: Answer) -> bool:
        """Return whether an answer is right.

        Its table may have its columns and rows in any order, and one column more.
        """
        if answer.abandoned or self.rows is None:
            return not answer.abandoned and same_answer(answer.items, self.items)
        tables: list[Rows] = [answer.table.rows]
        flat = [[c for c in (row.name, row.value) if c is not None] for row in answer.rows]
        if answer.asked or len(set(map(len, flat))) == 1:
            tables.append(answer.asked or flat)  # With plain names, and dates as they were read.
        return any(map(self._are_right, tables))

    def _are_right(self, rows: Rows) -> bool:
        if not rows or not self.rows:
            return not any(c is not None for row in (*rows, *(self.rows or ())) for c in row)
        if len(rows[0]) - len(self.rows[0]) not in (0, 1):
            return False
        given = self._plain(rows)
        known = {row for row in given if None not in row}  # As an inner join would leave them.
        return any(_have_columns(each, self._wanted) for each in (given, known) if each)

    @cached_property
    def _wanted(self) -> set[tuple[Hashable, ...]]:
        return self._plain(self.rows or ())

    @cached_property
    def _numbers(self) -> list[float]:
        cells = (_plain(cell) for row in self.rows or () for cell in row)
        return sorted({cell for cell in cells if isinstance(cell, int | float)})

    def _plain(self, rows: Rows) -> set[tuple[Hashable, ...]]:
        return {tuple(self._snapped(_plain(cell)) for cell in row) for row in rows}

    def _snapped(self, cell: Item | None) -> Item | None:
        """Return the expected number that a fraction is nearly equal to, or else the cell."""
        if not isinstance(cell, int | float):
            return cell
        index = bisect_left(
            self._numbers, cell - abs(cell) * TOLERANCE if abs(cell) < 2**53 else cell
        )
        near = (n for n in self._numbers[index : index + 1] if float in (type(n), type(cell)))
        return next((each for each in near if math.isclose(each, cell, rel_tol=TOLERANCE)), cell)


def has_rows(meaning: object) -> bool:
    """Return whether a meaning asks for a table, or for an aggregate for each of some entities."""
    grouped = isinstance(meaning, Values) and not isinstance(meaning.measure, str)
    return grouped or isinstance(meaning, Table)


def _have_columns(rows: set[tuple[Hashable, ...]], wanted: set[tuple[Hashable, ...]]) -> bool:
    """Return whether some choice of the rows' columns gives the wanted rows."""
    columns = list(map(set, zip(*rows, strict=True)))
    fits: Iterable[list[int]] = (
        [index for index, column in enumerate(columns) if column == set(each)]
        for each in zip(*wanted, strict=True)
    )
    return any(
        len(set(choice)) == len(choice)
        and {tuple(row[i] for i in choice) for row in rows} == wanted
        for choice in islice(product(*fits), MOST_PAIRINGS)
    )


def _plain(cell: Item | None) -> Item | None:
    """Return a cell so that all spellings of a name, a number, a day or a truth are equal."""
    if not isinstance(cell, str):
        return cell
    text = _MIDNIGHT.sub("", " ".join(fold(cell).split()))
    if _NUMBER.fullmatch(text):
        return float(text) if "." in text else int(text)
    return _TRUTHS.get(text, text or None)
