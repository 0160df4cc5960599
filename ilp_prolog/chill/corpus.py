"""The training pairs inside Prolog, and the passes that are made over them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count
from random import Random
from typing import Any, TypeVar

from msgspec.structs import replace

from grammars.bag_of_words import BagOfWords
from grammars.language import Language
from grammars.parse import Node, Progress, Term
from grammars.sentence import Sentence
from ilp_prolog.chill.examples import Example
from ilp_prolog.chill.expectations import held_out_grades, learn_expectations
from ilp_prolog.chill.listing import event_line
from ilp_prolog.chill.machine import SCALE, Machine, read_rule
from ilp_prolog.chill.model import OPERANDS, Condition, Rule
from ilp_prolog.chill.rounds import Clause, Round

T = TypeVar("T")

BATCH = 20  # Examples in one call of Prolog, during which Ctrl-C and progress bars wait.
EXAMPLES_A_PART = 200  # So many give a few thousand rules, which is enough for one reply.

Operator = tuple[Any, ...]
"""A kind and its operands, as ("introduce", "max"). A kind alone stands for all of that kind."""


@dataclass(frozen=True)
class Pace:
    """How weights are updated. While `growing`, an update may add short rules.

    `rate` is a weight's first step. Right parses must win by `head_start`, which keeps learning
    going for a while after the training set is parsed correctly.
    """

    rate: float
    head_start: float
    growing: bool = False


class Corpus:
    """Examples, numbered in order, in a machine whose lexicon and rules the caller sets.

    Only those whose numbers the caller puts in `trusted` are learned from. `classes` has the
    members of each predicate that was invented.
    """

    def __init__(
        self,
        pairs: Sequence[tuple[Sentence, Term]],
        language: Language,
        machine: Machine,
        random: Random,
        progress: Progress,
    ) -> None:
        self._machine, self._random, self._progress = machine, random, progress
        self.trusted: list[int] = []
        self.classes: dict[str, tuple[str, ...]] = {}
        self.examples = [
            Example(*pair, language, machine.links)
            for batch in self._batches("Reading examples", pairs)
            for pair in batch
        ]
        self.expectations = BagOfWords()
        grades: list[Mapping[str, int]] = [{}] * len(pairs)
        if machine.inventory.is_induced:
            sentences, needed = [s for s, _ in pairs], [each.labels for each in self.examples]
            self.expectations = learn_expectations(sentences, needed)
            grades = list(held_out_grades(sentences, needed))
        for numbers in self._batches("Loading examples", range(len(pairs))):
            self._call("add_examples", [self._term(each, grades[each]) for each in numbers])

    def analyse(self, stage: str) -> list[Node | None]:
        """Return the best tree of each meaning, where any word may stand for any of its symbols."""
        return self._trees(stage, "analyse")

    def collect(self) -> list[Node | None]:
        """Return the best tree of each meaning by the lexicon, and keep its control examples."""
        self._call("start_collecting", self.trusted)
        return self._trees("Collecting control examples", "collect")

    def collect_rivals(self) -> None:
        """Add the steps of wrong parses to the control examples, as negative ones."""
        for batch in self._batches("Collecting wrong steps", self.trusted):
            self._call("collect_rivals", list(batch))

    def practise(self, stage: str, epochs: int, pace: Pace, most: int | None = None) -> None:
        """Update the weights after each example, but stop after the `most` examples."""
        sizes = (round(each * SCALE) for each in (pace.rate, pace.head_start))
        self._call("start_weighting", ("pace", "growing" if pace.growing else "fixed", *sizes))
        size = len(self.trusted)
        turns = [n for _ in range(epochs) for n in self._random.sample(self.trusted, size)][:most]
        for batch in self._batches(stage, turns):
            self._call("practise", list(batch))

    def operators(self) -> list[Operator]:
        """Return the operators that have a positive example."""
        return list(map(tuple, self._call("defined_operators")))

    def induce(
        self, rounds: Mapping[Operator, list[Round]], trace: Callable[[str], None] | None
    ) -> list[Clause]:
        """Return the clauses that some rounds of covering give for each operator."""
        clauses: list[Clause] = []
        for (operator,) in self._batches("Inducing rules", list(rounds), 1):
            term = operator if len(operator) > 1 else operator[0]
            results = self._call("induce", term, rounds[operator])
            for (_, aim, *_), (kept, events) in zip(rounds[operator], results, strict=False):
                if trace:
                    for event in events:
                        trace(event_line(operator, aim == "against", event))
                stages = (body for what, body, *_ in events if what == "foil")
                clauses += (self._clause(operator, body, kept=True) for body in kept)
                clauses += (
                    self._clause(operator, body, kept=False)
                    for body in stages
                    if all(test != "in" for test, _, _ in body)
                )
        return clauses

    def unit_clauses(self) -> list[Rule]:
        """Return each positive control example as a clause, with nothing generalised."""
        return [
            self._clause(operator, body, kept=True).rule
            for operator in self.operators()
            for body in self._call("unit_clauses", operator)
        ]

    def _clause(self, operator: Operator, body: Sequence[Any], kept: bool) -> Clause:
        kind, *values = operator
        operands = zip(OPERANDS[kind], values, strict=False)
        head: tuple[Condition, ...] = tuple((slot, "is", value) for slot, value in operands)
        literals = (
            (slot, test, self._class_name(*value[1:]) if test == "in" else value)
            for test, slot, value in body
        )
        return Clause(Rule(kind, tuple(sorted({*head, *literals}))), head, kept)

    def _class_name(self, name: str, members: list[str]) -> str:
        """Return the name of an invented predicate, numbered if another begins alike."""
        names = chain([name], (f"{name}_{number}" for number in count(2)))
        own = tuple(members)
        return next(each for each in names if self.classes.setdefault(each, own) == own)

    def tallied_rules(self) -> list[Rule]:
        """Return the machine's rules, each with the control examples that it covers."""
        self._call("forget_tallies")
        for batch in self._batches("Counting what rules cover", range(len(self.examples))):
            self._call("tally", list(batch))
        parts, rules = 1 + len(self.examples) // EXAMPLES_A_PART, []
        for (part,) in self._batches("Listing rules", range(parts), 1):
            for rule, positives, negatives, number in self._call("tallied_rules", part, parts):
                text = "" if number < 0 else self.examples[number].sentence.text
                rules.append(
                    replace(read_rule(rule), positives=positives, negatives=negatives, example=text)
                )
        return sorted(rules, key=lambda rule: (rule.kind, rule.when))

    def _term(self, number: int, grades: Mapping[str, int]) -> Term:
        example = self.examples[number]
        wanted = [sense.symbol for sense in example.families if not sense.value]
        sentence = self._machine.sentence(example.sentence, grades)
        return ("example", number, sentence, example.gold(), wanted)

    def _trees(self, stage: str, predicate: str) -> list[Node | None]:
        return [
            None if reply == "none" else self._machine.tree(reply, self.examples[number].values)
            for batch in self._batches(stage, range(len(self.examples)))
            for number, reply in zip(batch, self._call(predicate, list(batch)), strict=True)
        ]

    def _batches(self, stage: str, items: Sequence[T], size: int = BATCH) -> Iterator[Sequence[T]]:
        for start in range(0, len(items), size):
            self._progress(stage, start, len(items))
            yield items[start : start + size]
        self._progress(stage, len(items), len(items))

    def _call(self, predicate: str, *arguments: object) -> Any:
        return self._machine.call("training", predicate, *arguments)
