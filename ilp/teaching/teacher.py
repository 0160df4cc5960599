"""Teaching, for the terminal, the web page and Python alike."""

import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from os import PathLike
from pathlib import Path

from grammars.errors import InputError
from grammars.parse import Progress, quietly
from grammars.words import words
from ilp.answering.judging import judge_of
from ilp.answering.readings import Reading
from ilp.answering.replies import Reply
from ilp.answers import Item
from ilp.api import check_destination
from ilp.model_files import save_model
from ilp.parser import Parser
from ilp.teaching.judgements import Judgement, Verdicts, topic, typed_answer
from ilp.teaching.lesson import JudgedLesson
from ilp.teaching.log import Log, default_log
from ilp.teaching.pool import Pool
from ilp.teaching.pupil import Pupil
from ilp.text.sentences import check_length


@dataclass(frozen=True)
class Receipt:
    """A judgement that is on disk. A right answer is `understood` if some reading gives it."""

    judgement: Judgement
    understood: bool

    @property
    def message(self) -> str:
        """What to tell the person."""
        if not self.judgement.correct:
            return "Noted: that answer is wrong."
        if self.understood:
            return "Learned."
        return "Noted, but no reading that I can find gives that answer, so I learned nothing."


def is_teachable(parser: Parser) -> bool:
    """Return whether a parser can learn from one judgement at a time."""
    return [model.learner for model in parser.models] == ["constraints"]


