"""Says a definition in the query language, where that has the means.

It has no variables, so a clause's must form a tree: each is reached from the head by one path.
"""

from collections.abc import Callable, Iterator, Sequence
from datetime import date, datetime
from typing import Any

from grammars.queries.meaning import (
    EVERYTHING,
    Comparison,
    Having,
    Join,
    Kind,
    Literal,
    Meaning,
    Name,
    Not,
    conjoin,
    disjoin,
)
from ilp.defining.predicates import Measured, Predicates, Related
from ilp_prolog.definitions import Constant

Term = Any
"""As it comes from Prolog: a compound is a list that begins with its name."""

_COMPARISONS: dict[str, Comparison] = {"=": "equal", "@<": "less", "@>=": "at_least"}


class UnsayableError(Exception):
    """The query language cannot say a rule."""


class Translator:
    """Turns the rules of a program into meanings."""

    def __init__(
        self, rules: Sequence[Term], predicates: Predicates, name: Callable[[Constant], Name]
    ) -> None:
        self._rules, self._predicates, self._name = rules, predicates, name

    def meaning(self, predicate: str) -> Meaning:
        """Return the entities for which a predicate of one argument holds."""
        meanings = []
        for _, (name, *arguments), body in self._rules:
            if name == predicate:
                if len(arguments) != 1:
                    raise UnsayableError
                meanings.append(self._whole(arguments[0], body))
        if not meanings:
            raise UnsayableError
        return disjoin(*meanings)

    def _whole(self, term: Term, goals: Sequence[Term]) -> Meaning:
        left = list(goals)
        meaning = self._entities(term, left)
        if left:
            raise UnsayableError
        return meaning

    def _entities(self, term: Term, goals: list[Term]) -> Meaning:
        """Return what some goals say of a term. Those that speak of it are used up."""
        if not _is_variable(term):
            if isinstance(term, list):
                raise UnsayableError
            return self._name(term)
        return conjoin(*(self._said(term, goal, goals) for goal in _taken(term, goals)))

    def _said(self, variable: Term, goal: Term, goals: list[Term]) -> Meaning:
        match goal:
            case ["not", denied]:
                if any(each != variable and _mentions(goals, each) for each in _variables(denied)):
                    raise UnsayableError
                return Not(self._whole(variable, denied))
            case ["=", _, constant] if not _is_variable(constant):
                return self._entities(constant, goals)
            case ["defined", [name, _]]:
                return self.meaning(name)
            case ["fact", [name, *arguments]]:
                match self._predicates.get((name, len(arguments))), arguments:
                    case Kind() as kind, _:
                        return kind
                    case Related(relation, in_order), [first, second] if first != second:
                        other = first if second == variable else second
                        forward = (second == variable) == in_order
                        return Join(relation, forward, self._entities(other, goals))
                    case Measured() as measured, [owner, value] if owner == variable:
                        return _having(measured, value, goals)
        raise UnsayableError


def _having(measured: Measured, value: Term, goals: list[Term]) -> Meaning:
    def compared(test: Term) -> Meaning:
        match test:
            case ["not", [denied]]:
                return Not(compared(denied))
            case [str(operator), _, str() | int() | float() as bound] if operator in _COMPARISONS:
                return Having(measured.measure, _COMPARISONS[operator], _literal(bound))
        raise UnsayableError

    tests = list(_taken(value, goals)) if _is_variable(value) else [["=", value, value]]
    if (meaning := conjoin(*map(compared, tests))) == EVERYTHING:
        raise UnsayableError
    return meaning


def _literal(bound: Constant) -> Literal:
    if not isinstance(bound, str):
        return Literal(bound)
    try:
        return Literal((datetime if "T" in bound else date).fromisoformat(bound))
    except ValueError:
        raise UnsayableError from None


def _taken(variable: Term, goals: list[Term]) -> Iterator[Term]:
    """Remove the goals that have a variable, and yield them."""
    own = [goal for goal in goals if _mentions(goal, variable)]
    goals[:] = [goal for goal in goals if goal not in own]
    yield from own


def _mentions(term: Term, variable: Term) -> bool:
    return variable in _variables(term)


def _variables(term: Term) -> Iterator[Term]:
    if _is_variable(term):
        yield term
    elif isinstance(term, list):
        for part in term:
            yield from _variables(part)


def _is_variable(term: Term) -> bool:
    return isinstance(term, list) and term[:1] == ["$VAR"]
