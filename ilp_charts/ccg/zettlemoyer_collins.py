"""The learners of Zettlemoyer and Collins (2005, 2007), whose entries come from templates."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import cache
from typing import Any, ClassVar, Self

import msgspec

from ilp_charts.alignment import Aligner
from ilp_charts.ccg import genlex
from ilp_charts.ccg.combinators import RELAXED
from ilp_charts.ccg.grammar import Ccg, Shifts, entries_in, shift
from ilp_charts.ccg.guessing import first_skips, first_weight
from ilp_charts.ccg.lexicon import Entry, Lexicon
from ilp_charts.ccg.templates import meaning
from ilp_charts.chart import Chart, Rule, Search, constant, derivation
from ilp_charts.expressions import Expression, constants, subterms
from ilp_charts.lessons import Course, Lesson, Question
from ilp_charts.notations import Notation
from ilp_charts.notations.logic import is_condition
from ilp_charts.parser import ROOT, SKIP_OTHER, Candidate, skip
from ilp_charts.training import Perceptron, Trainer, passes

GENLEX_SEARCH = Search(beam=20, tries=10, viterbi=True)
LONGEST_PHRASE = 3
ROUNDS, PASSES_A_ROUND = 2, 2  # Of ZC05.
ONLINE_PASSES = 5  # Of ZC07.
MARGIN = 1.0  # By which ZC07's right parse must win.
NEW = -0.3  # What an entry loses in GENLEX's parse for not being in the lexicon yet.
RELAXATION = -1.5  # The first weight of each rule that ZC07 adds.
SHIFT = -0.2  # And of composition and the other type-changing rules.

# These do the work of the function words that the papers list by hand: "that", "which" and "a".
_RELATIVE = meaning("λf.λg.λx.f(x) ∧ g(x)")
_RAISING = {"NP": [shift("type raising", r"S/(S\NP)", meaning("λx.λf.f(x)"))]}
_CLAUSES = {
    r"S\NP": [shift("subject relative", r"N\N", _RELATIVE)],
    "S/NP": [shift("object relative", r"N\N", _RELATIVE)],
}
_ARTICLE = {"N": [shift("indefinite", "NP", meaning("λg.a(λx.g(x))"))]}
_NULL_HEAD = shift("null head", "N", meaning("λf.f(λx.true)"))


class Zc05(Ccg):
    """Learns in rounds: a lexicon from the best right parses, and then log-linear weights.

    A `vacuous` word, such as "the", has an entry that means nothing.
    """

    search = Search(beam=12, margin=9)
    sentences: ClassVar[Mapping[str, Rule]] = {"N": ROOT, "NP": ROOT, r"S\NP": ROOT}

    def __init__(self, notation: Notation, spellings: Mapping[str, str]) -> None:
        super().__init__(notation, spellings)
        self.vacuous: set[str] = set()

    def shifts(self) -> Sequence[Shifts]:
        """Return the unspoken relative pronouns and article, and type raising."""
        return (_CLAUSES | _ARTICLE, _RAISING)

    def skips(self, question: Question) -> list[str | None]:
        """Return the feature of each vacuous word."""
        return [skip(word) if word in self.vacuous else None for word in question.words]

    @classmethod
    def learn(cls, course: Course) -> tuple[Self, Collection[int]]:
        """Return the parser that a course gives, and the lessons that it can derive."""
        parser = cls(course.notation, course.spellings)
        generator, trainer = Genlex(parser, course), Trainer(parser)
        for _ in range(ROUNDS):
            found = [(each, generator.best(each)) for each in passes(course, 1, "Finding entries")]
            parser.lexicon, parser.vacuous = Lexicon(), set(course.function_words)
            for lesson, best in found:
                if best:
                    generator.keep(lesson, best)
            derived = trainer.fit(course, PASSES_A_ROUND)
        return parser, derived.keys()

    def grammar_data(self) -> Any:
        """Return the lexicon and the vacuous words."""
        return [super().grammar_data(), sorted(self.vacuous)]

    def load_grammar(self, data: Any) -> None:
        """Take up a lexicon and the vacuous words."""
        entries, vacuous = msgspec.convert(data, tuple[Any, set[str]])
        super().load_grammar(entries)
        self.vacuous = vacuous


class Zc07(Zc05):
    """Learns online by perceptron, with relaxed rules. It may supply any of the `roles`."""

    search = replace(Zc05.search, viterbi=True)
    relaxed = True

    def __init__(self, notation: Notation, spellings: Mapping[str, str]) -> None:
        super().__init__(notation, spellings)
        self.roles: list[str] = []

    def shifts(self) -> Sequence[Shifts]:
        """Return also the rules that supply a missing relation, or a missing noun."""
        roles = {"NP": [_role(each) for each in self.roles]}
        return (_CLAUSES | roles, {r"N\N": [_NULL_HEAD]}, _ARTICLE, _RAISING)

    def first_pass(self, question: Question) -> list[Candidate]:
        """Return the readings that skip only vacuous words."""
        return super().parse(question)[1]

    def parse(self, question: Question) -> tuple[Chart, list[Candidate]]:
        """Return a question's readings. If it has none, a second pass may skip any word."""
        chart, found = super().parse(question)
        if found or None not in chart.skips:
            return chart, found
        skips = [each or SKIP_OTHER for each in chart.skips]
        chart = Chart(skips, self.weights, chart.search)
        return chart, self.candidates(question, chart)

    @classmethod
    def learn(cls, course: Course) -> tuple[Self, Collection[int]]:
        """Return the parser that a course gives, and the lessons that it can derive."""
        parser = cls(course.notation, course.spellings)
        parts = (part for lesson in course.lessons for part in subterms(lesson.meaning))
        parser.roles = sorted({part[0] for part in parts if _is_role(part)})
        generator, perceptron, derived = Genlex(parser, course), Perceptron(parser.weights), set()
        added = (*RELAXED, _NULL_HEAD.name, *(_role(each).name for each in parser.roles))
        parser.weights |= dict.fromkeys(added, RELAXATION)
        for lesson in passes(course, ONLINE_PASSES):
            perceptron.tick()
            found = parser.first_pass(lesson.question)
            if found and parser.is_right(found[0].item.meaning, lesson):
                derived.add(lesson.number)
                _correct(perceptron, parser, lesson, found[0], found)
            elif best := generator.best(lesson):
                generator.keep(lesson, best)
                derived.add(lesson.number)
                _correct(perceptron, parser, lesson, best, parser.first_pass(lesson.question))
        perceptron.average()
        return parser, derived

    def grammar_data(self) -> Any:
        """Return also the roles."""
        return [super().grammar_data(), self.roles]

    def load_grammar(self, data: Any) -> None:
        """Take up also the roles."""
        rest, self.roles = msgspec.convert(data, tuple[Any, list[str]])
        super().load_grammar(rest)


