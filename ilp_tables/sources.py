"""Whatever a user gives as a database: files, a URL, a connection or data frames."""

import re
import sqlite3
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grammars.errors import InputError, missing_extra
from ilp_tables.description.parts import Description
from ilp_tables.engines.connections import Connection, Stored
from ilp_tables.engines.samples import read_samples
from ilp_tables.engines.sqlite import Sqlite
from ilp_tables.files.delimited import DELIMITED, first_bytes, uncompressed
from ilp_tables.files.full_names import with_full_names
from ilp_tables.files.limits import MAX_CELLS, MAX_COLUMNS, check_limit
from ilp_tables.files.reading import read_whole
from ilp_tables.files.workbooks import WORKBOOKS
from ilp_tables.table import SavedTable

if TYPE_CHECKING:
    from ilp_tables.engines.files import Files

SMALL_FILE = 500_000  # The bytes of a CSV file that Python reads sooner than DuckDB could start.

PROLOG = (".pl", ".pro", ".prolog", ".p", ".facts", "")
SQLITE = (".sqlite", ".sqlite3", ".db", ".db3")
PARQUET = (".parquet", ".pq")
JSON_LINES = (".jsonl", ".ndjson")
IN_MEMORY = "data in memory"

_URL = re.compile(r"(?P<scheme>[a-z][a-z0-9]+)(\+\w+)?://(?P<rest>.*)", re.DOTALL)
_ACCEPTED = (
    "a path, a URL, a pandas or Polars DataFrame, a dictionary of them, a connection of sqlite3, "
    "DuckDB, psycopg or SQLAlchemy, or a SparkSession"
)


@dataclass(frozen=True)
class Saved:
    """Tables as they were saved. If they `stay` with their engine, they may be only samples.

    `engine` gives the connection that can query them where they are, and where that is.
    """

    tables: Mapping[str, SavedTable]
    engine: Callable[[], tuple[Connection, Sequence[Stored]]]
    stay: bool = False
    version: Callable[[], Hashable] = lambda: None


def located(given: object) -> Any:
    """Return a path for whatever names a file, be it a URL, and anything else as it is."""
    if isinstance(given, str) and (url := _URL.fullmatch(given)):
        return Path(url["rest"][1:]) if url["scheme"] in ("sqlite", "duckdb") else given
    return Path(given) if isinstance(given, str | PathLike) else given


def address_of(source: object) -> str:
    """Return where a database is, with no password."""
    if isinstance(source, Path):
        return str(source)
    if isinstance(source, str) and source.startswith("sc:"):
        return source.partition(";")[0]
    if (url := _postgres_url(source)) is not None:
        from ilp_tables.engines.postgres import without_password

        return without_password(url)
    return IN_MEMORY


def read(source: object, settings: Description, notes: list[str]) -> Saved:
    """Return the tables of anything but Prolog facts."""
    if isinstance(source, Path) and not _is_database(source):
        return _files(source, settings, notes)
    connection = _connection(source)
    stored = connection.tables(notes)
    check_limit(address_of(source), sum(len(t.columns) for t in stored), MAX_COLUMNS, "columns")
    tables = gathered(read_samples(connection, stored, notes), address_of(source))
    stay = not connection.small or any(each.beyond for each in tables.values())
    return Saved(tables, lambda: (connection, stored), stay, connection.version)


def gathered(found: Iterable[SavedTable], where: Path | str) -> dict[str, SavedTable]:
    """Return tables by name."""
    tables: dict[str, SavedTable] = {}
    for table in found:
        if table.name in tables:
            raise InputError(
                f"{table.file} and {tables[table.name].file} both give a table called "
                f"'{table.name}'. Rename or remove one."
            )
        tables[table.name] = with_full_names(table)
        check_limit(where, sum(len(t.columns) for t in tables.values()), MAX_COLUMNS, "columns")
        check_limit(
            where, sum(len(t) * len(t.columns) for t in tables.values()), MAX_CELLS, "cells"
        )
    if not any(each or each.declared for each in tables.values()):
        raise InputError(f"{where} has no rows or facts. Add some, or name another database.")
    return tables


def is_prolog(source: object) -> bool:
    """Return whether a database is a file of Prolog facts."""
    is_file = isinstance(source, Path) and source.is_file() and source.suffix.lower() in PROLOG
    return is_file and isinstance(source, Path) and not _is_database(source)


def stamp(source: object) -> Hashable:
    """Return what differs once a database's files have been written to."""
    if not isinstance(source, Path):
        return None
    found = []
    for file in (*files_of(source), Path(f"{source.resolve()}.wal")):
        with suppress(FileNotFoundError):
            s = file.stat()
            found.append((str(file.resolve()), s.st_ino, s.st_size, s.st_mtime_ns, s.st_ctime_ns))
    return tuple(found)


def files_of(source: Path) -> list[Path]:
    """Return the files that hold a database's rows."""
    if not source.exists():
        raise InputError(f"There is no database at {source}. Check the path.")
    if not source.is_dir():
        return [source]
    visible = [f for f in sorted(source.iterdir()) if f.name[0] not in ".~" and f.is_file()]
    # Examples and logs are JSON Lines too, and are often kept beside tables.
    for suffixes in ((*DELIMITED, *WORKBOOKS, *PARQUET), JSON_LINES):
        if files := [each for each in visible if _suffix(each) in suffixes]:
            return files
    raise InputError(
        f"The folder {source} has no CSV, TSV, Parquet or JSON Lines file and no workbook. Name "
        "the folder that holds the tables, or the database's own file."
    )


