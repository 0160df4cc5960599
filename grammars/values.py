"""What a sentence can mention, and a term can copy from it."""

from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True, slots=True)
class Name:
    """The entities of a type that bear a name; a qualifier tells namesakes apart."""

    type: str
    name: str
    qualifier: str | None = None


@dataclass(frozen=True, slots=True)
class Literal:
    """A number, a date or a moment."""

    value: int | float | date
