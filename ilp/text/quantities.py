"""Finds the numbers and the times in a question, and converts between units."""

from dataclasses import replace
from datetime import date, datetime
from decimal import Decimal
from functools import cache

from grammars.queries.meaning import Literal
from grammars.sentence import Mention, Quantity
from grammars.words import words
from ilp.text.language import Language, load_language
from ilp.text.numbers import CURRENCY, Text, number_at
from ilp.text.periods import MEANINGS
from ilp.text.times import TimeReader

_DASHES = ("-", "–")


def read_quantities(text: str, language: Language, today: date) -> list[Quantity]:
    """Return the numbers and times in a text, in order. No two of them overlap."""
    return _read(Text(text, language), today, with_units=True)


def quantities(text: str, language: Language, today: date) -> list[Mention]:
    """Return the plain numbers, dates and periods in a text. Units stay words of their own."""
    read = Text(text, language)
    return [
        Mention(each.start, each.end, each.value)
        for each in _read(read, today, with_units=False)
        if _is_plain(read, each)
    ]


def converted(
    value: float, unit: str, to_unit: str, language: Language | None = None
) -> float | None:
    """Return a value in another unit, or None unless both are known and measure the same thing."""
    known = (language or _english()).unit_sizes
    old, new = (known.get(" ".join(w.text for w in words(each)), {}) for each in (unit, to_unit))
    for measured in old:
        if measured in new:  # In decimals, so that 7% is 0.07 and not 0.07000000000000001.
            amount, size, new_size = (
                Decimal(str(x)) for x in (value, old[measured], new[measured])
            )
            return float(amount * size / new_size)
    return None


@cache
def _english() -> Language:
    return load_language()


def _is_plain(text: Text, quantity: Quantity) -> bool:
    """Return whether a reading needs no more detail. "Once" is plain only in "more than once"."""
    numerals, start = text.language.numerals, quantity.start
    if quantity.end == start + 1 and text[start] in numerals.amounts:
        return text[start - 1] in numerals.comparing
    return not (quantity.ordinal or quantity.part or isinstance(quantity.value.value, datetime))


def _read(text: Text, today: date, with_units: bool) -> list[Quantity]:
    times, found, start = TimeReader(text, today), [], 0
    while start < len(text.words):
        quantity = times.at(start) or _number(text, start, with_units)
        if quantity:
            found.append(quantity)
        start = quantity.end if quantity else start + 1
    for index in reversed(range(len(found) - 1)):
        if _are_a_range(text, found[index], found[index + 1]):
            found[index] = _completed(text, times, found[index], found[index + 1])
    return found


def _number(text: Text, start: int, with_units: bool) -> Quantity | None:
    sign = text[start] if with_units and CURRENCY.match(text[start]) else ""
    number = number_at(text, start + bool(sign))
    if number is None:
        return None
    end, unit = number.end, sign or number.suffix
    if with_units and not (unit or number.ordinal):
        end, unit = _unit(text, start, end)
    return Quantity(start, end, _literal(number.value), unit, number.ordinal)


def _unit(text: Text, start: int, end: int) -> tuple[int, str]:
    """Return where the unit after a number ends, and the unit."""
    language = text.language
    if text[start - 1] in language.numerals.counting or text[end] in language.ambiguous:
        return end, ""
    if CURRENCY.match(text[end]):
        return (end, "") if end + 1 in text.digits else (end + 1, text[end])
    last, _ = text.phrase(end, language.unit_sizes) or (end, None)
    return last, " ".join(text[index] for index in range(end, last))


def _literal(value: Decimal) -> Literal:
    return Literal(int(value) if value == int(value) else float(value))


def _are_a_range(text: Text, first: Quantity, second: Quantity) -> bool:
    ranges = text.language.numerals.ranges
    if first.end == second.start and ranges:
        mark = text.before(second.start).strip()
        return mark in _DASHES or (mark == "," and bool(first.part))
    return first.end + 1 == second.start and text[first.end] in ranges


def _completed(text: Text, times: TimeReader, first: Quantity, second: Quantity) -> Quantity:
    """Return the start of a range, with what only its end says: "2 to 4 thousand"."""
    value, limit = first.value.value, second.value.value
    if isinstance(limit, date):
        return _dated_before(times, first, limit)
    if isinstance(value, date) or first.part or first.ordinal or second.ordinal:
        return first
    if second.part == "hour" and 0 < value <= 12 and not first.unit:
        hour = value + 12 if value + 12 <= limit else value
        return replace(first, value=Literal(hour), part="hour")
    one, other = (
        number_at(text, q.start + bool(CURRENCY.match(text[q.start]))) for q in (first, second)
    )
    if one and other and one.multiplier == 1 and one.value * other.multiplier <= other.value:
        first = replace(first, value=_literal(one.value * other.multiplier))
    return replace(first, unit=first.unit or second.unit)


def _dated_before(times: TimeReader, first: Quantity, limit: date) -> Quantity:
    """Return a time that was said with no year as the latest such time up to a limit."""
    if first.part == "month_of_year":
        return Quantity(first.start, first.end, MEANINGS["month"](limit, first.value.value))
    return times.at(first.start, limit) or first
