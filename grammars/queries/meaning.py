"""The meaning tree: what a question asks, without variables and in no particular notation.

Every meaning denotes a set: of entities, or of numbers or dates.
"""

from __future__ import annotations

import typing
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

Comparison = typing.Literal["greater", "less", "at_least", "at_most", "equal"]
Function = typing.Literal["count", "sum", "average", "max", "min"]
COMPARISONS: tuple[Comparison, ...] = typing.get_args(Comparison)
FUNCTIONS: tuple[Function, ...] = typing.get_args(Function)


@dataclass(frozen=True, slots=True)
class Name:
    """The entities of a type that bear a name; a qualifier tells namesakes apart."""

    type: str
    name: str
    qualifier: str | None = None


@dataclass(frozen=True, slots=True)
class Literal:
    """A number or a date."""

    value: int | float | date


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

    A date is compared with a number by its year.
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
    """The count of some entities, or a function of some `Values` (none if there are no values)."""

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


Meaning = (
    Name | Literal | Kind | Join | And | Or | Not | Values | Having | Best | Aggregate | Each | It
)

Measure = str | Aggregate
"""An attribute's name, or an aggregate over the partners of `It`, such as a count of them."""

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
        case Join() | Not() | Values() | Best() | Aggregate():
            return (meaning.of,)
        case Having():
            return (meaning.bound,)
        case Each():
            return (meaning.groups,)
    return ()


def walk(meaning: Meaning) -> Iterator[Meaning]:
    """Yield a meaning and all within it, measures too."""
    yield meaning
    if isinstance(meaning, Values | Having | Best) and isinstance(meaning.measure, Aggregate):
        yield from walk(meaning.measure)
    if isinstance(meaning, Each):
        yield from walk(meaning.best)
    for argument in arguments(meaning):
        yield from walk(argument)


def is_open(meaning: Meaning) -> bool:
    """Return whether the meaning holds an `It` that nothing within it binds."""
    return isinstance(meaning, It) or any(map(is_open, arguments(meaning)))


def partners(measure: Aggregate) -> Meaning:
    """Return the entities over which an aggregate ranges."""
    return measure.of.of if isinstance(measure.of, Values) else measure.of
