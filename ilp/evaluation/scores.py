"""The figures that sum up a parser's outcomes."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field

from ilp.answers import Item
from ilp.examples import Example
from ilp.examples.report import Skipped

Z = 1.96  # For 95% intervals.
BINS = 10
THRESHOLDS = (0.5, 0.7, 0.9, 0.97)


@dataclass(frozen=True)
class Outcome:
    """A parser's best guess at one example. What needs a gold form is None without one."""

    example: Example
    expected: list[Item] | None
    form: str | None
    answer: list[Item] | None
    right: bool
    same_form: bool | None
    survives: bool | None  # It is right on shuffled databases too.
    within_reach: bool | None  # One of the ten best readings is right, if they were looked at.
    confidence: float
    answered: bool  # The parser would not have abstained.


@dataclass(frozen=True)
class Proportion:
    """So many `hits` out of a `total`."""

    hits: int
    total: int

    @classmethod
    def of(cls, marks: Iterable[bool | None]) -> "Proportion":
        """Return the proportion that is true, among the marks that are not None."""
        given = [mark for mark in marks if mark is not None]
        return cls(sum(given), len(given))

    @property
    def value(self) -> float:
        """The share, from 0 to 1."""
        return self.hits / self.total if self.total else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval."""
        hits, total = self.hits, self.total
        centre = hits + Z**2 / 2
        spread = Z * math.sqrt(hits * (1 - self.value) + Z**2 / 4)
        return max(0, (centre - spread) / (total + Z**2)), min(
            1, (centre + spread) / (total + Z**2)
        )

    def __str__(self) -> str:
        low, high = self.interval
        counts = f"{self.hits} of {self.total}"
        return f"{self.value:6.1%}  ({counts}; 95% interval {low:.1%} to {high:.1%})"


@dataclass(frozen=True)
class Evaluation:
    """The outcomes, and the examples that gave nothing to compare with.

    A cross-validation also tells the processor's seconds of `training` and `testing`, in all.
    """

    outcomes: tuple[Outcome, ...]
    skipped: tuple[Skipped, ...] = ()
    training: float = field(default=0, compare=False)
    testing: float = field(default=0, compare=False)

    @property
    def answer_accuracy(self) -> Proportion:
        """How often the best guess has the right answer."""
        return Proportion.of(each.right for each in self.outcomes)

    @property
    def form_accuracy(self) -> Proportion:
        """How often it has the gold meaning, once both are normalised."""
        return Proportion.of(each.same_form for each in self.outcomes)

    @property
    def shuffled_accuracy(self) -> Proportion:
        """How often it has the gold form's answer on shuffled databases as well."""
        return Proportion.of(each.survives for each in self.outcomes)

    @property
    def oracle_accuracy(self) -> Proportion:
        """How often one of the ten best readings has the right answer."""
        return Proportion.of(each.within_reach for each in self.outcomes)

    @property
    def errors(self) -> list[Outcome]:
        """The outcomes with a wrong answer or none."""
        return [each for each in self.outcomes if not each.right]

    def coverage(self, threshold: float = 0) -> Proportion:
        """Return how often the parser answers, with at least this confidence."""
        return Proportion.of(
            each.answered and each.confidence >= threshold for each in self.outcomes
        )

    def precision(self, threshold: float = 0) -> Proportion:
        """Return how often it is right when it does."""
        return Proportion.of(
            e.right for e in self.outcomes if e.answered and e.confidence >= threshold
        )

    @property
    def recall(self) -> Proportion:
        """How often it answers, and is right."""
        return Proportion.of(each.right and each.answered for each in self.outcomes)

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall."""
        return 2 * self.recall.hits / (self.precision().total + self.recall.total)

    @property
    def calibration_error(self) -> float:
        """The expected gap between confidence and accuracy, over ten equal bins of confidence."""
        gaps = [0.0] * BINS
        for each in self.outcomes:
            gaps[min(int(each.confidence * BINS), BINS - 1)] += each.confidence - each.right
        return sum(map(abs, gaps)) / len(self.outcomes)

    def accuracies(self) -> dict[str, Proportion]:
        """Return the accuracies that these examples allow, by name."""
        named = {
            "answer": self.answer_accuracy,
            "form": self.form_accuracy,
            "shuffled": self.shuffled_accuracy,
            "oracle": self.oracle_accuracy,
        }
        return {name: each for name, each in named.items() if each.total}

    def to_data(self) -> dict[str, object]:
        """Return the figures and the errors as JSON holds them."""
        accuracies = self.accuracies()
        return {
            "examples": len(self.outcomes),
            "skipped": len(self.skipped),
            **{f"{name}_accuracy": each.value for name, each in accuracies.items()},
            "intervals": {name: each.interval for name, each in accuracies.items()},
            "precision": self.precision().value,
            "recall": self.recall.value,
            "f1": self.f1,
            "calibration_error": self.calibration_error,
            "precision_by_coverage": [
                {
                    "confidence": t,
                    "coverage": self.coverage(t).value,
                    "precision": self.precision(t).value,
                }
                for t in (0, *THRESHOLDS)
            ],
            "errors": [
                {
                    "question": each.example.question,
                    "place": each.example.place,
                    "form": each.form,
                    "answer": each.answer,
                    "expected": each.expected,
                }
                for each in self.errors
            ],
        }
