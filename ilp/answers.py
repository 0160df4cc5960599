"""An answer, and when two answers are the same."""

import math
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from grammars.words import fold

Item = str | int | float
"""A name, a number, or a date as ISO text."""

TOLERANCE = 1e-6  # Numbers are equal within this relative difference.


@dataclass(frozen=True, slots=True)
class Row:
    """An entity, an entity with its value, or a value alone."""

    name: Item | None = None
    value: Item | None = None


@dataclass(frozen=True)
class Answer:
    """The rows that people are shown, and the unit of their values.

    An `abandoned` answer has no rows because its query went past the limit on work. A `ranked`
    one is the top few entities, best first, and their values are only there to be shown.
    """

    rows: tuple[Row, ...]
    unit: str = ""
    abandoned: bool = False
    ranked: bool = False

    @cached_property
    def items(self) -> list[Item]:
        """The distinct values, or names where there are none, in order."""
        found = {row.name if self.ranked or row.value is None else row.value for row in self.rows}
        return sorted((each for each in found if each is not None), key=_order)

    @property
    def ordered_rows(self) -> list[Row]:
        """The rows in the order of their ranks, or else of their names."""
        if self.ranked:
            return list(self.rows)
        return sorted(self.rows, key=lambda row: _order(row.name or 0))

    def to_data(self) -> dict[str, object]:
        """Return the answer as JSON holds it."""
        rows = [{"name": row.name, "value": row.value} for row in self.ordered_rows]
        return {"answer": self.items, "rows": rows, "unit": self.unit}

    @property
    def fingerprint(self) -> int:
        """A number that answers with the same items share, within one process."""
        return hash((self.abandoned, *map(repr, self.items)))


def same_answer(one: Iterable[Item], other: Iterable[Item]) -> bool:
    """Return whether two answers hold the same names, in any case, and the same numbers."""
    some, others = _canonical(one), _canonical(other)
    return len(some) == len(others) and all(map(_equal, some, others))


def _canonical(items: Iterable[Item]) -> list[Item]:
    distinct: list[Item] = []
    for item in sorted(map(_plain, items), key=_order):
        if not distinct or not _equal(distinct[-1], item):
            distinct.append(item)
    return distinct


def _plain(item: Item) -> Item:
    """Return a name folded, and as a number if it is one; "007" is not."""
    if not isinstance(item, str):
        return item
    if item[-1:].isdigit() and len(item) <= sys.float_info.max_10_exp:
        with suppress(ValueError):
            if str(number := int(item)) == item:
                return number
    return fold(item.strip())


def _equal(one: Item, other: Item) -> bool:
    if isinstance(one, str) or isinstance(other, str) or type(one) is type(other) is int:
        return one == other
    return math.isclose(one, other, rel_tol=TOLERANCE)


def _order(item: Item) -> tuple[bool, Item]:
    return isinstance(item, str), item
