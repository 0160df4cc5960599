"""The trainer: fits weights so that the derivations of the right meaning, all hidden, win."""

import math
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ilp_charts.chart import Chart, Item, Search
from ilp_charts.lessons import Course, Lesson
from ilp_charts.parser import Candidate, ChartParser

RIGHT_SEARCH = Search(beam=20, tries=15)
RATE = 0.5  # Of AdaGrad.
DAMPING = 0.3  # Keeps a feature's first step small when its gradient is.
DECAY = 0.01  # The pull of a Gaussian prior, at each step that a feature takes.
STEP = 0.2  # Of the perceptron.

Derived = dict[int, Item]
"""The best right derivation of each lesson that has one, by its number."""


class Trainer:
    """Climbs the conditional log-likelihood one lesson at a time, by AdaGrad."""

    def __init__(self, parser: ChartParser) -> None:
        self.parser = parser
        self._squares: dict[str, float] = {}

    def step(self, lesson: Lesson) -> Candidate | None:
        """Move the weights towards a lesson's meaning, and return its best derivation, if any."""
        parser = self.parser
        chart, rivals = parser.parse(lesson.question)
        right_chart = chart
        right = [each for each in rivals if parser.is_right(each.item.meaning, lesson)]
        if not right:
            right_chart, right = parser.derive(lesson, RIGHT_SEARCH)
        if not right:
            return None
        everything = _total(rivals if right_chart is chart else rivals + right)
        gradient: dict[str, float] = {}
        count(right_chart, right, 1, _total(right), gradient)
        count(chart, rivals, -1, everything, gradient)
        if right_chart is not chart:
            count(right_chart, right, -1, everything, gradient)
        for feature, slope in gradient.items():
            if abs(slope) > 1e-3:
                weight = parser.weights.get(feature, 0.0)
                square = self._squares[feature] = self._squares.get(feature, DAMPING) + slope**2
                parser.weights[feature] = weight + RATE * (slope - DECAY * weight) / square**0.5
        return right[0]

    def fit(self, course: Course, count: int) -> Derived:
        """Make so many passes over a course, and return the derivations of the last."""
        found = {lesson.number: self.step(lesson) for lesson in passes(course, count)}
        return {number: each.item for number, each in found.items() if each}


class Perceptron:
    """The averaged perceptron, on best derivations."""

    def __init__(self, weights: dict[str, float]) -> None:
        self.weights, self._time = weights, 0
        self._late: dict[str, float] = {}  # Each feature's changes, weighted by their time.

    def tick(self) -> None:
        """Count an example, whether or not it leads to an update."""
        self._time += 1

    def update(self, right: Iterable[str], wrong: Iterable[str]) -> None:
        """Move the weights towards some features and away from others."""
        counts = Counter(right)
        counts.subtract(wrong)
        for feature, count in counts.items():
            self.weights[feature] = self.weights.get(feature, 0.0) + STEP * count
            self._late[feature] = self._late.get(feature, 0.0) + STEP * count * self._time

    def average(self) -> None:
        """Replace each weight by its mean over all the examples."""
        for feature, late in self._late.items():
            self.weights[feature] -= late / self._time


def count(
    chart: Chart, found: Sequence[Candidate], sign: float, total: float, counts: dict[str, float]
) -> None:
    """Add the features of some readings, each by its share of a `total` that is a logarithm."""
    shares = {each.item: sign * math.exp(each.score - total) for each in found}
    chart.count(shares, counts)
    for each in found:
        for feature in each.features:
            counts[feature] = counts.get(feature, 0.0) + shares[each.item]


def _total(found: Sequence[Candidate]) -> float:
    top = max(each.score for each in found)
    return top + math.log(sum(math.exp(each.score - top) for each in found))


def passes(course: Course, count: int, stage: str = "Training") -> Iterator[Lesson]:
    """Yield the lessons so many times over, in a new order each time."""
    rng, size = random.Random(course.seed), len(course.lessons)
    for done in range(count):
        for index, lesson in enumerate(rng.sample(course.lessons, size), 1):
            yield lesson
            course.progress(stage, done * size + index, count * size)
