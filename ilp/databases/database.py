"""A database, ready to be queried."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

from grammars.errors import InputError
from grammars.queries import notations
from grammars.queries.definitions import written_out
from grammars.queries.language import QueryLanguage
from grammars.queries.layout import layout
from grammars.queries.meaning import Meaning
from grammars.values import Name
from ilp.answers import Answer, same_answer
from ilp.databases.tabulation import Tabulator
from ilp_prolog.executor import MAX_INFERENCES, Executor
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
        in_prolog: bool = False,
    ) -> None:
        self.description, self.tables, self.path, self.notes = description, tables, path, notes
        self.signature, self.in_prolog = signature_of(description), in_prolog
        self._tabulator = Tabulator(
            description,
            self.signature,
            lambda asked: self.world.rows(asked),
            lambda table, column: tables[table].spelled.get(column, {}),
        )

    def __reduce__(self) -> tuple[object, ...]:
        """Travel as rows, since the engine stays in this process."""
        return Database, (self.description, self.tables, self.path, self.notes, self.in_prolog)

    @cached_property
    def facts(self) -> Facts:
        """The entities, and what is recorded of them."""
        return Facts(self.description, self.tables)

    @cached_property
    def names(self) -> NameIndex:
        """The names of the entities."""
        return NameIndex(self.description, self.facts)

    @cached_property
    def world(self) -> Executor | SqlWorld:
        """What runs meanings: Prolog on facts, and SQL on tables."""
        if self.in_prolog:
            return Executor(self.signature, self.facts)
        return SqlWorld(self.description, self.signature, Memory(self.tables, self.description))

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
            raise InputError(self.obstacle(meaning))
        return answer

    def obstacle(self, meaning: Meaning) -> str:
        """Return why a meaning was abandoned."""
        if isinstance(self.world, Executor):
            return TOO_MUCH_WORK
        return self.world.obstacle(layout(written_out(meaning, self.signature)))

    def answers(self, meanings: Sequence[Meaning]) -> list[Answer]:
        """Return the answer to each candidate meaning. One that is too much work is `abandoned`."""
        return self._tabulator.answers(meanings)
