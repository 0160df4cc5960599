"""Finds what identifies and names the rows of a table."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from grammars.words import fold, squeeze
from ilp_tables.cells.columns import Column
from ilp_tables.cells.conventions import conventions
from ilp_tables.cells.headers import Header
from ilp_tables.description.parts import ColumnType, TableHints
from ilp_tables.table import SavedTable

MOST = 0.5  # The share of a column's values that is enough where its header agrees.
NEARLY_ALL = 0.9  # The share that is needed where there are only the values to go by.
FEW = 0.3  # Fewer different values than this share of the rows are categories, not names.
LONGEST_NAME = 60  # A column of longer texts, on average, is prose.


@dataclass(frozen=True, eq=False)
class Shape:
    """A table, and what can be told of it without looking at the others."""

    table: SavedTable
    all_columns: Mapping[str, Column]
    hints: TableHints

    @cached_property
    def noun(self) -> Header:
        """What a row is."""
        return Header.of(self.table.name).singular

    @cached_property
    def columns(self) -> Mapping[str, Column]:
        """The columns that have values or are declared, and are not to be ignored."""
        ignored = {name for name, hint in self.hints.columns.items() if hint == "ignore"}
        return {
            name: column
            for name, column in self.all_columns.items()
            if (column.counts or name in self.table.declared)
            and ignored.isdisjoint([name, *self.table.parts_of(name)])
        }

    def type_of(self, column: Column) -> ColumnType:
        """Return what a column holds. Identifiers are text, even if they look like numbers."""
        hint = self.hints.columns.get(column.name)
        if hint and hint != "ignore":
            return hint
        known, header = conventions(), column.header
        is_label = header.ends_in(known.identifiers) or header.has(known.labels)
        if column.evident_type == "number" and (is_label or self._is_own(header)):
            return "text"
        return column.evident_type

    @cached_property
    def key(self) -> tuple[str, ...]:
        """The columns that are declared to identify a row, or that evidently do."""
        if declared := self.hints.key or self.table.key:
            return declared
        own = (
            column
            for column in self.columns.values()
            if column.header.ends_in(conventions().identifiers) and self._is_own(column.header)
        )
        best = max(own, key=lambda column: len(column.distinct), default=None)
        return (best.name,) if best and len(best.distinct) > MOST * len(self.table) else ()

    @cached_property
    def likeliest_key(self) -> tuple[str, ...]:
        """The key, or else a first column of different identifiers, such as `badge_no`."""
        first = next(iter(self.columns.values()))
        is_id = first.header.ends_in(conventions().identifiers) or fold(first.name)[1:] == "id"
        return self.key or ((first.name,) if is_id and first.is_unique else ())

    def identifies(self, columns: tuple[str, ...]) -> bool:
        """Return whether every row has values of its own in some columns, or a hint says so."""
        if columns == self.hints.key or not set(columns) <= self.columns.keys():
            return columns == self.hints.key != ()
        if self.table.beyond:
            return columns == self.table.key
        if len(columns) == 1:
            return self.columns[columns[0]].is_unique
        parts = (self.columns[each] for each in columns)
        keys = set(
            zip(
                *(
                    [c.labels.get(str(e) if isinstance(e, list) else e) for e in c.cells]
                    for c in parts
                ),
                strict=True,
            )
        )
        return len(keys) == len(self.table) and all(None not in each for each in keys)

    @cached_property
    def handles(self) -> list[Column]:
        """The columns by which another table may refer to a row."""
        return [
            column
            for column in self.columns.values()
            if (column.name,) == self.likeliest_key
            or (column.is_unique and self.type_of(column) == "text")
        ]

    @cached_property
    def likeliest_name(self) -> str | None:
        """The naming column, before it is known which columns refer to other tables."""
        return self.naming_column(list(self.columns.values()))

    def naming_column(self, candidates: list[Column]) -> str | None:
        """Return the one of these columns that says what a row is called, if any does."""
        if self.hints.name:
            return self.hints.name
        known = conventions()
        texts = [
            column
            for column in candidates
            if self.type_of(column) == "text" and not _repeats_heavily(column)
        ]
        worded = [column for column in texts if column.evident_type == "text"]
        names = [column for column in texts if column.header.ends_in(known.names)]
        own = [each for each in names if self._is_own(each.header)]
        varied = [column for column in worded if len(column.distinct) > MOST * len(self.table)]
        telling = [
            column
            for column in worded
            if len(column.distinct) >= NEARLY_ALL * len(self.table) and column.counts
        ]
        choices = (
            *(each for each in own if not each.header.ends_in(known.titles)),
            *(each for each in worded if each.header.singular == self.noun),
            *(each for each in names if each in telling and each.header.has(known.firms)),
            *(each for each in names if self.table.parts_of(each.name)),
            *(each for each in own if each in varied or each.header.stem.words),
            *(each for each in names if each in telling and not each.header.has(known.contacts)),
            *(each for each in varied if squeeze(each.name) in known.first_names),
            *(each for each in varied if self._is_own(each.header) and (each.name,) != self.key),
            *(
                each
                for each in telling
                if is_name_like(each)
                and not each.header.ends_in(known.identifiers | known.kinds)
                and not each.header.has(known.labels | known.contacts)
                and not each.separator
            ),
            *(each for each in texts if each.is_unique and self._is_own(each.header)),
        )
        return choices[0].name if choices else None

    def _is_own(self, header: Header) -> bool:
        """Return whether a header is like `id`, `name` or, among flights, `flight_number`."""
        if header.stem == header or header.words[0] in conventions().numberings:
            return False
        return not header.stem.words or speaks_of(self.noun, header.stem)


def _repeats_heavily(column: Column) -> bool:
    """Return whether a column sorts rows into kinds, whatever its header says."""
    return len(column.distinct) < FEW * sum(column.counts.values())


def is_name_like(column: Column) -> bool:
    """Return whether people might call a row by what this column says."""
    short = sum(map(len, column.distinct)) <= LONGEST_NAME * len(column.distinct)
    return short and not column.header.has(conventions().remarks)


def speaks_of(header: Header, noun: Header) -> bool:
    """Return whether a header ends in a noun, as "base airport" does in "airport"."""
    size = len(noun.words)
    return size > 0 and header.singular.words[-size:] == noun.singular.words
