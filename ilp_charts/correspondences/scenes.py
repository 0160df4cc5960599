"""Texts with the records that they may be about."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

Value = str | int | float | bool

REPEATS = 5  # The values of a category recur about this often, or more.
MOST_CATEGORIES = 12  # With more values than this, a field holds names.


@dataclass(frozen=True)
class Scene:
    """A text, and some records. Nothing says which of them it speaks of."""

    text: str
    records: tuple[Mapping[str, Value], ...]


class Kind(StrEnum):
    """How a field's value is put into words."""

    NUMBER = auto()  # It is written out, or one near to it is.
    STRING = auto()  # Its words are copied.
    CATEGORY = auto()  # Each value has words of its own, which must be learned.


def kinds_of(scenes: Sequence[Scene]) -> dict[str, Kind]:
    """Return the kind of each field, judging by its values."""
    values = defaultdict(list)
    for scene in scenes:
        for field, value in dict.fromkeys(p for each in scene.records for p in each.items()):
            values[field].append(value)

    def kind(found: list[Value]) -> Kind:
        if all(type(each) in (int, float) for each in found):
            return Kind.NUMBER
        few = len(set(found)) <= min(MOST_CATEGORIES, len(found) / REPEATS)
        return Kind.CATEGORY if few else Kind.STRING

    return {field: kind(found) for field, found in values.items()}
