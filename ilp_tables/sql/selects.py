"""The text of a query: named steps, each a SELECT, and the values that are bound in them."""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Literal, NamedTuple, TypeVar

from grammars.errors import FormError
from ilp_tables.sql.dialects import Dialect

MAX_ALIASES = 500  # Tables and steps in one query. Engines take seconds to plan more.
TRUE, FALSE = "TRUE", "FALSE"

_MARK = re.compile("\0v[0-9]+\0")  # No name in SQL can hold this character.
_STEP = re.compile("_step[0-9]+")

Sort = Literal["integer", "real", "truth", "date", "moment", "text"]
"""What a value is. A truth is held as 1 or 0."""


class Expression(NamedTuple):
    """A value in SQL. It is `inexact` if it was computed from reals.

    Where an entity has several such values, its `partners` tell them apart.
    """

    sql: str
    sort: Sort
    partners: tuple[str, ...] = ()
    inexact: bool = False


NOTHING = Expression("CAST(NULL AS INTEGER)", "integer")


class Statement:
    """A query in the making. Its steps are common table expressions, so it is never deep."""

    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self.values: dict[str, str] = {}
        self.steps: dict[str, str] = {}
        self._aliases = 0

    def bind(self, text: str) -> str:
        """Return the mark that stands for a text until the query is finished."""
        return self.values.setdefault(text, f"\0v{len(self.values)}\0")

    def bound(self, sql: str) -> tuple[str, list[str]]:
        """Return a query with parameters for its marks, and the texts to bind to them."""
        marks = {mark: number for number, mark in enumerate(distinct(_MARK.findall(sql)), 1)}
        texts = {mark: text for text, mark in self.values.items()}
        sql = _MARK.sub(lambda found: self.dialect.parameter.format(marks[found[0]]), sql)
        return sql, [texts[each] for each in marks]

    def written_in(self, sql: str, quote: Callable[[str], str]) -> str:
        """Return a query with its texts in it, as a library quotes them."""
        texts = {mark: text for text, mark in self.values.items()}
        return _MARK.sub(lambda found: quote(texts[found[0]]), sql)

    def steps_of(self, select: str) -> list[str]:
        """Return the steps that a SELECT needs, each with its name."""
        needed, found = set(_STEP.findall(select)), []
        for name, step in reversed(self.steps.items()):
            if name in needed:
                needed.update(_STEP.findall(step))
                found.append(f"{name} AS ({step})")
        return found[::-1]

    def alias(self, prefix: str = "t") -> str:
        """Return a new name."""
        self._aliases += 1
        if self._aliases > MAX_ALIASES:
            raise FormError(
                f"As SQL this needs more than the limit of {MAX_ALIASES} tables and subqueries. "
                "Ask it in parts."
            )
        return f"{prefix}{self._aliases}"

    def step(self, select: str) -> str:
        """Return the name of a new step."""
        name = self.alias("_step")
        self.steps[name] = select
        return name

    def select(self, source: str) -> "Select":
        """Return a new SELECT from a table or a step."""
        return Select(self, source, self.alias())

    def stacked(
        self, branches: Sequence["Rows"], distinct: bool = False
    ) -> tuple[str, list[Expression]]:
        """Return a step with the rows of some selects, and its columns, which yet lack an alias."""
        columns = []
        rows = [[each.sql for each in row] for _, row in branches]
        for index, cells in enumerate(zip(*(row for _, row in branches), strict=True)):
            sort = widest(cells)
            for row, cell in zip(rows, cells, strict=True):
                if cell is NOTHING:
                    row[index] = getattr(self.dialect, _CASTS.get(sort, sort)).format("NULL")
                elif sort == "text" != cell.sort:
                    row[index] = self.dialect.text.format(cell.sql)
                row[index] += f" AS c{index}"
            columns.append(Expression(f"c{index}", sort, (), any(each.inexact for each in cells)))
        texts = [each.text(row, distinct) for (each, _), row in zip(branches, rows, strict=True)]
        return self.step((" UNION " if distinct else " UNION ALL ").join(texts)), columns

    def over(self, branches: Sequence["Rows"], distinct: bool = False) -> "Rows":
        """Return a new SELECT from the rows of some others, and their columns as it sees them."""
        step, columns = self.stacked(branches, distinct)
        select = self.select(step)
        return select, within(select.alias, columns)

    def together(self, branches: Sequence["Rows"]) -> "Rows":
        """Return the rows of some selects as those of one."""
        return self.over(branches) if branches[1:] else branches[0]


