"""The judges of the constraint parser's readings: a given form, and the world's feedback."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from grammars.language import symbols_in
from grammars.queries.meaning import Meaning
from grammars.queries.normal import normalise
from grammars.queries.scope import relative
from grammars.queries.signature import Signature
from grammars.queries.sketches import sketches
from grammars.sentence import Sentence
from grammars.symbols import Symbol
from ilp.answers import Answer, Item
from ilp.databases.database import Database
from ilp.trust.oddity import implausibility

Feedback = Callable[[str, list[Item]], bool]
"""Says whether an answer to a question is right."""

_EMPTY, _ABANDONED = Answer(()).fingerprint, Answer((), abandoned=True).fingerprint


def answers_as_read(meanings: Sequence[Meaning], database: Database) -> Sequence[Answer]:
    """Return the answers that a user would be shown for these parses' meanings."""
    return database.answers([relative(each, database.signature) for each in meanings])


@dataclass
class World:
    """A feedback function, and a count of the calls to it, which never passes `budget`.

    One call is kept for each of the `unasked` questions, so that the early ones cannot use up all.
    """

    feedback: Feedback
    budget: float
    unasked: int = 0
    calls: int = 0

    def ask(self, question: str, answer: list[Item], first: bool) -> bool | None:
        """Return the feedback, or None once the budget is spent."""
        self.unasked -= first
        if self.calls + self.unasked >= self.budget:
            return None
        self.calls += 1
        return bool(self.feedback(question, list(answer)))


class FormLesson:
    """A sentence whose meaning is given."""

    def __init__(self, sentence: Sentence, meaning: Meaning, signature: Signature) -> None:
        self.sentence, self._signature = sentence, signature
        self._normal = normalise(meaning, signature)
        self._verdicts: dict[Meaning, bool] = {}

    @cached_property
    def symbols(self) -> Collection[Symbol]:
        """The symbols that its words may have to stand for."""
        return symbols_in(sketches(self._normal, self._signature))

    def judge(self, meanings: Sequence[Meaning]) -> list[bool | None]:
        """Return whether each meaning is the given one."""
        return list(map(self._verdict, meanings))

    def inquire(self, beliefs: Mapping[Meaning, float], calls: int) -> int:
        """Ask nothing, since all is known."""
        return 0

    def _verdict(self, meaning: Meaning) -> bool:
        if (verdict := self._verdicts.get(meaning)) is None:
            ways = {meaning, relative(meaning, self._signature)}
            verdict = any(normalise(each, self._signature) == self._normal for each in ways)
            self._verdicts[meaning] = verdict
        return verdict


class FeedbackLesson:
    """A sentence of which only the world can say whether an answer is right.

    No answer is asked about twice, and after a "yes" every other answer is known to be wrong.
    """

    symbols: Collection[Symbol] = ()

    def __init__(self, sentence: Sentence, database: Database, world: World) -> None:
        self.sentence, self._database, self._world = sentence, database, world
        self._answers: dict[Meaning, int] = {}  # Only a hash is kept, since answers can be long.
        self._verdicts: dict[int, bool] = {}

    def judge(self, meanings: Sequence[Meaning]) -> list[bool | None]:
        """Return what is known of each meaning's answer."""
        otherwise = False if any(self._verdicts.values()) else None
        return [self._verdicts.get(key, otherwise) for key in self._keys(meanings)]

    def inquire(self, beliefs: Mapping[Meaning, float], calls: int) -> int:
        """Ask about the answers in order of their summed belief, and return how many there were."""
        if any(self._verdicts.values()):
            return 0
        readings: dict[int, list[Meaning]] = defaultdict(list)
        for meaning, key in zip(beliefs, self._keys(list(beliefs)), strict=True):
            if key not in self._verdicts and key != _ABANDONED:
                readings[key].append(meaning)
        ranking = sorted(readings, key=lambda key: -_worth_asking(key, readings[key], beliefs))
        known = len(self._verdicts)
        for key in ranking[:calls]:
            answer = answers_as_read(readings[key][:1], self._database)[0]
            if (
                verdict := self._world.ask(self.sentence.text, answer.items, not self._verdicts)
            ) is not None:
                self._verdicts[key] = verdict
            if verdict is not False:
                break
        return len(self._verdicts) - known

    def _keys(self, meanings: Sequence[Meaning]) -> list[int]:
        new = [each for each in dict.fromkeys(meanings) if each not in self._answers]
        for meaning, answer in zip(new, answers_as_read(new, self._database), strict=True):
            self._answers[meaning] = answer.fingerprint
        return [self._answers[meaning] for meaning in meanings]


class GuidedLesson(FeedbackLesson):
    """One whose first right meaning tells the search where to look, as no known word would."""

    def judge(self, meanings: Sequence[Meaning]) -> list[bool | None]:
        """Return what is known of each meaning's answer."""
        verdicts = super().judge(meanings)
        if True in verdicts and not self.symbols:
            right = meanings[verdicts.index(True)]
            self.symbols = symbols_in(sketches(right, self._database.signature))
        return verdicts


def _worth_asking(key: int, meanings: Sequence[Meaning], beliefs: Mapping[Meaning, float]) -> float:
    """Return the belief in an answer, less what its readings lose for being implausible."""
    empty = key == _EMPTY
    return sum(beliefs[each] * math.exp(-implausibility(each, empty)) for each in meanings)
