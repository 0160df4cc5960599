"""Adds a defined word to a database's description."""

import tomllib
from pathlib import Path

import tomli_w
from msgspec.structs import replace

from grammars.errors import InputError
from grammars.storage import read_text, write_atomically
from ilp.databases.opening import open_database
from ilp_tables.description.parts import PropertyDescription
from ilp_tables.description.toml_files import description_file
from ilp_tables.description.validation import check_description


def add_property(database: Path, name: str, form: str) -> Path:
    """Append a property to the description's file, whose own lines stay. Return the file."""
    path, described = description_file(database).path, open_database(database).description
    if name in described.properties or name in described.types:
        raise InputError(
            f"The database has '{name}' already, so it was not added. Choose another word, or "
            f"remove that one in {path}."
        )
    words = (name.replace("_", " "),)
    properties = described.properties | {name: PropertyDescription(means=form, words=words)}
    check_description(replace(described, properties=properties), f"The word '{name}'")
    addition = tomli_w.dumps({"properties": {name: {"means": form, "words": words}}})
    text = f"{read_text(path).rstrip()}\n\n{addition}" if path.exists() else addition
    try:
        tomllib.loads(text)
    except ValueError:
        raise InputError(f"{path} cannot be appended to. Add this yourself:\n{addition}") from None
    write_atomically(path, text.encode())
    return path
