"""Writes a meaning as lambda calculus, in UBL's manner."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count

from grammars.queries.lambda_calculus.constants import write_constant
from grammars.queries.lambda_calculus.reader import SIGNS
from grammars.queries.logic.goals import (
    Aggregated,
    Compared,
    Either,
    Goal,
    Goals,
    Is,
    Measured,
    Negated,
    Outdoes,
    Ranked,
    Related,
    Variable,
)
from grammars.queries.logic.unfolding import ANSWER, unfold
from grammars.queries.meaning import Kind, Literal, Meaning, Name
from grammars.queries.signature import Signature

_SIGN_OF = {comparison: sign for sign, comparison in SIGNS.items()} | {"equal": "equals:t"}

_Scope = Mapping[Variable, str | Goal]
"""For each variable, its name, or the goal whose term is written in its place."""


def write(meaning: Meaning, signature: Signature) -> str:
    """Return the form, which `read` turns back into the same meaning."""
    goals, writer = unfold(meaning, signature), _Writer(signature)
    terms, quantified, conditions = _nested(goals, {ANSWER: ""})
    if not quantified and [_defined(goal) for goal in conditions] == [ANSWER]:
        return writer.term(conditions[0], terms)
    name, scope = writer.bind(ANSWER, {})
    return f"(lambda {name} e {writer.condition(goals, scope)})"


@dataclass(frozen=True)
class _Writer:
    signature: Signature
    numbers: Iterator[int] = field(default_factory=count)

    def bind(self, variable: Variable, scope: _Scope) -> tuple[str, _Scope]:
        name = f"${next(self.numbers)}"
        return name, {**scope, variable: name}

    def condition(self, goals: Goals, scope: _Scope) -> str:
        terms, quantified, conditions = _nested(goals, scope)
        scope, opening = {**scope, **terms}, ""
        for variable in quantified:
            name, scope = self.bind(variable, scope)
            opening += f"(exists {name} "
        parts = [self._goal(goal, scope) for goal in conditions]
        body = parts[0] if len(parts) == 1 else f"({' '.join(['and', *parts])})"
        return opening + body + ")" * len(quantified)

    def term(self, goal: Goal, scope: _Scope) -> str:
        """Return the term for what a goal defines."""
        match goal:
            case Is(_, Name() | Literal() as constant):
                return write_constant(constant, self.signature)
            case Measured(entity, _, attribute):
                return f"({attribute}:i {self._operand(entity, scope)})"
            case Aggregated("count", item, goals):
                name, scope = self.bind(item, scope)
                return f"(count {name} {self.condition(goals, scope)})"
            case Aggregated(function, item, goals):
                [measure] = [each for each in goals if _defined(each) == item]
                among = [each for each in goals if each is not measure]
                entity = min(measure.variables - {item, *scope})  # Variables count inwards.
                return f"({function} {self._measuring(entity, among, measure, scope)})"
            case Ranked(entity, among, measure, largest, places):
                ranking = self._measuring(entity, among, measure, scope)
                ranking += f" {places}:i" * (places != 1)
                return f"({'argmax' if largest else 'argmin'} {ranking})"
        raise AssertionError("only a goal that defines a variable is written as a term")

    def _measuring(self, entity: Variable, among: Goals, measure: Goal, scope: _Scope) -> str:
        name, scope = self.bind(entity, scope)
        return f"{name} {self.condition(among, scope)} {self.term(measure, scope)}"

    def _goal(self, goal: Goal, scope: _Scope) -> str:
        def applied(symbol: str, pattern: str = "{}") -> str:
            operands = (pattern.format(self._operand(each, scope)) for each in goal.arguments)
            return f"({symbol} {' '.join(operands)})"

        match goal:
            case Is(_, Kind(symbol)) | Related(_, _, symbol) | Measured(_, _, symbol):
                return applied(f"{symbol}:t")
            case Compared(comparison=comparison):
                return applied(_SIGN_OF[comparison])
            case Outdoes(comparison=comparison, attribute=attribute):
                return applied(_SIGN_OF[comparison], f"({attribute}:i {{}})")
            case Negated(goals):
                return f"(not {self.condition(goals, scope)})"
            case Either(alternatives):
                return f"(or {' '.join(self.condition(each, scope) for each in alternatives)})"
        if (variable := _defined(goal)) is None:
            return applied("all")
        return f"(equals:t {self._operand(variable, scope)} {self.term(goal, scope)})"

    def _operand(self, variable: Variable, scope: _Scope) -> str:
        meant = scope[variable]
        return meant if isinstance(meant, str) else self.term(meant, scope)


def _nested(goals: Goals, scope: _Scope) -> tuple[dict[Variable, Goal], list[Variable], Goals]:
    """Return the goals to be written as terms, the variables to quantify, and the other goals.

    A term takes the place of a new variable that one goal defines and just one other uses.
    """
    terms: dict[Variable, Goal] = {}
    quantified = []
    for variable in dict.fromkeys(v for goal in goals for v in goal.arguments if v not in scope):
        users = [goal for goal in goals if variable in goal.variables]
        definitions = [goal for goal in users if _defined(goal) == variable]
        if definitions and len(users) == 2 and all(variable in u.arguments for u in users):
            terms[variable] = definitions[-1]
        else:
            quantified.append(variable)
    return terms, quantified, [goal for goal in goals if goal not in terms.values()]


def _defined(goal: Goal) -> Variable | None:
    """Return the variable that a goal equates with a term, if there is one."""
    match goal:
        case Is(_, Name() | Literal()) | Measured() | Aggregated() | Ranked():
            return goal.arguments[-1]
    return None
