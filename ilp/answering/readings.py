"""The readings of a question: each model's best meanings, with their answers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from grammars.parse import Parse
from grammars.queries.meaning import Aggregate, Meaning
from grammars.queries.normal import normalise
from grammars.queries.scope import relative
from grammars.sentence import Sentence
from ilp.answers import Answer
from ilp.model import Model
from ilp.trust.doubts import Doubt, doubts
from ilp.trust.slips import mend


@dataclass(frozen=True)
class Reading:
    """A parse of a sentence by a model."""

    model: Model
    sentence: Sentence
    parse: Parse

    @cached_property
    def meaning(self) -> Meaning:
        """What the question is taken to ask."""
        return relative(self.parse.meaning, self.model.database.signature)

    @cached_property
    def normal(self) -> Meaning:
        """The meaning's normal form."""
        return normalise(self.meaning, self.model.database.signature)

    @cached_property
    def answer(self) -> Answer:
        """What the database says to it."""
        return self.model.database.answers([self.meaning])[0]

    @cached_property
    def doubts(self) -> list[Doubt]:
        """The words that it does not account for."""
        model, tree = self.model, self.parse.tree
        signature = model.database.signature
        return doubts(self.sentence, tree, model.usage, model.language.function_words, signature)

    @property
    def finds_nothing(self) -> bool:
        """Whether its answer is empty, or is a count of none."""
        counts = isinstance(self.meaning, Aggregate) and self.meaning.function == "count"
        return self.answer.items == ([0] if counts else [])

    @property
    def form(self) -> str:
        """The meaning in FunQL."""
        return self.model.database.write(self.meaning)

    @property
    def english(self) -> str:
        """The meaning in plain English."""
        return self.model.database.write(self.meaning, "english")

    def __repr__(self) -> str:
        return f"Reading({self.form!r})"

    def _repr_svg_(self) -> str:
        """Show the tree in a notebook."""
        from ilp.answering.drawing import svg

        return svg(self)

    def to_data(self) -> dict[str, object]:
        """Return the reading and its answer as JSON holds them."""
        return {"form": self.form, "english": self.english, **self.answer.to_data()}


def best_readings(models: Sequence[Model], question: str, count: int) -> list[Reading]:
    """Return the best readings with different meanings. Several models take turns."""
    mended, _ = mend(question, models[0])
    ranked = [
        (rank, reading)
        for model in models
        for rank, reading in enumerate(
            islice(_distinct_readings(model, model.reader(mended)), count)
        )
    ]
    firsts: dict[object, Reading] = {}
    for _, reading in sorted(ranked, key=lambda each: each[0]):
        firsts.setdefault(reading.normal, reading)
    return list(firsts.values())[:count]


def _distinct_readings(model: Model, sentence: Sentence) -> Iterator[Reading]:
    """Yield a model's readings in the order of its scores, one for each meaning."""
    seen = set()
    for parse in model.engine.parses(sentence):
        reading = Reading(model, sentence, parse)
        if reading.normal not in seen:
            seen.add(reading.normal)
            yield reading
