"""Learns the lexicon by expectation maximisation of P(sense or skip | word).

A meaning offers *places*, one for each symbol that a tree of it can have. A word takes one place
or is skipped; a place takes at most one word, and if every tree needs it, exactly one. The
expectation over these matchings is found by belief propagation, for all sentences at once.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ilp_prolog.chill.examples import MEASURES, Example, Sense
from ilp_prolog.chill.model import Entry

ROUNDS = 25  # The likely senses have settled by then.
MESSAGES = 4  # In each round. They carry over, so they need not settle at once.
SKIP_COUNT = 0.5  # Each word is taken to have been skipped this often, so rare ones stay modest.
DESCRIBED_COUNT = 3.0  # A described word counts as this many sightings of its sense.
LEAST_PROBABILITY = 0.08  # Rarer senses are left for example analysis to find.
LEAST_VALUE_PROBABILITY = 0.35  # A word taken for the wrong name does more harm.
FIRST_ODDS = 0.1  # Most words are skipped.

# The odds that a place stays empty. A measure need not be spoken, but where a word could be
# for it, that is likelier than not. A noun is needed in the tree, but is now and then unspoken.
OPTIONAL, OPTIONAL_MEASURE, NEEDED_NOUN = 1.0, 0.3, 0.005
TINY = 1e-6

Indexes = NDArray[np.intp]
Numbers = NDArray[np.float64]


class _Choices:
    """Each way to give a token a place: the token, the place, and the (word, sense) pair."""

    def __init__(self, rows: Sequence[tuple[int, int, int]], vacancies: Sequence[float]) -> None:
        self._token, self._place, self._pair = np.array(rows).T
        self._vacancy = np.array(vacancies)[self._place]
        self._welcome = np.ones(len(rows))

    def expected(self, odds: Numbers) -> Numbers:
        """Return how often each pair is expected, given its odds against a skip."""
        own = odds[self._pair]
        for _ in range(MESSAGES):
            bids = own / (1 + _others(self._token, own * self._welcome))
            self._welcome = 1 / (self._vacancy + _others(self._place, bids))
        weights = own * self._welcome
        shares = weights / (1 + np.bincount(self._token, weights)[self._token])
        return np.bincount(self._pair, shares, len(odds)).astype(np.float64)


def _others(groups: Indexes, values: Numbers) -> Numbers:
    """Return for each value the sum of the others in its group."""
    return np.maximum(np.bincount(groups, values)[groups] - values, 0.0)


def _vacancy(example: Example, family: str, count: int) -> float:
    if count < example.least[family]:
        return NEEDED_NOUN if family in example.nouns else TINY
    return OPTIONAL_MEASURE if family == MEASURES else OPTIONAL


def learn_lexicon(examples: Sequence[Example], described: Sequence[Entry]) -> list[Entry]:
    """Return the likely senses of single words."""
    pairs: dict[tuple[str, Sense], int] = {}
    words: dict[str, int] = {}
    tokens: list[int] = []
    rows: list[tuple[int, int, int]] = []
    vacancies: list[float] = []
    for example in examples:
        places = {}
        for family, most in example.most.items():
            places[family] = range(len(vacancies), len(vacancies) + most)
            vacancies += (_vacancy(example, family, count) for count in range(most))
        senses, named = example.unmentioned, example.named
        for stem in (s for index, s in enumerate(example.sentence.stems) if index not in named):
            for sense in senses:
                pair = pairs.setdefault((stem, sense), len(pairs))
                rows += ((len(tokens), at, pair) for at in places.get(example.families[sense], ()))
            tokens.append(words.setdefault(stem, len(words)))
    if not rows:
        return []

    choices = _Choices(rows, vacancies)
    word = np.array([words[stem] for stem, _ in pairs])
    known = {(entry.phrase, Sense(entry.symbol)) for entry in described}
    given = DESCRIBED_COUNT * np.array([((stem,), sense) in known for stem, sense in pairs])
    seen = (np.bincount(tokens) + np.bincount(word, given, len(words)))[word] + SKIP_COUNT
    odds = FIRST_ODDS + given
    for _ in range(ROUNDS):
        probability = (choices.expected(odds) + given) / seen
        odds = probability / (1 - np.bincount(word, probability)[word]) + TINY
    return [
        sense.entry((stem,), float(np.log(odds[pair])))
        for (stem, sense), pair in pairs.items()
        if probability[pair] >= (LEAST_VALUE_PROBABILITY if sense.value else LEAST_PROBABILITY)
    ]
