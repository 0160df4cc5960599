"""The largest database that is read. A larger one is refused before it fills the memory."""

from pathlib import Path

from grammars.errors import InputError

MAX_CELLS = 5_000_000  # About 1 GB of memory.
MAX_UNPACKED_BYTES = 1_000_000_000  # Of a workbook, whose XML takes up to 100 bytes a cell.
MAX_COLUMNS = 10_000  # Of all tables together: each is a symbol that the learners must weigh.


def check_limit(where: Path | str, count: int, limit: int, what: str) -> None:
    """Refuse a count that is past its limit."""
    if count > limit:
        raise InputError(
            f"{where} has more than the limit of {limit:,} {what}. "
            "Keep only the tables, columns and rows that your questions need."
        )
