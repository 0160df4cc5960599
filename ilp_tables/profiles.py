"""What the columns of a database hold, as far as a parser needs to know it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

from grammars.words import squeeze, words
from ilp_tables.table import Scalar, Table, flattened

SAMPLED = 60  # The values that stand for a column: all of a category, and a taste of any other.
MOST_BEARERS = 5  # A word that more values have than this picks out none of them.
LONGEST_VALUE = 200  # Characters. Nobody types a longer cell.


@dataclass(frozen=True, slots=True)
class Profile:
    """A column's numbers of rows, `known` cells and `distinct` values, and its `commonest` ones.

    `low` and `high` are its extremes, if it holds numbers or dates.
    """

    rows: int
    known: int
    distinct: int
    commonest: tuple[Scalar, ...]
    low: Scalar = None
    high: Scalar = None


@dataclass(frozen=True, slots=True)
class Occurrence:
    """A value of a column of text."""

    table: str
    column: str
    value: str


class Profiles:
    """Describes the columns of some tables, and finds the values that a question may mention."""

    def __init__(self, tables: Mapping[str, Table]) -> None:
        self._tables = tables

    def of(self, table: str, column: str) -> Profile:
        """Return the profile of a column."""
        cells = self._tables[table].columns[column]
        counts = Counter(flattened(cells))
        commonest = tuple(value for value, _ in counts.most_common(SAMPLED))
        ordered = not any(isinstance(value, str) for value in counts)
        extremes = (min(counts), max(counts)) if counts and ordered else ()  # type: ignore[type-var]
        return Profile(len(cells), counts.total(), len(counts), commonest, *extremes)

    def spelled(self, phrases: Collection[str]) -> Mapping[str, list[Occurrence]]:
        """Return, for some squeezed phrases, the values that are spelled so."""
        return {each: self._index[0][each] for each in phrases if each in self._index[0]}

    def holding(self, folded: Collection[str]) -> Mapping[str, list[Occurrence]]:
        """Return, for some words, a few values of each column that have that word among others."""
        return {each: self._index[1][each] for each in folded if each in self._index[1]}

    @cached_property
    def _index(self) -> tuple[dict[str, list[Occurrence]], dict[str, list[Occurrence]]]:
        wholes: dict[str, list[Occurrence]] = defaultdict(list)
        parts: dict[str, list[Occurrence]] = defaultdict(list)
        for name, table in self._tables.items():
            for column, cells in table.columns.items():
                seen: Counter[str] = Counter()
                for value in dict.fromkeys(flattened(cells)):
                    if isinstance(value, str) and len(value) <= LONGEST_VALUE:
                        found = Occurrence(name, column, value)
                        wholes[squeeze(value)].append(found)
                        for word in {each.text for each in words(value)} - {squeeze(value)}:
                            seen[word] += 1
                            if seen[word] <= MOST_BEARERS:
                                parts[word].append(found)
        return wholes, parts
