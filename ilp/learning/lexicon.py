"""The words that a learner starts from: the database's own, and the language's."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from grammars.queries.inventory import QueryInventory
from grammars.queries.symbols import GREATER, LESS, MAX, MIN, Role
from grammars.sentence import Lexicon
from grammars.symbols import Symbol
from grammars.words import words
from ilp.databases.wording import described_words, wordings
from ilp.text.language import Language
from ilp_tables.description import Description

SEED_WORDS = 2  # All that a feedback learner is told of a symbol when it starts from scratch.


def seed_lexicon(
    inventory: QueryInventory, description: Description, language: Language, most: int
) -> Lexicon:
    """Return the first few described words of each symbol."""
    return lexicon_of(
        (
            (phrase, symbol)
            for symbol in inventory.symbols.values()
            for phrase in described_words(symbol, description, language)[:most]
        ),
        language,
    )


def full_lexicon(
    inventory: QueryInventory, description: Description, language: Language
) -> Lexicon:
    """Return all the words of each symbol, with the degrees of the attributes' adjectives."""
    concepts = wordings(inventory.symbols.values(), description, language)
    own = {phrase for concept in concepts.values() for phrase in concept.words}

    def entries() -> Iterator[tuple[str, Symbol]]:
        for symbol, concept in concepts.items():
            when = language.when if concept.time and symbol.role is Role.ATTRIBUTE else ()
            cues = concept.back if symbol.forward else concept.cues
            for phrase in (*concept.words, *concept.also, *concept.units, *cues, *when):
                yield phrase, symbol
            for adjectives, operators in (
                (concept.high, (GREATER, MAX)),
                (concept.low, (LESS, MIN)),
            ):
                for adjective in adjectives:
                    degrees = language.degrees.of(adjective)
                    yield from zip(degrees, operators, strict=True)
                    yield from ((each, symbol) for each in (adjective, *degrees) if each not in own)

    return lexicon_of(entries(), language)


def lexicon_of(phrases: Iterable[tuple[str, Symbol]], language: Language) -> Lexicon:
    """Return the lexicon in which these phrases stand for these symbols."""
    entries: dict[tuple[str, ...], dict[Symbol, None]] = defaultdict(dict)
    for phrase, symbol in phrases:
        entries[tuple(language.stem(word.text) for word in words(phrase))][symbol] = None
    return Lexicon({stems: tuple(symbols) for stems, symbols in entries.items() if stems})
