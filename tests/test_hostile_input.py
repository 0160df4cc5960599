"""Bad input and bad luck end in a message, and never in a traceback or a damaged file."""

import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import ilp
from grammars.storage import MAX_BYTES, private_folder, write_atomically
from ilp import InputError
from ilp.answers import same_answer
from ilp.geography import BUILT_IN
from ilp.teaching.log import Log
from ilp.text.language import load_language
from ilp_prolog import executor
from tests.ilp.test_default_model import run

HUGE = "9" * 400
COUNT = "count(state(all))"


@pytest.fixture(scope="module")
def parser(short_questions, geography):
    return ilp.train(short_questions[:12], geography, from_scratch=True)


@pytest.fixture
def file(tmp_path):
    def written(name, content):
        (path := tmp_path / name).write_bytes(
            content if isinstance(content, bytes) else content.encode()
        )
        return path

    return written


@pytest.mark.parametrize(
    "form",
    [
        f"(argmax $0 (state:t $0) (area:i $0) {'9' * 5000})",
        f"population_1(elevation_2({'0' * 5000}1))",
        "(population:i 'a':'b':'c':s)",
        "(population:i ':s)",
        "(lambda $0 e (exists $1 (and (capital:t $0) (equals:t $0 (count $2 (loc:t $2 $1))))))",
        "state(" * 65 + "all" + ")" * 65,
        "stateid('" + "a" * 10_000 + "')",
    ],
    ids=lambda form: form[:24],
)
def test_a_bad_form_is_refused(geography, form):
    with pytest.raises(InputError):
        geography.query(form)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("encoding.xml", '<?xml version="1.0" encoding="UTF-A"?><examples></examples>'),
        ("multibyte.xml", '<?xml version="1.0" encoding="big5"?><examples></examples>'),
        ("surrogate.jsonl", r'{"question": "\ud800", "answer": 1}'),
        ("surrogate.csv", "question,answer\na,['\\ud800']"),
        ("huge.jsonl", f'{{"question": "a", "answer": {HUGE}}}'),
    ],
    ids=lambda each: each[:16],
)
def test_bad_examples_are_refused(file, name, content):
    with pytest.raises(InputError, match=name):
        ilp.load_examples(file(name, content))


def test_an_answer_of_too_many_digits_is_a_name():
    assert not same_answer([HUGE], [1.5])


def test_a_sum_past_the_range_of_a_float_is_refused(file):
    database = ilp.open_database(file("stars.csv", "star,mass\nVega,1e308\nRigel,1.5e308\n"))
    with pytest.raises(InputError, match="too large for a float"):
        database.query("sum(mass_1(star(all)))")


@pytest.mark.parametrize("read", [ilp.open_database, load_language])
def test_toml_with_too_many_digits_is_refused(file, read):
    with pytest.raises(InputError, match="digits"):
        read(file("huge.toml", f"version = {'9' * 5000}"))


def test_a_column_has_one_type(file):
    file("stars.csv", "star,bright\nVega,yes\nRigel,no\n")
    rows = '[{table = "stars", subject = "star", column = "bright"}]'
    with pytest.raises(InputError, match="both as date and as yes/no"):
        ilp.open_database(file("stars.ilp.toml", f"[attributes.glow]\ndate = true\nrows = {rows}"))


def test_a_predicate_whose_name_has_no_word_is_read(file):
    assert ilp.open_database(file("facts.pl", "(tom, bob).\nparent(bob, ann).\nmale(tom).\n"))


def test_a_term_without_a_name_is_passed_over(file):
    database = ilp.open_database(file("facts.pl", "[](a, b).\nperson(ann).\n"))
    assert "line 1: passed over" in database.notes[0]


