"""The chart: for each span of words, the best few constituents, each with all its derivations.

A grammar says which rules might apply to which constituents. The chart tries these best first,
and stops when the beam is full, so most meanings are never built (Chiang's cube pruning).
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from itertools import accumulate
from typing import NamedTuple

from ilp_charts.expressions import Expression

Weights = Mapping[str, float]
"""The weight of each feature, by its name."""


@dataclass(frozen=True, slots=True, eq=False)
class Rule:
    """A way to make a constituent of some `syntax`, whose meaning it builds from its children's."""

    name: str
    syntax: str
    build: Callable[..., Expression]
    features: tuple[str, ...] = ()


class Edge(NamedTuple):
    """The last step of some derivations. Their `score` includes the children's."""

    score: float
    rule: Rule
    skipped: tuple[int, ...]
    children: tuple["Item", ...]


@dataclass(slots=True, eq=False)
class Item:
    """A constituent. Its `score` is the log of the total weight of its `edges`, the best first."""

    start: int
    end: int
    syntax: str
    meaning: Expression
    score: float
    edges: list[Edge]


Proposal = tuple[float, Rule, tuple[int, ...], tuple[Sequence[Item], ...]]
"""A step's own score, its rule, the words that it skips, and each child's choices, best first."""


@dataclass(frozen=True)
class Search:
    """How widely to look.

    A span keeps `beam` constituents, none more than `margin` below its best, and only those whose
    meaning it `admits`. For each place in the beam it `tries` so many derivations. A `viterbi`
    search keeps just the best derivation of each constituent.
    """

    beam: int
    margin: float = math.inf
    admits: Callable[[Expression], bool] = lambda _: True
    tries: int = 5
    viterbi: bool = False


class Chart:
    """`skips` has the feature of leaving out each word, or None for a word that must be used."""

    def __init__(self, skips: Sequence[str | None], weights: Weights, search: Search) -> None:
        self.length, self.skips, self.weights, self.search = len(skips), skips, weights, search
        self.cells: dict[tuple[int, int], dict[str, list[Item]]] = defaultdict(dict)
        self.items: list[Item] = []  # Each comes after its children.
        self._skipped = [0.0, *accumulate(weights.get(each or "", 0.0) for each in skips)]

    def spans(self) -> Iterable[tuple[int, int]]:
        """Return every span, after all the spans within it."""
        return ((start, end) for end in range(1, self.length + 1) for start in range(end)[::-1])

    def gap(self, start: int, end: int) -> float | None:
        """Return the score of skipping some words, if they may be skipped."""
        return None if None in self.skips[start:end] else self._skipped[end] - self._skipped[start]

    def score(self, features: Iterable[str]) -> float:
        """Return the total weight of some features."""
        weights = self.weights
        return sum([weights.get(each, 0.0) for each in features])

    def fill(self, start: int, end: int, proposals: Sequence[Proposal]) -> list[Item]:
        """Add the best of some constituents to a span's cell, by their syntax, and return them."""
        items, cell = self.best(start, end, proposals), self.cells[start, end]
        for item in items:
            cell.setdefault(item.syntax, []).append(item)
        for same in cell.values():
            same.sort(key=_worth, reverse=True)
        return items

    def best(self, start: int, end: int, proposals: Sequence[Proposal]) -> list[Item]:
        """Return the best constituents that some proposals give, best first."""
        heap = []
        for index, (score, _, _, choices) in enumerate(proposals):
            for each in choices:
                score += each[0].score
            heap.append((-score, index, (0,) * len(choices)))
        if not heap:
            return []
        heapify(heap)
        search, floor = self.search, -math.inf
        found: dict[tuple[str, Expression], Item] = {}
        for _ in range(search.beam * search.tries):
            if not heap or -heap[0][0] < floor or len(found) == search.beam:
                break
            cost, index, ranks = heappop(heap)
            _, rule, skipped, choices = proposals[index]
            children = tuple([each[rank] for each, rank in zip(choices, ranks, strict=True)])
            for place, rank in enumerate(ranks):  # Each tuple of ranks is reached in one way.
                if rank + 1 < len(choices[place]):
                    loss = children[place].score - choices[place][rank + 1].score
                    after = (*ranks[:place], rank + 1, *ranks[place + 1 :])
                    heappush(heap, (cost + loss, index, after))
                if rank:
                    break
            meaning = rule.build(*[each.meaning for each in children])
            if meaning is None or not search.admits(meaning):
                continue
            edge, key = Edge(-cost, rule, skipped, children), (rule.syntax, meaning)
            if (item := found.get(key)) is None:
                found[key] = Item(start, end, rule.syntax, meaning, -cost, [edge])
                floor = max(floor, -cost - search.margin)
            elif not search.viterbi:
                item.edges.append(edge)
                item.score += math.log1p(math.exp(-cost - item.score))
        self.items += found.values()
        return sorted(found.values(), key=_worth, reverse=True)

    def roots(self, rules: Mapping[str, Rule]) -> list[Item]:
        """Return the readings of the whole sentence, which a rule makes of each syntax in `rules`.

        A word takes with it the skipped words before it, so only those at the end are left.
        """
        proposals: list[Proposal] = [
            (gap + self.score(rule.features), rule, tuple(range(end, self.length)), (items,))
            for end in range(1, self.length + 1)
            if (gap := self.gap(end, self.length)) is not None
            for syntax, items in self.cells[0, end].items()
            if (rule := rules.get(syntax))
        ]
        return self.best(0, self.length, proposals)

    def count(self, shares: Mapping[Item, float], counts: dict[str, float]) -> None:
        """Add each feature's expected count, given a share for some roots (inside-outside)."""
        flow = defaultdict(float, shares)
        for item in reversed(self.items):
            if abs(share := flow.get(item, 0.0)) < 1e-4:
                continue
            for score, rule, skipped, children in item.edges:
                part = share * math.exp(score - item.score)
                for feature in (*rule.features, *[self.skips[each] or "" for each in skipped]):
                    counts[feature] = counts.get(feature, 0.0) + part
                for child in children:
                    flow[child] += part


def _worth(item: Item) -> float:
    return item.score


def constant(meaning: Expression) -> Callable[..., Expression]:
    """Return what builds a meaning that is known beforehand."""
    return lambda *_: meaning


def derivation(item: Item) -> list[Item]:
    """Return the constituents of an item's best derivation, from the top down."""
    return [item, *(below for child in item.edges[0].children for below in derivation(child))]


def own_words(item: Item) -> list[int]:
    """Return the positions of the words that the last step of an item's best derivation uses."""
    edge = item.edges[0]
    taken = {index for child in edge.children for index in range(child.start, child.end)}
    return sorted(set(range(item.start, item.end)) - taken - set(edge.skipped))
