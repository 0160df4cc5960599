"""The forward-backward algorithm over records and fields, for many texts at once.

The axes are scene, word, record and field. A text stays with its record and moves among that
record's fields, or else takes up a record afresh.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


@dataclass(frozen=True)
class Chain:
    """The probabilities of one batch of equally long texts."""

    first: Array  # Of each record and field, when a record is taken up.
    moves: Array  # From each field to each field of the same record.
    words: Array  # Of each word under each record and field.
    switch: float  # Of taking up a record afresh between two words.


@dataclass(frozen=True)
class Posterior:
    """How often each word's state, each move within a record and a switch are to be expected."""

    states: Array
    moves: Array
    switches: float


def posterior(chain: Chain) -> Posterior:
    """Return what the words reveal of the hidden records and fields."""
    first, words, switch = chain.first, chain.words, chain.switch
    moves = (1 - switch) * chain.moves
    forward, scales = np.empty_like(words), np.empty((*words.shape[:2], 1, 1))
    before = first
    for index in range(words.shape[1]):
        found = before * words[:, index]
        scales[:, index] = found.sum((1, 2), keepdims=True)
        forward[:, index] = found / scales[:, index]
        before = (forward[:, index, :, None] @ moves)[:, :, 0] + switch * first
    backward, ahead, switches = np.ones_like(words), words / scales, 0.0
    for index in range(words.shape[1] - 1, 0, -1):
        ahead[:, index] *= backward[:, index]
        afresh = switch * (first * ahead[:, index]).sum((1, 2), keepdims=True)
        backward[:, index - 1] = (moves @ ahead[:, index, ..., None])[..., 0] + afresh
        switches += float(afresh.sum())
    pairs = forward[:, :-1].transpose(0, 2, 3, 1) @ ahead[:, 1:].transpose(0, 2, 1, 3)
    return Posterior(forward * backward, pairs * moves, switches)
