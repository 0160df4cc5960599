"""From a meaning to goals: each join and each value brings a new variable."""

from datetime import datetime
from itertools import count

from grammars.errors import InexpressibleError
from grammars.queries.logic.goals import (
    Aggregated,
    Compared,
    Either,
    Goals,
    Is,
    Measured,
    Negated,
    Outdoes,
    Ranked,
    Related,
    Variable,
    declared,
)
from grammars.queries.meaning import (
    FUNCTIONS,
    Aggregate,
    And,
    Best,
    Each,
    Having,
    It,
    Join,
    Literal,
    Meaning,
    Measure,
    Not,
    Or,
    Table,
    Values,
    Where,
    Whether,
    is_open,
    nodes,
)
from grammars.queries.signature import Signature

ANSWER: Variable = 0


def unfold(meaning: Meaning, signature: Signature) -> Goals:
    """Return goals under which `ANSWER` can be just the members of the meaning."""
    if beyond := next(filter(None, map(_beyond_the_core, nodes(meaning))), ""):
        raise InexpressibleError(
            f"Prolog and lambda calculus have no way to write {beyond}. Use FunQL, SQL or English."
        )
    fresh = count(ANSWER + 1)

    def goals(each: Meaning, x: Variable, it: Variable) -> Goals:
        match each:
            case And(parts) if parts:
                return [goal for part in parts for goal in goals(part, x, it)]
            case Or(parts):
                return [Either([goals(part, x, it) for part in parts])]
            case Not(of):
                return [Negated(goals(of, x, it))]
            case Join(relation, forward, of):
                y, rest = (it, ()) if of == It() else introduce(of, it)
                return [Related(*((y, x) if forward else (x, y)), relation), *rest]
            case Values(measure, of):
                y, rest = introduce(of, it)
                if isinstance(measure, str):
                    return [measured(measure, y, x), *rest]
                return [*declared(y, rest), measured(measure, y, x)]
            case Having():
                return comparison(each, x, it)
            case Best(measure, largest, of):
                among = goals(of, x, it)
                among = among if isinstance(measure, str) else declared(x, among)
                return [Ranked(x, among, measured(measure, x, next(fresh)), largest, each.count)]
            case Each(groups, best):
                y, rest = introduce(groups, it)
                return [*declared(y, rest), *goals(best, x, y)]
            case Aggregate(function, of):
                return [Aggregated(function, *introduce(of, it), x)]
        return [Is(x, each)]

    def introduce(each: Meaning, it: Variable) -> tuple[Variable, Goals]:
        variable = next(fresh)
        return variable, goals(each, variable, it)

    def measured(measure: Measure, entity: Variable, value: Variable) -> Measured | Aggregated:
        if isinstance(measure, str):
            return Measured(entity, value, measure)
        assert isinstance(measure, Aggregate)
        return Aggregated(measure.function, *introduce(measure.of, entity), value)

    def comparison(having: Having, x: Variable, it: Variable) -> Goals:
        match having:
            case Having(str(name), how, Values(other, of)) if (
                other == name and how in signature.attributes[name].shorthands
            ):
                y, rest = introduce(of, it)
                return [Outdoes(x, y, how, name), *rest]
        value = next(fresh)
        own = measured(having.measure, x, value)
        if having.comparison == "equal":
            return [own, *goals(having.bound, value, it)]
        limit, rest = introduce(having.bound, it)
        return [own, *rest, Compared(value, limit, having.comparison)]

    return goals(meaning, ANSWER, ANSWER)


def _beyond_the_core(node: Meaning | Measure) -> str:
    """Return what a node is, if only FunQL can spell it."""
    match node:
        case Table():
            return "a table"
        case Whether():
            return "a yes/no question"
        case Where():
            return "a test of measures"
        case Literal(datetime()):
            return "a time of day"
        case Aggregate("count", Values()):
            return "a count of different values"
        case Aggregate(function) if function not in FUNCTIONS:
            return f"a {function}"
        case Values(measure) | Having(measure) | Best(measure) if not (
            isinstance(measure, str) or (isinstance(measure, Aggregate) and is_open(measure))
        ):
            return "a measure other than an attribute or an aggregate over partners"
    return ""
