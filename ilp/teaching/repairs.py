"""Finds lessons again after a column was renamed, or the database was moved."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from rapidfuzz import fuzz

from grammars.errors import InputError
from grammars.queries.funql.reader import is_operator
from grammars.queries.signature import Signature
from ilp.answers import same_answer
from ilp.databases.database import Database
from ilp.teaching.judgements import Entry, Judgement
from ilp.teaching.log import Log

SAMPLED = 20  # Lessons that are tried, to tell whether a renaming or another log fits.

_TOKEN = re.compile(r"'(?:[^'\\]|\\.|'')*'|[^\s(),']+")
_ENDINGS = ("_1", "_2", "id", "")


@dataclass(frozen=True)
class Loss:
    """So many `lessons` use a `symbol` that is gone. Its `heirs` would fit, likeliest first."""

    symbol: str
    lessons: int
    heirs: tuple[str, ...]


def renamed(form: str, old: str, new: str) -> str:
    """Return a form with one symbol in the place of another. Names in quotes stay as they are."""
    labels = {old + ending: new + ending for ending in _ENDINGS}
    return _TOKEN.sub(lambda token: labels.get(token[0], token[0]), form)


def losses(broken: Sequence[Entry], database: Database) -> list[Loss]:
    """Return each symbol that some lessons need and the database no longer has."""
    users: dict[str, list[Entry]] = {}
    for entry in broken:
        for symbol in set(_missing(entry.form or "", database.signature)):
            users.setdefault(symbol, []).append(entry)
    return [
        Loss(old, len(some), _heirs(old, some[:SAMPLED], database))
        for old, some in sorted(users.items())
    ]


def stray_logs(own: Path, database: Database) -> Iterator[tuple[Path, int]]:
    """Yield each log beside this one that seems to be of the same database, with its length."""
    for path in sorted(set(own.parent.glob("*.jsonl")) - {own}):
        with suppress(InputError, OSError):
            entries = Log(path).read()
            fits = [_fit(each, each.form, database) for each in entries[-SAMPLED:] if each.form]
            if sum(map(bool, fits)) > len(fits) / 2:
                yield path, len(entries)


def _symbols(signature: Signature) -> set[str]:
    return {*signature.kinds, *signature.relations, *signature.attributes, *signature.shorthands}


def _missing(form: str, signature: Signature) -> Iterator[str]:
    known = _symbols(signature)
    for token in _TOKEN.finditer(form):
        label, applied = token[0], form[token.end() :].startswith("(")
        stems = [label.removesuffix(ending) for ending in _ENDINGS if label.endswith(ending)]
        if label[0].isalpha() and known.isdisjoint(stems) and not is_operator(label, applied):
            is_name = form[token.end() :].startswith("('")
            yield stems[0] if is_name or not label.endswith("id") else label


def _heirs(old: str, entries: Sequence[Entry], database: Database) -> tuple[str, ...]:
    """Return the symbols that make the lessons whole again, or any if they have lost others too."""
    fits = {
        new: sum(_fit(each, renamed(each.form or "", old, new), database) for each in entries)
        for new in sorted(_symbols(database.signature))
    }
    heirs = [new for new, fit in fits.items() if fit] or list(fits)
    return tuple(sorted(heirs, key=lambda new: (-fits[new], -fuzz.ratio(old, new))))


def _fit(entry: Entry, form: str, database: Database) -> int:
    """Return 0 if a form has no meaning, 2 if it has a lesson's answer too, and otherwise 1."""
    try:
        answer = database.answers([database.read(form)])[0]
    except InputError:
        return 0
    return 1 + (isinstance(entry, Judgement) and same_answer(answer.items, entry.answer))
