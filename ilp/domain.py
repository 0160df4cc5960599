"""A domain: a meaning language, and a world in which its terms have answers."""

from collections.abc import Sequence
from typing import Any, Protocol

from grammars.language import Language
from grammars.world import World
from ilp.answers import Answer


class Domain(World[Answer], Protocol):
    """A database, or a grammar with the user's own world or with none."""

    @property
    def grammar(self) -> Language:
        """The meaning language."""

    @property
    def notes(self) -> Sequence[str]:
        """Whatever was odd in it."""

    def read(self, form: str, /) -> Any:
        """Return the term that a form spells."""

    def write(self, term: Any, notation: str = ..., /) -> str:
        """Return a term as a form, or in another notation such as "english"."""

    def answer(self, term: Any, /) -> Answer:
        """Return the answer to one term, or refuse one that is too much work."""
