"""From the clauses that restrict rows to the set of rows that meets them all."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import cast

from grammars.queries.clauses.joins import JoinTree
from grammars.queries.clauses.schema import Noun
from grammars.queries.clauses.vocabulary import (
    ARITHMETIC,
    DATE_PARTS,
    RIVALRIES,
    RIVALS,
    TEXT_TESTS,
    Clause,
)
from grammars.queries.meaning import (
    Aggregate,
    Comparison,
    Having,
    Join,
    Literal,
    Meaning,
    Measure,
    Name,
    Not,
    Operation,
    Text,
    Values,
    Via,
    Where,
    conjoin,
    disjoin,
)
from grammars.sentence import Period


class IncoherentError(Exception):
    """Some clauses have no meaning together, as an `or` has none without two conditions."""


@dataclass(frozen=True)
class Condition:
    """Some `members` of a noun, and the first of the clauses that ask for them."""

    clause: Clause
    noun: Noun
    members: Meaning


@dataclass(frozen=True)
class Scope:
    """A question's clauses, in the order of its words, over one way to join their nouns."""

    clauses: Sequence[Clause]
    tree: JoinTree

    def find(self, *actions: str) -> list[Clause]:
        """Return the clauses that do one of these things."""
        return [each for each in self.clauses if each.action in actions]

    def operands(self, clause: Clause) -> list[Clause]:
        """Return the arithmetic on a clause, which belongs to the nearest column of its kind."""
        if not (steps := self.find(*ARITHMETIC)):
            return []
        hosts = [
            each for each in self.clauses if each.operator.family != "modifier" and each.column
        ]

        def host(step: Clause) -> Clause:
            others = [c for c in hosts if c.on.kind == step.on.kind and c.column is not step.column]
            if not others:
                raise IncoherentError
            return min(others, key=lambda each: abs(step.start - each.start - 0.5))

        own = [step for step in steps if host(step).column is clause.column]
        is_dated = clause.operator.family == "condition" or clause.action in DATE_PARTS
        if own and clause.on.kind == "date" and (is_dated or own[1:]):
            raise IncoherentError  # The days between two dates are no date.
        return own

    def home(self, clause: Clause) -> Noun:
        """Return the noun for whose rows a clause's measure is worked out."""
        steps = self.operands(clause)
        return (
            self.tree.finest([each.on.noun for each in (clause, *steps)])
            if steps
            else clause.on.noun
        )

    def measure(self, clause: Clause, noun: Noun) -> Measure:
        """Return a clause's column, with any arithmetic on it, as a measure of a noun."""
        measure = self.tree.reach(noun, clause.on.noun, clause.on.measure)
        for step in self.operands(clause):
            operand = self.tree.reach(noun, step.on.noun, step.on.measure)
            measure = Operation(ARITHMETIC[step.action], (measure, operand))
        return measure

    def rows(
        self, noun: Noun, conditions: Collection[Condition], behind: Noun | None = None
    ) -> Meaning:
        """Return the rows of a noun that meet the conditions, themselves or through partners."""
        parts = [noun.members, *(each.members for each in conditions if each.noun is noun)]
        for step in self.tree.branches(noun, behind):
            if not self.tree.beyond(step).isdisjoint(each.noun for each in conditions):
                parts.append(step.origins(self.rows(step.end, conditions, noun)))
        return conjoin(*dict.fromkeys(parts))


def conditions_of(scope: Scope, outputs: Sequence[Clause], variant: int) -> list[Condition]:
    """Return what a question asks of rows, given the clauses whose columns it puts out.

    The second `variant` takes the other choice where the scope of a clause is in doubt.
    """
    _check_clashes(scope)
    found = list(_simple(scope))
    found += _relative(scope, list(found) if variant else [])
    found.sort(key=lambda each: each.clause.start)
    found = _merged(scope, found)
    if sum(bool(each.operator.over and each.value) for each in scope.clauses) < 2:
        for marker in scope.find("or"):  # Else it joins two tests of groups.
            found = _with_either(scope, found, marker, outputs[0].on.noun)
    found = _with_other_rows(scope, found, variant)
    found = _with_both(scope, found, outputs[0])
    for marker in scope.find("without"):
        found = _without(scope, found, marker, outputs, variant)
    return found


