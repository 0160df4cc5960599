"""Typed lambda calculus as trees of productions, with no signature but what the forms show.

A variable is part of the production that uses it, and is numbered from the nearest binder
outwards. So `(from $1 denver:ci)` is the production `( from $0 <ci> )` over the token `denver`,
wherever it stands, and forms that differ only in the names of variables are one term.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from grammars.errors import FormError
from grammars.queries import syntax
from grammars.trees.notation import plain_number, words_in
from grammars.trees.terms import PLACE, Kind, Tree

TRUTH, VALUE = "t", "e"
UNORDERED = ("and", "or")
CONNECTIVES = (*UNORDERED, "not")
BINDERS = ("lambda", "exists", "forall")  # Any other binds only a variable that begins with "$".

_GRAMMAR = Path(__file__).with_name("lambda.lark")
BOUND = re.compile(r"\( \S+ \$(?::\S+)? ")  # A binder's head has a "$" with no number.
_CONSTANT = re.compile(r"""'([^'\\]|\\.)*'|"([^"\\]|\\.)*"|[^\s()$:'"][^\s():]*""")
UNTYPED = "of "  # A constant without a type is classed by the predicate that takes it.


class LambdaNotation:
    """Forms such as `(lambda $0 e (and (flight $0) (from $0 denver:ci)))`."""

    productions: Sequence[Tree] = ()
    classes: Sequence[str] = ()

    def read(self, form: str) -> Tree:
        """Return the term that a text spells, or raise a `FormError`."""
        return _term(syntax.parse(form, _GRAMMAR), (), VALUE, "form", form)

    def write(self, term: Tree) -> str:
        """Return a term as text, with its variables numbered in order."""
        return _written(term, (), count())

    def has(self, node: Tree) -> bool:
        """Return whether a node applies a name to as many arguments as it has children."""
        parts = node.head.split()
        return len(parts) > 2 and sum(bool(PLACE.fullmatch(e)) for e in parts[2:]) == len(
            node.children
        )

    def is_well_formed(self, term: Tree, binders: int = 0) -> bool:
        """Return whether every variable is bound."""
        if term.kind is Kind.RULE:
            binders += bool(BOUND.match(term.head))
            if any(int(each) >= binders for each in re.findall(r" \$(\d+)", term.head)):
                return False
        return all(self.is_well_formed(each, binders) for each in term.children)

    def token(self, class_: str, text: str) -> Tree | None:
        """Return the constant of a type that a text spells."""
        if _CONSTANT.fullmatch(text):
            return Tree(class_, plain_number(text), kind=Kind.TOKEN)
        return None

    def constants(self, text: str) -> Sequence[Tree]:
        """Return the constant that a text such as `denver:ci` is."""
        name, _, type_ = text.rpartition(":")
        return [found] if type_ and (found := self.token(type_, name)) else []

    def words(self, node: Tree) -> Sequence[str]:
        """Return the words in the name of a predicate or a constant."""
        name = node.head.split()[1] if node.kind is Kind.RULE else node.head
        return words_in(name.partition(":")[0] or name)


def _term(node: syntax.Term, scope: tuple[str, ...], type_: str, parent: str, form: str) -> Tree:
    """Return a subterm. `scope` has the variables that are bound, the nearest first."""
    if node.head.type != "OPEN":
        return _constant(node, parent, form)
    head, *arguments = node.arguments
    if head.arguments:
        raise FormError("Expected the name of a predicate.").at(form, head.position)
    name, parts = str(head.head), ["(", str(head.head)]
    plain = re.sub(r"_$|:.*", "", name)
    variable, _, declared = str(arguments[0].head).partition(":") if arguments else ("", "", "")
    binds = (
        len(arguments) > 1
        and variable != "("
        and (
            plain in BINDERS
            or (variable not in scope and (variable[:1] == "$" or _uses(arguments[1], variable)))
        )
    )
    if binds:
        scope, arguments = (variable, *scope), arguments[1:]
        parts.append(f"$:{declared}" if declared else "$")
        if len(arguments) > 1 and not arguments[0].arguments and plain in BINDERS:
            parts.append(str(arguments.pop(0).head))
    children: list[Tree] = []
    for each in arguments:
        if str(each.head) in scope:
            parts.append(f"${scope.index(str(each.head))}")
        else:
            formula = plain in CONNECTIVES or (binds and not children)
            children.append(_term(each, scope, TRUTH if formula else VALUE, name, form))
            parts.append(f"<{children[-1].type.split()[0]}>")
    if plain in UNORDERED and len(children) > 1 and set(parts[2:]) == {f"<{TRUTH}>"}:
        joined = Tree(type_, f"( {name} <{TRUTH}+> )")
        items = [
            i for c in children for i in (c.children[0].children if c.head == joined.head else [c])
        ]
        return joined.above([Tree(TRUTH, "2+", kind=Kind.SET).above(items)])
    return Tree(type_, " ".join([*parts, ")"]), tuple(children))


def _uses(node: syntax.Term, variable: str) -> bool:
    """Return whether a bare name such as `x` is an argument within a subterm."""
    bare = re.fullmatch(r"[a-z]\d*", variable)
    return bool(bare) and any(e.head == variable or _uses(e, variable) for e in node.arguments[1:])


def _constant(node: syntax.Term, parent: str, form: str) -> Tree:
    text = str(node.head)
    if text.startswith("$"):
        raise FormError(f"Expected a bound variable but found '{text}'.").at(form, node.position)
    typed = re.fullmatch(r"(.+):(\w+)", text)
    name, type_ = typed.groups() if typed else (text, UNTYPED + parent)
    return Tree(type_, plain_number(name), kind=Kind.TOKEN)


def _written(term: Tree, scope: tuple[int, ...], fresh: Iterator[int]) -> str:
    if term.kind is Kind.TOKEN:
        return term.head if term.type.startswith(UNTYPED) else f"{term.head}:{term.type}"
    if term.is_repeat:
        return " ".join(_written(each, scope, fresh) for each in term.children)
    _, name, *parts, _ = term.head.split()
    if BOUND.match(term.head):
        scope = (next(fresh), *scope)
    children, texts = iter(term.children), [name]
    for part in parts:
        if PLACE.fullmatch(part):
            texts.append(_written(next(children), scope, fresh))
        else:
            texts.append(re.sub(r"^\$(\d*)", lambda found: f"${scope[int(found[1] or 0)]}", part))
    return f"({' '.join(texts)})"
