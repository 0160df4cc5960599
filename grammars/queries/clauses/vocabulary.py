"""The clauses that a question may have: an operator, on a column, perhaps with a value."""

import typing
from collections.abc import Iterable
from dataclasses import dataclass

from grammars.queries.clauses.schema import Column, ColumnKind
from grammars.queries.meaning import COMPARISONS, Literal, Name, Text

Family = typing.Literal["output", "order", "condition", "modifier"]
"""A word carries at most one clause of each family: "age" may be both shown and sorted by."""

FAMILIES: tuple[Family, ...] = typing.get_args(Family)

Argument = typing.Literal["none", "cell", "text", "number"]
"""What an operator takes from the question: a value for its column, any text, or a bare number."""


@dataclass(frozen=True, slots=True)
class Operator:
    """`action` is what it does, and `over` the aggregate that it does that to, if any.

    It applies to columns of some `kinds`. With none it is a marker, and takes no column.
    """

    action: str
    family: Family
    kinds: tuple[ColumnKind, ...]
    argument: Argument = "none"
    over: str = ""

    def __str__(self) -> str:
        return f"{self.action}_{self.over}" if self.over else self.action


ROWS: tuple[ColumnKind, ...] = ("rows",)
NUMBERS: tuple[ColumnKind, ...] = ("number",)
AMOUNTS: tuple[ColumnKind, ...] = ("number", "flag")
ORDERED: tuple[ColumnKind, ...] = ("number", "date")
VALUES: tuple[ColumnKind, ...] = ("text", "number", "date")
CELLS: tuple[ColumnKind, ...] = (*VALUES, "flag")

AGGREGATES = {
    "count": (*ROWS, *CELLS),
    "sum": AMOUNTS,
    "average": (*AMOUNTS, "date"),  # Of the days between two dates.
    "max": ORDERED,
    "min": ORDERED,
    "median": NUMBERS,
}
DATE_PARTS = ("year", "month", "day", "weekday", "hour")
SHARES = ("share", "percent")
SORTS, SUPERLATIVES = ("ascending", "descending"), ("bottom", "top")
TEXT_TESTS = ("contains", "starts_with", "ends_with")
ARITHMETIC = {"plus": "plus", "minus": "minus", "times": "times", "over": "divide"}
RIVALRIES = {"exceeds": "greater", "trails": "less", "matches": "equal"}
RIVALS = ("than", "than_all", "than_average")


def _each(
    actions: Iterable[str],
    family: Family,
    kinds: tuple[ColumnKind, ...],
    argument: Argument = "none",
) -> list[Operator]:
    return [Operator(action, family, kinds, argument) for action in actions]


def _over_groups(actions: Iterable[str], family: Family, argument: Argument) -> list[Operator]:
    return [
        Operator(action, family, AGGREGATES[function], argument, function)
        for action in actions
        for function in ("count", "sum", "average")
    ]


OPERATORS = (
    Operator("show", "output", CELLS),
    Operator("all", "output", ROWS),
    *(Operator(function, "output", kinds) for function, kinds in AGGREGATES.items()),
    Operator("correlate", "output", AMOUNTS),
    *_each(DATE_PARTS, "output", ("date",)),
    *_each(SHARES, "output", (*ROWS, *NUMBERS)),
    Operator("whether", "output", ()),
    Operator("group", "order", (*ROWS, *CELLS)),
    *_each((*SORTS, *SUPERLATIVES), "order", CELLS),
    *_over_groups((*SORTS, *SUPERLATIVES), "order", "none"),
    *_each(("equal", "unequal"), "condition", CELLS, "cell"),
    *_each(
        (each for each in COMPARISONS if each != "equal"), "condition", (*ORDERED, "flag"), "cell"
    ),
    *_each(TEXT_TESTS, "condition", VALUES, "text"),
    *_over_groups(COMPARISONS, "condition", "number"),
    *_each(("yes", "no"), "condition", ("flag",)),
    *_each(("missing", "present"), "condition", CELLS),
    *_each(("above_average", "below_average"), "condition", NUMBERS),
    *_each(RIVALRIES, "condition", VALUES),
    *_each(("limit", "rank"), "condition", (), "number"),
    *_each(("with", "without"), "modifier", ROWS),
    *_each(RIVALS, "modifier", VALUES),
    Operator("minus", "modifier", ORDERED),
    *_each(("plus", "times", "over"), "modifier", NUMBERS),
    Operator("whole", "modifier", CELLS),
    *_each(("or", "both", "distinct", "unknown"), "modifier", ()),
)
"""The families stand together, in order. docs/general.md lists them by kind."""

BY_NAME = {str(operator): operator for operator in OPERATORS}


@dataclass(frozen=True, slots=True)
class Value:
    """What some words stand for. With a `part`, it is that part of a date, such as a weekday.

    An `absent` value is a name that its column does not hold.
    """

    constant: Name | Literal | Text
    part: str = ""
    absent: bool = False

    def __str__(self) -> str:
        constant = self.constant
        return str(constant.name if isinstance(constant, Name) else constant.value)


@dataclass(frozen=True, slots=True)
class Clause:
    """An operator, and what it applies to, on the words from `start` up to `end`."""

    operator: Operator
    column: Column | None = None
    value: Value | None = None
    start: int = -1
    end: int = -1

    def __str__(self) -> str:
        value = self.value and f"'{self.value}'"
        return " ".join(str(each) for each in (self.operator, self.column, value) if each)

    @property
    def action(self) -> str:
        """What its operator does."""
        return self.operator.action

    @property
    def function(self) -> str:
        """The aggregate that it shows, ranks by or tests."""
        return self.operator.over or self.action

    @property
    def is_downwards(self) -> bool:
        """Whether an order puts the largest first."""
        return self.action in ("top", "descending")

    @property
    def is_implied(self) -> bool:
        """Whether it stands on no word."""
        return self.start < 0

    @property
    def on(self) -> Column:
        """The column of a clause that is no marker."""
        assert self.column
        return self.column

    @property
    def number(self) -> Literal:
        """The value of a clause that takes a number."""
        assert self.value and isinstance(self.value.constant, Literal)
        return self.value.constant
