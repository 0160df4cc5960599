"""The one way into SWI-Prolog.

Arguments cross as Prolog text that `term` writes, so that a user's text is only ever a quoted
atom. Replies cross as JSON, since pyswip's own conversion is slow and loses detail.
"""

import atexit
import itertools
import json
import os
import re
import signal
import threading
import weakref
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from grammars.errors import InputError

HERE = Path(__file__).parent
FIRST_THREAD = 1

# pyswip keeps one "a query is open" flag for all threads.
lock = threading.RLock()
_loaded: set[str] = set()
_module_numbers = itertools.count()
_dropped_modules: deque[str] = deque()
_interrupts: list[int] = []


@dataclass(frozen=True)
class Numbers:
    """The JSON of numbers and lists of them, which is Prolog too, and far quicker to write."""

    json: str


def call(file: str, predicate: str, *arguments: object) -> Any:
    """Return the reply of `predicate(arguments..., Reply)` from one of the package's `.pl` files.

    `file` is its path here without the suffix, and its last part is the name of the module.
    """
    goal = f"{file.rpartition('/')[2]}:{term((predicate, *arguments) if arguments else predicate)}"
    with lock, _interruptible(), _engine():
        for needed in ("bridge", file):
            if needed not in _loaded:
                _solve(f"use_module({term(str(HERE / f'{needed}.pl'))},[])")
                _loaded.add(needed)
        while _dropped_modules:
            _solve(f"bridge:empty_module({_dropped_modules.popleft()})")
        reply = _solve(f"bridge:reply({goal},Json)")["Json"]
    if not reply:
        raise InputError("Prolog ran out of memory. The input is too large or nested too deep.")
    return json.loads(reply)


def new_module(owner: object) -> str:
    """Return the name of a fresh Prolog module, which is emptied once its owner is gone."""
    name = f"ilp_{next(_module_numbers)}"
    weakref.finalize(owner, _dropped_modules.append, name)
    return name


def term(value: object) -> str:
    """Return Prolog text for data: a string is an atom, and a tuple is (functor, arguments...)."""
    if isinstance(value, str):
        return _atom(value)
    if isinstance(value, tuple):
        return f"{_atom(value[0])}({','.join(map(term, value[1:]))})"
    if isinstance(value, list):
        return f"[{','.join(map(term, value))}]"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int):
        return str(value)
    if isinstance(value, float):
        return f"{value:.17e}"
    if isinstance(value, Numbers):
        return value.json
    raise TypeError(f"Prolog has no term for {value!r}")


_NOT_PLAIN = re.compile(r"[^ -&(-\[\]-~]")


def _atom(text: str) -> str:
    return "'" + _NOT_PLAIN.sub(lambda found: f"\\x{ord(found[0]):x}\\", text) + "'"


@contextmanager
def _interruptible() -> Iterator[None]:
    """Note Ctrl-C for Prolog's heartbeat to find, and raise it once Prolog has stopped.

    An exception that is raised in a call from Prolog to Python would be printed and lost.
    """
    in_main_thread = threading.current_thread() is threading.main_thread()
    if not in_main_thread or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    signal.signal(signal.SIGINT, lambda number, _: _interrupts.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        if _interrupts:
            _interrupts.clear()
            raise KeyboardInterrupt from None


@contextmanager
def _engine() -> Iterator[None]:
    """Free the engine that pyswip makes for any thread but Prolog's first, and would never free."""
    core = _pyswip().core
    try:
        yield
    finally:
        if core.PL_thread_self() > FIRST_THREAD:
            core._lib.PL_thread_destroy_engine()


def _solve(goal: str) -> dict[str, Any]:
    """Run a goal that succeeds once. pyswip needs every query to be read to its end."""
    solutions: list[dict[str, Any]] = list(_pyswip().Prolog.query(goal))
    if len(solutions) != 1:
        raise RuntimeError(f"Prolog gave {len(solutions)} solutions for {goal[:200]}")
    return solutions[0]


@contextmanager
def _without_user_files() -> Iterator[None]:
    """Hide the user's `init.pl` and packs from Prolog as it starts, since pyswip takes no flags."""
    names = ("HOME", "XDG_CONFIG_HOME", "XDG_CONFIG_DIRS", "XDG_DATA_HOME", "XDG_DATA_DIRS")
    before = {name: os.environ[name] for name in names if name in os.environ}
    os.environ.update(dict.fromkeys(names, os.devnull))
    try:
        yield
    finally:
        for name in names:
            del os.environ[name]
        os.environ.update(before)


@cache
def _pyswip() -> Any:
    try:
        str(Path.cwd()).encode()
    except (FileNotFoundError, UnicodeError):
        raise InputError(
            "SWI-Prolog cannot start in a working directory that was removed, or whose name is not "
            "UTF-8. Rename it, or work from another."
        ) from None
    try:
        with _without_user_files():
            import pyswip
    except Exception as error:  # pyswip's own error class cannot be imported without it.
        raise InputError(
            f"SWI-Prolog could not be started ({str(error).splitlines()[0]}). Install it with "
            "'apt-get install swi-prolog-nox', 'brew install swi-prolog' or "
            "'conda install -c conda-forge swi-prolog', and put swipl on the PATH."
        ) from error
    # Its exit hook crashes after an interrupted query and waits a second after any thread.
    atexit.unregister(pyswip.core.cleanupProlog)
    pyswip.registerForeign(lambda: bool(_interrupts), "interrupted", arity=0)
    return pyswip
