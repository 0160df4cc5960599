"""A job, which measures some figures, and the files in which they are kept."""

import time
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import msgspec
from joblib import Parallel, delayed

from benchmarks.data import Data, MissingDataError
from grammars.storage import write_atomically


@dataclass(frozen=True)
class Figure:
    """One cell of one table."""

    table: str
    row: str
    column: str
    value: float


@dataclass(frozen=True)
class Experiment:
    """`measure(data, seed)` gives the figures; with `folds`, it takes a fold's number too.

    What is `timed` runs `once` whatever the seeds, and with nothing beside it. What is `long` runs
    only when asked for.
    """

    name: str
    measure: Callable[..., Iterable[Figure]]
    folds: bool = False
    timed: bool = False
    once: bool = False
    long: bool = False

    def jobs(self, data: Data, seed: int) -> list["Job"]:
        """Return the jobs whose mean is this seed's result."""
        if seed and (self.timed or self.once):
            return []
        return [Job(self, seed, f) for f in (range(data.fold_count) if self.folds else [None])]


@dataclass(frozen=True)
class Job:
    """One experiment with one seed, on one fold if it has folds."""

    experiment: Experiment
    seed: int
    fold: int | None

    def __str__(self) -> str:
        fold = "" if self.fold is None else f".fold{self.fold}"
        return f"{self.experiment.name}.seed{self.seed}{fold}"

    def path(self, results: Path) -> Path:
        """Return where its figures are kept."""
        return results / f"{self}.json"

    def figures(self, results: Path) -> list[Figure] | None:
        """Return its figures, if it has been run."""
        path = self.path(results)
        return msgspec.json.decode(path.read_bytes(), type=list[Figure]) if path.exists() else None


def run(
    jobs: Sequence[Job], data: Data, results: Path, processes: int, deadline: float
) -> Iterator[tuple[Job, str]]:
    """Run the jobs that have no result yet, and yield what became of each as it ends."""
    results.mkdir(parents=True, exist_ok=True)
    waiting = [job for job in jobs if not job.path(results).exists()]
    attempt = partial(_attempt, data, results, deadline)
    for job in waiting:
        if job.experiment.timed:  # In a process of its own, so that the peak memory is its own.
            with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                yield pool.submit(attempt, job).result()
    parallel = Parallel(processes, return_as="generator_unordered", batch_size=1)
    yield from parallel(delayed(attempt)(job) for job in waiting if not job.experiment.timed)


LATE, FAILED = "not started in time", "failed"


def _attempt(data: Data, results: Path, deadline: float, job: Job) -> tuple[Job, str]:
    if (start := time.time()) > deadline:
        return job, LATE
    fold = () if job.fold is None else (job.fold,)
    try:
        figures = list(job.experiment.measure(data, job.seed, *fold))
    except MissingDataError as error:
        return job, f"skipped: {error}"
    except Exception:  # One broken job should not cost the results of all the others.
        traceback.print_exc()
        return job, FAILED
    write_atomically(job.path(results), msgspec.json.encode(figures))
    return job, f"{time.time() - start:.1f} s"
