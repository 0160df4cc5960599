"""From a sentence and weights to the graph of its likeliest nodes."""

from collections.abc import Collection

import numpy as np

from constraints.alignment import Alignment
from constraints.arcs import Arcs, Indices, Scores
from constraints.constituents import constituents
from constraints.contexts import contexts
from constraints.features import Features, Traits, Weights
from constraints.graph import Graph
from grammars.inventory import Trait
from grammars.sentence import Lexicon, Sentence
from grammars.symbols import Symbol

# Keeps names and seed words in the graph, even where their edges carry most of their weight.
SEED_PRIORITY = 3.0
BEST_NOUNS = 5


class Candidates:
    """All that a sentence might align to. No weight bears on it, so training keeps it."""

    def __init__(self, sentence: Sentence, lexicon: Lexicon, arcs: Arcs, traits: Traits) -> None:
        self._arcs = arcs
        spans = self._constituents = constituents(sentence, lexicon, arcs.inventory)
        unspoken = 1 << len(sentence.words)  # As if one more word, so that a tree has one at most.
        self._words = np.array(
            [(1 << e.end) - (1 << e.start) or unspoken for e in spans], np.uint64
        )
        self._seeded = np.zeros((len(spans), len(arcs.frames)), bool)
        cued = np.zeros((len(spans), len(arcs.links)), np.intp)
        for index, each in enumerate(spans):
            for symbol in each.seeds:
                self._seeded[index, arcs.frames_of[symbol]] = True
                cued[index, arcs.links_with(symbol)] = 1
        single = np.array([each.end - each.start == 1 and not each.value for each in spans])
        self._possible = self._seeded | (single[:, None] & ~arcs.has[Trait.MENTIONED])
        self._features = Features(
            contexts(sentence, spans), traits, self._seeded, cued + cued.any(axis=0)
        )

    def align(self, weights: Weights, width: int, only: Collection[Symbol] = ()) -> Alignment:
        """Return the graph of the `width` best nodes, if need be `only` of certain symbols."""
        arcs, all_features = self._arcs, self._features.of_nodes()
        all_scores = weights[all_features].sum(axis=-1, dtype=np.float64)
        kept = constituent, frame = self._best(all_scores, width, only)
        words = self._words[constituent]

        owner, numbers = arcs.slots(frame)
        slot, child, link = arcs.between(frame, words[:, None] & words[None, :] == 0)
        roots = np.flatnonzero(arcs.has[Trait.ANSWER][frame])
        inner = self._features.of_edges(constituent, frame, owner[slot], child, link)
        features = np.vstack([inner, self._features.of_roots(constituent[roots], frame[roots])])
        slot, child = np.append(slot, np.full_like(roots, len(owner))), np.append(child, roots)
        link = np.append(link, np.zeros_like(roots))
        score = weights[features].sum(axis=-1, dtype=np.float64) + all_scores[kept][child]
        graph = Graph(words, owner, arcs.least[numbers], arcs.most[numbers], slot, child, score)
        nodes = constituent, frame, all_scores[kept], all_features[kept]
        return Alignment(graph, arcs, self._constituents, *nodes, link, features)

    def _best(
        self, scores: Scores, width: int, only: Collection[Symbol]
    ) -> tuple[Indices, Indices]:
        """Return the constituents and frames of the best nodes.

        A polymorphic symbol has a frame for every type, which would crowd out the rest. So
        it competes only at the types of the best nouns.
        """
        arcs, possible = self._arcs, self._possible
        if only:
            wanted = np.zeros(len(arcs.frames), bool)
            wanted[np.concatenate([arcs.frames_of[symbol] for symbol in only])] = True
            possible = possible & wanted
        ranking = np.argsort(-(scores + SEED_PRIORITY * self._seeded), axis=None, kind="stable")
        constituent, frame = np.divmod(ranking[possible.ravel()[ranking]], len(arcs.frames))
        nouns = frame[arcs.has[Trait.NOUN][frame]][:BEST_NOUNS]
        sensible = ~arcs.has[Trait.POLYMORPHIC][frame] | np.isin(
            arcs.output[frame], arcs.output[nouns]
        )
        return constituent[sensible][:width], frame[sensible][:width]
