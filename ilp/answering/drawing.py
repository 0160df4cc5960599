"""A reading's alignment and tree, as text and as a picture."""

from html import escape
from typing import Any, Protocol

from grammars.parse import Node, Parse
from grammars.sentence import Sentence
from grammars.symbols import SAME, Link, label

LETTER, GAP, LEVEL = 8.4, 22, 62  # Pixels: a letter's width, between words, between levels.


class Parsed(Protocol):
    """A reading, as far as a drawing needs it."""

    @property
    def sentence(self) -> Sentence:
        """The words."""

    @property
    def parse(self) -> Parse:
        """What was made of them."""


def alignment(reading: Parsed) -> list[tuple[str, Node | None]]:
    """Return the sentence in pieces, each with the node that it gave."""
    words = reading.sentence.words
    spans: dict[tuple[int, int], Node | None] = {(n.start, n.end): n for n in reading.parse.tree}
    used = {index for start, end in spans for index in range(start, end)}
    spans |= {(index, index + 1): None for index in range(len(words)) if index not in used}
    return [(" ".join(words[a:b]) or "(unspoken)", spans[a, b]) for a, b in sorted(spans)]


def drawn(reading: Parsed) -> str:
    """Return the tree in characters, with each unspoken link in brackets."""
    from nltk.tree import Tree, TreePrettyPrinter

    def tree(link: Link, node: Node) -> Any:
        title = f"[{label(link)}] {node}" if link else str(node)
        return Tree(title, [tree(*child) for child in node.children]) if node.children else title

    whole = Tree("answer", [tree(SAME, reading.parse.tree)])
    text: str = TreePrettyPrinter(whole).text(unicodelines=True, maxwidth=40)
    return "\n".join(line.rstrip() for line in text.splitlines() if line.strip())


def svg(reading: Parsed) -> str:
    """Return the tree with each symbol above its words, in the colour of the text around it."""
    pieces, centres, right = alignment(reading), [], 0.0
    for words, node in pieces:
        width = LETTER * max(len(words), len(str(node or ""))) + GAP
        centres.append(right + width / 2)
        right += width
    across = {node: x for (_, node), x in zip(pieces, centres, strict=True) if node}
    bottom = 20 + LEVEL * _depth(reading.parse.tree)

    def text(x: float, y: float, content: str, kind: str, look: str = "") -> str:
        return f'<text class="{kind}" x="{x:.0f}" y="{y:.0f}" {look}>{escape(content)}</text>'

    def line(x: float, y: float, to_x: float, to_y: float, kind: str, look: str = "") -> str:
        path = f"M{x:.0f} {y:.0f}L{to_x:.0f} {to_y:.0f}"
        return f'<path class="{kind}" d="{path}" stroke="currentColor" {look}/>'

    def shapes(node: Node, y: float) -> list[str]:
        x = across[node]
        found = [
            text(x, y, str(node), "symbol", 'font-weight="bold"'),
            line(x, y + 8, x, bottom - 16, "anchor", 'stroke-dasharray="2 4" opacity=".35"'),
        ]
        for link, child in node.children:
            found += [
                line(x, y + 8, across[child], y + LEVEL - 16, "edge"),
                *shapes(child, y + LEVEL),
            ]
            if link:
                found.append(
                    text(
                        (x + across[child]) / 2,
                        y + LEVEL / 2 - 10,
                        label(link),
                        "link",
                        'font-size="11"',
                    )
                )
        return found

    sentence = [
        text(x, bottom, words, "word", "" if node else 'opacity=".55"')
        for (words, node), x in zip(pieces, centres, strict=True)
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{right:.0f}" height="{bottom + 10}" '
        f'viewBox="0 0 {right:.0f} {bottom + 10}" role="img" aria-label="The tree of the reading" '
        'font-family="monospace" font-size="14" text-anchor="middle" fill="currentColor">'
        f"{''.join([*shapes(reading.parse.tree, 20), *sentence])}</svg>"
    )


def _depth(node: Node) -> int:
    return 1 + max((_depth(child) for _, child in node.children), default=0)
