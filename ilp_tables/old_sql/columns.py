"""SQL that reads a column as it is saved and gives the values that we read from it.

A file may spell an unknown value "n/a" or a price "$1,200", and a CSV file is imported as text.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime

from sqlglot import exp

from grammars.errors import InputError
from ilp_tables.files.full_names import is_known
from ilp_tables.table import ROW_NUMBER, Cell, SavedTable, Table

# Cells that follow no rule are listed one by one in a CASE, which SQLite tries in turn.
MAX_EXCEPTIONS = 1000

Reading = Callable[[exp.Expr], exp.Expr]
_Spellings = Mapping[object, object]
"""What each saved cell of a column is taken to mean."""


class SqlColumns:
    """The columns of a database, from its tables as `saved` and as `read`."""

    def __init__(self, saved: Mapping[str, SavedTable], read: Mapping[str, Table]) -> None:
        self._saved, self._read = saved, read
        self._readings: dict[tuple[str, str, bool], Reading] = {}

    def label(self, alias: str, table: str, column: str) -> exp.Expr:
        """Return a name or a key."""
        return self._expression(alias, table, column, is_label=True)

    def value(self, alias: str, table: str, column: str) -> exp.Expr:
        """Return a number, a date as ISO text, or the condition that a cell says yes."""
        return self._expression(alias, table, column, is_label=False)

    def _expression(self, alias: str, table: str, column: str, is_label: bool) -> exp.Expr:
        if table not in self._saved or column not in (*self._saved[table].columns, ROW_NUMBER):
            raise InputError(
                f"SQL needs the column '{column}' of the table '{table}' under just these names. "
                "Spell them in the description as they are in the database."
            )
        found = _saved(alias, self._saved[table], column)
        if column not in self._saved[table].columns:
            return found
        if (key := (table, column, is_label)) not in self._readings:
            saved, read = self._saved[table].columns[column], self._read[table].columns[column]
            self._readings[key] = _reading(saved, read, is_label, f"'{column}' of '{table}'")
        return self._readings[key](found)


def _saved(alias: str, table: SavedTable, column: str) -> exp.Expr:
    """Return a column as it is saved, or a full name as it is put together."""
    if not table.parts_of(column):
        return exp.column(exp.to_identifier(column, quoted=True), alias)

    def known(part: str) -> exp.Expr:
        text = _saved(alias, table, part)
        for mark in sorted(
            {str(cell) for cell in table.columns[part] if cell and not is_known(cell)}
        ):
            text = exp.Nullif(this=text, expression=literal(mark))
        return exp.Coalesce(this=text, expressions=[literal("")])

    return exp.Trim(this=spaced(*map(known, table.parts_of(column))))


def spaced(one: exp.Expr, other: exp.Expr) -> exp.Expr:
    """Return two texts with a space between them."""
    return exp.DPipe(this=exp.DPipe(this=one, expression=literal(" ")), expression=other)


def literal(value: object) -> exp.Expr:
    """Return a value as SQL. Text is always quoted, and a date is its ISO text."""
    return exp.convert(str(value) if isinstance(value, date) else value)


def among(expression: exp.Expr, values: Sequence[object]) -> exp.Expr:
    """Return the condition that an expression has one of some values."""
    return expression.eq(literal(values[0])) if len(values) == 1 else expression.isin(*values)


def is_spelled(label: exp.Expr, names: Sequence[str]) -> exp.Expr:
    """Return the condition that a label is one of some names, listing only their own spellings."""
    if not isinstance(label, exp.Case):
        return among(label.copy(), names)
    cases = label.args["ifs"]
    others = [each.this.name for each in cases if each.args["true"].to_py() in names]
    column, usual = label.this.copy(), label.args["default"].copy()
    if usual == column:
        return among(column, [*names, *others])
    return exp.or_(among(usual, names), *([among(column, others)] if others else []))


def _reading(saved: Sequence[Cell], read: Sequence[Cell], is_label: bool, name: str) -> Reading:
    spellings: _Spellings = {
        "" if cell is None else cell: value.date() if isinstance(value, datetime) else value
        for cell, value in zip(saved, read, strict=True)
    }
    kinds = set(map(type, spellings.values()))
    if bool in kinds:
        return lambda column: among(column, [cell for cell, yes in spellings.items() if yes])
    rule, follows = (
        _text(spellings) if is_label else _date(spellings) if date in kinds else _number(spellings)
    )
    odd = {cell: value for cell, value in spellings.items() if not follows(cell, value)}
    if len(odd) > MAX_EXCEPTIONS:
        example = next(cell for cell in odd if cell != "")
        raise InputError(
            f"SQL cannot read cells such as '{example}' in the column {name}. Save them plainly, "
            "as in 1234.5 and 2024-01-31, and each name in one spelling."
        )
    if list(odd.values()) == [None]:
        return lambda column: rule(exp.Nullif(this=column, expression=literal(next(iter(odd)))))
    if not odd:
        return rule

    def meant(value: object) -> object:
        return str(value) if is_label and value is not None else value

    return lambda column: exp.Case(
        this=column.copy(),
        ifs=[exp.If(this=literal(cell), true=literal(meant(value))) for cell, value in odd.items()],
        default=rule(column),
    )


_Rule = tuple[Reading, Callable[[object, object], bool]]
"""How SQL reads most cells, and a test of whether that gives a cell its value."""


def _text(spellings: _Spellings) -> _Rule:
    # A column of integers equals '12' by its declared type, which an expression on it has lost.
    cast = None in spellings.values() and int in set(map(type, spellings))
    doubled = any("  " in str(cell) for cell in spellings)

    def rule(column: exp.Expr) -> exp.Expr:
        if doubled:
            return _replaced(column, "  ", " ")
        return exp.cast(column, "TEXT") if cast else column

    def follows(cell: object, value: object) -> bool:
        return value is not None and str(cell).replace("  ", " ") == str(value)

    return rule, follows


def _date(spellings: _Spellings) -> _Rule:
    timed = any(value and len(str(cell)) > len(str(value)) for cell, value in spellings.items())
    return (
        lambda column: exp.Anonymous(this="DATE", expressions=[column]) if timed else column,
        lambda cell, value: (
            bool(re.fullmatch(rf"{value}([T ]\d\d:[\d:.]+Z?)?", str(cell))) and value is not None
        ),
    )


def _number(spellings: _Spellings) -> _Rule:
    texts = [
        cell for cell, value in spellings.items() if isinstance(cell, str) and value is not None
    ]
    marks = sorted({mark for text in texts for mark in re.findall(r"[^\d.eE+-]", text)})

    def rule(column: exp.Expr) -> exp.Expr:
        for mark in marks:
            column = _replaced(column, mark, "")
        return exp.cast(column, "REAL") if texts else column

    def follows(cell: object, value: object) -> bool:
        with suppress(ValueError):
            return float("".join(each for each in str(cell) if each not in marks)) == value
        return False

    return rule, follows


def _replaced(text: exp.Expr, old: str, new: str) -> exp.Expr:
    return exp.Anonymous(this="REPLACE", expressions=[text, literal(old), literal(new)])
