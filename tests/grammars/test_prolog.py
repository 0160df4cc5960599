import pytest

from grammars.errors import FormError, InexpressibleError
from grammars.queries.normal import normalise
from ilp.answers import same_answer
from ilp.examples.corpora import read_corpus

ANNOTATIONS_THAT_DIFFER = {
    196: "the Prolog form lacks state/1, so the country is traversed too",
    210: "the Prolog form has a highest point for each state, FunQL one for all",
    376: "the Prolog form has a highest point for each state, FunQL one for all",
    641: "the Prolog form excludes two states from the candidates, FunQL from their neighbours",
}


def test_the_published_forms_give_the_published_answers(geobase, geo880):
    answers = geobase.answers([geobase.read(row["prolog"]) for row in geo880])
    pairs = zip(geo880, answers, strict=True)
    differing = {row["id"] for row, found in pairs if not same_answer(found.items, row["answer"])}
    assert differing == set(ANNOTATIONS_THAT_DIFFER)


def test_nearly_all_published_forms_are_the_same_meaning_as_their_funql(geobase, geo880):
    def normal(form):
        return normalise(geobase.read(form), geobase.signature)

    assert sum(normal(row["prolog"]) == normal(row["form"]) for row in geo880) >= 871


@pytest.mark.parametrize(("name", "most"), [("geoqueries880", 12), ("geoqueries250", 0)])
def test_chills_own_files_are_read_or_inexpressible(geobase, geoquery, name, most):
    refused = 0
    for example in read_corpus(geoquery / "as-published" / name):
        try:
            geobase.query(example.form)
        except InexpressibleError:
            refused += 1
    assert refused <= most


@pytest.mark.parametrize(
    "form",
    [
        "answer(A,(lake(A),loc(A,B),const(B,stateid('new york'))))",
        "answer(A,(population(B,A),const(B,cityid(erie,_))))",
        "answer(A,shortest(A,(major(A),river(A))))",
        "answer(A,largest(B,(lake(A),area(A,B))))",
        "answer(A,most(A,B,(state(A),lake(B),loc(B,A))))",
        "answer(A,(river(A),longer(A,B),const(B,riverid(ohio))))",
        "answer(A,(place(A),elevation(A,0)))",
        "answer(A,count(B,(state(B),not((loc(C,B),lake(C)))),A))",
    ],
)
def test_geography_prints_with_the_classic_predicates(geography, form):
    assert geography.write(geography.read(form), "prolog") == form


@pytest.mark.parametrize(
    ("form", "funql"),
    [
        ("answer(X, (loc(X, stateid(utah)), lake(X))).", "lake(loc_2(stateid(utah)))"),
        ("answer(A,(state(A),\\+ next_to(A,_)))", "exclude(state(all), next_to_2(all))"),
        (
            "answer(A,(len(A,B),100 < B,B =< 900))",
            "intersection(greater(len, 100), at_most(len, 900))",
        ),
        ("answer(A,largest(A,(area(B,A),lake(B))))", "max(area_1(lake(all)))"),
        ("answer(A,longest(B,(river(B),loc(B,A))))", "loc_1(longest(river(loc_2(all))))"),
        (
            "answer(A,(state(A),not((loc(B,A),lake(B))),not((loc(B,A),river(B)))))",
            "exclude(exclude(state(all), loc_1(lake(all))), loc_1(river(all)))",
        ),
    ],
)
def test_other_ways_to_say_it(geography, form, funql):
    assert geography.query(form) == geography.query(funql)


@pytest.mark.parametrize(
    ("form", "message", "column"),
    [
        ("answer(A,(lake(A),))", "but found ')'", 19),
        ("answer(A,cty(A))", "Unknown predicate 'cty'. Did you mean 'city'", 10),
        ("answer(A,halt(1))", "Unknown predicate 'halt'", 10),
        ("answer(A,capital(A,B,C))", "'capital' takes 1 or 2 arguments, not 3", 10),
        ("answer(A,(lake(A),river(A)))", "expects lake here, not river", 19),
        ("answer(A,const(A,texas))", "a name with its type", 18),
        ("answer(A,const(A,stateid(texsa)))", "Did you mean 'texas'", 18),
        ("answer(A,count(b,lake(B),A))", "Expected a variable but found 'b'", 16),
        ("answer(A,top(0,B,area(A,B)))", "a whole number", 14),
    ],
)
def test_errors_point_at_the_place_and_say_what_was_expected(geography, form, message, column):
    with pytest.raises(FormError) as raised:
        geography.read(form)
    assert message in str(raised.value)
    assert f"(column {column})" in str(raised.value)


@pytest.mark.parametrize(
    ("form", "reason"),
    [
        ("answer(A,(lake(A),river(B)))", "must be linked"),
        ("answer(A,(loc(A,B),traverse(A,B)))", "one way only"),
        ("answer(A,next_to(A,A))", "one way only"),
        ("answer(A,(area(A,B),population(A,C),B > C))", "one way only"),
        ("answer(A,(state(A),area(A,B)))", "asked for, compared or ranked"),
    ],
)
def test_a_form_that_is_no_tree_is_inexpressible(geography, form, reason):
    with pytest.raises(InexpressibleError, match=reason):
        geography.read(form)
