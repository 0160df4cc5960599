"""Reads saved tables under a description, or says how they differ from it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from grammars.errors import InputError, suggestion
from grammars.words import fold, squeeze
from ilp_tables.cells.columns import SHORTEST_WORD, Column, Reading, UnreadableColumnError
from ilp_tables.cells.headers import Header
from ilp_tables.description.parts import Description, Pairs
from ilp_tables.table import ROW_NUMBER, Cell, SavedTable, Table

Columns = Mapping[str, Mapping[str, Column]]
"""The columns of each table, by their names."""

_TEXT = Reading("text")
_FIX = "Use the database that the model or description was made for, or make one for this database."


def counterparts(
    source: Path, saved: Mapping[str, SavedTable], description: Description, notes: list[str]
) -> dict[str, SavedTable]:
    """Return the table for each that a description names. A lone table may have any name."""
    wanted = dict.fromkeys(table for table, *_ in _uses(description))
    if len(wanted) == len(saved) == 1:
        return dict(zip(wanted, saved.values(), strict=True))
    found = {name: saved[_match(name, saved, source, "table")] for name in wanted}
    used = {*description.unused, *(table.name for table in found.values())}
    if unused := [f"'{name}'" for name, table in saved.items() if table and name not in used]:
        notes.append(f"{source}: the description leaves out the rows of {', '.join(unused)}.")
    return found


def conform(
    saved: Mapping[str, SavedTable], columns: Columns, description: Description, notes: list[str]
) -> dict[str, Table]:
    """Return the columns that a description uses, under its names and with its types."""
    found: dict[str, dict[str, Sequence[Cell]]] = defaultdict(dict)
    refused: dict[str, dict[str, str]] = defaultdict(dict)
    for (name, column), reading in readings(description).items():
        table = saved[name]
        if column == ROW_NUMBER and column not in table.columns:
            found[name][column] = list(table.row_numbers or range(1, len(table) + 1))
            continue
        own = columns[table.name][_match(column, table.columns, table.file, "column")]
        try:
            found[name][column] = own.read(reading, description, notes)
        except UnreadableColumnError as error:
            found[name][column], refused[name][column] = [None] * len(table), str(error)
            notes.append(f"{error} Until then, questions about this column are refused.")
    _unify_spellings(found, description, notes)
    return {name: Table(name, each, refused=refused[name]) for name, each in found.items()}


def readings(description: Description) -> dict[tuple[str, str], Reading]:
    """Return how to read each table's column that a description names."""
    found: dict[tuple[str, str], Reading] = {}
    for name, column, reading in _uses(description):
        before = found.get((name, column), _TEXT)
        if before == _TEXT or (before.type, reading.type) == ("yes/no", "number"):
            found[name, column] = reading
        elif reading not in (_TEXT, before) and (before.type, reading.type) != ("number", "yes/no"):
            raise InputError(
                f"The description reads the column '{column}' of '{name}' both as {before.type} "
                f"and as {reading.type}. Remove one of the two."
            )
    for end in description.ends():  # A date that is a key is read alike wherever it stands.
        own = description.types[end.type].rows[0]
        for column, key in zip(end.columns, end.by or own.key_columns, strict=False):
            if found[own.table, key].type == "date" and found[end.table, column] == _TEXT:
                found[end.table, column] = found[own.table, key]
    return found


def _uses(description: Description) -> Iterator[tuple[str, str, Reading]]:
    """Yield each table and column that a description names, with the reading that it needs."""
    for type_ in description.types.values():
        for rows in type_.rows:
            for column in (*rows.key_columns, *rows.qualifiers, *rows.other_names):
                yield rows.table, column, _TEXT
            yield rows.table, rows.name, Reading("text", separator=rows.separator)
    for end in description.ends():
        yield from ((end.table, column, _TEXT) for column in end.columns)
        yield from ((description.types[end.type].rows[0].table, each, _TEXT) for each in end.by)
    for attribute in description.attributes.values():
        reading = Reading("date" if attribute.date else "number", attribute.time)
        yield from ((cells.table, cells.column, reading) for cells in attribute.rows)
    for property_ in description.properties.values():
        yield from ((c.table, c.column, Reading("yes/no")) for c in property_.rows if c.column)


def _match(name: str, known: Mapping[str, object], where: Path | str, what: str) -> str:
    """Return the name as the file has it, which may be in another case or spacing."""
    if name in known:
        return name
    alike = [each for each in known if squeeze(each) == squeeze(name)]
    if len(alike) == 1 and Header.of(alike[0]).unit.lower() == Header.of(name).unit.lower():
        return alike[0]
    raise InputError(f"{where} has no {what} '{name}'.{suggestion(name, known)} {_FIX}")


def _unify_spellings(
    tables: dict[str, dict[str, Sequence[Cell]]], description: Description, notes: list[str]
) -> None:
    """Give each value of a category, such as "Paris" and "paris", its commonest spelling."""
    for name, type_ in description.types.items():
        used = {(pairs.table, pairs.object_key) for pairs in _pairs_to(name, description)}
        places = [(rows.table, rows.name) for rows in type_.rows]
        if used != {(table, (column,)) for table, column in places}:
            continue
        counts = Counter(
            cell
            for table, column in places
            for cell in tables[table][column]
            if isinstance(cell, str) and len(cell) >= SHORTEST_WORD
        )
        usual: dict[str, str] = {}
        for text, _ in counts.most_common():
            usual.setdefault(fold(text), text)
        if len(usual) < len(counts):
            rare = next(text for text in counts if usual[fold(text)] != text)
            notes.append(
                f"'{rare}' is taken to be the same {name} as '{usual[fold(rare)]}', and so for "
                f"{len(counts) - len(usual):,} spelling(s) in all."
            )
            for table, column in places:
                tables[table][column] = [
                    usual.get(fold(cell), cell) if isinstance(cell, str) else cell
                    for cell in tables[table][column]
                ]


def _pairs_to(type_: str, description: Description) -> Iterator[Pairs]:
    return (p for each in description.relations.values() for p in each.rows if p.object == type_)
