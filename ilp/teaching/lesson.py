"""A question with a person's verdicts, as the constraint parser learns from it."""

from collections.abc import Collection, Mapping, Sequence

from grammars.parse import Term
from grammars.sentence import Sentence
from grammars.symbols import Symbol
from ilp.domain import Domain
from ilp.learning.lessons import FormLesson, answers_as_read
from ilp.teaching.judgements import Verdicts, topic


class JudgedLesson:
    """Judges a meaning by its answer. An approved form only tells the search where to look."""

    def __init__(self, sentence: Sentence, verdicts: Verdicts, domain: Domain) -> None:
        self.sentence, self.verdicts, self._domain = sentence, verdicts, domain
        self.topic = topic(sentence.text)
        self._known: dict[Term, bool | None] = {}

    @property
    def symbols(self) -> Collection[Symbol]:
        """The symbols of the approved form, if there is one."""
        meaning = self.verdicts.meaning
        return FormLesson(self.sentence, meaning, self._domain.grammar).symbols if meaning else ()

    def judge(self, meanings: Sequence[Term]) -> list[bool | None]:
        """Return what is known of each meaning's answer."""
        if self.verdicts.are_silent:
            return [None] * len(meanings)
        if new := [each for each in dict.fromkeys(meanings) if each not in self._known]:
            for meaning, answer in zip(new, answers_as_read(new, self._domain), strict=True):
                self._known[meaning] = self.verdicts.of(answer.items)
        return [self._known[each] for each in meanings]

    def inquire(self, beliefs: Mapping[Term, float], calls: int) -> int:
        """Ask nothing: the person has spoken."""
        return 0
