"""Meanings that ask for a table: their spelling, their rows, their headers and their English."""

import random
from collections import Counter

import pytest

import ilp
from grammars.errors import FormError, InexpressibleError
from grammars.queries.layout import layout
from grammars.queries.normal import normalise
from ilp_prolog.executor import Executor
from tests.meanings import RandomTables

STAFF = """\
id,Name,Team,Pay,Bonus,Hired,remote,manager_id
1,Ann,Sales,50,5,2020-01-15 09:30,yes,
2,Bo,Sales,60,,2021-05-03 14:00,no,1
3,Cy,Repairs,30,3,2021-05-20 09:00,no,1
4,Di,Repairs,30,1,2023-07-01 17:45,,3
5,Bo,,20,2,2023-12-31 08:00,yes,3
"""
ALL = "staff(all)"

CASES = {
    f"table({ALL}, pay, desc(pay), limit(2))": (
        "the pay of each staff, top 2 by pay",
        ["Name", "Pay"],
        [["Bo", 60], ["Ann", 50]],
    ),
    f"table({ALL}, name(it), asc(pay), limit(2), asc(name(it)))": (
        "the staff, bottom 2 by pay, then by name, ascending",
        ["Name"],
        [["Bo"], ["Cy"]],
    ),
    f"table({ALL}, name(it), desc(pay), skip(1), limit(1))": (
        "the staff, only the one with the 2nd highest pay",
        ["Name"],
        [["Ann"]],
    ),
    f"table({ALL}, team_1, count, sum_of(pay), by(team_1))": (
        "the number of staff and the total pay for each team",
        ["Team", "number of staff", "total pay"],
        [["Repairs", 2, 60], ["Sales", 2, 110], [None, 1, 20]],
    ),
    f"table({ALL}, team_1, by(team_1), having(greater(average_of(pay), 40)))": (
        "each team of the staff, where the average pay is more than 40",
        ["Team"],
        [["Sales"]],
    ),
    f"table({ALL}, month(hired), count, by(month(hired)), desc(count), limit(1))": (
        "the number of staff for each month of hired, only the one with the highest number of "
        "staff",
        ["month of hired", "number of staff"],
        [["2021-05", 2]],
    ),
    f"table({ALL}, average_of(flag(remote)), median_of(pay), count_of(pay))": (
        "the share of staff whose remote is yes, the median pay and the number of different pays",
        ["share remote", "median pay", "number of different pays"],
        [[0.5, 30, 4]],
    ),
    f"table({ALL}, distinct(weekday(hired)), asc(weekday(hired)), limit(2))": (
        "the different weekdays of hired of the staff, bottom 2 by weekday of hired",
        ["weekday of hired"],
        [["Monday"], ["Wednesday"]],
    ),
    f"where(greater(pay, manager_1(pay)), {ALL})": (
        "the staff whose pay is more than the manager's pay",
        ["Name"],
        [["Bo"]],
    ),
    f"table(where(not(known(bonus)), {ALL}), plus(pay, bonus), flag(remote))": (
        "the pay plus bonus and remote of each staff whose bonus is missing",
        ["pay plus bonus", "remote"],
        [[None, "no"]],
    ),
    "where(starts_with(team_1, 'rep'), less(hour(hired), 12))": (
        'the staff whose hour of hired is less than 12 and whose team starts with "rep"',
        ["Name"],
        [["Cy"]],
    ),
    "intersection(at_least(hired, date('2021-05-01')), less(hired, date('2021-06-01')))": (
        "the staff whose hired is in May 2021",
        ["Name"],
        [["Bo"], ["Cy"]],
    ),
    "table(team_2(team(all)), name(it), team_1, desc(bonus), limit(1), within(team_1))": (
        "the name and team of each staff whose team is known, only the one with the highest bonus "
        "within each team",
        ["Name", "Team"],
        [["Cy", "Repairs"], ["Ann", "Sales"]],
    ),
    "whether(intersection(staffid('Ann'), greater(pay, 55)))": (
        "whether the staff Ann is a staff whose pay is more than 55",
        ["answer"],
        [["no"]],
    ),
    f"table({ALL}, pay, asc(hired), limit(1))": (
        "the pay of the staff with the earliest hired",
        ["Name", "Pay"],
        [["Ann", 50]],
    ),
    "union(greater(pay, 55), team_2(teamid('Repairs')))": (
        "the staff whose pay is more than 55 or whose team is Repairs",
        ["Name"],
        [["Bo"], ["Cy"], ["Di"]],
    ),
    f"table({ALL}, divide(sum_of(times(pay, is(team_2(teamid('Sales'))))), sum_of(pay)))": (
        "the share of the total pay from those whose team is Sales",
        ["share of the total pay from Sales"],
        [[0.5789473684211]],
    ),
    f"table({ALL}, team_1, times(divide(count, count({ALL})), 100), by(team_1))": (
        "the percentage of the number of staff for each team",
        ["Team", "percentage of the number of staff"],
        [["Repairs", 40], ["Sales", 40], [None, 20]],
    ),
    "pay_1(staffid('Bo'))": (
        "the pay of the staff Bo",
        ["Name", "Pay"],
        [["Bo (5)", 20], ["Bo (2)", 60]],
    ),
    "staffid('Bo')": ("the staff Bo", ["id", "Name"], [[2, "Bo"], [5, "Bo"]]),
}


