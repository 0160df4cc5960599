"""Accuracy on GeoQuery. Every parser starts from scratch, and gives all the figures that it can."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import ilp
from benchmarks.data import Data, MissingDataError, Split
from benchmarks.jobs import Figure
from benchmarks.teaching import untrained
from ilp import Example, Parser
from ilp.evaluation.curves import learn_from_some
from ilp.evaluation.scores import Proportion

CHILL, FEEDBACK, FORMS, VOTE = "CHILL", "Feedback only", "Constraints from forms", "The two voting"
DIRECT, AGGRESSIVE, SELF_TRAINING = "Direct", "Aggressive", "Self-training"
CLASSIC, WOLFIE, WORDNET = "CHILL, classic", "CHILL with WOLFIE", "Feedback with WordNet"

FROM_FORMS: Mapping[str, Mapping[str, Any]] = {
    CHILL: {},
    CLASSIC: {"method": "classic"},
    WOLFIE: {"lexicon": "wolfie"},
}
FROM_FEEDBACK: Mapping[str, Mapping[str, Any]] = {
    FEEDBACK: {},
    WORDNET: {"wordnet": True},
    DIRECT: {"method": "direct"},
    AGGRESSIVE: {"method": "aggressive"},
    SELF_TRAINING: {"method": "self-training"},
}
CURVE_SIZES = (25, 50, 100, 200, 400)  # The standard split gives the point for all 600.
FEW_QUESTIONS = 100

ANSWER, CALLS = "Answer", "Feedback calls"


def learn(
    learner: str, data: Data, seed: int, examples: Sequence[Example], **options: Any
) -> Parser:
    """Return the parser of a named learner. One that learns from feedback never sees a form."""
    options |= {"db": data.geobase, "from_scratch": True, "seed": seed}
    if learner in FROM_FORMS:
        return ilp.induce(examples, **options, **FROM_FORMS[learner])
    if learner == FORMS:
        return ilp.train(examples, **options)
    if learner == WORDNET:
        _need_wordnet()
    answers = [replace(each, form=None) for each in examples]
    return ilp.train(answers, **options, **FROM_FEEDBACK[learner])


def standard(data: Data, seed: int) -> Iterator[Figure]:
    """Both learners and their vote on the 280, which are also the curves' last points."""
    train, test = data.split()
    for learner, parser in _voting((CHILL, FEEDBACK), data, seed, train).items():
        figures = list(_scores("standard", learner, parser, test, oracle=learner != VOTE))
        yield from figures
        if learner != VOTE:
            yield from _point(learner, len(train), figures)
        if learner == FEEDBACK:
            yield _spurious("standard", learner, parser, train)


def asked(data: Data, seed: int) -> Iterator[Figure]:
    """What `ask`, which may refuse, makes of the 280: trained, by default, and untrained."""
    train, test = data.split()
    for row, parser in (
        (FEEDBACK, learn(FEEDBACK, data, seed, train)),
        ("The default model", ilp.load(db=data.geobase, seed=seed)),
        ("Untrained", untrained(data.geobase)),
    ):
        outcomes = ilp.evaluate(parser, test, oracle=False).outcomes
        for column, marks in (
            ("Guessing", (each.right for each in outcomes)),
            ("Right", (each.answered and each.right for each in outcomes)),
            ("Wrong", (each.answered and not each.right for each in outcomes)),
            ("Refused", (not each.answered for each in outcomes)),
        ):
            yield Figure("asked", row, column, 100 * Proportion.of(marks).value)


def variants(learners: Sequence[str], data: Data, seed: int) -> Iterator[Figure]:
    """Other methods on the 280."""
    train, test = data.split()
    for learner in learners:
        yield from _scores("standard", learner, learn(learner, data, seed, train), test)


def folds600(data: Data, seed: int, fold: int) -> Iterator[Figure]:
    """Both learners and their vote on a fold of the 600."""
    yield from _compared("folds600", "", (CHILL, FEEDBACK), data, seed, data.fold600(fold))


def variant_folds(learners: Sequence[str], data: Data, seed: int, fold: int) -> Iterator[Figure]:
    """Other methods on a fold of the 600."""
    train, test = data.fold600(fold)
    for learner in learners:
        yield from _scores("folds600", learner, learn(learner, data, seed, train), test)


def few_questions(learner: str, data: Data, seed: int, fold: int) -> Iterator[Figure]:
    """A hundred training questions, on a fold of the 600."""
    train, test = data.fold600(fold)
    parser = learn_from_some(partial(learn, learner, data, seed), FEW_QUESTIONS, seed, train)
    yield from _scores("folds600", f"{learner}, {FEW_QUESTIONS} questions", parser, test)


