"""The contract that every learner keeps."""

import json
import shutil
from dataclasses import replace
from functools import partial

import pytest

import ilp
from ilp.geography import BUILT_IN
from ilp.learners import CHART_LEARNERS
from ilp.model_files import FORMAT

LEARNERS = {
    "chill": ilp.induce,
    "chill-classic": partial(ilp.induce, method="classic"),
    "chill-wolfie": partial(ilp.induce, lexicon="wolfie"),
    **{name: partial(ilp.induce, learner=name) for name in CHART_LEARNERS},
    "supervised": ilp.train,
    "feedback": ilp.train,
    "direct": partial(ilp.train, method="direct"),
    "aggressive": partial(ilp.train, method="aggressive"),
}
FROM_ANSWERS = {"feedback", "direct", "aggressive"}
STATES = ["texas", "ohio", "utah", "iowa", "idaho", "oregon"]
PATTERNS = {
    "What is the capital of {}?": "capital(loc_2(stateid({})))",
    "Which states border {}?": "state(next_to_2(stateid({})))",
    "What is the population of {}?": "population_1(stateid({}))",
    "How many cities are in {}?": "count(city(loc_2(stateid({}))))",
    "What is the largest city in {}?": "largest(city(loc_2(stateid({}))))",
}
QUESTION = "What is the capital of Maine?"


def examples_for(name, database, states=STATES):
    pairs = [
        (q.format(state), form.format(state)) for state in states for q, form in PATTERNS.items()
    ]
    if name in FROM_ANSWERS:
        return [ilp.Example(q, answer=tuple(database.query(form).items)) for q, form in pairs]
    return [ilp.Example(q, form, syntax=right_branching(q.split())) for q, form in pairs]


def right_branching(words):
    return f"(P (W {words[0]}) {right_branching(words[1:])})" if words else ""


@pytest.fixture(scope="module", params=LEARNERS)
def name(request):
    return request.param


@pytest.fixture(scope="module")
def learn(name, geography):
    return lambda examples, db=geography: LEARNERS[name](examples, db, from_scratch=True)


@pytest.fixture(scope="module")
def parser(name, learn, geography):
    return learn(examples_for(name, geography))


def test_it_answers_about_names_that_it_never_saw(parser, name, geography):
    evaluation = ilp.evaluate(parser, examples_for(name, geography, ["nevada", "florida"]))
    assert evaluation.answer_accuracy.value == 1


def test_its_form_gives_its_answer(parser, geography):
    reply = parser.ask(QUESTION)
    assert geography.query(reply.form).items == reply.answer == ["augusta"]
    assert 0.5 < reply.confidence <= 1


def test_readings_are_distinct_and_best_first(parser):
    readings = parser.readings("What is the largest city in Maine?")
    scores = [each.parse.score for each in readings]
    assert scores == pytest.approx(sorted(scores, reverse=True))
    assert len({each.normal for each in readings}) == len(readings) > 0


@pytest.mark.parametrize(
    ("question", "word"),
    [
        ("Which democratic states border Texas?", "democratic"),
        ("What is the capital of Xanadu?", "Xanadu"),
        ("What is the capital of Texos?", "Texos"),
        ("flurb gnarp", "flurb"),
    ],
)
def test_it_abstains_and_names_the_word(parser, question, word):
    reply = parser.ask(question)
    assert reply.answer is None
    assert f"'{word}'" in reply.reason


@pytest.mark.parametrize("question", ["", "?!", "the " * 60, "texas " * 60, "'). halt. % \\"])
def test_odd_questions_get_a_reply(parser, question):
    assert parser.ask(question).answer is None


def test_it_gives_its_reasons(parser):
    data = parser.explain(QUESTION).to_data()
    assert any("capital" in line for line in data["reasons"])
    assert data["steps"][-1]["answer"] == ["augusta"]


def test_a_saved_model_is_plain_data_and_parses_alike(parser, tmp_path):
    parser.save(path := tmp_path / "a.model")
    assert json.loads(path.read_text())["ilp_model"] == FORMAT
    assert ilp.load(path).ask(QUESTION).to_data() == parser.ask(QUESTION).to_data()


def test_a_model_moves_with_its_database_and_reads_new_rows(name, learn, geography, tmp_path):
    (old := tmp_path / "old").mkdir()
    facts = shutil.copy(BUILT_IN, old)
    learn(examples_for(name, geography), facts).save(old / "a.model")
    new = old.rename(tmp_path / "new")
    (new / BUILT_IN.name).write_text(BUILT_IN.read_text().replace("augusta", "bangor"))
    assert ilp.load(new / "a.model").ask(QUESTION).answer == ["bangor"]


def test_models_do_not_touch_each_other(parser, name, learn, geography):
    before = parser.ask(QUESTION).to_data()
    swapped = [
        replace(
            each,
            question=each.question.replace("population", "capital"),
            syntax=each.syntax and each.syntax.replace("population", "capital"),
        )
        for each in examples_for(name, geography)
        if "population" in each.question
    ]
    learn([*swapped, *examples_for(name, geography)[:3]]).ask(QUESTION)
    assert parser.ask(QUESTION).to_data() == before


def test_what_cannot_be_learned_is_counted_and_shown(name, learn, geography):
    hopeless = ilp.Example(
        "Ohio?", "count(river(major(next_to_1(stateid(ohio)))))", place="f, line 9"
    )
    if name in FROM_ANSWERS:
        hopeless = replace(hopeless, form=None, answer=("no such thing",))
    report = learn([*examples_for(name, geography), hopeless]).report
    assert report.examples == 31
    assert [each.example.place for each in report.skipped] == ["f, line 9"]


def test_a_malformed_example_is_named(learn):
    with pytest.raises(ilp.InputError, match=r"f, line 2: Expected '\)'"):
        learn([ilp.Example("Which cities?", "city(all", place="f, line 2")])


def test_a_model_that_knows_every_word_outvotes_two_that_do_not(geography):
    plain = examples_for("chill", geography)
    negated = [
        ilp.Example(
            f"Which states do not border {s}?", f"exclude(state(all), next_to_2(stateid({s})))"
        )
        for s in STATES
    ]
    ignorant, knowing = (
        ilp.induce(each, geography, from_scratch=True) for each in (plain, plain + negated)
    )
    question = "Which states do not border Maine?"
    assert ignorant.ask(question, guess=True).answer == ["new hampshire"]
    reply = ilp.Parser([ignorant.model, ignorant.model, knowing.model]).ask(question, guess=True)
    assert reply.answer == knowing.ask(question, guess=True).answer != ["new hampshire"]


def test_feedback_teaches_a_language_of_which_no_word_is_known(geography):
    patterns = {
        "Mikä on osavaltion {} pääkaupunki?": "capital(loc_2(stateid({})))",
        "Paljonko asukkaita {} omaa?": "population_1(stateid({}))",
        "Mitkä joet halkovat {}?": "river(loc_2(stateid({})))",
    }

    def examples(states):
        return [
            ilp.Example(
                question.format(state), answer=tuple(geography.query(form.format(state)).items)
            )
            for state in states
            for question, form in patterns.items()
        ]

    parser = ilp.train(examples([*STATES, "kansas", "montana"]), geography)
    assert ilp.evaluate(parser, examples(["nebraska", "wyoming"])).answer_accuracy.value == 1
