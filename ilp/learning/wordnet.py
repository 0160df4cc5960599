"""More seed words, by their WordNet similarity to the first ones (Clarke et al. 2010)."""

import io
import os
import warnings
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import nltk
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from grammars.errors import InputError
from grammars.sentence import Lexicon, Sentence
from grammars.symbols import Symbol
from ilp.databases.wording import described_words
from ilp.learning.lexicon import SEED_WORDS, lexicon_of
from ilp.learning.setting import Setting

DEBIAN = "/usr/share/wordnet"
SENSES = 2  # A word's rarer senses link it to nearly anything.
SIMILAR = 0.9  # Wu and Palmer's measure: synonyms, and a specific sense with its parent or child.
LEXICOGRAPHER_FILES = 45


def widened(lexicon: Lexicon, sentences: Iterable[Sentence], setting: Setting) -> Lexicon:
    """Return the lexicon with each new word standing for the symbols of its most similar seeds.

    The new words are those of the sentences, and the seeds' synonyms for questions yet to come;
    a synonym must share its commonest sense with the seed.
    """
    wordnet, language = open_wordnet(), setting.language
    seeds = [
        (word, symbol)
        for symbol in setting.inventory.symbols.values()
        for word in described_words(symbol, setting.database.description, language)[:SEED_WORDS]
    ]
    synonyms = {
        name
        for word, _ in seeds
        for sense in wordnet.synsets(word)[:1]
        for name in sense.lemma_names()
        if name.isalpha() and name.islower() and wordnet.synsets(name)[0] == sense
    }
    words = {word for sentence in sentences for word in _unnamed_words(sentence)} | synonyms

    def entries() -> Iterator[tuple[str, Symbol]]:
        for word in sorted(words - set(language.function_words)):
            if (language.stem(word),) not in lexicon.entries:
                scores = [(_similarity(wordnet, word, seed), symbol) for seed, symbol in seeds]
                least = max([SIMILAR, *(score for score, _ in scores)])
                yield from ((word, symbol) for score, symbol in scores if score >= least)

    return Lexicon({**lexicon_of(entries(), language).entries, **lexicon.entries})


def open_wordnet() -> Any:
    """Return the WordNet in `WNSEARCHDIR`, or else Debian's or NLTK's. Nothing is downloaded."""
    chosen = os.environ.get("WNSEARCHDIR")
    if ((folder := Path(chosen or DEBIAN)) / "index.noun").is_file():
        if str(folder) not in nltk.data.path:
            nltk.data.path.append(str(folder))  # NLTK reads from no other place.
        return _reader(str(folder))
    for name in () if chosen else ("corpora/wordnet", "corpora/wordnet.zip/wordnet/"):
        try:
            return _reader(nltk.data.find(name))
        except LookupError:
            continue
    raise InputError(
        f"WordNet is not in {chosen or f'{DEBIAN} or among the corpora of NLTK'}. Install it with "
        "'apt-get install wordnet-base' or 'python -m nltk.downloader wordnet', or set "
        "WNSEARCHDIR to the folder that holds index.noun."
    )


def _unnamed_words(sentence: Sentence) -> list[str]:
    return [word for index, word in enumerate(sentence.words) if not sentence.is_mentioned(index)]


def _similarity(wordnet: Any, word: str, seed: str) -> float:
    """Return the likeness of the closest senses. "Biggest" is like "largest", and "big" is not."""
    if _degree(wordnet, word) != _degree(wordnet, seed):
        return 0.0
    return max(
        (
            1.0 if one == other else one.wup_similarity(other, simulate_root=False) or 0.0
            for one in wordnet.synsets(word)[:SENSES]
            for other in wordnet.synsets(seed)[:SENSES]
            if one == other or one.pos() == other.pos() == wordnet.NOUN
        ),
        default=0.0,
    )


def _degree(wordnet: Any, word: str) -> str:
    """Return the ending of a compared adjective, and nothing for any other word."""
    return "" if wordnet.morphy(word, wordnet.ADJ) in (None, word) else word[-2:]


@cache
def _reader(root: object) -> Any:
    with warnings.catch_warnings(action="ignore"):  # That it has no other languages.
        return _Reader(root, None)


class _Reader(WordNetCorpusReader):  # type: ignore[misc]
    """Reads WordNet as Debian ships it, without the two parts that only NLTK's copy has."""

    def open(self, file: str) -> Any:
        if file == "lexnames":
            return io.StringIO("".join(f"{n} file{n} 0\n" for n in range(LEXICOGRAPHER_FILES)))
        return super().open(file)

    def map_wn(self, version: str = "") -> None:
        return None
