"""A term may have a name twice that its sentence has once: "if 7 has the ball, it should pass"."""

from collections import Counter

from grammars.trees.terms import Kind, Tree, nodes, tokens


def with_anaphors(term: Tree, mentioned: Counter[Tree]) -> Tree:
    """Return a term in which a repeated subtree is an anaphor, where it has no words of its own."""
    short = {each for each, n in Counter(tokens(term)).items() if n > mentioned[each] > 0}
    seen: set[Tree] = set()

    def rewritten(node: Tree) -> Tree:
        if node in seen and not node.is_repeat and not short.isdisjoint(tokens(node)):
            return Tree(node.type, kind=Kind.ANAPHOR)
        seen.add(node)
        return node.above([rewritten(each) for each in node.children])

    return found if short and resolved(found := rewritten(term)) == term else term


def resolved(term: Tree) -> Tree | None:
    """Return a term with each anaphor replaced by the nearest subtree of its type, if there is one.

    One that comes before it is preferred.
    """
    found = [each for _, each in nodes(term)]
    antecedents = []
    for place, anaphor in enumerate(found):
        if anaphor.kind is Kind.ANAPHOR:
            nearest = (*reversed(found[:place]), *found[place:])
            antecedents.append(next((e for e in nearest if _may_precede(e, anaphor)), None))
    if not antecedents or None in antecedents:
        return None if antecedents else term
    remaining = filter(None, antecedents)

    def rewritten(node: Tree) -> Tree:
        if node.kind is Kind.ANAPHOR:
            return next(remaining)
        return node.above([rewritten(each) for each in node.children])

    return rewritten(term)


def _may_precede(node: Tree, anaphor: Tree) -> bool:
    if node.type != anaphor.type or node.is_repeat:
        return False
    kinds = {each.kind for _, each in nodes(node)}
    return Kind.TOKEN in kinds and Kind.ANAPHOR not in kinds
