"""Reads lambda calculus into a meaning.

UBL writes `(argmax $0 body measure)` where SPF writes `(argmax (lambda $0:e body) (lambda $1:e
measure))`. Both are read, and the types after symbols are left to the signature.
"""

from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path

from grammars.errors import FormError, InexpressibleError, suggestion
from grammars.queries import syntax
from grammars.queries.lambda_calculus.constants import read_constant
from grammars.queries.logic.folding import fold
from grammars.queries.logic.goals import (
    Aggregated,
    Compared,
    Either,
    Goal,
    Is,
    Measured,
    Negated,
    Ranked,
    Related,
    Variable,
    declared,
)
from grammars.queries.meaning import EVERYTHING, FUNCTIONS, Comparison, Kind, Meaning
from grammars.queries.signature import Signature
from grammars.queries.syntax import Term

GRAMMAR = Path(__file__).with_name("lambda_calculus.lark")

SIGNS: dict[str, Comparison] = {
    ">": "greater",
    "<": "less",
    ">=": "at_least",
    "<=": "at_most",
    "=": "equal",
    "named": "equal",
    "equals": "equal",
}

_USAGE = {
    "all": "one term",
    "not": "one condition",
    **dict.fromkeys(["and", "or"], "conditions"),
    **dict.fromkeys(SIGNS, "two terms"),
    **dict.fromkeys(["lambda", "exists", "the", "count"], "a variable and a condition"),
    **dict.fromkeys(
        ["argmax", "argmin", "sum", "average", "max", "min"],
        "a variable, a condition and a measure",
    ),
}

_Scope = Mapping[str, Variable]


def read(text: str, signature: Signature, names: syntax.Names | None = None) -> Meaning:
    """Return the well-typed meaning of a form. Without `names`, any name is accepted."""
    goals: list[Goal] = []
    answer = _Reader(text, signature, names).term(syntax.parse(text, GRAMMAR), {}, goals)
    return fold(answer, goals, signature, text)


