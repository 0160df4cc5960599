"""Confidence-driven self-training (Goldwasser et al. 2011), which learns from questions alone.

The parser reads every question, and takes as gold the parses that are most like its others: of
a usual size for their sentence, and with words that stand for what they mostly stand for. The
paper refits a structural SVM to them. Gradient steps stay nearer to the seed words, which are all
that is really known.
"""

import statistics
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from constraints.adagrad import AdaGrad
from constraints.exploring import NODES, TREES
from constraints.parser import ConstraintParser
from constraints.search import Hypothesis, Search
from grammars.parse import Node, Progress, Term
from grammars.sentence import Sentence
from grammars.symbols import Symbol

# Of the sentences, those that are trusted by the end of each round. More entrench its mistakes.
SHARES = (0.15, 0.3)
USUAL = 1.5  # Standard deviations within which a parse's symbols per word must lie.

_Translation = tuple[tuple[str, ...], tuple[object, ...]]
"""Some words, and the symbols that they were taken for."""


def self_train(
    parser: ConstraintParser, sentences: Sequence[Sentence], progress: Progress
) -> list[Node | None]:
    """Train the parser on its own surest parses, and return its last parse of each sentence."""
    searches = [Search(parser, _Question(sentence)) for sentence in sentences]
    optimiser = AdaGrad(parser)
    gold: dict[int, Hypothesis] = {}
    for round_, share in enumerate(SHARES, 1):
        tops = _top_parses(searches)
        ranking = by_confidence({i: (sentences[i], top.node()) for i, top in tops.items()})
        fresh = [index for index in ranking if index not in gold]
        gold |= {index: tops[index] for index in fresh[: round(share * len(searches)) - len(gold)]}
        for index, tree in gold.items():
            hypotheses = searches[index].hypotheses(NODES, TREES)
            if any(right := [each.meaning == tree.meaning for each in hypotheses]):
                optimiser.step(hypotheses, right)
        progress("Learning", round_, len(SHARES))
    optimiser.average()
    tops = _top_parses(searches)
    return [tops[index].node() if index in tops else None for index in range(len(searches))]


def by_confidence(parses: Mapping[int, tuple[Sentence, Node]]) -> list[int]:
    """Return the keys of the parses of a usual size, the best translations first."""
    if not parses:
        return []
    translations = {key: _translations(*parse) for key, parse in parses.items()}
    together = Counter(each for some in translations.values() for each in some)
    alone = Counter(words for some in translations.values() for words, _ in some)

    def likelihood(key: int) -> float:
        """One is added so that what was seen only once is not taken as certain."""
        return statistics.geometric_mean(together[t] / (alone[t[0]] + 1) for t in translations[key])

    sizes = {key: len(list(tree)) / len(sentence.words) for key, (sentence, tree) in parses.items()}
    mean, spread = statistics.mean(sizes.values()), statistics.pstdev(sizes.values())
    usual = [key for key, size in sizes.items() if abs(size - mean) <= USUAL * spread]
    return sorted(usual, key=likelihood, reverse=True)


def _translations(sentence: Sentence, tree: Node) -> list[_Translation]:
    """Return the paper's unigrams, one for each node, and its bigrams, one for each edge."""

    def words(node: Node) -> str:
        return "<mention>" if node.value else " ".join(sentence.stems[node.start : node.end])

    return [
        *(((words(node),), (node.symbol,)) for node in tree),
        *(
            ((words(node), words(child)), (node.symbol, link, child.symbol))
            for node in tree
            for link, child in node.children
        ),
    ]


def _top_parses(searches: Sequence[Search]) -> dict[int, Hypothesis]:
    tops = (next((h for h in s.hypotheses(NODES, TREES) if h.meaning), None) for s in searches)
    return {index: top for index, top in enumerate(tops) if top}


@dataclass(frozen=True)
class _Question:
    """A lesson with nobody to judge it."""

    sentence: Sentence
    symbols: Collection[Symbol] = ()

    def judge(self, meanings: Sequence[Term]) -> list[bool | None]:
        return [None] * len(meanings)

    def inquire(self, beliefs: Mapping[Term, float], calls: int) -> int:
        return 0
