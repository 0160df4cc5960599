"""Writes a meaning in CHILL's Prolog notation, with the classic predicates where there are any."""

import re
from collections import defaultdict
from datetime import date
from itertools import count
from string import ascii_uppercase

from grammars.queries.logic.goals import (
    Aggregated,
    Compared,
    Either,
    Goal,
    Goals,
    Is,
    Measured,
    Negated,
    Outdoes,
    Ranked,
    Related,
    Variable,
    value_of,
)
from grammars.queries.logic.unfolding import ANSWER, unfold
from grammars.queries.meaning import Kind, Literal, Meaning, Name
from grammars.queries.prolog.reader import SIGNS
from grammars.queries.signature import Signature
from grammars.words import quote

_SIGN_OF = {comparison: sign for sign, comparison in SIGNS.items()}


def write(meaning: Meaning, signature: Signature) -> str:
    """Return the form, which `read` turns back into the same meaning."""
    letters = (f"{letter}{lap or ''}" for lap in count() for letter in ascii_uppercase)
    spelled: dict[Variable | None, str] = defaultdict(letters.__next__)

    def call(symbol: str, *arguments: Variable | Goals | str | None) -> str:
        return f"{_atom(symbol)}({','.join(map(argument, arguments))})"

    def argument(each: Variable | Goals | str | None) -> str:
        if isinstance(each, str):
            return each
        if isinstance(each, Variable | None):
            return spelled[each]
        parts = conjuncts(each)
        return parts[0] if len(parts) == 1 else f"({','.join(parts)})"

    def conjuncts(goals: Goals) -> list[str]:
        """Return the goals as text, with numbers and dates in the place of their variables."""
        used = {v for each in goals if not isinstance(each, Is) for v in each.arguments}
        used -= {each.result for each in goals if isinstance(each, Aggregated)}
        kept = []
        for each in goals:
            match each:
                case Is(variable, Literal() as literal) if variable in used:
                    spelled[variable] = constant(literal)
                case _:
                    kept.append(each)
        return [goal(each) for each in kept]

    def goal(each: Goal) -> str:
        match each:
            case Is(variable, Kind(name)):
                return call(name, variable)
            case Is(variable, Name() | Literal() as value):
                return f"const({spelled[variable]},{constant(value)})"
            case Related(left, right, symbol) | Measured(left, right, symbol):
                return call(symbol, left, right)
            case Compared(left, right, comparison):
                return f"{spelled[left]} {_SIGN_OF[comparison]} {spelled[right]}"
            case Outdoes(left, right, comparison, attribute):
                return call(signature.attributes[attribute].shorthands[comparison], left, right)
            case Negated(goals):
                return call("not", goals)
            case Either(alternatives):
                return f"({';'.join(','.join(conjuncts(goals)) for goals in alternatives)})"
            case Aggregated(function, item, goals, result):
                return call(function, item, goals, result)
            case Ranked():
                return superlative(each)
        return call("all", *each.arguments)

    def superlative(ranked: Ranked) -> str:
        value, operation = value_of(ranked), "largest" if ranked.largest else "smallest"
        if ranked.count != 1:
            symbol = "top" if ranked.largest else "bottom"
            return call(symbol, str(ranked.count), value, ranked.inner)
        match ranked.measure:
            case Aggregated("count", partner, counted):
                symbol = "most" if ranked.largest else "fewest"
                return call(symbol, ranked.entity, partner, [*ranked.goals, *counted])
            case Measured(attribute=attribute):
                if shorthand := signature.attributes[attribute].shorthands.get(operation):
                    return call(shorthand, ranked.entity, ranked.goals)
        return call(operation, value, ranked.inner)

    def constant(each: Name | Literal) -> str:
        if isinstance(each, Literal):
            return f"date('{each.value}')" if isinstance(each.value, date) else repr(each.value)
        qualifier = _atom(each.qualifier) if each.qualifier else "_"
        qualifiers = [qualifier] * signature.types[each.type].qualified
        return call(f"{each.type}id", _atom(each.name), *qualifiers)

    return call("answer", ANSWER, unfold(meaning, signature))


def _atom(text: str) -> str:
    return text if re.fullmatch(r"[a-z]\w*", text, re.ASCII) else quote(text)
