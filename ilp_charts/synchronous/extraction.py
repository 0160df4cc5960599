"""From an alignment to the rules of a synchronous grammar."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ilp_charts.expressions import (
    AND,
    LAMBDA,
    SOME,
    Expression,
    abstracted,
    applied,
    built,
    free_variables,
    head_of,
    shown,
)
from ilp_charts.lessons import Lesson
from ilp_charts.notations import Notation
from ilp_charts.synchronous.links import Affinity, Links, Production

_HOLE = 1000  # The first of the variables for a rule's children, beyond any that a meaning has.


@dataclass(frozen=True)
class SynchronousRule:
    """A pattern of words and nonterminals, paired with a function of the nonterminals' meanings.

    A nonterminal is written with a capital, which no folded word has. Where it has logical
    variables, its meaning is a function of them, to which the rule passes its own.
    """

    nonterminal: str
    pattern: tuple[str, ...]
    meaning: Expression

    def __str__(self) -> str:
        """Return the rule as in `Set → ⟨borders Set₁, next_to_2(Set₁)⟩`."""
        pattern, holes, body = [], list[str](), self.meaning
        for each in self.pattern:
            if is_nonterminal(each):
                holes.append(each.partition("/")[0] + chr(ord("₁") + len(holes)))
                body = body[1]
            pattern.append(holes[-1] if is_nonterminal(each) else each)
        meaning = shown(body, tuple(holes))
        return f"{self.nonterminal.partition('/')[0]} → ⟨{' '.join(pattern)}, {meaning}⟩"


def is_nonterminal(token: str) -> bool:
    """Return whether a part of a pattern is no word."""
    return token[:1].isupper()


def regrouped(node: Production, links: Links) -> Production:
    """Return a tree in which each conjunction is made of pairs that follow the sentence.

    Conjuncts are joined along a minimum spanning tree of the distances between their words.
    """
    if not node.children:
        return node
    parts = [regrouped(child, links) for child in node.children]
    while head_of(node.term) == AND and len(parts) > 2:
        words = {part: _words(part, links) for part in parts}
        spoken = sorted((part for part in parts if words[part]), key=words.__getitem__)
        silent = [part for part in parts if not words[part]]
        if silent:
            pair = (silent[0], (spoken or silent[1:])[-1])
        else:
            pair = min(pairwise(spoken), key=lambda two: words[two[1]][0] - words[two[0]][-1])
        joined = Production(built(AND, (each.term for each in pair)), node.path, list(pair))
        parts = [joined, *(each for each in parts if each not in pair)]
    return Production(node.term, node.path, parts, node.name)


def _words(node: Production, links: Links) -> list[int]:
    """Return the positions of the words that are linked to a production or to any below it."""
    below = {each.path for each in node if each.symbol}
    return [index for index, each in links.items() if each.path in below]


def unblocked(root: Production, links: Links) -> Links:
    """Return an alignment less each spare link that puts a stranger's word within a subtree's."""

    def blocked(some: Links) -> int:
        return sum(_is_blocked(_words(node, some), some) for node in root)

    for index, node in list(links.items()):
        if not node.name and list(links.values()).count(node) > 1:
            fewer = {other: each for other, each in links.items() if other != index}
            links = fewer if blocked(fewer) < blocked(links) else links
    return links


def _is_blocked(words: Sequence[int], links: Links) -> bool:
    return bool(words) and any(words[0] < i < words[-1] and i not in words for i in links)


def cuts(
    root: Production, links: Links, affinity: Affinity, contiguous: bool = True
) -> dict[Production, list[int]]:
    """Return the productions at which a rule begins, each with all the words below it.

    A production that has no words merges with the neighbour whose words suit it best, which is
    mostly its parent. So does one whose words are interleaved with others, where rules must be
    `contiguous`.
    """
    own = {node: [i for i, each in links.items() if each.path == node.path] for node in root}
    merged = set()
    for parent, node in [(None, root), *((p, child) for p in root for child in p.children)]:
        if node.symbol and not own[node]:
            near = [parent, *_spoken_below(node)]
            fits = [
                max((affinity(i, node.symbol) for i in own[each]), default=0) if each else -1
                for each in near
            ]
            partner = near[fits.index(max(fits))]
            if partner is parent:
                merged.add(node)
            else:
                merged |= {each for each in node if each is not node and partner in list(each)}
    found = {}
    for node in root:
        words = _words(node, links)
        free = node not in merged and head_of(node.term) != LAMBDA
        if node is root or (words and free and not (contiguous and _is_blocked(words, links))):
            found[node] = words
    return found


def _spoken_below(node: Production) -> Iterator[Production]:
    for child in node.children:
        if not child.symbol:
            yield from _spoken_below(child)
        elif not child.name:
            yield child


def fragment(top: Production, holes: Sequence[Production]) -> Expression:
    """Return the meaning from a production down to some holes, as a function of what fills them."""

    def part(node: Production, depth: int) -> Expression:
        if node in holes:
            return applied(_HOLE + holes.index(node) + depth, *free_variables(node.term))
        if not node.children:
            return node.term
        head = head_of(node.term)
        return built(head, (part(each, depth + (head == LAMBDA)) for each in node.children))

    variables = [*range(_HOLE, _HOLE + len(holes)), *free_variables(top.term)]
    return abstracted(part(top, 0), variables)


def holes_below(top: Production, tops: dict[Production, list[int]]) -> Iterator[Production]:
    """Yield the nearest productions below one at which other rules begin."""
    for child in top.children:
        yield from [child] if child in tops else holes_below(child, tops)


def extract(
    lesson: Lesson,
    root: Production,
    links: Links,
    notation: Notation,
    affinity: Affinity,
) -> Iterator[SynchronousRule]:
    """Yield the smallest rules that derive a lesson in keeping with an alignment."""
    root = regrouped(root, links)
    links = unblocked(root, links)
    tops = cuts(root, links, affinity)
    for top in list(tops)[::-1]:  # A rule with no word and one child would apply to itself.
        holes = list(holes_below(top, tops))
        alone = len(holes) == 1 and tops[holes[0]] == tops[top]
        if alone and head_of(top.term) not in (SOME, LAMBDA):
            del tops[holes[0] if top is root else top]
    for top, words in tops.items():
        if top.name or not words:
            continue
        holes = sorted(holes_below(top, tops), key=tops.__getitem__)
        tokens = {index: lesson.question.words[index] for index in words}
        for hole in holes:
            tokens = {index: each for index, each in tokens.items() if index not in tops[hole]}
            tokens[tops[hole][0]] = notation.nonterminal(hole.term)
        pattern = tuple(tokens[index] for index in sorted(tokens))
        yield SynchronousRule(notation.nonterminal(top.term), pattern, fragment(top, holes))
