"""Reads further words for a database's names, such as those of another language."""

import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import product
from os import PathLike
from pathlib import Path

from grammars.errors import InputError
from grammars.queries.meaning import Name
from grammars.words import fold, squeeze
from ilp.databases.database import Database
from ilp.examples.records import Record, read_records
from ilp_tables.cells.headers import Header

SHOWN = 5  # Rows that a report lists.


def load_names(
    path: str | PathLike[str], database: Database, report: Callable[[str], None] = warnings.warn
) -> list[tuple[str, Name]]:
    """Return the words and names in a file with `words`, `name` and perhaps `kind`.

    The words for a name, followed by those for one of its qualifiers, give the qualified name.
    Rows that name nothing in the database are passed to `report`, in one message.
    """
    qualifiers = {fold(each) for entity in database.facts.all for each in entity.qualifiers}
    for_names: dict[Name, list[str]] = defaultdict(list)
    for_qualifiers: dict[str, list[str]] = defaultdict(list)
    idle = []
    for record in read_records(Path(path), "words"):
        words, name = _field(record, "words"), _field(record, "name")
        types = _types(str(record.get("kind") or ""), database)
        found = [n for n in database.names.by_words.get(squeeze(name), ()) if n.type in types]
        for each in found:
            for_names[each].append(words)
        if fold(name) in qualifiers:
            for_qualifiers[fold(name)].append(words)
        elif not found:
            idle.append((record.place, name))
    if idle:
        names = ", ".join(f"'{name}'" for name in list(dict.fromkeys(n for _, n in idle))[:SHOWN])
        report(f"{idle[0][0]}: {len(idle)} row(s) name nothing in the database, such as {names}.")
    plain = ((words, name) for name, some in for_names.items() for words in some)
    return list(dict.fromkeys([*plain, *_qualified(database, for_names, for_qualifiers)]))


def _field(record: Record, field: str) -> str:
    value = record.get(field)
    if value is None:
        raise InputError(f"{record.place}: '{field}' is missing. A row needs 'words' and 'name'.")
    return str(value)


def _types(kind: str, database: Database) -> set[str]:
    """Return the types that a kind such as "PartName" begins with; all, if there is no kind."""
    words = Header.of(kind).words
    beginnings = {squeeze("".join(words[:end])) for end in range(1, len(words) + 1)}
    return {
        name
        for name, type_ in database.description.types.items()
        if not kind or not beginnings.isdisjoint(map(squeeze, (name, *type_.words)))
    }


def _qualified(
    database: Database, for_names: Mapping[Name, list[str]], for_qualifiers: Mapping[str, list[str]]
) -> Iterator[tuple[str, Name]]:
    for entity in database.facts.all:
        if entity.qualifiers:
            name = str(entity.name)
            firsts = [name, *for_names.get(Name(entity.type, name), ())]
            lasts = [
                w for each in entity.qualifiers for w in (each, *for_qualifiers.get(fold(each), ()))
            ]
            for first, last in product(firsts, lasts):
                if first != name or last not in entity.qualifiers:
                    yield f"{first} {last}", Name(entity.type, name, entity.qualifiers[0])
