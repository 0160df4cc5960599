"""FunQL, the variable-free notation of Kate, Wong and Mooney: `city(loc_2(stateid('texas')))`."""

from grammars.queries.funql.reader import OPERATORS, read
from grammars.queries.funql.writer import write

__all__ = ["OPERATORS", "read", "write"]
