"""Both learners on CLang, ATIS, Jobs640 and Overnight: `python -m benchmarks.corpora`.

Each line is one corpus: exact forms, the CPU seconds to train, and the median time of a sentence.
The last has the coefficients of confidence, fitted on ATIS's development set and on the three folds
of CLang that are for tuning.
"""

import statistics
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from scipy.optimize import minimize

import ilp
from benchmarks.data import ROOT
from ilp import api
from ilp.answering.voting import vote
from ilp.evaluation.folds import deal, others
from ilp.trust.grammar_judge import evidence

GRAMMARS = Path(__file__).with_name("grammars")
DOMAINS = ("basketball", "blocks", "calendar", "publications", "restaurants", "socialnetwork")
TUNING_FOLDS = 3


@dataclass(frozen=True)
class Split:
    """Examples to learn from and to test on, with what else a user would give."""

    name: str
    train: Sequence[ilp.Example]
    test: Sequence[ilp.Example]
    grammar: Path | str | None = None
    names: Path | None = None
    db: Path | None = None
    development: Sequence[ilp.Example] = ()

    def parser(self, learner: str, examples: Sequence[ilp.Example]) -> ilp.Parser:
        """Return what a learner makes of some examples."""
        grammar = api.grammar_for(examples, self.db, self.grammar)
        return api.learner(learner, self.db, grammar=grammar, names=self.names)(examples)


def splits(folder: Path) -> Iterator[Split]:
    """Yield the published splits."""

    def parts(name: str) -> Iterator[list[ilp.Example]]:
        return (ilp.load_examples(folder / name / f"{each}.jsonl") for each in ("train", "test"))

    train, test = parts("jobs640")
    yield Split("jobs640", train, test, db=folder / "jobs640/jobs.pl")
    train, test = parts("atis")
    development = ilp.load_examples(folder / "atis/dev.jsonl")
    yield Split("atis", train, test, "lambda", folder / "atis/lexicon.jsonl", None, development)
    for domain in DOMAINS:
        train, test = parts(name := f"overnight/{domain}")
        names = folder / name / "lexicon.jsonl"
        yield Split(f"overnight-{domain}", train, test, GRAMMARS / "overnight.lark", names)
    folds = deal(ilp.load_examples(folder / "clang/all.jsonl"), 10)
    for number, fold in enumerate(folds):
        grammar, tuning = GRAMMARS / "clang.lark", fold if number < TUNING_FOLDS else ()
        yield Split(f"clang-{number}", others(folds, number), fold, grammar, development=tuning)


def measure(learner: str, split: Split) -> tuple[float, list[Sequence[float]]]:
    """Print a learner's figures on one split. Return its accuracy, and evidence for calibration."""
    started = time.process_time()
    parser = split.parser(learner, split.train)
    trained, marks, seconds = time.process_time() - started, [], []
    for each in split.test:
        started = time.process_time()
        reading = parser.ask(each.question, guess=True).reading
        seconds.append(time.process_time() - started)
        marks.append(bool(reading and reading.meaning == _gold(parser, each)))
    print(
        f"{learner:<12}{split.name:<25}{statistics.mean(marks):6.1%} of {len(marks):<5}"
        f"{trained:6.0f} s{1000 * statistics.median(seconds):5.0f} ms",
        flush=True,
    )
    return statistics.mean(marks), [
        (*evidence(best, share), best.meaning == _gold(parser, each))
        for each in split.development
        for best, share in vote(parser.models, each.question)[:1]
    ]


def calibration(rows: Sequence[Sequence[float]]) -> list[float]:
    """Return the logistic regression of being right, the last of each row, on the evidence."""
    x, y = np.array(rows, float)[:, :-1], np.array(rows, float)[:, -1]
    best = minimize(
        lambda w: (np.logaddexp(0, x @ w) - y * (x @ w)).sum() + np.square(w[1:]).sum() / 2,
        np.zeros(x.shape[1]),
    )
    return list(best.x.round(2).tolist())


def _gold(parser: ilp.Parser, example: ilp.Example) -> object:
    """Return an example's term. A form that cannot be read is one that the parser misses."""
    try:
        return parser.domain.read(example.form or "")
    except ilp.InputError:
        return None


def main(
    folder: Annotated[Path, typer.Option("--data")] = ROOT.parent / "shared" / "corpora",
    learner: Annotated[list[str] | None, typer.Option(help="Repeatable.")] = None,
    only: Annotated[list[str] | None, typer.Option(help="The splits whose names begin so.")] = None,
) -> None:
    """Measure the learners, and print the mean of each corpus that has several splits."""
    beginnings = tuple(only or [""])
    chosen = [each for each in splits(folder) if each.name.startswith(beginnings)]
    for name in learner or ("constraints", "chill"):
        results = {each.name: measure(name, each) for each in chosen}
        for corpus in ("overnight", "clang"):
            if some := [each for key, (each, _) in results.items() if key.startswith(corpus)]:
                print(f"{name:<12}{corpus + ', mean':<25}{statistics.mean(some):6.1%}")
        if rows := [row for _, evidences in results.values() for row in evidences]:
            print(f"{name:<12}confidence: {calibration(rows)}", flush=True)


if __name__ == "__main__":
    typer.run(main)
