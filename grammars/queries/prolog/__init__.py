"""CHILL's notation (Zelle and Mooney): `answer(A,(city(A),loc(A,B),const(B,stateid(texas))))`."""

from grammars.queries.prolog.reader import read
from grammars.queries.prolog.writer import write

__all__ = ["read", "write"]
