"""What a parser makes of each example."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from grammars.errors import InputError
from grammars.parse import Progress, Term, quietly
from ilp.answers import Answer, same_answer
from ilp.databases.database import Database
from ilp.databases.shuffling import Shuffles
from ilp.domain import Domain
from ilp.evaluation.scores import Evaluation, Outcome
from ilp.examples import Example
from ilp.examples.report import Skipped
from ilp.expected import Expected, has_rows
from ilp.learning.curriculum import Examples, Exercise, listed, read_exercises
from ilp.parser import Parser

ORACLE_DEPTH = 10


def evaluate(
    parser: Parser, examples: Examples, progress: Progress = quietly, oracle: bool = True
) -> Evaluation:
    """Return how a parser's best guesses do on examples. To have no parse is to be wrong.

    The `oracle` looks for a right answer among the ten best readings, which takes longest.
    """
    golds, skipped = _golds(listed(examples), parser.domain)
    shuffles, outcomes = _shuffles(parser.domain), []
    for gold in golds:
        outcomes.append(_outcome(parser, gold, shuffles, oracle))
        progress("Evaluating", len(outcomes), len(golds))
    return Evaluation(tuple(outcomes), skipped)


def evaluate_gold(examples: Examples, domain: Domain) -> Evaluation:
    """Return how the examples' own forms do, which checks the examples and the scoring."""
    golds, skipped = _golds(listed(examples), domain)
    shuffles = _shuffles(domain)
    outcomes = (_marked(each.meaning, each, domain, shuffles) for each in golds)
    return Evaluation(tuple(outcomes), skipped)


@dataclass(frozen=True)
class _Gold:
    """An example's meaning and answer, either of which may be out of our reach."""

    example: Example
    meaning: Term | None
    expected: Expected | None

    def has(self, answer: Answer | None) -> bool:
        return answer is not None and self.expected is not None and self.expected.holds(answer)


def _shuffles(domain: Domain) -> Shuffles | None:
    """Return a database's shuffles. With a grammar alone, only the very form is right."""
    return Shuffles(domain) if isinstance(domain, Database) else None


def _golds(examples: Sequence[Example], domain: Domain) -> tuple[list[_Gold], tuple[Skipped, ...]]:
    """Return what to mark, and what to skip. A form that cannot be expressed is always wrong."""
    exercises, unread = read_exercises(examples, domain)
    golds, skipped = [], [each for each in unread if not each.example.correct]
    for each in exercises:
        if expected := _expected(each, domain):
            golds.append(_Gold(each.example, each.meaning, expected))
        else:
            skipped.append(Skipped(each.example, "It has neither a form nor an answer."))
    golds += [_Gold(each.example, None, None) for each in unread if each.example.correct]
    if not golds:
        raise InputError("No example has a form or an answer to compare with.")
    return golds, tuple(skipped)


def _expected(exercise: Exercise, domain: Domain) -> Expected | None:
    """Return what is right. A form's table is preferred to a flat answer that agrees with it."""
    given = exercise.expected if isinstance(domain, Database) or not exercise.meaning else None
    if exercise.meaning is None or (
        given and not (given.rows is None and has_rows(exercise.meaning))
    ):
        return given
    own = Expected.of_meaning(exercise.meaning, domain.answer(exercise.meaning))
    return given if given and not same_answer(given.items, own.items) else own


def _outcome(parser: Parser, gold: _Gold, shuffles: Shuffles | None, oracle: bool) -> Outcome:
    reads_syntax = all(each.learner == "synsem" for each in parser.models)
    question = (reads_syntax and gold.example.syntax) or gold.example.question
    reply = parser.ask(question, guess=True)
    meaning = reply.reading.meaning if reply.reading else None
    marked = _marked(meaning, gold, parser.domain, shuffles)
    within_reach = None
    if oracle:
        within_reach = marked.right or any(
            gold.has(each.answer) for each in parser.readings(question, ORACLE_DEPTH)
        )
    answered = marked.answered and not reply.reason
    return replace(
        marked, within_reach=within_reach, confidence=reply.confidence, answered=answered
    )


def _marked(
    meaning: Term | None, gold: _Gold, domain: Domain, shuffles: Shuffles | None
) -> Outcome:
    """Return the outcome of a meaning, as of a sure parser's only guess."""
    answer = domain.answer(meaning) if meaning else None
    right, normalise = gold.has(answer), domain.grammar.normalise
    same_form = survives = False if gold.example.form else None
    if meaning and gold.meaning:
        same_form = normalise(meaning) == normalise(gold.meaning)
        survives = right and (same_form or bool(shuffles and shuffles.agree(meaning, gold.meaning)))
        right = right if shuffles else same_form
    survives = survives if shuffles else None
    return Outcome(
        gold.example,
        list(gold.expected.items) if gold.expected else None,
        domain.write(meaning) if meaning else None,
        answer.items if answer else None,
        right,
        same_form,
        survives,
        within_reach=right,
        confidence=1.0,
        answered=meaning is not None,
    )
