"""Proposes the likeliest constituents of each span to the chart."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from ilp_charts.chart import Chart, Item, Proposal, Rule, constant
from ilp_charts.expressions import Expression, applied, shown
from ilp_charts.hybrid.model import EDGE, PATTERNS, Array, Model, orders, slot_name
from ilp_charts.hybrid.trees import QUESTION, Tree, arity, head
from ilp_charts.lessons import Question
from ilp_charts.notations import Notation
from ilp_charts.parser import ROOT

CHILD_DOUBT = 2.0  # A slot's children are trusted by half once it has been seen so often.
NAME_CHANCE = 0.1  # That a name of some type is this one.
PROPOSALS = 30  # For a span.
LONGEST_RUN = 6  # Of words on one side of a child, but for those at the top.
LIST = 50  # Readings for the reranker.


class Productions:
    """The productions, and how often each slot had each as its child, by the child's text."""

    def __init__(
        self,
        productions: list[Expression],
        children: dict[str, dict[str, int]],
        model: Model,
        notation: Notation,
    ) -> None:
        self.all, self.children, self.model, self.notation = productions, children, model, notation
        self.symbols = list(dict.fromkeys(map(head, productions)))
        self.leaves = [each for each in productions if not arity(each)]
        self.slots = [(each, place) for each in productions for place in range(arity(each))]
        self.slot_names = [slot_name(head(each), place) for each, place in self.slots]
        self.patterns = np.log([model.patterns(each) for each in self.slot_names]).reshape(-1, 4)
        self._anywhere = sum(map(Counter, children.values()), Counter[str]())
        self._chances: dict[str, Array] = {}
        self.rules = {each: self._rule(each) for each in productions}

    @staticmethod
    def of(trees: Sequence[Tree], model: Model, notation: Notation) -> "Productions":
        """Return the productions of some trees."""

        def text(node: Tree) -> str:
            return notation.symbol(node.production) if node.name else _text(node.production)

        children: dict[str, Counter[str]] = defaultdict(Counter)
        for tree in trees:
            for node in tree:
                for place, child in enumerate(node.children):
                    children[slot_name(head(node.production), place)][text(child)] += 1
        found = dict.fromkeys(node.production for tree in trees for node in tree if not node.name)
        return Productions(list(found), {k: dict(v) for k, v in children.items()}, model, notation)

    def _rule(self, production: Expression) -> Rule:
        return Rule(_text(production), _text(production), partial(applied, production))

    def as_child(self, child: str) -> Array:
        """Return the log probability of a production in each of the slots."""
        if child not in self._chances:
            anywhere = (self._anywhere[child] + 0.5) / (self._anywhere.total() + 1)
            rows = (self.children.get(each, {}) for each in self.slot_names)
            self._chances[child] = np.log(
                [
                    (row.get(child, 0) + CHILD_DOUBT * anywhere) / (sum(row.values()) + CHILD_DOUBT)
                    for row in rows
                ]
            )
        return self._chances[child]

    def lines(self) -> Iterator[str]:
        """Yield the likeliest choices of each production."""

        def likeliest(counts: dict[str, float] | dict[str, int]) -> str:
            best = sorted(counts.items(), key=lambda each: -each[1])[:5]
            total = sum(counts.values()) or 1
            return ", ".join(f"{name} {count / total:.2f}" for name, count in best)

        for production in sorted(self.all, key=_text):
            symbol, words = head(production), Counter[str]()
            for row in self.model.counts.bigrams.get(symbol, {}).values():
                words.update({word: count for word, count in row.items() if word != EDGE})
            yield from (_text(production), f"  words     {likeliest(dict(words))}")
            for slot in (slot_name(symbol, place) for place in range(arity(production))):
                patterns = dict(zip(PATTERNS, self.model.patterns(slot), strict=True))
                yield f"  patterns  {likeliest(patterns)}"
                yield f"  children  {likeliest(self.children.get(slot, {}))}"


def _text(production: Expression) -> str:
    if production == QUESTION:
        return "answer(Y)"
    return shown(applied(production, *"YZ"[: arity(production)], *"X" * (arity(production) - 2)))