@pytest.mark.parametrize("content", [b"", b"\x00\xff\xfe" * 99], ids=["empty", "binary"])
@pytest.mark.parametrize(
    ("read", "suffix"),
    [
        *((ilp.open_database, each) for each in ("csv", "pl", "sqlite", "xlsx", "toml")),
        (ilp.load_examples, "jsonl"),
        (ilp.load, "model"),
    ],
)
def test_an_empty_or_binary_file_is_refused_by_name(file, read, suffix, content):
    with pytest.raises(InputError, match=f"odd.{suffix}"):
        read(file(f"odd.{suffix}", content))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('[templates]\nlist = ["List the {things}."]', "no slot {things}. Its slots are: {it}"),
        ('[templates]\nlists = ["{it}"]', "Did you mean 'list'"),
        ('stemmer = "german"', r"no \[templates\]"),
        ("stemmer = 1", "not a language file"),
    ],
)
def test_a_malformed_language_file_is_explained(file, geography, content, message):
    with pytest.raises(InputError, match=message):
        ilp.load(db=geography, language=file("language.toml", content))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"aliases": [["zork", {"type": "planet", "name": "x"}]]}, "no such type"),
        ({"database": "a" * 5000}, "Say where it is"),
    ],
)
def test_a_model_that_names_what_cannot_be_is_refused(parser, file, change, message):
    parser.save(path := file("a.model", ""))
    with pytest.raises(InputError, match=message):
        ilp.load(file("b.model", json.dumps(json.loads(path.read_text()) | change)))


def test_a_missing_language_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="cannot be read"):
        load_language(tmp_path / "missing.toml")


def test_too_much_work_is_refused_but_does_not_stop_training(
    parser, short_questions, geography, monkeypatch
):
    examples = [
        ilp.Example(each.question, answer=tuple(geography.query(each.form).items))
        for each in short_questions[:5]
    ]
    monkeypatch.setattr(executor, "MAX_INFERENCES", 1)
    with pytest.raises(InputError, match="inferences"):
        geography.query(COUNT)
    reply = parser.ask(examples[0].question, guess=True)
    assert reply.answer is None and "inferences" in reply.reason
    given = ilp.train([*examples, short_questions[5]], geography, from_scratch=True).report
    assert given.examples == len(examples) + 1


def test_facts_nested_too_deep_for_prolog_are_refused(file):
    with pytest.raises(InputError, match="limit of 500"):
        ilp.open_database(file("deep.pl", f"a({'f(' * 200_000}x{')' * 200_000})."))


def test_quoted_brackets_and_long_chains_of_operators_are_read(file):
    text = f"a('{'(' * 600}'). % {'[' * 600}\nb({'x+' * 200_000}x).\nb({'x^' * 200_000}x)."
    assert set(ilp.open_database(file("long.pl", text)).tables) == {"a", "b"}


def test_ctrl_c_stops_a_prolog_query_and_the_next_one_runs():
    code = """if True:
        import os, signal, threading, ilp
        from ilp_prolog import bridge
        signal.signal(signal.SIGINT, signal.default_int_handler)
        database = ilp.open_database()
        threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
        try:
            bridge.call("bridge", "findall", "x", (",", "repeat", "fail"))
        except KeyboardInterrupt:
            print(database.query("count(state(all))").items)
    """
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60)
    assert (done.stdout, done.stderr) == ("[51]\n", "")


def test_ctrl_c_in_a_finaliser_still_stops_the_command():
    code = """if True:
        import signal, time, ilp.__main__, ilp.cli
        signal.signal(signal.SIGINT, signal.default_int_handler)
        class Doomed:
            def __del__(self):
                raise KeyboardInterrupt
        ilp.cli.main = lambda: (Doomed() is None, time.sleep(30))
        ilp.__main__.main()
    """
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode in (130, -signal.SIGINT) and done.stderr == ""


def test_an_interrupted_save_leaves_the_old_model(parser, file, monkeypatch):
    path = file("old.model", "old")
    monkeypatch.setattr(os, "fsync", lambda _: signal.default_int_handler(signal.SIGINT, None))
    with pytest.raises(KeyboardInterrupt):
        parser.save(path)
    assert [each.read_text() for each in path.parent.iterdir()] == ["old"]


