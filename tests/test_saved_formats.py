"""Files that an earlier release wrote still open, and those of a later one are refused by name."""

import shutil
from pathlib import Path

import pytest

import ilp
from tests.fixtures.make import FOLDER


@pytest.fixture
def folder(tmp_path):
    return Path(shutil.copytree(FOLDER, tmp_path / "saved"))


def taught(log):
    return ilp.Teacher(ilp.load(FOLDER / "constraints.model"), log)


@pytest.mark.parametrize("learner", ["chill", "constraints"])
def test_a_saved_model_still_answers(learner):
    parser = ilp.load(FOLDER / f"{learner}.model")
    assert parser.ask("What is the capital of Maine?").answer == ["augusta"]
    assert parser.ask("Which states border Maine?").answer == ["new hampshire"]


@pytest.mark.parametrize("learner", ["chill", "constraints"])
def test_a_saved_model_of_a_grammar_still_answers(learner):
    parser = ilp.load(FOLDER.with_name("format-2") / f"robot-{learner}.model")
    assert parser.ask("put the blue cube on the shelf").form == "put(blue block, shelf)"


def test_a_saved_log_still_teaches(folder, geography):
    teacher = taught(folder / "log.jsonl")
    assert [each.correct for each in teacher.judgements] == [False, True, True]
    assert teacher.ask("How big is Utah?").answer == geography.query("area_1(stateid(utah))").items
    assert len(ilp.load_examples(folder / "log.jsonl")) == 3


def test_a_saved_description_still_reads_its_table():
    database = ilp.open_database(FOLDER / "description.toml")
    assert database.query("sum(moons_1(planet(all)))").items == [47]


@pytest.mark.parametrize(
    ("name", "mark", "read"),
    [
        ("chill.model", '"ilp_model":', ilp.load),
        ("log.jsonl", '"ilp_log":', taught),
        ("description.toml", "version = ", ilp.open_database),
    ],
)
def test_a_newer_format_is_refused_by_name(folder, name, mark, read):
    path = folder / name
    path.write_text(path.read_text("utf-8").replace(f"{mark}1", f"{mark}99"), "utf-8")
    with pytest.raises(ilp.InputError, match=f"{name}.* (format|version) 99.*Upgrade"):
        read(path)
