"""A lexicalised grammar: the fragments of terms that one word stands for, and the links between.

In "the red block", with the term `obj(red, block)`, no word stands for `obj`. So "block" brings
it along: its fragment is `obj(_, @)`, where `@` marks the word's own leaf and `_` is a slot. A
chain of productions that have no word and no other slot, such as `answer(_)`, is a link.
"""

from typing import NamedTuple

from msgspec import Struct

from grammars.trees.terms import Kind, Tree

START = Tree("start", kind=Kind.ANCHOR)
"""The anchor of a term's topmost fragment. It stands on a mark before the first word."""


class Fragment(NamedTuple):
    """A pattern, and the production or the leaf in it that a word stands for."""

    anchor: Tree
    pattern: Tree


class Fragments(Struct, frozen=True, forbid_unknown_fields=True):
    """The fragments of a language, and its links, which are patterns with one hole."""

    fragments: tuple[Fragment, ...]
    links: tuple[Tree, ...]


def copied(class_: str) -> Tree:
    """Return the anchor that stands for whichever token of a class is mentioned."""
    return Tree(class_, kind=Kind.TOKEN)


def leaf(anchor: Tree) -> Fragment:
    """Return the fragment that is just a leaf."""
    return Fragment(anchor, Tree(anchor.type, kind=Kind.ANCHOR))
