"""The meaning tree: what a question asks, without variables and in no particular notation.

The core denotes sets: of entities, or of values. A measure is an expression that has a value for
the entity in hand. Above both, a `Table` lays out some measures of a set.
"""

from __future__ import annotations

import typing
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from grammars.values import Literal as Literal
from grammars.values import Name as Name

Comparison = typing.Literal["greater", "less", "at_least", "at_most", "equal"]
Function = typing.Literal["count", "sum", "average", "max", "min", "median"]
COMPARISONS: tuple[Comparison, ...] = typing.get_args(Comparison)
FUNCTIONS: tuple[Function, ...] = ("count", "sum", "average", "max", "min")
"""The functions of the core, which every notation can spell."""


@dataclass(frozen=True, slots=True)
class Kind:
    """The entities of a type, or those that have a property."""

    name: str


@dataclass(frozen=True, slots=True)
class Join:
    """The objects of a relation whose subject is in `of` (forward), or the reverse."""

    relation: str
    forward: bool
    of: Meaning


@dataclass(frozen=True, slots=True)
class And:
    """The entities in all of the parts. Build one with `conjoin`."""

    parts: tuple[Meaning, ...]


@dataclass(frozen=True, slots=True)
class Or:
    """The entities in any of the parts. Build one with `disjoin`."""

    parts: tuple[Meaning, ...]


@dataclass(frozen=True, slots=True)
class Not:
    """The entities that are not known to be in `of`."""

    of: Meaning


@dataclass(frozen=True, slots=True)
class Values:
    """What a measure gives for each entity in `of`."""

    measure: Measure
    of: Meaning


@dataclass(frozen=True, slots=True)
class Having:
    """The entities with a value that compares so with some value of `bound`.

    A date is compared with a number by its year, and a moment with a date by its day. The bound
    may be a `Table` of one column.
    """

    measure: Measure
    comparison: Comparison
    bound: Meaning


@dataclass(frozen=True, slots=True)
class Best:
    """The `count` entities in `of` that measure largest or smallest, and all that tie with them."""

    measure: Measure
    largest: bool
    of: Meaning
    count: int = 1


@dataclass(frozen=True, slots=True)
class Aggregate:
    """The count of some entities, or a function of some `Values` (none if there are no values).

    The count of some `Values` is the number of different ones.
    """

    function: Function
    of: Meaning


@dataclass(frozen=True, slots=True)
class Each:
    """The entities that are `best` for some one of the `groups`, which `It` stands for in turn."""

    groups: Meaning
    best: Best


@dataclass(frozen=True, slots=True)
class It:
    """The entity in hand: the one being measured by an `Aggregate`, or the group in an `Each`."""


@dataclass(frozen=True, slots=True)
class Text:
    """A text that is no name, such as the letters that a name starts with."""

    value: str


@dataclass(frozen=True, slots=True)
class Label:
    """The name of the entity in hand. One that is a whole number compares and sorts as that."""


@dataclass(frozen=True, slots=True)
class Qualifier:
    """What tells the entity in hand from its namesakes: its first qualifier, or else its key.

    With `key` it is always the key, which no two entities of a type share.
    """

    key: bool = False


@dataclass(frozen=True, slots=True)
class Flag:
    """A recorded property's cell: yes or no, and 1 or 0 as a number. A blank one has no value."""

    name: str


@dataclass(frozen=True, slots=True)
class Truth:
    """1 if the entity in hand is in `of`, and otherwise 0. Its average is a share."""

    of: Meaning


@dataclass(frozen=True, slots=True)
class Via:
    """A measure of the objects (forward) or the subjects that the entity in hand is related to.

    With no partner it has no value, and with several it has one for each. Within one row of a
    table, or one test, the same path leads to the same partner.
    """

    relation: str
    forward: bool
    measure: Measure


@dataclass(frozen=True, slots=True)
class Operation:
    """Arithmetic, a part of a date, or a test of some measures.

    `operators.py` lists the operators. An operation on a missing value has none, as in SQL.
    """

    operator: str
    arguments: tuple[Measure, ...]


@dataclass(frozen=True, slots=True)
class Summary:
    """A function of some measures over a group of a `Table`, to which each entity adds once.

    With no argument, `count` counts the entities, and with one its different values.
    """

    function: Function | typing.Literal["correlation"]
    arguments: tuple[Measure, ...] = ()


@dataclass(frozen=True, slots=True)
class Where:
    """The entities of `of` that are known to pass a test."""

    test: Operation
    of: Meaning


@dataclass(frozen=True, slots=True)
class Order:
    """A measure to sort by. Rows without a value come last, and are left out under a limit."""

    measure: Measure
    descending: bool = False


