"""The final order of a question's hypotheses, and the evidence on which the winner is trusted."""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

from constraints.general.search import Beliefs
from constraints.general.wholes import Evidence

RUNS = 4  # Hypotheses whose results are looked at, at most.
HOPELESS = 3.0  # One that scores this much less than the best is not worth running.


@dataclass(frozen=True)
class Standing:
    """A hypothesis by its `index`, its final score, and the `share` of those with its result."""

    index: int
    score: float
    share: float


def standings(
    scores: Sequence[float], run: Callable[[int], tuple[Hashable, float]], runs: int = RUNS
) -> list[Standing]:
    """Return a hypothesis for each result that is in the running, best first.

    `run` gives what tells a hypothesis's result from others, and the score that the result adds.
    """
    final, results = list(scores), dict[int, Hashable]()
    for index in sorted(range(len(scores)), key=lambda each: -scores[each])[:runs]:
        if results and scores[index] < max(final[each] for each in results) - HOPELESS:
            break
        results[index], bonus = run(index)
        final[index] += bonus
    odds = [math.exp(score - max(final)) for score in final]
    groups: dict[Hashable, list[int]] = {}
    for index in sorted(results, key=lambda each: -final[each]):
        groups.setdefault(results[index], []).append(index)
    found = (
        Standing(group[0], final[group[0]], sum(odds[each] for each in group) / sum(odds))
        for group in groups.values()
    )
    return sorted(found, key=lambda each: -each.share)


def of_question(beliefs: Beliefs) -> Evidence:
    """Return what speaks against any reading of a question."""
    features = beliefs.features
    linked = features.linked > 0.4
    unsure = 1 - beliefs.surest
    return {
        "unknown": float(beliefs.unknown.max()),
        "unknown odds": max(math.log(beliefs.unknown.sum() + 1e-9), -8) / 4 + 2,
        "unsure": float(unsure.max()),
        "unsure in all": float(unsure.sum()) / 2,
        "length": len(linked) / 15,
        "unlinked words": float((features.content & ~linked).sum()) / 4,
    }


def of_standing(
    ranking: Sequence[Standing], place: int, priors: Sequence[float], scores: Sequence[float]
) -> Evidence:
    """Return how a hypothesis stands among the others, before and after rescoring."""
    standing = ranking[place]
    return {
        "share": standing.share,
        "share odds": log_odds(standing.share) / 2,
        "rival": max((each.share for each in ranking if each is not standing), default=0),
        "prior": max(priors[standing.index], -12) / 3,
        "probability": math.exp(priors[standing.index]),
        "overturned": min(max(scores) - scores[standing.index], 3),
        "rescored": (scores[standing.index] - priors[standing.index]) / 3,
    }


def log_odds(share: float) -> float:
    """Return the log odds of a share, which is never taken for certain."""
    share = min(max(share, 0.002), 0.998)
    return math.log(share / (1 - share))
