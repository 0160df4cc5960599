import signal

import pytest
from typer.testing import CliRunner

import ilp
from ilp.cli import app, serve
from tests.conftest import ROOT

httpx2 = pytest.importorskip("httpx2")

SEAT = {"question": "what is the seat of ohio", "answer": "columbus"}


@pytest.fixture
def teach(model_file, log):
    def run(typed, *options):
        arguments = ["teach", "--model", model_file, "--log", log, *options]
        result = CliRunner().invoke(app, list(map(str, arguments)), typed, catch_exceptions=False)
        assert result.exit_code == 0
        return result.output

    return run


def test_a_no_brings_the_next_reading_and_undo_the_first_again(teach, log):
    output = teach("what is the capital of ohio\nn\nu\nwhat?\ny\nq\n")
    first, second, third = (line for line in output.splitlines() if "Read as" in line)
    assert first == third != second
    assert [(each.answer, each.correct) for each in ilp.load_examples(log)] == [
        (("columbus",), True)
    ]


def test_a_later_run_exports_what_an_earlier_one_was_taught(teach, model_file, tmp_path):
    before = model_file.read_bytes()
    assert "Error" in teach("what is the seat of ohio\n= [\n= Columbus\n")
    teach("", "--out", out := tmp_path / "taught.model")
    assert ilp.load(out).ask("what is the seat of maine").answer == ["augusta"]
    assert model_file.read_bytes() == before


def test_a_pool_is_gone_through(teach, log, tmp_path):
    (pool := tmp_path / "pool.txt").write_text("what states border utah\n\ncapital of iowa\n")
    assert "last question" in teach("y\ns\n", "--pool", pool)
    assert len(ilp.load_examples(log)) == 1


def test_a_receipt_outlives_a_kill_and_the_service_stops_cleanly(
    serving, model_file, log, tmp_path
):
    with serving("--model", model_file, "--log", log) as (process, url):
        assert httpx2.post(f"{url}api/judgements", json=SEAT, trust_env=False).status_code == 201
        process.kill()
    out = tmp_path / "taught.model"
    with serving("--model", model_file, "--log", log, "--out", out) as (process, url):
        told = {"question": "what is the hub of utah", "answer": "salt lake city"}
        httpx2.post(f"{url}api/judgements", json=told, trust_env=False)
        process.send_signal(signal.SIGTERM)
        assert process.wait() == 0
    taught = ilp.load(out)
    for word in ("seat", "hub"):
        assert taught.ask(f"what is the {word} of maine").answer == ["augusta"]


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr(serve, "find_spec", lambda name: None)
    assert f"{ROOT}[web]" in str(CliRunner().invoke(app, ["serve"]).exception)