def _suffix(file: Path) -> str:
    return uncompressed(file).suffix.lower()


def _is_database(file: Path) -> bool:
    return file.is_file() and (_is_duckdb(file) or is_sqlite(file))


def is_sqlite(file: object) -> bool:
    """Return whether a database is a SQLite file."""
    if not isinstance(file, Path) or not file.is_file() or _is_duckdb(file):
        return False
    return file.suffix.lower() in SQLITE or _start(file) == b"SQLite format 3\0"


def _is_duckdb(file: Path) -> bool:
    return file.suffix.lower() in (".duckdb", ".ddb") or _start(file)[8:12] == b"DUCK"


def _start(file: Path) -> bytes:
    return b"" if _suffix(file) in DELIMITED else first_bytes(file, 16)


def _files(source: Path, settings: Description, notes: list[str]) -> Saved:
    """Read small CSV files and workbooks whole, and leave the others to DuckDB."""
    files, whole, stored = files_of(source), list[SavedTable](), list[Stored]()

    @cache
    def duck() -> "Files":
        from ilp_tables.engines.files import Files

        return Files(files, str(source), stamp(source) if any(map(_is_large, files)) else None)

    for file in files:
        if _suffix(file) in PARQUET:
            stored.append(duck().parquet(file, notes))
        elif _suffix(file) in JSON_LINES:
            stored.append(duck().json_lines(file, notes))
        elif _suffix(file) not in (*DELIMITED, *WORKBOOKS, ".txt"):
            raise InputError(
                f"{file} is no kind of database that can be read. Give a CSV, Parquet or JSON "
                "Lines file, a workbook, a folder of them, a SQLite or DuckDB file, Prolog facts "
                "in a .pl file, a .toml description, or a URL."
            )
        elif _suffix(file) in WORKBOOKS or not _is_large(file):
            whole += read_whole(file, settings, notes)
        else:
            from ilp_tables.engines.large_csv import read_large

            found = read_large(duck(), file, settings, notes)
            stored += [each for each in found if isinstance(each, Stored)]
            whole += [each for each in found if isinstance(each, SavedTable)]
    sampled = read_samples(duck(), stored, notes) if stored else []
    tables = gathered([*whole, *sampled], source)
    engine = cache(lambda: (duck(), [*stored, *map(duck().adopted, whole)]))
    return Saved(tables, engine, any(each.beyond for each in sampled))


def _is_large(file: Path) -> bool:
    is_packed = file != uncompressed(file)
    return (len(first_bytes(file, SMALL_FILE)) if is_packed else file.stat().st_size) >= SMALL_FILE


def _library(source: object) -> str:
    return type(source).__module__.partition(".")[0].lstrip("_")


def _connection(source: Any) -> Connection:
    """Return the connection to anything but loose files. Each driver is imported when needed."""
    if (url := _postgres_url(source)) is not None:
        from ilp_tables.engines.postgres import Postgres

        return Postgres(url)
    if isinstance(source, sqlite3.Connection) or (
        isinstance(source, Path) and not _is_duckdb(source)
    ):
        return Sqlite(source)
    if _library(source) == "sqlalchemy" and hasattr(source, "engine"):
        return _connection(source.engine.raw_connection().driver_connection)
    if isinstance(source, str) or (_library(source) == "pyspark" and hasattr(source, "sql")):
        return _spark(source)
    from ilp_tables.engines import duckdb

    if isinstance(source, Path):
        return duckdb.DuckDbFile(source)
    if _library(source) == "duckdb" and hasattr(source, "cursor"):
        return duckdb.Borrowed(source)
    frames = source if isinstance(source, Mapping) else {"rows": source}
    for frame in frames.values() or [source]:
        if _library(frame) not in ("pandas", "polars", "pyarrow") or not hasattr(frame, "columns"):
            raise InputError(f"A database is {_ACCEPTED}, not a {type(frame).__name__}.")
    return duckdb.Frames({str(name): frame for name, frame in frames.items()})


def _spark(source: Any) -> Connection:
    if isinstance(source, str) and not source.startswith("sc:"):
        raise InputError(
            f"A URL that begins with {source.partition(':')[0]}: cannot be used. Give one that "
            "begins with postgresql:, sqlite:, duckdb: or, for Spark Connect, sc:."
        )
    try:
        from ilp_tables.engines.spark import Spark, session_at

        if isinstance(source, str):
            return Spark(session_at(source), address_of(source))
    except ImportError:
        raise missing_extra("Spark needs PySpark", "spark") from None
    return Spark(source, "The Spark session")


def _postgres_url(source: Any) -> Any:
    """Return the URL of a PostgreSQL server, if that is what is given or connected to."""
    if _library(source) in ("psycopg", "psycopg2") and hasattr(source, "info"):
        info = source.info
        host = {"host": info.host, "port": str(info.port)}
        return _postgres().URL.create(
            "postgresql", info.user, info.password, None, None, info.dbname, host
        )
    if _library(source) == "sqlalchemy" and hasattr(source, "engine"):
        return source.engine.url if source.engine.name == "postgresql" else None
    is_address = isinstance(source, str) and source.startswith("postgres")
    return _postgres().parsed(source) if is_address else None


def _postgres() -> Any:
    try:
        from ilp_tables.engines import postgres
    except ImportError:
        raise missing_extra("PostgreSQL needs SQLAlchemy and psycopg", "postgres") from None
    return postgres
