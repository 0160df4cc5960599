import csv

import pytest

from grammars.errors import InputError
from pretraining.corpus_files import PEOPLE, read_corpus, write_tables

FILE = """
[tables.orders]
rows = 40
[tables.orders.columns]
no = { values = "id PO" }
clerk = { values = "ref staff" }
total = { values = "float 5..9 ?" }
note = { values = "text" }

[tables.staff.columns]
id = { values = "id" }
given = { values = "first" }
family = { values = "last" }
boss = { values = "ref staff" }

[questions]
"notes about zebras" = "show note; contains note 'zebras'"
"""


def read(tmp_path, text=FILE):
    (tmp_path / "office.toml").write_text(text)
    return read_corpus(tmp_path / "office.toml")


def tables(corpus, folder):
    write_tables(corpus, folder)
    return {p.stem: list(csv.DictReader(p.read_text().splitlines())) for p in folder.iterdir()}


def test_a_file_gives_its_name_tables_and_questions(tmp_path):
    corpus = read(tmp_path)
    assert (corpus.name, list(corpus.tables)) == ("office", ["orders", "staff"])
    assert corpus.questions == [("notes about zebras", "show note; contains note 'zebras'")]


def test_the_rows_are_what_the_columns_say_and_the_same_every_time(tmp_path):
    written = tables(read(tmp_path), tmp_path / "one")
    assert written == tables(read(tmp_path), tmp_path / "other")
    orders, staff = written["orders"], written["staff"]
    assert (len(orders), orders[0]["no"]) == (40, "PO1001")
    assert {row["clerk"] for row in orders} < {row["id"] for row in staff}
    assert {row["total"] and 5 <= float(row["total"]) <= 9 for row in orders} == {"", True}
    assert any("zebras" in row["note"] for row in orders)
    assert {f"{row['given']} {row['family']}" for row in staff} == set(PEOPLE)
    assert all(int(row["boss"] or 0) < int(row["id"]) for row in staff)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("float 5..9", "float 5", "no kind of values"), ("ref staff", "ref stuff", "not a table")],
)
def test_a_mistake_is_named(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, FILE.replace(old, new))
