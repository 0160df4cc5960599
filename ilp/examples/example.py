"""An example."""

import sys
from dataclasses import dataclass

from grammars.errors import InputError
from ilp.answers import Item
from ilp.expected import Rows


@dataclass(frozen=True)
class Example:
    """A question, with any of a form, an answer, the `rows` of its table and `sql` that gives them.

    Unless it is `correct`, its form and answer are known to be wrong. `place` says where it was
    read, as in "train.jsonl, line 3". `fold` is its part in a published cross-validation.
    `syntax` is the question's phrase structure in brackets, which only SynSem reads.
    """

    question: str
    form: str | None = None
    answer: tuple[Item, ...] | None = None
    correct: bool = True
    place: str = ""
    fold: str | None = None
    sql: str | None = None
    rows: Rows | None = None
    syntax: str | None = None

    def __post_init__(self) -> None:
        """Let an answer be given as a list, or as its only item."""
        if self.rows is not None:
            object.__setattr__(self, "rows", _rectangular(self.rows))
        given: object = self.answer
        if isinstance(given, str | int | float | list):
            object.__setattr__(
                self, "answer", tuple(given) if isinstance(given, list) else (given,)
            )

    @property
    def says_what_is_right(self) -> bool:
        """Whether it gives the answer in some way other than a form."""
        return not (self.answer is None and self.rows is None and self.sql is None)


def _rectangular(rows: object) -> Rows:
    def is_cell(cell: object) -> bool:
        is_number = isinstance(cell, int | float) and abs(cell) <= sys.float_info.max
        return is_number or isinstance(cell, str | None)

    def is_row(row: object) -> bool:
        return isinstance(row, list | tuple) and bool(row) and all(map(is_cell, row))

    if isinstance(rows, list | tuple) and all(map(is_row, rows)) and len(set(map(len, rows))) < 2:
        return tuple(map(tuple, rows))
    raise InputError(
        "'rows' must be lists of equal length that hold names, numbers and nulls, "
        'as in [["Ann", 3], ["Bo", null]].'
    )
