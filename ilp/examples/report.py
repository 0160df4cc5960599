"""What became of the examples that a learner was given."""

from dataclasses import dataclass

from ilp.examples.example import Example


@dataclass(frozen=True)
class Skipped:
    """An example that could not be used, and why."""

    example: Example
    reason: str


@dataclass(frozen=True)
class Report:
    """The examples that a learner was given, its calls for feedback, and what it skipped.

    If the model gets many of its own examples wrong, `misread` has those among the `rechecked`.
    """

    examples: int = 0
    feedback_calls: int = 0
    skipped: tuple[Skipped, ...] = ()
    rechecked: int = 0
    misread: tuple[Skipped, ...] = ()
