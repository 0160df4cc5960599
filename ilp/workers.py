"""Where independent tasks run: in this process, in several, or on a Dask cluster."""

import pickle
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar

from grammars.errors import InputError, missing_extra

CONNECTING_SECONDS = 10

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Workers:
    """So many processes on this machine, or all the workers of the `scheduler` at an address."""

    jobs: int = 1
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.jobs < 1:
            raise InputError(f"The jobs must number at least 1, not {self.jobs}.")
        if self.scheduler and self.jobs > 1:
            raise InputError("Give either --jobs or --scheduler: a cluster has its own workers.")

    def map(self, work: Callable[[_Task], _Result], tasks: Iterable[_Task]) -> Iterator[_Result]:
        """Yield the result of each task, in order.

        `work` travels with all that it holds, such as a database or a model, as bytes that only a
        worker opens. So workers need none of our files, and a lost task can be run again anywhere.
        """
        if self == SERIAL:
            yield from map(work, tasks)
            return
        import cloudpickle
        from joblib import Parallel, delayed

        parcel = cloudpickle.dumps(work)
        with _cluster(self.scheduler) if self.scheduler else _processes(self.jobs):
            yield from Parallel(return_as="generator")(delayed(_do)(parcel, t) for t in tasks)


SERIAL = Workers()


def _do(parcel: bytes, task: object) -> Any:
    return _opened(parcel)(task)


@lru_cache(maxsize=1)
def _opened(parcel: bytes) -> Any:
    return pickle.loads(parcel)


@contextmanager
def _processes(jobs: int) -> Iterator[None]:
    """Loky starts its workers afresh; a forked one would inherit a Prolog that half works."""
    from joblib import Parallel, delayed, parallel_config

    with parallel_config("loky", n_jobs=jobs, inner_max_num_threads=1):
        with _deaf_to_ctrl_c():
            starting = Parallel(return_as="generator")([delayed(int)()])
        list(starting)
        yield


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Processes that start now ignore Ctrl-C for good, and leave it to this one to stop them."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


@contextmanager
def _cluster(address: str) -> Iterator[None]:
    from joblib import parallel_config

    try:
        from distributed import Client
    except ImportError:
        raise missing_extra("--scheduler needs Dask", "cluster") from None
    try:
        client = Client(address, timeout=CONNECTING_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(
            f"No Dask scheduler answers at {address} ({error}). Start one with 'dask scheduler', "
            "and give the address that it prints."
        ) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=CONNECTING_SECONDS)
        except TimeoutError:
            raise InputError(
                f"The scheduler has no workers. Start some with 'dask worker {address}'."
            ) from None
        with parallel_config("dask", n_jobs=-1):
            yield
