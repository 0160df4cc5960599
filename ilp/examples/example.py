"""An example."""

from dataclasses import dataclass

from ilp.answers import Item


@dataclass(frozen=True)
class Example:
    """A question with a form, an answer, both or neither.

    Unless it is `correct`, its form and answer are known to be wrong. `place` says where it was
    read, as in "train.jsonl, line 3". `fold` is its part in a published cross-validation.
    """

    question: str
    form: str | None = None
    answer: tuple[Item, ...] | None = None
    correct: bool = True
    place: str = ""
    fold: str | None = None

    def __post_init__(self) -> None:
        """Let an answer be given as a list, or as its only item."""
        given: object = self.answer
        if isinstance(given, str | int | float | list):
            object.__setattr__(
                self, "answer", tuple(given) if isinstance(given, list) else (given,)
            )
