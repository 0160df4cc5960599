"""Prolog goals whose constants have no type, as in Jobs640: lambda calculus in another spelling.

`answer(A, (job(A), loc(A, C), const(C, austin)))` is `(lambda $0 (and (job $0) (loc $0 austin)))`.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path

from grammars.errors import FormError
from grammars.queries import syntax
from grammars.trees.lambda_notation import BOUND, UNTYPED, LambdaNotation
from grammars.trees.notation import NUMBER, plain_number
from grammars.trees.terms import PLACE, Kind, Tree, nodes
from grammars.words import quote

Facts = Mapping[str, Sequence[tuple[str, ...]]]
"""The rows of each predicate, with their cells spelled by `atom`."""

_GRAMMAR = Path(__file__).with_name("prolog.lark")
_CONNECTIVES = {",": "and", ";": "or", "\\+": "not", "not": "not"}
_LOGICAL = ("lambda", "exists", *_CONNECTIVES.values())


class PrologNotation(LambdaNotation):
    """A variable that is not asked for, and has no `const`, is existential."""

    def read(self, form: str) -> Tree:
        """Return the term that a text spells, or raise a `FormError`."""
        whole = syntax.parse(form, _GRAMMAR)
        if whole.head != "answer" or [e.head.type for e in whole.arguments[:-1]] != ["VARIABLE"]:
            raise FormError("Expected answer(Variable, Goal).").at(form, whole.position)
        asked, goal = str(whole.arguments[0].head), whole.arguments[1]
        constants = {str(e.arguments[0].head): e.arguments[1] for e in _parts(goal) if _is_const(e)}
        constants.pop(asked, None)
        free = (str(e.head) for e in _parts(goal) if e.head.type == "VARIABLE")
        others = [each for each in dict.fromkeys(free) if each != asked and each not in constants]
        text = _expression(goal, constants)
        for variable in reversed(others):
            text = f"(exists ${variable} {text})"
        return super().read(f"(lambda ${asked} {text})")

    def write(self, term: Tree) -> str:
        """Return a term as text, with a `const` for the value of each predicate of two places."""
        names = (f"{chr(ord('A') + n % 26)}{n // 26 or ''}" for n in count())
        asked = next(names)
        return f"answer({asked},{_bracketed(_goals(term.children[0], (asked,), names))})"

    def is_well_formed(self, term: Tree, binders: int = 0) -> bool:
        """Return whether a tree asks for a variable, and every variable is bound."""
        return bool(binders or BOUND.match(term.head)) and super().is_well_formed(term, binders)

    def token(self, class_: str, text: str) -> Tree | None:
        """Return the constant that a text spells, which is quoted if it must be."""
        plain = syntax.unquote(text) if syntax.QUOTED.fullmatch(text) else text
        return Tree(class_, atom(plain), kind=Kind.TOKEN)

    def constants(self, text: str) -> Sequence[Tree]:
        """Return the constant that a goal such as `loc(austin)` gives its predicate."""
        found = re.fullmatch(r"(\w+)\((.+)\)", text, re.DOTALL)
        return [each] if found and (each := self.token(UNTYPED + found[1], found[2])) else []


def atom(text: str) -> str:
    """Return the one spelling of a constant."""
    if NUMBER.fullmatch(text):
        return plain_number(text)
    return text if re.fullmatch(r"[a-z]\w*", text, re.ASCII) else quote(text)


def predicates(term: Tree) -> list[str]:
    """Return the names of the predicates that a term calls."""
    names = (each.head.split()[1] for _, each in nodes(term) if each.kind is Kind.RULE)
    return [each for each in dict.fromkeys(names) if each not in _LOGICAL]


def solutions(term: Tree, facts: Facts) -> list[str]:
    """Return the values of the asked variable. A goal that is short of arguments takes any."""
    found = (each[0] for each in _solved(term.children[0], [(None,)], facts))
    return sorted({syntax.unquote(e) if e[0] == "'" else e for e in found if e is not None})


_Bindings = tuple[str | None, ...]  # The nearest binder's first.


def _solved(goal: Tree, given: list[_Bindings], facts: Facts) -> list[_Bindings]:
    _, name, *parts, _ = goal.head.split()
    if name == "and":
        for each in sorted(goal.children[0].children, key=_lateness):
            given = _solved(each, given, facts)
        return given
    if name == "or":
        return [b for each in goal.children[0].children for b in _solved(each, given, facts)]
    if name == "not":
        true = set(_solved(goal.children[0], given, facts))
        return [each for each in given if each not in true]
    if name == "exists":
        inner = _solved(goal.children[0], [(None, *each) for each in given], facts)
        return list(dict.fromkeys(each[1:] for each in inner))
    constants = iter(goal.children)
    places = [next(constants).head if PLACE.fullmatch(e) else int(e[1:]) for e in parts]
    rows = facts.get(name, ())
    for at, place in enumerate(places):
        rows = rows if isinstance(place, int) else [e for e in rows if e[at : at + 1] == (place,)]
    return list(dict.fromkeys(_joined(given, rows, places)))


def _lateness(goal: Tree) -> tuple[bool, bool]:
    """Put a negation last, once its variables are bound, and a goal with constants first."""
    return goal.head.startswith("( not "), not goal.children


def _joined(
    given: Sequence[_Bindings], rows: Sequence[tuple[str, ...]], places: Sequence[int | str]
) -> Iterator[_Bindings]:
    """Yield the bindings as each row that agrees with them extends them."""
    by_first: dict[str, list[tuple[str, ...]]] = {}
    for row in rows:
        by_first.setdefault(row[0], []).append(row)
    for bindings in given:
        known = bindings[places[0]] if places and isinstance(places[0], int) else None
        for row in rows if known is None else by_first.get(known, ()):
            new = {p: cell for p, cell in zip(places, row, strict=False) if isinstance(p, int)}
            if all(bindings[place] in (None, cell) for place, cell in new.items()):
                yield tuple(new.get(n, each) for n, each in enumerate(bindings))


def _parts(term: syntax.Term) -> Iterator[syntax.Term]:
    yield term
    for each in term.arguments:
        yield from _parts(each)


def _is_const(term: syntax.Term) -> bool:
    return term.head == "const" and len(term.arguments) == 2 and not term.arguments[1].arguments


def _expression(term: syntax.Term, constants: Mapping[str, syntax.Term]) -> str:
    """Return a goal in lambda calculus."""
    term = constants.get(str(term.head), term) if term.head.type == "VARIABLE" else term
    if not term.arguments:
        return f"${term.head}" if term.head.type == "VARIABLE" else atom(term.text)
    kept = [e for e in term.arguments if not (_is_const(e) and e.arguments[0].head in constants)]
    texts = [_expression(each, constants) for each in kept]
    if term.head == "," and len(texts) == 1:
        return texts[0]
    return f"({_CONNECTIVES.get(str(term.head), term.head)} {' '.join(texts)})"


def _goals(term: Tree, scope: tuple[str, ...], names: Iterator[str]) -> list[str]:
    if term.kind is Kind.TOKEN:
        return [term.head]
    _, name, *parts, _ = term.head.split()
    below = term.children[0].children if name in ("and", "or") else term.children
    if name == "exists":
        return _goals(below[0], (next(names), *scope), names)
    inner = [_goals(each, scope, names) for each in below]
    if name == "and":
        return [
            goal for goals in sorted(inner, key=lambda g: g[0].startswith("\\+")) for goal in goals
        ]
    if name == "or":
        return [f"({';'.join(map(_bracketed, inner))})"]
    if name == "not":
        return [f"\\+ {_bracketed(inner[0])}"]
    values = map(_bracketed, inner)
    arguments = [next(values) if PLACE.fullmatch(e) else scope[int(e[1:])] for e in parts]
    if len(parts) == 2 and parts[1] == f"<{UNTYPED.strip()}>":
        return [
            f"{name}({arguments[0]},{(value := next(names))})",
            f"const({value},{arguments[1]})",
        ]
    return [f"{name}({','.join(arguments)})"]


def _bracketed(goals: Sequence[str]) -> str:
    return goals[0] if len(goals) == 1 else f"({','.join(goals)})"
