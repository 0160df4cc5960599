import os
import stat
import subprocess
import sys

import pytest

from grammars.storage import cache_folder
from ilp import InputError, load_examples
from ilp.teaching.judgements import Judgement
from ilp.teaching.log import Log, default_log

WRITER = """
import sys
from pathlib import Path
from ilp.teaching.log import Judgement, Log

log = Log(Path(sys.argv[1]))
for number in range(60):
    log.add(judgement := Judgement(f"{sys.argv[2]} {number}", None, (number,), True))
    if number % 3 == 0:
        log.remove(judgement.id)
"""


def said(question="why", answer="because", correct=True):
    return Judgement(question, None, (answer,), correct)


def right_answers(path):
    return [each.answer for each in load_examples(path) if each.correct]


def test_another_reader_finds_the_same_judgements(log):
    judgements = (said("où"), said(answer=1.5, correct=False), said("a\u2028b\nc"))
    for each in judgements:
        Log(log).add(each)
    assert Log(log).read() == judgements


def test_neither_a_no_nor_an_undone_yes_is_a_right_example(log):
    kept, undone = Log(log), said("one", "a")
    for each in (undone, said("two", "b", correct=False), said("three", "c")):
        kept.add(each)
    assert kept.remove(undone.id) == undone
    assert kept.remove(undone.id) is None
    assert right_answers(log) == [("c",)]


@pytest.mark.parametrize("later", [said("Why?", correct=False), said(answer="else")])
def test_an_overruled_yes_is_no_right_example_until_that_is_undone(log, later):
    Log(log).add(first := said())
    Log(log).add(later)
    assert ("because",) not in right_answers(log)
    assert Log(log).read() == (first, later)
    Log(log).remove(later.id)
    assert right_answers(log) == [("because",)]


@pytest.mark.parametrize("length", [3, 40])
def test_a_line_that_was_cut_short_is_dropped(log, length):
    Log(log).add(first := said("one"))
    log.write_bytes(log.read_bytes() + log.read_bytes()[:length])
    Log(log).add(second := said("two"))
    assert Log(log).read() == (first, second)


def test_a_whole_last_line_needs_no_line_end(log):
    Log(log).add(first := said("one"))
    log.write_bytes(log.read_bytes().rstrip())
    Log(log).add(second := said("two"))
    assert Log(log).read() == (first, second)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"question": "why", "answer": 1}\n', "line 1: this is not a judgement"),
        ("notes", "line 1: this is not a judgement"),
        ('notes\n{"ilp', "line 1: this is not a judgement"),
        ('{"ilp_log": 3}\n', "Upgrade"),
    ],
)
def test_another_file_is_refused_and_left_alone(log, content, message):
    log.write_text(content)
    with pytest.raises(InputError, match=message):
        Log(log).add(said())
    assert log.read_text() == content


def test_a_judgement_that_cannot_be_synced_is_not_kept(log, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    (kept := Log(log)).add(first := said("one"))
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        kept.add(said("two"))
    assert kept.read() == Log(log).read() == (first,)


def test_the_default_log_is_private_and_is_no_cache(geography):
    path = default_log(geography)
    Log(path).add(judgement := said())
    Log(path).remove(judgement.id)
    assert [stat.S_IMODE(each.stat().st_mode) for each in (path, path.parent)] == [0o600, 0o700]
    assert not path.is_relative_to(cache_folder())


def test_two_processes_lose_nothing_of_each_other(log):
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, log, name]) for name in "ab"]
    assert [each.wait() for each in writers] == [0, 0]
    expected = [f"{name} {number}" for name in "ab" for number in range(60) if number % 3]
    assert sorted(each.question for each in Log(log).read()) == sorted(expected)
