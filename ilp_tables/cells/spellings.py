"""Reads one cell as a number, a date, a yes or no, or a label. None means that it is not one."""

import math
import re
import sys
import unicodedata
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import lru_cache

import regex

from grammars.words import fold
from ilp_tables.cells.conventions import conventions
from ilp_tables.table import Scalar

_PLAIN_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")
_WHOLE = re.compile(rf"({_PLAIN_INTEGER.pattern})\.0+")
_QUANTITY = regex.compile(
    r"(?P<sign>[-+]?)(?P<before>[A-Z]{0,2}\p{Sc} ?|(?:USD|EUR|GBP|CHF) ?)?(?P<sign>[-+])?"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,'’ ]{0,40}[0-9])?(?:[eE][-+]?[0-9]{1,3})?)"
    r"(?P<after> ?[\p{Sc}%]| ?°?\p{L}[\p{L}/]{0,7}[23]?)?"
)
_DIGITS = {
    mark: re.compile(
        rf"(0|[1-9]\d*|[1-9]\d{{0,2}}(?:[{group}'’ ]\d\d)*(?:[{group}'’ ]\d{{3}})+)?"
        rf"(?:[{mark}](\d+))?([eE].*)?"
    )
    for mark, group in (".,", ",.")
}

_TIME = re.compile(r"[T ,]{1,9}\d\d?:\d\d.*")
_CLOCK = re.compile(
    r"(?P<hour>\d\d?)(?P<rest>:\d\d(:\d\d(\.\d+)?)?) ?((?P<half>[AaPp])\.?[Mm]\.?)?"
    r" ?(?P<offset>Z|[-+]\d\d(:?\d\d)?)?"
)
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_ORDINAL = re.compile(r"(?<=\d)(st|nd|rd|th)\b")
_DATE_PARTS = re.compile(r"(\w{1,9})[-/., ]+(\w{1,9})[-/., ]+(\d{1,4})")
_EITHER_ORDER = ("%Y %m %d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d %b %y")
_DATE_FORMATS = {
    "day first": ("%d %m %Y", "%d %m %y", *_EITHER_ORDER),
    "month first": ("%m %d %Y", "%m %d %y", *_EITHER_ORDER),
}
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_SPREADSHEET_DAYS = range(10_000, 80_000)  # From 1927 to 2119, which no year is mistaken for.


def number(cell: Scalar, decimal: str = ".") -> int | float | None:
    """Return the number in "1,234.5", "$20", "(3.50)" or "12 kg"; "007" is none."""
    if isinstance(cell, int | float):
        return cell if abs(cell) <= sys.float_info.max else None
    if _PLAIN_INTEGER.fullmatch(text := str(cell)):
        return int(text)
    quantity = _quantity(text)
    digits = quantity and _DIGITS[decimal].fullmatch(quantity["digits"])
    if not quantity or not digits:
        return None
    whole, fraction, exponent = digits.groups("")
    sign = "-" if quantity["sign"] == "-" or text[0] == "(" else ""
    value = float(f"{sign}0{re.sub('[^0-9]', '', whole)}.{fraction}{exponent}")
    if not math.isfinite(value) or (len(whole) > 18 and whole.isdigit()):
        return None
    return int(value) if value.is_integer() and abs(value) < 2**53 else value


def unit(cell: Scalar) -> str:
    """Return the currency or unit that is written beside a number."""
    quantity = _quantity(str(cell))
    return (quantity["before"] or quantity["after"] or "").strip() if quantity else ""


def _quantity(text: str) -> regex.Match[str] | None:
    text = unicodedata.normalize("NFKC", text).replace("−", "-")
    found = _QUANTITY.fullmatch(text[1:-1] if text[:1] + text[-1:] == "()" else text)
    after = (found["after"] or "").strip() if found else ""
    known = conventions().units | conventions().spelled_units
    is_unit = not after[:1].isalpha() or after in known or (len(after) > 2 and fold(after) in known)
    return found if is_unit else None


def day(cell: Scalar, order: str = "day first") -> date | None:
    """Return the date in "2024-01-31 09:30", "31.1.2024" or "Jan 31st, 2024"."""
    if isinstance(cell, date):
        return cell.date() if isinstance(cell, datetime) else cell
    return _day(_TIME.sub("", cell), order) if isinstance(cell, str) else None


def time_of_day(cell: Scalar) -> time:
    """Return the time beside a date, with any offset that it has; midnight if there is none."""
    if isinstance(cell, datetime):
        return cell.timetz()
    found = _CLOCK.search(str(cell))
    if not found:
        return time()
    hour = int(found["hour"])
    if found["half"]:
        hour = hour % 12 + 12 * (found["half"].lower() == "p")
    with suppress(ValueError):
        return time.fromisoformat(f"{hour:02}{found['rest']}{found['offset'] or ''}")
    return time()


@lru_cache(maxsize=50_000)
def _day(text: str, order: str) -> date | None:
    if _ISO_DAY.fullmatch(text):
        with suppress(ValueError):
            return date.fromisoformat(text)
    parts = _DATE_PARTS.fullmatch(_ORDINAL.sub("", text))
    if not parts or (text.count(".") == 2 and len(parts[3]) < 4 and len(parts[1]) < 2):
        return None  # "1.2.10" is a version.
    formats = _EITHER_ORDER if len(parts[1]) > 2 else _DATE_FORMATS[order]
    for each in formats:
        with suppress(ValueError):
            return datetime.strptime(" ".join(parts.groups()), each).date()
    return None


def numbered_day(cell: Scalar) -> date | None:
    """Return the date that a spreadsheet writes as 45322, or a program as 20240131."""
    value = number(cell)
    if value is not None and int(value) in _SPREADSHEET_DAYS:
        return _SPREADSHEET_EPOCH + timedelta(int(value))
    text = str(value)
    return day(f"{text[:4]}-{text[4:6]}-{text[6:]}") if len(text) == 8 else None


def truth(cell: Scalar) -> bool | None:
    """Return the truth in "yes", "N", "TRUE" or 0."""
    text = fold(str(label(cell))).rstrip(".")
    return True if text in conventions().yes else False if text in conventions().no else None


def label(cell: Scalar) -> str:
    """Return a cell as a name, with single spaces and composed accents; "12.0" is "12"."""
    text = " ".join(str(cell).split())
    if whole := text.endswith("0") and _WHOLE.fullmatch(text):
        return whole[1]
    return text if text.isascii() else unicodedata.normalize("NFC", text)


def is_integer(text: str) -> bool:
    """Return whether a text is an integer as a program would write it."""
    return bool(_PLAIN_INTEGER.fullmatch(text))