def _check_clashes(scope: Scope) -> None:
    """Refuse two conditions on one column where one of them says all that there is to say."""
    tested = Counter(
        each.column
        for each in scope.clauses
        if each.operator.family == "condition" and not each.operator.over
    )
    is_parted = scope.find("or", "both", "without")
    if not is_parted and any(
        tested[each.column] > 1 for each in scope.find("yes", "no", "missing")
    ):
        raise IncoherentError


def _within(measure: Measure, action: str, first: Literal, last: Literal) -> Meaning:
    """Return the rows whose measure compares so with a range, which may be of one value."""
    if action == "unequal":
        return Not(_within(measure, "equal", first, last))
    if action == "equal" and first != last:
        return conjoin(Having(measure, "at_least", first), Having(measure, "at_most", last))
    bound = last if action in ("greater", "at_most") else first
    return Having(measure, cast(Comparison, action), bound)


def _simple(scope: Scope) -> Iterator[Condition]:
    """Yield the conditions that one clause states by itself."""
    for clause in scope.clauses:
        if clause.action == "with":
            yield Condition(clause, clause.on.noun, clause.on.noun.members)
        elif clause.operator.family == "condition" and clause.column and not clause.operator.over:
            noun = scope.home(clause)
            if members := _members(clause, scope.measure(clause, noun), noun):
                yield Condition(clause, noun, members)


def _members(clause: Clause, measure: Measure, noun: Noun) -> Meaning | None:
    action, column, value = clause.action, clause.on, clause.value
    match value and value.constant:
        case Name() as name:
            return column.holding(name) if action == "equal" else Not(column.holding(name))
        case Text() as text if action in TEXT_TESTS:
            return Where(Operation(action, (measure, text)), noun.members)
        case Period(date() as first, last) if column.kind == "number":
            return _within(measure, action, Literal(first.year), Literal(last.year))
        case Period(first, last):
            return _within(measure, action, Literal(first), Literal(last))
        case Literal() as bound if value:
            measure = Operation(value.part, (measure,)) if value.part else measure
            return _within(measure, action, bound, bound)
    if action in ("yes", "no") and column.holders:
        return column.holders if action == "yes" else Not(column.holders)
    if action in ("missing", "present"):
        known = Where(Operation("known", (measure,)), noun.members)
        return known if action == "present" else Not(known)
    return None


def _merged(scope: Scope, found: Sequence[Condition]) -> list[Condition]:
    """Make one of a range's two ends, and of values that no cell can have together."""
    barriers = [each.start for each in scope.find("without", *RIVALRIES)]
    ways = {("at_least", "at_most"): conjoin, ("equal", "equal"): disjoin}
    if scope.find("both"):
        del ways["equal", "equal"]
    merged: list[Condition] = []
    for new in found:
        for index, old in enumerate(merged):
            one, other = old.clause, new.clause
            together = not any(one.start < each <= other.start for each in barriers)
            if (
                one.column is other.column
                and together
                and (way := ways.get((one.action, other.action)))
            ):
                merged[index] = replace(old, members=way(old.members, new.members))
                break
        else:
            merged.append(new)
    return merged


def _stated(found: Sequence[Condition]) -> Sequence[Condition]:
    """Return the conditions that "or" or "both" may join: mere partners only for want of others."""
    stated = [each for each in found if each.clause.action != "with"]
    if len(stated := stated if stated[1:] else list(found)) < 2:
        raise IncoherentError
    return stated


def _with_either(
    scope: Scope, found: list[Condition], marker: Clause, subject: Noun
) -> list[Condition]:
    """Join the conditions on each side of an `or`."""
    stated = _stated(found)
    after = min(max(sum(each.clause.start < marker.start for each in stated), 1), len(stated) - 1)
    one, other = stated[after - 1 : after + 1]
    noun = one.noun if one.noun is other.noun else subject
    either = Condition(one.clause, noun, disjoin(*(scope.rows(noun, [e]) for e in (one, other))))
    return [either if each is one else each for each in found if each is not other]


def _rivalries(scope: Scope) -> list[tuple[Clause, Clause]]:
    """Return the two sides of each comparison that has no value."""
    lefts, rights = scope.find(*RIVALRIES), scope.find(*RIVALS)
    if [each.on.kind for each in lefts] != [each.on.kind for each in rights]:
        raise IncoherentError
    return list(zip(lefts, rights, strict=True))


