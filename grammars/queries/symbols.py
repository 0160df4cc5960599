"""The symbols of the query language.

They are few and general. "Longest", "highest" and "most" are all `max`; what is maximised is said
by the link that hangs `max` below its noun. A link is empty where both ends speak of one thing
("major cities"), a path of relations where the child is something else ("Texas cities"), and an
attribute or `count` above a condition ("longest river", "most rivers").
"""

from enum import StrEnum, auto

from grammars.symbols import Symbol
from grammars.values import Literal, Name


class Role(StrEnum):
    """What a symbol does, and what it takes as children."""

    NAME = auto()  # "Texas"; any number of restrictions
    LITERAL = auto()  # "200,000"; no child
    KIND = auto()  # "cities", "major"; any number of restrictions
    RELATION = auto()  # "bordering"; some entities, or none for a role ("with a mentor")
    ATTRIBUTE = auto()  # "population"; the entities that have it, or a condition on it
    COUNT = auto()  # "how many"; the entities to count, or a condition on their number
    TOTAL = auto()  # "total", "average"; some values, or a condition on their total
    EXTREME = auto()  # "largest"; nothing, how many to keep, or some values
    COMPARISON = auto()  # "over", "longer"; a literal, some values, or entities to compare with
    BETWEEN = auto()  # "between"; two literals
    NOT = auto()  # "no"; some entities
    OR = auto()  # "or"; two sets of entities
    BOTH = auto()  # "and"; two sets of entities, each of which the join above must reach
    EACH = auto()  # "per"; the entities that make the groups


def symbol_for(role: Role, name: str, forward: bool = False) -> Symbol:
    """Return a symbol that is labelled as in FunQL."""
    suffixes = {Role.NAME: "id", Role.ATTRIBUTE: "_1", Role.RELATION: "_1" if forward else "_2"}
    return Symbol(role, name, forward, suffixes.get(role, ""))


LITERAL = symbol_for(Role.LITERAL, "literal")
COUNT = symbol_for(Role.COUNT, "count")
BETWEEN = symbol_for(Role.BETWEEN, "between")
NOT = symbol_for(Role.NOT, "not")
OR = symbol_for(Role.OR, "or")
BOTH = symbol_for(Role.BOTH, "both")
EACH = symbol_for(Role.EACH, "each")
TOTALS = tuple(symbol_for(Role.TOTAL, name) for name in ("sum", "average"))
MAX, MIN = (symbol_for(Role.EXTREME, name) for name in ("max", "min"))
ORDERINGS = tuple(
    symbol_for(Role.COMPARISON, n) for n in ("greater", "less", "at_least", "at_most")
)
GREATER, LESS = ORDERINGS[:2]


def symbol_of(value: Name | Literal) -> Symbol:
    """Return the symbol that a mention introduces."""
    return symbol_for(Role.NAME, value.type) if isinstance(value, Name) else LITERAL
