"""Scores a term as a whole, which a parser that scores one edge at a time cannot.

It is a log-linear model of the term given the words. Its rivals in training are the other terms
of the examples, so it needs no parser to be learned and serves any.
"""

from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from grammars.bag_of_words import BagOfWords, Numbers, fit, frequent, indicators
from grammars.sentence import Sentence
from grammars.trees.language import mentioned_tokens
from grammars.trees.terms import Kind, Tree, nodes

RATE = 0.07
ANCESTORS = 3  # A production is paired with up to so many above it,
SMALL = 6  # and a subtree of up to so many nodes is a feature in itself.
LEAST_USES = 3
NOVELTY = 1.0  # What a term loses, by the root of the number of features that training lacked.
FEW_NAMES = 25  # In a class with no more than these, it matters which is copied.


def learn_rescoring(pairs: Sequence[tuple[Sentence, Tree]]) -> BagOfWords:
    """Return the weights that tell each sentence's term from those of the others."""
    uses = Counter(
        n for _, term in pairs for n in {e for _, e in nodes(term) if e.kind is Kind.TOKEN}
    )
    sizes = Counter(each.type for each in uses)
    named = {_label(e) for e, n in uses.items() if n >= LEAST_USES and sizes[e.type] <= FEW_NAMES}
    outlines = [_outline(term, sentence, named) for sentence, term in pairs]
    numbers = {each: n for n, each in enumerate(dict.fromkeys(outlines))}
    right, features = np.array([numbers[each] for each in outlines]), list(map(_features, numbers))
    labels = frequent((features[n] for n in right), LEAST_USES)
    having = indicators(features, labels)

    def errors(scores: Numbers, batch: Any) -> Numbers:
        totals = scores @ having.T
        shares = np.exp(totals - totals.max(axis=1, keepdims=True))
        found: Numbers = shares @ having / shares.sum(axis=1, keepdims=True) - having[right[batch]]
        return found

    return fit([s for s, _ in pairs], list(labels), errors, RATE) if labels else BagOfWords()


def rescore(term: Tree, sentence: Sentence, scores: Mapping[str, float]) -> float:
    """Return a term's score, given that of each feature in its sentence."""
    found = [scores.get(each) for each in _features(_outline(term, sentence, scores))]
    return float(sum(filter(None, found)) - NOVELTY * found.count(None) ** 0.5 * bool(scores))


def _outline(term: Tree, sentence: Sentence, named: Container[str]) -> Tree:
    """Return a term in which a copied token is only its class, unless it is `named`."""
    mentioned = mentioned_tokens(sentence.mentions)

    def outlined(node: Tree) -> Tree:
        if node in mentioned and _label(node) not in named:
            return node._replace(head="")
        return node.above([outlined(each) for each in node.children])

    return outlined(term)


def _features(term: Tree) -> list[str]:
    """Return a term's features. One that occurs again is another feature."""
    counts = Counter(_pieces(term, ("top",)))
    return [each + "'" * n for each, count in counts.items() for n in range(count)]


def _pieces(node: Tree, above: tuple[str, ...]) -> Iterator[str]:
    if not node.is_repeat:
        yield (label := _label(node))
        for count in range(1, min(len(above), ANCESTORS) + 1):
            yield " > ".join((*above[-count:], label))
        if 1 < sum(1 for _ in nodes(node)) <= SMALL:
            yield f"= {node}"
        chains = [(n, each) for n, each in enumerate(node.children) if _is_chain(each)]
        for (first, one), (second, other) in combinations(chains, 2):
            yield f"{label} with {first} {one} and {second} {other}"
    for number, child in enumerate(node.children):
        yield from _pieces(child, above if node.is_repeat else (*above, f"{node.head} {number}"))


def _is_chain(node: Tree) -> bool:
    return all(len(each.children) < 2 for _, each in nodes(node))


def _label(node: Tree) -> str:
    return f"{node.type} {node.head}"
