from datetime import date, datetime
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grammars.errors import InputError
from grammars.queries.meaning import Literal
from grammars.sentence import Period
from grammars.words import words
from ilp.text.language import Language, load_language
from ilp.text.quantities import converted, quantities, read_quantities
from ilp.text.sentences import SentenceReader

ENGLISH = load_language()
TODAY = date(2025, 5, 14)  # A Wednesday.


def read(text):
    return read_quantities(text, ENGLISH, TODAY)


def covered(text, quantity):
    found = words(text)
    return text[found[quantity.start].start : found[quantity.end - 1].end]


def period(first, last):
    return Period(date.fromisoformat(first), date.fromisoformat(last))


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("twenty five hundred", [2500]),
        ("twenty-one", [21]),
        ("two hundred and fifty thousand", [250_000]),
        ("one million two hundred thousand and five", [1_200_005]),
        ("half a million", [500_000]),
        ("one and a half million", [1_500_000]),
        ("a quarter of a million", [250_000]),
        ("a dozen or two dozen", [12, 24]),
        ("once, twice, a single time", [1, 2, 1]),
        ("$5m, 2.5M and 3bn", [5_000_000, 2_500_000, 3_000_000_000]),
        ("below minus five", [-5]),
        ("price minus 5", [5]),
        ("between 2 and 4 thousand", [2000, 4000]),
        ("$10-20k", [10_000, 20_000]),
        ("between 500 and 2 thousand", [500, 2000]),
        ("between one hundred and two hundred", [100, 200]),
        ("between two hundred and five thousand", [200, 5000]),
        ("from 2019 to 2021", [2019, 2021]),
        ("who may order in a day", []),
        ("May I see who sat there", []),
        ("people in their 30s", []),
    ],
)
def test_numbers(text, values):
    assert [each.value.value for each in read(text)] == values


def test_ordinals():
    found = read("the second, 3rd and twenty-first")
    assert [(each.value.value, each.ordinal) for each in found] == [
        (2, True),
        (3, True),
        (21, True),
    ]


@pytest.mark.parametrize(
    ("text", "span", "value", "unit"),
    [
        ("under $20 each", "$20", 20, "$"),
        ("over 40% off", "40%", 40, "%"),
        ("90 per cent full", "90 per cent", 90, "per cent"),
        ("above 5kg", "5kg", 5, "kg"),
        ("a 30 second clip", "30 second", 30, "second"),
        ("longer than an hour", "an hour", 1, "hour"),
        ("under half an hour", "half an hour", 0.5, "hour"),
        ("5 in stock", "5", 5, ""),
        ("top 5 days by sales", "5", 5, ""),
        ("between 5 and 10 minutes", "5", 5, "minutes"),
    ],
)
def test_a_number_covers_its_unit(text, span, value, unit):
    first = read(text)[0]
    assert (covered(text, first), first.value.value, first.unit) == (span, value, unit)


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("May 2024", "2024-05-01", "2024-05-31"),
        ("2024-02", "2024-02-01", "2024-02-29"),
        ("March last year", "2024-03-01", "2024-03-31"),
        ("Q3 2023", "2023-07-01", "2023-09-30"),
        ("Q3", "2024-07-01", "2024-09-30"),
        ("first quarter of 2024", "2024-01-01", "2024-03-31"),
        ("last quarter of 2023", "2023-10-01", "2023-12-31"),
        ("second half of 2023", "2023-07-01", "2023-12-31"),
        ("1990s", "1990-01-01", "1999-12-31"),
        ("80's", "1980-01-01", "1989-12-31"),
        ("yesterday", "2025-05-13", "2025-05-13"),
        ("last week", "2025-05-05", "2025-05-11"),
        ("this quarter", "2025-04-01", "2025-06-30"),
        ("last month", "2025-04-01", "2025-04-30"),
        ("next year", "2026-01-01", "2026-12-31"),
        ("last June", "2024-06-01", "2024-06-30"),
        ("last Monday", "2025-05-12", "2025-05-12"),
        ("last 30 days", "2025-04-14", "2025-05-14"),
        ("past two years", "2023-05-14", "2025-05-14"),
        ("next 2 weeks", "2025-05-14", "2025-05-28"),
        ("year to date", "2025-01-01", "2025-05-14"),
        ("3 days ago", "2025-05-11", "2025-05-11"),
        ("two years ago", "2023-01-01", "2023-12-31"),
    ],
)
def test_periods(text, first, last):
    question = f"sales for {text}?"
    (found,) = read(question)
    assert (covered(question, found), found.value) == (text, period(first, last))


