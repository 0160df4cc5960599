"""The terms of a user's grammar as trees of its productions."""

import json

from grammars.errors import FormError
from grammars.trees.language import BEGINNING, TreeLanguage, token_of
from grammars.trees.terms import PLACE, Kind, Tree
from grammars.values import Literal, Name
from ilp_charts.expressions import (
    NOTE,
    OPEN,
    SLOT,
    Expression,
    arguments_of,
    head_of,
    remembered,
)
from ilp_charts.notations.notation import Notation


class GrammarTrees(Notation):
    """A production's note has its node and its children's types. Each length of a list is one."""

    def __init__(self, language: TreeLanguage) -> None:
        super().__init__(language)
        self.syntax = language.notation

    def expression(self, term: Tree) -> Expression:
        """Return a term's tree of productions."""
        text = " ".join(SLOT * len(term.children)) if term.is_repeat else PLACE.sub(SLOT, term.head)
        note = json.dumps([term.type, term.head, term.kind, [each.type for each in term.children]])
        head = f"{text.replace('( ', '(').replace(' )', ')').replace(NOTE, ' ')}{NOTE}{note}"
        return (head, *map(self.expression, term.children)) if term.children else head

    def read(self, expression: Expression) -> Tree:
        """Return the term of a tree of productions."""
        if not self.syntax.is_well_formed(term := self._term(expression)):
            raise FormError("A variable is not bound.")
        return term

    def _term(self, expression: Expression) -> Tree:
        node, types = _production(head_of(expression))
        term = node.above([self._term(each) for each in arguments_of(expression)])
        if len(types) != len(term.children) or (
            term.kind is Kind.RULE and not self.syntax.has(term)
        ):
            raise FormError("The grammar has no such production.")
        return term

    def constant(self, value: Name | Literal) -> str | None:
        """Return the token that a mention copies."""
        if isinstance(value, Name) and value != BEGINNING:
            return str(self.expression(token_of(value)))
        return None

    def symbol(self, constant: str) -> str:
        """Return the text of a production, or the class of a token."""
        node = _production(constant)[0]
        if node.kind is Kind.TOKEN:
            return node.type
        return f"{node.type}s" if node.is_repeat else constant.partition(NOTE)[0]

    def nonterminal(self, expression: Expression) -> str:
        """Return a tree's type, with a capital."""
        node = _production(head_of(expression))[0]
        name = node.type.replace("/", " ") + "s" * node.is_repeat
        return name.capitalize() if name.capitalize()[:1].isupper() else f"T{name}"

    def is_typed(self, expression: Expression) -> bool:
        """Return whether each child has the type that its production wants."""
        return bool(_is_typed(expression))


@remembered
def _is_typed(expression: Expression) -> bool:
    children, types = arguments_of(expression), _production(head_of(expression))[1]
    return all(
        child == OPEN or (_production(head_of(child))[0].type == type_ and _is_typed(child))
        for child, type_ in zip(children, types, strict=False)
    )


@remembered
def _production(head: object) -> tuple[Tree, list[str]]:
    """Return a production's node and the types of its children. Any other text has no type."""
    try:
        type_, text, kind, types = json.loads(str(head).partition(NOTE)[2])
        return Tree(str(type_), str(text), (), Kind(kind)), list(types)
    except (ValueError, TypeError):
        return Tree(""), [""]
