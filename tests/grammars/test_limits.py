"""A short form may be a deep or a large tree. It is refused, or else handled in full."""

import pytest

from grammars.errors import FormError
from grammars.queries.notations import WRITERS


def nested(pattern, times):
    form = "state(all)"
    for _ in range(times):
        form = pattern.format(form)
    return form


CHAIN = ",".join(f"next_to(A{n},A{n + 1})" for n in range(450))
RANKINGS = "".join(f"largest(A{n + 1},(next_to(A{n},A{n + 1})," for n in range(28))


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ("answer(A," + "\\+ " * 2000 + "state(A))", "deeper than the limit of 64"),
        (f"answer(A0,({CHAIN}))", "deeper than the limit of 64"),
        (f"answer(A0,{RANKINGS}state(A28){'))' * 28})", "limit of 10,000 parts"),
        (f"answer(A,top({'9' * 5000},B,(state(A),area(A,B))))", "too large"),
    ],
    ids=["negations", "chain", "rankings", "places"],
)
def test_a_form_past_a_limit_is_refused(geography, form, message):
    with pytest.raises(FormError, match=message):
        geography.read(form)


@pytest.mark.parametrize(
    "form",
    [
        nested("most(state(next_to_2({})))", 20),
        nested("greater(count(intersection({}, next_to_2(it))), 1)", 20),
        nested("each(state(all), largest(intersection({}, next_to_2(it))))", 20),
        f"answer(A,({','.join(['state(A)'] * 1100)}))",
    ],
    ids=["most", "counts", "groups", "conjuncts"],
)
def test_a_form_within_the_limits_is_answered_and_written(geography, form):
    meaning = geography.read(form)
    assert geography.answer(meaning).items
    assert all(geography.write(meaning, notation) for notation in WRITERS)
