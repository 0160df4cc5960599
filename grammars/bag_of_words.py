"""A linear model from the words of a whole sentence to labels, such as the parts of its term."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import pairwise
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from grammars.sentence import Sentence
from grammars.values import Name

Numbers = NDArray[np.float32]
Gradient = Callable[[Numbers, NDArray[np.intp]], Numbers]
"""Takes the scores of some sentences' labels and the sentences' numbers, and gives the errors."""

ALWAYS = "<always>"
BATCH = 32
EPOCHS = 6
FEWEST_STEPS = 60  # A small set is gone over more often.
DAMPING = 0.1  # Keeps a weight's first step small if its gradient is.
SCALE = 100  # Weights are kept as whole hundredths.
LEAST_WEIGHT = 2  # Smaller ones, which are most, are dropped.


class BagOfWords(Struct, frozen=True, forbid_unknown_fields=True):
    """`weights` has for each n-gram some labels, by their places in `labels`, and their weights."""

    labels: tuple[str, ...] = ()
    weights: dict[str, list[tuple[int, Annotated[int, Meta(ge=-100_000, le=100_000)]]]] = {}

    def __post_init__(self) -> None:
        """Refuse a weight of no label."""
        if any(not 0 <= n < len(self.labels) for row in self.weights.values() for n, _ in row):
            raise ValueError("A weight has no label")

    def scores(self, sentence: Sentence) -> dict[str, float]:
        """Return the score of each label."""
        totals = [0] * len(self.labels)
        for gram in n_grams(sentence):
            for place, weight in self.weights.get(gram, ()):
                totals[place] += weight
        return {label: total / SCALE for label, total in zip(self.labels, totals, strict=True)}


def n_grams(sentence: Sentence) -> list[str]:
    """Return a sentence's stems and beginnings of words, and its pairs with each name as a type."""
    masked = list(sentence.stems)
    for each in sorted(sentence.mentions, key=lambda each: each.end - each.start):
        if isinstance(each.value, Name) and not each.guessed:
            masked[each.start : each.end] = [
                f"<{each.value.type}>",
                *[""] * (each.end - each.start - 1),
            ]
    masked = [*filter(None, masked), "<end>"]
    pairs = (f"{one} {other}" for one, other in pairwise(masked))
    gapped = (f"{one} _ {other}" for one, other in zip(masked, masked[2:], strict=False))
    beginnings = (f"{word[:4]}-" for word in sentence.words)
    return list(dict.fromkeys([ALWAYS, *sentence.stems, *masked, *pairs, *gapped, *beginnings]))


def frequent(rows: Iterable[Iterable[str]], least: int) -> dict[str, int]:
    """Return a number for each text that is in at least so many rows."""
    counts = Counter(each for row in rows for each in row)
    return {each: n for n, each in enumerate(e for e, count in counts.items() if count >= least)}


def indicators(rows: Sequence[Collection[str]], numbers: dict[str, int]) -> Numbers:
    """Return a matrix that has a 1 where a row has a text."""
    matrix = np.zeros((len(rows), len(numbers)), np.float32)
    for found, row in zip(matrix, rows, strict=True):
        found[[numbers[each] for each in row if each in numbers]] = 1
    return matrix


def fit(
    sentences: Sequence[Sentence], labels: Sequence[str], errors: Gradient, rate: float
) -> BagOfWords:
    """Return the model that AdaGrad finds."""
    bags = list(map(n_grams, sentences))
    grams = frequent(bags, 2)
    weights = np.zeros((len(grams), len(labels)), np.float32)
    squares, rng = np.full_like(weights, DAMPING), np.random.default_rng(0)
    batches = 1 + len(bags) // BATCH
    for _ in range(max(EPOCHS, FEWEST_STEPS // batches)):
        for batch in np.array_split(rng.permutation(len(bags)), batches):
            some = [[each for each in bags[n] if each in grams] for n in batch]
            present = frequent(some, 1)
            rows, inputs = [grams[each] for each in present], indicators(some, present)
            gradient = inputs.T @ errors(inputs @ weights[rows], batch)
            squares[rows] = total = squares[rows] + gradient**2
            weights[rows] -= rate * gradient / np.sqrt(total)
    whole = (SCALE * weights).round().astype(int)
    kept = (np.flatnonzero(np.abs(row) >= LEAST_WEIGHT) for row in whole)
    return BagOfWords(
        tuple(labels),
        {
            gram: list(zip(places.tolist(), row[places].tolist(), strict=True))
            for gram, row, places in zip(grams, whole, kept, strict=True)
        },
    )
