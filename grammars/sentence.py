"""A question as the parsers see it, and the phrases that are known to stand for symbols."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date

from grammars.symbols import Symbol
from grammars.values import Literal, Name

LONGEST_PHRASE = 5
YEARS = range(1700, 2100)


@dataclass(frozen=True, slots=True)
class Period(Literal):
    """The days from `value` to `last`, such as a month. In a meaning it becomes plain bounds."""

    last: date


@dataclass(frozen=True, slots=True)
class Quantity:
    """A reading of some words as a number or a time, in full detail.

    A number may have a `unit` as it was typed ("%", "kg", "$"), or be `ordinal` ("second").
    A `Period` has its first and last day. With a `part`, the number is that part of any date:
    "May" is the `month_of_year` 5, and "Sundays" is the `weekday` 7.
    """

    start: int
    end: int
    value: Literal
    unit: str = ""
    ordinal: bool = False
    part: str = ""


def is_time(literal: Literal) -> bool:
    """Return whether a literal is a date or could well be a year."""
    return isinstance(literal.value, date) or literal.value in YEARS


@dataclass(frozen=True, slots=True)
class Mention:
    """A reading of the words from `start` up to `end` as a name, a number or a date.

    It is `guessed` if the words are taken for a name only because they are not known.
    """

    start: int
    end: int
    value: Name | Literal
    guessed: bool = False


@dataclass(frozen=True, slots=True)
class Sentence:
    """Folded words, their stems, and all mentions. These may overlap: the parser chooses.

    `syntax` is the sentence's phrase structure in brackets, where the user gave it.
    """

    text: str
    words: tuple[str, ...]
    stems: tuple[str, ...]
    mentions: tuple[Mention, ...]
    syntax: str = ""

    def is_mentioned(self, index: int) -> bool:
        """Return whether the word at a position may be part of a name, a number or a date."""
        return any(each.start <= index < each.end for each in self.mentions)


@dataclass(frozen=True)
class Lexicon:
    """The symbols that each phrase, a tuple of stems, may stand for."""

    entries: Mapping[tuple[str, ...], tuple[Symbol, ...]] = field(default_factory=dict)

    def matches(self, sentence: Sentence) -> Iterator[tuple[int, int, Symbol]]:
        """Yield the start, the end and the symbol of each phrase that occurs in the sentence."""
        stems = sentence.stems
        for start in range(len(stems)):
            for end in range(start + 1, min(start + LONGEST_PHRASE, len(stems)) + 1):
                for symbol in self.entries.get(stems[start:end], ()):
                    yield start, end, symbol