class _Reader:
    """Flattens nested terms into goals. Each binder and each term gets a variable of its own."""

    def __init__(self, text: str, signature: Signature, names: syntax.Names | None) -> None:
        self._text, self._signature, self._names = text, signature, names
        self._fresh = count()

    def term(self, term: Term, scope: _Scope, goals: list[Goal]) -> Variable:
        """Return the variable that stands for a term, and add the goals that say what it is."""
        symbol, at = _symbol(term), term.position
        if term.head.type == "VARIABLE":
            if symbol not in scope:
                raise self._error(term, f"Nothing binds the variable {symbol}.")
            return scope[symbol]
        new = next(self._fresh)
        match term.arguments:
            case []:
                with syntax.pointing(self._text, at):
                    constant = read_constant(term.head, self._signature, self._names)
                goals.append(Is(new, constant, position=at))
            case [argument] if self._is_binary(term):
                goals.append(self._link(term, self.term(argument, scope, goals), new))
            case _ if symbol in ("lambda", "the"):
                goals += self._bound(term, new, scope)[0]
            case _ if symbol in ("argmax", "argmin"):
                goals.append(self._ranked(term, new, scope))
            case _:
                goals.append(self._aggregated(term, new, scope))
        return new

    def _condition(self, term: Term, scope: _Scope) -> list[Goal]:
        symbol, at = _symbol(term), term.position
        goals: list[Goal] = []
        match term.arguments:
            case [member] if symbol in self._signature.kinds and not _is_operator(term):
                goals.append(Is(self.term(member, scope, goals), Kind(symbol), position=at))
            case [_, _] if self._is_binary(term) or symbol in SIGNS:
                left, right = (self.term(each, scope, goals) for each in term.arguments)
                goals.append(self._link(term, left, right))
            case [member] if symbol == "all":
                goals.append(Is(self.term(member, scope, goals), EVERYTHING, position=at))
            case parts if symbol == "and":
                goals += [goal for part in parts for goal in self._condition(part, scope)]
            case [_, *_] as parts if symbol == "or":
                goals.append(Either([self._condition(part, scope) for part in parts], position=at))
            case [part] if symbol == "not":
                goals.append(Negated(self._condition(part, scope), position=at))
            case _ if symbol == "exists":
                goals += self._bound(term, next(self._fresh), scope)[0]
            case _:
                raise self._misused(term, "a condition")
        return goals

    def _is_binary(self, term: Term) -> bool:
        signature = self._signature
        known = self._relation(term) in signature.relations or _symbol(term) in signature.attributes
        return known and not _is_operator(term)

    def _relation(self, term: Term) -> str:
        """Return a relation's name. SPF adds a 2 where the same word also takes one argument."""
        symbol = _symbol(term)
        return symbol if symbol in self._signature.relations else symbol.removesuffix("2")

    def _link(self, term: Term, left: Variable, right: Variable) -> Goal:
        if not self._is_binary(term):
            return Compared(left, right, SIGNS[_symbol(term)], position=term.position)
        if _symbol(term) in self._signature.attributes:
            return Measured(left, right, _symbol(term), position=term.position)
        return Related(left, right, self._relation(term), position=term.position)

    def _ranked(self, term: Term, entity: Variable, scope: _Scope) -> Ranked:
        places, last = 1, term.arguments[-1]
        if _symbol(last).isdecimal() and (number := syntax.number(_symbol(last))):
            places, term = int(number), Term(term.head, term.arguments[:-1])
        among, [(measure, inner)] = self._bound(term, entity, scope, measures=1)
        steps: list[Goal] = []
        self.term(measure, inner, steps)
        match steps:
            case [Measured() | Aggregated() as by] if entity in by.variables:
                largest = _symbol(term) == "argmax"
                return Ranked(entity, among, by, largest, places, position=term.position)
        raise InexpressibleError(
            "A superlative ranks by an attribute of its variable or by an aggregate over it."
        ).at(self._text, measure.position)

    def _aggregated(self, term: Term, result: Variable, scope: _Scope) -> Aggregated:
        function, item = _symbol(term), next(self._fresh)
        if function not in FUNCTIONS:
            raise self._misused(term, "a term")
        goals, measures = self._bound(term, item, scope, int(function != "count"))
        for measure, inner in measures:
            item = self.term(measure, inner, goals)
        return Aggregated(function, item, goals, result, position=term.position)

    def _bound(
        self, term: Term, variable: Variable, scope: _Scope, measures: int = 0
    ) -> tuple[list[Goal], Sequence[tuple[Term, _Scope]]]:
        """Return the goals of a binder's condition, and its measures, each with its scope."""
        bodies = [(body, {**scope, name: variable}) for name, body in _abstractions(term)]
        if len(bodies) != 1 + measures:
            raise self._error(term, f"'{_symbol(term)}' expects {_USAGE[_symbol(term)]}.")
        return list(declared(variable, self._condition(*bodies[0]))), bodies[1:]

    def _misused(self, term: Term, wanted: str) -> FormError:
        symbol, signature = _symbol(term), self._signature
        usage = {
            **dict.fromkeys(signature.kinds, "one term"),
            **dict.fromkeys([*signature.relations, *signature.attributes], "one or two terms"),
            **_USAGE,
        }
        if symbol in usage:
            return self._error(term, f"Expected {wanted} here; '{symbol}' takes {usage[symbol]}.")
        if not term.arguments:
            return self._error(term, f"Expected {wanted} but found '{term.head}'.")
        return self._error(term, f"Unknown symbol '{symbol}'.{suggestion(symbol, usage)}")

    def _error(self, term: Term, message: str) -> FormError:
        return FormError(message).at(self._text, term.position)


def _abstractions(binder: Term) -> list[tuple[str, Term]]:
    """Return each body of a binder with the name of its variable; none if it is misshapen."""
    first, *rest = binder.arguments or [binder]
    if first.head.type == "VARIABLE":
        typed = _symbol(binder) == "lambda" and len(rest) == 2 and not rest[0].arguments
        return [(_symbol(first), body) for body in rest[typed:]]
    if all(_symbol(each) == "lambda" for each in binder.arguments):
        return [found for each in binder.arguments for found in _abstractions(each)]
    return []


def _symbol(term: Term) -> str:
    return term.head.partition(":")[0]


def _is_operator(term: Term) -> bool:
    """Return whether a word is the calculus's own. With a type, it may be a database's."""
    return term.head in _USAGE
