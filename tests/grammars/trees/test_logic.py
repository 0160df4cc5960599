"""Lambda calculus and Prolog goals, with no signature."""

import pytest

from grammars.errors import FormError
from grammars.trees.lambda_notation import LambdaNotation
from grammars.trees.prolog_notation import PrologNotation, solutions

LAMBDA, PROLOG = LambdaNotation(), PrologNotation()
FACTS = {
    "job": [("a",), ("b",), ("c",)],
    "loc": [("a", "austin"), ("b", "austin"), ("c", "'san jose'")],
    "req_exp": [("a", "2")],
}


def test_names_of_variables_and_the_order_of_conjuncts_do_not_matter():
    form = "(lambda $0 e (exists $1 (and (= (fare $1) $0) (from $1 denver:ci))))"
    same = LAMBDA.read("(lambda $v e (exists x (and (from x denver:ci) (= (fare x) $v))))")
    assert LAMBDA.write(same) == form
    assert LAMBDA.read(form.replace("(fare $1) $0", "(fare $0) $1")) != same


def test_a_variable_must_be_bound():
    with pytest.raises(FormError, match=r"bound variable but found '\$1'"):
        LAMBDA.read("(lambda $0 e (flight $1))")
    assert not LAMBDA.is_well_formed(LAMBDA.read("(lambda $0 e (flight $0))").children[0])


@pytest.mark.parametrize(
    ("form", "answer"),
    [
        ("answer(J, (job(J), loc(J, L), const(L, 'austin')))", ["a", "b"]),
        ("answer(J, (\\+ req_exp(J), job(J)))", ["b", "c"]),
        ("answer(J, (job(J), \\+ (loc(J, L), const(L, austin))))", ["c"]),
        ("answer(L, (loc(J, L), \\+ req_exp(J)))", ["austin", "san jose"]),
        ("answer(J, (job(J), (req_exp(J, 2) ; loc(J, 'san jose'))))", ["a", "c"]),
        ("answer(J, (job(J), loc(J, L), const(L, atlantis)))", []),
    ],
)
def test_a_goal_is_written_back_and_solved(form, answer):
    term = PROLOG.read(form)
    assert PROLOG.read(PROLOG.write(term)) == term
    assert solutions(term, FACTS) == answer
