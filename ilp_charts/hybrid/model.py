"""The generative model, and its training by inside-outside EM.

A production chooses its children, their order, and for each child a pattern: whether words come
before it and after it. It then chooses each run of words, by a mix of unigrams and bigrams. A
production without children has one run.

The inside probabilities of a node are a matrix over the start and the end of its words, so to put
two things side by side is to multiply their matrices.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import reduce
from itertools import permutations
from math import factorial

import numpy as np
from numpy.typing import NDArray

from ilp_charts.hybrid.trees import Tree, head

Array = NDArray[np.float64]

EDGE = ""  # Before the first word of a run, and after its last.
PATTERNS = ("Y", "Yw", "wY", "wYw")  # Y is the child, and w a run of words.
BIGRAM_DOUBT = 3.0  # A word's successors are trusted by half once it has been seen so often.
UNIGRAM_DOUBT = 3.0  # The same, for a symbol's words against the words of all.
PATTERN_DOUBT = 0.2


@dataclass
class Counts:
    """Expected counts. `bigrams` are by symbol, word and next word, and the rest by production."""

    bigrams: dict[str, dict[str, dict[str, float]]] = field(default_factory=dict)
    patterns: dict[str, list[float]] = field(default_factory=dict)
    orders: dict[str, dict[str, float]] = field(default_factory=dict)


class Model:
    """The probabilities that some counts give. With none, all choices are equally likely."""

    def __init__(self, counts: Counts, bigrams: bool = True) -> None:
        self.counts, self._doubt = counts, BIGRAM_DOUBT if bigrams else np.inf
        self._unigrams: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        self._anywhere: dict[str, float] = defaultdict(float)
        for symbol, rows in counts.bigrams.items():
            for word, count in (pair for row in rows.values() for pair in row.items()):
                self._unigrams[symbol][word] += count
                self._anywhere[word] += count
        self._totals = {symbol: sum(row.values()) for symbol, row in self._unigrams.items()}
        self._total = sum(self._anywhere.values()) + len(self._anywhere) + 3
        self._known: dict[tuple[str, str, str], float] = {}

    def word(self, symbol: str, before: str, word: str) -> float:
        """Return the probability of the next word of a run, or of its end."""
        if (found := self._known.get((symbol, before, word))) is None:
            anywhere = (self._anywhere.get(word, 0) + 1) / self._total
            own = self._unigrams[symbol].get(word, 0) + UNIGRAM_DOUBT * anywhere
            found = own / (self._totals.get(symbol, 0) + UNIGRAM_DOUBT)
            if row := self.counts.bigrams.get(symbol, {}).get(before):
                found += (row.get(word, 0) - found * (seen := sum(row.values()))) / (
                    seen + self._doubt
                )
            if len(self._known) < 1_000_000:
                self._known[symbol, before, word] = found
        return found

    def runs(self, symbols: Sequence[str], words: Sequence[str]) -> Array:
        """Return, by symbol, start and end, the probability of each run of a sentence's words."""
        size, word = len(words), self.word
        first, last, onward = np.zeros((3, len(symbols), size + 1))
        first[:, :-1] = [[word(symbol, EDGE, each) for each in words] for symbol in symbols]
        last[:, 1:] = [[word(symbol, each, EDGE) for each in words] for symbol in symbols]
        steps = [[word(symbol, *words[i : i + 2]) for i in range(size - 1)] for symbol in symbols]
        onward[:, 1:size] = np.log(steps).cumsum(1)
        within = np.minimum(np.roll(onward, 1, 1)[:, None, :] - onward[:, :, None], 0)
        return np.triu(first[:, :, None] * np.exp(within) * last[:, None, :], 1)

    def patterns(self, slot: str) -> Array:
        """Return the probability of each of the `PATTERNS` around the child in a slot."""
        counts = np.array(self.counts.patterns.get(slot, [0.0] * 4)) + PATTERN_DOUBT
        shares: Array = counts / counts.sum()
        return shares

    def order(self, symbol: str, order: Sequence[int]) -> float:
        """Return the probability that a production's children are spoken in some order."""
        seen = self.counts.orders.get(symbol, {})
        return (seen.get(_key(order), 0) + 1 / factorial(len(order))) / (sum(seen.values()) + 1)


def slot_name(symbol: str, place: int) -> str:
    """Return the name of one of a production's slots."""
    return f"{symbol} {place + 1}"


def _key(order: Sequence[int]) -> str:
    return " ".join(map(str, order))


def orders(children: int) -> list[tuple[int, ...]]:
    """Return the orders in which children may be spoken. Very many keep their own."""
    return list(permutations(range(children))) if children <= 3 else [tuple(range(children))]


