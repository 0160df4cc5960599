"""Learns the words for names that questions spell otherwise than the database does."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from rapidfuzz import fuzz

from grammars.sentence import Sentence
from grammars.values import Name
from ilp.model import Aliases

LONGEST_ALIAS = 3
LEAST_PRECISION = 0.6  # Of the sentences with an alias, this many must be about its name.


def learn_aliases(pairs: Sequence[tuple[Sentence, Sequence[Name]]]) -> Aliases:
    """Return, for each name that a meaning has and its sentence does not, the likeliest phrase.

    That is a phrase which occurs with the name and seldom without it. Of several, the best is
    spelled most like the name.
    """
    phrases = [_free_phrases(sentence) for sentence, _ in pairs]
    names = [dict.fromkeys(some) for _, some in pairs]
    everywhere = Counter(phrase for each in phrases for phrase in each)
    beside: dict[str, Counter[str]] = defaultdict(Counter)
    for some_phrases, some_names in zip(phrases, names, strict=True):
        for spelling in {name.name for name in some_names}:
            beside[spelling].update(some_phrases)

    def fit(phrase: str, name: Name) -> float:
        together = beside[name.name]
        likeness = fuzz.ratio(phrase, f"{name.name} {name.qualifier or ''}".strip().lower()) / 100
        return (
            together[phrase] / everywhere[phrase]
            + together[phrase] / max(together.values())
            + 2 * likeness
        )

    aliases: dict[tuple[str, Name], None] = {}
    for (sentence, _), some_phrases, some_names in zip(pairs, phrases, names, strict=True):
        for name in some_names:
            if all(mention.value != name for mention in sentence.mentions):
                likely = [
                    p
                    for p in some_phrases
                    if beside[name.name][p] >= LEAST_PRECISION * everywhere[p]
                ]
                if likely:
                    aliases[max(likely, key=lambda phrase: fit(phrase, name)), name] = None
    return tuple(aliases)


def _free_phrases(sentence: Sentence) -> list[str]:
    words = sentence.words
    spans = (
        (a, b)
        for a in range(len(words))
        for b in range(a + 1, min(a + LONGEST_ALIAS, len(words)) + 1)
    )
    return list(dict.fromkeys(" ".join(words[start:end]) for start, end in spans))
