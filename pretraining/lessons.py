"""A labelled question as the network learns from it, and the odds that it gives the labels."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields

import numpy as np
import torch
from scipy.optimize import linear_sum_assignment

from constraints.general.features import Features
from constraints.general.network import IMPOSSIBLE, Batch, Tensor
from constraints.general.search import FAMILY, STARTS
from pretraining.labels import Variable

MOST_CLAUSES = 6  # Of one family; the ways to give them words double with each.
CHOICES = 4  # Of one label on one word.


@dataclass(frozen=True)
class Lesson:
    """A question's arrays, and for each of its labels the variables of which one must be on."""

    database: str
    source: str
    words: Sequence[str]
    arrays: Mapping[str, Tensor]
    labels: Sequence[Sequence[Variable]]

    @staticmethod
    def of(
        database: str, source: str, features: Features, labels: Sequence[Sequence[Variable]]
    ) -> "Lesson":
        """Return the lesson of some features, which takes half their room."""
        arrays = {name: getattr(features, name).astype(np.float16) for name in ARRAYS}
        arrays |= {"arguments": features.arguments, "kinds": features.kinds}
        return Lesson(database, source, features.question.folded, arrays, labels)

    @property
    def is_feasible(self) -> bool:
        """Whether each label can have a word of its own."""
        if not self.labels or not all(self.labels):
            return False
        slots = np.zeros((len(self.labels), len(self.words), len(STARTS)))
        for row, label in zip(slots, self.labels, strict=True):
            for word, _, operator in label:
                row[word, FAMILY[operator]] = 1
        table = slots.reshape(len(slots), -1)
        placed = table[linear_sum_assignment(table, maximize=True)].sum()
        return bool(placed == len(slots) and slots.max(axis=1).sum(axis=0).max() <= MOST_CLAUSES)


ARRAYS = [each.name for each in fields(Batch) if each.name not in ("words", "present")]


def right_odds(odds: Tensor, lessons: Sequence[Lesson]) -> Tensor:
    """Return, for each family of each question, the log of its labels' odds on whichever words.

    That is a sum over the ways to give each label a word of its own, which is the permanent of
    a matrix. It is found word by word, for each subset of the labels.
    """
    groups = list(_families(lessons))
    most, length = max(len(labels) for _, labels in groups), odds.shape[1]
    places = np.full((len(groups), length, most, CHOICES), -1)
    for row, (question, labels) in zip(places, groups, strict=True):
        for number, label in enumerate(labels):
            taken = [0] * length
            for word, column, operator in label:
                if taken[word] < CHOICES:
                    row[word, number, taken[word]] = (
                        (question * length + word) * odds.shape[2] + column
                    ) * odds.shape[3] + operator
                    taken[word] += 1
    index = torch.from_numpy(places)
    each = (
        odds.flatten()[index]
        .clamp(-30, 30)
        .masked_fill(index < 0, IMPOSSIBLE)
        .logsumexp(-1)
        .double()
    )
    scale = (
        each.amax(1, keepdim=True).detach().masked_fill((index < 0).all(-1).all(1, keepdim=True), 0)
    )
    subsets = torch.arange(1 << most)[:, None]
    without = subsets ^ (1 << torch.arange(most))
    has = without < subsets
    ways = (subsets.T == 0).double().expand(len(groups), -1)
    for word in (each - scale).exp().unbind(1):
        ways = ways + (ways[:, without] * has * word[:, None]).sum(-1)
    full = torch.tensor([(1 << len(labels)) - 1 for _, labels in groups])
    return ways[torch.arange(len(groups)), full].log() + scale.sum((1, 2))


def _families(lessons: Sequence[Lesson]) -> Iterator[tuple[int, list[Sequence[Variable]]]]:
    for number, lesson in enumerate(lessons):
        found = defaultdict(list)
        for label in lesson.labels:
            found[FAMILY[label[0][2]]].append(label)
        yield from ((number, labels) for labels in found.values())
