"""What the parsers on the chart share: names, features of whole meanings, and saving."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar, Self

import msgspec

from grammars.errors import InputError
from grammars.language import Language
from grammars.parse import Parse
from grammars.sentence import Sentence
from grammars.world import World
from ilp_charts.chart import Chart, Item, Rule, Search, constant
from ilp_charts.drawing import steps, tree
from ilp_charts.expressions import Expression, shown
from ilp_charts.lessons import Course, Lesson, Named, Question
from ilp_charts.notations import Notation

ROOT = Rule("", "", lambda meaning: meaning)
SKIP_OTHER = "skip"  # The feature of skipping a name, or a word that training did not have.


@dataclass(frozen=True, slots=True)
class Candidate:
    """A reading of a whole sentence. Its `score` adds its whole meaning's `features` to its own."""

    item: Item
    features: Sequence[str]
    score: float


class _Saved(msgspec.Struct, forbid_unknown_fields=True):
    spellings: dict[str, str]
    weights: dict[str, float]
    grammar: Any


class ChartParser(ABC):
    """A grammar with weights. Each learner says how its grammar fills a chart."""

    search: ClassVar[Search]
    reads_syntax: ClassVar[bool] = False

    def __init__(self, notation: Notation, spellings: Mapping[str, str]) -> None:
        self.notation, self.spellings = notation, spellings
        self.known = frozenset(spellings.values())
        self.weights: dict[str, float] = {}

    @staticmethod
    @abstractmethod
    def notation_of(language: Language) -> Notation:
        """Return the notation that the grammar builds, or refuse an unsuitable language."""

    @classmethod
    @abstractmethod
    def learn(cls, course: Course) -> tuple[Self, Collection[int]]:
        """Return the parser that a course gives, and the numbers of the lessons that it derives."""

    @abstractmethod
    def fill(self, question: Question, chart: Chart) -> list[Item]:
        """Fill a chart, and return its roots."""

    @abstractmethod
    def rules(self) -> str:
        """Return the grammar as its paper would print it."""

    @abstractmethod
    def grammar_data(self) -> Any:
        """Return the grammar as data that JSON can hold."""

    @abstractmethod
    def load_grammar(self, data: Any) -> None:
        """Take up a grammar from its data, or raise a `ValueError`."""

    def skips(self, question: Question) -> list[str | None]:
        """Return the feature of skipping each word, or None where it may not be skipped."""
        return [skip(word) if word in self.known else SKIP_OTHER for word in question.words]

    def features(self, question: Question, root: Item) -> Sequence[str]:
        """Return the features of a whole reading: how the symbols of its meaning are linked."""
        return self.notation.links(root.meaning)

    def name_rule(self, question: Question, name: Named, syntax: str) -> Rule:
        """Return the entry for a name. The words around it help to tell a city from a state."""
        kind, words = self.notation.symbol(name.constant), question.words
        before, after = words[max(name.start - 2, 0) : name.start], words[name.end : name.end + 1]
        features = (
            f"name {kind}",
            f"name {name.constant}",
            f"name of {name.end - name.start} words",
            f"name {kind} after {' '.join(before)}",
            f"name {kind} before {' '.join(after)}",
        )
        text = f"{' '.join(words[name.start : name.end])} := {syntax} : {shown(name.constant)}"
        return Rule(text, syntax, constant(name.constant), features)

    def candidates(self, question: Question, chart: Chart) -> list[Candidate]:
        """Fill a chart, and return its well-typed readings, best first."""
        found = []
        for item in self.fill(question, chart):
            if self.notation.term(item.meaning):
                features = self.features(question, item)
                found.append(Candidate(item, features, item.score + chart.score(features)))
        return sorted(found, key=lambda each: -each.score)

    def parse(self, question: Question) -> tuple[Chart, list[Candidate]]:
        """Return a question's chart and its readings."""
        search = replace(self.search, admits=self.notation.is_typed)
        chart = Chart(self.skips(question), self.weights, search)
        return chart, self.candidates(question, chart)

    def derive(self, lesson: Lesson, search: Search) -> tuple[Chart, list[Candidate]]:
        """Return a chart of only the parts of a lesson's meaning, and its right readings."""
        parts, whole = self.notation.parts, self.notation.parts(lesson.meaning)
        question = replace(lesson.question, names=lesson.names)
        skips = [each if i in lesson.free else None for i, each in enumerate(self.skips(question))]
        chart = Chart(skips, self.weights, replace(search, admits=lambda m: parts(m) <= whole))
        found = self.candidates(question, chart)
        return chart, [each for each in found if self.is_right(each.item.meaning, lesson)]

    def is_right(self, meaning: Expression, lesson: Lesson) -> bool:
        """Return whether a meaning is a lesson's, however it is spelled."""
        return bool(self.notation.normal(meaning) == self.notation.normal(lesson.meaning))

    def parses(self, sentence: Sentence) -> Iterator[Parse]:
        """Yield a sentence's parses, best first."""
        question = Question.of(sentence, self.notation, self.spellings)
        for each in self.parse(question)[1] if question.words else ():
            term, reasons = (
                self.notation.term(each.item.meaning),
                partial(steps, each.item, question),
            )
            yield Parse(term, each.score, tree(each.item, question), reasons)

    def to_data(self) -> Any:
        """Return all that was learned, as data that JSON can hold."""
        weights = {name: round(weight, 4) for name, weight in self.weights.items() if weight}
        return msgspec.to_builtins(_Saved(dict(self.spellings), weights, self.grammar_data()))

    @classmethod
    def from_data(cls, data: Any, language: Language, world: World[Any]) -> Self:
        """Return the parser that `to_data` described."""
        try:
            saved = msgspec.convert(data, _Saved)
            parser = cls(cls.notation_of(language), saved.spellings)
            parser.weights = saved.weights
            parser.load_grammar(saved.grammar)
        except (ValueError, msgspec.MsgspecError) as error:
            raise InputError(f"The model is damaged ({error}). Train it again.") from None
        return parser


def skip(word: str) -> str:
    """Return the feature of skipping a word."""
    return f"skip {word}"
