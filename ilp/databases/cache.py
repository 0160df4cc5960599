"""Keeps the contents of a large database, so that the next command need not read it again."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path
from typing import Any

import msgspec

from grammars.storage import cache_folder, write_atomically
from ilp.databases.loading import Contents, load
from ilp_tables.description.parts import Description
from ilp_tables.description.toml_files import DescriptionFile
from ilp_tables.files.sources import files_of
from ilp_tables.table import Cell, Table, flattened

SMALLEST = 200_000  # Fewer bytes than this are read again in no time.
KEPT = 20  # The entries that stay, of those last written.

_PACKAGE = Path(__file__).parent.parent
_CODE = (
    "databases/*.py",
    "../ilp_tables/**/*.py",
    "../ilp_tables/cells/*.toml",
    "../grammars/words.py",
    "geography/*.toml",
    "../ilp_prolog/terms.*",
)
_LISTS: Mapping[str, Any] = {
    "date": list[date | list[date] | None],
    "datetime": list[datetime | list[datetime] | None],
}


class _Column(msgspec.Struct):
    """MessagePack has no dates, so a column says whether its texts are dates or moments."""

    kind: str
    cells: msgspec.Raw


class _Entry(msgspec.Struct):
    description: Description
    tables: dict[str, dict[str, _Column]]
    refused: dict[str, Mapping[str, str]]
    notes: tuple[str, ...]


def cached_load(file: DescriptionFile, given: Description | None) -> Contents:
    """Return what `load` returns. An entry is named by a digest of all that it depends on."""
    data = files_of(file.source)
    if sum(each.stat().st_size for each in data) < SMALLEST:
        return load(file, given)
    # SQLite keeps recent changes in a file beside the database.
    inputs = [*data, Path(f"{file.source}-wal"), file.path]
    path = _entry_path(inputs, given)
    with suppress(OSError, msgspec.MsgspecError):
        return _decoded(path.read_bytes())
    contents = load(file, given)
    if path == _entry_path(inputs, given):
        with suppress(OSError, OverflowError):
            _keep(path, _encoded(contents))
    return contents


def _entry_path(inputs: Iterable[Path], given: Description | None) -> Path:
    code = sorted(each for pattern in _CODE for each in _PACKAGE.glob(pattern))
    digest = hashlib.sha256(msgspec.json.encode(given))
    for each in (*inputs, *code):
        if each.is_file() and each.stat().st_size:
            with each.open("rb") as content:
                digest.update(bytes(each) + hashlib.file_digest(content, "sha256").digest())
    return cache_folder() / "databases" / f"{digest.hexdigest()}.msgpack"


def _keep(path: Path, content: bytes) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_atomically(path, content)
    for old in sorted(path.parent.glob("*.msgpack"), key=lambda p: p.stat().st_mtime)[:-KEPT]:
        old.unlink()


def _encoded(contents: Contents) -> bytes:
    def column(cells: Sequence[Cell]) -> _Column:
        kind = "".join(type(each).__name__ for each in flattened(cells)[:1])
        return _Column(kind, msgspec.Raw(msgspec.msgpack.encode(cells)))

    tables = {
        name: {header: column(cells) for header, cells in table.columns.items()}
        for name, table in contents.tables.items()
    }
    refused = {name: table.refused for name, table in contents.tables.items()}
    return msgspec.msgpack.encode(_Entry(contents.description, tables, refused, contents.notes))


def _decoded(content: bytes) -> Contents:
    def cells(column: _Column) -> Sequence[Cell]:
        type_ = _LISTS.get(column.kind, list)
        found: Sequence[Cell] = msgspec.msgpack.decode(column.cells, type=type_)
        return found

    entry = msgspec.msgpack.decode(content, type=_Entry)
    tables = {
        name: Table(
            name,
            {header: cells(column) for header, column in columns.items()},
            refused=entry.refused[name],
        )
        for name, columns in entry.tables.items()
    }
    return Contents(entry.description, tables, entry.notes)