@pytest.fixture(scope="module")
def staff(tmp_path_factory):
    path = tmp_path_factory.mktemp("staff") / "staff.csv"
    path.write_text(STAFF)
    return ilp.open_database(path)


@pytest.mark.parametrize("form", CASES)
def test_a_table_has_its_english_its_headers_and_its_rows(staff, form):
    english, columns, rows = CASES[form]
    meaning = staff.read(form)
    table = staff.answer(meaning).table
    assert staff.write(meaning, "english") == english
    assert table.columns == columns
    assert table.rows == rows
    assert staff.read(staff.write(meaning)) == meaning


@pytest.mark.parametrize("form", CASES)
def test_prolog_and_sql_give_the_same_rows(staff, form):
    table = [layout(staff.read(form))]
    [ours], [theirs] = Executor(staff.signature, staff.facts).rows(table), staff.world.rows(table)
    assert Counter(ours) == Counter(theirs)


def test_the_flat_answer_is_the_last_column_asked_for(staff):
    answer = staff.query(f"table({ALL}, team_1, count, sum_of(pay), by(team_1), desc(sum_of(pay)))")
    assert answer.items == [20, 60, 110]
    assert [(row.name, row.value) for row in answer.rows] == [
        ("Sales", 110),
        ("Repairs", 60),
        (None, 20),
    ]
    assert staff.query(f"whether({ALL})").items == ["yes"]


def test_the_capital_of_each_state_shows_the_state(geography):
    answer = geography.query("capital_1(next_to_2(stateid('washington')))")
    assert answer.table.rows == [["idaho", "boise"], ["oregon", "salem"]]
    assert answer.items == ["boise", "salem"]


def test_random_tables_are_read_as_they_are_written(geography, staff):
    for database in geography, staff:
        meanings, signature = RandomTables(database, random.Random(1)), database.signature
        for meaning in (meanings() for _ in range(60)):
            again = database.read(database.write(meaning))
            assert normalise(again, signature) == normalise(meaning, signature)
            assert database.write(meaning, "english")
            assert database.answer(meaning).table.columns


def test_a_database_keeps_symbols_that_are_spelled_like_operators(tmp_path):
    (path := tmp_path / "table.csv").write_text(
        "who,year,month,whether,median\nAl,3,4,x,5\nBo,5,6,y,8\n"
    )
    database = ilp.open_database(path)
    assert database.query("table(whether_2(whether(all)))").items == ["Al", "Bo"]
    assert database.query("table(table(all), year, plus(month, median))").items == [9, 14]
    for form, items in ("Whether(table(all))", ["yes"]), ("Median(median_1(all))", [6.5]):
        assert database.query(database.write(database.read(form))).items == items


@pytest.mark.parametrize(
    ("form", "message"),
    [
        (f"table({ALL}, pay, count)", "only its keys and summaries"),
        (f"table({ALL}, pay, limit(2))", "need an order"),
        (f"table({ALL}, pay, asc(pay), limit(0))", "a whole number from 1"),
        (f"table({ALL}, sum(pay))", r"write sum_of\(pay\)"),
        (f"table({ALL}, year(pay))", "'year' expects date here, not number"),
        (f"table({ALL}, plus(pay))", "takes two arguments, not 1"),
        (f"table({ALL}, sum_of(count))", "A summary belongs in"),
        (f"table({ALL}, pey)", "Did you mean 'pay'"),
        (f"where(plus(pay, 1), {ALL})", "expects yes/no"),
        (f"count(table({ALL}, pay))", "not table"),
        ("table(team(all), pay)", "expects staff here, not team"),
    ],
)
def test_an_ill_typed_table_is_refused_with_a_place(staff, form, message):
    with pytest.raises(FormError, match=f"{message}.*column"):
        staff.read(form)


@pytest.mark.parametrize("notation", ["prolog", "lambda"])
@pytest.mark.parametrize(
    "form", [f"table({ALL}, pay)", "median(pay_1(all))", "less(year(hired), 5)"]
)
def test_the_other_notations_say_why_they_cannot_write_it(staff, notation, form):
    with pytest.raises(InexpressibleError, match="no way to write a"):
        staff.write(staff.read(form), notation)


def test_cells_are_shown_as_stored_and_sorted_as_understood(tmp_path):
    (path := tmp_path / "ships.csv").write_text(
        "name,built,afloat\nA,3 Feb 1990,Y\nB,1 Mar 1980,N\n"
    )
    answer = ilp.open_database(path).query(
        "table(ship(all), name(it), flag(afloat), built, asc(built))"
    )
    assert answer.table.rows == [["B", "N", "1 Mar 1980"], ["A", "Y", "3 Feb 1990"]]
    assert answer.items == ["1980-03-01", "1990-02-03"]


def test_a_description_defines_an_attribute_by_a_measure(tmp_path):
    (tmp_path / "staff.csv").write_text(STAFF)
    (tmp_path / "ilp.toml").write_text(
        '[attributes.income]\nmeans = "plus(pay, bonus)"\n'
        '[properties.rich]\nmeans = "greater(income, 50)"\n'
    )
    database = ilp.open_database(tmp_path)
    assert database.query("table(rich(all), income)").table.rows == [["Ann", 55]]
    assert database.query("sum(income_1(team_2(teamid('Repairs'))))").items == [64]
