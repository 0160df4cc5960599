"""Reads the files of the corpus, and fills their tables with seeded random rows.

`corpus/README.md` describes the format.
"""

import csv
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cache
from pathlib import Path
from random import Random

import msgspec

from grammars.errors import InputError

CORPUS = Path(__file__).with_name("corpus")

PEOPLE = (
    *("Ada Byrne", "Omar Haddad", "Mei Tanaka", "Luis Ortega", "Priya Nair", "Tom Becker"),
    *("Sara Lind", "Kofi Mensah", "Elena Rossi", "Ivan Petrov", "Grace Kim", "Noah Clarke"),
)
NOTE_WORDS = (
    *("urgent", "refund", "broken", "delayed", "follow up", "renewal", "damaged", "review"),
    *("pending approval", "duplicate", "called back", "checked", "replacement", "warranty"),
)
FIRST_ID = 1001  # Of those with a prefix.
BLANK = 0.15  # The share of blank cells in a column that has them.

_LIST = r" [^,]+(,[^,]+)*"
_VALUES = re.compile(
    r"(id( \S+)?|ref .+|(int|float) -?[\d.]+\.\.-?[\d.]+|(date|moment) \d{4}\.\.\d{4}|flag .+/.+"
    rf"|(one|each|tags){_LIST}|person|first|last|email|text)( \?)?"
)


