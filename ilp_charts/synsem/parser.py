"""Gives words their predicates, composes these up the syntax tree, and learns which to choose."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any, Self

import msgspec

from grammars.errors import InputError
from ilp_charts import notations
from ilp_charts.alignment import Aligner
from ilp_charts.chart import Chart, Item, Proposal, Rule, Search, constant, derivation
from ilp_charts.expressions import (
    MACRO,
    OPEN,
    Expression,
    applied,
    closed,
    constants,
    expression_from,
    remembered,
    shown,
)
from ilp_charts.lessons import Course, Lesson, Question
from ilp_charts.notations import Notation
from ilp_charts.parser import ChartParser
from ilp_charts.synchronous.extraction import cuts, fragment, holes_below
from ilp_charts.synchronous.links import ALIGNMENTS, affinities, best_links, prior, productions_of
from ilp_charts.synsem.composition import NOTHING, compositions, held, opened
from ilp_charts.synsem.syntax import Counts, Pcfg, Phrase, count_rules, read_syntax
from ilp_charts.training import Trainer

PASSES = 3  # With all the predicates, and again with those that are kept.
MACRO_COST = -1.0  # The first weight of holding a piece for later.
PAIRS = 60  # Of the children's meanings, so many pairs are composed.
NAME = "<name>"

_FINISH = Rule("", "", lambda meaning: closed(meaning) if len(held(meaning)) == 1 else None)


class SynSem(ChartParser):
    """`lexicon` has each word's predicates. `pcfg` parses a question that comes without a tree."""

    search = Search(beam=20, margin=10)
    reads_syntax = True
    notation_of = staticmethod(notations.productions)

    def __init__(self, notation: Notation, spellings: Mapping[str, str]) -> None:
        super().__init__(notation, spellings)
        self.lexicon: dict[str, list[Expression]] = {}
        self.syntax_rules: Counts = {}
        self.pcfg = Pcfg({})
        self._syntax = remembered(self._syntax_of)

    @classmethod
    def learn(cls, course: Course) -> tuple[Self, Collection[int]]:
        """Return the parser that a course gives, and the lessons that it can derive."""
        parser, aligner = cls(course.notation, course.spellings), Aligner.of(course)
        questions = [each.question for each in course.lessons if each.question.syntax]
        if not questions:
            raise InputError(
                "SynSem composes meanings up a syntax tree, and no example has one. Give some a "
                "field 'syntax', such as (NP (NNS rivers) (PP (IN in) (NNP Ohio)))."
            )
        parser.syntax_rules = count_rules((parser._syntax(q), parser._masked(q)) for q in questions)
        parser.pcfg = Pcfg(parser.syntax_rules)
        uses = Counter(
            pair for each in course.lessons for pair in _predicates(each, course, aligner)
        )
        parser._set_lexicon(uses)
        parser.weights = {_entry(*pair): prior(n) for pair, n in uses.items()}
        parser.weights[MACRO] = MACRO_COST
        trainer = Trainer(parser)
        roots = trainer.fit(course, PASSES).values()
        used = {each.edges[0].rule.name for root in roots for each in derivation(root)}
        parser._set_lexicon([p for p in uses if _entry(*p) in used or uses[p] > ALIGNMENTS])
        return parser, trainer.fit(course, PASSES).keys()

    def _set_lexicon(self, entries: Collection[tuple[str, Expression]]) -> None:
        self.lexicon = {}
        for word, predicate in entries:
            self.lexicon.setdefault(word, []).append(predicate)

    def _masked(self, question: Question) -> list[str]:
        """Return a question's words, with one token for all the words that are only names."""
        named = {index for each in question.names for index in range(each.start, each.end)}
        words = enumerate(question.words)
        return [
            NAME if index in named and word not in self.known else word for index, word in words
        ]

    def _syntax_of(self, question: Question) -> Phrase:
        if question.syntax:
            return read_syntax(question.syntax, question.typed)
        return self.pcfg.parse(self._masked(question))

    def fill(self, question: Question, chart: Chart) -> list[Item]:
        """Fill only the spans that are phrases of the question's syntax tree."""
        admits, found = chart.search.admits, dict[Phrase, list[Item]]()
        chart.search = replace(chart.search, admits=lambda m: all(map(admits, held(m))))
        for phrase in (syntax := self._syntax(question)):
            if phrase.children:
                proposals = self._composed(
                    phrase, found[phrase.children[0]], found[phrase.children[1]], chart
                )
                if phrase is syntax:  # Nothing is left to wait for.
                    proposals = (each for each in proposals if _FINISH.build(each[1].build()))
            else:
                proposals = self._lexical(phrase, question, chart)
            found[phrase] = chart.best(phrase.start, phrase.end, list(proposals))
        whole = found[syntax]
        chart.search = replace(chart.search, admits=admits)
        return chart.best(0, chart.length, [(0, _FINISH, (), (whole,))] if whole else [])

    def _lexical(self, word: Phrase, question: Question, chart: Chart) -> Iterator[Proposal]:
        """Yield a word's predicates. A name stands on its first word, and the others are silent."""
        index, words = word.start, ("", *question.words, "")
        before, text, after = words[index : index + 3]
        rules = []
        for predicate in self.lexicon.get(text, ()):
            name = shown(predicate)
            around = (f"{name} after {before}", f"{name} before {after}", f"{name} as {word.label}")
            symbols = (f"{text} with {each}" for each in constants(predicate))
            features = (_entry(text, predicate), "predicate", *around, *symbols)
            rules.append(Rule(features[0], word.label, constant(predicate), features))
        for each in question.names:
            if each.start == index:
                rules.append(self.name_rule(question, each, word.label))
            elif each.start < index < each.end:
                rules.append(Rule("name", word.label, constant(NOTHING), ("rest of a name",)))
        if (feature := chart.skips[index]) is not None:
            features = (feature, f"skip {word.label}", f"{feature} before {after}")
            rules.append(Rule("no predicate", word.label, constant(NOTHING), features))
        return ((chart.score(each.features), each, (), ()) for each in rules)

    def _composed(
        self, phrase: Phrase, lefts: list[Item], rights: list[Item], chart: Chart
    ) -> Iterator[Proposal]:
        pairs = sorted(
            ((a, b) for a in lefts for b in rights), key=lambda p: -p[0].score - p[1].score
        )
        symbol = self.notation.symbol
        for left, right in pairs[:PAIRS]:
            if NOTHING in (left.meaning, right.meaning):
                meaning = right.meaning if left.meaning == NOTHING else left.meaning
                yield 0, Rule("passing up", phrase.label, constant(meaning)), (), ([left], [right])
                continue
            for meaning, made in compositions(left.meaning, right.meaning).items():
                names, features = (
                    list[str](),
                    [MACRO, f"{MACRO} in {phrase.label}"] * (len(held(meaning)) - 1),
                )
                for leftward, (parent, place, child) in made:
                    rule = f"{symbol(parent)} {place} from the {'left' if leftward else 'right'}"
                    names.append(f"{rule}: {symbol(child)}")
                    features += (
                        names[-1],
                        rule,
                        f"{rule} in {phrase.label}",
                        f"leftward {leftward}",
                    )
                name = "; ".join(names) or "a macro-predicate"
                yield (
                    chart.score(features),
                    Rule(name, phrase.label, constant(meaning), tuple(features)),
                    (),
                    ([left], [right]),
                )

    def rules(self) -> str:
        """Return the semantic lexicon and the composition rules, with their weights."""
        entries = [
            _entry(word, each) for word in sorted(self.lexicon) for each in self.lexicon[word]
        ]
        composing = [
            n
            for n, weight in sorted(self.weights.items())
            if weight > 0 and " from the " in n and ": " in n
        ]
        return "\n".join(
            f"{self.weights.get(each, 0):+6.2f}  {each}" for each in (*entries, *composing)
        )

    def grammar_data(self) -> Any:
        """Return the lexicon, and the counts of the syntax rules."""
        return [self.lexicon, self.syntax_rules]

    def load_grammar(self, data: Any) -> None:
        """Take up the lexicon, and the counts of the syntax rules."""
        lexicon, self.syntax_rules = msgspec.convert(data, tuple[dict[str, list[Any]], Counts])
        self.lexicon = {word: list(map(expression_from, each)) for word, each in lexicon.items()}
        self.pcfg = Pcfg(self.syntax_rules)


def _entry(word: str, predicate: Expression) -> str:
    return f"{word} := {shown(predicate)}"


def _predicates(
    lesson: Lesson, course: Course, aligner: Aligner
) -> Iterator[tuple[str, Expression]]:
    """Yield each word with its predicate, in each of a lesson's best alignments."""
    words, root = lesson.question.words, productions_of(lesson)
    affinity = affinities(lesson, course.notation, aligner)
    for links in best_links(lesson, root, affinity):
        tops = cuts(root, links, affinity, contiguous=False)
        for top, below in tops.items():
            holes = list(holes_below(top, tops))
            if not top.name and (own := set(below).difference(*(tops[each] for each in holes))):
                best = max(
                    sorted(own), key=lambda index: affinity(index, links[index].symbol or "")
                )
                yield words[best], opened(applied(fragment(top, holes), *[OPEN] * len(holes)))
