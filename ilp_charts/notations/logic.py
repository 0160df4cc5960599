"""What the notations with logical variables share: the spelling of symbols, and type checking."""

from abc import abstractmethod
from collections.abc import Collection
from typing import NamedTuple

from grammars.language import Language
from ilp_charts.expressions import (
    AND,
    LAMBDA,
    NOT,
    OR,
    Expression,
    arguments_of,
    free_variables,
    head_of,
    remembered,
)
from ilp_charts.notations.notation import Notation

Types = frozenset[str] | None
"""The types that an entity may have. None is any."""


class _Typing(NamedTuple):
    """The types of a term, or of a set's members, and those that it asks of its free variables."""

    result: Types
    variables: dict[int, Types]


class Logic(Notation):
    """A predicate ends in `:t`, a measure in `:i`, and a name in the tag of its type."""

    def __init__(self, language: Language) -> None:
        super().__init__(language)
        self._typing = remembered(self._typing_of)
        self._narrowed = remembered(self._narrowed_by)

    @abstractmethod
    def argument_types(self, symbol: str, arity: int) -> Collection[tuple[str, ...]] | None:
        """Return the types that a symbol's arguments may have together, unless any will do."""

    @abstractmethod
    def result_type(self, symbol: str) -> str | None:
        """Return the type of a name or of a function's value, unless it is its argument's."""

    def symbol(self, constant: str) -> str:
        """Return a predicate or an operator as it is, and of a name only the tag."""
        name, colon, tag = constant.rpartition(":")
        is_name = colon and tag != "t" and (tag != "i" or name.lstrip("-")[:1].isdigit())
        return f":{tag}" if is_name else constant

    def nonterminal(self, expression: Expression) -> str:
        """Return whether an expression is a set, a condition or a term, and of how many things."""
        if head_of(expression) == LAMBDA:
            return "Query"
        kind = "Form" if is_condition(expression) else "Term"
        return f"{kind}/{count}" if (count := len(free_variables(expression))) else kind

    def is_typed(self, expression: Expression) -> bool:
        """Return whether each variable and each argument can have a type."""
        return self._typing(expression) is not None

    def _typing_of(self, term: Expression) -> _Typing | None:
        head, arguments = head_of(term), arguments_of(term)
        parts = [typing for each in arguments if (typing := self._typing(each))]
        if len(parts) < len(arguments):
            return None
        if head == LAMBDA:
            inner = parts[0].variables
            return _Typing(inner.get(0), {each - 1: inner[each] for each in inner if each})
        if head == AND and len(set(arguments)) < len(arguments):
            return None  # Nobody says the same thing twice.
        if isinstance(head, int) or head in (OR, NOT):
            return _Typing(None, {})
        result, wanted = self._narrowed(head, *(each.result for each in parts))
        members: Types = None
        variables: dict[int, Types] = {}
        for argument, part, types in zip(arguments, parts, wanted, strict=True):
            if head_of(argument) == LAMBDA:
                members = _both(members, part.result)
            for each, asked in (
                {argument: types} if type(argument) is int else part.variables
            ).items():
                variables[each] = _both(variables.get(each), asked)
        if frozenset() in (members, *wanted, *variables.values()):
            return None
        return _Typing(result or members, variables)

    def _narrowed_by(self, symbol: str, *given: Types) -> tuple[Types, list[Types]]:
        """Return a symbol's own type, and those of its arguments' types that it allows."""
        own = self.result_type(symbol) if not (given and symbol.endswith(":t")) else None
        result = frozenset({own}) if own else None
        if not given or (allowed := self.argument_types(symbol, len(given))) is None:
            return result, list(given)
        rows = [
            row
            for row in allowed
            if all(types is None or each in types for each, types in zip(row, given, strict=False))
        ]
        return result, [frozenset(row[place] for row in rows) for place in range(len(given))]


def _both(one: Types, other: Types) -> Types:
    return other if one is None else one if other is None else one & other


def is_condition(expression: Expression) -> bool:
    """Return whether an expression that begins with a constant is true or false."""
    return type(expression) is tuple and str(expression[0]).endswith(":t")
