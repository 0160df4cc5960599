"""A term as a tree of productions, and a pattern as a term with holes."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from typing import NamedTuple


class Kind(StrEnum):
    """What a node is. Only patterns have the last three."""

    RULE = auto()  # A production. Its head is its right side, as in "( pass <region> )".
    TOKEN = auto()  # A name, a number or a string. Its head is its text.
    LIST = auto()  # A repeated part. Its head says how many items it takes: "2" or "2+".
    SET = auto()  # The same, where the order does not matter.
    ANAPHOR = auto()  # Repeats another subtree of its type, as "it" does.
    HOLE = auto()  # Any one subtree of its type.
    HOLES = auto()  # The remaining items of a list or a set; there is at least one.
    ANCHOR = auto()  # The leaf that a word stands for.


class Tree(NamedTuple):
    """A node. Its `type` is a nonterminal, or the class of a token."""

    type: str
    head: str = ""
    children: tuple["Tree", ...] = ()
    kind: Kind = Kind.RULE

    @property
    def is_repeat(self) -> bool:
        """Whether it is a list or a set."""
        return self.kind in (Kind.LIST, Kind.SET)

    @property
    def bare(self) -> "Tree":
        """The production alone, without its children."""
        return Tree(self.type, self.head, (), self.kind)

    def above(self, children: Sequence["Tree"]) -> "Tree":
        """Return the same production with these children; those of a set are put in order."""
        ordered = sorted(children) if self.kind is Kind.SET else children
        return Tree(self.type, self.head, tuple(ordered), self.kind)

    def __str__(self) -> str:
        """Return a label, in which a hole is `_` and the anchor is `@`."""
        marks = {Kind.HOLE: "_", Kind.HOLES: "_...", Kind.ANCHOR: "@", Kind.ANAPHOR: "ditto"}
        if self.kind is not Kind.RULE:
            return marks.get(self.kind) or " ".join(map(str, self.children)) or self.head
        texts = map(str, self.children)
        return _LOOSE.sub("", PLACE.sub(lambda _: next(texts, "_"), self.head))


Path = tuple[int, ...]
"""Where a node is: the number of the child to take at each step from the root."""

PLACE = re.compile(r"<[^\s<>]+>")
_LOOSE = re.compile(r"(?<=[(\[{]) | (?=[)\]},])")


def nodes(tree: Tree, path: Path = ()) -> Iterator[tuple[Path, Tree]]:
    """Yield a tree's nodes from the top down, each with its path."""
    yield path, tree
    for number, child in enumerate(tree.children):
        yield from nodes(child, (*path, number))


def tokens(tree: Tree) -> list[Tree]:
    """Return a tree's names, numbers and strings."""
    return [each for _, each in nodes(tree) if each.kind is Kind.TOKEN]


def hole(type_: str) -> Tree:
    """Return the pattern that any subtree of a type fits."""
    return Tree(type_, kind=Kind.HOLE)


def holes(pattern: Tree) -> list[Tree]:
    """Return a pattern's holes, from left to right."""
    return [each for _, each in nodes(pattern) if each.kind in (Kind.HOLE, Kind.HOLES)]


def filled(
    pattern: Tree,
    fillers: Sequence[Sequence[Tree]],
    anchor: Tree | None = None,
    keep_order: bool = False,
) -> Tree:
    """Return a pattern with the subtrees for each of its holes put in, and its anchor.

    Where the result is a pattern again, its sets must `keep_order`, for `HOLES` to stay last.
    """
    remaining = iter(fillers)

    def fill(node: Tree) -> Sequence[Tree]:
        if node.kind in (Kind.HOLE, Kind.HOLES):
            return next(remaining)
        if node.kind is Kind.ANCHOR and anchor:
            return [anchor]
        if not node.children:
            return [node]
        children = tuple(each for child in node.children for each in fill(child))
        return [node._replace(children=children) if keep_order else node.above(children)]

    return fill(pattern)[0]


Match = tuple[tuple[tuple[Tree, ...], ...], Tree | None]
"""The subtrees for each hole of a pattern, and the leaf at its anchor."""


def matches(pattern: Tree, tree: Tree) -> list[Match]:
    """Return the ways in which a tree fits a pattern. Only a set can give more than one."""
    if pattern.type != tree.type:
        return []
    if pattern.kind is Kind.HOLE:
        return [(((tree,),), None)]
    if pattern.kind is Kind.ANCHOR:
        return [] if tree.children else [((), tree)]
    if pattern.head != tree.head or pattern.kind is not tree.kind:
        return []
    return _all_match(pattern.children, tree.children, tree.kind is Kind.SET)


def _all_match(patterns: tuple[Tree, ...], trees: tuple[Tree, ...], any_order: bool) -> list[Match]:
    if not patterns or not trees:
        return [] if patterns or trees else [((), None)]
    first, rest = patterns[0], patterns[1:]
    if first.kind is Kind.HOLES:
        return [((trees,), None)]
    return [
        (fillers + more, anchor or other)
        for n in range(len(trees) if any_order else 1)
        for fillers, anchor in matches(first, trees[n])
        for more, other in _all_match(rest, trees[:n] + trees[n + 1 :], any_order)
    ]
