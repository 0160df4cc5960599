"""The user's examples, read and checked."""

from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike

from grammars.errors import InexpressibleError, InputError
from grammars.parse import Term
from grammars.words import words
from ilp.domain import Domain
from ilp.examples import Example, load_examples
from ilp.examples.report import Skipped
from ilp.text.sentences import check_length

Examples = str | PathLike[str] | Iterable[Example | str]
"""A file, or examples, of which a plain text is a question alone."""


@dataclass(frozen=True)
class Exercise:
    """An example, with the meaning of its form if it has one that can be expressed."""

    example: Example
    meaning: Term | None


def listed(examples: Examples) -> list[Example]:
    """Return the examples in a file, or the ones given."""
    given = load_examples(examples) if isinstance(examples, str | PathLike) else examples
    found = [Example(each) if isinstance(each, str) else each for each in given]
    if not all(isinstance(each, Example) for each in found):
        raise InputError("Give each example as ilp.Example(question, form=..., answer=...).")
    if not found:
        raise InputError("There are no examples. Give at least one question.")
    return found


def read_exercises(
    examples: Iterable[Example], domain: Domain
) -> tuple[list[Exercise], list[Skipped]]:
    """Return the usable examples and the others; raise an `InputError` for a malformed one.

    An example whose form cannot be expressed is still of use if it has an answer.
    """
    exercises, skipped = [], []
    for number, example in enumerate(examples, 1):
        if not example.correct:
            skipped.append(
                Skipped(example, "It is marked as wrong, and says nothing of what is right.")
            )
            continue
        try:
            check_length(example.question)
            if not words(example.question):
                raise InputError("The question has no words.")
            exercises.append(Exercise(example, domain.read(example.form) if example.form else None))
        except InexpressibleError as error:
            if example.answer is None:
                skipped.append(Skipped(example, str(error).splitlines()[0]))
            else:
                exercises.append(Exercise(example, None))
        except InputError as error:
            raise InputError(f"{example.place or f'Example {number}'}: {error}") from None
    return exercises, skipped
