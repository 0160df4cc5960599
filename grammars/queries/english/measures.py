"""Measures as nouns, and tests of them as clauses."""

import calendar
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import cast

from grammars.queries.checking import subjects, values_of
from grammars.queries.english.nouns import is_possessive, noun, plural, type_noun
from grammars.queries.meaning import (
    Aggregate,
    Flag,
    Function,
    Label,
    Literal,
    Meaning,
    Measure,
    Name,
    Operation,
    Qualifier,
    Summary,
    Text,
    Truth,
    Values,
    Via,
    nodes,
)
from grammars.queries.operators import OPERATIONS, SUMMARIES, Operator
from grammars.queries.signature import DATE, TRUTH, Signature, Types

MONTHS = (
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_NAMED_PARTS = {"month_of_year": MONTHS, "weekday": WEEKDAYS}
_ARITHMETIC = ("plus", "minus", "times", "divide")


@dataclass(frozen=True)
class Measures:
    """Says the measures of entities of some `types`.

    Those that hold a set are said by `describe`: an aggregate as a noun, such as "number of
    orders", and a truth as a modifier, such as "whose country is France". What is `brief` is for
    the head of a column.
    """

    signature: Signature
    types: Types
    describe: Callable[[Aggregate | Truth, Types], str]
    brief: bool = False

    def noun(self, measure: Measure) -> str:
        """Return a measure's name without an article, such as "manager's salary"."""
        match measure:
            case str():
                return noun(self.signature.attributes[measure])
            case Flag(name):
                return noun(self.signature.properties[name])
            case Label():
                categorical = self.types.issubset(self.signature.categories)
                own = {self.signature.types[each].named_by for each in self.types}
                named_by = own.pop() if len(own) == 1 else "name"
                return type_noun(self.types, self.signature) if categorical else named_by
            case Qualifier():
                return "key"
            case Literal(value):
                return literal(value)
            case Text(text):
                return f'"{text}"'
            case Aggregate():
                return self.describe(measure, self.types)
            case Truth() | Operation() if self.brief and self._is_truth(measure):
                named = (each.name for each in nodes(measure) if isinstance(each, Name))
                return " ".join(named) or "matching"
            case Truth():
                return f"being one {self.describe(measure, self.types)}"
            case Via():
                return self._of_partner(measure)
            case Summary():
                return self._summary(measure)
            case Operation("divide") if share := self._share(measure):
                return f"share {share}"
            case Operation("times", (part, Literal(100)) | (Literal(100), part)) if (
                share := self._share(part)
            ):
                return f"percentage {share}"
            case Operation() if self._is_truth(measure):
                return f"being one {self.clause(measure, 'whose')}"
        return self._pattern(OPERATIONS[measure.operator], measure.arguments).format(
            *map(self._operand, measure.arguments)
        )

    def value(self, measure: Measure) -> str:
        """Return a measure as what something is compared with."""
        return (
            self.noun(measure)
            if isinstance(measure, Literal | Text)
            else f"the {self.noun(measure)}"
        )

    def clause(self, test: Measure, opening: str, negated: bool = False) -> str:
        """Return a clause such as "whose age is more than 30", given its opening "whose"."""
        match test:
            case Operation("not", (inner,)):
                return self.clause(inner, opening, not negated)
            case Operation("and" | "or" as joint, tests):
                clauses = (
                    self._conjuncts(tests, opening)
                    if joint == "and" and not negated
                    else [self._bracketed(each, opening, negated) for each in tests]
                )
                return (" and " if (joint == "and") != negated else " or ").join(clauses)
            case Operation("known", (inner,)) if negated:
                return f"{opening} {self.noun(inner)} is missing"
            case Operation(name, (first, *others)):
                pattern = self._pattern(OPERATIONS[name], test.arguments)
                values = [self._against(first, each) for each in others]
                if others and self._is_dated(first) and not self._is_dated(others[0]):
                    pattern = pattern.replace("is {1}", "is in {1}").replace(" on or ", " in or ")
                pattern = denied(pattern) if negated else pattern
                return f"{opening} {pattern.format(self.noun(first), *values)}"
            case Truth() if not negated:
                return self.describe(test, self.types)
        return f"{opening} {self.noun(test)} is {'no' if negated else 'yes'}"

    def _conjuncts(self, tests: Sequence[Measure], opening: str) -> list[str]:
        """Return a clause for each test, but one for a lower and an upper limit together."""
        left, clauses = list(tests), []
        for low in tests:
            for high in left:
                if low in left and (span := _span(low, high)):
                    clauses.append(f"{opening} {self.noun(span[0])} is {span[1]}")
                    left = [each for each in left if each not in (low, high)]
        return clauses + [self._bracketed(each, opening, False) for each in left]

    def _bracketed(self, test: Measure, opening: str, negated: bool) -> str:
        inner = (
            test.arguments[0] if isinstance(test, Operation) and test.operator == "not" else test
        )
        clause = self.clause(test, opening, negated)
        return (
            f"({clause})"
            if isinstance(inner, Operation) and OPERATIONS[inner.operator].chains
            else clause
        )

    def _against(self, measure: Measure, bound: Measure) -> str:
        """Return what a measure is compared with. A month and a weekday have names."""
        match measure, bound:
            case Operation(part), Literal(int(n)) if 1 <= n <= len(_NAMED_PARTS.get(part, ())):
                return _NAMED_PARTS[part][n - 1]
        return self.value(bound)

    def _of_partner(self, via: Via) -> str:
        relation = self.signature.relations[via.relation]
        types = relation.image(self.types, via.forward) & subjects(via.measure, self.signature)
        partner = type_noun(types, self.signature)
        if not (relation.reads or is_possessive(relation, self.signature)):
            partner = noun(relation) if via.forward else f"{partner} (by {noun(relation)})"
        elif relation.reads and not relation.implicit:
            partner = f"{partner} (by {noun(relation)})"
        if via.measure == Label():
            return partner
        theirs = replace(self, types=types)._operand(via.measure)
        is_far = self.brief and isinstance(via.measure, Via)
        says_whose = theirs.startswith(f"{partner} ") and not types & self.types
        return theirs if is_far or says_whose else f"{partner}'s {theirs}"

    def _summary(self, summary: Summary) -> str:
        rows = type_noun(self.types, self.signature, several=True)
        match summary:
            case Summary("count", ()):
                return f"number of {rows}"
            case Summary("count", (counted,)):
                return SUMMARIES["count"].english.format(plural(self.noun(counted)))
            case Summary("average") if share := self._share(summary):
                return f"share {share}"
            case Summary("sum", (test,)) if self._is_truth(test):
                return f"number {self._passing(test)}"
        pattern = self._pattern(SUMMARIES[summary.function], summary.arguments)
        return once(pattern.format(*map(self.noun, summary.arguments)))

    def _share(self, measure: Measure) -> str:
        """Return what a measure is a share of, if it is one, such as "of all orders"."""
        match measure:
            case Summary("average", (test,)) if self._is_truth(test) or self._is_zero_or_one(test):
                return self._passing(test)
            case Operation("divide", (Summary("count", ()), Aggregate("count", of))):
                return self._of_all(Summary("count"), of)
            case Operation(
                "divide", (Summary("sum", (own,)) as part, Aggregate("sum", Values(whole, of)))
            ) if own == whole:
                return self._of_all(part, of)
            case Operation(
                "divide",
                (
                    Summary("sum", (Operation("times", (own, Truth() as test)),)),
                    Summary("sum", (whole,)) as total,
                ),
            ) if own == whole:
                source = self.noun(test) if self.brief else f"those {self.clause(test, 'whose')}"
                return f"of the {self.noun(total)} from {source}"
        return ""

    def _of_all(self, summary: Summary, of: Meaning) -> str:
        if self.brief:
            return f"of the {self.noun(summary)}"
        inputs = Values(summary.arguments[0], of) if summary.arguments else of
        return f"of the {self.noun(Aggregate(cast(Function, summary.function), inputs))}"

    def _passing(self, test: Measure) -> str:
        rows = type_noun(self.types, self.signature, several=True)
        return self.noun(test) if self.brief else f"of {rows} {self.clause(test, 'whose')}"

    def _is_zero_or_one(self, measure: Measure) -> bool:
        """Return whether a measure is an attribute that serves as a property too."""
        flags = (each for each in self.signature.properties.values() if not each.definition)
        return isinstance(measure, str) and self.noun(measure) in map(noun, flags)

    def _operand(self, measure: Measure) -> str:
        worked = isinstance(measure, Operation) and measure.operator in _ARITHMETIC
        return f"({self.noun(measure)})" if worked else self.noun(measure)

    def _pattern(self, operator: Operator, arguments: Sequence[Measure]) -> str:
        return (
            operator.dated if operator.dated and self._is_dated(arguments[0]) else operator.english
        )

    def _is_dated(self, measure: Measure) -> bool:
        return values_of(measure, self.signature) == DATE

    def _is_truth(self, measure: Measure) -> bool:
        return values_of(measure, self.signature) == TRUTH


def literal(value: int | float | date) -> str:
    """Return a number or a date. One of four digits may be a year, so it has no comma."""
    return str(value) if isinstance(value, date) or abs(value) < 10_000 else f"{value:,}"


def once(phrase: str) -> str:
    """Return a phrase without a doubled first word, as the total of a column "total" would have."""
    return re.sub(r"^(\w+) \1\b", r"\1", phrase)


def denied(pattern: str) -> str:
    """Return the negation of a pattern such as "{0} is {1}" or "{0} contains {1}"."""
    subject, verb, rest = pattern.split(" ", 2)
    return f"{subject} {'is not' if verb == 'is' else f'does not {verb[:-1]}'} {rest}"


def _span(low: Measure, high: Measure) -> tuple[Measure, str] | None:
    """Return the measure that two tests bound on both sides, and where it must lie."""
    match low, high:
        case Operation("at_least", (one, Literal(first))), Operation(
            how, (other, Literal(last))
        ) if one == other:
            if (
                type(first) is date
                and type(last) is date
                and how in ("at_most", "less")
                and first < last
            ):
                return one, _days(first, last - timedelta(days=how == "less"))
            if how == "at_most":
                return one, f"between {literal(first)} and {literal(last)}"
    return None


def _days(first: date, last: date) -> str:
    if (
        first.day == 1
        and first.year == last.year
        and last.day == calendar.monthrange(last.year, last.month)[1]
    ):
        if first.month == last.month:
            return f"in {MONTHS[first.month - 1]} {first.year}"
        if (first.month, last.month) == (1, 12):
            return f"in {first.year}"
    return f"between {first} and {last}"
