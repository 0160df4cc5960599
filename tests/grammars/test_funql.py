import random
from itertools import permutations

import pytest

from grammars.errors import FormError, InexpressibleError
from grammars.queries import funql
from tests.meanings import RandomMeanings


def test_write_then_read_is_the_identity(geography):
    meanings = RandomMeanings(geography, random.Random(1))
    for meaning in (meanings() for _ in range(500)):
        assert geography.read(geography.write(meaning)) == meaning


@pytest.mark.parametrize(
    "form",
    [
        "answer(longest(river(traverse_2(stateid('texas')))))",
        "answer(largest_one(population_1(city(all))))",
        "answer(most(state(next_to_2(state(all)))))",
        "answer(exclude(state(all), loc_1(river(all))))",
        "answer(len(riverid('ohio')))",
        "answer(place(higher_2(placeid('mount whitney'))))",
        "answer(population_1(cityid('austin', _)))",
        "answer(each(state(all), largest(city(loc_2(it)))))",
    ],
)
def test_geography_prints_with_the_classic_symbols(geography, form):
    assert geography.write(geography.read(form)) == form


def test_wrapper_quotes_case_and_spelling_of_a_qualifier_are_optional(geography):
    assert geography.read("cityid(Austin, texas)") == geography.read(
        "answer(cityid('austin','tx'))"
    )


@pytest.mark.parametrize(
    ("form", "message", "column"),
    [
        ("city(loc_2(stateid(texas))", "Expected ')' or ',' but found the end", 27),
        ("city(,)", "Expected a number or a quoted name or a symbol but found ','", 6),
        ("count(cty(all))", "Unknown symbol 'cty'. Did you mean 'city'", 7),
        ("count(len(stateid(texas)))", "'len' expects river here, not state", 7),
        ("capital(stateid(texas))", "expects city here, not state", 1),
        ("sum(state(all))", "'sum' expects the values of an attribute", 1),
        ("city(all, all)", "'city' takes one argument, not 2", 1),
        ("loc_2(stateid(texsa))", "No state is called 'texsa'. Did you mean 'texas'", 7),
        ("city(loc_2(it))", "'it' belongs inside a measure", 1),
        ("greater(len, 1e999)", "too large", 14),
    ],
)
def test_errors_point_at_the_place_and_say_what_was_expected(geography, form, message, column):
    with pytest.raises(FormError) as raised:
        funql.read(form, geography.signature, geography.names.spelled)
    assert message in str(raised.value)
    assert f"(column {column})" in str(raised.value)


def test_an_unknown_name_is_well_formed_but_inexpressible(geography):
    with pytest.raises(InexpressibleError):
        geography.read("stateid('halt(1). \\' ; shell(ls)')")


@pytest.mark.parametrize("form", ["state(" * 100 + "all" + ")" * 100, "a" * 20_000])
def test_forms_past_a_limit_are_refused(geography, form):
    with pytest.raises(FormError, match="limit"):
        geography.read(form)


def test_the_qualifier_of_a_loosely_spelled_name_is_checked(geography):
    assert geography.read("cityid('Port land', maine)") == geography.read("cityid(portland, me)")
    with pytest.raises(FormError, match="No city is qualified by 'zz'"):
        geography.read("cityid('Port land', zz)")


@pytest.mark.parametrize("parts", list(permutations(["capital(all)", "place(all)", "city(all)"])))
def test_a_conjunction_is_ill_typed_in_any_order(geography, parts):
    with pytest.raises(FormError, match="The conjunction expects"):
        geography.read("intersection({}, intersection({}, {}))".format(*parts))
