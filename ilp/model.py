"""A model: one trained engine, with all that it needs to read a question."""

from collections import defaultdict
from dataclasses import dataclass, fields
from functools import cached_property
from string import ascii_lowercase
from typing import Any, Literal

from grammars.parse import Engine
from grammars.queries.inventory import Inventory
from grammars.queries.meaning import Name
from grammars.words import squeeze
from ilp.databases.database import Database
from ilp.text.language import Language
from ilp.text.sentences import SentenceReader
from ilp.text.usage import Usage

Learner = Literal["chill", "constraints"]
Aliases = tuple[tuple[str, Name], ...]
"""Words for names, besides those that the database has."""


@dataclass(frozen=True, eq=False)
class Model:
    """`usage` tells how the words were used in the right parses of training."""

    learner: Learner
    engine: Engine
    database: Database
    language: Language
    aliases: Aliases
    usage: Usage

    def __reduce__(self) -> tuple[object, ...]:
        """Travel with the engine as data, since a live one is tied to this process."""
        parts = {each.name: getattr(self, each.name) for each in fields(self)}
        return _revived, (parts | {"engine": self.engine.to_data()},)

    @cached_property
    def reader(self) -> SentenceReader:
        """Turns questions into sentences."""
        return sentence_reader(self.database, self.language, self.aliases)

    @cached_property
    def spellings(self) -> frozenset[str]:
        """The words of the training questions, and the language's function words."""
        seen = (word for habits in self.usage.values() for word in habits.spellings)
        return frozenset((*seen, *self.language.function_words))

    @cached_property
    def letters(self) -> str:
        """The letters of the known words, in whichever script, and those of names in Latin."""
        return "".join({*ascii_lowercase, *"".join(self.spellings)})

    def knows(self, word: str) -> bool:
        """Return whether a folded word, in this or another inflection, has been met."""
        return word in self.spellings or self.language.stem(word) in self.usage


def _revived(parts: dict[str, Any]) -> Model:
    inventory = Inventory(parts["database"].signature)
    parts["engine"] = engine_from_data(parts["learner"], parts["engine"], inventory)
    return Model(**parts)


def sentence_reader(database: Database, language: Language, aliases: Aliases) -> SentenceReader:
    """Return a reader that knows the database's names and some more words for them."""
    more: dict[str, tuple[Name, ...]] = defaultdict(tuple)
    for words, name in aliases:
        more[squeeze(words)] += (name,)
    return SentenceReader(language, database.names.by_words).with_names(more)


def engine_from_data(learner: Learner, data: Any, inventory: Inventory) -> Engine:
    """Return a saved engine. Each kind is imported only when it is needed, for a quick start."""
    if learner == "chill":
        from ilp_prolog.chill import Chill

        return Chill.from_data(data, inventory)
    from constraints.parser import ConstraintParser

    return ConstraintParser.from_data(data, inventory)