def test_the_word_before_a_period_can_change_it():
    (rolling,) = read("in the last month")
    assert (rolling.start, rolling.value) == (2, period("2025-04-14", "2025-05-14"))
    assert read("more than a year ago")[0].value == period("2024-05-14", "2024-05-14")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("the 3rd of March 2010", date(2010, 3, 3)),
        ("on Dec 25", date(2024, 12, 25)),
        ("2024-01-05 10:30", datetime(2024, 1, 5, 10, 30)),
        ("2024-01-05T10:30:15", datetime(2024, 1, 5, 10, 30, 15)),
        ("5 Jan 2024 at 3pm", datetime(2024, 1, 5, 15)),
        ("yesterday at noon", datetime(2025, 5, 13, 12)),
    ],
)
def test_dates_and_moments(text, value):
    assert [each.value for each in read(text)] == [Literal(value)]


@pytest.mark.parametrize(
    ("text", "part", "values"),
    [
        ("orders in may", "month_of_year", [5]),
        ("May sales", "month_of_year", [5]),
        ("april or may", "month_of_year", [4, 5]),
        ("on Mondays and Sundays", "weekday", [1, 7]),
        ("after 5 p.m.", "hour", [17]),
        ("12am or 17:30", "hour", [0, 17.5]),
        ("between 2 and 4pm", "hour", [14, 16]),
        ("from 9 to 5 pm", "hour", [9, 17]),
    ],
)
def test_parts_of_any_date(text, part, values):
    assert [(each.part, each.value.value) for each in read(text)] == [(part, v) for v in values]


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("from March to May 2024", period("2024-03-01", "2024-03-31")),
        ("November to February 2024", period("2023-11-01", "2023-11-30")),
        ("between Jan 5 and Feb 10, 2021", Literal(date(2021, 1, 5))),
        ("Q1 and Q2 2022", period("2022-01-01", "2022-03-31")),
        ("from last month to June 2030", period("2025-04-01", "2025-04-30")),
    ],
)
def test_a_range_starts_in_the_year_that_it_ends(text, start):
    assert read(text)[0].value == start


PIECES = "0 5 31 2024 99999999999 1.5 -3 2024-02-30 10:75 3rd 1990s $ % - , a half twenty hundred \
million k and to between may march last next days years ago of q3 pm at kg the today quarter"


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES.split()), max_size=8).map(" ".join))
def test_readings_lie_in_the_text_and_do_not_overlap(text):
    found = read(text)
    assert all(0 <= each.start < each.end <= len(words(text)) for each in found)
    assert all(one.end <= other.start for one, other in pairwise(found))


@pytest.mark.parametrize(
    ("value", "unit", "to_unit", "result"),
    [
        (5, "kg", "g", 5000),
        (2, "Pounds", "lbs", 2),
        (4.5, "cm", "mm", 45),
        (10, "minutes", "Milliseconds", 600_000),
        (10, "MB", "bytes", 10_000_000),
        (7, "%", "fraction", 0.07),
        (5, "kg", "mm", None),
        (5, "$", "euros", None),
        (5, "kg", "price", None),
    ],
)
def test_conversion(value, unit, to_unit, result):
    assert converted(value, unit, to_unit) == result


def test_a_sentence_counts_from_its_readers_day_and_leaves_units_as_words():
    reader = SentenceReader(ENGLISH, {}, TODAY).with_names({})
    mentions = reader("a single second order over 5 kg last year").mentions
    assert [(each.start, each.end, each.value) for each in mentions] == [
        (5, 6, Literal(5)),
        (7, 9, period("2024-01-01", "2024-12-31")),
    ]


def test_a_language_that_lists_only_numbers_and_months_reads_only_those():
    plain = Language(months=ENGLISH.months, numbers=ENGLISH.numbers, multipliers={"k": 1000})
    found = quantities("twenty five today, 2 to 4k in May 2024", plain, TODAY)
    assert [each.value.value for each in found] == [20, 5, 2, 4000, date(2024, 5, 1)]


@pytest.mark.parametrize("line", ['date = ["{month} {year}"]', 'season = ["summer"]'])
def test_a_time_phrase_that_cannot_be_worked_out_is_refused(tmp_path, line):
    path = tmp_path / "language.toml"
    path.write_text(f"[calendar.phrases]\n{line}\n")
    with pytest.raises(InputError, match=r"slots of a date|called 'season'"):
        load_language(path)
