"""A derivation as the rest of the system shows it: a tree of symbols on words, and its steps."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from grammars.parse import Node
from grammars.symbols import SAME, Symbol
from ilp_charts.chart import Item, own_words
from ilp_charts.expressions import SLOT, constants, shown
from ilp_charts.lessons import Question


def tree(root: Item, question: Question) -> Node:
    """Return the tree of the steps that add constants, each on its first run of words."""
    found = _nodes(root, question) or [Node(Symbol("rule", shown(root.meaning)), 0, 0)]
    return found[0]


def _nodes(item: Item, question: Question) -> list[Node]:
    """Return an item's node, if it has one. Else its children hang below the first of them."""
    children = item.edges[0].children
    below = tuple((SAME, node) for child in children for node in _nodes(child, question))
    inherited = Counter(each for child in children for each in constants(child.meaning))
    added = list((Counter(constants(item.meaning)) - inherited).elements())
    if not (added and (words := own_words(item))):
        return [replace(first, children=first.children + below[1:]) for _, first in below[:1]]
    for name in question.names:
        if name.start == words[0] and [name.constant] == added and not children:
            return [Node(Symbol("name", "name"), name.start, name.end, name.value)]
    run = list(takewhile(words.__contains__, range(words[0], item.end)))
    label = " ".join(shown(each).removesuffix(f"({SLOT})").partition(":")[0] for each in added)
    return [Node(Symbol("rule", label), run[0], run[-1] + 1, children=below)]


def steps(root: Item, question: Question) -> list[str]:
    """Return a derivation from the top down, with each constituent's words, meaning and rule."""

    def lines(item: Item, indent: str, last: bool | None) -> Iterator[str]:
        branch, below = {None: ("", ""), True: ("└─ ", "   "), False: ("├─ ", "│  ")}[last]
        edge = item.edges[0]
        words = " ".join(
            f"({word})" if index in edge.skipped else word
            for index, word in enumerate(question.words[item.start : item.end], item.start)
        )
        yield f"{indent}{branch}{words}  ⇒  {item.syntax} : {shown(item.meaning)}"
        if edge.children:
            yield f"{indent}{below}│ by {edge.rule.name}"
        for child in edge.children:
            yield from lines(child, indent + below, child is edge.children[-1])

    return list(lines(root.edges[0].children[0], "", None))
