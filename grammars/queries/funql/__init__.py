"""FunQL, the variable-free notation of Kate, Wong and Mooney: `city(loc_2(stateid('texas')))`."""

from grammars.queries.funql.reader import OPERATORS, read, read_measure
from grammars.queries.funql.writer import write, write_part

__all__ = ["OPERATORS", "read", "read_measure", "write", "write_part"]
