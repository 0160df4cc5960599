"""Decides what a column holds, and reads all its cells as that."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, date, datetime, time
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

from grammars.errors import InputError
from ilp_tables.cells import spellings
from ilp_tables.cells.conventions import conventions
from ilp_tables.cells.headers import Header
from ilp_tables.cells.readings import DATES, NUMBERS, AmbiguousCellError, Reader, likeliest
from ilp_tables.description.parts import ColumnType, Description
from ilp_tables.table import Cell, SavedTable, Scalar, flattened, scalars

SAMPLE = 200  # Distinct values that are enough to tell a column's type.
SHORTEST_WORD = 3  # Shorter texts are codes, in which "Aa" need not be "AA".
TYPED_SHARE = 0.8  # With this share of numbers or dates, the other cells are taken for slips.
SEPARATORS = "|;,"  # What may stand between the tags in a cell.
LONGEST_TAG = 4  # Words.


class UnreadableColumnError(InputError):
    """A column with cells that could be read in two ways. The other columns can still be used."""


class Reading(NamedTuple):
    """How a description wants a column read: dates with their `time`, or texts as lists."""

    type: ColumnType
    time: bool = False
    separator: str = ""


class Column:
    """One column of a saved table. Each distinct cell is read once."""

    def __init__(self, table: SavedTable, name: str) -> None:
        self.table, self.name, self.header = table, name, Header.of(name)
        self.cells = table.columns[name]

    @cached_property
    def counts(self) -> Mapping[Scalar, int]:
        """How often each known value occurs."""
        known, counts = conventions(), Counter(flattened(self.cells))
        marks = known.no_text.intersection(counts)
        if marks and any(_is_code(cell) for cell in counts.keys() - marks):
            marks -= {"NA"}
        return {
            cell: count
            for cell, count in counts.items()
            if cell not in marks and str(cell).lower() not in known.unknown
        }

    @cached_property
    def labels(self) -> Mapping[Scalar, str]:
        """Each known value as a name."""
        return {cell: spellings.label(cell) for cell in self.counts}

    @cached_property
    def distinct(self) -> frozenset[str]:
        """The names in the column."""
        return frozenset(self.labels.values())

    @property
    def is_unique(self) -> bool:
        """Whether every row has a value of its own."""
        return len(self.distinct) == len(self.cells)

    @cached_property
    def evident_type(self) -> ColumnType:
        """What the values look like."""
        sample = dict(islice(self._values.items(), SAMPLE))

        def mostly(*readers: Reader) -> bool:
            read = (n for cell, n in sample.items() if any(r(cell) is not None for r in readers))
            return sum(read) >= TYPED_SHARE * sum(sample.values())

        if not self.counts:
            return self.table.declared.get(self.name, "text")
        if not sample or any(map(_has_leading_zero, self._values)):
            return "text"
        if _are_truths([*sample], self.header):
            return "yes/no"
        if mostly(*DATES.values()) or (
            self.header.has(conventions().dates) and mostly(spellings.numbered_day)
        ):
            return "date"
        return "number" if mostly(*NUMBERS.values()) else "text"

    @property
    def unit(self) -> str:
        """The unit in the header, or else beside the numbers."""
        written = self.header.unit or spellings.unit(next(iter(self._values), ""))
        is_worded = self.header.ends_in(conventions().worded_units)
        return written or (self.header.words[-1] if is_worded else "")

    @cached_property
    def has_times(self) -> bool:
        """Whether some date has a time of day."""
        return any(
            spellings.time_of_day(each).replace(tzinfo=None) != time() for each in self._values
        )

    @cached_property
    def is_whole(self) -> bool:
        """Whether all values are whole numbers, as a program would write them."""
        return all(map(spellings.is_integer, self.distinct))

    @cached_property
    def separator(self) -> str:
        """What stands between the tags in a cell, if the column lists any.

        Tags are short and recur. They also change places, which the parts of "Paris, Texas" do not.
        """
        for mark in SEPARATORS:
            lists = [_parts(text, mark) for text in self.distinct if mark in text]
            if len(lists) < 2:
                continue
            tags = Counter(tag for text in self.distinct for tag in _parts(text, mark))
            later = {tag for each in lists for tag in each[1:]}
            moving = later.intersection(text.partition(mark)[0].strip() for text in self.distinct)
            recur = sum(count for count in tags.values() if count > 1) > tags.total() / 2
            short = all(len(tag.split()) <= LONGEST_TAG and not tag.isdecimal() for tag in tags)
            if recur and short and len(moving) >= max(2, len(later) / 4):
                return mark
        return ""

    def read(self, reading: Reading, description: Description, notes: list[str]) -> list[Cell]:
        """Return the cells as values of a type, with a note on those that are none."""
        values: Mapping[Scalar, Scalar]
        type_ = reading.type
        if reading.separator:
            lists = {cell: _parts(text, reading.separator) for cell, text in self.labels.items()}
            return [[tag for each in scalars(c) for tag in lists.get(each, ())] for c in self.cells]
        if type_ == "text":
            values = {c: int(t) for c, t in self.labels.items()} if self.is_whole else self.labels
        else:
            values = self._typed(type_, description)
            self._report([cell for cell, value in values.items() if value is None], type_, notes)
            values = _moments(values) if reading.time else values
        return [
            [values[each] for each in cell if values.get(each) is not None]
            if isinstance(cell, list)
            else values.get(cell)
            for cell in self.cells
        ]

    @cached_property
    def _values(self) -> Mapping[Scalar, int]:
        no_value = conventions().no_value
        return {cell: n for cell, n in self.counts.items() if str(cell).lower() not in no_value}

    def _typed(self, type_: ColumnType, description: Description) -> Mapping[Scalar, Scalar]:
        if type_ == "yes/no":
            return {cell: spellings.truth(cell) for cell in self._values}
        if type_ == "date":
            days = self._read_as(DATES, "dates", description.dates, usual="")
            return {cell: day or spellings.numbered_day(cell) for cell, day in days.items()}
        self._check_units()
        usual = self.table.decimal or _decimal_mark(self.table)
        return self._read_as(NUMBERS, "decimal", description.decimal, usual)

    def _read_as(
        self, readers: Mapping[str, Reader], option: str, chosen: str, usual: str
    ) -> Mapping[Scalar, Scalar]:
        if chosen:
            return {cell: readers[chosen](cell) for cell in self._values}
        try:
            return likeliest(self._values, readers, usual)
        except AmbiguousCellError as error:
            choices = " or ".join(f'{option} = "{each}"' for each in readers)
            raise UnreadableColumnError(
                f"{self._place(error.cell)}: {error}. Write {choices} in the description file "
                "(ilp.toml in a folder, or NAME.ilp.toml beside NAME.csv), or spell the cells as "
                "in 2024-01-31 and 1234.5."
            ) from None

    def _check_units(self) -> None:
        worded = (c for c in self._values if isinstance(c, str) and c.strip("-.,0123456789"))
        units = {unit: cell for cell in worded if (unit := spellings.unit(cell))}
        if len(units) > 1:
            one, other, *_ = units.values()
            raise UnreadableColumnError(
                f"{self._place(other)}: '{other}' is not in the same unit as '{one}'. Use one "
                'unit in a column, or give it the type "text" in the description file.'
            )

    def _report(self, strays: Sequence[Scalar], type_: ColumnType, notes: list[str]) -> None:
        if not strays:
            return
        count = sum(self.counts[cell] for cell in strays)
        problem = f"{self._place(strays[0])}: '{strays[0]}' is not a {type_}"
        if 2 * count > sum(self.counts.values()):
            raise InputError(
                f"{problem}, which the description or model expects in this column. Mend the "
                "cells, or describe the column anew and train again."
            )
        notes.append(f"{problem}. {count:,} such cell(s) are taken as unknown.")

    def _place(self, value: Scalar) -> str:
        row = next(n for n, cell in enumerate(self.cells) if value in flattened([cell]))
        return f"{self.table.place(row)}, column '{self.name}'"


def clusters(
    columns: Iterable[Column], are_near: Callable[[Column, Column], bool]
) -> list[list[Column]]:
    """Return the groups of columns that are near each other, directly or through others."""
    order = {column: index for index, column in enumerate(columns)}
    groups: list[list[Column]] = []
    for column in order:
        near = [group for group in groups if any(are_near(column, each) for each in group)]
        merged = sorted([column, *chain(*near)], key=order.__getitem__)
        groups = [*(group for group in groups if group not in near), merged]
    return sorted(groups, key=lambda group: order[group[0]])


def _is_code(cell: Scalar) -> bool:
    is_short = isinstance(cell, str) and len(cell) == 2 and cell.isalpha() and cell.isupper()
    return is_short or cell in conventions().regions


def _parts(text: str, separator: str) -> list[str]:
    return [*dict.fromkeys(filter(None, map(str.strip, text.split(separator))))]


def _moments(days: Mapping[Scalar, Scalar]) -> Mapping[Scalar, Scalar]:
    """Return each cell's day with its time, as written or, if their offsets differ, in UTC."""
    moments = {
        cell: datetime.combine(day, spellings.time_of_day(cell))
        for cell, day in days.items()
        if isinstance(day, date)
    }
    differ = len({each.utcoffset() for each in moments.values()} - {None}) > 1
    return {
        cell: (each.astimezone(UTC) if differ and each.tzinfo else each).replace(tzinfo=None)
        for cell, each in moments.items()
    }


def _has_leading_zero(cell: Scalar) -> bool:
    return isinstance(cell, str) and len(cell) > 1 and cell[0] == "0" and cell.isdigit()


def _are_truths(values: Sequence[Scalar], header: Header) -> bool:
    """One letter or digit alone is too little to go by, and "x" beside "f" is a code."""
    truths = set(map(spellings.truth, values))
    if None in truths:
        return False
    short = {text.lower() for text in map(spellings.label, values) if len(text) == 1}
    if short in ({"y", "n"}, {"t", "f"}, {"0", "1"}) or not any(map(str.isalnum, short)):
        return True
    return len(short) == 1 and (len(values) > 1 or short == {"x"} or header.is_question)


def _decimal_mark(table: SavedTable) -> str:
    """Return the decimal mark that some of a table's first numbers need, if they agree."""
    marks: set[str] = set()
    for cells in table.columns.values():
        for cell in flattened(cells[:SAMPLE]):
            fitting = [mark for mark, read in NUMBERS.items() if read(cell) is not None]
            marks.update(fitting if len(fitting) == 1 else ())
    return marks.pop() if len(marks) == 1 else ""
