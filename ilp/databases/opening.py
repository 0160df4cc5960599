"""Opens the database at a path, and saves its description."""

from functools import partial
from os import PathLike
from pathlib import Path

from grammars.errors import InputError, suggestion
from grammars.queries import funql
from grammars.queries.meaning import Name
from ilp.databases.database import Database
from ilp.databases.loading import load
from ilp.geography import BUILT_IN
from ilp_tables.description.parts import Description
from ilp_tables.description.toml_files import description_file, write_description
from ilp_tables.files.sources import is_prolog


def open_database(
    path: str | PathLike[str] | None = None, description: Description | None = None
) -> Database:
    """Return the database at a path, or the built-in geography.

    A model passes the description that it was trained with, under which the rows are then read.
    """
    try:
        file = description_file(Path(path or BUILT_IN))
        contents = load(file, description)
    except OSError as error:
        raise InputError(f"{error.filename or path} cannot be read: {error.strerror}.") from None
    place = Path(path).resolve() if path else None
    database = Database(
        contents.description, contents.tables, place, contents.notes, is_prolog(file.source)
    )
    if description is None and file.parts:
        database.notes = (*database.notes, *_unknown_names(database, file.path))
    return database


def save_description(database: Database, path: Path, force: bool = False) -> None:
    """Write all that is understood of a database as a description file."""
    source = description_file(database.path or BUILT_IN).source
    write_description(database.description, source, path, force)


def _unknown_names(database: Database, where: Path) -> list[str]:
    """Return a note on each name in an alias or a definition that no row has."""
    notes, described = [], database.description

    def check(part: str, name: Name) -> Name:
        if not database.facts.named(name):
            known = (str(database.facts.all[e].name) for e in database.facts.entities(name.type))
            hint = suggestion(name.name, known)
            notes.append(f"{where}, [{part}]: no {name.type} is called '{name.name}'.{hint}")
        return name

    for type_, each in described.types.items():
        for name in each.aliases:
            check(f"types.{type_}", Name(type_, name))
    for term, property_ in described.properties.items():
        if property_.means:
            funql.read(property_.means, database.signature, partial(check, f"properties.{term}"))
    return notes
