"""The lexicon learner alone, for another parser to start from."""

from collections.abc import Iterator, Sequence

from grammars.language import Language
from grammars.parse import Term
from grammars.sentence import Lexicon, Sentence
from grammars.symbols import Symbol, label
from ilp_prolog.chill.em import learn_lexicon
from ilp_prolog.chill.examples import Example
from ilp_prolog.chill.model import Entry

LEAST_LOG_ODDS = -0.5  # Against a skip. Two words that always come together get about even odds.


def likely_words(
    pairs: Sequence[tuple[Sentence, Term]], language: Language, known: Lexicon
) -> Iterator[tuple[str, Symbol]]:
    """Yield the stems that the pairs suggest for symbols, given the words already known."""
    links = {label(*edge) for edge in language.inventory.edges}
    examples = [Example(*pair, language, links) for pair in pairs]
    described = [
        Entry(stems, str(s), 0) for stems, symbols in known.entries.items() for s in symbols
    ]
    for entry in learn_lexicon(examples, described):
        if entry.value is None and entry.prior > LEAST_LOG_ODDS:
            yield entry.phrase[0], language.inventory.symbols[entry.symbol]
