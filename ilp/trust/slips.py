"""Spells out abbreviations, and mends slips of typing where the word meant is beyond doubt.

One letter makes the difference between Boston and Bolton, or major and mayor. So only the kinds
of slip that seldom make another real word are mended, and only in words that are not known.
"""

import re
from collections.abc import Iterator
from typing import cast

from grammars.sentence import Sentence
from grammars.words import words
from ilp.answering.judging import Correction
from ilp.model import Model
from ilp.text.sentences import SentenceReader

SHORTEST = 5  # Nearly any change to a shorter word gives another word.
LONG = 8  # From here on, a stray letter is a slip too, and so is a wrong vowel outside a name.
LONGEST = 30


def mend(question: str, model: Model) -> tuple[str, tuple[Correction, ...]]:
    """Return a question as it was meant, and what was changed."""
    sentence, text, corrections = model.reader(question), question, []
    for index, word in reversed(list(enumerate(words(question)))):
        typed = question[word.start : word.end]
        in_name = sentence.is_mentioned(index)
        if not in_name and (read := _meant(typed, index, sentence, model)):
            read = read.title() if typed[0].isupper() else read
            text = text[: word.start] + read + text[word.end :]
            corrections.append(Correction(typed, read))
    return text, tuple(reversed(corrections))


def _meant(typed: str, index: int, sentence: Sentence, model: Model) -> str | None:
    word, names = sentence.words[index], model.database.names
    if typed.isupper() and len(word) > 1 and not sentence.text.isupper() and word in names.codes:
        return names.codes[word]
    if model.knows(word) or word in model.database.description.lacks:
        return None
    initials = typed.isupper() and not sentence.text.isupper()  # HR is no hour.
    if spelled_out := names.codes.get(word) or (
        not initials and model.language.abbreviations.get(word)
    ):
        return spelled_out
    neighbours = set(slips_of(word, model.letters))
    # To mend "cold" into "could" would drop a condition, so a function word takes only a swap.
    ignored = set(model.language.function_words)
    meant = (
        (neighbours | set(_revowelled(word, model.language.vowels))) & model.spellings
    ) - ignored
    meant |= set(_swapped(word)) & ignored  # Even a short one, such as "teh".
    meant |= {each for each in neighbours if _completes_name(each, index, sentence, model)}
    return meant.pop() if len(meant) == 1 else None


def _completes_name(word: str, index: int, sentence: Sentence, model: Model) -> bool:
    others, names = sentence.words, cast(SentenceReader, model.reader).names
    return any(
        "".join((*others[start:index], word, *others[index + 1 : end])) in names
        for start in range(max(0, index - 2), index + 1)
        for end in range(index + 1, min(len(others), index + 3) + 1)
    )


def slips_of(word: str, letters: str) -> Iterator[str]:
    """Yield the words of which this one may be a slip. The first letter is trusted."""
    if not SHORTEST <= len(word) <= LONGEST or not word.isalpha():
        return
    yield from _swapped(word)
    for place in range(1, len(word)):
        head, tail = word[:place], word[place:]
        yield from (head + letter + tail for letter in letters)  # A letter left out,
        if len(word) >= LONG:
            yield head + tail[1:]  # or one too many.
    if len(word) > SHORTEST:
        yield from _redoubled(word)


def _swapped(word: str) -> Iterator[str]:
    for place in range(1, len(word) - 1):
        yield word[:place] + word[place + 1] + word[place] + word[place + 2 :]


def _redoubled(word: str) -> Iterator[str]:
    """Yield the word with one or two of its letters doubled or undoubled."""
    runs = [found[0] for found in re.finditer(r"(.)\1*", word)]
    for first in range(1, len(runs)):
        for second in range(first, len(runs)):
            yield "".join(
                run[0] * (2 if len(run) == 1 else 1) if place in (first, second) else run
                for place, run in enumerate(runs)
            )


def _revowelled(word: str, vowels: str) -> Iterator[str]:
    for place in range(1, len(word) - 1) if LONG <= len(word) <= LONGEST else ():
        if word[place] in vowels:
            yield from (word[:place] + vowel + word[place + 1 :] for vowel in vowels)
