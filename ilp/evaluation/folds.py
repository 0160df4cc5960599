"""Cross-validation."""

import random
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product

from grammars.errors import InputError
from grammars.parse import Progress, quietly
from grammars.words import squeeze
from ilp.evaluation.outcomes import evaluate
from ilp.evaluation.scores import Evaluation
from ilp.examples import Example
from ilp.parser import Parser
from ilp.workers import SERIAL, Workers

Learn = Callable[[Sequence[Example]], Parser]


def deal(examples: Sequence[Example], count: int, seed: int = 0) -> list[list[Example]]:
    """Return the examples in their own folds, or at random with a question's repeats in one."""
    if all(each.fold is not None for each in examples):
        labels = list(
            dict.fromkeys(sorted((e.fold or "" for e in examples), key=lambda e: (len(e), e)))
        )
        if not 2 <= count <= len(labels):
            raise InputError(
                f"The folds must number from 2 to {len(labels)}, as in the 'fold' field."
            )
        return [[e for e in examples if e.fold in labels[n::count]] for n in range(count)]
    questions = list(dict.fromkeys(squeeze(each.question) for each in examples))
    if not 2 <= count <= len(questions):
        raise InputError(
            f"The folds must number from 2 to {len(questions)}, the distinct questions."
        )
    random.Random(seed).shuffle(questions)
    places = {question: place % count for place, question in enumerate(questions)}
    return [[e for e in examples if places[squeeze(e.question)] == fold] for fold in range(count)]


def cross_validate(
    folds: Sequence[Sequence[Example]],
    learn: Learn,
    progress: Progress = quietly,
    workers: Workers = SERIAL,
    oracle: bool = True,
) -> Evaluation:
    """Return the outcomes of each fold under a parser that was learned from all the others."""
    return cross_validate_each(folds, [learn], progress, workers, oracle)[0]


def cross_validate_each(
    folds: Sequence[Sequence[Example]],
    learners: Sequence[Learn],
    progress: Progress,
    workers: Workers,
    oracle: bool,
) -> list[Evaluation]:
    """Return each learner's cross-validation. A task is one learner on one fold."""

    def held_out(task: tuple[int, int]) -> Evaluation:
        learner, fold = task
        start = time.process_time()
        parser = learners[learner](others(folds, fold))
        trained = time.process_time()
        found = evaluate(parser, folds[fold], oracle=oracle)
        return replace(found, training=trained - start, testing=time.process_time() - trained)

    tasks = list(product(range(len(learners)), range(len(folds))))
    parts: list[list[Evaluation]] = [[] for _ in learners]
    progress("Folds", 0, len(tasks))
    for done, part in enumerate(workers.map(held_out, tasks)):
        parts[done // len(folds)].append(part)
        progress("Folds", done + 1, len(tasks))
    return list(map(_pooled, parts))


def others(folds: Sequence[Sequence[Example]], index: int) -> list[Example]:
    """Return the examples of all the folds but one."""
    return [each for fold in (*folds[:index], *folds[index + 1 :]) for each in fold]


def _pooled(parts: Sequence[Evaluation]) -> Evaluation:
    outcomes = tuple(each for part in parts for each in part.outcomes)
    skipped = tuple(each for part in parts for each in part.skipped)
    return Evaluation(
        outcomes, skipped, sum(p.training for p in parts), sum(p.testing for p in parts)
    )
