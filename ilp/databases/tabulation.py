"""From meanings to the answers that people are shown, whichever world gives the rows."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time

from grammars.queries.checking import check, row_types, values_of
from grammars.queries.definitions import written_out
from grammars.queries.english.measures import WEEKDAYS
from grammars.queries.layout import layout, lists_entities, top_few
from grammars.queries.meaning import (
    Aggregate,
    Cell,
    Join,
    Label,
    Literal,
    Meaning,
    Measure,
    Operation,
    Qualifier,
    Summary,
    Table,
    Values,
    Via,
    Whether,
)
from grammars.queries.signature import TRUTH, Signature
from ilp.answers import Answer, AnswerTable, Item, Row, in_order
from ilp.databases.columns import Columns
from ilp_tables.description.parts import Description
from ilp_tables.table import ROW_NUMBER

Rows = list[tuple[Cell, ...]]
Run = Callable[[Sequence[Table]], Sequence[Rows | None]]
"""A world's way to give the rows of each table, or None for one that is too much work."""

Spellings = Callable[[str, str], Mapping[Cell, Cell]]
"""Gives, for a table and a column, the values that are stored otherwise than they are read."""

_Shown = list[tuple[Item | None, ...]]


@dataclass(frozen=True)
class Tabulator:
    """Shows the columns asked for, and at most one more in front to say which row is which."""

    description: Description
    signature: Signature
    run: Run
    spellings: Spellings

    def answers(self, meanings: Sequence[Meaning]) -> list[Answer]:
        """Return the answer to each meaning. One that is too much work is `abandoned`."""
        for meaning in meanings:
            check(meaning, self.signature)
        found = iter(self._run([layout(m) for m in meanings if not isinstance(m, Literal)]))
        return [
            self._answer(each, [(each.value,)] if isinstance(each, Literal) else next(found))
            for each in meanings
        ]

    def _run(self, tables: Sequence[Table]) -> Sequence[Rows | None]:
        return self.run([written_out(each, self.signature) for each in tables])

    def _answer(self, meaning: Meaning, found: Rows | None) -> Answer:
        if found is None:
            return Answer((), abandoned=True)
        if isinstance(meaning, Whether):
            word = "yes" if found else "no"
            return Answer((Row(value=word),), table=AnswerTable(["answer"], [[word]]))
        rows = self._shown(meaning, table := layout(meaning), found)
        return Answer(
            _flat(table, rows),
            self._unit(table.columns[-1]),
            ranked=top_few(meaning) is not None,
            table=self._table(meaning, table, rows),
            asked=tuple(row[-len(meaning.columns) :] for row in rows)
            if isinstance(meaning, Table)
            else (),
        )

    def _shown(self, meaning: Meaning, table: Table, found: Rows) -> _Shown:
        """Return rows in order, with their cells as people read them."""
        rows: _Shown = list(zip(*map(_items, zip(*found, strict=True)), strict=True))
        if not isinstance(meaning, Table):
            rows = [row for row in rows if row[-1] is not None]
        if not table.order:
            rows.sort(key=lambda row: list(map(in_order, row)))
        for index, column in enumerate(table.columns):
            if words := self._words(column):
                rows = [(*r[:index], words.get(r[index]), *r[index + 1 :]) for r in rows]
        return rows

    def _words(self, column: Measure) -> dict[Item | None, str]:
        """Return the words for a column's numbers, if they stand for any."""
        if isinstance(column, Via):
            return self._words(column.measure)
        if isinstance(column, Operation) and column.operator == "weekday":
            return dict(enumerate(WEEKDAYS, 1))
        return {0: "no", 1: "yes"} if values_of(column, self.signature) == TRUTH else {}

    def _table(self, meaning: Meaning, table: Table, rows: _Shown) -> AnswerTable:
        added = _adds_name(meaning, table)
        if added and self._needs_no_name(table, rows):
            table, rows = replace(table, columns=table.columns[1:]), [row[1:] for row in rows]
        elif len(rows) > 1 and lists_entities(table) and not _identify([r[added:] for r in rows]):
            owned = self._with_owners(meaning, len(rows))
            table, rows = owned or self._told_apart(meaning, table, rows)
        columns = Columns(self.description, self.signature, row_types(table, self.signature))
        stored = [self._stored(each, columns) for each in table.columns]
        if any(stored):
            rows = [tuple(s.get(c, c) for s, c in zip(stored, row, strict=True)) for row in rows]
        return AnswerTable(columns.headers(table.columns), list(map(list, rows)))

    def _stored(self, column: Measure, columns: Columns) -> dict[Item | None, Item | None]:
        """Return how the source writes a column's cells, where that is another way."""
        match column:
            case Summary("max" | "min", (inner,)):
                return {k: v for k, v in self._stored(inner, columns).items() if k is not None}
        if not (source := columns.source(column)) or not (spelled := self.spellings(*source)):
            return {}
        words, found = self._words(column), {}
        for value, cell in zip(spelled, _items(list(spelled.values())), strict=True):
            for item in (*_items([value]), *([str(value)] if isinstance(value, date) else [])):
                found[words.get(item, item)] = cell
        return found

    def _needs_no_name(self, table: Table, rows: _Shown) -> bool:
        """Return whether the names that begin these rows would tell a reader nothing."""
        return (
            self._is_row_number(Label(), table)
            or _identify([row[1:] for row in rows])
            or (bool(rows) and all(map(_spells_its_name, rows)))
        )

    def _is_row_number(self, column: Label | Qualifier, table: Table) -> bool:
        columns = Columns(self.description, self.signature, row_types(table, self.signature))
        source = columns.source(column)
        return source is not None and source[1] == ROW_NUMBER

    def _with_owners(self, meaning: Meaning, count: int) -> tuple[Table, _Shown] | None:
        """Return each state beside its capital, where a meaning asks for the capitals of some."""
        if not (isinstance(meaning, Join) and meaning.forward):
            return None
        relation = self.signature.relations[meaning.relation]
        if relation.implicit or relation.reads:
            return None
        table = Table(meaning.of, (Label(), Via(meaning.relation, True, Label())))
        rows = self._again(meaning, table)
        return (table, rows) if len(rows) == len({row[0] for row in rows}) == count else None

    def _told_apart(self, meaning: Meaning, table: Table, rows: _Shown) -> tuple[Table, _Shown]:
        """Return a table in which namesakes differ, by a new column or within the added one."""
        name = table.columns.index(Label())
        if len({row[name] for row in rows}) == len(rows) or self._is_row_number(Qualifier(), table):
            return table, rows
        known = replace(table, columns=(Qualifier(), *table.columns))
        found = self._again(meaning, known)
        bearers = Counter(label for _, label in {(row[0], row[1 + name]) for row in found})
        if max(bearers.values(), default=1) == 1:
            return table, rows
        if not table.order:
            found.sort(key=lambda row: list(map(in_order, row[1:])))
        if not _adds_name(meaning, table):
            return known, found
        return table, [
            (f"{label} ({qualifier})" if bearers[label] > 1 else label, *cells)
            for qualifier, label, *cells in found
        ]

    def _again(self, meaning: Meaning, table: Table) -> _Shown:
        return self._shown(meaning, table, self._run([table])[0] or [])

    def _unit(self, measure: Measure) -> str:
        match measure:
            case str():
                return self.signature.attributes[measure].unit
            case Via(measure=inner):
                return self._unit(inner)
            case Aggregate(function, Values(inner)) | Summary(function, (inner,)):
                return "" if function == "count" else self._unit(inner)
        return ""


