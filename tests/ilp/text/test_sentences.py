from datetime import date

import pytest

from grammars.errors import InputError
from grammars.queries.meaning import Literal, Name
from grammars.sentence import Period
from grammars.words import squeeze, words
from ilp.text.language import load_language
from ilp.text.sentences import SentenceReader

NAMES = ["São Paulo", "Denny's", "Winston-Salem", "A", "A+", "Fasteners"]


@pytest.fixture(scope="module")
def values():
    index = {}
    for name in NAMES:
        index[squeeze(name)] = (*index.get(squeeze(name), ()), Name("thing", name))
    reader = SentenceReader(load_language(), index)
    return lambda text: [each.value for each in reader(text).mentions]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("over 200,000.", 200_000),
        ("1.5 million people", 1_500_000),
        ("under $20", 20),
        ("$1.25?", 1.25),
        ("500k", 500_000),
        ("below -5", -5),
        ("top five", 5),
        ("two hundred thousand", 200_000),
        ("over 20kg", 20),
        ("on 2024-02-29", date(2024, 2, 29)),
        ("on 31/01/2024", date(2024, 1, 31)),
        ("since March 3rd, 2010", date(2010, 3, 3)),
        ("since 3 Mar 2010", date(2010, 3, 3)),
    ],
)
def test_numbers_and_dates_as_people_type_them(values, text, value):
    assert values(text) == [Literal(value)]


def test_a_month_is_a_period(values):
    assert values("in February 2024") == [Period(date(2024, 2, 1), date(2024, 2, 29))]


@pytest.mark.parametrize("text", ["on 01/02/2024", "over 1,23"])
def test_what_is_ambiguous_is_not_read(values, text):
    assert values(text) == []


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("SAO PAULO", "São Paulo"),
        ("Sa\u0303o Paulo’s size", "São Paulo"),
        ("dennys", "Denny's"),
        ("winston salem", "Winston-Salem"),
        ("grade A+", "A+"),
        ("which fastener", "Fasteners"),
    ],
)
def test_names_match_however_they_are_typed(values, text, name):
    assert set(values(text)) == {Name("thing", name)}


@pytest.mark.parametrize("text", ["แม่น้ำ ที่ ยาว", "नदियाँ कहाँ", "がっこう は"])
def test_the_marks_of_every_script_stay_in_their_word(text):
    assert [each.text for each in words(text)] == text.split()


def test_a_long_question_is_refused(values):
    with pytest.raises(InputError, match="limit of 60 words"):
        values("very " * 61)
