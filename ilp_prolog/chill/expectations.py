"""Which slots and links to expect in a sentence, going by all of its words.

An induced inventory offers hundreds of reductions in one state, and the parser sees only the words
nearby. So a logistic model grades each slot and link beforehand. The unlikely ones are not tried,
and control rules can read the grade of the rest.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

import numpy as np

from grammars.bag_of_words import BagOfWords, Numbers, fit, frequent, indicators
from grammars.sentence import Sentence

GRADES = (-5.5, -4.0, -2.5, -1.0, 0.5, 2.0)  # The log odds at which the grades 1 to 6 begin.
RATE = 0.25
FOLDS = 3

Grades = dict[str, int]


def learn_expectations(
    sentences: Sequence[Sentence], needed: Sequence[Collection[str]]
) -> BagOfWords:
    """Return the model of which labels each sentence's trees have."""
    labels = frequent(needed, 1)
    having = indicators(needed, labels)

    def errors(scores: Numbers, batch: Any) -> Numbers:
        found: Numbers = 1 / (1 + np.exp(-scores.clip(-30, 30))) - having[batch]
        return found

    return fit(sentences, list(labels), errors, RATE)


def grades(model: BagOfWords, sentence: Sentence) -> Grades:
    """Return the grade of each label that the model knows. One of 0 is not to be tried."""
    scores = model.scores(sentence)
    return dict(zip(scores, np.digitize(list(scores.values()), GRADES).tolist(), strict=True))


def held_out_grades(
    sentences: Sequence[Sentence], needed: Sequence[Collection[str]]
) -> Iterator[Grades]:
    """Yield each sentence's grades by a model that has not seen it. What it needs is tried."""
    models = []
    for fold in range(FOLDS):
        others = [n for n in range(len(sentences)) if n % FOLDS != fold]
        models.append(
            learn_expectations([sentences[n] for n in others], [needed[n] for n in others])
        )
    for number, (sentence, labels) in enumerate(zip(sentences, needed, strict=True)):
        found = grades(models[number % FOLDS], sentence)
        yield found | {each: 1 for each in labels if found.get(each) == 0}
