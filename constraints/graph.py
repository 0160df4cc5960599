"""The alignment graph of a sentence, in which a parse is a choice of edges."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from constraints.arcs import Indices, Scores

Tree = tuple[int, ...]
"""Some edges of a graph, in order."""


@dataclass(frozen=True)
class Graph:
    """Nodes are symbols on constituents (the paper's alpha); edges are links (its beta).

    Each node has some slots. A tree has one edge from `root`, which comes by one more slot than
    those. Each other edge leaves a slot of a node that the tree has entered, each such slot has
    from `least` to `most` children, and no two nodes share a word.
    """

    words: NDArray[np.uint64]  # By node: the words that it covers, as bits.
    owner: Indices  # By slot: its node.
    least: Indices
    most: Indices
    slot: Indices  # By edge.
    child: Indices
    score: Scores  # By edge: its own score and that of its child.

    @cached_property
    def parent(self) -> Indices:
        """By edge: the node that it leaves."""
        return np.append(self.owner, self.root)[self.slot]

    @property
    def root(self) -> int:
        """The parent of the edges that enter a tree's root; it is no node."""
        return len(self.words)

    def coverage(self) -> NDArray[np.bool_]:
        """Return, by node and word, whether the node covers the word."""
        length = int(np.bitwise_or.reduce(self.words)).bit_length()
        bits = self.words[:, None] >> np.arange(length, dtype=np.uint64)
        return np.asarray(bits & np.uint64(1), bool)

    def total(self, tree: Tree) -> float:
        """Return a tree's score."""
        return float(self.score[list(tree)].sum())
