"""What a person said of an answer, and what follows from all that was said of one question."""

import unicodedata
import uuid
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property

from grammars.errors import InputError
from grammars.parse import Term
from ilp.answers import Item, same_answer
from ilp.domain import Domain
from ilp.examples.answer_cells import read_answers
from ilp.examples.records import Record


@dataclass(frozen=True)
class Judgement:
    """An answer is `correct` or not. It has no `form` if the person typed it."""

    question: str
    form: str | None
    answer: tuple[Item, ...]
    correct: bool
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    time: str = field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="seconds"))

    @cached_property
    def topic(self) -> str:
        """What all judgements of this question share."""
        return topic(self.question)

    def overrules(self, earlier: "Judgement") -> bool:
        """Return whether this takes back an earlier "yes"."""
        return (
            earlier.correct
            and earlier.topic == self.topic
            and same_answer(earlier.answer, self.answer) != self.correct
        )


def topic(question: str) -> str:
    """Return a question without its case, spacing and final punctuation."""
    return " ".join(unicodedata.normalize("NFC", question).casefold().split()).rstrip("?.! ")


def typed_answer(text: str) -> tuple[Item, ...]:
    """Return an answer that is written as in a cell of an examples file."""
    answer = read_answers([Record("What you typed", {"answer": text})])[0]
    if answer is None:
        raise InputError("The answer is blank. Write names or numbers as a | b, or [] for none.")
    return answer


class Verdicts:
    """The `right` answer to a question, if it is known, and the wrong ones. The last word counts.

    A judged form stands for the answer that it has now, so judgements outlive changes to the rows.
    """

    def __init__(self, judgements: Sequence[Judgement], domain: Domain) -> None:
        self.right: Sequence[Item] | None = None
        self.meaning: Term | None = None
        self._wrong: list[Sequence[Item]] = []
        for each in judgements:
            meaning, answer = _as_of_now(each, domain)
            if each.correct:
                self.right, self.meaning = answer, meaning
                continue
            if self.of(answer):
                self.right = self.meaning = None
            self._wrong.append(answer)

    @property
    def are_silent(self) -> bool:
        """Whether nothing is known of any answer."""
        return self.right is None and not self._wrong

    def of(self, answer: Sequence[Item]) -> bool | None:
        """Return whether an answer is right, or None if that is not known."""
        if self.right is not None:
            return same_answer(answer, self.right)
        return False if any(same_answer(answer, each) for each in self._wrong) else None


def _as_of_now(judgement: Judgement, domain: Domain) -> tuple[Term | None, Sequence[Item]]:
    if judgement.form:
        with suppress(InputError):  # A name or a column has gone.
            meaning = domain.read(judgement.form)
            return meaning, domain.answers([meaning])[0].items
    return None, judgement.answer
