"""Turns headers into words, and inflects the words of the corpus."""

import re
from collections.abc import Iterable
from functools import cache

from inflection import pluralize, singularize, underscore


@cache
def spaced(header: str) -> str:
    """Return a header as lower-case words: "life exp" for lifeExp."""
    return " ".join(re.findall(r"[^\W_]+|%", underscore(header)))


@cache
def tokens(*phrases: str) -> frozenset[str]:
    """Return the words of some phrases or headers, each also in the singular."""
    words = [word for phrase in phrases for word in spaced(phrase).split()]
    return frozenset([*words, *map(singularize, words)])


@cache
def is_plural(phrase: str) -> bool:
    """Return whether a phrase ends in a plural."""
    return singularize(phrase) != phrase and not phrase.endswith(("ss", "us", "is", "a"))


@cache
def plural(phrase: str) -> str:
    """Return a noun phrase in the plural: "dates of birth"."""
    noun, of, rest = phrase.partition(" of ")
    return (noun if is_plural(noun) else pluralize(noun)) + of + rest


def comparatives(superlatives: Iterable[str]) -> list[str]:
    """Return "heavier" for "heaviest" and "more recent" for "most recent", where there is one."""
    changes = {
        "^most ": "more ",
        "^least ": "less ",
        "^best": "better",
        "^worst": "worse",
        r"est\b": "er",
    }
    found = []
    for word in superlatives:
        found += [re.sub(old, new, word) for old, new in changes.items() if re.search(old, word)][
            :1
        ]
    return found


def is_superlative_of(adjective: str, superlative: str) -> bool:
    """Return whether a superlative is made from an adjective in one of the regular ways."""
    stems = (adjective, adjective[:-1], adjective[:-1] + "i", adjective + adjective[-1])
    return superlative in (f"most {adjective}", *(stem + "est" for stem in stems))
