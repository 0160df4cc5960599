"""Reads saved tables under a description, or says how they differ from it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from grammars.errors import InputError, suggestion
from grammars.words import fold, squeeze
from ilp_tables.cells.columns import SHORTEST_WORD, Column
from ilp_tables.cells.headers import Header
from ilp_tables.description.parts import ColumnType, Description, Pairs
from ilp_tables.table import ROW_NUMBER, Cell, SavedTable, Table

Columns = Mapping[str, Mapping[str, Column]]
"""The columns of each table, by their names."""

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
    types: dict[tuple[str, str], ColumnType] = {}
    for name, column, type_ in _uses(description):
        if (before := types.get((name, column), "text")) == "text":
            types[name, column] = type_
        elif type_ not in ("text", before):
            raise InputError(
                f"The description reads the column '{column}' of '{name}' both as {before} and as "
                f"{type_}. Remove one of the two."
            )
    found: dict[str, dict[str, Sequence[Cell]]] = defaultdict(dict)
    for (name, column), type_ in types.items():
        table = saved[name]
        if column == ROW_NUMBER and column not in table.columns:
            found[name][column] = list(table.row_numbers or range(1, len(table) + 1))
        else:
            own = columns[table.name][_match(column, table.columns, table.file, "column")]
            found[name][column] = own.read(type_, description, notes)
    _unify_spellings(found, description, notes)
    return {name: Table(name, each) for name, each in found.items()}


def _uses(description: Description) -> Iterator[tuple[str, str, ColumnType]]:
    """Yield each table and column that a description names, with the type that it needs there."""

    def labels(table: str, *columns: Sequence[str] | None) -> Iterator[tuple[str, str, ColumnType]]:
        return ((table, column, "text") for some in columns for column in some or ())

    for type_ in description.types.values():
        for rows in type_.rows:
            yield from labels(rows.table, rows.key, [rows.name], rows.qualifiers, rows.other_names)
    for relation in description.relations.values():
        for pairs in relation.rows:
            yield from labels(pairs.table, pairs.subject_key, pairs.object_key)
    for attribute in description.attributes.values():
        for cells in attribute.rows:
            yield from labels(cells.table, cells.subject_key)
            yield cells.table, cells.column, "date" if attribute.date else "number"
    for property_ in description.properties.values():
        for cells in property_.rows:
            yield from labels(cells.table, cells.subject_key)
            if cells.column:
                yield cells.table, cells.column, "yes/no"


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
