import pytest

from grammars.errors import FormError
from grammars.queries.meaning import Name
from grammars.words import squeeze
from ilp.answers import same_answer
from ilp.examples.corpora import read_corpus

ANNOTATIONS_THAT_DIFFER = {
    "a place is asked for by where it is, not by its name": {775, 776, 777, 778, 779, 780},
    "one of several cities of a name is chosen": {171, 769, 773},
    "there is a highest point for each state, not one for all": {23, 209},
    "another entity or attribute is meant": {294, 546, 587, 694},
    "the river is not restricted to a state": {434},
    "two states are excluded from the candidates, not from their neighbours": {641},
}


@pytest.mark.parametrize("corpus", ["ubl", "spf"])
def test_the_published_forms_give_the_published_answers(geobase, geoquery, geo880, corpus):
    paths = sorted((geoquery / "as-published").glob(f"{corpus}-*.ccg"))
    examples = [example for path in paths for example in read_corpus(path)]
    published = {squeeze(row["question"]): row for row in geo880}
    refused, differing = 0, set()
    for example in examples:
        try:
            answer = geobase.query(example.form)
        except FormError:
            refused += 1
            continue
        row = published.get(squeeze(example.question))
        if row and not same_answer(answer.items, row["answer"]):
            differing.add(row["id"])
    assert len(examples) == 880
    assert refused <= 0.03 * len(examples)
    assert differing <= set().union(*ANNOTATIONS_THAT_DIFFER.values())


@pytest.mark.parametrize(
    ("constant", "name"),
    [
        ("new_york:s", Name("state", "new york")),
        ("ohio:state", Name("state", "ohio")),
        ("austin_tx:c", Name("city", "austin", "tx")),
        ("kansas_city:c", Name("city", "kansas city")),
        ("'Austin'/'Texas':c", Name("city", "austin", "tx")),
        ("ohio_river:r", Name("river", "ohio")),
        ("whitney:m", Name("mountain", "whitney")),
        ("mount_whitney:m", Name("place", "mount whitney")),
    ],
)
def test_constants(geography, constant, name):
    assert geography.read(constant) == name


def test_ubl_and_spf_spell_one_meaning(geography):
    ubl = "(argmin $0 (lake:t $0) (area:i $0))"
    spf = "(argmin:<<e,t>,<<e,i>,e>> (lambda $0:e (lake:<l,t> $0)) (lambda $1:e (area:<lo,i> $1)))"
    assert geography.write(geography.read(spf), "lambda") == ubl


@pytest.mark.parametrize(
    ("form", "message", "column"),
    [
        ("(count $0 (lake:t $0)", "but found the end", 22),
        ("(count $0 (cty:t $0))", "Unknown symbol 'cty'. Did you mean 'city'", 12),
        ("(count $0 (lake:t $1))", "Nothing binds the variable $1", 19),
        ("(argmax $0 (lake:t $0))", "expects a variable, a condition and a measure", 2),
        ("(len:i utah:s)", "'len' expects river here, not state", 2),
        ("(area:i texsa:s)", "Did you mean 'texas'", 9),
        ("(area:i utah:r)", "No river is called 'utah'", 9),
        ("(area:i utah)", "a name with its type", 9),
        ("(lake:t erie:l)", "Expected a term here", 2),
    ],
)
def test_errors_point_at_the_place_and_say_what_was_expected(geography, form, message, column):
    with pytest.raises(FormError) as raised:
        geography.read(form)
    assert message in str(raised.value)
    assert f"(column {column})" in str(raised.value)
