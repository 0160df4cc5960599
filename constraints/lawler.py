"""The solutions of a 0-1 program in order of score, from its linear relaxations.

A relaxation with a fraction is branched on. The same branching parts the solutions that remain
after one is found (Lawler's method), which gives the k best.
"""

import heapq
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from math import inf

# The models are small and tight, so preparing one would take GLOP longer than solving it.
GLOP = "use_preprocessing:false use_scaling:false use_dual_simplex:true"
GLOP += " max_number_of_iterations:10000"  # Without scaling it can, very rarely, go in circles.
WHOLE = 1e-6  # A value this near to 0 or 1 is no fraction.

Variables = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Branch:
    """The solutions that have all `forced` variables, no `banned` one, and at least a `size`."""

    forced: Variables = ()
    banned: Variables = ()
    size: int = 0

    def split(self, variable: int) -> list["Branch"]:
        """Part the branch by one variable."""
        return [
            Branch(self.forced, (*self.banned, variable), self.size),
            Branch((*self.forced, variable), self.banned, self.size),
        ]

    def without(self, solution: Variables) -> list["Branch"]:
        """Part the branch less one solution: by its first missing variable, or as larger."""
        free = [each for each in solution if each not in self.forced]
        return [
            *(
                Branch((*self.forced, *free[:n]), (*self.banned, each), self.size)
                for n, each in enumerate(free)
            ),
            Branch((*self.forced, *free), self.banned, len(solution) + 1),
        ]


@dataclass(frozen=True, slots=True)
class Optimum:
    """A relaxation's score, with the variables that are `chosen` or else one that is a `fraction`.

    Solutions count as different by what is `telling` of them.
    """

    score: float
    fraction: int | None = None
    chosen: Variables = ()
    telling: Variables = ()


def best_first(
    relax: Callable[[Branch], Optimum | None],
    is_spent: Callable[[], bool],
    bound: Callable[[Branch], float] = lambda _: inf,
) -> Iterator[Variables]:
    """Yield each solution's chosen variables. No solution in a branch beats its `bound`."""
    order = count()
    agenda: list[tuple[float, int, Branch, Optimum | None]] = [(-inf, 0, Branch(), None)]
    while agenda and not is_spent():
        cost, _, branch, optimum = heapq.heappop(agenda)
        if optimum:
            yield optimum.chosen
            parts = branch.without(optimum.telling)
        elif (optimum := relax(branch)) is None:
            continue
        elif optimum.fraction is None:
            heapq.heappush(agenda, (-optimum.score, -next(order), branch, optimum))
            continue
        else:
            cost, parts = -optimum.score, branch.split(optimum.fraction)
        for part in parts:
            heapq.heappush(agenda, (max(cost, -bound(part)), -next(order), part, None))