class Expectation:
    """Adds what one sentence and its tree lead us to expect to some counts."""

    def __init__(self, model: Model, words: Sequence[str], tree: Tree, counts: Counts) -> None:
        self.model, self.words, self.counts = model, words, counts
        symbols = list(dict.fromkeys(head(node.production) for node in tree if not node.name))
        self.runs = dict(zip(symbols, model.runs(symbols, words) if symbols else (), strict=True))
        self.nothing = np.eye(len(words) + 1)
        self.uses = {symbol: np.zeros_like(self.nothing) for symbol in symbols}
        self._insides: dict[int, tuple[Array, list[Array]]] = {}
        self.probability = float(self._inside(tree)[0, -1])
        if self.probability:
            outside = np.zeros_like(self.nothing)
            outside[0, -1] = 1 / self.probability
            self._outside(tree, outside)
            self._count_words()

    def _sides(self, symbol: str) -> Iterator[tuple[Array, Array]]:
        choices = (self.nothing, self.runs[symbol])
        return ((left, right) for left in choices for right in choices)

    def _inside(self, node: Tree) -> Array:
        symbol, slots = head(node.production), list[Array]()
        for place, child in enumerate(node.children):
            below, chances = self._inside(child), self.model.patterns(slot_name(symbol, place))
            sides = zip(chances, self._sides(symbol), strict=True)
            slots.append(reduce(np.add, (p * left @ below @ right for p, (left, right) in sides)))
        inside: Array
        if node.name:
            inside = np.zeros_like(self.nothing)
            inside[node.name.start, node.name.end] = 1
        elif len(slots) > 1:
            rows = (self.model.order(symbol, o) * self._row(slots, o) for o in orders(len(slots)))
            inside = reduce(np.add, rows)
        else:
            inside = slots[0] if slots else self.runs[symbol]
        self._insides[id(node)] = inside, slots
        return inside

    def _row(self, slots: Sequence[Array], places: Sequence[int]) -> Array:
        return reduce(np.matmul, (slots[each] for each in places), self.nothing)

    def _outside(self, node: Tree, outside: Array) -> None:
        symbol, slots = head(node.production), self._insides[id(node)][1]
        if not (node.children or node.name):
            self.uses[symbol] += outside
        for place, around in enumerate(self._around(symbol, slots, outside)):
            child, slot = node.children[place], slot_name(symbol, place)
            below, down = self._insides[id(child)][0], np.zeros_like(outside)
            seen = self.counts.patterns.setdefault(slot, [0.0] * 4)
            sides = zip(self.model.patterns(slot), self._sides(symbol), strict=True)
            for index, (chance, (left, right)) in enumerate(sides):
                inward = chance * left.T @ around @ right.T
                down += inward
                seen[index] += float(np.vdot(inward, below))
                if left is not self.nothing:
                    self.uses[symbol] += chance * around @ (below @ right).T
                if right is not self.nothing:
                    self.uses[symbol] += chance * (left @ below).T @ around
            self._outside(child, down)

    def _around(self, symbol: str, slots: Sequence[Array], outside: Array) -> list[Array]:
        """Return the outside probabilities of a production's slots, and count its orders."""
        if len(slots) < 2:
            return [outside] * len(slots)
        found, seen = (
            [np.zeros_like(outside) for _ in slots],
            self.counts.orders.setdefault(symbol, {}),
        )
        for order in orders(len(slots)):
            weighted = self.model.order(symbol, order) * outside
            share = float(np.vdot(weighted, self._row(slots, order)))
            seen[_key(order)] = seen.get(_key(order), 0) + share
            for index, place in enumerate(order):
                before, after = (
                    self._row(slots, order[:index]),
                    self._row(slots, order[index + 1 :]),
                )
                found[place] += before.T @ weighted @ after.T
        return found

    def _count_words(self) -> None:
        words = self.words
        for symbol, outside in self.uses.items():
            runs, rows = outside * self.runs[symbol], self.counts.bigrams.setdefault(symbol, {})
            starts, ends = runs.sum(1), runs.sum(0)
            onward = (starts.cumsum() - ends.cumsum())[:-1] - ends[1:]
            for index, word in enumerate(words):
                after = words[index + 1] if index + 1 < len(words) else EDGE
                for one, other, count in (
                    (EDGE, word, starts[index]),
                    (word, EDGE, ends[index + 1]),
                    (word, after, onward[index]),
                ):
                    if count > 1e-4:
                        row = rows.setdefault(one, {})
                        row[other] = row.get(other, 0) + float(count)