class Decoder:
    """A constituent's syntax is its top production, on which its chance as a child depends.

    A production with several children first gives a part for each: the child with its words.
    """

    def __init__(self, productions: Productions, question: Question, chart: Chart) -> None:
        self.productions, self.question, self.chart = productions, question, chart
        runs = productions.model.runs(productions.symbols, question.words)
        with np.errstate(divide="ignore"):
            runs = np.log(runs + np.eye(chart.length + 1))
        place = productions.symbols.index
        self.leaf_runs = runs[[place(head(each)) for each in productions.leaves]].transpose(1, 2, 0)
        self.slot_runs = runs[[place(head(each)) for each, _ in productions.slots]].transpose(
            1, 2, 0
        )
        self.only = np.array([arity(each) == 1 for each, _ in productions.slots], bool)
        self.top = np.array([each == QUESTION for each, _ in productions.slots], bool)
        self.wholes: dict[tuple[int, int], list[Item]] = {}
        self.scores: dict[tuple[int, int], Array] = {}  # Of each whole, as the child in each slot.
        self.parts: dict[tuple[int, int], dict[int, list[Item]]] = {}

    def roots(self) -> list[Item]:
        """Fill the chart, and return the readings of the whole sentence."""
        chart = self.chart
        for span in chart.spans():
            inner = [
                (start, end)
                for start in range(span[0], min(span[0] + LONGEST_RUN + 1, span[1]))
                for end in range(max(span[1] - LONGEST_RUN, start + 1), span[1] + 1)
                if self.wholes.get((start, end))
            ]
            proposals = [*self._leaves(*span), *self._joined(*span)]
            wholes = chart.best(*span, proposals + self._above(span, inner, self.only & ~self.top))
            self._note(span, wholes)
            self._note(
                span, wholes + chart.best(*span, self._above(span, [span], self.only & ~self.top))
            )
            self.parts[span] = defaultdict(list)
            for item in chart.best(*span, self._above(span, [*inner, span], ~self.only)):
                self.parts[span][int(item.syntax)].append(item)
        whole, chart.search = (0, chart.length), replace(chart.search, beam=LIST)
        found = chart.best(*whole, self._above(whole, list(self.wholes), self.top, 3 * LIST))
        return chart.best(*whole, [(0, ROOT, (), (found,))] if found else [])

    def _note(self, span: tuple[int, int], items: list[Item]) -> None:
        self.wholes[span], chances = items, self.productions.as_child
        self.scores[span] = np.array([chances(each.syntax) + each.score for each in items])

    def _leaves(self, start: int, end: int) -> Iterator[Proposal]:
        productions, scores = self.productions, self.leaf_runs[start, end]
        for index in np.argsort(-scores)[:4]:
            yield float(scores[index]), productions.rules[productions.leaves[index]], (), ()
        for name in self.question.names:
            if (name.start, name.end) == (start, end):
                kind = productions.notation.symbol(name.constant)
                yield math.log(NAME_CHANCE), Rule(kind, kind, constant(name.constant)), (), ()

    def _above(
        self,
        span: tuple[int, int],
        inner: list[tuple[int, int]],
        slots: np.ndarray,
        most: int = PROPOSALS,
    ) -> list[Proposal]:
        """Return the best ways to put a constituent in one of some slots, with words around it."""
        items = [item for each in inner for item in self.wholes[each]]
        if not items or not slots.any():
            return []
        (start, end), productions = span, self.productions
        starts, ends = np.array([(each.start, each.end) for each in items]).T
        scores = np.concatenate([self.scores[each] for each in inner if self.wholes[each]])
        scores += self.slot_runs[start, starts] + self.slot_runs[ends, end]
        scores += productions.patterns.T[2 * (starts > start) + (ends < end)]
        places = np.flatnonzero(slots)
        flat = scores[:, places].ravel()
        found: list[Proposal] = []
        for index in np.argpartition(-flat, min(most, len(flat) - 1))[:most].tolist():
            item, slot = items[index // len(places)], int(places[index % len(places)])
            rule = productions.rules[productions.slots[slot][0]]
            if not self.only[slot]:
                rule = Rule(productions.slot_names[slot], str(slot), ROOT.build)
            found.append((float(flat[index]) - item.score, rule, (), ([item],)))
        return found

    def _joined(self, start: int, end: int) -> Iterator[Proposal]:
        """Yield the ways to join the parts of a production with several children."""
        productions = self.productions
        for first, (production, place) in enumerate(productions.slots):
            if place == 0 and not self.only[first]:
                rule = productions.rules[production]
                for order in orders(arity(production)):
                    score = math.log(productions.model.order(head(production), order))
                    build = partial(_in_order, production, order)
                    for parts in self._rows(start, end, [first + each for each in order]):
                        yield score, Rule(rule.name, rule.syntax, build), (), parts

    def _rows(self, start: int, end: int, slots: list[int]) -> Iterator[tuple[list[Item], ...]]:
        for middle in range(start + 1, end) if slots[1:] else [end]:
            if items := self.parts.get((start, middle), {}).get(slots[0]):
                for rest in self._rows(middle, end, slots[1:]) if slots[1:] else [()]:
                    yield items, *rest


def _in_order(production: Expression, order: Sequence[int], *spoken: Expression) -> Expression:
    return applied(production, *(spoken[order.index(each)] for each in range(len(order))))
