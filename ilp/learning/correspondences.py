"""Scenes from a file, and the words that aligning them gives to a description."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import tomli_w

from grammars.errors import InputError
from grammars.words import squeeze, words
from ilp.examples.records import Record, read_records
from ilp_charts.correspondences import Phrase, Scene, Value
from ilp_tables.description import Description

MOST_WORDS, MOST_RECORDS, MOST_FIELDS = 500, 100, 50  # Of a text, a scene and a record.


def load_scenes(path: Path) -> list[Scene]:
    """Return the scenes in a file of JSON objects, each with a `text` and its `records`."""
    if scenes := [_scene(each) for each in read_records(path, "text")]:
        return scenes
    raise InputError(f"{path} has no scenes.")


def _scene(line: Record) -> Scene:
    text, records = line.get("text"), line.get("records")
    if not (isinstance(text, str) and words(text)):
        raise InputError(f"{line.place}: a scene needs a 'text' with some words.")
    if not (isinstance(records, list) and records and all(isinstance(r, dict) for r in records)):
        raise InputError(f"{line.place}: 'records' must be a list of one or more objects.")
    if (
        len(words(text)) > MOST_WORDS
        or len(records) > MOST_RECORDS
        or max(map(len, records)) > MOST_FIELDS
    ):
        raise InputError(
            f"{line.place}: the limits are {MOST_WORDS} words a text, {MOST_RECORDS} records "
            f"a scene and {MOST_FIELDS} fields a record."
        )
    known = [{k: v for k, v in record.items() if v not in (None, "")} for record in records]
    for field, value in (pair for record in known for pair in record.items()):
        if not isinstance(value, Value) or (isinstance(value, float) and not math.isfinite(value)):
            raise InputError(f"{line.place}: '{field}' must be a text, a number, true or false.")
    return Scene(text, tuple(known))


def description_words(phrases: Sequence[Phrase], description: Description) -> str:
    """Return a description file that gives the phrases to the symbols of their fields' columns."""
    file: dict[str, Any] = {}
    for phrase in phrases:
        for *sections, key in _places(phrase, description):
            table = file
            for section in sections:
                table = table.setdefault(section, {})
            table.setdefault(key, []).append(phrase.words)
    return tomli_w.dumps(file)


def _places(phrase: Phrase, description: Description) -> Iterator[tuple[str, ...]]:
    """Yield the keys of each list in a description to which a phrase belongs."""
    field, value = squeeze(phrase.field), phrase.value
    for name, type_ in description.types.items():
        if any(squeeze(rows.name) == field for rows in type_.rows):
            if value is None:
                yield "types", name, "words"
            elif squeeze(str(value)) not in squeeze(phrase.words):
                yield "types", name, "aliases", str(value)
    for name, attribute in description.attributes.items():
        if value is None and any(squeeze(rows.column) == field for rows in attribute.rows):
            yield "attributes", name, "words"
    for name, property_ in description.properties.items():
        affirms = value is None or squeeze(str(value)) in ("yes", "true", "1")
        if affirms and any(squeeze(rows.column) == field for rows in property_.rows):
            yield "properties", name, "words"
