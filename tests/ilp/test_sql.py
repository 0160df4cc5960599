import csv
import random
import sqlite3
from contextlib import closing

import pytest

from grammars.errors import InputError
from ilp.answers import same_answer
from ilp.databases.opening import open_database
from tests.conftest import ROOT
from tests.meanings import RandomMeanings

TABLES = {
    "makers": [
        ["maker_id", "name", "Order", "active"],
        [1, "O'Neil\"; DROP TABLE makers; --", "Paris", "yes"],
        [2, "Twin", "paris", "no"],
        [3, "Twin", "", ""],
        [4, "Idle", "Paris", "Y"],
    ],
    "tools": [
        ["tool_id", "name", "maker_id", "price", "made"],
        [1, "Awl", 1, "$0.10", "2009-12-31"],
        [2, "Bit", 1, "$0.20", "2010-01-01"],
        [3, "Cog", 2, "$0.30", "2010-06-01"],
        [4, "Die", 3, "n/a", ""],
        [5, "Eye", "", "$1,200.00", "2011-02-03"],
    ],
}


def imported(folder):
    """Return the CSV files as the sqlite3 shell's `.import` loads them: all as text."""
    connection = sqlite3.connect(":memory:")
    for path in folder.glob("*.csv"):
        header, *rows = csv.reader(path.read_text("utf-8").splitlines())
        columns = ", ".join(f'"{each}" TEXT' for each in header)
        connection.execute(f'CREATE TABLE "{path.stem}" ({columns})')
        marks = ", ".join("?" * len(header))
        connection.executemany(f'INSERT INTO "{path.stem}" VALUES ({marks})', rows)
    return connection


def run(database, connection, meaning):
    rows = connection.execute(database.write(meaning, "sql"))
    return [row[-1] for row in rows if row[-1] is not None]


def assert_equal_answers(database, connection, count, depth=3):
    meanings = RandomMeanings(database, random.Random(1))
    for meaning in (meanings(depth) for _ in range(count)):
        [ours] = database.answers([meaning])
        assert same_answer(run(database, connection, meaning), ours.items), database.write(meaning)


@pytest.fixture(scope="module")
def untidy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("untidy")
    for name, rows in TABLES.items():
        with (folder / f"{name}.csv").open("w", newline="") as file:
            csv.writer(file).writerows(rows)
    with closing(imported(folder)) as connection:
        yield open_database(folder), connection


@pytest.mark.parametrize("example", ["shop", "airline"])
def test_sqlite_agrees_with_the_executor_on_csv_files(example):
    folder = ROOT / "examples" / example / "tables"
    with closing(imported(folder)) as connection:
        assert_equal_answers(open_database(folder), connection, 150)


def test_sqlite_agrees_with_the_executor_on_a_real_database(restaurants):
    path = restaurants / "restaurants.sqlite"
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as connection:
        assert_equal_answers(open_database(path), connection, 25, depth=2)


def test_sqlite_agrees_with_the_executor_on_untidy_cells(untidy):
    assert_equal_answers(*untidy, 150)


@pytest.mark.parametrize(
    ("form", "answer"),
    [
        (
            "smallest_one(each(maker(all), sum(price_1(maker_2(it)))))",
            [TABLES["makers"][1][1], "Twin"],
        ),
        ("fewest(maker(maker_1(tool(all))))", ["Idle"]),
        ("exclude(tool(all), greater(price, 0.15))", ["Awl", "Die"]),
        ("exclude(tool(all), maker_2(active(all)))", ["Cog", "Die", "Eye"]),
        ("made_2(2010)", ["Bit", "Cog"]),
        ("at_most(made, date('2010-01-01'))", ["Awl", "Bit"]),
        ("count(makerid(twin))", [2]),
        ("maker_2(makerid('O\\'Neil\"; DROP TABLE makers; --'))", ["Awl", "Bit"]),
    ],
)
def test_ties_zeros_unknowns_years_namesakes_and_quotes(untidy, form, answer):
    database, connection = untidy
    assert same_answer(run(database, connection, database.read(form)), answer)
    assert same_answer(database.query(form).items, answer)


def test_a_simple_question_is_a_simple_query(untidy):
    database, _ = untidy
    sql = database.write(database.read("count(makerid(idle))"), "sql")
    assert " ".join(sql.split()) == 'SELECT COUNT(*) FROM "makers" AS m WHERE m."name" = \'Idle\''


def test_a_database_with_lists_is_refused(geography):
    with pytest.raises(InputError, match="holds lists"):
        geography.write(geography.read("state(all)"), "sql")


def test_a_query_that_would_grow_past_the_limit_is_refused(untidy):
    database, _ = untidy
    meaning = database.read("largest_one(price_1(" * 25 + "tool(all)" + "))" * 25)
    with pytest.raises(InputError, match="limit"):
        database.write(meaning, "sql")


def test_sqlite_puts_full_names_together(tmp_path):
    (tmp_path / "members.csv").write_text(
        "first name,last name,age\nAnn,Lee,30\nAnn,Ng,40\n,Ng,50\nCy,n/a,60\n"
    )
    (tmp_path / "games.csv").write_text("winner,points\nAnn Ng,3\nAnn Ng,4\nCy,5\n")
    with closing(imported(tmp_path)) as connection:
        assert_equal_answers(open_database(tmp_path), connection, 60)
