"""The tables and columns of a corpus file, as the templates of questions ask about them.

Each name in a template's braces, such as `{number.high}`, is a method here. It draws at random,
and gives None if there is nothing to draw from.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import floor, log10
from random import Random
from typing import TypeVar

from inflection import pluralize, singularize

from grammars.sentence import YEARS
from pretraining.corpus_files import FIRST_ID, NOTE_WORDS, PEOPLE, Column, Corpus
from pretraining.templates import Topic, UnfitError
from pretraining.wording import comparatives, is_plural, is_superlative_of, plural, spaced, tokens

T = TypeVar("T")

FULL_NAME = "full name"
# How often a column that has words is called by its header, and how often by its raw header.
BY_HEADER, RAW_HEADER = 0.3, 0.12


@dataclass
class Setting:
    """What a question is drawn from. `lists` are the word lists of `questions.toml`.

    `others` are the databases that lend the words that this one does not know, and `avoided` are
    the words that a column must not have if it is to be spoken of.
    """

    corpus: Corpus
    lists: Mapping[str, Sequence[str]]
    rng: Random
    used: list[str]
    others: Sequence[Corpus] = ()
    avoided: frozenset[str] = frozenset()
    known: frozenset[str] = frozenset()

    def pick(self, options: Iterable[T]) -> T | None:
        """Return one of some options, if there are any."""
        listed = list(options)
        return self.rng.choice(listed) if listed else None

    @cached_property
    def headers(self) -> Counter[str]:
        """In how many tables each header occurs."""
        tables = self.corpus.tables.values()
        names = (
            FULL_NAME for t in tables if {"first", "last"} <= {c.kind for c in t.columns.values()}
        )
        return Counter([*(header for table in tables for header in table.columns), *names])

    @cached_property
    def cells(self) -> Counter[str]:
        """In how many columns each listed value occurs."""
        columns = (each for table in self.corpus.tables.values() for each in table.columns.values())
        return Counter(value.lower() for column in columns for value in column.choices)


class _Topic:
    setting: Setting

    def get(self, name: str) -> Topic | str:
        """Return what the method of this name draws, or test for a word list of this name."""
        found = getattr(self, name)() if hasattr(self, name) else self.is_(name)
        if not found:
            raise UnfitError
        return "" if found is True else found

    def vocabulary(self) -> frozenset[str]:
        """Return the single words of all of its names."""
        raise NotImplementedError

    def is_(self, name: str) -> bool:
        """Return whether one of its words is in a word list, such as "place" or "money"."""
        return not self.vocabulary().isdisjoint(self.setting.lists[name])


@dataclass
class Rows(_Topic):
    """A table, or a table in the `role` that a foreign key gives it."""

    setting: Setting
    table: str
    role: "Field | None" = None

    @property
    def label(self) -> str:
        """How a clause names it."""
        return _quoted(f"{self.role.header if self.role else self.table}.*")

    @cached_property
    def _noun(self) -> str:
        words = self.setting.corpus.tables[self.table].words
        if self.role:
            return self.role.plain()
        return self.setting.pick([*words[:1], *words]) or singularize(spaced(self.table))

    def words(self) -> str:
        """Return what its rows are called."""
        self.setting.used.append(f"the noun of {self.label}")
        return plural(self._noun)

    def one(self) -> str:
        """Return what one row is called."""
        self.words()
        return self._noun

    def unsaid(self) -> bool:
        """Return whether the question has not yet said what its rows are called."""
        return f"the noun of {self.label}" not in self.setting.used

    def vocabulary(self) -> frozenset[str]:
        """Return the single words of all of its names."""
        return tokens(self.table, *self.setting.corpus.tables[self.table].words)

    def person(self) -> bool:
        """Return whether its rows are people."""
        noun = (*self.setting.corpus.tables[self.table].words, singularize(spaced(self.table)))[0]
        return noun.split()[-1] in self.setting.lists["people"] or any(
            each.kind == "last"
            or (each.kind == "person" and "name" in (spaced(each.header), *each.column.words))
            for each in self._fields()
        )

    def _fields(self) -> list["Field"]:
        columns = self.setting.corpus.tables[self.table].columns
        return [Field(self.setting, self, header, column) for header, column in columns.items()]

    def _take(self, fits: Callable[["Field"], object]) -> "Field | None":
        """Draw a column that the question has not spoken of yet."""
        setting, name = self.setting, self._name()
        found = setting.pick(
            each
            for each in self._fields()
            if fits(each)
            and (name is None or each.header != name.header)
            and each.label not in setting.used
            and not (setting.avoided and setting.avoided & each.vocabulary())
        )
        if found:
            setting.used.append(found.label)
        return found

    def _name(self) -> "Field | None":
        first_of = {each.kind: each for each in reversed(self._fields())}
        if "each" in first_of:
            return first_of["each"]
        if not self.person():
            return None
        if {"first", "last"} <= set(first_of):
            return Field(self.setting, self, FULL_NAME, Column("person", ("name",)))
        return first_of.get("person") or first_of.get("first")

    def name(self) -> "Field | None":
        """Draw the column that names each row, unless the question has spoken of it."""
        name = self._name()
        if name is None or name.label in self.setting.used:
            return None
        self.setting.used.append(name.label)
        return name

    def named(self) -> bool:
        """Return whether its rows have names."""
        return self._name() is not None

    def key(self) -> "Field | None":
        """Draw the column of ids."""
        return self._take(lambda each: each.kind == "id")

    def column(self) -> "Field | None":
        """Draw any column that is worth showing."""
        return self._take(lambda each: each.kind not in ("id", "ref", "flag"))

    def number(self) -> "Field | None":
        """Draw a column of numbers other than years."""
        return self._take(lambda each: each.kind == "number")

    def amount(self) -> "Field | None":
        """Draw a column of numbers that it makes sense to add up."""
        return self._take(lambda each: each.kind == "number" and not each.is_("intensive"))

    def price(self) -> "Field | None":
        """Draw a column of prices."""
        return self._take(lambda each: each.kind == "number" and each.is_("prices"))

    def quantity(self) -> "Field | None":
        """Draw a column that counts items."""
        return self._take(lambda each: each.column.kind == "int" and each.is_("quantities"))

    def revenue(self) -> "Field | None":
        """Draw a column that holds a price times a quantity already."""
        return self._take(lambda each: each.kind == "number" and each.is_("revenues"))

    def level(self) -> "Field | None":
        """Draw a column of a few whole numbers, such as stars or floors."""
        return self._take(lambda each: each.small() and each.column.kind == "int")

    def category(self) -> "Field | None":
        """Draw a column with a few values that recur."""
        return self._take(lambda each: each.kind in ("one", "person"))

    def source(self) -> "Field | None":
        """Draw a column that says where from."""
        return self._take(lambda each: each.kind in ("one", "person") and each.is_("sources"))

    def target(self) -> "Field | None":
        """Draw a column that says where to."""
        return self._take(lambda each: each.kind in ("one", "person") and each.is_("targets"))

    def date(self) -> "Field | None":
        """Draw a column of dates or moments."""
        return self._take(lambda each: each.kind in ("date", "moment"))

    def main_date(self) -> "Field | None":
        """Draw the date that is meant when none is named: the first, unless it is a birthday."""
        dates = [each.header for each in self._fields() if each.kind in ("date", "moment")]
        return self._take(lambda each: [each.header] == dates[:1] and not each.is_("birth"))

    def year(self) -> "Field | None":
        """Draw a column of plain years."""
        return self._take(lambda each: each.kind == "year")

    def flag(self) -> "Field | None":
        """Draw a column of yes and no."""
        return self._take(lambda each: each.kind == "flag")

    def tags(self) -> "Field | None":
        """Draw a column whose cells list several values."""
        return self._take(lambda each: each.kind == "tags")

    def text(self) -> "Field | None":
        """Draw a column of free text or of addresses."""
        return self._take(lambda each: each.kind in ("text", "email", "last"))

    def sparse(self) -> "Field | None":
        """Draw a column that has blank cells."""
        return self._take(lambda each: each.column.has_blanks and each.kind != "flag")

    def _keys(self) -> Iterator[tuple["Field", bool]]:
        """Yield each foreign key, and whether it gives a role."""
        keys = [each for each in self._fields() if each.kind == "ref"]
        targets = Counter([self.table, *(each.column.argument for each in keys)])
        return ((each, targets[each.column.argument] > 1) for each in keys)

    def _parents(self) -> list["Rows"]:
        keys = () if self.role else self._keys()
        return [Rows(self.setting, key.column.argument) for key, role in keys if not role]

    def _children(self) -> list["Rows"]:
        tables = (Rows(self.setting, name) for name in self.setting.corpus.tables if not self.role)
        return [each for each in tables if any(p.table == self.table for p in each._parents())]

    def _visit(self, tables: Iterable["Rows"]) -> "Rows | None":
        used = self.setting.used
        found = self.setting.pick(each for each in tables if each.label not in used)
        if found:
            used.append(found.label)
        return found

    def parent(self) -> "Rows | None":
        """Draw a table that each row belongs to, directly or through one other."""
        near = self._parents()
        return self._visit([*near, *near, *(far for each in near for far in each._parents())])

    def child(self) -> "Rows | None":
        """Draw a table whose rows belong to these."""
        return self._visit(self._children())

    def partner(self) -> "Rows | None":
        """Draw a table that shares a child with this one, as products do with orders."""
        shared = (parent for child in self._children() for parent in child._parents())
        direct = {self.table, *(each.table for each in self._parents() + self._children())}
        return self._visit(each for each in shared if each.table not in direct)

    def _role(self, fits: Callable[["Field"], object]) -> "Rows | None":
        keys = () if self.role else self._keys()
        return self._visit(
            Rows(self.setting, key.column.argument, key) for key, role in keys if role and fits(key)
        )

    def party(self) -> "Rows | None":
        """Draw another table in one of its roles, such as the sender."""
        return self._role(lambda key: key.column.argument != self.table)

    def sender(self) -> "Rows | None":
        """Draw the role that says where from."""
        return self._role(lambda key: key.is_("sources"))

    def receiver(self) -> "Rows | None":
        """Draw the role that says where to."""
        return self._role(lambda key: key.is_("targets"))

    def superior(self) -> "Rows | None":
        """Draw this table in a role that it has for itself, such as the manager."""
        return self._role(lambda key: key.column.argument == self.table)

    def link(self) -> "Field | None":
        """Return the foreign key that gives it its role."""
        return self.role

    def foreign(self) -> "Rows | None":
        """Draw a table of another database, with only the columns that this one has no word of."""
        here = self.setting
        corpus = here.pick(here.others)
        if corpus is None:
            return None
        there = Setting(corpus, here.lists, here.rng, here.used, avoided=here.known)
        alike = (Rows(there, name) for name in corpus.tables)
        return here.pick(each for each in alike if each.person() == self.person())

    def strange(self) -> str | None:
        """Draw an adjective that the database that is asked has no word of."""
        adjectives = self.setting.lists["strange"]
        return self.setting.pick(a for a in adjectives if not tokens(a) & self.setting.avoided)

    def unheard_of(self) -> bool:
        """Return whether the database that is asked has no word of this foreign table."""
        return not self.vocabulary() & self.setting.avoided


@dataclass
class Field(_Topic):
    """A column of a table."""

    setting: Setting
    rows: Rows
    header: str
    column: Column
    _drawn: list[str] = field(default_factory=list)

    @property
    def label(self) -> str:
        """How a clause names it."""
        if self.rows.role:
            return _quoted(f"{self.rows.role.header}.{self.header}")
        shared = self.setting.headers[self.header] > 1
        return _quoted(f"{self.rows.table}.{self.header}" if shared else self.header)

    @property
    def kind(self) -> str:
        """The kind of its values, with "number" or "year" in place of "int" and "float"."""
        if self.column.kind not in ("int", "float"):
            return self.column.kind
        is_year = self.column.kind == "int" and all(each in YEARS for each in self.column.bounds)
        return "year" if is_year else "number"

    def vocabulary(self) -> frozenset[str]:
        """Return the single words of all of its names."""
        return tokens(self.header, *self.column.words)

    def words(self) -> str:
        """Return what it is called: by one of its words, or by its header, spaced or raw."""
        if (
            self.setting.rng.random() < RAW_HEADER
            and self.kind != "ref"
            and not self.setting.avoided
        ):
            return self.header
        return self.plain()

    def plain(self) -> str:
        """Return what it is called in ordinary words."""
        setting, words = self.setting, self.column.words
        *rest, last = spaced(self.header).split()
        is_plain = all(len(word) > 3 for word in (*rest, last)) and self.kind != "ref"
        if words and not (is_plain and setting.rng.random() < BY_HEADER):
            return setting.rng.choice([words[0], *words])
        if rest and (last in setting.lists["header_endings"] or self._unit_of(last)):
            return " ".join(rest)
        return " ".join([*rest, last]).removeprefix("is ")

    def plural(self) -> str:
        """Return what several of its values are called."""
        return plural(self.plain())

    def one(self) -> str:
        """Return what one of the things that it counts or lists is called."""
        words = self.plain()
        return singularize(words) if is_plural(words) else words

    def rate_noun(self) -> str | None:
        """Return the noun of "churn rate", if the flag has one."""
        noun = self.plain()
        return (
            noun
            if self.column.words
            or (" " not in noun and not self.header.lower().startswith(("is", "has")))
            else None
        )

    def unheard_of(self) -> bool:
        """Return whether the database that is asked has none of this foreign column's words."""
        column = self.column
        return not tokens(column.verb, *column.high, *column.low) & self.setting.avoided

    def prefixed(self) -> bool:
        """Return whether its ids begin with letters."""
        return bool(self.column.argument)

    def dates(self) -> bool:
        """Return whether it holds whole dates, and not just years."""
        return self.kind in ("date", "moment")

    def decade(self) -> str | None:
        """Draw a decade, if it spans several."""
        low, high = self.column.bounds
        return (
            f"{self.setting.rng.randint(int(low), int(high)) // 10}0s" if high - low > 20 else None
        )

    def counted(self) -> str | None:
        """Return its name if that is a plural, as in "more than 300 pages"."""
        words = self.plain()
        return (
            words if is_plural(words) and self.column.kind == "int" and not self.money() else None
        )

    def money(self) -> bool:
        """Return whether it holds sums of money."""
        return self.kind == "number" and self.is_("sums") and not self.is_("not_sums")

    def small(self) -> bool:
        """Return whether its numbers lie within a dozen of each other."""
        return self.kind == "number" and self.column.bounds[1] - self.column.bounds[0] <= 12

    def timed(self) -> bool:
        """Return whether its dates have a time of day."""
        return self.kind == "moment"

    def human(self) -> bool:
        """Return whether its values are people."""
        return self.kind in ("person", "first")

    def high(self) -> str | None:
        """Draw a superlative for its high end."""
        return self.setting.pick(self.column.high)

    def low(self) -> str | None:
        """Draw a superlative for its low end."""
        return self.setting.pick(self.column.low)

    def more(self) -> str | None:
        """Draw a comparative for its high end."""
        return self.setting.pick(self.column.more or comparatives(self.column.high))

    def less(self) -> str | None:
        """Draw a comparative for its low end."""
        return self.setting.pick(self.column.less or comparatives(self.column.low))

    def how(self) -> str | None:
        """Draw the adjective of "how heavy"."""
        adjectives, high = self.setting.lists["adjectives"], self.column.high
        return self.setting.pick(
            a for a in adjectives for each in high if is_superlative_of(a, each)
        )

    def verb(self) -> str | None:
        """Return its verb, if that is in the plain form: "earn"."""
        return None if self.done() else self.column.verb

    def verbs(self) -> str | None:
        """Return its verb as one row does it: "earns"."""
        verb, space, rest = (self.verb() or "").partition(" ")
        return verb and pluralize(verb) + space + rest

    def done(self) -> str | None:
        """Return its verb, if that is a participle: "hired"."""
        verb = self.column.verb
        return verb if self._is_participle(verb) else None

    def active(self) -> str | None:
        """Return the plain form of its participle, if the rows are what does it: "join"."""
        forms = (each.split("/") for each in self.setting.lists["active"])
        return next((plain for done, plain in forms if done == self.column.verb), None)

    def _is_participle(self, phrase: str) -> bool:
        word = phrase.partition(" ")[0]
        return word.endswith("ed") or word in self.setting.lists["participles"]

    def _form(self, phrase: str) -> str:
        """Return what a phrase for a value is: a noun, a predicate, a verb or an adjective."""
        first, lists = phrase.split()[0], self.setting.lists
        if first in lists["predicate_starts"] or phrase.split()[-1] in lists["predicate_starts"]:
            return "predicate"
        if first in lists["verbs"]:
            return "verb"
        if phrase in lists["lone_nouns"]:
            return "lone noun"
        return (
            "noun"
            if is_plural(phrase) and phrase.lower() not in lists["singulars"]
            else "adjective"
        )

    def get(self, name: str) -> Topic | str:
        """Also draw a phrase of one form for a flag or a value: `yes_noun`, `says_adjective`."""
        side, _, form = name.partition("_")
        if side not in ("yes", "no", "says") or not form:
            return super().get(name)
        column = self.column
        phrases = {
            "yes": column.yes or [self.plain()] * self._is_participle(self.plain()),
            "no": column.no,
            "says": [each for said in column.says.values() for each in said],
        }[side]
        found = self.setting.pick(each for each in phrases if self._form(each) == form)
        if found is None or (self.setting.avoided and tokens(found) & self.setting.avoided):
            raise UnfitError
        return found

    def value(self) -> str | None:
        """Draw a value as it might be typed. A second one differs, and if a number, is larger."""
        if self.kind in ("number", "year", "date", "moment"):
            return self._number()
        values = {
            "person": PEOPLE,
            "first": [person.split()[0] for person in PEOPLE],
            "last": [person.split()[1] for person in PEOPLE],
            "id": [self._id(row) for row in range(8)],
        }.get(self.kind, self.column.choices)
        value = self.setting.pick(v for v in values if v not in self._drawn and "'" not in v)
        self._drawn.append(value or "")
        return value

    def _id(self, row: int) -> str:
        prefix = self.column.argument
        return f"{prefix}{FIRST_ID + row}" if prefix else str(row + 1)

    def telling(self) -> str | None:
        """Draw a value that needs no column's name beside it."""
        value = self.value()
        if value is None or self.setting.cells[value.lower()] > 1:
            return None
        is_word = len(value) > 2 and not value[0].isdigit()
        return value if is_word and value.lower() not in self.setting.lists["vague"] else None

    def _number(self) -> str | None:
        low, high = self.column.bounds
        if self._drawn:
            low = float(self._drawn[-1]) + (high - low) / 8
        if low >= high:
            return None
        number = low + (high - low) * self.setting.rng.random() ** 1.5 * 0.9
        if self.kind == "number" and number:
            number = round(number, self.setting.rng.choice([0, 0, 1]) - floor(log10(abs(number))))
        if self.column.kind != "float" or abs(number) >= (2 if self.money() else 10):
            number = round(number)
        if self._drawn and number <= float(self._drawn[-1]):
            return None
        self._drawn.append(f"{number:.12g}")
        return self._drawn[-1]

    def figure(self) -> str | None:
        """Draw a number as people write it: 20,000, 20k, 2 million or five."""
        digits, rng = self._number(), self.setting.rng
        if digits is None:
            return None
        number, spelled = float(digits), self.setting.lists["numbers"]
        if number >= 1e6 and rng.random() < 0.8:
            return f"{number / 1e6:g}{rng.choice([' million', ' million', 'M'])}"
        if number >= 1000:
            thousands = f"{number / 1000:g}{rng.choice(['k', 'k', ' thousand'])}"
            return rng.choice(
                [digits, digits, f"{number:,.0f}", thousands if number < 1e6 else digits]
            )
        return (
            spelled[int(number)]
            if number in range(1, len(spelled)) and rng.random() < 0.2
            else digits
        )

    def unit(self) -> str | None:
        """Draw a spelling of the unit that its header names."""
        return self._unit_of(spaced(self.header).split()[-1])

    def _unit_of(self, word: str) -> str | None:
        units = (each.split("/") for each in self.setting.lists["units"])
        found = self.setting.pick(
            s for first, *rest in units if word in first.split() for s in rest
        )
        return found if self.kind == "number" else None

    def stranger(self) -> str | None:
        """Draw a value that no row has, from a column of the same name in another database."""
        setting = self.setting
        if self.kind == "person":
            return setting.pick(setting.lists["strangers"])
        nouns = {spaced(self.header), *self.column.words} - {*setting.lists["generic"]}
        values = [
            value
            for corpus in setting.others
            for table in corpus.tables.values()
            for header, column in table.columns.items()
            if column.kind in ("one", "each") and nouns & {spaced(header), *column.words}
            for value in column.choices
        ]
        return setting.pick(
            value
            for value in values
            if value.istitle()
            and len(value) > 3
            and not tokens(value) & setting.known
            and "'" not in value
        )

    def piece(self) -> str | None:
        """Draw a word that its text may contain."""
        if self.kind in ("text", "email"):
            return self.setting.pick(NOTE_WORDS if self.kind == "text" else ("example", "gmail"))
        value = self.value() or ""
        return self.setting.pick(value.split() if " " in value else [value[1:4]])

    def start(self) -> str | None:
        """Draw the first letters of a value."""
        value = self.piece() if self.kind in ("text", "email") else self.value()
        return value and value[: self.setting.rng.choice([1, 1, 2, 3])].strip()

    def ending(self) -> str | None:
        """Draw the last letters of a value."""
        value = "example.com" if self.kind == "email" else self.kind != "text" and self.value()
        return value[-self.setting.rng.choice([1, 2, 3]) :].strip() if value else None

    def peer(self) -> "Field | None":
        """Draw another column of the table that it can be compared with."""

        def is_alike(other: Field) -> bool:
            if self.kind != "number" or other.kind != "number":
                return {self.kind, other.kind} <= {"date", "moment"}
            near = 1 / 3 < (abs(self.column.bounds[1]) + 1) / (abs(other.column.bounds[1]) + 1) < 3
            shared = tokens(self.header) & tokens(other.header)
            return (self.money() and other.money()) or bool(near and shared)

        return self.rows._take(is_alike)

    def later(self) -> "Field | None":
        """Draw a column of dates that stands after this one, and so is likely to be later."""
        headers = list(self.setting.corpus.tables[self.rows.table].columns)
        following = headers[headers.index(self.header) :]
        return self.rows._take(lambda each: each.dates() and each.header in following)

    def of_superior(self) -> "Field | None":
        """Return the same column of the row's superior."""
        superior = self.rows.superior()
        return Field(self.setting, superior, self.header, self.column) if superior else None

    def owner(self) -> Rows:
        """Return its table."""
        return self.rows


def _quoted(label: str) -> str:
    return f"`{label}`" if " " in label else label
