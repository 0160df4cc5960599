"""A model as a file: versioned JSON, with the database's description and place but not its rows."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from grammars.errors import InputError
from grammars.storage import read_bytes, write_atomically
from ilp.databases.database import Database
from ilp.databases.opening import open_database
from ilp.model import Aliases, Model, engine_from_data
from ilp.text.language import Language
from ilp.text.usage import Habits
from ilp_tables.description import Description

FORMAT = 1


class _Header(msgspec.Struct):
    ilp_model: int


class _File(_Header, forbid_unknown_fields=True):
    learner: str
    database: str | None
    description: Description
    language: Language
    aliases: Aliases
    usage: dict[str, Habits]
    engine: Any


def save_model(model: Model, path: Path) -> None:
    """Write a model. If that fails, whatever was at the path is still there."""
    database = model.database
    file = _File(
        FORMAT,
        model.learner,
        str(database.path) if database.path else None,
        database.description,
        model.language,
        model.aliases,
        dict(model.usage),
        model.engine.to_data(),
    )
    write_atomically(path, msgspec.json.encode(file) + b"\n")


def load_model(path: Path, database: Database | Path | None = None) -> Model:
    """Return the model in a file, over its own database or another of the same schema."""
    try:
        file = _decoded(path)
        _check_aliases(file, path)
        if not isinstance(database, Database):
            database = open_database(database or _own_database(file, path), file.description)
        elif database.description != file.description:
            database = open_database(database.path, file.description)
        engine = engine_from_data(file.learner, file.engine, database)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise InputError(
            f"{path} is not a model, or is damaged ({error}). Train it again."
        ) from None
    return Model(file.learner, engine, database, file.language, file.aliases, file.usage)


def is_model(path: Path) -> bool:
    """Return whether a file begins as a model does, be it whole or not."""
    with path.open("rb") as file:
        return b'"ilp_model"' in file.read(100)


def _decoded(path: Path) -> _File:
    content = read_bytes(path)
    if (version := msgspec.json.decode(content, type=_Header).ilp_model) > FORMAT:
        raise InputError(
            f"{path} is a model of format {version}, and this release reads up to format {FORMAT}. "
            "Upgrade ilp-semparse to use it."
        )
    return msgspec.json.decode(content, type=_File)


def _check_aliases(file: _File, path: Path) -> None:
    for words, name in file.aliases:
        if name.type not in file.description.types:
            raise InputError(
                f"{path} is damaged: '{words}' names a {name.type}, and there is no such type. "
                "Train it again."
            )


def _own_database(file: _File, path: Path) -> Path | None:
    """Return where the model's database is: where it was, or else beside the model."""
    if file.database is None:
        return None
    original = Path(file.database)
    for place in (original, path.parent / original.name):
        with suppress(OSError):
            if place.exists():
                return place
    raise InputError(
        f"The database of {path} is no longer at {original}. Say where it is with --db."
    )
