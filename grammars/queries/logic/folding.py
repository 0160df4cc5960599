"""From goals to a meaning.

Shared variables link goals into a graph. If it is a tree, it can be picked up by the variable
that is asked for, and each branch that hangs from a variable is one of its conjuncts.
"""

from dataclasses import dataclass

from grammars.errors import FormError, InexpressibleError
from grammars.queries.checking import check, types_of
from grammars.queries.logic.goals import (
    Aggregated,
    Compared,
    Either,
    Goal,
    Goals,
    Is,
    Link,
    Measured,
    Negated,
    Outdoes,
    Ranked,
    Related,
    Variable,
    bound_by,
    branches,
    split,
    value_of,
)
from grammars.queries.meaning import (
    Aggregate,
    Best,
    Comparison,
    Each,
    Having,
    It,
    Join,
    Meaning,
    Measure,
    Not,
    Values,
    conjoin,
    disjoin,
)
from grammars.queries.signature import Signature
from grammars.queries.syntax import check_limits

CONVERSE: dict[Comparison, Comparison] = {
    "greater": "less",
    "less": "greater",
    "at_least": "at_most",
    "at_most": "at_least",
    "equal": "equal",
}


def fold(answer: Variable, goals: Goals, signature: Signature, text: str) -> Meaning:
    """Return the well-typed meaning of all that `answer` can be, or point at a fault in `text`."""
    folder = _Folder(signature)
    try:
        meaning = folder.meaning(answer, goals, None)
        check(meaning, signature)
    except FormError as error:
        raise error.at(text, folder.position) from None
    return meaning


@dataclass(frozen=True)
class _Branch:
    """The one goal that holds a variable, and the `rest` that hang from it.

    `it` is the variable that stands for the entity in hand, if there is one.
    """

    variable: Variable
    head: Goal
    rest: Goals
    it: Variable | None

    def shared(self, *but: Variable) -> set[Variable]:
        """Return the head's variables that are known outside it, other than the given ones."""
        beside = bound_by([self.head, *self.rest]) & {v for g in self.rest for v in g.variables}
        return set(self.head.variables & {*beside, self.variable, self.it}).difference(but)


