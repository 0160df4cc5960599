"""Partial meanings, and the ways to compose two of them.

A predicate is a piece of a meaning whose arguments are still `OPEN`. Where the syntax joins two
that are not parent and child, as "most" and "states" in "borders the most states", a
macro-predicate holds both until the word between them arrives.
"""

from collections.abc import Iterator, Sequence

from ilp_charts.expressions import ALL, MACRO, OPEN, Expression, arguments_of, head_of, remembered

NOTHING = (MACRO,)  # The meaning of words that stand for no predicate.
MOST_HELD = 2

Attachment = tuple[str, int, str]
"""A production, one of its places, and the production that is put there."""


def held(meaning: Expression) -> Sequence[Expression]:
    """Return the pieces of a partial meaning."""
    return arguments_of(meaning) if head_of(meaning) == MACRO else (meaning,)


@remembered
def compositions(
    left: Expression, right: Expression
) -> dict[Expression, tuple[tuple[bool, Attachment], ...]]:
    """Return each meaning that two may make, with its attachments and which come from the left."""
    found: dict[Expression, tuple[tuple[bool, Attachment], ...]] = {}

    def extend(pieces: tuple[Expression, ...], made: tuple[tuple[bool, Attachment], ...]) -> None:
        meaning = pieces[0] if len(pieces) == 1 else (MACRO, *pieces)
        if meaning in found:
            return
        found[meaning] = made
        for parent, outer in enumerate(pieces):
            for child, inner in enumerate(pieces):
                for whole, attachment in _attached(outer, inner) if child != parent else ():
                    rest = [whole if each == parent else piece for each, piece in enumerate(pieces)]
                    del rest[child]
                    extend(tuple(rest), (*made, (child < parent, attachment)))

    extend((*held(left), *held(right)), ())
    return {meaning: made for meaning, made in found.items() if len(held(meaning)) <= MOST_HELD}


def _attached(outer: Expression, inner: Expression) -> Iterator[tuple[Expression, Attachment]]:
    """Yield the results of putting one piece in each open place of another."""
    for place, argument in enumerate(arguments_of(outer), 1):
        own = [(inner, (outer[0], place, str(head_of(inner))))] if argument == OPEN else []
        for filled, attachment in own or _attached(argument, inner):
            yield (*outer[:place], filled, *outer[place + 1 :]), attachment


def opened(meaning: Expression) -> Expression:
    """Return a predicate that may be restricted further: `state(all)` becomes `state(_)`."""
    if arguments := arguments_of(meaning):
        return (meaning[0], *map(opened, arguments))
    return OPEN if meaning == ALL else meaning
