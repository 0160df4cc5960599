"""What sets of clauses mean, whatever the weights."""

import random
import shutil
from datetime import date

import pytest

import ilp
from grammars.queries.checking import check
from grammars.queries.clauses.assembly import assemble
from grammars.queries.clauses.joins import Joins
from grammars.queries.clauses.vocabulary import BY_NAME, OPERATORS, Clause, Value
from grammars.queries.meaning import Literal, Name, Text
from grammars.sentence import Period
from ilp.general.judge import prepared


@pytest.fixture(scope="module")
def schema(store):
    return prepared(store.model)[0].schema


def clause(text, position, schema):
    name, *rest = text.split(maxsplit=2)
    operator = BY_NAME[name]
    column = next(c for c in schema.columns if str(c) == rest[0]) if operator.kinds else None
    value = None
    if operator.argument == "text":
        value = Value(Text(rest[-1]))
    elif operator.argument != "none":
        is_number = rest[-1].isdigit()
        value = Value(Literal(int(rest[-1])) if is_number else Name(column.value_type, rest[-1]))
    return Clause(operator, column, value, position, position + 1)


def meanings(text, schema):
    clauses = [clause(each, n, schema) for n, each in enumerate(text.split("; "))]
    return [each.meaning for each in assemble(clauses, schema, Joins(schema))]


@pytest.mark.parametrize(
    ("clauses", "rows"),
    [
        ("show products.category", [["camping"], ["climbing"], ["kitchen"]]),
        ("sum orders.amount; show customers.city", [["Leeds", 430], ["York", 40]]),
        (
            "show customers.name; count orders.*",
            [["Alder Finch", 3], ["Birch Wren", 1], ["Cedar Rook", 1], ["Damson Teal", 0]],
        ),
        ("show products.name; bottom_count orders.*", [["Kettle"]]),
        ("show customers.name; without orders.*", [["Damson Teal"]]),
        ("count customers.*; with orders.*", [[3]]),
        ("sum customers.age; equal products.category camping", [[61]]),
        ("count customers.*; greater_count orders.* 1", [[1]]),
        ("count customers.*; without orders.*; at_least_count orders.* 2", [[3]]),
        ("count products.category; greater_count products.* 1", [[1]]),
        ("count customers.*; equal customers.city York; equal customers.city Hull", [[2]]),
        ("count customers.*; equal customers.city York; or; less customers.age 30", [[2]]),
        ("count customers.*; equal customers.city York; or; above_average customers.age", [[2]]),
        (
            "show customers.name; both; equal products.name Rope; equal products.name Lamp",
            [["Alder Finch"]],
        ),
        (
            "show customers.name; equal products.name Rope; without orders.*; "
            "equal products.name Lamp",
            [["Birch Wren"]],
        ),
        (
            "show products.name; both; equal products.tags sale; equal products.tags family",
            [["Kettle"]],
        ),
        ("show products.name; top products.price; rank 2", [["Rope"]]),
        (
            "show products.name; top products.price; group products.category",
            [["camping", "Tent"], ["climbing", "Rope"], ["kitchen", "Kettle"]],
        ),
        ("average products.price; top products.weight_g; limit 2", [[120]]),
        ("sum products.price; times orders.quantity", [[470]]),
        ("percent orders.*; yes orders.paid", [[60]]),
        (
            "share orders.*; equal customers.city Leeds; whole customers.city; yes orders.paid",
            [[0.75]],
        ),
        ("year orders.order_date; sum orders.amount", [[2025, 280], [2026, 190]]),
        (
            "show customers.name; exceeds customers.age; than customers.referrer_id.age",
            [["Birch Wren"]],
        ),
        (
            "show products.name; exceeds products.price; than products.price; "
            "equal products.name Rope",
            [["Tent"]],
        ),
        ("show customers.referrer_id.name", [["Alder Finch"], ["Birch Wren"]]),
        ("whether; equal customers.city Hull; with orders.*", [["no"]]),
        ("count customers.*; missing customers.referrer_id", [[1]]),
        ("show products.name; starts_with products.name k", [["Kettle"]]),
        (
            "show customers.city; top_sum orders.amount; limit 2; count orders.*",
            [["Leeds", 430, 4], ["York", 40, 1]],
        ),
    ],
)
def test_clauses_give_their_table(store, schema, clauses, rows):
    assert store.database.answer(meanings(clauses, schema)[0]).table.rows == rows


@pytest.mark.parametrize(
    "clauses",
    [
        "top products.price",
        "average orders.amount; show orders.order_id",
        "show products.name; limit 3",
        "show products.name; or; equal products.category camping",
        "count orders.*; yes orders.paid; no orders.paid",
        "sum customers.age; count orders.*; show products.category",
    ],
)
def test_some_clauses_have_no_meaning(schema, clauses):
    assert meanings(clauses, schema) == []


def random_clause(rng, position, schema):
    operator = rng.choice([each for each in OPERATORS if each.action != "unknown"])
    if position == 0:
        operator = BY_NAME[rng.choice(["show", "count", "sum", "max"])]
    column = rng.choice([c for c in schema.columns if c.kind in operator.kinds] or [None])
    constant = Text("e") if operator.argument == "text" else Literal(rng.choice([1, 2, 40]))
    if operator.argument == "cell" and column.kind == "text":
        constant = Name(column.value_type, rng.choice(column.commonest))
    if operator.argument == "cell" and column.kind == "date":
        constant = rng.choice([Literal(2026), Period(date(2026, 5, 1), date(2026, 5, 31))])
    value = None if operator.argument == "none" else Value(constant)
    return Clause(operator, column, value, position, position + 1)


def test_any_clauses_give_meanings_that_are_well_typed_run_and_read_back(store, schema):
    rng, joins, database, count = random.Random(0), Joins(schema), store.database, 0
    for _ in range(6000):
        clauses = [random_clause(rng, n, schema) for n in range(rng.randint(1, 5))]
        for each in assemble(clauses, schema, joins):
            check(each.meaning, database.signature)
            again = database.query(database.write(each.meaning))
            assert database.answer(each.meaning).table == again.table
            assert database.write(each.meaning, "english")
            count += 1
    assert count > 500


def test_partners_are_reached_through_a_table_of_more_columns(folder, tmp_path):
    shutil.copytree(folder, tmp_path / "store")
    (tmp_path / "store" / "cards.csv").write_text("customer_id,points\n1,10\n3,30\n")
    parser = ilp.load(db=tmp_path / "store")
    found = meanings("show cards.*; count orders.*", prepared(parser.model)[0].schema)
    assert sorted(row[-1] for row in parser.database.answer(found[0]).table.rows) == [1, 3]
