"""Links each word of a lesson to at most one production of its meaning."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from heapq import nlargest

from ilp_charts.alignment import Aligner
from ilp_charts.expressions import UNSPOKEN, Expression, arguments_of, head_of
from ilp_charts.lessons import Lesson, Named
from ilp_charts.notations import Notation

ALIGNMENTS = 5  # That are kept for each lesson.
BEAM = 40
CHOICES = 4  # Productions that are tried for a word.
UNLINKED = 0.08  # The affinity of a word with nothing.
# Model 1 knows nothing of order. These stand in for the fertility and distortion of later models.
SECOND_WORD = -1.5  # For a word whose production has one already.
APART = -1.5  # And more, if that is not the word before.
DISTANCE = -0.3  # For each edge of the tree between the productions of two words in a row.


@dataclass(eq=False)
class Production:
    """A node of a meaning. `path` leads down to it, and a `name` gives it its words."""

    term: Expression
    path: tuple[int, ...]
    children: list["Production"] = field(default_factory=list)
    name: Named | None = None

    def __iter__(self) -> Iterator["Production"]:
        yield self
        for child in self.children:
            yield from child

    @property
    def symbol(self) -> str | None:
        """The constant that words may stand for, if there is one."""
        head = head_of(self.term)
        return head if isinstance(head, str) and head not in UNSPOKEN else None


Links = Mapping[int, Production]
"""The production of each word that has one, by the word's position."""

Affinity = Callable[[int, str], float]
"""How well the word at a position goes with a constant."""


def productions_of(lesson: Lesson) -> Production:
    """Return the tree of a lesson's meaning, with the names in their places."""
    names = list(lesson.names)

    def node(term: Expression, path: tuple[int, ...]) -> Production:
        if name := next((each for each in names if each.constant == term), None):
            names.remove(name)
        below = [node(each, (*path, place)) for place, each in enumerate(arguments_of(term))]
        return Production(term, path, below, name)

    return node(lesson.meaning, ())


def affinities(lesson: Lesson, notation: Notation, aligner: Aligner) -> Affinity:
    """Return how well each of a lesson's words goes with each constant."""
    words = lesson.question.words
    return lambda index, constant: aligner.affinity(words[index], notation.symbol(constant))


def prior(uses: int) -> float:
    """Return the first weight of a rule that so many alignments gave."""
    return math.log(uses / ALIGNMENTS) / 2


def best_links(lesson: Lesson, root: Production, affinity: Affinity) -> list[Links]:
    """Return the best few alignments, found by a beam search from left to right."""
    named = {i: node for node in root if node.name for i in range(node.name.start, node.name.end)}
    symbols = {node: node.symbol for node in root if node.symbol and not node.name}
    beam: list[tuple[float, dict[int, Production]]] = [(0.0, {})]
    for index in range(len(lesson.question.words)):
        if index in named:
            choices, longer = [(0.0, named[index])], []
        else:
            scored = ((affinity(index, symbol), node) for node, symbol in symbols.items())
            likely = nlargest(CHOICES, scored, key=lambda each: each[0])
            choices = [(math.log(value / UNLINKED), node) for value, node in likely if value]
            longer = list(beam)
        longer += (
            (score + gain + _order_score(links, index, node), links | {index: node})
            for score, links in beam
            for gain, node in choices
        )
        beam = nlargest(BEAM, longer, key=lambda each: each[0])
    return [links for _, links in beam[:ALIGNMENTS]]


def _order_score(links: Links, index: int, node: Production) -> float:
    if not links:
        return 0
    if node in links.values() and not node.name:
        return SECOND_WORD + APART * (links.get(index - 1) is not node)
    one, other = links[max(links)].path, node.path
    shared = next((i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), None)
    shared = min(len(one), len(other)) if shared is None else shared
    return DISTANCE * (len(one) + len(other) - 2 * shared)
