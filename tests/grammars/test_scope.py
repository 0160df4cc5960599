"""A superlative over what a restricted noun has."""

import pytest

from grammars.queries.scope import relative

BESIDE_TEXAS = "next_to_2(stateid('texas'))"
WITH_HIGHEST = f"state(intersection({BESIDE_TEXAS}, loc_1(highest(place(all)))))"


@pytest.mark.parametrize(
    ("form", "answer"),
    [(WITH_HIGHEST, ["new mexico"]), (f"capital_1({WITH_HIGHEST})", ["santa fe"])],
)
def test_it_compares_only_what_the_restricted_noun_has(geography, form, answer):
    absolute = geography.read(form)
    before, after = geography.answers([absolute, relative(absolute, geography.signature)])
    assert (before.items, after.items) == ([], answer)


@pytest.mark.parametrize(
    "form",
    [
        "state(loc_1(highest(place(all))))",
        "major(city(loc_2(smallest(state(all)))))",
        f"state(intersection({BESIDE_TEXAS}, traverse_1(longest(river(all)))))",
        f"state(intersection({BESIDE_TEXAS}, next_to_2(largest(state(all)))))",
    ],
)
def test_other_superlatives_compare_everything(geography, form):
    meaning = geography.read(form)
    assert relative(meaning, geography.signature) == meaning
