"""What holds for every notation, on every database."""

import random
import re

import pytest

from grammars.errors import FormError
from grammars.queries.normal import normalise
from ilp.databases.opening import open_database
from tests.conftest import ROOT
from tests.meanings import RandomMeanings

NOTATIONS = ["funql", "prolog", "lambda"]


@pytest.fixture(scope="module", params=["geography", "shop", "airline"])
def database(request, geography):
    if request.param == "geography":
        return geography
    return open_database(ROOT / "examples" / request.param / "tables")


def sample(database, count):
    meanings = RandomMeanings(database, random.Random(1))
    return [meanings() for _ in range(count)]


@pytest.mark.parametrize("notation", NOTATIONS)
def test_write_then_read_gives_the_same_meaning_and_answer(database, notation):
    meanings = sample(database, 150)
    again = [database.read(database.write(each, notation)) for each in meanings]
    signature = database.signature
    assert [normalise(m, signature) for m in again] == [normalise(m, signature) for m in meanings]
    assert database.answers(again) == database.answers(meanings)


@pytest.mark.parametrize("notation", NOTATIONS)
def test_a_damaged_form_is_answered_or_refused_with_a_place(geography, notation):
    rng = random.Random(1)
    for meaning in sample(geography, 300):
        tokens = re.split(r"([(), ])", geography.write(meaning, notation))
        words = [index for index, token in enumerate(tokens) if token not in "(), "]
        tokens[rng.choice(words)] = rng.choice(["", *(tokens[index] for index in words)])
        try:
            geography.query("".join(tokens))
        except FormError as error:
            assert "(column " in str(error)


@pytest.mark.parametrize("notation", NOTATIONS)
@pytest.mark.parametrize("form", ["exclude(lake(all), all)", "union(all, all)", "area_1(all)"])
def test_everything_has_a_spelling_wherever_it_stands(geography, notation, form):
    meaning = geography.read(form)
    assert geography.read(geography.write(meaning, notation)) == meaning


def test_meanings_with_different_answers_read_differently_in_english(database):
    meanings, answers = sample(database, 300), {}
    for meaning, answer in zip(meanings, database.answers(meanings), strict=True):
        assert answers.setdefault(database.write(meaning, "english"), answer.items) == answer.items


def test_the_forms_in_the_docs_agree_row_by_row(geography):
    page = (ROOT / "docs" / "meanings.md").read_text("utf-8")
    rows = re.findall(r"^\|[^|]+\| `(.+)` \| `(answer.+)` \| `(.+)` \|$", page, re.MULTILINE)
    assert len(rows) > 20
    for row in rows:
        assert len({normalise(geography.read(form), geography.signature) for form in row}) == 1, row
