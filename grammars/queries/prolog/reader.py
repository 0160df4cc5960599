"""Reads CHILL's Prolog notation into a meaning. Nothing in a form is ever called."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from grammars.errors import FormError, InexpressibleError, suggestion
from grammars.queries import syntax
from grammars.queries.logic.folding import fold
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
    bound_by,
    split,
    value_of,
)
from grammars.queries.meaning import EVERYTHING, FUNCTIONS, Comparison, Kind, Literal, Meaning, Name
from grammars.queries.signature import Signature
from grammars.queries.syntax import Term

GRAMMAR = Path(__file__).with_name("prolog.lark")

SIGNS: dict[str, Comparison] = {
    ">": "greater",
    "<": "less",
    ">=": "at_least",
    "=<": "at_most",
    "=:=": "equal",
    "=": "equal",
}

OPERATORS: dict[str, int] = {
    **dict.fromkeys(["all", "not"], 1),
    **dict.fromkeys(["const", "largest", "smallest"], 2),
    **dict.fromkeys(["most", "fewest", "top", "bottom", *FUNCTIONS], 3),
}
"""The predicates that hold for every database, with their arities."""


def read(text: str, signature: Signature, names: syntax.Names | None = None) -> Meaning:
    """Return the well-typed meaning of a form. Without `names`, any name is accepted."""
    term = syntax.parse(text, GRAMMAR)
    if term.head != "answer" or len(term.arguments) != 2:
        raise FormError("Expected answer(Variable, Goal).").at(text, term.position)
    reader = _Reader(text, signature, names)
    answer, goal = term.arguments
    return fold(reader.variable(answer), reader.goals(goal), signature, text)


class _Reader:
    """Turns terms into goals."""

    def __init__(self, text: str, signature: Signature, names: syntax.Names | None) -> None:
        self._text, self._signature, self._names = text, signature, names
        self._fresh = count()
        self._variables: dict[str, Variable] = defaultdict(self._fresh.__next__)

    def variable(self, term: Term) -> Variable:
        if term.head.type != "VARIABLE":
            raise self._error(term, f"Expected a variable but found '{term.head}'.")
        return next(self._fresh) if term.head == "_" else self._variables[term.text]

    def goals(self, term: Term) -> Goals:
        if term.head.type == "AND":
            return [goal for part in term.arguments for goal in self.goals(part)]
        constants: list[Goal] = []
        return [self._goal(term, constants), *constants]

    def _goal(self, term: Term, constants: list[Goal]) -> Goal:
        """Return a goal. Each constant among its arguments adds a goal to `constants`."""
        symbol, signature, at = term.text, self._signature, term.position

        def operand(each: Term) -> Variable:
            if each.head.type == "VARIABLE":
                return self.variable(each)
            constants.append(Is(new := next(self._fresh), self._constant(each), position=at))
            return new

        match term.head.type, term.arguments:
            case "OR", parts:
                return Either([self.goals(part) for part in parts], position=at)
            case "COMPARISON", [left, right]:
                return Compared(operand(left), operand(right), SIGNS[symbol], position=at)
            case _, [member] if symbol in signature.kinds:
                return Is(operand(member), Kind(symbol), position=at)
            case _, [left, right] if symbol in signature.relations:
                return Related(operand(left), operand(right), symbol, position=at)
            case _, [left, right] if symbol in signature.attributes:
                return Measured(operand(left), operand(right), symbol, position=at)
            case _, [left, right] if symbol in signature.shorthands:
                attribute, how = signature.shorthands[symbol]
                if how in ("largest", "smallest"):
                    return self._superlative(left, right, how == "largest", attribute=attribute)
                comparison: Comparison = "greater" if how == "greater" else "less"
                return Outdoes(operand(left), operand(right), comparison, attribute, position=at)
        return self._operator(term)

    def _operator(self, term: Term) -> Goal:
        symbol, at = term.text, term.position
        match symbol, term.arguments:
            case "all", [member]:
                return Is(self.variable(member), EVERYTHING, position=at)
            case "const", [member, constant]:
                return Is(self.variable(member), self._constant(constant), position=at)
            case "not" | "\\+", [_, *_] as parts:
                return Negated([goal for part in parts for goal in self.goals(part)], position=at)
            case "largest" | "smallest", [ranked, goal]:
                return self._superlative(ranked, goal, symbol == "largest")
            case "top" | "bottom", [places, ranked, goal]:
                if not places.text.isdecimal() or not (number := syntax.number(places.text)):
                    raise self._error(places, f"'{symbol}' begins with a whole number.")
                return self._superlative(ranked, goal, symbol == "top", int(number))
            case "most" | "fewest", [first, second, goal]:
                entity, partner = self.variable(first), self.variable(second)
                counted, among = split(self.goals(goal), entity, partner)
                measure = Aggregated("count", partner, counted, next(self._fresh), position=at)
                return Ranked(entity, among, measure, symbol == "most", position=at)
            case _, [item, goal, result] if symbol in FUNCTIONS:
                over = self.variable(item), self.goals(goal)
                return Aggregated(symbol, *over, self.variable(result), position=at)
        raise self._unknown(term)

    def _superlative(
        self, ranked: Term, goal: Term, largest: bool, places: int = 1, attribute: str = ""
    ) -> Ranked:
        """Return a ranking by a value that the goal gives, or else by a shorthand's attribute."""
        variable, goals, at = self.variable(ranked), self.goals(goal), ranked.position
        for measure in goals:
            if isinstance(measure, Measured | Aggregated) and value_of(measure) == variable:
                among = [each for each in goals if each is not measure]
                if isinstance(measure, Measured):
                    return Ranked(measure.left, among, measure, largest, places, position=at)
                if len(owners := measure.variables & bound_by(among)) != 1:
                    raise InexpressibleError(
                        "An aggregate that is ranked must be grouped by one variable."
                    ).at(self._text, measure.position)
                return Ranked(min(owners), among, measure, largest, places, position=at)
        if not attribute:
            raise self._error(ranked, f"Expected a goal that gives a value to {ranked.head}.")
        measure = Measured(variable, next(self._fresh), attribute, position=at)
        return Ranked(variable, goals, measure, largest, places, position=at)

    def _constant(self, term: Term) -> Name | Literal:
        symbol, types = term.text, self._signature.types
        with syntax.pointing(self._text, term.position):
            if term.head.type == "NUMBER":
                return Literal(syntax.number(symbol))
            if symbol == "date" and len(term.arguments) == 1:
                return syntax.day(term.arguments[0].text)
            if symbol.endswith("id") and symbol[:-2] in types:
                return syntax.name(types[symbol[:-2]], term.arguments, self._names)
            raise FormError(
                f"Expected a number or a name with its type, as in {min(types)}id(...), but found "
                f"'{symbol}'.{suggestion(symbol, (f'{each}id' for each in types))}"
            )

    def _unknown(self, term: Term) -> FormError:
        symbol, known = term.text, list(self._predicates())
        if arities := sorted({str(arity) for name, arity in known if name == symbol}):
            wanted = f"{' or '.join(arities)} argument{'s' * (arities != ['1'])}"
            return self._error(term, f"'{symbol}' takes {wanted}, not {len(term.arguments)}.")
        return self._error(term, f"Unknown predicate '{symbol}'.{suggestion(symbol, dict(known))}")

    def _predicates(self) -> Iterator[tuple[str, int]]:
        signature = self._signature
        yield from OPERATORS.items()
        yield from ((name, 1) for name in signature.kinds)
        for names in signature.relations, signature.attributes, signature.shorthands:
            yield from ((name, 2) for name in names)

    def _error(self, term: Term, message: str) -> FormError:
        return FormError(message).at(self._text, term.position)
