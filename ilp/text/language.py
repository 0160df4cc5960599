"""What is known of a natural language before any example, all of it from one data file."""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from pathlib import Path

import msgspec

from grammars.errors import InputError, suggestion
from grammars.storage import read_text

ENGLISH = Path(__file__).with_name("english.toml")


class Degrees(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """How adjectives are compared."""

    irregular: dict[str, tuple[str, str]] = {}
    endings: tuple[tuple[str, str, str], ...] = ()
    long: int = 0
    words: tuple[str, str] = ("", "")

    def of(self, adjective: str) -> tuple[str, str]:
        """Return an adjective's comparative and superlative."""
        if adjective in self.irregular:
            return self.irregular[adjective]
        for ending, more, most in self.endings if len(adjective) < self.long else ():
            if adjective.endswith(ending):
                return adjective.removesuffix(ending) + more, adjective.removesuffix(ending) + most
        return f"{self.words[0]} {adjective}", f"{self.words[1]} {adjective}"


class Concept(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """An entry of the thesaurus."""

    words: tuple[str, ...] = ()
    also: tuple[str, ...] = ()
    high: tuple[str, ...] = ()
    low: tuple[str, ...] = ()
    units: tuple[str, ...] = ()
    cues: tuple[str, ...] = ()
    back: tuple[str, ...] = ()
    person: bool = False
    time: bool = False


class Language(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The contents of a language file; `english.toml` explains each part."""

    stemmer: str = ""
    vowels: str = ""
    abbreviations: dict[str, str] = {}
    plurals: tuple[tuple[str, str], ...] = ()
    not_units: tuple[str, ...] = ()
    when: tuple[str, ...] = ()
    months: tuple[str, ...] = ()
    numbers: dict[str, int] = {}
    multipliers: dict[str, int] = {}
    function_words: tuple[str, ...] = ()
    operators: dict[str, tuple[str, ...]] = {}
    degrees: Degrees = Degrees()
    templates: dict[str, tuple[str, ...]] = {}
    thesaurus: tuple[Concept, ...] = ()

    def stem(self, word: str) -> str:
        """Return the stem of a folded word. All numbers share one."""
        return "0" if word.isdigit() else _stemmer(self.stemmer)(word)


def load_language(path: Path = ENGLISH) -> Language:
    """Return the language in a file."""
    text = read_text(path)
    try:
        language = msgspec.toml.decode(text, type=Language)
    except (msgspec.MsgspecError, ValueError, RecursionError) as error:
        raise InputError(f"{path} is not a language file: {error}.") from None
    if path != ENGLISH:
        _check_templates(language, path)
    return language


def _check_templates(language: Language, path: Path) -> None:
    """Refuse a template that is never used, or a slot that is never filled, going by English."""
    english = load_language().templates
    for name, templates in language.templates.items():
        if name not in english:
            raise InputError(f"{path}: no template is called '{name}'.{suggestion(name, english)}")
        slots = _slots(english[name]) | ({"{verb}"} if name != "verb" else set())
        if unknown := _slots(templates) - slots:
            raise InputError(
                f"{path}: the template '{name}' has no slot {min(unknown)}. "
                f"Its slots are: {', '.join(sorted(slots)) or 'none'}."
            )


def _slots(templates: Iterable[str]) -> set[str]:
    return {slot for each in templates for slot in re.findall(r"\{[^{}]*\}", each)}


@cache
def _stemmer(name: str) -> Callable[[str], str]:
    if not name:
        return str
    from nltk.stem.snowball import SnowballStemmer

    if name not in SnowballStemmer.languages:
        raise InputError(
            f"No stemmer '{name}'. Choose from {', '.join(SnowballStemmer.languages)}."
        )
    return lru_cache(maxsize=20_000)(SnowballStemmer(name).stem)
