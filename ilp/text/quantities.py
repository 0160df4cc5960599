"""Finds numbers and dates as people type them: 200,000, 1.5 million, five, 3 March 2010."""

import re
from calendar import monthrange
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from decimal import Decimal
from itertools import pairwise

from grammars.queries.meaning import Literal
from grammars.sentence import Mention, Period
from grammars.words import Word
from ilp.text.language import Language

_NUMBER = re.compile(
    r"(?<![\w.,/])(?P<digits>(?:(?<![^\s(])-)?(?:\d{1,3}(?:,\d{3})+|\d{1,18})(?:\.\d{1,18})?|\.\d{1,18})"
    r"(?P<suffix>[^\W\d]*)(?![\w/]|[.,]\d)"
)
_NUMERIC_DATE = re.compile(r"\b(\d{1,4})([-/.])(\d{1,2})\2(\d{1,4})\b")
_DAY = re.compile(r"(\d{1,2})\D{0,2}")


def quantities(text: str, words: Sequence[Word], language: Language) -> list[Mention]:
    """Return the dates in a text, and the numbers that are no part of one."""
    dates = [*_numeric_dates(text, words), *_spelled_dates(words, language)]
    dates += _outside(dates, _months(words, language))
    return dates + _outside(dates, _numbers(text, words, language))


def _outside(taken: Sequence[Mention], found: Iterator[Mention]) -> list[Mention]:
    return [
        each for each in found if not any(t.start < each.end and each.start < t.end for t in taken)
    ]


def _numbers(text: str, words: Sequence[Word], language: Language) -> Iterator[Mention]:
    multipliers = language.multipliers
    found = [
        (
            *_span(each, words),
            Decimal(each["digits"].replace(",", "")) * multipliers.get(each["suffix"].lower(), 1),
        )
        for each in _NUMBER.finditer(text)
        if each["suffix"].lower() not in language.not_units
    ]
    for index, word in enumerate(words):
        if word.text in language.numbers:
            found.append((index, index + 1, Decimal(language.numbers[word.text])))
        elif word.text in multipliers and len(word.text) > 1:
            found.append((index, index + 1, Decimal(multipliers[word.text])))
    covered = 0
    for start, end, value in sorted(found):
        if start >= covered:
            while end < len(words) and words[end].text in multipliers:
                value, end = value * multipliers[words[end].text], end + 1
            covered = end
            yield Mention(start, end, Literal(int(value) if value == int(value) else float(value)))


def _numeric_dates(text: str, words: Sequence[Word]) -> Iterator[Mention]:
    """Yield each date that has one reading only; 01/02/2024 has two, and so is not read."""
    for found in _NUMERIC_DATE.finditer(text):
        first, middle, last = (int(found[group]) for group in (1, 3, 4))
        if len(found[1]) == 4:
            readings = _date(first, middle, last)
        else:
            readings = _date(last, middle, first) | _date(last, first, middle)
        if len(readings) == 1:
            yield Mention(*_span(found, words), Literal(readings.pop()))


def _spelled_dates(words: Sequence[Word], language: Language) -> Iterator[Mention]:
    texts = [word.text for word in words]
    for start, (one, other, year) in enumerate(zip(texts, texts[1:], texts[2:], strict=False)):
        for day, name in ((one, other), (other, one)):
            if (digits := _DAY.fullmatch(day)) and (month := _month(name, year, language)):
                for found in _date(month.year, month.month, int(digits[1])):
                    yield Mention(start, start + 3, Literal(found))


def _months(words: Sequence[Word], language: Language) -> Iterator[Mention]:
    for start, (name, year) in enumerate(pairwise(word.text for word in words)):
        if first := _month(name, year, language):
            last = first.replace(day=monthrange(first.year, first.month)[1])
            yield Mention(start, start + 2, Period(first, last))


def _month(name: str, year: str, language: Language) -> date | None:
    """Return the first day of a month, whose name may be cut short."""
    months = [number for number, month in enumerate(language.months, 1) if month.startswith(name)]
    if len(name) > 2 and len(months) == 1 and re.fullmatch("[12][0-9]{3}", year):
        return date(int(year), months[0], 1)
    return None


def _date(year: int, month: int, day: int) -> set[date]:
    with suppress(ValueError):
        if year >= 1000:
            return {date(year, month, day)}
    return set()


def _span(found: re.Match[str], words: Sequence[Word]) -> tuple[int, int]:
    inside = [
        i for i, word in enumerate(words) if word.end > found.start() and word.start < found.end()
    ]
    return inside[0], inside[-1] + 1
