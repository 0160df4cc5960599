"""Word vectors, by which "heaviest" is near "weight" in a schema that has never been seen."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import log
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float32]

FILE = Path(__file__).with_name("weights") / "vectors.npz"
ENDINGS = ("s", "es", "ed", "ing", "er", "est", "ly")
COMMON = 12_000  # A rarer word in a header may be two commoner ones: "nation code", "pet id".
LONGEST_COMPOUND = 30
STRAY_LETTER = 11.0  # What a letter that is no part of a word costs, as a word costs its log rank.


class Vectors:
    """A vector for each of some words, of which the commonest come first."""

    def __init__(self, words: Sequence[str], table: NDArray[np.int8]) -> None:
        self._ranks, self._table = {word: rank for rank, word in enumerate(words)}, table
        self.size: int = table.shape[1]
        self.parts = lru_cache(maxsize=20_000)(self._parts)
        self._vector = lru_cache(maxsize=20_000)(self._looked_up)

    def of(self, words: Sequence[str]) -> Array:
        """Return a row for each word: a unit vector, or zeros if nothing is known of it."""
        return np.array(list(map(self._vector, words)), np.float32).reshape(-1, self.size)

    def rank(self, word: str) -> int:
        """Return how many words are commoner than this one."""
        return self._ranks.get(word, len(self._ranks))

    def knows(self, word: str) -> bool:
        """Return whether this is an English word, or an inflection of one."""
        return self._lemma(word) is not None

    def _lemma(self, word: str) -> str | None:
        bases = (word.removesuffix(each) + e for each in ENDINGS for e in ("", "e"))
        return next((each for each in (word, *bases) if each in self._ranks), None)

    def _looked_up(self, word: str) -> Array:
        lemma = self._lemma(word)
        known = [lemma] if lemma else [each for each in self.parts(word) if len(each) > 2]
        rows = [self._ranks[each] for each in known if each in self._ranks]
        return unit(self._table[rows].sum(axis=0, dtype=np.float32))

    def _parts(self, word: str) -> tuple[str, ...]:
        """Return the likeliest words that were run together in one such as "dormname"."""
        if self.rank(word) < COMMON or len(word) > LONGEST_COMPOUND or not word.isascii():
            return (word,)
        best: list[tuple[float, tuple[str, ...]]] = [(0.0, ())]
        for end in range(1, len(word) + 1):
            best.append(
                min(
                    (cost + self._cost(word[start:end]), (*parts, word[start:end]))
                    for start, (cost, parts) in enumerate(best)
                )
            )
        parts = best[-1][1]
        has_word = any(len(each) > 2 and each in self._ranks for each in parts)
        return parts if has_word and not self.knows(word) else (word,)

    def _cost(self, piece: str) -> float:
        if piece in self._ranks and (len(piece) > 2 or piece in ("id", "no", "of", "is")):
            return log(self._ranks[piece] + 500)
        return STRAY_LETTER + 2.5 * len(piece)


def unit(vectors: Array) -> Array:
    """Return the vectors at a length of one. Zeros stay zeros."""
    scaled: Array = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6)
    return scaled


@cache
def shipped_vectors() -> Vectors:
    """Return the vectors that come with the package."""
    with np.load(FILE) as arrays:
        return Vectors(arrays["words"].tobytes().decode().split(), arrays["table"])
