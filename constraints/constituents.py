"""The spans of a sentence that may express a symbol."""

from collections import defaultdict
from dataclasses import dataclass

from grammars.inventory import Inventory
from grammars.sentence import Lexicon, Sentence
from grammars.symbols import Symbol
from grammars.values import Literal, Name


@dataclass(frozen=True, slots=True)
class Constituent:
    """A word, a phrase of the lexicon, a mention with its `value`, or no words at all.

    `seeds` are the symbols that it is known to stand for before any learning.
    """

    start: int
    end: int
    seeds: tuple[Symbol, ...]
    value: Name | Literal | None = None
    guessed: bool = False


def constituents(sentence: Sentence, lexicon: Lexicon, inventory: Inventory) -> list[Constituent]:
    """Return every word, every phrase that the lexicon knows, and every mention.

    The name of a category may leave its noun unspoken: "captains" are the crew with that role.
    Such a noun follows the name as an empty constituent.
    """
    seeds: dict[tuple[int, int], list[Symbol]] = defaultdict(list)
    for index in range(len(sentence.words)):
        seeds[index, index + 1] = []
    for start, end, symbol in lexicon.matches(sentence):
        seeds[start, end].append(symbol)
    mentions = []
    for each in sentence.mentions:
        if mentioned := inventory.symbol_of(each.value):
            mentions.append(
                Constituent(each.start, each.end, (mentioned,), each.value, each.guessed)
            )
            for noun in inventory.implied_nouns.get(mentioned, ()):
                seeds[each.end, each.end].append(noun)
    return [Constituent(*span, tuple(symbols)) for span, symbols in seeds.items()] + mentions