_WIDTHS: Sequence[Sort] = ("truth", "integer", "real", "date", "moment", "text")
_SORTS: Mapping[type, Sort] = {
    str: "text",
    datetime: "moment",
    date: "date",
    float: "real",
    int: "integer",
    bool: "truth",
}
_CASTS = {"truth": "integer"}


def sort_of(values: Sequence[object], default: Sort) -> Sort:
    """Return the sort that can hold some of Python's values."""
    types = set(map(type, values))
    return next((sort for type_, sort in _SORTS.items() if type_ in types), default)


def widest(values: Iterable[Expression]) -> Sort:
    """Return the sort that can hold all of some values."""
    sorts = {each.sort for each in values if each is not NOTHING}
    return max(sorts, key=_WIDTHS.index, default=NOTHING.sort)


@dataclass(eq=False)
class Select:
    """The clauses of a SELECT. It `repeats` the rows of its source if it has a join to many."""

    statement: Statement
    source: str
    alias: str
    joins: list[str] = field(default_factory=list)
    conditions: list[str] = field(default_factory=list)
    groups: Sequence[str] = ()
    repeats: bool = False

    def join(self, source: str, alias: str, condition: str, to_many: bool = False) -> None:
        """Join a table or a step, keeping the rows that have no match."""
        self.joins.append(f" LEFT JOIN {source} AS {alias} ON {condition}")
        self.repeats |= to_many

    def text(self, columns: Iterable[str], distinct: bool = False) -> str:
        """Return the SELECT of some columns."""
        text = f"SELECT {'DISTINCT ' * distinct}{', '.join(columns) or '1 AS c'}"
        text += f" FROM {self.source} AS {self.alias}{''.join(self.joins)}"
        if (condition := all_of(self.conditions)) != TRUE:
            text += f" WHERE {condition}"
        return f"{text} GROUP BY {', '.join(self.groups)}" if self.groups else text

    def over(self, columns: Sequence[Expression], distinct: bool = False) -> "Rows":
        """Return a new SELECT from some columns of this one, and those as it sees them."""
        return self.statement.over([(self, [*columns])], distinct)


Rows = tuple[Select, list[Expression]]
"""A select and its columns."""


def within(alias: str, columns: Iterable[Expression]) -> list[Expression]:
    """Return the columns of a step under its alias."""
    return [Expression(f"{alias}.{each.sql}", each.sort, (), each.inexact) for each in columns]


def all_of(conditions: Iterable[str]) -> str:
    """Return a conjunction."""
    parts = [each for each in distinct(conditions) if each != TRUE]
    return FALSE if FALSE in parts else " AND ".join(parts) or TRUE


def any_of(conditions: Iterable[str]) -> str:
    """Return a disjunction."""
    parts = [each for each in distinct(conditions) if each != FALSE] or [FALSE]
    if TRUE in parts:
        return TRUE
    return f"({' OR '.join(parts)})" if parts[1:] else parts[0]


def unless(condition: str) -> str:
    """Return that a condition is false or unknown."""
    return {TRUE: FALSE, FALSE: TRUE}.get(condition) or f"({condition}) IS NOT TRUE"


def known(values: Iterable[Expression]) -> str:
    """Return that none of some values is missing."""
    return all_of(f"{each.sql} IS NOT NULL" for each in values)


def only_if(condition: str, value: Expression) -> Expression:
    """Return a value that is missing unless a condition holds."""
    if condition == TRUE or value is NOTHING:
        return value
    return value._replace(sql=f"CASE WHEN {condition} THEN {value.sql} END")


def window(function: str, partition: Iterable[str], order: Iterable[str] = ()) -> str:
    """Return a window function's call."""
    clauses = (("PARTITION BY", ", ".join(partition)), ("ORDER BY", ", ".join(order)))
    return f"{function} OVER ({' '.join(f'{word} {terms}' for word, terms in clauses if terms)})"


_H = TypeVar("_H", bound=Hashable)


def distinct(items: Iterable[_H]) -> list[_H]:
    """Return some items in order, each once."""
    return list(dict.fromkeys(items))
