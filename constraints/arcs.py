"""An inventory as arrays, so that all well-typed edges of a sentence are found at once."""

import numpy as np
from numpy.typing import NDArray

from grammars.queries.inventory import Inventory
from grammars.queries.symbols import SAME, Link, Role, Symbol

Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]
Scores = NDArray[np.float64]


class Arcs:
    """Frames are known by their place in `frames`, and links by their place in `links`."""

    def __init__(self, inventory: Inventory) -> None:
        frames = self.frames = inventory.frames
        self.least = np.array([frame.least for frame in frames])
        self.most = np.array([frame.most for frame in frames])
        self.is_answer = np.array([inventory.is_answer(frame) for frame in frames])
        self.needs_mention = np.array([f.symbol.role in (Role.NAME, Role.LITERAL) for f in frames])
        self.is_polymorphic = np.array(
            [f.symbol.role in (Role.NOT, Role.OR, Role.BOTH, Role.EACH) for f in frames]
        )
        self.is_noun = np.array([f.symbol.role in (Role.NAME, Role.KIND) for f in frames])
        self._is_kind = np.array([frame.symbol.role is Role.KIND for frame in frames])
        types = inventory.signature.types
        self._is_type = self._is_kind & [frame.symbol.name in types for frame in frames]
        self.frames_of = {
            symbol: np.flatnonzero([frame.symbol == symbol for frame in frames])
            for symbol in inventory.symbols.values()
        }
        self.output = np.array([inventory.outputs.index(frame.gives) for frame in frames])
        found = inventory.link_table
        self.links: list[Link] = list(inventory.all_links)
        numbers = {link: number for number, link in enumerate(self.links)}
        self.links_with = {
            symbol: np.flatnonzero(
                [any(_alike(step, symbol) for step in link) for link in self.links]
            )
            for symbol in inventory.symbols.values()
        }
        self.category_nouns = inventory.category_nouns
        self._same = numbers[SAME]
        self._links = np.array([numbers[link] for links in found for link in links])
        self._counts = np.array(list(map(len, found))).reshape(len(frames), -1)
        self._firsts = self._counts.cumsum().reshape(self._counts.shape) - self._counts

    def between(self, frames: Indices, allowed: Flags) -> tuple[Indices, Indices, Indices]:
        """Return the parent, the child and the link of each edge among nodes with these frames."""
        cells = np.ix_(frames, self.output[frames])
        counts = (self._counts[cells] * allowed).ravel()
        pairs = np.repeat(np.arange(counts.size), counts)
        nth = np.arange(pairs.size) - (counts.cumsum() - counts)[pairs]
        parents, children = np.divmod(pairs, len(frames))
        links = self._links[self._firsts[cells].ravel()[pairs] + nth]
        # A type below a noun of that type adds nothing, and would let any word pad a tree.
        idle = (
            (links == self._same) & self._is_kind[frames[parents]] & self._is_type[frames[children]]
        )
        return parents[~idle], children[~idle], links[~idle]


def _alike(step: Symbol, symbol: Symbol) -> bool:
    return step.role is symbol.role and step.name == symbol.name
