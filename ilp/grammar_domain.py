"""A domain with no database: the user's own meaning language, in which a form is its own answer."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Literal

from msgspec import Struct

from grammars.trees.bnf import Grammar, read_grammar
from grammars.trees.fragments import Fragments
from grammars.trees.lambda_notation import LambdaNotation
from grammars.trees.language import TreeLanguage
from grammars.trees.lark_notation import LarkNotation
from grammars.trees.notation import Notation
from grammars.trees.terms import Tree
from grammars.values import Name
from ilp.answers import Answer, AnswerTable, Row
from ilp.text.copying import Copying

Syntax = Grammar | Literal["lambda"]
"""A Lark grammar, or the name of a notation that is built in."""


class Learned(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A meaning language, and what its examples showed of how it is written and said."""

    syntax: Syntax
    spacing: dict[str, str] = {}
    fragments: Fragments = Fragments((), ())
    copying: Copying = Copying()


def read_syntax(grammar: str | PathLike[str] | Grammar) -> Syntax:
    """Return the grammar in a file, or "lambda" for that word."""
    if isinstance(grammar, Grammar):
        return grammar
    return "lambda" if str(grammar) == "lambda" else read_grammar(Path(grammar))


class GrammarDomain:
    """Reads and writes the forms of a grammar."""

    notes: Sequence[str] = ()

    def __init__(self, learned: Learned) -> None:
        self.learned, syntax = learned, learned.syntax
        self.notation: Notation = (
            LarkNotation(syntax, learned.spacing)
            if isinstance(syntax, Grammar)
            else LambdaNotation()
        )
        self.grammar = TreeLanguage(self.notation, learned.fragments)

    def __reduce__(self) -> tuple[object, ...]:
        return GrammarDomain, (self.learned,)

    def names_by_words(self) -> Mapping[str, tuple[Name, ...]]:
        """Return the tokens that are known by name."""
        return self.learned.copying.names

    def read(self, form: str) -> Tree:
        """Return the term that a form spells."""
        return self.notation.read(form)

    def write(self, term: Tree, notation: str = "") -> str:
        """Return a term's form. There is no other notation for it, not even English."""
        return self.notation.write(term)

    def answer(self, term: Tree) -> Answer:
        """Return the answer that holds a term's form."""
        form = self.write(term)
        return Answer((Row(form),), table=AnswerTable(["form"], [[form]]))

    def answers(self, terms: Sequence[Tree]) -> list[Answer]:
        """Return the answer to each term."""
        return list(map(self.answer, terms))

    def same(self, one: Answer, other: Answer) -> bool:
        """Return whether two answers hold one form."""
        return one.items == other.items
