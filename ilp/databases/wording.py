"""All the words for a symbol: those of the description, and those that the language adds."""

from collections.abc import Iterable, Mapping

from grammars.queries.symbols import Role
from grammars.symbols import Symbol
from ilp.text.language import Concept, Language
from ilp_tables.description import Description


def described_words(
    symbol: Symbol, description: Description, language: Language
) -> tuple[str, ...]:
    """Return the phrases that the description or, for an operator, the language gives a symbol."""
    match symbol.role:
        case Role.NAME | Role.LITERAL:
            return ()
        case Role.KIND:
            kind = description.types.get(symbol.name) or description.properties[symbol.name]
            return kind.words or (symbol.name.replace("_", " "),)
        case Role.RELATION:
            return description.relations[symbol.name].words
        case Role.ATTRIBUTE:
            return description.attributes[symbol.name].words or (symbol.name.replace("_", " "),)
    return language.operators.get(symbol.name, ())


def wordings(
    symbols: Iterable[Symbol], description: Description, language: Language
) -> Mapping[Symbol, Concept]:
    """Return the words of each symbol. A word that is one symbol's own is lent to no other."""
    own = {symbol: described_words(symbol, description, language) for symbol in symbols}
    taken = {language.stem(phrase) for phrases in own.values() for phrase in phrases}
    taken |= {language.stem(word) for word in language.function_words}
    return {
        symbol: _widened(symbol, phrases, taken, description, language)
        if symbol.role in (Role.KIND, Role.RELATION, Role.ATTRIBUTE)
        else Concept(phrases)
        for symbol, phrases in own.items()
    }


def _widened(
    symbol: Symbol,
    phrases: tuple[str, ...],
    taken: set[str],
    description: Description,
    language: Language,
) -> Concept:
    parts = [word for phrase in phrases[:1] for word in phrase.split()]
    stems = set(map(language.stem, parts))
    concepts = [each for each in language.thesaurus if stems & set(map(language.stem, each.words))]
    if symbol.role is Role.RELATION and len(parts) > 1 and stems <= taken:
        return Concept(phrases)  # A link table is named after its two ends, and is neither.
    if symbol.role is Role.ATTRIBUTE:
        attribute = description.attributes[symbol.name]
        units = (attribute.unit,) if attribute.unit else ()
        concepts.insert(
            0, Concept(high=attribute.high, low=attribute.low, units=units, time=attribute.date)
        )
    if symbol.role is Role.RELATION and description.relations[symbol.name].names_subject:
        return Concept(phrases, cues=phrases, person=True)
    spelled_out = " ".join(language.abbreviations.get(word, word) for word in parts)
    synonyms = [word for each in concepts if not each.time for word in (*each.words, *each.also)]
    lent = [
        word for word in (*parts, *synonyms) if language.stem(word) not in taken and len(word) > 2
    ]

    def gathered(part: str, role: Role) -> tuple[str, ...]:
        found = (word for each in concepts for word in getattr(each, part))
        return tuple(dict.fromkeys(found)) if symbol.role is role else ()

    return Concept(
        words=phrases,
        also=tuple(
            word for word in dict.fromkeys([spelled_out, *lent]) if word and word not in phrases
        ),
        high=gathered("high", Role.ATTRIBUTE),
        low=gathered("low", Role.ATTRIBUTE),
        units=gathered("units", Role.ATTRIBUTE),
        cues=gathered("cues", Role.RELATION),
        back=gathered("back", Role.RELATION),
        person=any(each.person for each in concepts),
        time=any(each.time for each in concepts),
    )