class Column(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What a column holds, and the words that people have for it."""

    values: str
    words: tuple[str, ...] = ()
    high: tuple[str, ...] = ()
    low: tuple[str, ...] = ()
    more: tuple[str, ...] = ()
    less: tuple[str, ...] = ()
    verb: str = ""
    says: dict[str, tuple[str, ...]] = {}
    yes: tuple[str, ...] = ()
    no: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not _VALUES.fullmatch(self.values):
            raise ValueError(f"'{self.values}' is no kind of values")

    @property
    def kind(self) -> str:
        """The first word of `values`, such as "int" or "ref"."""
        return self.values.split()[0]

    @property
    def argument(self) -> str:
        """What follows the kind: a prefix, a table, a range or a list."""
        return self.values.removesuffix(" ?").removeprefix(self.kind).strip()

    @property
    def has_blanks(self) -> bool:
        """Whether some cells are left blank."""
        return self.values.endswith(" ?")

    @property
    def choices(self) -> list[str]:
        """The values that are listed, or a flag's yes and no."""
        return [each.strip() for each in self.argument.split("/" if self.kind == "flag" else ",")]

    @property
    def bounds(self) -> tuple[float, float]:
        """The lowest and the highest number or year."""
        low, high = self.argument.split("..")
        return float(low), float(high)


class Table(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A table's columns by their headers, and what people call one of its rows."""

    columns: dict[str, Column]
    rows: int = len(PEOPLE)
    words: tuple[str, ...] = ()

    @property
    def size(self) -> int:
        """The number of rows, which a column that names each row settles."""
        named = (len(each.choices) for each in self.columns.values() if each.kind == "each")
        return min(named, default=self.rows)


class _File(msgspec.Struct, forbid_unknown_fields=True):
    tables: dict[str, Table]
    questions: dict[str, str] = {}


@dataclass(frozen=True)
class Corpus:
    """One database, and questions about it, each with the text of its clauses."""

    name: str
    tables: Mapping[str, Table]
    questions: Sequence[tuple[str, str]]


def read_corpus(path: Path) -> Corpus:
    """Return what a file of the corpus holds."""
    try:
        file = msgspec.toml.decode(path.read_bytes(), type=_File)
    except msgspec.MsgspecError as error:
        raise InputError(f"{path} is not a corpus file: {error}.") from None
    for table in file.tables.values():
        for header, column in table.columns.items():
            if column.kind == "ref" and column.argument not in file.tables:
                raise InputError(f"{path}: {header} refers to '{column.argument}', not a table.")
    return Corpus(path.stem, file.tables, list(file.questions.items()))


@cache
def all_corpora() -> tuple[Corpus, ...]:
    """Return every file of the corpus, in the order of their names."""
    return tuple(read_corpus(path) for path in sorted(CORPUS.glob("*.toml")))


def write_tables(corpus: Corpus, folder: Path) -> None:
    """Write each table as a CSV file in a folder. The rows are the same every time."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, table in corpus.tables.items():
        columns = [_cells(corpus, name, header) for header in table.columns]
        with (folder / f"{name}.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([list(table.columns), *zip(*columns, strict=True)])


def _cells(corpus: Corpus, name: str, header: str) -> list[str]:
    column = corpus.tables[name].columns[header]
    rng = Random(f"{corpus.name} {name} {header}")
    cells = _filled(corpus, name, header, rng)
    if column.has_blanks:
        # Only a value that occurs earlier is blanked, if there is one, so that no name is lost.
        rows = [row for row, cell in enumerate(cells) if cell in cells[:row]] or range(len(cells))
        for row in rng.sample(rows, min(len(rows), max(1, round(BLANK * len(cells))))):
            cells[row] = ""
    return cells


def _filled(corpus: Corpus, name: str, header: str, rng: Random) -> list[str]:
    table = corpus.tables[name]
    column, rows = table.columns[header], range(table.size)
    match column.kind:
        case "id":
            return [
                f"{column.argument}{row + (FIRST_ID if column.argument else 1)}" for row in rows
            ]
        case "ref":
            target = column.argument
            keys = _cells(corpus, target, next(iter(corpus.tables[target].columns)))
            if target == name:  # A tree, whose root refers to nothing.
                return [keys[rng.randrange((row + 1) // 2)] if row else "" for row in rows]
            return _covering(keys[:-1] or keys, table.size, rng)  # The last row has no partner.
        case "int":
            return [str(rng.randint(*map(int, column.bounds))) for _ in rows]
        case "float":
            return [f"{rng.uniform(*column.bounds):.2f}" for _ in rows]
        case "date":
            return [str(_moment(column, rng).date()) for _ in rows]
        case "moment":
            return [str(_moment(column, rng)) for _ in rows]
        case "flag" | "one":
            return _covering(column.choices, table.size, rng)
        case "each":
            return column.choices[: table.size]
        case "tags":
            firsts = _covering(column.choices, table.size, rng)
            lists = ([first, *rng.choices(column.choices, k=rng.randrange(3))] for first in firsts)
            return [", ".join(dict.fromkeys(tags)) for tags in lists]
        case "text":
            return _notes(corpus, header, table.size, rng)
    # A row's first name, last name and email address are those of one person.
    nth = [h for h, each in table.columns.items() if each.kind == column.kind].index(header)
    people = _covering(PEOPLE, table.size, Random(f"{corpus.name} {name} {nth}"))
    return [_personal(column.kind, *person.split()) for person in people]


def _covering(values: Sequence[str], count: int, rng: Random) -> list[str]:
    """Return random values, among which each occurs if there is room."""
    cells = [*values, *rng.choices(values, k=max(0, count - len(values)))][:count]
    rng.shuffle(cells)
    return cells


def _moment(column: Column, rng: Random) -> datetime:
    first, last = map(int, column.bounds)
    days = (date(last + 1, 1, 1) - date(first, 1, 1)).days
    return datetime(first, 1, 1) + timedelta(rng.randrange(days), minutes=rng.randrange(24 * 60))


def _notes(corpus: Corpus, header: str, count: int, rng: Random) -> list[str]:
    """Return free text, in which the words that the questions look for occur."""
    sought = re.compile(rf"\b(?:contains|\w+_with) (?:[^;']*[.`])?{re.escape(header)}`? '([^;]+)'")
    words = [*NOTE_WORDS, *(w for _, text in corpus.questions for w in sought.findall(text))]
    return [
        " ".join([word, *rng.sample(NOTE_WORDS, rng.randint(3, 6))])
        for word in _covering(words[::-1], count, rng)
    ]


def _personal(kind: str, first: str, last: str) -> str:
    email = f"{first}.{last}@example.com".lower()
    return {"person": f"{first} {last}", "first": first, "last": last, "email": email}[kind]
