"""Finds the readings that give an answer as a person typed it: roughly, and in their own way."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from decimal import Decimal

from rapidfuzz import fuzz

from grammars.errors import InputError
from grammars.words import squeeze
from ilp.answering.readings import Reading
from ilp.answers import Item, in_order, same_answer
from ilp.examples.answer_cells import read_answers
from ilp.examples.records import Record

ALIKE = 80  # Percent, for a name to be taken for a slip of another: one letter in five.
FEWEST_DIGITS = 2  # A number that is rounded to fewer says too little of the answer.

# A number as it is shown, with any currency before it and any unit after it.
_NUMBER = re.compile(r"[$€£¥]?\s*(-?(?:\d{1,3}(?:,\d{3})+|\d+)?(?:\.\d+)?)\s*(%?)\s*([^\d]*)")
_SEPARATOR = re.compile(r"\s*(?:[|;\n]|,(?!\d{3}\b))\s*(?:and\s+)?|\s+and\s+")


def typed_answer(text: str) -> tuple[Item, ...]:
    """Return an answer that is written as in a cell of an examples file."""
    answer = read_answers([Record("What you typed", {"answer": text})])[0]
    if answer is None:
        raise InputError("The answer is blank. Write names or numbers as a | b, or [] for none.")
    return answer


def giving(answer: str | Sequence[Item], readings: Iterable[Reading]) -> list[Reading]:
    """Return the readings that give an answer, in their order.

    Where none gives a text exactly, its items may be parted by commas, misspelt or rounded.
    """
    items = typed_answer(answer) if isinstance(answer, str) else answer
    candidates = [each for each in readings if not each.answer.abandoned]
    exact = [each for each in candidates if same_answer(each.answer.items, items)]
    if exact or not isinstance(answer, str):
        return exact
    splits = [list(filter(None, _SEPARATOR.split(answer.strip()))), list(map(str, items))]
    for fits in (_is_shown_as, _is_misspelt_as):
        found = [r for r in candidates if any(_pair_off(s, r.answer.items, fits) for s in splits)]
        if found:
            return found
    return []


def _pair_off(
    texts: Sequence[str], items: Sequence[Item], fits: Callable[[str, Item], bool]
) -> bool:
    """Return whether each text fits one of the items, and each item one of the texts."""
    left = sorted(items, key=in_order)
    if len(set(texts)) != len(left):
        return False
    for text in sorted(set(texts), key=lambda text: not any(_is_shown_as(text, i) for i in left)):
        fitting = [each for each in left if _is_shown_as(text, each)] or [
            each for each in left if fits(text, each)
        ]
        if not fitting:
            return False
        left.remove(fitting[0])
    return True


def _is_shown_as(text: str, item: Item) -> bool:
    """Return whether a text is a name, or a number to as many decimals as were typed."""
    if isinstance(item, str):
        return squeeze(text) == squeeze(item)
    if found := _NUMBER.fullmatch(text):
        with suppress(ArithmeticError):
            typed = Decimal(found[1].replace(",", ""))
            _, digits, exponent = typed.as_tuple()
            slack = Decimal(10) ** int(exponent) / 2 if len(digits) >= FEWEST_DIGITS else 0
            scales = (1, 100) if found[2] else (1,)
            return any(abs(Decimal(str(item)) * scale - typed) <= slack for scale in scales)
    return False


def _is_misspelt_as(text: str, item: Item) -> bool:
    """Return whether a text is nearly a name. One that differs in a digit is another."""
    if not isinstance(item, str) or re.findall(r"\d", text) != re.findall(r"\d", item):
        return False
    return fuzz.ratio(squeeze(text), squeeze(item)) >= ALIKE
