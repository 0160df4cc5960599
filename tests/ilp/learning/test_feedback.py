from collections import Counter

import pytest

import ilp
from grammars.values import Name
from ilp.answers import same_answer
from ilp.learning.aliases import learn_aliases
from ilp.learning.setting import Setting


@pytest.fixture(scope="module")
def key(short_questions, geography):
    return {each.question: geography.query(each.form).items for each in short_questions}


def test_the_learner_needs_only_yes_and_no_and_never_asks_twice(key, geography):
    calls = []

    def world(question, answer):
        calls.append((question, tuple(answer), same_answer(answer, key[question])))
        return calls[-1][2]

    parser = ilp.train(map(ilp.Example, key), geography, feedback=world, from_scratch=True)
    assert parser.report.feedback_calls == len(calls) <= 2 * len(key)
    assert max(Counter(calls).values()) == 1
    last = {question: right for question, _, right in calls}
    assert sum(last.values()) == sum(right for *_, right in calls) > 0.6 * len(key)


def test_a_world_that_only_says_no_teaches_nothing(key, geography):
    questions = [ilp.Example(each) for each in list(key)[:20]]
    with pytest.raises(ilp.InputError, match="Nothing was learned from any of the 20"):
        ilp.train(questions, geography, feedback=lambda *_: False, from_scratch=True)


def test_a_rejected_answer_is_never_learned_as_right(geography):
    examples = [
        ilp.Example("capital of Ohio", answer=("columbus",)),
        ilp.Example("area of Utah", answer=("salt lake city",), correct=False),
    ]
    report = ilp.train(examples, geography, from_scratch=True).report
    assert [each.example for each in report.skipped] == examples[1:]


def test_training_goes_on_from_a_parser_and_leaves_it_alone(short_questions, geography):
    first = ilp.train(short_questions, geography, from_scratch=True)
    lessons = [
        ilp.Example(f"Which states hug {state}?", f"state(next_to_2(stateid({state})))")
        for state in ("ohio", "utah", "iowa")
    ]
    second = ilp.train(lessons, start=first, from_scratch=True)
    assert second.ask("Which states hug Maine?").answer == ["new hampshire"]
    assert second.ask("What is the capital of Maine?").answer == ["augusta"]
    assert first.ask("Which states hug Maine?").answer is None


def test_names_in_another_spelling_are_learned_from_forms(geography):
    reader = Setting(geography).reader
    pairs = [
        (reader(f"{spelling} no {noun} wa"), [Name("state", name)])
        for spelling, name in {
            "tekisasu": "texas",
            "nyuu yooku": "new york",
            "yuta": "utah",
        }.items()
        for noun in ("kawa", "toshi")
    ]
    aliases = {words: name.name for words, name in learn_aliases(pairs)}
    assert aliases == {"tekisasu": "texas", "nyuu yooku": "new york", "yuta": "utah"}