def _correct(
    perceptron: Perceptron,
    parser: Zc07,
    lesson: Lesson,
    right: Candidate,
    found: Sequence[Candidate],
) -> None:
    """Update the weights, unless a right reading is ahead of all the wrong ones by a margin."""
    wrong = next((each for each in found if not parser.is_right(each.item.meaning, lesson)), None)
    top = next((each for each in found if parser.is_right(each.item.meaning, lesson)), None)
    if wrong and (not top or top.score < wrong.score + MARGIN):
        perceptron.update(_features(top or right, lesson), _features(wrong, lesson))


def _features(reading: Candidate, lesson: Lesson) -> Iterator[str]:
    """Yield the features of a reading's best derivation."""
    yield from reading.features
    for item in derivation(reading.item):
        yield from item.edges[0].rule.features
        yield from (skip(lesson.question.words[each]) for each in item.edges[0].skipped)


def _is_role(part: Expression) -> bool:
    return is_condition(part) and list(map(type, part)) == [str, int, str]


@cache
def _role(relation: str) -> Rule:
    name = f"missing {relation.removesuffix(':t')}"
    return shift(name, r"N\N", meaning("λy.λg.λx.P(x, y) ∧ g(x)", P=relation))


class Genlex:
    """Parses a lesson with every phrase paired with every category that its form triggers."""

    def __init__(self, parser: Zc05, course: Course) -> None:
        self.parser, self.aligner = parser, Aligner.of(course)
        parser.vacuous = set(course.function_words)
        parser.weights |= first_skips(course)
        parser.weights |= {
            r.name: SHIFT for each in parser.shifts() for v in each.values() for r in v
        }
        parser.weights["composition"] = SHIFT

    def best(self, lesson: Lesson) -> Candidate | None:
        """Return the best parse that has a lesson's meaning."""
        parser, words = self.parser, lesson.question.words
        names = {name.constant: name for name in lesson.names}
        proposed: dict[tuple[int, int], list[tuple[float, Rule]]] = defaultdict(list)
        phrases = [
            (start, end)
            for start in lesson.free
            for end in range(start + 1, start + LONGEST_PHRASE + 1)
            if all(index in lesson.free for index in range(start, end))
        ]
        for category in genlex.categories(lesson.meaning):
            named = [names[each] for each in constants(category.meaning) if each in names]
            rule = Rule("", category.syntax, constant(category.meaning))
            for start, end in [(each.start, each.end) for each in named] or phrases:
                entry = Entry(words[start:end], category)
                if entry not in parser.lexicon and not (named and category.syntax == "NP"):
                    proposed[start, end].append((NEW + first_weight(entry, self.aligner), rule))
        trial = copy(parser)
        trial.vacuous, trial.proposed = set(words), proposed
        return next(iter(trial.derive(lesson, GENLEX_SEARCH)[1]), None)

    def keep(self, lesson: Lesson, best: Candidate) -> None:
        """Add the entries of a parse to the lexicon, and give the parse their features."""
        parser, question = self.parser, lesson.question
        for item in derivation(best.item):
            parser.vacuous.update(question.words[index] for index in item.edges[0].skipped)
        for entry, item in entries_in(best.item, question):
            parser.lexicon.add(entry)
            parser.weights.setdefault(str(entry), first_weight(entry, self.aligner))
            item.edges[0] = item.edges[0]._replace(rule=parser.lexicon.rule(entry))
