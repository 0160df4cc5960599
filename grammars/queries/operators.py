"""The operators on measures, each stated once: its spelling, types, English and SQL.

To add one, give it a record here and a clause in the Prolog executor's `operations.pl`.
"""

from dataclasses import dataclass

from grammars.queries.signature import DATE, NUMBER, TEXT, TRUTH, Types

Typing = tuple[tuple[Types, ...], Types]
"""What each argument may be, and what the result then is."""


@dataclass(frozen=True, eq=False)
class Operator:
    """An operator is spelled by its `name`, and has the first of its `typings` that fits.

    `english` and `sql` are patterns in which `{0}` and `{1}` stand for the arguments, and `dated`
    is the English where the first is a date. One that `chains` takes any further arguments as it
    takes the second.
    """

    name: str
    typings: tuple[Typing, ...]
    english: str
    sql: str
    dated: str = ""
    chains: bool = False


_ANY = NUMBER | DATE | TEXT
_YES_NO = TRUTH - NUMBER
_ARITHMETIC = (((NUMBER, NUMBER), NUMBER),)
_DIFFERENCE = (*_ARITHMETIC, ((DATE, DATE), NUMBER))
_DATE_PART = (((DATE,), NUMBER),)
_COMPARISON = (((NUMBER | DATE, NUMBER | DATE), TRUTH), ((TEXT, TEXT), TRUTH))
_SEARCH = (((_ANY, _ANY), TRUTH),)
_CONNECTIVE = (((_YES_NO, _YES_NO), TRUTH),)
_STATISTIC = (((NUMBER,), NUMBER),)
_EXTREME = (((TEXT,), TEXT | NUMBER), ((DATE,), DATE), *_STATISTIC)


def _by_name(*operators: Operator) -> dict[str, Operator]:
    return {each.name: each for each in operators}


OPERATIONS = _by_name(
    Operator("plus", _ARITHMETIC, "{0} plus {1}", "{0} + {1}"),
    Operator("minus", _DIFFERENCE, "{0} minus {1}", "{0} - {1}", "days from {1} to {0}"),
    Operator("times", _ARITHMETIC, "{0} times {1}", "{0} * {1}"),
    Operator("divide", _ARITHMETIC, "{0} divided by {1}", "1.0 * {0} / NULLIF({1}, 0)"),
    Operator("year", _DATE_PART, "year of {0}", "CAST(STRFTIME('%Y', {0}) AS INTEGER)"),
    Operator("month", (((DATE,), TEXT),), "month of {0}", "STRFTIME('%Y-%m', {0})"),
    Operator("day", (((DATE,), DATE),), "day of {0}", "DATE({0})"),
    Operator(
        "month_of_year", _DATE_PART, "calendar month of {0}", "CAST(STRFTIME('%m', {0}) AS INTEGER)"
    ),
    Operator(
        "weekday",
        _DATE_PART,
        "weekday of {0}",
        "(CAST(STRFTIME('%w', {0}) AS INTEGER) + 6) % 7 + 1",
    ),
    Operator("hour", _DATE_PART, "hour of {0}", "CAST(STRFTIME('%H', {0}) AS INTEGER)"),
    Operator("greater", _COMPARISON, "{0} is more than {1}", "{0} > {1}", "{0} is after {1}"),
    Operator("less", _COMPARISON, "{0} is less than {1}", "{0} < {1}", "{0} is before {1}"),
    Operator(
        "at_least", _COMPARISON, "{0} is at least {1}", "{0} >= {1}", "{0} is on or after {1}"
    ),
    Operator("at_most", _COMPARISON, "{0} is at most {1}", "{0} <= {1}", "{0} is on or before {1}"),
    Operator("equal", _COMPARISON, "{0} is {1}", "{0} = {1}"),
    Operator("contains", _SEARCH, "{0} contains {1}", "INSTR({0}, {1}) > 0"),
    Operator("starts_with", _SEARCH, "{0} starts with {1}", "SUBSTR({0}, 1, LENGTH({1})) = {1}"),
    Operator("ends_with", _SEARCH, "{0} ends with {1}", "SUBSTR({0}, -LENGTH({1})) = {1}"),
    Operator("known", (((_ANY,), TRUTH),), "{0} is known", "{0} IS NOT NULL"),
    Operator("and", _CONNECTIVE, "{0} and {1}", "{0} AND {1}", chains=True),
    Operator("or", _CONNECTIVE, "{0} or {1}", "{0} OR {1}", chains=True),
    Operator("not", (((_YES_NO,), TRUTH),), "it is not so that {0}", "NOT {0}"),
)
"""What an `Operation` may do to the values of one row."""

SUMMARIES = _by_name(
    Operator(
        "count", (((), NUMBER), ((_ANY,), NUMBER)), "number of different {0}", "COUNT(DISTINCT {0})"
    ),
    Operator("sum", _STATISTIC, "total {0}", "SUM({0})"),
    Operator("average", _STATISTIC, "average {0}", "AVG({0})"),
    Operator("median", _STATISTIC, "median {0}", "MEDIAN({0})"),
    Operator("max", _EXTREME, "largest {0}", "MAX({0})", "latest {0}"),
    Operator("min", _EXTREME, "smallest {0}", "MIN({0})", "earliest {0}"),
    Operator("correlation", _ARITHMETIC, "correlation of {0} with {1}", "CORR({0}, {1})"),
)
"""What a `Summary` or an `Aggregate` may make of the values of many rows."""
