"""What each kind of time phrase means, given today's date and what fills the phrase's slots.

A time that is said with no year is the latest one that has begun. Weeks begin on Monday.
"""

from calendar import monthrange
from collections.abc import Callable
from datetime import date, timedelta
from typing import Literal as OneOf

from grammars.queries.meaning import Literal
from grammars.sentence import Period

Span = OneOf["day", "week", "month", "quarter", "half", "year", "decade"]

_DAYS = {"day": 1, "week": 7}
_MONTHS = {"month": 1, "quarter": 3, "half": 6, "year": 12, "decade": 120}


def moved(day: date, count: int, span: Span) -> date:
    """Return the day that is some spans later, or the last of its month if that is too short."""
    if span in _DAYS:
        return day + timedelta(count * _DAYS[span])
    year, month = divmod(day.year * 12 + day.month - 1 + count * _MONTHS[span], 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


def around(day: date, span: Span) -> Period:
    """Return the week, month or other span of the calendar that a day lies in."""
    if span in _DAYS:
        first = day - timedelta(day.weekday() % _DAYS[span])
    else:
        first = moved(
            day.replace(day=1), -((day.year * 12 + day.month - 1) % _MONTHS[span]), "month"
        )
    return Period(first, moved(first, 1, span) - timedelta(1))


def _date(today: date, day: int, month: int, year: int | None = None) -> Literal:
    return Literal(date(year or today.year - ((month, day) > (today.month, today.day)), month, day))


def _month(today: date, month: int, year: int | None = None) -> Period:
    return around(date(year or today.year - (month > today.month), month, 1), "month")


def _division(today: date, division: tuple[Span, int], year: int | None = None) -> Period:
    span, position = division
    month = (position - 1) * _MONTHS.get(span, 12) + 1
    return around(date(year or today.year - (month > today.month), month, 1), span)


def _shifted_month(today: date, shift: int, month: int) -> Period:
    passed = shift < 0 and month < today.month
    to_come = shift > 0 and month > today.month
    return _month(today, month, today.year + (0 if passed or to_come else shift))


def _shifted_weekday(today: date, shift: int, weekday: int) -> Period:
    days = weekday - today.isoweekday()
    return around(today + timedelta(days if days * shift > 0 else days + 7 * shift), "day")


def _to_date(today: date, span: Span = "year") -> Period:
    return Period(around(today, span).value, today)


MEANINGS: dict[str, Callable[..., Literal]] = {
    "numeric_date": lambda today, numeric_date: Literal(numeric_date),
    "numeric_month": lambda today, numeric_month: around(numeric_month, "month"),
    "date": _date,
    "month": _month,
    "division": _division,
    "last_division": lambda today, span, year: around(date(year, 12, 31), span),
    "decade": lambda today, decade: around(date(decade, 1, 1), "decade"),
    "near_day": lambda today, near_day: around(today + timedelta(near_day), "day"),
    "past": lambda today, span, count=1: Period(moved(today, -count, span), today),
    "coming": lambda today, span, count=1: Period(today, moved(today, count, span)),
    "to_date": _to_date,
    "shifted": lambda today, shift, span: around(moved(today, shift, span), span),
    "shifted_month": _shifted_month,
    "shifted_weekday": _shifted_weekday,
    "exactly_ago": lambda today, count, span: around(moved(today, -count, span), "day"),
    "ago": lambda today, count, span: around(moved(today, -count, span), span),
}
# These kinds may leave their year unsaid.
WITH_A_YEAR = ("date", "month", "division")
# These kinds give a part of any date, and have one slot each.
PARTS = {"month_of_year": "lone_month", "weekday": "weekday", "hour": "time"}
