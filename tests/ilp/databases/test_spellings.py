from datetime import date

import pytest

from ilp_tables.cells import spellings
from ilp_tables.cells.headers import Header
from ilp_tables.description.symbols import Symbols


@pytest.mark.parametrize(
    ("cell", "decimal", "value"),
    [
        ("1,234.5", ".", 1234.5),
        ("1.234,5", ",", 1234.5),
        ("1\u00a0234,5", ",", 1234.5),
        ("12,34,567", ".", 1234567),
        ("-$20", ".", -20),
        ("$-20", ".", -20),
        ("(3.50)", ".", -3.5),
        ("12,50 €", ",", 12.5),
        ("12 kg", ".", 12),
        ("1.5e3", ".", 1500),
        (".5", ".", 0.5),
        ("007", ".", None),
        ("1,5", ".", None),
        ("12A", ".", None),
        ("3M", ".", None),
        ("1e999", ".", None),
    ],
)
def test_numbers(cell, decimal, value):
    assert spellings.number(cell, decimal) == value


@pytest.mark.parametrize(
    "cell",
    [
        "2024-01-31",
        "2024/1/31",
        "2024-01-31T09:30:00Z",
        "31.01.2024",
        "31-Jan-24",
        "Jan 31st, 2024",
    ],
)
def test_dates(cell):
    assert spellings.day(cell) == date(2024, 1, 31)


@pytest.mark.parametrize(
    ("name", "words", "unit"),
    [
        ("unit_price", "unit price", ""),
        ("UnitPrice", "unit price", ""),
        ("customerID", "customer id", ""),
        ("Area (km²)", "area", "km2"),
        ("weight_kg", "weight", "kg"),
        ("cap-shape", "cap shape", ""),
    ],
)
def test_headers(name, words, unit):
    assert (str(Header.of(name)), Header.of(name).unit) == (words, unit)


def test_symbols_clash_with_no_operator_and_no_other_label():
    symbols = Symbols()
    names = [symbols.kind(Header.of(each)) for each in ("Count", "gr", "grid", "2024", "line 1")]
    assert names == ["count2", "gr", "grid2", "n2024", "line1"]
