"""The symbols that words stand for, and the links that join them.

Both parsers build the same thing: a tree whose nodes are symbols, each on some words of the
sentence, and whose edges are links. The symbols are few and general. "Longest", "highest" and
"most" are all `max`; what is maximised is said by the link that hangs `max` below its noun.
"""

from dataclasses import dataclass
from enum import StrEnum, auto

from grammars.queries.meaning import Literal, Name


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


@dataclass(frozen=True, slots=True)
class Symbol:
    """A role, the name of what fills it, and for a relation the direction of the join."""

    role: Role
    name: str
    forward: bool = False

    def __str__(self) -> str:
        """Return a label, as in FunQL, that no other symbol of the signature has."""
        if self.role is Role.RELATION:
            return f"{self.name}_{1 if self.forward else 2}"
        return self.name + {Role.NAME: "id", Role.ATTRIBUTE: "_1"}.get(self.role, "")


LITERAL = Symbol(Role.LITERAL, "literal")
COUNT = Symbol(Role.COUNT, "count")
BETWEEN = Symbol(Role.BETWEEN, "between")
NOT = Symbol(Role.NOT, "not")
OR = Symbol(Role.OR, "or")
BOTH = Symbol(Role.BOTH, "both")
EACH = Symbol(Role.EACH, "each")
TOTALS = tuple(Symbol(Role.TOTAL, name) for name in ("sum", "average"))
MAX, MIN = (Symbol(Role.EXTREME, name) for name in ("max", "min"))
ORDERINGS = tuple(Symbol(Role.COMPARISON, n) for n in ("greater", "less", "at_least", "at_most"))
GREATER, LESS = ORDERINGS[:2]


def symbol_of(value: Name | Literal) -> Symbol:
    """Return the symbol that a mention introduces."""
    return Symbol(Role.NAME, value.type) if isinstance(value, Name) else LITERAL


Link = tuple[Symbol, ...]
"""The unspoken symbols on an edge, from the parent down to the child.

It is empty where both speak of one thing ("major cities"), a path of relations where the child
is something else ("Texas cities"), and an attribute or `count` above a condition ("longest
river", "most rivers").
"""

SAME: Link = ()


def label(link: Link) -> str:
    """Return a link as text."""
    return " ".join(map(str, link)) or "same"
