"""Goals over variables, and how shared variables link them."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from grammars.queries.meaning import EVERYTHING, Comparison, Function, Meaning

Variable = int


@dataclass(frozen=True, eq=False)
class Goal:
    """A condition on some variables. `position` is where a form spells it."""

    position: int = field(default=0, kw_only=True)

    @property
    def arguments(self) -> tuple[Variable, ...]:
        """The variables that the goal itself takes."""
        return ()

    @property
    def inner(self) -> Goals:
        """The goals nested in it."""
        return ()

    @cached_property
    def variables(self) -> frozenset[Variable]:
        """All its variables, at any depth."""
        return frozenset(self.arguments).union(*(goal.variables for goal in self.inner))

    @property
    def binds(self) -> Collection[Variable]:
        """The variables that it makes visible to the goals beside it."""
        return self.arguments


Goals = Sequence[Goal]


@dataclass(frozen=True, eq=False)
class Is(Goal):
    """The variable is a member of a name, a literal or a kind."""

    variable: Variable
    meaning: Meaning

    @property
    def arguments(self) -> tuple[Variable, ...]:
        return (self.variable,)


@dataclass(frozen=True, eq=False)
class Link(Goal):
    """A goal between two variables."""

    left: Variable
    right: Variable

    @property
    def arguments(self) -> tuple[Variable, ...]:
        return self.left, self.right

    def other(self, variable: Variable) -> Variable:
        """Return the variable at the other end."""
        return self.right if variable == self.left else self.left


@dataclass(frozen=True, eq=False)
class Related(Link):
    """A relation holds between a subject and an object."""

    relation: str


@dataclass(frozen=True, eq=False)
class Measured(Link):
    """The entity on the left has the value on the right."""

    attribute: str


@dataclass(frozen=True, eq=False)
class Compared(Link):
    """Two values compare so, or two entities are `equal`."""

    comparison: Comparison


@dataclass(frozen=True, eq=False)
class Outdoes(Link):
    """Two entities compare so in an attribute."""

    comparison: Comparison
    attribute: str


@dataclass(frozen=True, eq=False)
class Negated(Goal):
    """The goals have no solution."""

    goals: Goals

    @property
    def inner(self) -> Goals:
        return self.goals


@dataclass(frozen=True, eq=False)
class Either(Goal):
    """One of the alternatives has a solution."""

    alternatives: Sequence[Goals]

    @property
    def inner(self) -> Goals:
        return [goal for goals in self.alternatives for goal in goals]


@dataclass(frozen=True, eq=False)
class Aggregated(Goal):
    """`result` is a function of all that `item` can be."""

    function: Function
    item: Variable
    goals: Goals
    result: Variable

    @property
    def arguments(self) -> tuple[Variable, ...]:
        return (self.result,)

    @property
    def inner(self) -> Goals:
        return self.goals


@dataclass(frozen=True, eq=False)
class Ranked(Goal):
    """Of all that the goals let `entity` be, it is among the first `count` by its measure."""

    entity: Variable
    goals: Goals
    measure: Measured | Aggregated
    largest: bool
    count: int = 1

    @property
    def arguments(self) -> tuple[Variable, ...]:
        return (self.entity,)

    @property
    def inner(self) -> Goals:
        return (*self.goals, self.measure)

    @property
    def binds(self) -> Collection[Variable]:
        return bound_by(self.inner) | {self.entity}


def value_of(goal: Goal) -> Variable | None:
    """Return the variable to which a goal gives a number or a date, if it is such a goal."""
    match goal:
        case Measured():
            return goal.right
        case Aggregated():
            return goal.result
        case Ranked():
            return value_of(goal.measure)
    return None


def bound_by(goals: Iterable[Goal]) -> set[Variable]:
    """Return the variables of a conjunction. Any other is local to the goal that it occurs in."""
    return {variable for goal in goals for variable in goal.binds}


def declared(variable: Variable, goals: Goals) -> Goals:
    """Return the goals, with one more if the variable could be taken for a local one."""
    if any(variable in goal.arguments for goal in goals):
        return goals
    return [Is(variable, EVERYTHING), *goals]


def branches(goals: Goals, roots: Collection[Variable | None]) -> list[Goals]:
    """Return the goals in groups that share no variable but the roots, in their own order."""
    links = bound_by(goals).difference(roots)
    groups: list[tuple[frozenset[Variable], set[int]]] = []
    for index, goal in enumerate(goals):
        variables, members = goal.variables & links, {index}
        for group in [each for each in groups if each[0] & variables]:
            groups.remove(group)
            variables, members = variables | group[0], members | group[1]
        groups.append((variables, members))
    return [[goals[index] for index in each] for each in sorted(sorted(g[1]) for g in groups)]


def split(goals: Goals, root: Variable, towards: Variable) -> tuple[Goals, Goals]:
    """Return the goals that hang from the root on the side of another variable, and the rest."""
    near = [
        goal
        for branch in branches(goals, [root])
        if any(towards in goal.variables for goal in branch)
        for goal in branch
    ]
    return near, [goal for goal in goals if goal not in near]
