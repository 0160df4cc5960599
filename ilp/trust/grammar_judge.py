"""Judges the readings of a user's grammar, of whose meanings nothing is known but their words."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from grammars.parse import Parse
from grammars.sentence import Sentence
from ilp.answering.judging import Judge, shares
from ilp.answering.readings import Doubt, Reading
from ilp.model import Model
from ilp.text.usage import Habits
from ilp.trust.confidence import LEAST_SHARE
from ilp.trust.doubts import RARELY

PARSES = 4  # That are weighed against each other. Several may share a meaning.
SURE_ENOUGH = 0.5
MOST_DOUBTS = 3


class _CheckedReading(Reading):
    """A reading whose words are held to their use in training."""

    @cached_property
    def doubts(self) -> list[Doubt]:
        sentence, model, nodes = self.sentence, self.model, self.parse.tree.by_word()
        present = {each.name for each in self.parse.tree.symbols()}
        named = {n for e in sentence.mentions if not e.guessed for n in range(e.start, e.end)}
        found = []
        for index, stem in enumerate(sentence.stems):
            habits, node = model.usage.get(stem, Habits()), nodes.get(index)
            if node:
                fine = bool(node.value) or habits.means(node.symbol.name)
            else:
                idle = habits.skipped > RARELY * habits.seen or any(map(habits.means, present))
                plain = (
                    index not in named and sentence.words[index] in model.language.function_words
                )
                fine = idle or plain or not sentence.words[index][-1].isalnum()
            if not fine:
                found.append(Doubt(index, index in named or stem in model.usage))
        return found


def evidence(reading: Reading, share: float) -> tuple[float, ...]:
    """Return 1, the log odds of a reading, its unknown words, and the other words in doubt.

    The last is the share of its symbols that stand on words which are not known to mean them.
    """
    share = min(max(share, LEAST_SHARE), 1 - LEAST_SHARE)
    unknown = sum(not each.known for each in reading.doubts)
    doubted = {each.index for each in reading.doubts}
    nodes = list(reading.parse.tree)[1:]
    return (
        1,
        math.log(share / (1 - share)),
        min(unknown, MOST_DOUBTS),
        min(len(doubted) - unknown, MOST_DOUBTS),
        sum(each.start in doubted for each in nodes) / len(nodes),
    )


@dataclass(frozen=True)
class GrammarJudge(Judge):
    """`weights` are the coefficients of a logistic model of being right, given the `evidence`."""

    weights: tuple[float, ...]

    def reading(self, model: Model, sentence: Sentence, parse: Parse) -> Reading:
        """Return the reading that a parse gives."""
        return _CheckedReading(model, sentence, parse)

    def weigh(self, model: Model, question: str) -> list[tuple[Reading, float]]:
        """Return a model's best parses, each with its share by their scores."""
        readings = list(islice(self.readings(model, question), PARSES))
        return list(zip(readings, shares([each.parse.score for each in readings]), strict=True))

    def confidence(self, reading: Reading, share: float) -> float:
        """Return the probability that a reading has the right form."""
        pairs = zip(self.weights, evidence(reading, share), strict=True)
        return 1 / (1 + math.exp(-sum(weight * value for weight, value in pairs)))

    def objection(self, reading: Reading, confidence: float, close: Sequence[Reading]) -> str:
        """Return why a reading should not be given, if it is more likely wrong than right."""
        if confidence >= SURE_ENOUGH:
            return ""
        unknown = [reading.sentence.words[each.index] for each in reading.doubts if not each.known]
        return f"{_unknown(unknown)}I am not sure what is meant. My best guess is: {reading.form}"

    def unparsed(self, model: Model, question: str) -> str:
        """Return why a sentence has no reading."""
        words = model.reader(question).words[1:]
        unknown = [each for each in words if each.isalpha() and not model.knows(each)]
        return f"{_unknown(unknown)}I found no form of the grammar in that."


def _unknown(words: Sequence[str]) -> str:
    listed = " or ".join(f"'{each}'" for each in list(dict.fromkeys(words))[:MOST_DOUBTS])
    return f"I don't know the word {listed}. " if words else ""


# Fitted by `python -m benchmarks.corpora --calibrate`, on held-out parts of training sentences.
CONSTRAINTS = GrammarJudge((0.5, 0.6, -0.7, -0.7, -2.0))
CHILL = GrammarJudge((0.0, 0.5, -0.7, -0.7, -2.0))
