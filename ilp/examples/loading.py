"""Reads a file of examples."""

import unicodedata
from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from grammars.errors import InputError
from ilp.examples.answer_cells import read_answers
from ilp.examples.corpora import read_corpus
from ilp.examples.example import Example
from ilp.examples.records import Record, read_records
from ilp_tables.cells.spellings import truth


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
    if not records:
        return []
    bare = [each for each in records if "form" not in each and "answer" not in each]
    if 0 < len(bare) < len(records):
        raise InputError(
            f"{bare[0].place}: unlike the others, this example has no 'form' and no 'answer'. "
            'Add one, or write "answer": null if it is not known.'
        )
    return [
        Example(
            _question(record),
            _text(record, "form"),
            answer,
            _correct(record),
            record.place,
            _fold(record),
        )
        for record, answer in zip(records, read_answers(records), strict=True)
    ]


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
