"""Reads numbers in digits or in words: 200,000, 1.5 million, 20k, twenty five hundred, 3rd."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import TypeVar

import regex

from grammars.words import words
from ilp.text.language import Language

T = TypeVar("T")

CURRENCY = regex.compile(r"\p{Sc}")
_DIGITS = re.compile(
    r"(?<![\w.,/])(?P<digits>(?:(?<![^\s(])-)?(?:\d{1,3}(?:,\d{3})+|\d{1,18})(?:\.\d{1,18})?|\.\d{1,18})"
    r"(?P<suffix>[^\W\d]*)(?![\w/]|[.,]\d)"
)
_LONGEST_PHRASE = 3  # In words, as in "quarter of a" and "miles per hour".


class Text:
    """A text in a language, looked at by the positions of its words."""

    def __init__(self, typed: str, language: Language) -> None:
        self.typed, self.language = typed, language
        self.words = words(typed)
        self._folded = [word.text for word in self.words]
        self.digits = self.find(_DIGITS)

    def __getitem__(self, index: int) -> str:
        """Return a folded word, or nothing beyond either end."""
        return self._folded[index] if 0 <= index < len(self._folded) else ""

    def find(self, pattern: re.Pattern[str]) -> dict[int, tuple[int, re.Match[str]]]:
        """Return where each match of a pattern ends, and the match, by its first word."""
        matches = {}
        for found in pattern.finditer(self.typed):
            start, end = found.span()
            inside = [i for i, w in enumerate(self.words) if w.end > start and w.start < end]
            matches[inside[0]] = inside[-1] + 1, found
        return matches

    def phrase(self, start: int, meanings: Mapping[str, T]) -> tuple[int, T] | None:
        """Return the end and the meaning of the longest of some phrases that starts at a word."""
        for end in range(min(start + _LONGEST_PHRASE, len(self.words)), start, -1):
            if (phrase := " ".join(self._folded[start:end])) in meanings:
                return end, meanings[phrase]
        return None

    def before(self, index: int) -> str:
        """Return the spaces and punctuation between a word and the one before it."""
        if not 0 < index < len(self.words):
            return ""
        return self.typed[self.words[index - 1].end : self.words[index].start]


@dataclass(frozen=True, slots=True)
class Number:
    """A number that ends before the word `end`.

    Its `multiplier` is the last one said, as in "4 thousand", and its `suffix` is any other
    letters that follow its digits, as in "20kg".
    """

    end: int
    value: Decimal
    multiplier: int = 1
    suffix: str = ""
    ordinal: bool = False


def number_at(text: Text, start: int) -> Number | None:
    """Return the longest number that starts at a word."""
    numerals = text.language.numerals
    if text[start] in numerals.signs and (
        text[start] not in text.language.ambiguous or text[start - 1] in numerals.comparing
    ):
        number = _unsigned(text, start + 1)
        return number and replace(number, value=-number.value)
    return _unsigned(text, start)


def _unsigned(text: Text, start: int) -> Number | None:
    number = _in_digits(text, start) if start in text.digits else _in_words(text, start)
    if number is None or number.ordinal:
        return number
    return _with_smaller_parts(text, start, _multiplied(text, _with_fraction(text, number)))


def _in_digits(text: Text, start: int) -> Number | None:
    language, (end, found) = text.language, text.digits[start]
    value, suffix = Decimal(found["digits"].replace(",", "")), found["suffix"].lower()
    if suffix in language.numerals.ordinal_endings:
        return Number(end, value, ordinal=True)
    if suffix in language.not_units:
        return None
    multiplier = language.multipliers.get(suffix)
    if found["suffix"].isupper() or CURRENCY.match(text[start - 1]):
        multiplier = language.numerals.letters.get(suffix, multiplier)
    if multiplier:
        return Number(end, value * multiplier, multiplier)
    return Number(end, value, suffix=suffix)


def _in_words(text: Text, start: int) -> Number | None:
    language, word, following = text.language, text[start], text[start + 1]
    numerals = language.numerals
    if word in numerals.ordinals:
        return Number(start + 1, Decimal(numerals.ordinals[word]), ordinal=True)
    if word in language.numbers:
        value = language.numbers[word]
        ones = language.numbers.get(following) or numerals.ordinals.get(following, 0)
        if numerals.compounds and value in range(20, 100, 10) and 0 < ones < 10:
            return Number(start + 2, Decimal(value + ones), ordinal=following in numerals.ordinals)
        return Number(start + 1, Decimal(value))
    if _is_multiplier(word, language):
        return Number(start, Decimal(1))
    if found := text.phrase(start, numerals.amounts):
        return Number(found[0], Decimal(str(found[1])))
    if word in numerals.articles and (
        _is_multiplier(following, language)
        or (text[start - 1] in numerals.comparing and following in language.unit_sizes)
    ):
        return Number(start + 1, Decimal(1))
    return None


def _is_multiplier(word: str, language: Language) -> bool:
    return len(word) > 1 and word in language.multipliers


def _with_fraction(text: Text, number: Number) -> Number:
    """Read on through "and a half"."""
    if found := text.phrase(number.end, text.language.numerals.fractions):
        added = Decimal(str(found[1])) * number.multiplier
        return replace(number, end=found[0], value=number.value + added)
    return number


def _multiplied(text: Text, number: Number) -> Number:
    while multiplier := text.language.multipliers.get(text[number.end]):
        number = Number(number.end + 1, number.value * multiplier, multiplier)
    return number


def _with_smaller_parts(text: Text, start: int, number: Number) -> Number:
    """Read on from "two thousand" through "five hundred" and "and ten"."""
    language = text.language
    if not language.numerals.compounds or number.multiplier == 1:
        return number
    joined = text[number.end] in language.numerals.joiners
    following = number.end + joined
    part = _in_words(text, following) if text[following] in language.numbers else None
    if part is None or part.ordinal or (joined and _is_a_range(text, start, part.end)):
        return number
    if language.multipliers.get(text[part.end], 0) > number.multiplier:  # Two hundred ten thousand.
        whole = _multiplied(text, Number(part.end, number.value + part.value))
        return _with_smaller_parts(text, start, whole)
    rest = _unsigned(text, following)
    if rest is None or rest.value >= number.multiplier:
        return number
    return Number(rest.end, number.value + rest.value)


def _is_a_range(text: Text, start: int, end: int) -> bool:
    """Return whether the only "and" after a "between" lies among these words."""
    language = text.language
    opened = text[start - 1] in language.operators.get("between", ())
    return opened and not {text[end], text[end + 1]} & set(language.numerals.joiners)
