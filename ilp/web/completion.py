"""Completes the name at the end of a question that is being typed."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import takewhile

from grammars.words import fold, words

COMPLETIONS = 6
LONGEST_NAME = 4  # Words at the end of the text that may begin a name.
SHORTEST_START = 3  # Fewer letters begin too many names, and too many ordinary words.


class Completer:
    """Knows some names in alphabetical order."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = sorted((fold(name), name) for name in set(names))

    def __call__(self, text: str) -> list[str]:
        """Return the text with each name that its last words begin, the longest match first."""
        for word in words(text)[-LONGEST_NAME:]:
            start = fold(text[word.start :])
            if len(start) >= SHORTEST_START and (names := self._beginning(start)):
                return [text[: word.start] + name for name in names]
        return []

    def _beginning(self, start: str) -> list[str]:
        first = bisect_left(self._names, (start,))
        nearby = self._names[first : first + COMPLETIONS]
        matches = takewhile(lambda each: each[0].startswith(start), nearby)
        return [name for folded, name in matches if folded != start]