def _adds_name(meaning: Meaning, table: Table) -> bool:
    """Return whether a table begins with a column of names that was not asked for."""
    if isinstance(meaning, Values):
        return meaning.measure != Label()
    return isinstance(meaning, Table) and lists_entities(table) and Label() not in meaning.columns


def _identify(rows: _Shown) -> bool:
    """Return whether several columns say which row is which, by a text that no two rows share."""
    columns = list(zip(*rows, strict=True))
    texts = (each for each in columns if all(isinstance(cell, str) for cell in each))
    return len(columns) > 1 and any(len(set(each)) == len(rows) for each in texts)


def _spells_its_name(row: Sequence[Item | None]) -> bool:
    """Return whether a row's other cells hold its name, as a first and a last name do."""
    name, *cells = row
    return name in cells or set(str(name).split()) <= set(cells)


def _flat(table: Table, rows: Iterable[Sequence[Item | None]]) -> tuple[Row, ...]:
    """Return the last column as values, beside the names or else the first column."""
    columns = table.columns
    if columns[-1] == Label() or (len(columns) == 1 and _is_name(columns[0])):
        return tuple(Row(row[-1]) for row in rows if row[-1] is not None)
    name = columns.index(Label()) if Label() in columns else 0 if len(columns) > 1 else None
    return tuple(
        Row(None if name is None else row[name], row[-1]) for row in rows if row[-1] is not None
    )


def _is_name(column: Measure) -> bool:
    return _is_name(column.measure) if isinstance(column, Via) else column == Label()


def _items(column: Sequence[Cell]) -> list[Item | None]:
    """Return a column's cells as JSON holds them. Moments that are all at midnight are days."""
    timed = any(isinstance(cell, datetime) and cell.time() != time() for cell in column)

    def item(cell: Cell) -> Item | None:
        if isinstance(cell, date):
            return str(cell) if timed else str(cell).partition(" ")[0]
        whole = isinstance(cell, bool) or (isinstance(cell, float) and cell.is_integer())
        return int(cell) if whole and cell is not None else cell

    return list(map(item, column))
