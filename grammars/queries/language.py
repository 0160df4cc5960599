"""The database query language, behind the interface that every language has."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from grammars.language import Sketch
from grammars.parse import Node
from grammars.queries import funql, notations
from grammars.queries.composition import compose
from grammars.queries.inventory import QueryInventory
from grammars.queries.meaning import Meaning
from grammars.queries.normal import normalise
from grammars.queries.scope import relative
from grammars.queries.signature import Signature
from grammars.queries.sketches import as_mentioned, sketches
from grammars.queries.syntax import Names
from grammars.sentence import Mention


@dataclass(frozen=True)
class QueryLanguage:
    """The queries over one signature. `names` spells a name as the database does."""

    signature: Signature
    names: Names | None = None

    @cached_property
    def inventory(self) -> QueryInventory:
        """The symbols that words may stand for."""
        return QueryInventory(self.signature)

    def read(self, form: str) -> Meaning:
        """Return the meaning of a form in any notation."""
        return notations.read(form, self.signature, self.names)

    def write(self, meaning: Meaning) -> str:
        """Return a meaning in FunQL."""
        return funql.write(meaning, self.signature)

    def normalise(self, meaning: Meaning) -> Meaning:
        """Return a meaning's normal form."""
        return normalise(meaning, self.signature)

    def rescope(self, meaning: Meaning) -> Meaning:
        """Return the relative reading of a meaning's superlatives."""
        return relative(meaning, self.signature)

    def compose(self, tree: Node) -> Meaning | None:
        """Return a tree's meaning, if it has one."""
        return compose(tree, self.signature)

    def sketches(self, meaning: Meaning, mentions: Sequence[Mention] = ()) -> tuple[Sketch, ...]:
        """Return the roots of the trees that compose to a meaning."""
        return as_mentioned(sketches(meaning, self.signature), mentions)
