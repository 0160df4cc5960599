"""The clauses that a training question is known to have, though not on which of its words."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from constraints.general.features import Features
from grammars.queries.clauses.schema import Column, Schema
from grammars.queries.clauses.vocabulary import BY_NAME, OPERATORS, Clause, Operator
from grammars.words import squeeze, words

Choice = tuple[Operator, Column | None]
Variable = tuple[int, int, int]
"""A word, the place of a column, and the number of an operator."""

NUMBERS = {operator: number for number, operator in enumerate(OPERATORS)}
# "More than one" and "at least two" are the same of whole numbers.
_ADJACENT = {"greater": ("at_least", 1), "at_least": ("greater", -1)}
_ADJACENT |= {"less": ("at_most", -1), "at_most": ("less", 1)}
_CLAUSE = re.compile(r"\s*(\w+)\s*(`[^`]+`|[^\s;']+)?\s*(?:'(.*?)')?\s*(?:;|$)")


class UnlabelledError(Exception):
    """A question's meaning cannot be put as clauses."""


@dataclass(frozen=True)
class Label:
    """A clause that may be any of some `choices`, with a `value` or on some `typed` words."""

    choices: tuple[Choice, ...]
    value: object = None
    typed: str = ""

    def variables(self, features: Features) -> list[Variable]:
        """Return the variables of which one must be on."""
        places = {column: place for place, column in enumerate(features.columns)}
        allowed, found = features.allowed, []
        for operator, column, value in self._spellings():
            if (place := places.get(column)) is not None:
                found += [
                    (word, place, NUMBERS[operator])
                    for word in self._words(features)
                    if allowed[word, place, NUMBERS[operator]]
                    and (value is None or _has(features.clause(word, place, operator), value))
                ]
        return found

    def _spellings(self) -> Iterator[tuple[Operator, Column | None, object]]:
        for operator, column in self.choices:
            yield operator, column, self.value
            counts = operator.over == "count" and operator.action in _ADJACENT
            if counts and isinstance(self.value, int):
                action, step = _ADJACENT[operator.action]
                yield BY_NAME[f"{action}_count"], column, self.value + step

    def _words(self, features: Features) -> Sequence[int]:
        """Return the words that the clause may stand on."""
        folded = features.question.folded
        if not self.typed:
            return range(len(folded))
        typed = [word.text for word in words(self.typed)]
        starts = [n for n in range(len(folded)) if folded[n : n + len(typed)] == typed]
        inside = [n for start in starts for n in range(start, start + len(typed))]
        if self.choices[0][0].argument == "none":
            return inside
        valued = {
            word for word, place in features.links if features.columns[place] is self.choices[0][1]
        }
        valued |= {each.start for each in features.question.quantities}
        firsts = [next((n for n in range(s, s + len(typed)) if n in valued), s) for s in starts]
        return starts if self.choices[0][0].argument == "text" else firsts


def _has(clause: Clause, value: object) -> bool:
    assert clause.value
    try:
        return math.isclose(float(str(clause.value)), float(str(value)))
    except ValueError:
        return squeeze(str(clause.value)) in (squeeze(str(value)), squeeze(str(value)[:10]))


def read_labels(text: str, schema: Schema) -> list[Label]:
    """Return the labels that a text such as "sum amount; equal city 'Leeds'" spells."""
    labels = []
    for name, column, typed in _CLAUSE.findall(text):
        if name not in BY_NAME:
            raise UnlabelledError(f"there is no operator '{name}'")
        found = _column(column.replace("`", ""), schema) if column else None
        if found and found.kind == "rows" and "rows" not in BY_NAME[name].kinds:
            found = schema.name_of(found.noun)
        labels.append(Label(((BY_NAME[name], found),), typed=typed))
    return labels


def _column(text: str, schema: Schema) -> Column:
    def spellings(column: Column) -> tuple[str, ...]:
        own = (f"{column.noun.name}.{column.header}",)
        if column.noun.owner:
            return (*own, own[0].partition(".")[2])
        return (*own, column.header, ".".join(column.source or ()))

    found = [each for each in schema.columns if text in spellings(each)]
    if not found and "." in text:  # A key that is alone in its role is called by its table.
        key, _, header = text.rpartition(".")
        if target := _column(key, schema).refers_to:
            found = [each for each in schema.columns_of[target] if each.header == header]
    if not found:
        raise UnlabelledError(f"there is no column '{text}'")
    return found[0]
