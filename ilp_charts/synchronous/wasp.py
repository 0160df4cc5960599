"""A synchronous grammar as a parser, and how WASP learns one."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from heapq import nlargest
from typing import Any, NamedTuple, Self

import msgspec

from ilp_charts import notations
from ilp_charts.alignment import Aligner
from ilp_charts.chart import Chart, Item, Proposal, Rule, Search, derivation
from ilp_charts.expressions import applied, constants, expression_from
from ilp_charts.lessons import Course, Question
from ilp_charts.notations import Notation
from ilp_charts.parser import ROOT, ChartParser
from ilp_charts.synchronous.extraction import SynchronousRule, extract, is_nonterminal
from ilp_charts.synchronous.links import ALIGNMENTS, affinities, best_links, prior, productions_of
from ilp_charts.training import Trainer

PASSES = 3  # With all the rules, and again with those that are kept.
PREFIXES = 24  # Partly matched patterns that a span keeps.


@dataclass(slots=True)
class _Trie:
    """The rules whose pattern ends here, and the longer patterns by their next token."""

    rules: list[Rule] = field(default_factory=list)
    longer: dict[str, "_Trie"] = field(default_factory=dict)


class _Prefix(NamedTuple):
    """The start of some patterns, matched. `best` is its score with the best of its children."""

    best: float
    score: float
    trie: _Trie
    skipped: tuple[int, ...]
    children: tuple[list[Item], ...]


class Wasp(ChartParser):
    """A weighted synchronous context-free grammar. Any word may fall in a gap."""

    search = Search(beam=12, margin=9)
    notation_of = staticmethod(notations.productions)

    def __init__(self, notation: Notation, spellings: Mapping[str, str]) -> None:
        super().__init__(notation, spellings)
        self.grammar: dict[SynchronousRule, Rule] = {}
        self.starts: dict[str, Rule] = {}
        self._trie = _Trie()

    @classmethod
    def learn(cls, course: Course) -> tuple[Self, Collection[int]]:
        """Return the parser that a course gives, and the lessons that it can derive."""
        notation, aligner = course.notation, Aligner.of(course)
        parser = cls(notation, course.spellings)
        uses = Counter[SynchronousRule]()
        for done, lesson in enumerate(course.lessons, 1):
            root, affinity = productions_of(lesson), affinities(lesson, notation, aligner)
            for links in best_links(lesson, root, affinity):
                for rule in extract(lesson, root, links, notation, affinity):
                    parser.add(rule)
                    uses[rule] += 1
            parser.starts[notation.nonterminal(lesson.meaning)] = ROOT
            course.progress("Extracting rules", done, len(course.lessons))
        for rule, count in uses.items():
            parser.weights[str(rule)] = prior(count)
        trainer = Trainer(parser)
        derived = trainer.fit(course, PASSES)
        used = {each.edges[0].rule for root in derived.values() for each in derivation(root)}
        kept = [r for r, each in parser.grammar.items() if each in used or uses[r] > ALIGNMENTS]
        parser.grammar, parser._trie = {}, _Trie()
        for rule in kept:
            parser.add(rule)
        return parser, trainer.fit(course, PASSES).keys()

    def add(self, rule: SynchronousRule) -> None:
        """Add a rule, unless the grammar has it."""
        if rule not in self.grammar:
            trie = self._trie
            for token in rule.pattern:
                trie = trie.longer.setdefault(token, _Trie())
            words = [each for each in rule.pattern if not is_nonterminal(each)]
            symbols = list(map(self.notation.symbol, constants(rule.meaning)))
            features = (str(rule), "rule", *(f"{w} with {s}" for w in words for s in symbols))
            build = partial(applied, rule.meaning)
            self.grammar[rule] = Rule(str(rule), rule.nonterminal, build, features)
            trie.rules.append(self.grammar[rule])

    def fill(self, question: Question, chart: Chart) -> list[Item]:
        """Match the patterns from left to right, as Earley's algorithm does."""
        nothing = [_Prefix(0, 0, self._trie, (), ())]
        prefixes = {(start, start): nothing for start in range(chart.length)}
        scores: dict[Rule, float] = {}

        def proposals(found: list[_Prefix]) -> Iterator[Proposal]:
            for each in found:
                for rule in each.trie.rules:
                    if rule not in scores:
                        scores[rule] = chart.score(rule.features)
                    yield each.score + scores[rule], rule, each.skipped, each.children

        for start, end in chart.spans():
            found = []
            for middle in range(start, end):
                before = prefixes[start, middle]
                found += _with_word(before, question.words[end - 1], middle, end - 1, chart)
                if middle > start:
                    found += _with_child(before, chart.cells[middle, end])
            chart.fill(start, end, [*proposals(found), *self._names(question, chart, start, end)])
            chart.fill(start, end, [*proposals(_with_child(nothing, chart.cells[start, end]))])
            found += _with_child(nothing, chart.cells[start, end])
            open_ended = (each for each in found if each.trie.longer)
            prefixes[start, end] = nlargest(PREFIXES, open_ended, key=lambda each: each.best)
        return chart.roots(self.starts)

    def _names(self, question: Question, chart: Chart, start: int, end: int) -> Iterator[Proposal]:
        for name in question.names:
            if (
                name.end == end
                and name.start >= start
                and (gap := chart.gap(start, name.start)) is not None
            ):
                rule = self.name_rule(question, name, self.notation.nonterminal(name.constant))
                yield gap + chart.score(rule.features), rule, tuple(range(start, name.start)), ()

    def rules(self) -> str:
        """Return the rules with their weights, the heaviest first."""
        weighed = [
            (sum(self.weights.get(each, 0) for each in rule.features), rule.name)
            for rule in self.grammar.values()
        ]
        return "\n".join(f"{weight:+6.2f}  {name}" for weight, name in sorted(weighed)[::-1])

    def grammar_data(self) -> Any:
        """Return the start symbols and the rules."""
        return [list(self.starts), [(r.nonterminal, r.pattern, r.meaning) for r in self.grammar]]

    def load_grammar(self, data: Any) -> None:
        """Take up the start symbols and the rules."""
        shape = tuple[list[str], list[tuple[str, tuple[str, ...], Any]]]
        starts, rules = msgspec.convert(data, shape)
        self.starts = dict.fromkeys(starts, ROOT)
        for nonterminal, pattern, meaning in rules:
            self.add(SynchronousRule(nonterminal, pattern, expression_from(meaning)))


class LambdaWasp(Wasp):
    """The same, on logical forms: its rules bind variables and pass them to their children."""

    notation_of = staticmethod(notations.logic)


def _with_word(
    found: list[_Prefix], word: str, start: int, end: int, chart: Chart
) -> list[_Prefix]:
    """Return the prefixes that go on with a word, after a gap."""
    longer = [(each, trie) for each in found if (trie := each.trie.longer.get(word))]
    if not longer or (gap := chart.gap(start, end)) is None:
        return []
    skipped = tuple(range(start, end))
    return [
        _Prefix(each.best + gap, each.score + gap, trie, each.skipped + skipped, each.children)
        for each, trie in longer
    ]


def _with_child(found: list[_Prefix], cell: Mapping[str, list[Item]]) -> list[_Prefix]:
    """Return the prefixes that go on with a constituent of a cell."""
    return [
        _Prefix(each.best + items[0].score, each.score, trie, each.skipped, (*each.children, items))
        for nonterminal, items in cell.items()
        for each in found
        if (trie := each.trie.longer.get(nonterminal))
    ]
