"""What a parser makes of each example."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from grammars.errors import InputError
from grammars.parse import Progress, quietly
from grammars.queries.meaning import Meaning
from grammars.queries.normal import normalise
from ilp.answers import Item, same_answer
from ilp.databases.database import Database
from ilp.databases.shuffling import Shuffles
from ilp.evaluation.scores import Evaluation, Outcome
from ilp.examples import Example
from ilp.examples.report import Skipped
from ilp.learning.curriculum import Examples, listed, read_exercises
from ilp.parser import Parser

ORACLE_DEPTH = 10


def evaluate(
    parser: Parser, examples: Examples, progress: Progress = quietly, oracle: bool = True
) -> Evaluation:
    """Return how a parser's best guesses do on examples. To have no parse is to be wrong.

    The `oracle` looks for a right answer among the ten best readings, which takes longest.
    """
    golds, skipped = _golds(listed(examples), parser.database)
    shuffles, outcomes = Shuffles(parser.database), []
    for gold in golds:
        outcomes.append(_outcome(parser, gold, shuffles, oracle))
        progress("Evaluating", len(outcomes), len(golds))
    return Evaluation(tuple(outcomes), skipped)


def evaluate_gold(examples: Examples, database: Database) -> Evaluation:
    """Return how the examples' own forms do, which checks the examples and the scoring."""
    golds, skipped = _golds(listed(examples), database)
    shuffles = Shuffles(database)
    outcomes = (_marked(each.meaning, each, database, shuffles) for each in golds)
    return Evaluation(tuple(outcomes), skipped)


@dataclass(frozen=True)
class _Gold:
    """An example's meaning and answer, either of which may be out of our reach."""

    example: Example
    meaning: Meaning | None
    answer: list[Item] | None

    def has(self, answer: list[Item] | None) -> bool:
        return answer is not None and self.answer is not None and same_answer(answer, self.answer)


def _golds(
    examples: Sequence[Example], database: Database
) -> tuple[list[_Gold], tuple[Skipped, ...]]:
    """Return what to mark, and what to skip. A form that cannot be expressed is always wrong."""
    exercises, unread = read_exercises(examples, database)
    golds, skipped = [], [each for each in unread if not each.example.correct]
    for each in exercises:
        if each.example.answer is not None:
            golds.append(_Gold(each.example, each.meaning, list(each.example.answer)))
        elif each.meaning is not None:
            golds.append(_Gold(each.example, each.meaning, database.answer(each.meaning).items))
        else:
            skipped.append(Skipped(each.example, "It has neither a form nor an answer."))
    golds += [_Gold(each.example, None, None) for each in unread if each.example.correct]
    if not golds:
        raise InputError("No example has a form or an answer to compare with.")
    return golds, tuple(skipped)


def _outcome(parser: Parser, gold: _Gold, shuffles: Shuffles, oracle: bool) -> Outcome:
    reply = parser.ask(question := gold.example.question, guess=True)
    meaning = reply.reading.meaning if reply.reading else None
    marked = _marked(meaning, gold, parser.database, shuffles)
    within_reach = None
    if oracle:
        within_reach = marked.right or any(
            gold.has(each.answer.items) for each in parser.readings(question, ORACLE_DEPTH)
        )
    answered = marked.answered and not reply.reason
    return replace(
        marked, within_reach=within_reach, confidence=reply.confidence, answered=answered
    )


def _marked(
    meaning: Meaning | None, gold: _Gold, database: Database, shuffles: Shuffles
) -> Outcome:
    """Return the outcome of a meaning, as of a sure parser's only guess."""
    answer = database.answer(meaning).items if meaning else None
    right, signature = gold.has(answer), database.signature
    same_form = survives = False if gold.example.form else None
    if meaning and gold.meaning:
        same_form = normalise(meaning, signature) == normalise(gold.meaning, signature)
        survives = right and (same_form or shuffles.agree(meaning, gold.meaning))
    return Outcome(
        gold.example,
        gold.answer,
        database.write(meaning) if meaning else None,
        answer,
        right,
        same_form,
        survives,
        within_reach=right,
        confidence=1.0,
        answered=meaning is not None,
    )
