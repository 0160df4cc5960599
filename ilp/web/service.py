"""What the service does, apart from HTTP."""

from collections.abc import Iterable
from functools import cached_property
from itertools import islice

from grammars.errors import InputError
from ilp.answering.drawing import svg
from ilp.answering.readings import Reading
from ilp.databases.summary import Summary, summarise
from ilp.generation import sample_questions
from ilp.parser import Parser
from ilp.teaching.judgements import Judgement
from ilp.teaching.teacher import Receipt, Teacher
from ilp.web import messages
from ilp.web.completion import Completer

OTHERS = 4  # Further readings that an explained reply has.
LATEST = 100  # Judgements that are listed.


class Service:
    """Answers with a teacher, or with a parser that is not taught."""

    def __init__(self, source: Teacher | Parser) -> None:
        self._source = source
        self._parser = source.parser if isinstance(source, Teacher) else source
        self._database = self._parser.database if self._parser.has_database else None
        entities = self._database.facts.all if self._database else ()
        self.complete = Completer(each.name for each in entities if isinstance(each.name, str))

    @property
    def teacher(self) -> Teacher:
        """The teacher, if there is one."""
        if not isinstance(self._source, Teacher):
            raise InputError("Only a single constraint parser can be taught, and this is none.")
        return self._source

    @cached_property
    def about(self) -> messages.About:
        """What is being served."""
        models, name, samples = self._parser.models, "a grammar", []
        if database := self._database:
            name = database.address.partition("?")[0].rpartition("/")[2] or "US geography"
            samples = sample_questions(
                database, models[0].language, lambda q: self._source.ask(q).answer
            )
        return messages.About(
            database=name,
            learners=[each.learner for each in models],
            teachable=isinstance(self._source, Teacher),
            questions=samples,
        )

    def schema(self) -> Summary:
        """Return what was understood of the database, if there is one."""
        if not self._database:
            return Summary((), (), (), (), ("This model has a grammar, and no database.",))
        return summarise(self._database)

    def rules(self) -> messages.Rules:
        """Return what each model has learned."""
        return messages.Rules(rules="\n\n".join(m.engine.rules() for m in self._parser.models))

    def ask(self, asking: messages.Asking) -> messages.Reply:
        """Return the reply to a question."""
        reply = self._source.ask(asking.question, asking.guess)
        best = reply.reading
        others: Iterable[Reading] = ()
        if asking.explain:
            readings = self._source.readings(asking.question)
            others = (each for each in readings if not best or each.normal != best.normal)
        return messages.Reply(
            **dict(_reading(best, asking) if best else messages.Reading(form=None, answer=None)),
            question=reply.question,
            confidence=round(reply.confidence, 4),
            reason=reply.reason,
            note=reply.note,
            corrections=list(map(str, reply.corrections)),
            alternatives=[_reading(each, asking) for each in reply.alternatives],
            others=[_reading(each, asking) for each in islice(others, OTHERS)],
        )

    def judge(self, said: messages.Judging | messages.Telling) -> messages.Receipt:
        """Record and learn a judgement."""
        if isinstance(said, messages.Telling):
            return _receipt(self.teacher.tell(said.question, said.answer))
        return _receipt(self.teacher.judge(said.question, said.form, said.correct))

    def undo(self, id_: str) -> messages.Judgement | None:
        """Take back a judgement, and return it if there was one."""
        undone = self.teacher.undo(id_)
        return _judgement(undone) if undone else None

    def judgements(self) -> messages.Judgements:
        """Return the latest judgements."""
        judgements = self.teacher.judgements
        latest = [_judgement(each) for each in reversed(judgements[-LATEST:])]
        return messages.Judgements(total=len(judgements), latest=latest)


def _reading(reading: Reading, asking: messages.Asking) -> messages.Reading:
    answer = reading.answer
    return messages.Reading(
        form=reading.form,
        english=reading.english,
        answer=answer.items[: asking.limit],
        rows=[messages.Row(name=e.name, value=e.value) for e in answer.rows[: asking.limit]],
        unit=answer.unit,
        total_rows=len(answer.rows),
        picture=svg(reading) if asking.explain else "",
    )


def _judgement(judgement: Judgement) -> messages.Judgement:
    return messages.Judgement.model_validate(judgement, from_attributes=True)


def _receipt(receipt: Receipt) -> messages.Receipt:
    return messages.Receipt(
        **dict(_judgement(receipt.judgement)),
        understood=receipt.understood,
        message=receipt.message,
    )
