"""More questions from each one: its opposite, one typed carelessly, one that cannot be answered."""

import re
from dataclasses import replace
from random import Random

import numpy as np

from constraints.general.features import Features
from grammars.queries.clauses.vocabulary import BY_NAME, Operator
from pretraining.labels import Label
from pretraining.questions import Labelled

EVIDENT = 0.6  # How surely a word must speak of a column, to be missed when the column is.

_WORDS = """ascending descending, increasing decreasing, asc desc, highest lowest, largest smallest,
    most least, maximum minimum, max min, more less, higher lower, larger smaller, above below,
    before after, oldest youngest, older younger, earliest latest, earlier later, longest shortest,
    longer shorter, heaviest lightest, best worst, top bottom, tallest shortest, biggest smallest,
    greatest smallest, greater smaller, bigger smaller, fewest most, fewer more, over under"""
_ACTIONS = """ascending descending, top bottom, max min, greater less, at_least at_most,
    above_average below_average, exceeds trails"""


def _opposites(pairs: str) -> dict[str, str]:
    listed = [pair.split() for pair in reversed(pairs.split(","))]
    return {one: other for pair in listed for one, other in (pair, pair[::-1])}


OPPOSITE_WORDS, OPPOSITE_ACTIONS = _opposites(_WORDS), _opposites(_ACTIONS)
_NEGATIONS = {"greater": "at_most", "less": "at_least"}
_THAN = re.compile(r"(?<!no )(?<!not )\b(\w+er than|more than|less than)")
_POLAR = re.compile(rf"\b({'|'.join(OPPOSITE_WORDS)})\b", re.IGNORECASE)


def careless(question: Labelled) -> Labelled:
    """Return a question without its capitals and its final mark."""
    return replace(question, text=question.text.lower().rstrip("?. "))


def opposite(question: Labelled, features: Features) -> Labelled | None:
    """Return a question with "lowest" for "highest" and so on, if each such word has its clause."""
    polar = [each for each in question.labels if each.choices[0][0].action in OPPOSITE_ACTIONS]
    places = [n for n, word in enumerate(features.question.folded) if word in OPPOSITE_WORDS]
    if not polar or len(polar) != len(places) or features.linked[places].max() > 0.95:
        return None

    def turned(operator: Operator) -> Operator:
        return replace(operator, action=OPPOSITE_ACTIONS[operator.action])

    labels = [
        replace(each, choices=tuple((turned(o), c) for o, c in each.choices))
        if each in polar
        else each
        for each in question.labels
    ]
    text = _POLAR.sub(lambda found: OPPOSITE_WORDS[found[0].lower()], question.text)
    return Labelled("opposite", text, labels)


def negated(question: Labelled, rng: Random) -> Labelled | None:
    """Return a question with "no more than" for "more than", if it has one such comparison."""
    strict = [each for each in question.labels if each.choices[0][0].action in _NEGATIONS]
    text, count = _THAN.subn(rf"{rng.choice(('no', 'not'))} \1", question.text)
    if count != 1 or len(strict) != 1:
        return None
    choices = tuple((replace(o, action=_NEGATIONS[o.action]), c) for o, c in strict[0].choices)
    labels = [replace(e, choices=choices) if e is strict[0] else e for e in question.labels]
    return Labelled("opposite", text, labels)


def with_column_hidden(question: Labelled, features: Features, rng: Random) -> Labelled | None:
    """Return the question as it would be if the database lacked a column that it speaks of."""
    columns = [
        column
        for label in question.labels
        for _, column in label.choices[:1]
        if column in features.columns and column and column.kind != "rows"
        if not (column.is_name or column.is_key or column.refers_to)
    ]
    if not columns:
        return None
    column = rng.choice(columns)
    kept = [each for each in question.labels if all(c is not column for _, c in each.choices)]
    place = features.columns.index(column)
    evident = features.mentioned[:, place] + features.valued[:, place] * (column.kind == "text")
    if evident.max() < EVIDENT:
        return None
    others = np.delete(features.mentioned, place, axis=1).max(axis=1)
    word = int((evident - others / 3).argmax())
    unknown = Label(((BY_NAME["unknown"], None),), typed=features.question.folded[word])
    hidden = [each for each in features.columns if each and each.header == column.header]
    return Labelled("hidden", question.text, [*kept, unknown], hidden=hidden)
