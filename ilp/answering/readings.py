"""A reading of a question: a parse, with its meaning and its answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from grammars.errors import InputError
from grammars.parse import Node, Parse, Term
from grammars.queries.meaning import Aggregate
from grammars.sentence import Sentence
from grammars.symbols import Symbol
from grammars.words import words
from ilp.answering.drawing import svg
from ilp.answers import Answer
from ilp.model import Model


@dataclass(frozen=True, slots=True)
class Doubt:
    """A word that a reading does not account for; it may not be `known` at all."""

    index: int
    known: bool


@dataclass(frozen=True)
class Reading:
    """A parse of a sentence by a model."""

    model: Model
    sentence: Sentence
    parse: Parse

    @cached_property
    def meaning(self) -> Term:
        """What the question is taken to ask."""
        return self.parse.meaning

    @cached_property
    def normal(self) -> Term:
        """The meaning's normal form."""
        return self.model.domain.grammar.normalise(self.meaning)

    @cached_property
    def answer(self) -> Answer:
        """What the world says to it."""
        return self.model.domain.answers([self.meaning])[0]

    @cached_property
    def doubts(self) -> Sequence[Doubt]:
        """The words that it does not account for, if its learner's judge looks for those."""
        return ()

    @property
    def finds_nothing(self) -> bool:
        """Whether its answer is empty, or is a count of none."""
        counts = isinstance(self.meaning, Aggregate) and self.meaning.function == "count"
        return self.answer.items == ([0] if counts else [])

    @property
    def form(self) -> str:
        """The meaning as text: FunQL, or that of the model's grammar."""
        return self.model.domain.write(self.meaning)

    @property
    def is_expressible(self) -> bool:
        """Whether its form can be read back, as one with a name that no row has cannot."""
        try:
            self.model.domain.read(self.form)
        except InputError:
            return False
        return True

    @property
    def english(self) -> str:
        """The meaning in plain English."""
        return self.model.domain.write(self.meaning, "english")

    def __repr__(self) -> str:
        return f"Reading({self.form!r})"

    def _repr_svg_(self) -> str:
        """Show the tree in a notebook."""
        return svg(self)

    def to_data(self) -> dict[str, object]:
        """Return the reading and its answer as JSON holds them."""
        return {"form": self.form, "english": self.english, **self.answer.to_data()}


def given_reading(model: Model, question: str, meaning: Term) -> Reading:
    """Return a reading that no parse is behind, since a person chose its meaning."""
    said = tuple(each.text for each in words(question))
    tree = Node(Symbol("given", "(chosen)"), 0, len(said))
    return Reading(model, Sentence(question, said, said, ()), Parse(meaning, 0, tree, tuple))
