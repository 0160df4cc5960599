"""The relative reading of a superlative, which no single edge of a tree can show.

"The supplier in Spain with the dearest part" compares the parts of Spanish suppliers, and not all
parts. That holds only of what a noun *has*: "major cities in the smallest state" compares all
states.
"""

from dataclasses import replace

from grammars.queries.meaning import (
    Aggregate,
    And,
    Best,
    Join,
    Kind,
    Meaning,
    Not,
    Values,
    conjoin,
    is_open,
)
from grammars.queries.signature import Signature


def relative(meaning: Meaning, signature: Signature) -> Meaning:
    """Return the meaning in which a restricted noun's superlative ranges over what it has."""

    def rescoped(each: Meaning) -> Meaning:
        match each:
            case And(parts):
                parts = tuple(map(rescoped, parts))
                return And(tuple(narrowed(part, _others(part, parts)) for part in parts))
            case Join() | Not() | Values() | Best() | Aggregate():
                return replace(each, of=rescoped(each.of))
        return each

    def narrowed(part: Meaning, owners: Meaning) -> Meaning:
        unrestricted = isinstance(owners, Kind) and owners.name in signature.types
        return part if unrestricted or is_open(owners) else owned(part, owners)

    def owned(part: Meaning, owners: Meaning) -> Meaning:
        match part:
            case Join(relation, True, of) if signature.relations[relation].implicit:
                theirs = Join(relation, False, owners)
                if isinstance(of, Best):
                    return replace(part, of=replace(of, of=conjoin(of.of, theirs)))
                return replace(part, of=owned(of, theirs))
        return part

    return rescoped(meaning)


def _others(part: Meaning, parts: tuple[Meaning, ...]) -> Meaning:
    return conjoin(*(each for each in parts if each is not part))
