from itertools import islice

import pytest

import ilp
from ilp import InputError, Parser, Teacher
from tests.ilp.teaching.conftest import STATES

NEW = "what states hug texas"
NEIGHBOURS = "answer(state(next_to_2(stateid('texas'))))"
OLD = "what is the capital of ohio"


def state_of(teacher):
    model = teacher.parser.model
    return model.engine.to_data(), model.usage


def test_a_taught_word_is_no_longer_refused(teacher, parser, geography):
    assert teacher.ask("what states hug utah").answer is None
    assert teacher.judge(NEW, NEIGHBOURS, correct=True).understood
    expected = geography.query("state(next_to_2(stateid('utah')))").items
    assert teacher.ask("what states hug utah").answer == expected
    assert parser.ask("what states hug utah").answer is None


def test_a_typed_answer_teaches_too(teacher):
    assert teacher.tell("what is the seat of ohio", "Columbus").understood
    assert teacher.ask("what is the seat of maine").answer == ["augusta"]


def test_an_answer_that_no_reading_gives_is_kept_but_not_learned(teacher):
    before = state_of(teacher)
    receipt = teacher.tell(OLD, "gotham | 1,200")
    assert (receipt.judgement.answer, receipt.understood) == (("gotham", 1200), False)
    assert state_of(teacher) == before
    assert teacher.ask(OLD).answer == ["columbus"]
    assert "no reading of mine gives" in teacher.ask(OLD).note
    assert [each.state for each in teacher.lessons()] == ["not learned"]


def test_a_rejected_answer_is_not_given_again(teacher):
    rejected = []
    for _ in range(4):
        reading = next(teacher.readings(OLD))
        rejected.append(reading.answer.items)
        teacher.judge(OLD, reading.form, correct=False)
        assert teacher.ask("What is the capital of Ohio?", guess=True).answer not in rejected
        assert all(each.answer.items not in rejected for each in islice(teacher.readings(OLD), 5))


def test_the_last_word_counts(teacher):
    form = teacher.ask(OLD).form
    for correct in (True, False, True):
        teacher.judge(OLD, form, correct)
        assert (teacher.ask(OLD).answer == ["columbus"]) is correct


def test_what_was_known_is_not_forgotten(teacher, known, geography):
    teacher.judge(NEW, NEIGHBOURS, correct=True)
    teacher.tell("what is the seat of ohio", "columbus")
    teacher.judge("what states dislike texas", NEIGHBOURS, correct=False)
    for each in known:
        assert teacher.ask(each.question).answer == geography.query(each.form).items


def test_undoing_leaves_no_trace(teacher, parser, tmp_path):
    untaught, other = state_of(teacher), Teacher(parser, tmp_path / "other.jsonl")
    first = teacher.judge(NEW, NEIGHBOURS, correct=True).judgement
    for each in (teacher, other):
        each.tell("what is the seat of ohio", "columbus")
    assert teacher.undo(first.id) == first
    assert state_of(teacher) == state_of(other)
    assert teacher.undo().answer == ("columbus",)
    assert state_of(teacher) == untaught
    assert teacher.undo() is None


def test_teachers_on_one_log_agree(teacher, parser, log):
    meanwhile = Teacher(parser, log)
    teacher.judge(NEW, NEIGHBOURS, correct=True)
    assert state_of(meanwhile) == state_of(teacher) == state_of(Teacher(parser, log))
    meanwhile.undo()
    assert teacher.ask(NEW).answer is None


def test_the_saved_model_knows_what_was_taught(teacher, tmp_path, geography):
    teacher.judge(NEW, NEIGHBOURS, correct=True)
    teacher.judge(OLD, teacher.ask(OLD).form, correct=False)
    teacher.save(path := tmp_path / "taught.model")
    saved = ilp.load(path, db=geography)
    assert saved.ask(NEW).answer == geography.query(NEIGHBOURS).items
    assert saved.ask(OLD).answer != ["columbus"]


def test_a_model_is_not_saved_over_something_else(teacher, log, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("mine")
    for path in (notes, log):
        with pytest.raises(InputError, match="not a model"):
            teacher.save(path)


def test_the_pool_is_shuffled_and_omits_what_is_settled(teacher):
    teacher.tell(OLD, "columbus")
    pool = [f"what states border {state}" for state in STATES]
    asked = list(teacher.questions([OLD, *pool, *pool]))
    assert sorted(asked) == sorted(pool) != asked != pool


def test_a_word_is_taught_to_a_trained_parser_too(teacher, geography):
    teacher.teach_word("headcount", "population")
    expected = geography.query("population_1(stateid('utah'))").items
    assert teacher.ask("what is the headcount of utah").answer == expected


@pytest.mark.parametrize(
    ("question", "answer"),
    [("?", "a"), ("why " * 99, "a"), (OLD, " "), (OLD, "[a"), (OLD, "\udc80")],
)
def test_bad_input_never_reaches_the_log(teacher, question, answer):
    with pytest.raises(InputError):
        teacher.tell(question, answer)
    assert not teacher.judgements


def test_only_one_constraint_parser_can_be_taught(parser, chill, log):
    for each in (chill, Parser([parser.model, parser.model])):
        with pytest.raises(InputError, match="single constraint parser"):
            Teacher(each, log)


def test_an_approved_superlative_is_judged_as_it_was_shown(teacher):
    question = "which state bordering texas has the highest point"
    assert teacher.tell(question, "new mexico").understood
