"""What to learn from a form that no tree has: a meaning that cannot be told from it.

To have its answer is not enough, since many readings have that by accident. An equivalent has
its answer on shuffled databases too.
"""

from collections.abc import Sequence
from functools import cached_property

from grammars.queries.meaning import Meaning
from grammars.queries.scope import relative
from grammars.sentence import Sentence
from ilp.answers import Item, same_answer
from ilp.databases.database import Database
from ilp.databases.shuffling import Shuffles
from ilp.learning.lessons import FormLesson

PATIENCE = 6  # Searches for the very form: those of about two epochs.


class LenientLesson(FormLesson):
    """A sentence whose meaning is given. If `patience` searches miss it, an equivalent will do."""

    def __init__(
        self,
        sentence: Sentence,
        meaning: Meaning,
        database: Database,
        shuffles: Shuffles,
        patience: int,
    ) -> None:
        super().__init__(sentence, meaning, database.grammar)
        self._meaning, self._database, self._shuffles = meaning, database, shuffles
        self._patience, self._found = patience, False
        self._equivalents: dict[Meaning, bool] = {}

    def judge(self, meanings: Sequence[Meaning]) -> list[bool | None]:
        """Return whether each meaning is the given one or, failing that, equivalent to it."""
        verdicts = super().judge(meanings)
        self._patience -= 1
        self._found |= True in verdicts
        if self._found or self._patience >= 0 or self._answer in ([], [0]):
            return verdicts  # Too many meanings find nothing on any database.
        new = [each for each in dict.fromkeys(meanings) if each not in self._equivalents]
        read = [relative(each, self._database.signature) for each in new]
        for each, meant, answer in zip(new, read, self._database.answers(read), strict=True):
            right = same_answer(answer.items, self._answer)
            self._equivalents[each] = right and self._shuffles.agree(meant, self._meaning)
        return [self._equivalents[each] for each in meanings]

    @cached_property
    def _answer(self) -> list[Item]:
        return self._database.answers([self._meaning])[0].items
