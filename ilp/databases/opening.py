"""Opens a database, and saves its description."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from grammars.errors import InputError, suggestion
from grammars.queries import funql
from grammars.queries.meaning import Name
from ilp.databases.database import Database, database_of
from ilp.databases.loading import load
from ilp.geography import BUILT_IN
from ilp_tables.description.parts import Description
from ilp_tables.description.toml_files import description_file, write_description
from ilp_tables.sources import address_of, located


def open_database(path: object = None, description: Description | None = None) -> Database:
    """Return the database at a path or a URL, in frames or on a connection; by default geography.

    A model passes the description that it was trained with, under which the rows are then read.
    """
    if isinstance(path, Database):
        return path.under(description) if description and description != path.description else path
    is_built_in = path is None or (isinstance(path, str) and not path)
    given = BUILT_IN if is_built_in else located(path)
    place = given.resolve() if isinstance(given, Path) and not is_built_in else None
    try:
        file = description_file(given)
        contents = load(replace(file, source=located(file.source)), description)
    except OSError as error:
        where = error.filename or address_of(given)
        raise InputError(f"{where} cannot be read: {error.strerror}.") from None
    database = database_of(contents, place)
    if description is None and file.parts and not database.is_large:
        database.notes = (*database.notes, *_unknown_names(database, file.path))
    return database


def save_description(database: Database, path: Path, force: bool = False) -> None:
    """Write all that is understood of a database as a description file."""
    source = database.origin.file.source if database.origin else BUILT_IN
    place = source if isinstance(source, Path) else address_of(source)
    write_description(database.description, place, path, force)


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
