"""Finds the likeliest hybrid trees of a sentence, and learns the model and its reranker."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, Self

import msgspec

from ilp_charts import notations
from ilp_charts.chart import Chart, Item, Search
from ilp_charts.expressions import expression_from
from ilp_charts.hybrid.decoding import Decoder, Productions
from ilp_charts.hybrid.model import Counts, Expectation, Model
from ilp_charts.hybrid.reranking import features, train_reranker
from ilp_charts.hybrid.trees import tree_of
from ilp_charts.lessons import Course, Lesson, Question
from ilp_charts.notations import Notation
from ilp_charts.parser import ChartParser

UNIGRAM_ROUNDS, BIGRAM_ROUNDS = 10, 3
FOLDS = 4  # The reranker learns from lists by models that have not seen the sentence.
SHOWN_WORDS = 5


class HybridTrees(ChartParser):
    """Its weights are the reranker's, which adds them to the log probability of a tree."""

    search = Search(beam=10, margin=14, tries=3)
    notation_of = staticmethod(notations.productions)

    def __init__(self, notation: Notation, spellings: Mapping[str, str]) -> None:
        super().__init__(notation, spellings)
        self.model = Model(Counts())
        self.productions = Productions([], {}, self.model, notation)

    @classmethod
    def learn(cls, course: Course) -> tuple[Self, Collection[int]]:
        """Return the parser that a course gives, and the lessons that it can derive."""
        parser, lists = cls(course.notation, course.spellings), []
        for fold in range(FOLDS):
            others = [each for index, each in enumerate(course.lessons) if index % FOLDS != fold]
            parser._estimate(others)
            lists += [
                (each, parser.parse(each.question)[1]) for each in course.lessons[fold::FOLDS]
            ]
            course.progress("Estimating", fold + 1, FOLDS + 1)
        derived = parser._estimate(course.lessons)
        train_reranker(parser, lists, course.seed)
        course.progress("Estimating", FOLDS + 1, FOLDS + 1)
        return parser, derived

    def _estimate(self, lessons: Sequence[Lesson]) -> list[int]:
        """Fit the generative model, and return the lessons that it can generate."""
        trees, self.model = [tree_of(each) for each in lessons], Model(Counts())
        for done in range(1, UNIGRAM_ROUNDS + BIGRAM_ROUNDS + 1):
            counts = Counts()
            derived = [
                lesson.number
                for lesson, tree in zip(lessons, trees, strict=True)
                if Expectation(self.model, lesson.question.words, tree, counts).probability
            ]
            self.model = Model(counts, bigrams=done >= UNIGRAM_ROUNDS)
        self.productions = Productions.of(trees, self.model, self.notation)
        return derived

    def fill(self, question: Question, chart: Chart) -> list[Item]:
        """Return the likeliest meanings, each with the total probability of its hybrid trees."""
        return Decoder(self.productions, question, chart).roots()

    def features(self, question: Question, root: Item) -> Sequence[str]:
        """Return what the reranker sees of a meaning and its best hybrid tree."""
        return features(root, question, self.notation)

    def rules(self) -> str:
        """Return each symbol's likeliest runs of words, and each slot's patterns and children."""
        return "\n".join(self.productions.lines())

    def grammar_data(self) -> Any:
        """Return the productions, their children and the expected counts."""
        return [self.productions.all, self.productions.children, self.model.counts]

    def load_grammar(self, data: Any) -> None:
        """Take up the productions, their children and the expected counts."""
        shape = tuple[list[Any], dict[str, dict[str, int]], Counts]
        productions, children, counts = msgspec.convert(data, shape)
        self.model = Model(counts)
        self.productions = Productions(
            list(map(expression_from, productions)), children, self.model, self.notation
        )
