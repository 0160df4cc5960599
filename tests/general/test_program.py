"""The program's solutions, against brute force."""

import random
from itertools import combinations

import pytest

from constraints.general.program import Candidate, solutions
from grammars.queries.clauses.vocabulary import BY_NAME, Clause

NAMES = ["show", "count", "top", "bottom", "limit", "exceeds", "than", "or", "equal"]


def is_allowed(chosen):
    clauses = [each.clause for each in chosen]
    slots = [(w, c.operator.family) for c in clauses for w in range(c.start, c.end)]
    names, families = [c.action for c in clauses], [c.operator.family for c in clauses]
    return (
        len(set(slots)) == len(slots)
        and len(set(names)) == len(names)
        and "output" in families
        and not {"top", "bottom"} <= set(names)
        and ("limit" not in names or "order" in families)
        and ("exceeds" in names) == ("than" in names)
    )


@pytest.mark.parametrize("seed", range(12))
def test_each_set_of_clauses_comes_once_and_in_order(seed):
    rng = random.Random(seed)
    placed = {(rng.choice(NAMES), rng.randrange(4)) for _ in range(10)} | {("show", 0)}
    candidates = [
        Candidate(
            Clause(BY_NAME[name], start=word, end=word + 1 + (name == "equal")), rng.gauss(0, 3), 0
        )
        for name, word in sorted(placed)
    ]
    best = {}
    for size in range(1, 8):
        for chosen in filter(is_allowed, combinations(candidates, size)):
            key = frozenset(each.clause.action for each in chosen)
            best[key] = max(best.get(key, -1e9), sum(each.score for each in chosen))
    found = list(solutions(candidates, 100_000))
    assert all(map(is_allowed, found))
    scores = [sum(each.score for each in chosen) for chosen in found]
    assert scores == pytest.approx(sorted(best.values(), reverse=True))
