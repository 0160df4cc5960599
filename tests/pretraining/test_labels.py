"""From SQL to clauses, and the sum over their words."""

import math
import random
from itertools import permutations

import numpy as np
import pytest

from pretraining.labels import UnlabelledError
from pretraining.questions import Spider, Subject
from pretraining.sql_labels import read_sql
from pretraining.variations import opposite
from tests.conftest import ROOT, shared


@pytest.fixture(scope="module")
def shop():
    return Subject("shop", ROOT / "examples" / "shop" / "tables")


@pytest.mark.parametrize(
    ("sql", "clauses"),
    [
        ("SELECT count(*) FROM parts WHERE Material = 'brass'", "count *; equal Material"),
        (
            "SELECT part_name FROM parts ORDER BY unit_price DESC LIMIT 3",
            "show part_name; top unit_price; limit",
        ),
        (
            "SELECT Material FROM parts GROUP BY Material HAVING avg(unit_price) > 5",
            "show Material; group Material; greater_average unit_price",
        ),
        (
            "SELECT part_name FROM parts WHERE part_id NOT IN (SELECT part_id FROM orders)",
            "show part_name; without *",
        ),
        (
            "SELECT part_name FROM parts WHERE unit_price < (SELECT avg(unit_price) FROM parts)",
            "show part_name; below_average unit_price",
        ),
    ],
)
def test_sql_is_read_as_clauses(shop, sql, clauses):
    firsts = [each.choices[0] for each in read_sql(sql, shop.schema).labels]
    assert "; ".join(f"{o} {c.header if c else ''}".strip() for o, c in firsts) == clauses


def test_sql_that_no_clause_can_say_is_refused(shop):
    with pytest.raises(UnlabelledError):
        read_sql("SELECT length(part_name) FROM parts", shop.schema)


def test_the_clauses_of_most_of_a_databases_questions_give_their_rows():
    spider = Spider(shared("spider"))
    subject = spider.subject("farm")
    examples = [each for each in spider.examples("validation") if each["db"] == "farm"]
    questions = [spider.labelled("spider", each, subject) for each in examples]
    assert sum(q.source == "spider" and bool(q.labels) for q in questions) > 0.9 * len(questions)
    first = next(each for each in questions if "in ascending order" in each.text)
    turned = opposite(first, subject.features(first.text))
    assert "in descending order" in turned.text
    assert "descending" in [label.choices[0][0].action for label in turned.labels]


def test_the_labels_odds_are_summed_over_all_ways_to_give_them_words():
    torch = pytest.importorskip("torch", reason="the pretraining extra is not installed")
    from pretraining.lessons import Lesson, right_odds

    rng = random.Random(0)
    odds = np.array([rng.gauss(0, 2) for _ in range(15)]).reshape(1, 5, 3, 1)
    lesson = Lesson("", "", "abcde", {}, [[(w, c, 0) for w in range(5)] for c in range(3)])
    ways = (sum(odds[0, w, c, 0] for c, w in enumerate(p)) for p in permutations(range(5), 3))
    expected = math.log(sum(map(math.exp, ways)))
    assert right_odds(torch.tensor(odds), [lesson]).item() == pytest.approx(expected)
