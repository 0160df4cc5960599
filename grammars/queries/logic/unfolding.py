"""From a meaning to goals: each join and each value brings a new variable."""

from itertools import count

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
    Aggregate,
    And,
    Best,
    Each,
    Having,
    It,
    Join,
    Meaning,
    Measure,
    Not,
    Or,
    Values,
)
from grammars.queries.signature import Signature

ANSWER: Variable = 0


def unfold(meaning: Meaning, signature: Signature) -> Goals:
    """Return goals under which `ANSWER` can be just the members of the meaning."""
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
