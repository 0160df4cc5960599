"""The training pairs inside Prolog, and the passes that are made over them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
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
from ilp_prolog.chill.machine import Machine, read_rule
from ilp_prolog.chill.model import OPERANDS, Condition, Rule

T = TypeVar("T")

BATCH = 20  # Examples in one call of Prolog, during which Ctrl-C and progress bars wait.
EXAMPLES_A_PART = 200  # So many give a few thousand rules, which is enough for one reply.

Classes = dict[str, tuple[str, ...]]


class Corpus:
    """Examples, numbered in order, in a machine whose lexicon and rules the caller sets.

    Only those whose numbers the caller puts in `trusted` are learned from.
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

    def practise(self, stage: str, epochs: int, *, growing: bool, most: int | None = None) -> None:
        """Update the weights after each example. While `growing`, updates may add short rules.

        It stops after the `most` examples.
        """
        self._call("start_weighting", "growing" if growing else "fixed")
        count = len(self.trusted)
        turns = [n for _ in range(epochs) for n in self._random.sample(self.trusted, count)][:most]
        for batch in self._batches(stage, turns):
            self._call("practise", list(batch))

    def induce(self, trace: Callable[[str], None] | None) -> tuple[Classes, list[Rule]]:
        """Return the invented predicates and the rules that the control examples give."""
        names: dict[tuple[str, ...], str] = {}

        def condition(test: Any, slot: str, value: Any) -> Condition:
            if test == "in":
                value = names.setdefault(tuple(value), f"class_{len(names) + 1}")
            return slot, test, value

        rules = []
        for (operator,) in self._batches("Inducing rules", self._call("defined_operators"), 1):
            kind, *operands = operator
            seed = self._random.getrandbits(30)
            clauses, events = self._call("induce", tuple(operator), seed, trace is not None)
            if trace:
                for event in events:
                    trace(event_line(operator, event))
            head = [condition("is", *each) for each in zip(OPERANDS[kind], operands, strict=True)]
            rules += [Rule(kind, (*head, *(condition(*x) for x in body))) for body in clauses]
        return {name: members for members, name in names.items()}, rules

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
