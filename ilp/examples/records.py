"""Reads a list of records from JSON Lines, JSON, delimited text or a workbook."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from grammars.errors import InputError
from grammars.storage import read_text
from grammars.words import squeeze
from ilp_tables.description import Description
from ilp_tables.files.delimited import DELIMITED
from ilp_tables.files.grids import SAMPLE, Grid
from ilp_tables.files.layout import table_under
from ilp_tables.files.reading import read_grids
from ilp_tables.files.workbooks import WORKBOOKS

_BETWEEN_OBJECTS = re.compile(r"(?:[\s,\[\]]+|^```.*)*+", re.MULTILINE)


@dataclass(frozen=True)
class Record:
    """One object or row. `decimal` is the decimal mark that its file implies, if any."""

    place: str
    fields: Mapping[str, object]
    decimal: str = "."

    def __contains__(self, name: str) -> bool:
        return any(_is_called(key, name) for key in self.fields)

    def get(self, name: str) -> object:
        """Return a field, whatever the case of its name; None if it is absent or blank."""
        value = next((v for key, v in self.fields.items() if _is_called(key, name)), None)
        return (value.strip() or None) if isinstance(value, str) else value


def read_records(path: Path, needed: str) -> list[Record]:
    """Return a file's records. A table's header is the row that has the `needed` field."""
    suffix = path.suffix.lower()
    if suffix not in DELIMITED + WORKBOOKS:
        text = read_text(path)
        if suffix.startswith((".json", ".ndjson")) or text.lstrip().startswith(("{", "[")):
            return list(_objects(path, text, needed))
    headed = [(g, row) for g in read_grids(path, []) if (row := _header(g, needed)) is not None]
    if not headed:
        raise InputError(
            f"{path}, line 1: no column is called '{needed}'. Give a table with that header "
            "(CSV, TSV or a workbook), or JSON objects with that field."
        )
    return [record for grid, header in headed for record in _rows(grid, header)]


def _is_called(key: object, name: str) -> bool:
    return squeeze(str(key)) in (name, f"{name}s")


def _header(grid: Grid, needed: str) -> int | None:
    """Return the index of the header. A title may be the same word, but is not as wide."""
    widths = {
        index: len(row) - list(row).count("")
        for index, (_, row) in enumerate(grid.rows[:SAMPLE])
        if any(_is_called(cell, needed) for cell in row)
    }
    return max(widths, key=widths.__getitem__, default=None)


def _rows(grid: Grid, header: int) -> Iterator[Record]:
    body = [each for each in grid.rows[header + 1 :] if each[1][0] != "```"]
    table = table_under(grid, grid.rows[header], body, Description(), [])
    for row, cells in enumerate(zip(*table.columns.values(), strict=True)):
        yield Record(table.place(row), dict(zip(table.columns, cells, strict=True)), table.decimal)


def _objects(path: Path, text: str, needed: str) -> Iterator[Record]:
    """Yield the objects one by one, so that each has its line, in a JSON list as in JSON Lines."""
    decoder, line, start, end = json.JSONDecoder(), 1, 0, 0
    while (gap := _BETWEEN_OBJECTS.match(text, end)) and gap.end() < len(text):
        line, start = line + text.count("\n", start, gap.end()), gap.end()
        place = f"{path}, line {line}"
        try:
            value, end = decoder.raw_decode(text, start)
            json.dumps(value, ensure_ascii=False).encode()  # Refuses half of a surrogate pair.
        except (ValueError, RecursionError) as error:
            raise InputError(f"{place}: this is not valid JSON ({error}). Mend it.") from None
        if not isinstance(value, dict):
            raise InputError(f'{place}: expected an object, such as {{"{needed}": "..."}}.')
        yield from _unwrapped(Record(place, value), needed)
    if text.lstrip().startswith("[") and "]" not in text[end:]:
        raise InputError(f"{path}, line {line}: the list is not closed. Was the file cut short?")


def _unwrapped(record: Record, needed: str) -> list[Record]:
    """Return the records in an object such as {"examples": [...]}, or else the object itself."""
    for value in () if isinstance(record.get(needed), str) else record.fields.values():
        if isinstance(value, list) and value and all(isinstance(each, dict) for each in value):
            return [Record(f"{record.place}, item {n}", each) for n, each in enumerate(value, 1)]
    return [record]
