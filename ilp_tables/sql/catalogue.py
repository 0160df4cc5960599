"""What must be known of some cleaned tables to write a query over them."""

from collections.abc import Sequence
from typing import Protocol

from ilp_tables.sql.dialects import Dialect
from ilp_tables.sql.selects import Sort


class Catalogue(Protocol):
    """Tables and columns go by the names that the description gives them."""

    dialect: Dialect

    def source(self, table: str, columns: Sequence[str] = ()) -> str:
        """Return a table's name in SQL. It has a row for each value listed in the `columns`."""

    def sort(self, table: str, column: str) -> Sort:
        """Return what a column holds."""

    def has_lists(self, table: str, columns: Sequence[str]) -> bool:
        """Return whether a cell of these columns may hold several values."""

    def is_unique(self, table: str, columns: Sequence[str]) -> bool:
        """Return whether it is certain that no two rows have the same values in these columns."""

    def is_complete(self, table: str, column: str) -> bool:
        """Return whether it is certain that every row has a value in a column."""

    def spellings(self, table: str, column: str, name: str) -> Sequence[str | int]:
        """Return the values of a column that are this name, whatever their case and accents."""