def _is_within_a_row(clause: Clause, rival: Clause) -> bool:
    return clause.column is not rival.column and rival.action == "than"


def _relative(scope: Scope, peers: Sequence[Condition]) -> Iterator[Condition]:
    """Yield the comparisons with the average of some peers, and with another column."""
    for clause in scope.find("above_average", "below_average"):
        measure = scope.measure(clause, noun := scope.home(clause))
        average = Aggregate("average", Values(measure, scope.rows(noun, peers)))
        how: Comparison = "greater" if clause.action == "above_average" else "less"
        yield Condition(clause, noun, Having(measure, how, average))
    for clause, rival in _rivalries(scope):
        if _is_within_a_row(clause, rival):
            noun = scope.tree.finest([clause.on.noun, rival.on.noun])
            sides = scope.measure(clause, noun), scope.measure(rival, noun)
            test = Operation(RIVALRIES[clause.action], sides)
            yield Condition(clause, noun, Where(test, noun.members))


def _with_other_rows(scope: Scope, found: list[Condition], variant: int) -> list[Condition]:
    """Add the comparisons with other rows, which the conditions that follow each pick out."""
    for clause, rival in _rivalries(scope):
        if not _is_within_a_row(clause, rival):
            how = cast(Comparison, RIVALRIES[clause.action])
            later = [each for each in found if each.clause.start > clause.start]
            if how == "equal" and not later:
                raise IncoherentError
            others = scope.rows(rival.on.noun, later)
            bound = _bound(rival.action, how, Values(rival.on.measure, others))
            members: Meaning = Having(clause.on.measure, how, bound)
            if how == "equal" and variant:  # The very row that was named may not be wanted.
                members = conjoin(members, Not(others))
            kept = (each for each in found if each not in later)
            found = [*kept, Condition(clause, clause.on.noun, members)]
    return found


def _bound(rival: str, how: Comparison, values: Values) -> Meaning:
    if rival == "than_average":
        return Aggregate("average", values)
    return (
        Aggregate("max" if how == "greater" else "min", values) if rival == "than_all" else values
    )


def _with_both(scope: Scope, found: list[Condition], subject: Clause) -> list[Condition]:
    """Let two conditions be met by different partners, or by different rows with one value."""
    if not scope.find("both"):
        return found
    stated = _stated(found)
    alike = ((a, b) for n, b in enumerate(stated) for a in stated[:n] if a.clause.on is b.clause.on)
    one, other = next(alike, stated[-2:])
    shared = [each for each in found if each is not one and each is not other]
    members = _sharing(scope, subject, [*shared, other])
    return [*shared, one, Condition(other.clause, subject.on.noun, members)]


def _without(
    scope: Scope, found: list[Condition], marker: Clause, outputs: Sequence[Clause], variant: int
) -> list[Condition]:
    """Negate the join to a noun, with the conditions on it that follow the negation."""
    tree, subject, shown = scope.tree, outputs[0], {each.on.noun for each in outputs}
    later = [each for each in found if each.clause.start >= marker.start]
    partner = Condition(marker, marker.on.noun, marker.on.noun.members)
    for step in tree.paths[subject.on.noun][marker.on.noun]:
        if shown.isdisjoint(beyond := tree.beyond(step)):
            if variant and subject.on.kind != "rows" and not subject.on.identifies:
                break
            inner = [each for each in (found if variant else later) if each.noun in beyond]
            none = Not(step.origins(scope.rows(step.end, [*inner, partner], step.start)))
            return [*(e for e in found if e not in inner), Condition(marker, step.start, none)]
    if not later and marker.on.noun is subject.on.noun:
        raise IncoherentError
    none = Not(_sharing(scope, subject, [*later, partner]))
    return [*(e for e in found if e not in later), Condition(marker, subject.on.noun, none)]


def _sharing(scope: Scope, subject: Clause, conditions: Sequence[Condition]) -> Meaning:
    """Return the rows that meet some conditions, or have the subject's value as one that does."""
    column, rows = subject.on, scope.rows(subject.on.noun, conditions)
    if column.kind == "rows" or column.distinct >= column.noun.size:
        return rows
    if isinstance(via := column.measure, Via):
        return Join(via.relation, not via.forward, Join(via.relation, via.forward, rows))
    return Having(column.measure, "equal", Values(column.measure, rows))