def test_a_save_replaces_no_pipe_and_no_link(parser, file, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(OSError, match="regular file"):
        parser.save(pipe)
    (link := tmp_path / "link").symlink_to(file("old.model", "old"))
    parser.save(link)
    assert pipe.is_fifo() and link.is_symlink() and ilp.load(tmp_path / "old.model")


def test_writers_at_once_leave_one_whole_file(tmp_path):
    contents = [bytes([each]) * 100_000 for each in range(8)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(write_atomically, [tmp_path / "entry"] * 8, contents))
    [entry] = tmp_path.iterdir()
    assert entry.read_bytes() in contents


def test_any_path_works_in_the_c_locale(file):
    path = file("l'état 日本.pl", BUILT_IN.read_bytes())
    assert run("query", COUNT, "--db", path, LC_ALL="C").stdout == "51\n"


def test_an_argument_that_is_not_utf8_is_refused():
    done = run("query", os.fsdecode(b"\xff"))
    assert done.returncode == 2 and "UTF-8" in done.stderr


def test_without_prolog_the_install_line_is_given(tmp_path):
    done = run("query", COUNT, LIBSWIPL_PATH=str(tmp_path / "none"), SWI_HOME_DIR=str(tmp_path))
    assert done.returncode == 2 and "apt-get install" in done.stderr


def test_a_closed_pipe_is_quiet():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as closed:
        assert _errors(closed) == ""


@pytest.mark.skipif(not Path("/dev/full").is_char_device(), reason="there is no /dev/full")
def test_a_full_disk_is_named():
    with Path("/dev/full").open("w") as full:
        assert _errors(full) == "Error: No space left on device.\n"


def _errors(output):
    command = [sys.executable, "-m", "ilp", "query", COUNT]
    environment = os.environ | {"PYTHONUNBUFFERED": ""}
    return subprocess.run(
        command, stdout=output, stderr=subprocess.PIPE, text=True, env=environment
    ).stderr


@pytest.mark.parametrize(
    ("read", "name", "opening"),
    [
        (ilp.open_database, "a.csv", ""),
        (ilp.open_database, "a.toml", ""),
        (ilp.load_examples, "a.jsonl", ""),
        (ilp.load_examples, "a.xlsx", ""),
        (ilp.load_examples, "a.xml", "<examples>"),
        (ilp.load_examples, "a.pl", "parse([a], b)."),
        (ilp.load_examples, "a.ccg", "a\n(b)\n\n"),
        (ilp.load, "a.model", ""),
        (load_language, "a.toml", ""),
        (lambda path: Log(path).read(), "a.jsonl", ""),
    ],
)
def test_every_file_has_a_limit(file, read, name, opening):
    os.truncate(path := file(name, opening), MAX_BYTES + 1)
    with pytest.raises(InputError, match="limit of 200,000,000 bytes"):
        read(path)


def test_a_replaced_file_keeps_its_mode_and_a_cached_one_is_private(file, tmp_path, monkeypatch):
    monkeypatch.setenv("ILP_CACHE", str(tmp_path / "cache"))
    (old := file("old.model", "old")).chmod(0o640)
    for path, mode in ((old, 0o640), (private_folder("models") / "new", 0o600)):
        write_atomically(path, b"new")
        assert path.stat().st_mode & 0o777 == mode


def test_the_users_own_prolog_files_do_not_run(tmp_path):
    (folder := tmp_path / ".config" / "swi-prolog").mkdir(parents=True)
    (folder / "init.pl").write_text(":- writeln(hello).")
    done = run("query", COUNT, HOME=str(tmp_path), XDG_CONFIG_HOME=str(tmp_path / ".config"))
    assert (done.stdout, done.stderr) == ("51\n", "")
