"""Constants, and the operators on values: arithmetic, parts of dates, and tests."""

from collections.abc import Sequence
from datetime import date, datetime
from itertools import chain

from grammars.queries.meaning import COMPARISONS
from grammars.queries.operators import OPERATIONS
from grammars.queries.signature import TRUTH
from ilp_tables.sql.selects import (
    NOTHING,
    Expression,
    Sort,
    Statement,
    all_of,
    any_of,
    distinct,
    known,
    widest,
)

TESTS = {name for name, each in OPERATIONS.items() if each.typings[0][1] == TRUTH}
CONNECTIVES = ("and", "or", "not")

_DATES = ("date", "moment")
_PART_SORTS: dict[str, Sort] = {"month": "text", "day": "date"}


class Operators:
    """Writes values for one statement."""

    def __init__(self, statement: Statement) -> None:
        self._statement, self._dialect = statement, statement.dialect

    def constant(self, value: str | int | float | date) -> Expression:
        """Return a constant. A text is bound, and never written into the query."""
        match value:
            case str():
                return Expression(self._statement.bind(value), "text")
            case datetime():
                return Expression(self._dialect.moment.format(f"'{value}'"), "moment")
            case date():
                return Expression(self._dialect.date.format(f"'{value}'"), "date")
            case int():
                return Expression(f"{value:d}", "integer")
        return Expression(self._dialect.real.format(float(value)), "real")

    def value(self, operator: str, arguments: Sequence[Expression]) -> Expression:
        """Return what an operator gives. A test gives a truth."""
        partners = tuple(distinct(chain.from_iterable(each.partners for each in arguments)))
        if operator in TESTS:
            return Expression(
                f"CAST({self.test(operator, arguments)} AS INTEGER)", "truth", partners
            )
        if NOTHING in arguments:
            return NOTHING
        if len(arguments) == 1:
            return self._part(operator, arguments[0])._replace(partners=partners)
        one, other = map(self.number, arguments)
        if one.sort in _DATES:
            days = self._dialect.days.format(*self.comparable(one, other))
            return Expression(days, "real", partners, inexact=True)
        sql = f"({self._dialect.applied(operator, one.sql, other.sql)})"
        is_real = operator == "divide" or "real" in (one.sort, other.sort)
        return Expression(sql, "real" if is_real else "integer", partners, is_real)

    def test(self, operator: str, arguments: Sequence[Expression]) -> str:
        """Return a test as a condition, which is unknown if a value that it needs is missing."""
        if operator == "known":
            return known(arguments)
        if operator in CONNECTIVES:
            return connected(operator, [f"{each.sql} = 1" for each in arguments])
        if operator in COMPARISONS:
            return self._dialect.applied(operator, *self.comparable(*arguments))
        return self._dialect.applied(operator, *self._lowered(*map(self.text, arguments)))

    def comparable(self, one: Expression, other: Expression) -> tuple[str, str]:
        """Return two values as they are compared: a date with a number by its year, and so on."""
        if one is NOTHING or other is NOTHING:
            return NOTHING.sql, NOTHING.sql
        if one.sort == other.sort == "text":
            return self._lowered(one.sql, other.sql)
        return self._like(one, other.sort), self._like(other, one.sort)

    def _like(self, value: Expression, other: Sort) -> str:
        if value.sort in _DATES and other not in _DATES:
            return self.text(value) if other == "text" else self._part("year", value).sql
        if (value.sort, other) == ("moment", "date"):
            return self._part("day", value).sql
        if value.sort == "text" and other not in ("text", *_DATES):
            return self.number(value).sql
        return self.exact(value).sql

    def first_known(self, values: Sequence[Expression]) -> Expression:
        """Return the first of some values that is not missing."""
        some = [each for each in values if each is not NOTHING] or [NOTHING]
        if len(some) == 1:
            return some[0]
        sort = widest(some)
        texts = (self.text(each) if sort == "text" else each.sql for each in some)
        return Expression(f"COALESCE({', '.join(texts)})", sort, (), any(e.inexact for e in some))

    def exact(self, value: Expression) -> Expression:
        """Return a value without the noise of computing with reals, so 0.1 + 0.2 ties with 0.3."""
        if not value.inexact:
            return value
        return Expression(self._dialect.rounded.format(value.sql), "real", value.partners)

    def number(self, value: Expression) -> Expression:
        """Return a value as a number, which a name is only if it spells a whole one."""
        if value.sort != "text":
            return value
        return Expression(self._dialect.whole.format(value.sql), "integer", value.partners)

    def text(self, value: Expression) -> str:
        """Return a value as a text."""
        return value.sql if value.sort == "text" else self._dialect.text.format(value.sql)

    def _part(self, part: str, value: Expression) -> Expression:
        sql = f"({self._dialect.applied(part, value.sql)})"
        return Expression(sql, _PART_SORTS.get(part, "integer"))

    def _lowered(self, *texts: str) -> tuple[str, str]:
        """Return two texts in lower case, in whatever letters a constant among them has."""
        lowered = [f"lower({each})" for each in texts]
        if self._dialect.lowers_only_ascii:
            bind = self._statement.bind
            constants = "".join(
                text for text, mark in self._statement.values.items() if mark in texts
            )
            for letter in distinct(constants.lower()):
                if not letter.isascii() and len(capital := letter.upper()) == 1:
                    lowered = [
                        f"replace({each}, {bind(capital)}, {bind(letter)})" for each in lowered
                    ]
        return lowered[0], lowered[1]


def connected(connective: str, conditions: Sequence[str]) -> str:
    """Return the `and`, `or` or `not` of some conditions."""
    if connective == "not":
        return f"NOT ({conditions[0]})"
    return all_of(conditions) if connective == "and" else any_of(conditions)
