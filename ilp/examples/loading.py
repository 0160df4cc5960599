"""Reads a file of examples."""

import json
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import cast

from grammars.errors import InputError
from ilp.answers import Item
from ilp.examples.answer_cells import read_answers
from ilp.examples.corpora import read_corpus
from ilp.examples.example import Example
from ilp.examples.records import Record, read_records
from ilp.expected import Rows
from ilp_tables.cells.spellings import truth

_RIGHT = ("form", "answer", "rows", "sql")  # The ways to give what is right.


def load_examples(path: str | PathLike[str]) -> list[Example]:
    """Return the examples in a file of records or in a published corpus."""
    try:
        examples = read_corpus(Path(path)) or _examples(read_records(Path(path), "question"))
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}. Check the path.") from None
    if not examples:
        raise InputError(f"{path} has no examples. Add questions with their forms or answers.")
    return examples


def _examples(records: Sequence[Record]) -> list[Example]:
    records = [each for each in records if not ("ilplog" in each and "word" in each)]
    if not records:
        return []
    bare = [each for each in records if not any(field in each for field in _RIGHT)]
    if 0 < len(bare) < len(records):
        raise InputError(
            f"{bare[0].place}: unlike the others, this example has no 'form', 'answer', 'rows' or "
            "'sql'. Add one, or write \"answer\": null if it is not known."
        )
    return list(map(_example, records, read_answers(records)))


def _example(record: Record, answer: tuple[Item, ...] | None) -> Example:
    form, sql, correct = _text(record, "form"), _text(record, "sql"), _correct(record)
    example = Example(_question(record), form, answer, correct, record.place, _fold(record), sql)
    if isinstance(syntax := record.get("syntax"), str):
        example = replace(example, syntax=syntax)
    rows = record.get("rows")
    try:
        with suppress(ValueError, RecursionError):
            rows = json.loads(rows) if isinstance(rows, str) else rows
        return replace(example, rows=cast(Rows | None, rows))
    except InputError as error:
        if form or answer is not None:
            return example  # Its 'rows' are something else, such as those that `ask --json` prints.
        raise InputError(f"{record.place}: {error}") from None


def _question(record: Record) -> str:
    if question := _text(record, "question"):
        return " ".join(unicodedata.normalize("NFC", question).split())
    raise InputError(f"{record.place}: this example has no 'question'. Add it, or remove the rest.")


def _text(record: Record, field: str) -> str | None:
    value = record.get(field)
    if value is None or isinstance(value, str):
        return value
    raise InputError(f"{record.place}: '{field}' must be text, not {value!r:.60}.")


def _fold(record: Record) -> str | None:
    return None if (fold := record.get("fold")) is None else str(fold)


def _correct(record: Record) -> bool:
    value = record.get("correct")
    correct = True if value is None else truth(str(value))
    if correct is None:
        raise InputError(f"{record.place}: 'correct' must be true or false, not {value!r:.60}.")
    return correct
