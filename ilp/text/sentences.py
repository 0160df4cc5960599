"""Turns a question into a sentence, with every reading of its names and numbers."""

from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from grammars.errors import InputError
from grammars.queries.meaning import Name
from grammars.sentence import Mention, Sentence
from grammars.words import fold, words
from ilp.text.language import Language
from ilp.text.quantities import quantities

# The longest GeoQuery question has 22 words.
MAX_QUESTION_WORDS = 60
MAX_QUESTION_LENGTH = 1000
LONGEST_NAME = 12


def check_length(question: str) -> None:
    """Raise an `InputError` if a question is past the limits."""
    if len(question) > MAX_QUESTION_LENGTH or len(words(question)) > MAX_QUESTION_WORDS:
        raise InputError(
            f"The question is longer than the limit of {MAX_QUESTION_WORDS} words "
            f"or {MAX_QUESTION_LENGTH:,} characters."
        )


@dataclass(frozen=True)
class SentenceReader:
    """`names` maps squeezed words to the names that they may be.

    "Last month" is counted from `today`, or without one from the day on which it is asked.
    """

    language: Language
    names: Mapping[str, tuple[Name, ...]]
    today: date | None = None

    def __call__(self, question: str) -> Sentence:
        """Return the sentence that a question is."""
        check_length(question)
        texts = tuple(word.text for word in words(question))
        mentions = (
            *self._names(texts, fold(question)),
            *quantities(question, self.language, self.today or date.today()),
        )
        return Sentence(question, texts, tuple(map(self.language.stem, texts)), mentions)

    def with_names(self, more: Mapping[str, tuple[Name, ...]]) -> "SentenceReader":
        """Return a reader that knows further words for names."""
        merged = {
            key: tuple(dict.fromkeys(self.names.get(key, ()) + names))
            for key, names in more.items()
        }
        return replace(self, names=ChainMap(merged, self.names))  # type: ignore[arg-type]

    def _names(self, texts: Sequence[str], typed: str) -> Iterator[Mention]:
        for start in range(len(texts)):
            key = ""
            for end, word in enumerate(texts[start : start + LONGEST_NAME], start + 1):
                key += word
                names = self.names.get(key) or self._inflected(key)
                yield from (Mention(start, end, name) for name in _as_typed(names, typed))

    def _inflected(self, key: str) -> tuple[Name, ...]:
        """Return the names that these words are the plural or the singular of."""
        for plural, singular in self.language.plurals if len(key) > 3 else ():
            for old, new in ((plural, singular), (singular, plural)):
                if key.endswith(old) and (names := self.names.get(key.removesuffix(old) + new)):
                    return names
        return ()


def _as_typed(names: Sequence[Name], typed: str) -> Sequence[Name]:
    """Of names that differ only in punctuation, as A, A+ and A- do, keep the one that was typed."""

    def fit(name: Name) -> int:
        return len(name.name) if fold(name.name) in typed else 0

    return [
        name for name in names if fit(name) == max(fit(n) for n in names if n.type == name.type)
    ]
