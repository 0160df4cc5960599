"""A weighted CCG as a parser: CKY over a lexicon, the combinators and some type-changing rules."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar

import msgspec

from ilp_charts import notations
from ilp_charts.ccg.combinators import combinators
from ilp_charts.ccg.lexicon import Category, Entry, Lexicon
from ilp_charts.chart import Chart, Item, Proposal, Rule, derivation, own_words
from ilp_charts.expressions import Expression, applied, expression_from
from ilp_charts.lessons import Question
from ilp_charts.notations import Notation
from ilp_charts.parser import ChartParser

Shifts = Mapping[str, Sequence[Rule]]
"""The type-changing rules that apply to each category."""


def shift(name: str, syntax: str, function: Expression) -> Rule:
    """Return the rule that changes a constituent's category, and applies a function to it."""
    return Rule(name, syntax, partial(applied, function), (name,))


class Ccg(ChartParser):
    """`sentences` has a rule for each category that a whole question may have.

    While it learns, some entries that are not in the `lexicon` may be `proposed` for each span.
    """

    notation_of = staticmethod(notations.logic)
    sentences: ClassVar[Mapping[str, Rule]]
    relaxed: ClassVar[bool] = False

    def __init__(self, notation: Notation, spellings: Mapping[str, str]) -> None:
        super().__init__(notation, spellings)
        self.lexicon = Lexicon()
        self.proposed: Mapping[tuple[int, int], list[tuple[float, Rule]]] = {}

    def shifts(self) -> Sequence[Shifts]:
        """Return the type-changing rules, in the order in which they may follow one another."""
        return ()

    def entries(
        self, question: Question, chart: Chart, start: int, end: int
    ) -> list[tuple[float, Rule]]:
        """Return the lexical entries for some words, each with its score."""
        names = (each for each in question.names if (each.start, each.end) == (start, end))
        rules = [self.name_rule(question, each, "NP") for each in names]
        rules += self.lexicon.rules(question.words[start:end])
        return [(chart.score(each.features), each) for each in rules] + self.proposed.get(
            (start, end), []
        )

    def fill(self, question: Question, chart: Chart) -> list[Item]:
        """Fill each span with lexical entries and combinations, and then with their shifts."""
        entries = {span: self.entries(question, chart, *span) for span in chart.spans()}
        shifts = self.shifts()
        for start, end in chart.spans():
            proposals: list[Proposal] = [
                (gap + score, rule, tuple(range(start, first)), ())
                for first in range(start, end)
                if entries[first, end] and (gap := chart.gap(start, first)) is not None
                for score, rule in entries[first, end]
            ]
            proposals += self._combinations(chart, start, end)
            chart.fill(start, end, proposals)
            for layer in shifts if proposals else ():
                proposals = [
                    (chart.score(rule.features), rule, (), (items,))
                    for syntax, items in chart.cells[start, end].items()
                    for rule in layer.get(syntax, ())
                ]
                chart.fill(start, end, proposals)
        return chart.roots(self.sentences)

    def _combinations(self, chart: Chart, start: int, end: int) -> Iterator[Proposal]:
        weights, relaxed = chart.weights, self.relaxed
        for middle in range(start + 1, end):
            if rights := chart.cells[middle, end].items():
                for left, lefts in chart.cells[start, middle].items():
                    for right, items in rights:
                        for rule in combinators(left, right, relaxed):
                            yield weights.get(rule.features[0], 0.0), rule, (), (lefts, items)

    def rules(self) -> str:
        """Return the lexicon, with each entry's weight."""
        weighed = [
            (
                entry.words,
                -sum(self.weights.get(f, 0) for f in self.lexicon.features(entry)),
                str(entry),
            )
            for entry in self.lexicon
        ]
        return "\n".join(f"{-cost:+6.2f}  {entry}" for _, cost, entry in sorted(weighed))

    def grammar_data(self) -> Any:
        """Return the lexicon."""
        return [(entry.words, *entry.category) for entry in self.lexicon]

    def load_grammar(self, data: Any) -> None:
        """Take up a lexicon."""
        for words, syntax, meaning in msgspec.convert(data, list[tuple[tuple[str, ...], str, Any]]):
            self.lexicon.add(Entry(words, Category(syntax, expression_from(meaning))))


def entries_in(root: Item, question: Question) -> Iterator[tuple[Entry, Item]]:
    """Yield the lexical entries of a best derivation, but for the names."""
    for item in derivation(root):
        if not item.edges[0].children:
            words = own_words(item)
            span = (words[0], item.end, item.meaning)
            if all((each.start, each.end, each.constant) != span for each in question.names):
                phrase = question.words[words[0] : item.end]
                yield Entry(phrase, Category(item.syntax, item.meaning)), item
