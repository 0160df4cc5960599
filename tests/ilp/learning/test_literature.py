"""Self-training, WordNet, and the equivalents of a form."""

from dataclasses import replace

import pytest

import ilp
from ilp.databases.shuffling import Shuffles
from ilp.geography import QUESTIONS
from ilp.learning.equivalents import PATIENCE, LenientLesson
from ilp.learning.setting import Setting
from ilp.learning.wordnet import open_wordnet


@pytest.fixture(scope="module")
def examples():
    return ilp.load_examples(QUESTIONS)[::20]


def test_self_training_looks_at_nothing_but_the_questions(geography, examples):
    def trained(some):
        return ilp.train(some, geography, method="self-training", from_scratch=True)

    bare = trained([ilp.Example(each.question) for each in examples])
    misled = trained([replace(each, form="not a form (", answer=("x",)) for each in examples])
    assert bare.model.engine.to_data() == misled.model.engine.to_data()
    assert bare.model.engine.to_data()["features"]
    assert bare.ask("what is the capital of maine", guess=True).answer == ["augusta"]


def test_wordnet_words_are_kept_in_the_model(geography, examples, tmp_path, monkeypatch):
    try:
        open_wordnet()
    except ilp.InputError:
        pytest.skip("WordNet is not installed")
    ilp.train(examples[:5], geography, from_scratch=True, wordnet=True).save(tmp_path / "model")
    monkeypatch.setenv("WNSEARCHDIR", str(tmp_path))
    question = "metropolis in ohio"
    expected = geography.query("city(loc_2(stateid('ohio')))").items
    assert ilp.load(tmp_path / "model").ask(question, guess=True).answer == expected
    assert "metropoli" not in ilp.train(examples[:5], geography, from_scratch=True).rules()


def test_a_missing_wordnet_comes_with_the_line_to_install_it(examples, tmp_path, monkeypatch):
    monkeypatch.setenv("WNSEARCHDIR", str(tmp_path))
    with pytest.raises(ilp.InputError, match="apt-get install wordnet-base"):
        ilp.train(examples, from_scratch=True, wordnet=True)


def test_an_equivalent_will_do_for_a_form_not_found_but_an_accident_will_not(geography):
    given, equivalent, accident = map(
        geography.read,
        (
            "largest(state(all))",
            "largest(state(loc_2(countryid('usa'))))",
            "stateid('alaska')",
        ),
    )
    sentence = Setting(geography).reader("what is the largest state")
    lesson = LenientLesson(sentence, given, geography, Shuffles(geography), patience=0)
    for _ in range(PATIENCE):
        assert lesson.judge([accident]) == [False]
    assert lesson.judge([equivalent, accident]) == [True, False]
    assert lesson.judge([given, accident]) == [True, False]
