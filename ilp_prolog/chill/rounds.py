"""Which definitions are induced, and how their clauses become the pool that is weighed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import log
from random import Random

from msgspec.structs import replace

from ilp_prolog.chill.model import Condition, Rule

Round = tuple[object, ...]
"""One covering of an operator's examples, as `induction.pl` takes it."""

VIEWS = 8  # Each sees other slots, and so finds other reasons for the same steps.
MOST_LITERALS = 3  # In a weighted rule. Longer ones fit the training questions and no others.
MOST_KEPT = 2  # Of a clause's literals, in its generalisations.
FIRST_WEIGHT = 0.1  # Times the log odds of a rule's steps. Training leaves many weights near this.
UNSEEN = 2  # Steps of each sign that are added to the counts, so that rare rules start near zero.

_GUARDS = (("unit_size", 3), ("exception_size", 1.5), ("beam", 3), ("clauses", 100))
_POOLED = (("beam", 1), ("negation", False))  # Denials of rare words did harm, and read badly.
_FOR_OPERATOR = (("unit_size", 2), ("exception_size", 0.5), ("clauses", 12))
_AGAINST_OPERATOR = (("clauses", 12),)
_OF_KIND = (("clauses", 15),)


@dataclass(frozen=True)
class Induction:
    """The parts of induction, which can be turned off to measure what they give."""

    invention: bool = True
    generalisation: bool = True

    def guarding(self, random: Random) -> list[Round]:
        """Return the one round that gives an operator its guards."""
        return [self._round("for", "whole", _GUARDS, random)]

    def pooling(self, random: Random, of_kind: bool) -> list[Round]:
        """Return the rounds for and against an operator, or all the operators of a kind."""
        views = ["whole", *(("half", random.getrandbits(20)) for _ in range(VIEWS - 1))]
        aims = {"for": _FOR_OPERATOR, "against": _AGAINST_OPERATOR}
        return [
            self._round(aim, view, (*_POOLED, *(_OF_KIND if of_kind else options)), random)
            for view in views
            for aim, options in aims.items()
        ]

    def _round(self, aim: str, view: object, options: Sequence[object], random: Random) -> Round:
        own = [("arity", int(self.invention)), ("seed", random.getrandbits(20))]
        return ("round", aim, view, [*options, *own])


@dataclass(frozen=True)
class Clause:
    """A clause of an operator's definition. One that is not `kept` was a stage on the way."""

    rule: Rule
    operands: tuple[Condition, ...]
    kept: bool


def pool(clauses: Iterable[Clause]) -> list[Rule]:
    """Return the short clauses, and the generalisations that drop literals from the kept ones."""
    rules = (rule for clause in clauses for rule in _generalisations(clause))
    return list(dict.fromkeys(rule for rule in rules if 0 < len(rule.when) <= MOST_LITERALS))


def _generalisations(clause: Clause) -> Iterator[Rule]:
    yield clause.rule
    body = [each for each in clause.rule.when if each not in clause.operands]
    for count in range(MOST_KEPT + 1) if clause.kept else ():
        for some in combinations(body, count):
            yield Rule(clause.rule.kind, tuple(sorted((*clause.operands, *some))))


def with_first_weights(tallied: Sequence[Rule]) -> list[Rule]:
    """Return the shortest of the rules that cover alike, weighted by the steps that they cover."""
    distinct: dict[tuple[str, int, int, str], Rule] = {}
    for rule in sorted(tallied, key=lambda rule: len(rule.when)):
        distinct.setdefault((rule.kind, rule.positives, rule.negatives, rule.example), rule)
    rules = [rule for rule in distinct.values() if rule.positives + rule.negatives > 1]
    positives, negatives = sum(r.positives for r in rules), sum(r.negatives for r in rules)
    balance = (positives + 1) / (negatives + 1)

    def log_odds(rule: Rule) -> float:
        return log((rule.positives + UNSEEN) / (rule.negatives * balance + UNSEEN))

    return [replace(rule, weight=FIRST_WEIGHT * log_odds(rule)) for rule in rules]
