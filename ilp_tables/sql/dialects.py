"""The few things that SQL engines spell differently. Each is a template for `str.format`."""

from collections.abc import Mapping
from dataclasses import dataclass

from grammars.queries.operators import OPERATIONS


@dataclass(frozen=True, eq=False)
class Dialect:
    """`name` is SQLGlot's. `parameter` marks the bound value with some number.

    `real`, `text`, `date` and `moment` convert a value. `whole` gives the whole number that a
    text spells, if any, `rounded` a real to 13 significant digits, and `days` the time from its
    second date to its first. `operators` replaces the SQL in some operators' records.
    """

    name: str
    parameter: str
    integer: str
    real: str
    text: str
    date: str
    moment: str
    whole: str
    rounded: str
    days: str
    operators: Mapping[str, str]
    quote: str = '"'
    lowers_only_ascii: bool = False

    def applied(self, operator: str, *arguments: str) -> str:
        """Return an operator's SQL."""
        return self.operators.get(operator, OPERATIONS[operator].sql).format(*arguments)

    def quoted(self, name: str) -> str:
        """Return the name of a table or a column as an identifier."""
        return self.quote + name.replace(self.quote, 2 * self.quote) + self.quote


SQLITE = Dialect(
    name="sqlite",
    parameter=":v{0}",
    integer="CAST({0} AS INTEGER)",
    real="CAST({0} AS REAL)",
    text="CAST({0} AS TEXT)",
    date="{0}",
    moment="{0}",
    whole="CASE WHEN CAST(CAST({0} AS INTEGER) AS TEXT) = {0} THEN CAST({0} AS INTEGER) END",
    rounded="CASE WHEN {0} IS NOT NULL THEN CAST(printf('%.12e', {0}) AS REAL) END",
    days="(julianday({0}) - julianday({1}))",
    operators={},
    lowers_only_ascii=True,
)
