"""Reads the answers in a file of examples: one value, a JSON list, or values between | or ;."""

import ast
import json
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from grammars.errors import InputError
from ilp.answers import Item
from ilp.examples.records import Record
from ilp_tables.cells.readings import DATES, NUMBERS, AmbiguousCellError, likeliest
from ilp_tables.table import Scalar

_HALF_A_PAIR = re.compile(r"[\ud800-\udfff]")  # An escape can spell a surrogate, but UTF-8 cannot.


@dataclass(frozen=True)
class _Typed:
    """A value as someone typed it, which may be a number or a date."""

    text: str


def read_answers(records: Sequence[Record]) -> list[tuple[Item, ...] | None]:
    """Return each record's answer, or None where it has none."""
    answers = [_values(record) for record in records]
    places: dict[Scalar, str] = {}
    for record, values in zip(records, answers, strict=True):
        for value in values or ():
            if isinstance(value, _Typed):
                places.setdefault(value.text, record.place)
    try:
        numbers, days = likeliest(places, NUMBERS, records[0].decimal), likeliest(places, DATES)
    except AmbiguousCellError as error:
        raise InputError(
            f"{places[error.cell]}: the answer {error}. Spell dates as in 2024-01-31 and numbers "
            "as in 1234.5, or write the answer as a JSON list."
        ) from None

    def item(value: Item | _Typed) -> Item:
        if not isinstance(value, _Typed):
            return value
        number, day = numbers[value.text], days[value.text]
        return number if isinstance(number, int | float) else str(day or value.text)

    return [None if values is None else tuple(map(item, values)) for values in answers]


def _values(record: Record) -> list[Item | _Typed] | None:
    answer = record.get("answer")
    if answer is None:
        return None
    if isinstance(answer, str) and answer.startswith("["):
        answer = _list(answer, record.place)
    if isinstance(answer, str):
        parts = map(str.strip, answer.split("|" if "|" in answer else ";"))
        return [_Typed(part) for part in parts if part]
    return [
        _item(each, record.place) for each in (answer if isinstance(answer, list) else [answer])
    ]


def _list(text: str, place: str) -> list[object]:
    """Return a list in JSON, or as Python prints one, which is how a data frame saves it."""
    for read in (json.loads, ast.literal_eval):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            if isinstance(values := read(text), list):
                return values
    raise InputError(
        f'{place}: the answer begins with "[" but is no JSON list. Write it as ["one", "two"], '
        "or as one | two."
    )


def _item(value: object, place: str) -> Item:
    match value:
        case date():
            return value.isoformat()
        case str() if not _HALF_A_PAIR.search(value):
            return value
        case int() | float() if not isinstance(value, bool) and abs(value) <= sys.float_info.max:
            return value
    raise InputError(
        f"{place}: an answer holds names, numbers and dates, not {value!r:.60}. "
        "Write the answer as a flat list of those."
    )