@dataclass
class _Folder:
    """Builds and checks a meaning from the inside out; `position` is where it is at work."""

    signature: Signature
    position: int = 0
    depth: int = 0
    parts: int = 0

    def meaning(self, variable: Variable, goals: Goals, it: Variable | None) -> Meaning:
        if variable == it and not goals:
            return It()
        found = self._branches(variable, goals, it)
        if len(found) > 1 and any(value_of(each.head) == variable for each in found):
            raise self._beyond(found[1].head, "A value that is asked for can come from one goal")
        # A flat list of goals may be a deep tree, and a superlative's goals may be folded twice.
        check_limits(self.depth, self.parts)
        self.depth, self.parts = self.depth + 1, self.parts + len(found)
        meaning = conjoin()
        for branch in found:
            self.position = branch.head.position
            meaning = conjoin(meaning, self._part(branch))
            self.position = branch.head.position
            types_of(meaning, self.signature)
        self.depth -= 1
        return meaning

    def _branches(self, variable: Variable, goals: Goals, it: Variable | None) -> list[_Branch]:
        found = []
        for branch in branches(goals, [variable, it]):
            heads = [goal for goal in branch if variable in goal.variables]
            if not heads:
                raise self._beyond(branch[0], "Every goal must be linked to what is asked for")
            if len(heads) > 1 or heads[0].arguments == (variable, variable):
                raise self._beyond(heads[-1], "Two variables can be linked in one way only")
            found.append(_Branch(variable, heads[0], [g for g in branch if g is not heads[0]], it))
        return found

    def _part(self, branch: _Branch) -> Meaning:
        variable, head = branch.variable, branch.head
        match head:
            case Is():
                return head.meaning
            case Related():
                return Join(head.relation, variable == head.right, self._far_end(head, branch))
            case Compared(comparison="equal"):
                return self._far_end(head, branch)
            case Outdoes():
                bound = Values(head.attribute, self._far_end(head, branch))
                return Having(head.attribute, _seen_from(variable, head), bound)
            case Measured() if variable == head.right:
                return Values(head.attribute, self._far_end(head, branch))
            case Measured():
                return self._having(head.attribute, head.right, branch)
            case Aggregated():
                return self._aggregated(head, branch)
            case Ranked():
                return self._ranked(head, branch)
            case Negated() | Either() if branch.shared(variable):
                raise self._beyond(head, "A negation or a disjunction can be about one variable")
            case Negated():
                return Not(self.meaning(variable, head.goals, None))
            case Either():
                return disjoin(*(self.meaning(variable, each, None) for each in head.alternatives))
        raise self._beyond(head, "A comparison must be between values that goals give")

    def _far_end(self, link: Link, branch: _Branch) -> Meaning:
        return self.meaning(link.other(branch.variable), branch.rest, branch.it)

    def _having(self, measure: Measure, value: Variable, branch: _Branch) -> Meaning:
        """Return the entities whose value passes the rest of the branch."""
        if not branch.rest:
            raise self._beyond(branch.head, "A value must be asked for, compared or ranked")
        return conjoin(
            *(
                Having(measure, _seen_from(value, test.head), self._far_end(test.head, test))
                if isinstance(test.head, Compared)
                else Having(measure, "equal", self._part(test))
                for test in self._branches(value, branch.rest, branch.it)
            )
        )

    def _aggregated(self, goal: Aggregated, branch: _Branch) -> Meaning:
        match list(branch.shared(goal.result)):
            case []:
                return self._aggregate(goal, None)
            case [owner] if owner == branch.variable:
                return self._having(self._aggregate(goal, owner), goal.result, branch)
            case [owner]:
                of = self.meaning(owner, branch.rest, branch.it)
                return Values(self._aggregate(goal, owner), of)
        raise self._beyond(goal, "An aggregate can be grouped by one variable")

    def _aggregate(self, goal: Aggregated, owner: Variable | None) -> Aggregate:
        return Aggregate(goal.function, self.meaning(goal.item, goal.goals, owner))

    def _ranked(self, goal: Ranked, branch: _Branch) -> Meaning:
        variable, shared = branch.variable, list(branch.shared(goal.entity))
        if not shared:
            return self._best(goal, goal.goals, None)
        if variable == value_of(goal) and goal.count == 1 and not branch.rest:
            best = self._best(goal, goal.goals, None)
            return Aggregate("max" if goal.largest else "min", Values(best.measure, best.of))
        if len(shared) > 1 or shared[0] == branch.it or shared[0] in goal.measure.variables:
            raise self._beyond(goal, "A superlative can be taken within one kind of group")
        if variable == goal.entity:
            within, about_group = split(goal.goals, shared[0], goal.entity)
            groups = self.meaning(shared[0], [*about_group, *branch.rest], branch.it)
            return Each(groups, self._best(goal, within, shared[0]))
        if not branch.rest:
            winner = Is(goal.entity, self._best(goal, goal.goals, None), position=goal.position)
            return self.meaning(variable, [*goal.goals, winner], branch.it)
        return self._having_extreme(goal, branch)

    def _having_extreme(self, goal: Ranked, branch: _Branch) -> Meaning:
        """Return the groups whose winner's value, which is their extreme value, passes a test."""
        match goal.measure, [each for each in branch.rest if goal.entity in each.variables]:
            case Measured(attribute=attribute), [Measured() as asked] if (
                asked.attribute == attribute and goal.count == 1
            ):
                values = Values(attribute, self.meaning(goal.entity, goal.goals, branch.variable))
                rest = [each for each in branch.rest if each is not asked]
                return self._having(
                    Aggregate("max" if goal.largest else "min", values),
                    asked.right,
                    _Branch(branch.variable, goal, rest, branch.it),
                )
        raise self._beyond(goal, "A group can be tested by its winner's value and nothing else")

    def _best(self, goal: Ranked, goals: Goals, group: Variable | None) -> Best:
        by = goal.measure
        measure = by.attribute if isinstance(by, Measured) else self._aggregate(by, goal.entity)
        return Best(measure, goal.largest, self.meaning(goal.entity, goals, group), goal.count)

    def _beyond(self, goal: Goal, rule: str) -> InexpressibleError:
        self.position = goal.position
        return InexpressibleError(f"{rule}, so this cannot be expressed.")


def _seen_from(variable: Variable, goal: Compared | Outdoes) -> Comparison:
    return goal.comparison if variable == goal.left else CONVERSE[goal.comparison]
