"""The Python side of the executor: hands facts and meanings to `executor.pl`."""

import json
from collections.abc import Sequence
from datetime import date
from itertools import repeat
from typing import Any, Protocol

from grammars.queries.checking import check, subjects
from grammars.queries.meaning import (
    Aggregate,
    And,
    Best,
    Each,
    Having,
    It,
    Join,
    Kind,
    Literal,
    Meaning,
    Measure,
    Name,
    Not,
    Or,
    Values,
    conjoin,
    conjuncts,
    is_open,
    partners,
)
from grammars.queries.signature import Signature
from ilp_prolog import bridge

MAX_INFERENCES = 500_000_000  # For one query. A join takes under 5 a row, and a grouping under 50.

Value = int | float | date
Row = tuple[int | None, Value | None]
"""An entity, an entity with its value, or a value alone."""

_Term = tuple[Any, ...]


class Facts(Protocol):
    """The contents of a database. Entities are numbered from 0, type by type."""

    def entities(self, type_: str) -> range:
        """Return the entities of a type."""

    def named(self, name: Name) -> Sequence[int]:
        """Return the entities that bear a name, in order."""

    def members(self, property_: str) -> Sequence[int]:
        """Return the entities that have a recorded property."""

    def pairs(self, symbol: str) -> Sequence[tuple[int, Value]]:
        """Return a relation's distinct (subject, object), or an attribute's (entity, value)."""


class Executor:
    """Runs meanings on one database. A symbol's facts go to Prolog when first needed."""

    def __init__(self, signature: Signature, facts: Facts) -> None:
        self._signature, self._facts = signature, facts
        self._module = bridge.new_module(self)
        self._stored: set[str] = set()
        size = sum(len(facts.entities(type_)) for type_ in signature.types)
        bridge.call("executor", "create", self._module, size)

    def run(self, meanings: Sequence[Meaning]) -> list[list[Row] | None]:
        """Return each meaning's rows, or None if it is too much work, in one call to Prolog."""
        entity_types = self._signature.entity_types
        queries = [
            (
                "entities" if check(each, self._signature) <= entity_types else "numbers",
                self._term(each),
            )
            for each in meanings
        ]
        answers = bridge.call("executor", "answers", self._module, queries, MAX_INFERENCES)
        return [None if answer is None else _rows(answer) for answer in answers]

    def _term(self, meaning: Meaning) -> _Term:
        match meaning:
            case Name():
                return ("entities", list(self._facts.named(meaning)))
            case Kind(name):
                return self._kind(name)
            case Join(relation, forward, of):
                return ("join", self._predicate(relation, 2), _way(forward), self._term(of))
            case And(parts):
                return ("and", [self._term(part) for part in parts])
            case Or(parts):
                return ("or", [self._term(part) for part in parts])
            case Not(of):
                return ("not", self._term(of))
            case Values(measure, of):
                return ("values", self._measure(measure), self._measured(measure, of))
            case Having(measure, comparison, bound):
                within = self._subjects(measure)
                return ("having", within, self._measure(measure), comparison, self._term(bound))
            case Best(measure, _, of):
                return ("best", self._ranking(meaning), self._measured(measure, of))
            case Each(groups, best):
                return ("each", self._ranking(best), self._steps(best.of), self._term(groups))
            case Aggregate(function, of):
                return ("aggregate", function, self._term(of))
            case Literal(value):
                return ("literal", _numbers(value))
            case It():
                raise AssertionError("the type checker keeps 'it' inside measures")

    def _kind(self, name: str) -> _Term:
        if name in self._signature.types:
            entities = self._facts.entities(name)
            return ("range", entities.start, entities.stop - 1)
        definition = self._signature.properties[name].definition
        return self._term(definition) if definition else ("property", self._predicate(name, 1))

    def _ranking(self, best: Best) -> _Term:
        return (
            "ranking",
            self._measure(best.measure),
            "@>=" if best.largest else "@=<",
            best.count,
        )

    def _subjects(self, measure: Measure) -> _Term:
        kinds = [self._kind(name) for name in sorted(subjects(measure, self._signature))]
        return kinds[0] if len(kinds) == 1 else ("or", kinds)

    def _measured(self, measure: Measure, of: Meaning) -> _Term:
        """Return `of`, less the entities that would count zero only for being of another type."""
        if isinstance(measure, str):
            return self._term(of)
        return ("and", [self._term(of), self._subjects(measure)])

    def _measure(self, measure: Measure) -> _Term:
        if isinstance(measure, str):
            return ("attribute", self._predicate(measure, 2))
        steps = self._steps(partners(measure))
        if isinstance(measure.of, Values):
            steps.append(("value", self._measure(measure.of.measure)))
        return ("grouped", measure.function, steps)

    def _steps(self, reached: Meaning) -> list[_Term]:
        """Return the joins and filters that lead from `It` to these entities."""
        join = next(part for part in conjuncts(reached) if is_open(part))
        if not isinstance(join, Join):
            return []
        steps = [
            *self._steps(join.of),
            ("join", self._predicate(join.relation, 2), _way(join.forward)),
        ]
        closed = [part for part in conjuncts(reached) if part is not join]
        return [*steps, ("keep", self._term(conjoin(*closed)))] if closed else steps

    def _predicate(self, symbol: str, arity: int) -> str:
        """Return the predicate with a symbol's facts, named so that it can be no built-in one."""
        name = f"fact{arity} {symbol}"
        with bridge.lock:
            if name not in self._stored:
                rows = self._facts.pairs(symbol) if arity == 2 else zip(self._facts.members(symbol))
                bridge.call("executor", "store", self._module, name, arity, _numbers(list(rows)))
                self._stored.add(name)
        return name


def _way(forward: bool) -> str:
    return "forward" if forward else "backward"


def _numbers(data: object) -> bridge.Numbers:
    """Return numbers and dates as Prolog holds them."""
    return bridge.Numbers(json.dumps(data, default=lambda day: [day.year, day.month, day.day]))


def _rows(answer: list[Any]) -> list[Row]:
    if answer and isinstance(answer[0], int):
        return list(zip(answer, repeat(None)))
    return [
        (None if entity < 0 else entity, date(*value) if isinstance(value, list) else value)
        for entity, value in answer
    ]
