import gc
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ilp
from ilp.answers import same_answer
from ilp_prolog import bridge
from ilp_prolog.terms import read_facts

TEAMS = """\
name,town,points,founded
Ants,Ely,3,2001-05-01
Bees,Ely,3,1999-12-31
Cats,Rye,1,2001-01-01
Dogs,Rye,,
Eels,Wem,0.1,2010-06-30
"""


@pytest.fixture(scope="module")
def teams(tmp_path_factory):
    path = tmp_path_factory.mktemp("teams") / "teams.csv"
    path.write_text(TEAMS)
    return ilp.open_database(path)


def test_all_880_forms_give_their_answers(geobase, geo880):
    wrong = [
        x["id"] for x in geo880 if not same_answer(geobase.query(x["form"]).items, x["answer"])
    ]
    assert (len(geo880), wrong) == (880, [])


@pytest.mark.parametrize(
    ("form", "answer"),
    [
        ("largest_one(points_1(team(all)))", ["Ants", "Bees"]),
        ("smallest_one(points_1(team(all)))", ["Eels"]),
        ("top(3, points_1(team(all)))", ["Ants", "Bees", "Cats"]),
        ("bottom(3, points_1(team(all)))", ["Ants", "Bees", "Cats", "Eels"]),
        ("sum(points_1(team(all)))", [7.1]),
        ("average(points_1(town_2(townid('Rye'))))", [1]),
        ("sum(points_1(teamid('Dogs')))", []),
        ("less(points, 2)", ["Cats", "Eels"]),
        ("exclude(team(all), less(points, 2))", ["Ants", "Bees", "Dogs"]),
        ("founded_2(2001)", ["Ants", "Cats"]),
        ("greater(founded, date('2001-01-01'))", ["Ants", "Eels"]),
        ("min(founded_1(all))", ["1999-12-31"]),
        ("fewest(town(town_1(team(greater(points, 2)))))", ["Rye", "Wem"]),
        ("each(town(all), sum(points_1(town_2(it))))", [0.1, 1, 6]),
        ("each(town(all), smallest_one(founded_1(town_2(it))))", ["Bees", "Cats", "Eels"]),
        ("greater(points, points_1(teamid('Dogs')))", []),
        ("count(union(teamid('Ants'), town_2(townid('Ely'))))", [2]),
    ],
)
def test_ties_unknowns_dates_and_groups(teams, form, answer):
    assert teams.query(form).items == answer


@pytest.mark.parametrize(
    ("form", "rows"),
    [
        ("bottom(2, points_1(team(all)))", [("Eels", 0.1), ("Cats", 1)]),
        ("team(top(2, founded_1(all)))", [("Eels", "2010-06-30"), ("Ants", "2001-05-01")]),
        ("top(2, each(town(all), sum(points_1(town_2(it)))))", [("Ely", 6), ("Rye", 1)]),
    ],
)
def test_the_top_few_are_shown_best_first_with_their_values(teams, form, rows):
    answer = teams.query(form)
    assert [(row.name, row.value) for row in answer.rows] == rows
    assert answer.items == sorted(name for name, _ in rows)


def test_geobase_opens_without_a_note(geobase):
    assert not geobase.notes


def test_threads_share_the_one_prolog(geography):
    forms = [f"count(city(greater(population, {n * 5000})))" for n in range(200)]
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(geography.query, forms))
    assert answers == list(map(geography.query, forms))


def test_a_thread_leaves_no_prolog_engine_behind(geography):
    engines = ("bridge", "statistics", "threads")
    before = bridge.call(*engines)
    for _ in range(10):
        with ThreadPoolExecutor(1) as pool:
            assert pool.submit(geography.query, "count(state(all))").result().items == [51]
    assert bridge.call(*engines) <= before + 1  # Prolog may have started its collector's thread.


def test_a_hard_goal_does_not_keep_its_stacks():
    assert len(bridge.call("bridge", "numlist", 1, 1_500_000)) == 1_500_000
    assert bridge.call("bridge", "statistics", "stack") < 32_000_000


def test_a_working_directory_that_prolog_cannot_spell_is_blamed(tmp_path):
    (folder := tmp_path / os.fsdecode(b"caf\xe9")).mkdir()
    command = [sys.executable, "-m", "ilp", "query", "state(all)"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 2
    assert done.stderr.startswith("Error: SWI-Prolog cannot start in a working directory")


@given(st.text(st.characters(exclude_categories=["Cn", "Cs"], exclude_characters="\0")))
def test_any_text_crosses_the_bridge_as_text(text):
    assert bridge.call("bridge", "=", [text, ("f", text)]) == [text, ["f", text]]


def test_a_dropped_database_leaves_no_facts_behind():
    database = ilp.open_database()
    database.query("capital(all)")
    fact = (
        ":",
        database.world._module,
        ("fact2 capital", 0, database.facts.pairs("capital")[0][1]),
    )
    count = ("bridge", "aggregate_all", "count", fact)
    assert bridge.call(*count) == 1
    del database
    gc.collect()
    assert bridge.call(*count) == 0


def test_a_file_of_facts_is_read_and_never_run(tmp_path):
    path, trace = tmp_path / "facts.pl", tmp_path / "ran"
    path.write_text(
        f":- tell('{trace}'), told.\nlikes(zoë, [1, 2.5]).\nx(Y) :- halt(Y).\n", "utf-8"
    )
    facts, notes = read_facts(path)
    assert [(each.line, each.name, each.arguments) for each in facts] == [
        (2, "likes", ["zoë", [1, 2.5]])
    ]
    assert len(notes) == 2
    assert not trace.exists()
