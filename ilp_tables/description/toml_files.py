"""Finds, reads and writes the TOML file in which a user describes a database."""

import os
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar, get_args, get_type_hints

import msgspec

from grammars.errors import InputError, suggestion
from grammars.storage import read_text, write_atomically
from ilp_tables.description.parts import Description, TableHints

VERSION = 1
NAME = "ilp.toml"

_SYMBOLS = ("types", "properties", "relations", "attributes")
_ADDED = ("words", "high", "low")  # Lists that a file adds to, where it replaces any other.
_LIST_OF_TEXTS = re.compile(r'\[\n((?: +".*",\n)+)\]')
_PREAMBLE = """\
# What ilp understands of this database. Correct it, and add words, aliases and definitions.
# Without "complete = true", the file is laid over what is derived, and may be a few lines.

"""

_T = TypeVar("_T")


class _Settings(msgspec.Struct):
    source: str = ""
    complete: bool = False
    tables: dict[str, dict[str, Any]] = {}


@dataclass(frozen=True)
class DescriptionFile:
    """A `complete` description, or `parts` to lay over the one derived under the `hints`."""

    path: Path
    source: Any = field(repr=False)
    complete: bool = False
    hints: Mapping[str, TableHints] = field(default_factory=dict)
    parts: Mapping[str, Any] = field(default_factory=dict)

    @property
    def reading(self) -> Description:
        """What the file says of how to read cells, without any symbols."""
        parts = {key: value for key, value in self.parts.items() if key not in _SYMBOLS}
        return _converted(parts, Description, str(self.path))

    def over(self, derived: Description) -> Description:
        """Return a description with this file's parts laid over it."""
        parts = _merged(msgspec.to_builtins(derived), dict(self.parts))
        for section in _SYMBOLS:
            for name, part in _converted(parts.get(section, {}), dict, str(self.path)).items():
                _check_symbol(f"{self.path}, [{section}.{name}]", section, name, part, derived)
        return _converted(parts, Description, str(self.path))


def description_file(path: object) -> DescriptionFile:
    """Return the file at a path or beside the database there; it is empty if there is none."""
    if not isinstance(path, Path):
        return DescriptionFile(Path(NAME), path)
    if path.suffix.lower() == ".toml":
        return _read(path, None)
    beside = usual_place(path)
    return _read(beside, path) if beside.is_file() else DescriptionFile(beside, path)


def usual_place(source: Path) -> Path:
    """Return where a database's description is looked for."""
    return source / NAME if source.is_dir() else source.with_name(f"{source.stem}.{NAME}")


def write_description(
    description: Description, source: Path | str, path: Path, force: bool
) -> None:
    """Write a complete description, which names its source. Only `force` replaces a file."""
    import tomli_w

    if path.suffix.lower() != ".toml":
        usual = usual_place(source) if isinstance(source, Path) else NAME
        raise InputError(f"A description's name ends in .toml, as in {usual}.")
    if path.exists() and not force:
        raise InputError(f"{path} exists. Choose another name, or add --force to replace it.")
    if isinstance(source, Path):
        source = Path(os.path.relpath(source.resolve(), path.resolve().parent)).as_posix()
    parts = {"version": VERSION, "source": source, "complete": True}
    text = tomli_w.dumps(parts | msgspec.to_builtins(description))
    text = _PREAMBLE + _LIST_OF_TEXTS.sub(_on_one_line, text)
    try:
        write_atomically(path, text.encode())
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from None


def _on_one_line(found: re.Match[str]) -> str:
    return "[" + found[1].replace("\n    ", " ").strip(" ,\n") + "]"


def _read(path: Path, source: Path | None) -> DescriptionFile:
    text = read_text(path)
    try:
        parts = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}. Mend that line.") from None
    version = parts.pop("version", VERSION)
    if str(version) != str(VERSION):
        raise InputError(
            f"{path} is in version {version!r} of the description format, and this ilp reads "
            f"version {VERSION}. Upgrade ilp, or write the file anew with 'ilp schema --out'."
        )
    given = {key: parts.pop(key) for key in _Settings.__struct_fields__ if key in parts}
    settings = _converted(given, _Settings, str(path))
    hints = {
        name: _converted(each, TableHints, f"{path}, [tables.{name}]")
        for name, each in settings.tables.items()
    }
    if hints and settings.complete:
        raise InputError(
            f"{path}: [tables] corrects what is derived, and with 'complete = true' nothing is. "
            "Remove one of the two."
        )
    if not source and "://" in settings.source:
        return DescriptionFile(path, settings.source, settings.complete, hints, parts)
    source = source or (path.parent / settings.source if settings.source else _described(path))
    return DescriptionFile(path, source, settings.complete, hints, parts)


def _described(path: Path) -> Path:
    """Return the database in whose usual place a description is."""
    for each in (path.parent, *sorted(path.parent.iterdir())):
        if usual_place(each) == path:
            return each
    raise InputError(f'{path} does not say where the rows are. Add a first line source = "PATH".')


def _check_symbol(where: str, section: str, name: str, part: object, derived: Description) -> None:
    """Check one symbol apart from the others, so that an error can name it."""
    if section in ("types", "relations") and "rows" not in _converted(part, dict, where):
        raise InputError(
            f"{where}: no such symbol was derived, and a new one needs `rows`."
            f"{suggestion(name, getattr(derived, section))} 'ilp schema' lists the symbols."
        )
    _converted(part, get_args(get_type_hints(Description)[section])[1], where)


def _merged(under: Any, over: Any, key: str = "") -> Any:
    if isinstance(under, dict) and isinstance(over, dict):
        return under | {k: _merged(under.get(k), value, k) for k, value in over.items()}
    if key in _ADDED and isinstance(under, tuple) and isinstance(over, list):
        return [*under, *(each for each in over if each not in under)]
    return over


def _converted(part: object, type_: type[_T], where: str) -> _T:
    fields = getattr(type_, "__struct_fields__", ())
    for key in part if fields and isinstance(part, dict) else ():
        if key not in fields:
            hint = suggestion(key, fields) or f" It may have {', '.join(fields)}."
            raise InputError(f"{where}: there is no setting '{key}'.{hint}")
    try:
        return msgspec.convert(part, type_)
    except msgspec.ValidationError as error:
        raise InputError(
            f"{where}: {str(error).replace('`$.', '`')}. 'ilp schema --out' writes a file that "
            "shows the format."
        ) from None