@dataclass(frozen=True, slots=True)
class Table:
    """A row for each entity in `of`, or for each group of them.

    There are groups if there are `keys` or any `Summary`. With no keys all entities are one group.
    A missing key makes a group too, but not under a `limit` or `having`, the test that a group
    must pass. A `limit` keeps so many rows in `order`, and all that tie with them, counting afresh
    for each value of `within`. `skip` first passes over so many different values of the order:
    "the second highest" skips one. A `distinct` table has no row twice.
    """

    of: Meaning
    columns: tuple[Measure, ...]
    keys: tuple[Measure, ...] = ()
    having: Operation | None = None
    order: tuple[Order, ...] = ()
    limit: int | None = None
    skip: int = 0
    within: tuple[Measure, ...] = ()
    distinct: bool = False

    @property
    def outputs(self) -> tuple[Measure, ...]:
        """The measures that are taken of each row or group: all but the keys."""
        tests = (self.having,) if self.having else ()
        return (*self.columns, *tests, *(each.measure for each in self.order), *self.within)

    @property
    def grouped(self) -> bool:
        """Whether a row stands for a group, and not for an entity."""
        return bool(self.keys) or any(map(summarises, self.outputs))


@dataclass(frozen=True, slots=True)
class Whether:
    """Yes if a set has a member or a table has a row, and otherwise no."""

    of: Meaning


Meaning = (
    Name
    | Literal
    | Kind
    | Join
    | And
    | Or
    | Not
    | Values
    | Having
    | Best
    | Aggregate
    | Each
    | It
    | Where
    | Table
    | Whether
)

Measure = (
    str | Aggregate | Literal | Text | Label | Qualifier | Flag | Truth | Via | Operation | Summary
)
"""A text is an attribute's name. An aggregate is over the partners of `It`, or else is constant."""

Cell = int | float | str | date | None
"""The value of a measure, if it has one. A truth is 1 or 0, and a moment is a `datetime`."""

EVERYTHING = And(())


def conjuncts(meaning: Meaning) -> tuple[Meaning, ...]:
    """Return the parts of a conjunction; any other meaning is its own only part."""
    return meaning.parts if isinstance(meaning, And) else (meaning,)


def conjoin(*meanings: Meaning) -> Meaning:
    """Return the flat conjunction of the meanings."""
    parts = tuple(part for meaning in meanings for part in conjuncts(meaning))
    return parts[0] if len(parts) == 1 else And(parts)


def disjoin(*meanings: Meaning) -> Meaning:
    """Return the flat disjunction of the meanings."""
    parts = tuple(p for each in meanings for p in (each.parts if isinstance(each, Or) else (each,)))
    return parts[0] if len(parts) == 1 else Or(parts)


def arguments(meaning: Meaning) -> tuple[Meaning, ...]:
    """Return the meanings directly below this one, leaving out those that bind their own `It`."""
    match meaning:
        case And(parts) | Or(parts):
            return parts
        case Join() | Not() | Values() | Best() | Aggregate() | Where() | Table() | Whether():
            return (meaning.of,)
        case Having():
            return (meaning.bound,)
        case Each():
            return (meaning.groups,)
    return ()


def below(node: Meaning | Measure) -> tuple[Meaning | Measure, ...]:
    """Return all the meanings and measures directly below a meaning or a measure."""
    match node:
        case Values(measure, of) | Best(measure, _, of) | Having(measure, _, of):
            return (measure, of)
        case Where(test, of):
            return (test, of)
        case Each(groups, best):
            return (best, groups)
        case Table():
            return (*node.keys, *node.outputs, node.of)
        case Operation() | Summary():
            return node.arguments
        case Via():
            return (node.measure,)
        case Truth():
            return (node.of,)
        case str() | Text() | Label() | Qualifier() | Flag():
            return ()
    return arguments(node)


def nodes(node: Meaning | Measure) -> Iterator[Meaning | Measure]:
    """Yield a meaning or a measure, and all the meanings and measures within it."""
    yield node
    for each in below(node):
        yield from nodes(each)


def walk(meaning: Meaning) -> Iterator[Meaning]:
    """Yield a meaning and all the meanings within it, also those inside its measures."""
    return (each for each in nodes(meaning) if isinstance(each, Meaning))


def summarises(measure: Measure) -> bool:
    """Return whether a measure is a summary of a group, or is worked out from one."""
    if isinstance(measure, Operation):
        return any(map(summarises, measure.arguments))
    return isinstance(measure, Summary)


def is_constant(measure: Measure) -> bool:
    """Return whether a measure has the same value whatever entity is in hand."""
    if isinstance(measure, Operation):
        return all(map(is_constant, measure.arguments))
    return isinstance(measure, Literal | Text | Aggregate) and not (
        isinstance(measure, Aggregate) and is_open(measure)
    )


def is_open(meaning: Meaning) -> bool:
    """Return whether the meaning holds an `It` that nothing within it binds."""
    return isinstance(meaning, It) or any(map(is_open, arguments(meaning)))


def partners(measure: Aggregate) -> Meaning:
    """Return the entities over which an aggregate ranges."""
    return measure.of.of if isinstance(measure.of, Values) else measure.of