class Teacher:
    """A parser that has learned a log of judgements, and keeps up with it, whoever writes to it.

    The parser that it starts from stays as it is. Threads may share a teacher: they judge in
    turn, and ask at any time.
    """

    def __init__(
        self, parser: Parser, log: str | PathLike[str] | None = None, progress: Progress = quietly
    ) -> None:
        if not is_teachable(parser):
            raise InputError(
                "Only a single constraint parser can be taught, not a CHILL parser or a vote. "
                "Leave out --model, or give one model that 'ilp train' made."
            )
        self.log = Log(Path(log) if log else default_log(parser.domain))
        self._domain, self._pupil = parser.domain, Pupil(parser.model)
        self._lock = threading.RLock()
        self._learned: list[Receipt] = []
        self._by_topic: dict[str, list[Judgement]] = defaultdict(list)
        self._catch_up(progress)

    @property
    def parser(self) -> Parser:
        """The parser as it has been taught. Unlike `ask`, it has only its weights to go by."""
        # Whoever has the lock is catching up already, and a question need not wait for that.
        if self.log.changed and self._lock.acquire(blocking=False):
            try:
                self._catch_up()
            finally:
                self._lock.release()
        return Parser([self._pupil.model])

    @property
    def judgements(self) -> Sequence[Judgement]:
        """All that stands in the log, oldest first."""
        with self._lock:
            return self.log.read()

    def ask(self, question: str, guess: bool = False) -> Reply:
        """Return the parser's reply, unless it goes against a judgement of this very question."""
        reply = self.parser.ask(question, guess)
        if not self._by_topic.get(topic(question)):
            return reply
        lesson = self._lesson(question)
        verdicts = lesson.verdicts
        allowed = [
            each
            for each in (reply.reading, *reply.alternatives)
            if each and verdicts.of(each.answer.items) is not False
        ]
        if verdicts.right is not None:
            if right := next(chain(allowed, self._pupil.readings(lesson)), None):
                note = reply.note if right is reply.reading else ""
                return Reply(question, right, 1.0, note=note, corrections=reply.corrections)
            reason = "I was told the answer to this, but can find no reading that gives it."
        elif not reply.reading or reply.reading in allowed:
            return replace(reply, alternatives=tuple(allowed[1:]))
        else:
            reason = "The answer that I would give was judged wrong."
        instead = next(self._pupil.readings(lesson), None) if guess else None
        return Reply(question, instead, 0, reason, corrections=reply.corrections)

    def readings(self, question: str) -> Iterator[Reading]:
        """Yield one reading for each answer that is not known to be wrong, likeliest first."""
        seen = set()
        for reading in self._candidates(question):
            if reading.answer.fingerprint not in seen:
                seen.add(reading.answer.fingerprint)
                yield reading

    def judge(self, question: str, form: str, correct: bool) -> Receipt:
        """Record and learn that a form's answer to a question is right, or that it is wrong."""
        meaning = self._domain.read(form)
        answer = tuple(self._domain.answer(meaning).items)
        return self._add(Judgement(question, self._domain.write(meaning), answer, correct))

    def tell(self, question: str, answer: str | Sequence[Item]) -> Receipt:
        """Record and learn the right answer. Text is read as a cell of an examples file is.

        With a grammar and no database, the answer is a form.
        """
        if isinstance(answer, str) and not self.parser.has_database:
            return self.judge(question, answer, True)
        items = typed_answer(answer) if isinstance(answer, str) else tuple(answer)
        return self._add(Judgement(question, None, items, True))

    def undo(self, id_: str | None = None) -> Judgement | None:
        """Take back a judgement, by default the latest, and return it if there was one."""
        with self._lock:
            if not (judgements := self.log.read()):
                return None
            undone = self.log.remove(judgements[-1].id if id_ is None else id_)
            self._catch_up()
            return undone

    def questions(self, pool: Iterable[str]) -> Iterator[str]:
        """Yield the questions whose answers are not known, each time the most informative one."""
        waiting = Pool(pool, self.parser.model)
        while waiting:
            if self._verdicts(question := waiting.take(self.parser.model)).right is None:
                yield question

    def save(self, path: str | PathLike[str]) -> None:
        """Write the taught model, but not over a file that is something else."""
        check_destination(path := Path(path))
        if path.resolve() == self.log.path:
            raise InputError(f"{path} is the log, not a model. Choose another --out.")
        with self._lock:
            self._catch_up()
            save_model(self._pupil.revised(), path)

    def _add(self, judgement: Judgement) -> Receipt:
        _check(judgement)
        with self._lock:
            self.log.add(judgement)
            self._catch_up()
            receipts = (each for each in self._learned[::-1] if each.judgement.id == judgement.id)
            return next(receipts, Receipt(judgement, False))

    def _catch_up(self, progress: Progress = quietly) -> None:
        """Unlearn back to where the log and the pupil agree, and learn the log from there."""
        with self._lock:
            judgements, agreed = self.log.read(), 0
            for receipt, judgement in zip(self._learned, judgements, strict=False):
                if receipt.judgement is not judgement and receipt.judgement != judgement:
                    break
                agreed += 1
            while len(self._learned) > agreed:
                self._by_topic[self._learned.pop().judgement.topic].pop()
                self._pupil.unlearn()
            for judgement in judgements[agreed:]:
                lesson = self._lesson(judgement.question, judgement)
                self._by_topic[judgement.topic].append(judgement)
                self._learned.append(Receipt(judgement, self._pupil.learn(lesson)))
                progress("Learning the log", len(self._learned), len(judgements))

    def _candidates(self, question: str) -> Iterator[Reading]:
        if first := self.ask(question, guess=True).reading:
            yield first
        yield from self._pupil.readings(self._lesson(question))

    def _lesson(self, question: str, *new: Judgement) -> JudgedLesson:
        model = self._pupil.model
        sentence = model.reader(judge_of(model).mend(model, question)[0])
        return JudgedLesson(sentence, self._verdicts(question, *new), self._domain)

    def _verdicts(self, question: str, *new: Judgement) -> Verdicts:
        return Verdicts([*self._by_topic.get(topic(question), ()), *new], self._domain)


def _check(judgement: Judgement) -> None:
    """Raise an `InputError` for a judgement that could not be read back from the log."""
    check_length(judgement.question)
    if not words(judgement.question):
        raise InputError("The question has no words.")
    try:
        "".join(map(str, (judgement.question, *judgement.answer))).encode()
    except UnicodeError:
        raise InputError("That is not valid Unicode text. Type it again.") from None