def clarke250(data: Data, seed: int) -> Iterator[Figure]:
    """The methods that see no form, on the split of Clarke et al."""
    train, test = data.split("clarke250")
    for learner in (FEEDBACK, DIRECT, AGGRESSIVE, SELF_TRAINING):
        parser = learn(learner, data, seed, train)
        yield from _scores("clarke250", learner, parser, test)
        yield _spurious("clarke250", learner, parser, train)


def compositional(name: str, data: Data, seed: int) -> Iterator[Figure]:
    """Both learners and their vote on a split whose test forms are unlike the training ones."""
    split = data.split(name)
    yield from _compared("compositional", f"`{name}`: ", (CHILL, FEEDBACK), data, seed, split)


def language(code: str, data: Data, seed: int, fold: int | None = None) -> Iterator[Figure]:
    """Both learners, from forms, on a translation of the 280 or of a fold of the 600."""
    names = data.file(f"languages/{code}-names.csv")
    if fold is None:
        table, split = "languages", data.split(language=code)
    else:
        table, split = "languages600", data.fold600(fold, code)
    yield from _compared(table, f"{code}: ", (CHILL, FORMS), data, seed, split, names=names)


def blind(code: str, data: Data, seed: int) -> Iterator[Figure]:
    """Feedback alone, in a language that has no seed words."""
    train, test = data.split(language=code)
    parser = learn(FEEDBACK, data, seed, train, names=data.file(f"languages/{code}-names.csv"))
    yield from _scores("blind", code, parser, test)


def language250(code: str, data: Data, seed: int, fold: int) -> Iterator[Figure]:
    """Both learners, from forms, on a fold of a language that has 250 questions and no names."""
    split = data.fold_of_all(fold, code)
    yield from _compared("languages250", f"{code}: ", (CHILL, FORMS), data, seed, split)


def curve(learner: str, data: Data, seed: int) -> Iterator[Figure]:
    """Accuracy on the 280 after learning from more and more of the 600."""
    train, test = data.split()
    for size in (len(train) // 2,) if data.quick else CURVE_SIZES:
        parser = learn_from_some(partial(learn, learner, data, seed), size, seed, train)
        yield from _point(learner, size, list(_scores("curves", learner, parser, test)))


def _voting(
    learners: Sequence[str], data: Data, seed: int, train: Sequence[Example], **options: Any
) -> dict[str, Parser]:
    parsers = {learner: learn(learner, data, seed, train, **options) for learner in learners}
    return parsers | {VOTE: Parser([each.model for each in parsers.values()])}


def _compared(
    table: str,
    prefix: str,
    learners: Sequence[str],
    data: Data,
    seed: int,
    split: Split,
    **options: Any,
) -> Iterator[Figure]:
    train, test = split
    for learner, parser in _voting(learners, data, seed, train, **options).items():
        yield from _scores(table, prefix + learner, parser, test)


def _scores(
    table: str, row: str, parser: Parser, test: Sequence[Example], oracle: bool = False
) -> Iterator[Figure]:
    for name, accuracy in ilp.evaluate(parser, test, oracle=oracle).accuracies().items():
        yield Figure(table, row, name.capitalize(), 100 * accuracy.value)
    if calls := parser.report.feedback_calls:
        yield Figure(table, row, CALLS, calls)
        yield Figure(table, row, "Calls a question", calls / parser.report.examples)
    if [each.learner for each in parser.models] == ["chill"]:
        yield Figure(table, row, "Rules", len(parser.model.engine.to_data()["rules"]))


def _spurious(table: str, row: str, parser: Parser, train: Sequence[Example]) -> Figure:
    """Of the training questions that end with a right answer, those that are right by accident."""
    outcomes = ilp.evaluate(parser, train, oracle=False).outcomes
    share = Proportion.of(not each.survives for each in outcomes if each.right)
    return Figure(table, row, "Spurious", 100 * share.value)


def _point(learner: str, size: int, figures: Sequence[Figure]) -> Iterator[Figure]:
    for each in figures:
        if each.column in (ANSWER, CALLS):
            table = "curves" if each.column == ANSWER else "calls"
            yield Figure(table, learner, str(size), each.value)


def _need_wordnet() -> None:
    from ilp.learning.wordnet import open_wordnet

    try:
        open_wordnet()
    except ilp.InputError as error:
        raise MissingDataError(str(error)) from None
