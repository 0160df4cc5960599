"""A database, ready to be queried."""

from collections.abc import Mapping, Sequence
from datetime import date
from functools import cached_property
from operator import itemgetter
from pathlib import Path

from grammars.errors import InputError
from grammars.queries import notations
from grammars.queries.language import QueryLanguage
from grammars.queries.meaning import Aggregate, Best, Meaning, Values, conjuncts
from grammars.values import Name
from ilp.answers import Answer, Item, Row, same_answer
from ilp_prolog import executor
from ilp_prolog.executor import MAX_INFERENCES, Executor, Value
from ilp_tables.description.parts import Description
from ilp_tables.description.signatures import signature_of
from ilp_tables.engines.memory import Memory
from ilp_tables.facts import Facts
from ilp_tables.names import NameIndex
from ilp_tables.profiles import Profiles
from ilp_tables.table import Table
from ilp_tables.world import SqlWorld

TOO_MUCH_WORK = (
    f"The query needs more than the limit of {MAX_INFERENCES:,} inferences, more memory than "
    "Prolog has, or a sum too large for a float. Narrow it with a condition, or ask it in parts."
)


class Database:
    """Tables, read under a description. `notes` tell of whatever was odd in them.

    `path` is None for the built-in geography.
    """

    def __init__(
        self,
        description: Description,
        tables: Mapping[str, Table],
        path: Path | None = None,
        notes: Sequence[str] = (),
        facts: Facts | None = None,
    ) -> None:
        self.description, self.tables, self.path, self.notes = description, tables, path, notes
        self.signature = signature_of(description)
        self.facts = facts or Facts(description, tables)
        self._executor = Executor(self.signature, self.facts)

    def __reduce__(self) -> tuple[object, ...]:
        """Travel as rows, since the Prolog module stays in this process."""
        return Database, (self.description, self.tables, self.path, self.notes)

    @cached_property
    def names(self) -> NameIndex:
        """The names of the entities."""
        return NameIndex(self.description, self.facts)

    @cached_property
    def world(self) -> SqlWorld:
        """What runs meanings as SQL."""
        return SqlWorld(self.description, self.signature, Memory(self.tables))

    @cached_property
    def profiles(self) -> Profiles:
        """What the columns hold."""
        return Profiles(self.tables)

    @cached_property
    def grammar(self) -> QueryLanguage:
        """The queries that can be put to it."""
        return QueryLanguage(self.signature, lambda name: self.names.spelled(name))

    def names_by_words(self) -> Mapping[str, tuple[Name, ...]]:
        """Return the names that a question may mention."""
        return self.names.by_words

    def same(self, one: Answer, other: Answer) -> bool:
        """Return whether two answers are the same."""
        return same_answer(one.items, other.items)

    def query(self, form: str) -> Answer:
        """Return the answer to a form in any notation."""
        return self.answer(self.read(form))

    def read(self, form: str) -> Meaning:
        """Return the meaning of a form in any notation."""
        return self.grammar.read(form)

    def write(self, meaning: Meaning, notation: str = "funql") -> str:
        """Return a meaning as a form, as English, or as SQL over the tables."""
        if notation == "sql":
            from ilp_tables.old_sql import to_sql

            return to_sql(meaning, self)
        return notations.WRITERS[notation](meaning, self.signature)

    def answer(self, meaning: Meaning) -> Answer:
        """Return the answer to a meaning, or refuse one that is too much work."""
        [answer] = self.answers([meaning])
        if answer.abandoned:
            raise InputError(TOO_MUCH_WORK)
        return answer

    def answers(self, meanings: Sequence[Meaning]) -> list[Answer]:
        """Return the answer to each candidate meaning. One that is too much work is `abandoned`."""
        shown = [Values(top.measure, m) if (top := _top_few(m)) else m for m in meanings]
        return list(map(self._answer, shown, self._executor.run(shown), map(_top_few, meanings)))

    def _answer(
        self, meaning: Meaning, found: list[executor.Row] | None, top: Best | None
    ) -> Answer:
        entities = self.facts.all
        pairs = _ranked(found, top.largest) if found and top else found or ()
        rows = tuple(Row(None if e is None else entities[e].name, _item(v)) for e, v in pairs)
        return Answer(rows, self._unit(meaning), abandoned=found is None, ranked=bool(top))

    def _unit(self, meaning: Meaning) -> str:
        match meaning:
            case Values(str(attribute)):
                return self.signature.attributes[attribute].unit
            case Values(Aggregate() as aggregate):
                return self._unit(aggregate)
            case Aggregate(function, of) if function != "count":
                return self._unit(of)
        return ""


def _top_few(meaning: Meaning) -> Best | None:
    """Return the part that makes a meaning the top or bottom few of something, if there is one."""
    return next((p for p in conjuncts(meaning) if isinstance(p, Best) and p.count > 1), None)


def _ranked(rows: list[executor.Row], largest: bool) -> list[executor.Row]:
    """Return each entity with the best of its values, best first."""
    best: dict[int | None, Value | None] = {}
    for entity, value in sorted(rows, key=itemgetter(1), reverse=largest):
        best.setdefault(entity, value)
    return list(best.items())


def _item(value: Value | None) -> Item | None:
    if isinstance(value, date):
        return value.isoformat()
    return int(value) if isinstance(value, float) and value.is_integer() else value
