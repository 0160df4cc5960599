"""Writes what CHILL learned, and what it does, for people to read."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from grammars.parse import Move
from grammars.sentence import Sentence
from grammars.values import Literal, Name
from ilp_prolog.chill.machine import SCALE, read_rule, value_key
from ilp_prolog.chill.model import OPERANDS, Condition, Entry, Method, Model, Rule
from ilp_prolog.terms import atom

# The weightiest rules tell why a step was taken; a dozen more may fire with weights near zero.
RULES_SHOWN = 3

_LEXICON = """\
% The lexicon: entry(Stems, Symbol, LogOdds) says how much likelier the stems are
% to stand for the symbol than to be skipped. Names and numbers need no entry:
% they come from the database and from the text. after(Symbol) in place of the stems
% is a noun that may go unspoken above that symbol.
"""
_CLASSES = "% Invented predicates: the words or symbols that some rule treats alike.\n"
_RULES = {
    "weighted": """\
% The control rules: control(Operator, State, Weight). Whenever the parser tries an
% operator, each rule that holds adds its weight to the score of the parse.
""",
    "classic": """\
% The control rules: control(Operator, State). The parser tries to reduce, then to
% introduce, and may do so only where a rule holds. Otherwise it skips the word.
""",
}
_COVERAGE = """\
% A literal such as top(State, X) reads one slot of the state, as the operator sees
% it. A rule covers +P training steps that its operator took, and -N where it could
% have been taken and was not.
"""


def program(model: Model) -> str:
    """Return a model as commented Prolog."""
    lexicon = sorted(model.lexicon, key=lambda entry: (entry.symbol, -entry.prior))
    parts = [":- encoding(utf8).\n", _LEXICON, "".join(map(_entry, lexicon))]
    if model.classes:
        parts.append(_CLASSES)
    for name, members in model.classes.items():
        parts.append("".join(f"{atom(name)}({atom(member)}).\n" for member in members))
    parts.append(_RULES[model.method] + _COVERAGE)
    ordered = sorted(model.rules, key=lambda r: (_operator(r), -abs(r.weight), -r.positives))
    for operator, rules in groupby(ordered, _operator):
        parts.append(f"%%  {operator}\n")
        parts += (_clause(rule, model.method) for rule in rules)
    return "\n".join(parts)


def step_lines(step: Sequence[Any], sentence: Sentence, method: Method) -> Iterator[str]:
    """Yield a line for a step of a parse, and one for each of the main rules that fired in it."""
    position, action, fired = step
    rules = sorted(map(read_rule, fired), key=lambda rule: -abs(rule.weight))
    score = sum(rule.weight for rule in rules)
    match action:
        case ["skip"]:
            yield f'skip "{sentence.words[position]}"'
            return
        case ["introduce", symbol, length, prior]:
            words = " ".join(sentence.words[position : position + length])
            line = f'introduce {symbol} for "{words}"' if words else f"introduce {symbol}, unspoken"
            score += prior / SCALE
        case ["reduce", direction, link, parent, child]:
            line = f"reduce {direction}: {child} below {parent}, by {link}"
        case _:
            line = "accept"
    weighted = method == "weighted"
    yield f"{line} ({score:+.2f})" if weighted else line
    for rule in rules[:RULES_SHOWN]:
        yield f"    {f'{rule.weight:+.2f} ' if weighted else ''}if {conjunction(rule.when)}"


def moves(steps: Sequence[Any], sentence: Sentence, model: Model) -> Iterator[Move]:
    """Yield each step of a parse with the stack that it leaves, and its weightiest rules."""
    listed = {(rule.kind, frozenset(rule.when)): rule for rule in model.rules}
    stack: list[tuple[str, list[str]]] = []  # Each item's head, and its children.
    for step in steps:
        read, action, fired = step
        match action:
            case ["skip"]:
                read += 1
            case ["introduce", symbol, length, _]:
                read += length
                stack.insert(0, (symbol, []))
            case ["reduce", direction, *_]:
                child = stack.pop({"right": 0, "left": 1, "across": 2}[direction])
                stack[0][1].append(_item(*child))
        rules = sorted(map(read_rule, fired), key=lambda rule: -abs(rule.weight))[:RULES_SHOWN]
        clauses = (_clause(listed.get((r.kind, frozenset(r.when)), r), model.method) for r in rules)
        yield Move(
            next(step_lines(step, sentence, model.method)),
            read,
            tuple(_item(*each) for each in stack),
            tuple(map(str.strip, clauses)),
        )


def _item(head: str, children: Sequence[str]) -> str:
    return f"{head}({', '.join(children)})" if children else head


def event_line(operator: Sequence[str], event: Sequence[Any]) -> str:
    """Return a line for something that happened while an operator's definition was induced."""
    match event:
        case ["event", ["lgg", literals], positives, negatives]:
            what = f"LGG of two examples: {_written(literals)}"
        case ["event", ["foil", literal, gain], positives, negatives]:
            what = f"  FOIL adds {_written([literal])}, gain {gain:.1f}"
        case ["event", ["invention", literal], positives, negatives]:
            what = f"  invented predicate: {_written([literal])}"
        case _:
            _, literals, before, after, left = event
            return (
                f"{_compound(*operator)}: compaction keeps {_written(literals)}; "
                f"size {before} -> {after}, {left} unit clauses left"
            )
    return f"{_compound(*operator)}: {what}; covers +{positives} -{negatives}"


