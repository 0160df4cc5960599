"""UBL (Kwiatkowski et al. 2010), which learns a lexicon by splitting whole sentences apart."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from typing import ClassVar, NamedTuple, Self

from ilp_charts.alignment import Aligner
from ilp_charts.ccg.factoring import FactoredLexicon
from ilp_charts.ccg.grammar import Ccg, Shifts, entries_in, shift
from ilp_charts.ccg.guessing import first_skips, first_weight
from ilp_charts.ccg.lexicon import Category, Entry
from ilp_charts.ccg.splitting import SET, splits
from ilp_charts.ccg.templates import meaning
from ilp_charts.chart import Item, Rule, Search, derivation
from ilp_charts.expressions import LAMBDA, constants, head_of
from ilp_charts.lessons import Course, Lesson
from ilp_charts.notations import Notation
from ilp_charts.notations.logic import is_condition
from ilp_charts.parser import ROOT
from ilp_charts.training import Trainer, passes

SPLIT_SEARCH = Search(beam=12, tries=10, viterbi=True)
SPLITTING_PASSES = 3  # Before any weight is fitted, or whole sentences would be learned by heart.
JOINT_PASSES = 1
LAST_PASSES = 2  # With only the entries in use, and those of one word and one constant.
WITH_NAME = -2.0  # What an entry loses for holding a name, since it then serves no other.
ARGUMENT = -0.05  # And for each entity in its category, so that of two splits the plainer wins.
NEW = -0.15  # What a split loses for each entry that the lexicon does not have.

_SETS = (SET, "S/NP", r"S\NP")
_ARTICLE = {each: [shift("indefinite", "NP", meaning("λg.a(λx.g(x))"))] for each in _SETS}


class Ubl(Ccg):
    """Its categories say no more than their types: NP for an entity, and S for a truth value."""

    search = Search(beam=12, margin=8)
    sentences: ClassVar[Mapping[str, Rule]] = dict.fromkeys(("S", "NP", *_SETS), ROOT)

    def shifts(self) -> Sequence[Shifts]:
        """Return the unspoken article."""
        return (_ARTICLE,)

    @classmethod
    def learn(cls, course: Course) -> tuple[Self, Collection[int]]:
        """Return the parser that a course gives, and the lessons that it can derive."""
        parser = cls(course.notation, course.spellings)
        splitter, trainer = Splitter(parser, Aligner.of(course)), Trainer(parser)
        parser.weights |= first_skips(course)
        for lesson in course.lessons:
            splitter.add(Entry(lesson.question.words, _sentence(lesson)))
        for lesson in passes(course, SPLITTING_PASSES, "Splitting"):
            splitter.split(lesson)
        for lesson in passes(course, JOINT_PASSES, "Splitting and weighing"):
            splitter.split(lesson)
            trainer.step(lesson)
        used = [
            entry
            for lesson in course.lessons
            for best in parser.derive(lesson, SPLIT_SEARCH)[1][:1]
            for entry, _ in entries_in(best.item, lesson.question)
        ]
        plain = [
            e for e in parser.lexicon if len(e.words) == len(constants(e.category.meaning)) == 1
        ]
        parser.lexicon = type(parser.lexicon)([*used, *plain])
        return parser, trainer.fit(course, LAST_PASSES).keys()


class FactoredUbl(Ubl):
    """FUBL (2011): the same, with each entry factored into a lexeme and a template."""

    def __init__(self, notation: Notation, spellings: Mapping[str, str]) -> None:
        super().__init__(notation, spellings)
        self.lexicon = FactoredLexicon()


def _sentence(lesson: Lesson) -> Category:
    form = lesson.meaning
    return Category(SET if head_of(form) == LAMBDA else "S" if is_condition(form) else "NP", form)


class _Cover(NamedTuple):
    """Some entries, and their score on a span whose other words are skipped."""

    score: float
    entries: tuple[Entry, ...]


class Splitter:
    """NEW-LEX: finds the splits that would raise the score of a lesson's best right parse most."""

    def __init__(self, parser: Ubl, aligner: Aligner) -> None:
        self.parser, self.aligner = parser, aligner

    def add(self, entry: Entry) -> None:
        """Add an entry to the lexicon, with its first weight."""
        if entry not in (lexicon := self.parser.lexicon):
            lexicon.add(entry)
            self.parser.weights.setdefault(lexicon.features(entry)[0], self._first_weight(entry))

    def split(self, lesson: Lesson) -> None:
        """Add, for each node of the parse, the one or two entries that would best replace it."""
        for root in self.parser.derive(lesson, SPLIT_SEARCH)[1][:1]:
            for item in derivation(root.item)[1:]:
                best = max(self._covers(lesson, item), key=lambda each: each.score, default=None)
                for entry in best.entries if best and best.score > item.score else ():
                    self.add(entry)

    def _covers(self, lesson: Lesson, item: Item) -> Iterator[_Cover]:
        skips = [self.parser.weights.get(e or "", 0.0) for e in self.parser.skips(lesson.question)]

        @cache
        def cover(category: Category, start: int, end: int) -> _Cover | None:
            """Return the best single entry for a span, which may leave out words at its ends."""
            found = (
                _Cover(score + sum(skips[start:first]) + sum(skips[last:end]), entries)
                for first, last in _phrases(lesson, category, start, end)
                for score, entries in [self._entry(lesson, category, first, last)]
            )
            return max(found, key=lambda each: each.score, default=None)

        whole, start, end = Category(item.syntax, item.meaning), item.start, item.end
        if merged := cover(whole, start, end):
            yield merged
        for left, right in splits(whole) if len(constants(item.meaning)) > 1 else ():
            for middle in range(start + 1, end):
                if (one := cover(left, start, middle)) and (other := cover(right, middle, end)):
                    yield _Cover(one.score + other.score, one.entries + other.entries)

    def _entry(self, lesson: Lesson, category: Category, start: int, end: int) -> _Cover:
        parser, entry = self.parser, Entry(lesson.question.words[start:end], category)
        if name := next((e for e in lesson.names if e.constant == category.meaning), None):
            features = parser.name_rule(lesson.question, name, "NP").features
        elif entry in parser.lexicon:
            features = parser.lexicon.features(entry)
        else:
            return _Cover(NEW + self._first_weight(entry), (entry,))
        return _Cover(sum(parser.weights.get(each, 0.0) for each in features), ())

    def _first_weight(self, entry: Entry) -> float:
        symbols = constants(entry.category.meaning)
        names = sum(self.parser.notation.symbol(each) != each for each in symbols)
        return (
            first_weight(entry, self.aligner)
            + WITH_NAME * names
            + ARGUMENT * entry.category.syntax.count("NP")
        )


def _phrases(lesson: Lesson, category: Category, start: int, end: int) -> list[tuple[int, int]]:
    """Return the phrases within a span that may have a category. A name stays with its words."""
    symbols = constants(category.meaning)
    inside = [each for each in lesson.names if each.start < end and start < each.end]
    named = {each.constant for each in lesson.names}.intersection(symbols)
    if not symbols or named != {each.constant for each in inside}:
        return []
    first, last = (inside[0].start, inside[-1].end) if inside else (end - 1, start + 1)
    if isinstance(category.meaning, str) and inside:
        return [(first, last)] if len(inside) == 1 and start <= first and last <= end else []
    return [(a, b) for a in range(start, first + 1) for b in range(max(last, a + 1), end + 1)]
