"""A database with its facts dealt out anew, on which a form that was right by accident fails."""

import random
from collections.abc import Mapping, Sequence
from functools import cached_property

from grammars.queries.meaning import Meaning, Name
from ilp.answers import same_answer
from ilp.databases.database import Database
from ilp_tables.description.parts import Description
from ilp_tables.facts import Facts
from ilp_tables.table import Table

SHUFFLES = 3


class Shuffles:
    """A few shuffled copies of a database, made when first needed."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def agree(self, one: Meaning, other: Meaning) -> bool:
        """Return whether two meanings have the same answer on every copy."""
        answers = (copy.answers([one, other]) for copy in self._copies)
        return all(same_answer(ours.items, theirs.items) for ours, theirs in answers)

    @cached_property
    def _copies(self) -> list[Database]:
        return [_shuffled(self._database, seed) for seed in range(SHUFFLES)]


def _shuffled(database: Database, seed: int) -> Database:
    """Return a copy in which each value and each name belongs to another entity.

    Relations keep their shape, so forms that are equal by the schema's own laws stay equal.
    """
    rng, description = random.Random(seed), database.description
    columns = {name: dict(table.columns) for name, table in database.tables.items()}
    for attribute in description.attributes.values():
        for rows in attribute.rows:
            cells = list(columns[rows.table][rows.column])
            columns[rows.table][rows.column] = rng.sample(cells, len(cells))
    tables = {name: Table(name, each) for name, each in columns.items()}
    copy = Database(description, tables, in_prolog=True)
    copy.facts = _Renamed(description, tables, rng)
    return copy


class _Renamed(Facts):
    def __init__(
        self, description: Description, tables: Mapping[str, Table], rng: random.Random
    ) -> None:
        super().__init__(description, tables)
        by_type = map(self.entities, description.types)
        self._bearer = [entity for each in by_type for entity in rng.sample(each, len(each))]

    def named(self, name: Name) -> Sequence[int]:
        return sorted(self._bearer[entity] for entity in super().named(name))
