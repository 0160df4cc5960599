"""A database as its users see it: tables with columns, and the keys between them."""

from __future__ import annotations

import typing
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from grammars.queries.meaning import Join, Label, Meaning, Measure, Name, Via

ColumnKind = typing.Literal["rows", "text", "number", "date", "flag"]

ROW_NUMBER, FULL_NAME = "rowid", "full name"  # The headers of columns that no file has.
MOST, NEARLY_ALL = 0.5, 0.85  # Shares of the rows that have a value of their own.


@dataclass(frozen=True, eq=False)
class Noun:
    """The rows of a table. With an `owner`, they are those in a role: the senders of transfers."""

    name: str
    type: str
    members: Meaning
    size: int
    owner: Noun | None = None


@dataclass(frozen=True, eq=False)
class Column:
    """Something that a noun has. The kind "rows" stands for the noun itself, as `*` does in SQL.

    A column of text holds the names of `value_type`, and a flag says yes of its `holders`.
    `phrases` are the words for the column, `related` those that a thesaurus has beside them, and
    `high` and `low` those for its two ends. `source` is the table and the header of its cells.
    """

    noun: Noun
    header: str
    kind: ColumnKind
    measure: Measure
    phrases: tuple[str, ...]
    source: tuple[str, str] | None = None
    value_type: str = ""
    holders: Meaning | None = None
    unit: str = ""
    related: tuple[str, ...] = ()
    high: tuple[str, ...] = ()
    low: tuple[str, ...] = ()
    is_key: bool = False
    refers_to: Noun | None = None
    known: int = 0
    distinct: int = 0
    commonest: tuple[object, ...] = ()
    extremes: tuple[float | date, float | date] | None = None

    def __repr__(self) -> str:
        return f"{self.noun.name}.{self.header}"

    @property
    def is_name(self) -> bool:
        """Whether the rows are called by this column."""
        return self.kind != "rows" and self.measure == Label()

    @property
    def has_lists(self) -> bool:
        """Whether a row may have several values."""
        return self.known > self.noun.size

    @property
    def identifies(self) -> bool:
        """Whether a value of this column is, as a rule, that of one row."""
        share = self.distinct / max(self.noun.size, 1)
        varied = self.kind == "text" and share > NEARLY_ALL and not self.refers_to
        return self.is_key or varied or (self.is_name and share > MOST)

    def holding(self, name: Name) -> Meaning:
        """Return the rows that have a name in this column of text."""
        return _back(self.measure, name)


def _back(measure: Measure, name: Name) -> Meaning:
    if isinstance(measure, Via):
        return Join(measure.relation, not measure.forward, _back(measure.measure, name))
    return name


@dataclass(frozen=True, eq=False)
class Step:
    """A way from the rows of one noun to those of another, along a key or against it.

    It is `to_one` if a row leads to one row at most. Without a relation the rows are the same,
    as where one table only has more columns for another. A higher `cost` makes it less likely.
    """

    start: Noun
    end: Noun
    relation: str | None
    forward: bool
    to_one: bool
    cost: float = 1.0

    def reach(self, measure: Measure) -> Measure:
        """Return a measure of the end as one of the start."""
        return Via(self.relation, self.forward, measure) if self.relation else measure

    def origins(self, ends: Meaning) -> Meaning:
        """Return the rows from which the step leads to some of these."""
        return Join(self.relation, not self.forward, ends) if self.relation else ends

    def targets(self, starts: Meaning) -> Meaning:
        """Return the rows to which the step leads from some of these."""
        return Join(self.relation, self.forward, starts) if self.relation else starts


@dataclass(frozen=True, eq=False)
class Schema:
    """Each noun's columns stand together, its rows first. Each key is a pair of opposite steps."""

    columns: Sequence[Column]
    keys: Sequence[tuple[Step, Step]]

    @cached_property
    def columns_of(self) -> Mapping[Noun, list[Column]]:
        """The columns of each noun."""
        found: dict[Noun, list[Column]] = {}
        for column in self.columns:
            found.setdefault(column.noun, []).append(column)
        return found

    @cached_property
    def steps_from(self) -> Mapping[Noun, list[Step]]:
        """The steps that start at each noun."""
        found: dict[Noun, list[Step]] = {noun: [] for noun in self.columns_of}
        for step in self.opposite:
            found[step.start].append(step)
        return found

    @cached_property
    def opposite(self) -> Mapping[Step, Step]:
        """The way back for each step."""
        return {step: back for key in self.keys for step, back in (key, key[::-1])}

    def name_of(self, noun: Noun) -> Column:
        """Return the column by which a noun's rows are called."""
        return next(each for each in self.columns_of[noun] if each.is_name)
