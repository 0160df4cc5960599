"""The spans of a sentence that may express a symbol."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from grammars.queries.meaning import Literal, Name
from grammars.queries.symbols import Symbol, symbol_of
from grammars.sentence import Lexicon, Sentence


@dataclass(frozen=True, slots=True)
class Constituent:
    """A word, a phrase of the lexicon, a mention with its `value`, or no words at all.

    `seeds` are the symbols that it is known to stand for before any learning.
    """

    start: int
    end: int
    seeds: tuple[Symbol, ...]
    value: Name | Literal | None = None


def constituents(
    sentence: Sentence, lexicon: Lexicon, nouns: Mapping[str, Sequence[Symbol]]
) -> list[Constituent]:
    """Return every word, every phrase that the lexicon knows, and every mention.

    The name of a category may leave its noun unspoken: "captains" are the crew with that role.
    Such a noun, one of the category's `nouns`, follows the name as an empty constituent.
    """
    seeds: dict[tuple[int, int], list[Symbol]] = defaultdict(list)
    for index in range(len(sentence.words)):
        seeds[index, index + 1] = []
    for start, end, symbol in lexicon.matches(sentence):
        seeds[start, end].append(symbol)
    for each in sentence.mentions:
        if isinstance(each.value, Name):
            for noun in nouns.get(each.value.type, ()):
                seeds[each.end, each.end].append(noun)
    return [Constituent(*span, tuple(symbols)) for span, symbols in seeds.items()] + [
        Constituent(each.start, each.end, (symbol_of(each.value),), each.value)
        for each in sentence.mentions
    ]
