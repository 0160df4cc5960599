"""`python -m pretraining SPIDER`: rebuilds the general parser's weights, on two cores."""

import pickle
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path
from typing import Annotated

import torch
import typer

from constraints.general.weights import FILE, Networks, Pretrained
from ilp.workers import Workers
from pretraining.lessons import Lesson
from pretraining.networks import train, widespread_words
from pretraining.questions import Spider
from pretraining.recipe import (
    EPOCHS,
    NETWORKS,
    Sources,
    Trial,
    epochs_of,
    lessons_of,
    part_of,
    trials_of,
)
from pretraining.scorers import fit_confidence, fit_rescoring


def main(
    spider: Annotated[Path, typer.Argument(help="The folder with Spider's files.")],
    out: Annotated[Path, typer.Option(help="Where to write the weights.")] = FILE,
    vectors: Annotated[bool, typer.Option(help="First make the word vectors anew.")] = False,
) -> None:
    """Train the networks, and then the scorers on the databases that each network left out."""
    if vectors:
        from pretraining.vectors import make_vectors

        make_vectors()
    workers = Workers(NETWORKS)
    with tempfile.TemporaryDirectory() as scratch:
        sources = Sources(Spider(spider), Path(scratch))
        sizes = sum(workers.map(partial(_prepare, sources), sources.databases()), Counter[str]())
        print("Lessons:", ", ".join(f"{count:,} {source}" for source, count in sizes.most_common()))
        parts = list(workers.map(partial(_network, sources), range(NETWORKS)))
    trials = [trial for _, some in parts for trial in some]
    wholes, results = fit_rescoring([each.contest for each in trials])
    winners = [each.winner(wholes, results) for each in trials]
    right = [each.contest.right[best] for each, (_, best) in zip(trials, winners, strict=True)]
    confidence = fit_confidence([evidence for evidence, _ in winners], right)
    networks = Networks(parts[0][0].words, [each.members[0] for each, _ in parts])
    Pretrained(networks, wholes, results, confidence).save(out)
    print(f"Wrote {out}.")


def _prepare(sources: Sources, database: str) -> Counter[str]:
    lessons = lessons_of(sources, database)
    (sources.scratch / f"{database}.lessons").write_bytes(pickle.dumps(lessons))
    return Counter(each.source for each in lessons)


def _network(sources: Sources, part: int) -> tuple[Networks, list[Trial]]:
    """Return the network that leaves out a part of the databases, and how it does on those."""
    torch.set_num_threads(1)
    files = sorted(sources.scratch.glob("*.lessons"))
    lessons: list[Lesson] = [each for file in files for each in pickle.loads(file.read_bytes())]
    words = widespread_words([each for each in lessons if each.source != "generated"])
    epochs = epochs_of([e for e in lessons if part_of(e.database) != part], EPOCHS, part)
    report = partial(print, f"Network {part + 1}.", flush=True)
    network = Networks(words, [train(epochs, Networks(words, []).vocabulary, part, report)])
    unseen = [each for each in sources.databases() if part_of(each) == part]
    return network, [trial for each in unseen for trial in trials_of(sources, network, each)]


if __name__ == "__main__":
    typer.run(main)
