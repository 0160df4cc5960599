"""The figures of teaching and of the service, which have measuring programs of their own."""

from collections.abc import Iterator

from benchmarks import service, teaching
from benchmarks.data import Data, MissingDataError
from benchmarks.jobs import Figure

FEW_REQUESTS = 64


def taught(data: Data, seed: int) -> Iterator[Figure]:
    """The judgements that reach each accuracy, and what is kept."""
    if data.quick:
        raise MissingDataError("teaching has no small form")
    figures = teaching.measure(data.file("train-answers.jsonl").parent, seeds=1)
    for level in teaching.LEVELS:
        if needed := figures.curve.needed(level):
            yield Figure("teaching", "Judgements", f"{level:.0%}", needed)
    kept = figures.retention
    for column, value in (
        ("Right before, %", 100 * kept.before),
        ("Right after, %", 100 * kept.after),
        ("Median judgement, ms", kept.median_ms),
        ("Slowest, ms", kept.slowest_ms),
    ):
        yield Figure("retention", f"{teaching.TAUGHT} judgements", column, value)


def served(data: Data, seed: int) -> Iterator[Figure]:
    """`ilp serve` under many clients that ask and judge at once."""
    figures = service.measure(requests=FEW_REQUESTS if data.quick else service.REQUESTS)
    row = f"{figures.requests:,} requests from {service.CLIENTS} clients"
    for column, value in (
        ("A second", figures.per_second),
        ("Median, ms", figures.median_ms),
        ("Slowest, ms", figures.slowest_ms),
        ("Beside heavy questions, ms", figures.beside_heavy_ms),
        ("Errors", figures.errors),
        ("Judgements lost", figures.lost),
    ):
        yield Figure("service", row, column, value)
