"""The likeliest ways to join some nouns, which a question hardly ever spells out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice, pairwise

from grammars.queries.clauses.schema import Noun, Schema, Step
from grammars.queries.meaning import Measure

Path = tuple[Step, ...]

TREES = 3  # Ways to join one set of nouns that are offered.
LONGEST_PATH = 5
MOST_PATHS = 12  # Between two nouns; a schema with hubs has thousands.
DETOUR = 1.3  # What a tree may cost beyond the cheapest.
# Rows that merely refer to the same row, as orders and suppliers to a country, are seldom meant.
SHARED_PARENT = 0.6


@dataclass(frozen=True)
class JoinTree:
    """Some nouns, and the steps between them in both directions."""

    nouns: tuple[Noun, ...]
    steps: tuple[Step, ...] = ()
    cost: float = 0.0

    @cached_property
    def paths(self) -> Mapping[Noun, Mapping[Noun, Path]]:
        """The path from each noun to each."""

        def onward(path: Path, here: Noun) -> Iterator[tuple[Noun, Path]]:
            yield here, path
            for step in self.branches(here, path[-1].start if path else None):
                yield from onward((*path, step), step.end)

        return {noun: dict(onward((), noun)) for noun in self.nouns}

    def branches(self, noun: Noun, behind: Noun | None) -> list[Step]:
        """Return the steps from a noun, but for the one that leads back."""
        return [step for step in self.steps if step.start is noun and step.end is not behind]

    def beyond(self, step: Step) -> set[Noun]:
        """Return the nouns on the far side of a step."""
        return {noun for noun, path in self.paths[step.start].items() if path[:1] == (step,)}

    def determines(self, noun: Noun, other: Noun) -> bool:
        """Return whether a row of a noun has at most one partner among another's."""
        return all(step.to_one for step in self.paths[noun][other])

    def finest(self, nouns: Sequence[Noun]) -> Noun:
        """Return the noun whose rows stand best for combinations of rows of these."""

        def unfitness(noun: Noun) -> tuple[int, int]:
            steps = {step for each in nouns for step in self.paths[noun][each]}
            return sum(not step.to_one for step in steps), len(steps)

        return min((*nouns, *self.nouns), key=unfitness)

    def reach(self, start: Noun, end: Noun, measure: Measure) -> Measure:
        """Return a measure of one noun as a measure of another."""
        for step in reversed(self.paths[start][end]):
            measure = step.reach(measure)
        return measure


class Joins:
    """Finds the trees of one schema, and remembers them."""

    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self.trees = lru_cache(maxsize=5000)(self._trees)
        self._paths = lru_cache(maxsize=20_000)(self._short_paths)
        self._distances = lru_cache(maxsize=None)(self._distances_from)

    def _trees(self, nouns: tuple[Noun, ...]) -> list[JoinTree]:
        """Return the cheapest trees that hold some nouns, by attaching the nearest in turn."""
        trees, left = [JoinTree(nouns[:1])], list(nouns[1:])
        while left and trees:
            left.remove(noun := min(left, key=lambda each: self._gap(each, trees[0])))
            grown = {frozenset(t.steps): t for tree in trees for t in self._with(tree, noun)}
            trees = sorted(grown.values(), key=lambda tree: tree.cost)[:TREES]
        return [tree for tree in trees if tree.cost <= trees[0].cost + DETOUR]

    def _gap(self, noun: Noun, tree: JoinTree) -> int:
        return min(self._distances(noun).get(each, LONGEST_PATH + 1) for each in tree.nouns)

    def _with(self, tree: JoinTree, noun: Noun) -> Iterator[JoinTree]:
        if noun in tree.nouns:
            yield tree
            return
        for path in (path for start in tree.nouns for path in self._paths(start, noun)):
            added = tuple(step.end for step in path)
            if set(added).isdisjoint(tree.nouns):
                steps = (*tree.steps, *path, *map(self._schema.opposite.__getitem__, path))
                yield JoinTree((*tree.nouns, *added), steps, tree.cost + self._cost(path))

    def _cost(self, path: Path) -> float:
        shared = sum(
            not self._schema.opposite[up].to_one and not down.to_one for up, down in pairwise(path)
        )
        return sum(step.cost for step in path) + SHARED_PARENT * shared

    def _short_paths(self, start: Noun, end: Noun) -> list[Path]:
        """Return the shortest paths, and those of one step more."""
        distances = self._distances(end)

        def onward(path: Path, here: Noun, steps: int) -> Iterator[Path]:
            if here is end:
                yield from [path] * (not steps)
                return
            seen = {start, *(step.end for step in path)}
            for step in self._schema.steps_from[here]:
                passable = step.end is end or not step.end.owner
                if passable and step.end not in seen and distances.get(step.end, steps) < steps:
                    yield from onward((*path, step), step.end, steps - 1)

        lengths = (distances[start], distances[start] + 1) if start in distances else ()
        return list(islice((p for n in lengths for p in onward((), start, n)), MOST_PATHS))

    def _distances_from(self, start: Noun) -> Mapping[Noun, int]:
        found, frontier = {start: 0}, [start]
        for distance in range(1, LONGEST_PATH + 1):
            reached = (step.end for noun in frontier for step in self._schema.steps_from[noun])
            frontier = [noun for noun in dict.fromkeys(reached) if noun not in found]
            found |= dict.fromkeys(frontier, distance)
        return found
