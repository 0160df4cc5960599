"""What was understood of a database, put for people to check."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ilp.databases.database import Database
from ilp_tables.description.parts import Cells

SAMPLES = 3  # Names that are shown of each type.


@dataclass(frozen=True)
class Entry:
    """One symbol: what it `holds`, and the columns or the definition that are its `source`."""

    symbol: str
    holds: str
    source: str
    words: tuple[str, ...]


@dataclass(frozen=True)
class Summary:
    """The symbols of a database, and the notes from reading it."""

    types: tuple[Entry, ...]
    properties: tuple[Entry, ...]
    relations: tuple[Entry, ...]
    attributes: tuple[Entry, ...]
    notes: tuple[str, ...]


def summarise(database: Database) -> Summary:
    """Return the summary of a database."""
    sections = (_types, _properties, _relations, _attributes)
    types, properties, relations, attributes = (tuple(each(database)) for each in sections)
    return Summary(types, properties, relations, attributes, tuple(database.notes))


def _types(database: Database) -> Iterator[Entry]:
    for name, type_ in database.description.types.items():
        entities = database.facts.entities(name)
        samples = [str(database.facts.all[each].name) for each in entities[:SAMPLES]]
        more = ["..."] * (len(entities) > SAMPLES)
        source = _listed(f"{rows.table}.{rows.name}" for rows in type_.rows)
        yield Entry(name, f"{len(entities):,}: {', '.join(samples + more)}", source, type_.words)


def _properties(database: Database) -> Iterator[Entry]:
    for name, each in database.description.properties.items():
        types = _listed(sorted(database.signature.properties[name].types))
        yield Entry(name, f"yes or no, of {types}", each.means or _columns(each.rows), each.words)


def _relations(database: Database) -> Iterator[Entry]:
    for name, each in database.description.relations.items():
        pairs = _listed(f"{rows.subject} -> {rows.object}" for rows in each.rows)
        source = _listed(".".join((rows.table, *(rows.object_key or ()))) for rows in each.rows)
        yield Entry(name, pairs, source, each.words)


def _attributes(database: Database) -> Iterator[Entry]:
    for name, each in database.description.attributes.items():
        values = "date" if each.date else f"number in {each.unit}" if each.unit else "number"
        types = _listed(sorted(database.signature.attributes[name].types))
        made_of = each.means or " / ".join(each.ratio or ()) or _listed(each.stands_for.values())
        words = tuple(dict.fromkeys(each.words + each.high + each.low))
        yield Entry(name, f"{values}, of {types}", made_of or _columns(each.rows), words)


def _columns(sources: Iterable[Cells]) -> str:
    return _listed(f"{rows.table}.{rows.column}".rstrip(".") for rows in sources)


def _listed(texts: Iterable[str]) -> str:
    return ", ".join(dict.fromkeys(texts))
