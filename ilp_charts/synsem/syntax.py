"""Syntax trees over a question's words: read from brackets, or found by a PCFG on the chart."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from grammars.errors import InputError
from grammars.words import squeeze
from ilp_charts.chart import Chart, Item, Proposal, Rule, Search, constant

TOP = "TOP"
SEARCH = Search(beam=20, margin=12, viterbi=True)
UNSEEN = 0.1  # The count of a word under a tag that it was never seen with, if the tag is open.
GLUE = -15.0  # The log probability of joining two constituents for which there is no rule.
LONGEST, MOST_PHRASES = 5000, 200

_BRACKETS = {"-LRB-": "(", "-RRB-": ")"}


@dataclass(frozen=True)
class Phrase:
    """A node of a binary syntax tree. A word is a leaf, labelled with its tag."""

    label: str
    start: int
    end: int
    children: tuple["Phrase", ...] = ()

    def __iter__(self) -> Iterator["Phrase"]:
        """Yield the nodes, each after its children."""
        for child in self.children:
            yield from child
        yield self


def is_tree(text: str) -> bool:
    """Return whether a text begins as a tree in brackets does."""
    return bool(re.match(r"\s*\(\s*[^\s()]*\s*\(", text))


def text_of(brackets: str) -> str:
    """Return the sentence that a tree is of."""
    return " ".join(_BRACKETS.get(each, each) for each in _read(brackets).leaves())


def read_syntax(brackets: str, words: Sequence[str]) -> Phrase:
    """Return the binary tree that some brackets give to a question's words.

    A phrase with just one child is left out, and so is a mark that the question does not have.
    A longer phrase is joined from the right, and its parts have its label with a prime.
    """
    letters = [squeeze(each) for each in words]
    position = owed = 0  # The next word, and the letters that the leaves so far have beyond it.

    def phrase(tree: Any, label: str) -> Phrase | None:
        nonlocal position, owed
        if not isinstance(tree, str):
            below = [phrase(each, tree.label()) for each in tree]
            return _joined(tree.label(), list(filter(None, below)))
        start, own = position, len(squeeze(_BRACKETS.get(tree, tree)))
        owed += own
        while position < len(words) and (
            owed > 0 or (not own and position == start and not letters[position])
        ):
            owed -= len(letters[position])
            position += 1
        return _joined(label, [Phrase(label, each, each + 1) for each in range(start, position)])

    root = phrase(_read(brackets), TOP)
    if not root or squeeze(text_of(brackets)) != "".join(letters):
        raise InputError("The words of the syntax tree are not those of the question.")
    marks = [Phrase(".", each, each + 1) for each in range(position, len(words))]
    return _joined(root.label, [root, *marks]) or root


def _read(brackets: str) -> Any:
    from nltk.tree import Tree

    if len(brackets) > LONGEST or brackets.count("(") > MOST_PHRASES:
        raise InputError(
            f"The limits of a syntax tree are {LONGEST:,} characters and {MOST_PHRASES} phrases."
        )
    try:
        return Tree.fromstring(brackets)
    except ValueError:
        raise InputError(
            "The syntax is no tree in brackets, like (NP (DT the) (NN end))."
        ) from None


def _joined(label: str, parts: Sequence[Phrase]) -> Phrase | None:
    if len(parts) < 2:
        return parts[0] if parts else None
    rest = _joined(label.rstrip("'") + "'", parts[1:])
    return rest and Phrase(label, parts[0].start, rest.end, (parts[0], rest))


Counts = dict[str, dict[str, int]]
"""For each label, how often it had each word, or each two labels with a space between."""


def count_rules(trees: Iterable[tuple[Phrase, Sequence[str]]]) -> Counts:
    """Return the rules of some trees with their words. A phrase's label also has its parent's."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)

    def visit(node: Phrase, parent: str, text: Sequence[str]) -> str:
        if not node.children:
            counts[node.label][text[node.start]] += 1
            return node.label
        label = f"{node.label}^{parent}"
        below = [visit(each, node.label.rstrip("'"), text) for each in node.children]
        counts[label][" ".join(below)] += 1
        return label

    for tree, text in trees:
        visit(tree, TOP, text)
    return {label: dict(row) for label, row in counts.items()}


class Pcfg:
    """A probabilistic context-free grammar, by the relative frequencies of some rules."""

    def __init__(self, counts: Mapping[str, Mapping[str, int]]) -> None:
        self._rules: dict[str, list[tuple[float, Rule]]] = defaultdict(list)
        self._unseen = []
        for label, row in counts.items():
            rule, total = Rule(label, label, constant("")), sum(row.values())
            for below, count in row.items():
                self._rules[below].append((math.log(count / total), rule))
            if "^" not in label:  # A tag takes new words as often as it has had a word just once.
                once = list(row.values()).count(1) + UNSEEN
                self._unseen.append((math.log(once / total), rule))
        self._glue = [(GLUE, Rule("X", "X", constant("")))]

    def parse(self, text: Sequence[str]) -> Phrase:
        """Return the likeliest tree over some words."""
        chart = Chart([None] * len(text), {}, SEARCH)
        for start, end in chart.spans():
            chart.fill(start, end, list(self._proposals(text, chart, start, end)))
        roots = [items[0] for items in chart.cells[0, len(text)].values()]
        return _phrase(max(roots, key=lambda each: each.score - GLUE * each.syntax.endswith(TOP)))

    def _proposals(
        self, text: Sequence[str], chart: Chart, start: int, end: int
    ) -> Iterator[Proposal]:
        if end == start + 1:
            for score, rule in self._rules.get(text[start]) or self._unseen or self._glue:
                yield score, rule, (), ()
        for middle in range(start + 1, end):
            glue = self._glue
            for left, lefts in chart.cells[start, middle].items():
                for right, rights in chart.cells[middle, end].items():
                    for score, rule in self._rules.get(f"{left} {right}", glue):
                        yield score, rule, (), (lefts, rights)
                    glue = []  # Only the best two are glued.


def _phrase(item: Item) -> Phrase:
    children = tuple(map(_phrase, item.edges[0].children))
    return Phrase(item.syntax.partition("^")[0], item.start, item.end, children)