def conjunction(when: Sequence[Condition]) -> str:
    """Return literals on one line, with the state left out."""
    signs = {"is": "=", "is_not": "\\=", "in": "in"}
    return ", ".join(f"{slot} {signs[test]} {value}" for slot, test, value in when) or "true"


def _written(literals: Sequence[Any]) -> str:
    return conjunction(
        [
            (slot, test, f"{{{', '.join(value)}}}" if test == "in" else value)
            for test, slot, value in literals
        ]
    )


def _compound(name: str, *arguments: str) -> str:
    return f"{atom(name)}({', '.join(map(atom, arguments))})"


def _entry(entry: Entry) -> str:
    match entry.value:
        case Name(_, name, qualifier):
            symbol = _compound(entry.symbol, name, *filter(None, [qualifier]))
        case Literal():
            symbol = _compound(entry.symbol, value_key(entry.value))
        case None:
            symbol = atom(entry.symbol)
    stems = f"[{', '.join(map(atom, entry.phrase))}]"
    phrase = stems if entry.phrase else _compound("after", entry.after)
    fact = f"entry({phrase}, {symbol}, {entry.prior:.3f})."
    return f"{fact}  % described\n" if entry.described else f"{fact}\n"


def _operator(rule: Rule) -> str:
    known = {slot: atom(value) for slot, test, value in rule.when if test == "is"}
    operands = [known.get(slot, "_") for slot in OPERANDS[rule.kind]]
    return f"{rule.kind}({', '.join(operands)})" if operands else rule.kind


def _clause(rule: Rule, method: Method) -> str:
    goals = [
        _goal(condition, f"X{number}")
        for number, condition in enumerate(rule.when)
        if condition[1] != "is" or condition[0] not in OPERANDS[rule.kind]
    ]
    weight = f", {rule.weight:.3f}" if method == "weighted" else ""
    head = f"control({_operator(rule)}, {'State' if goals else '_'}{weight})"
    example = f', as in "{" ".join(rule.example.split())}"' if rule.example else ""
    body = " :-\n    " + ",\n    ".join(goals) if goals else ""
    return f"% Covers +{rule.positives} -{rule.negatives}{example}\n{head}{body}.\n"


def _goal(condition: Condition, variable: str) -> str:
    slot, test, value = condition
    if test == "in":
        return f"{slot}(State, {variable}),\n    {atom(value)}({variable})"
    goal = f"{slot}(State, {atom(value)})"
    return goal if test == "is" else f"\\+ {goal}"
