"""Expands the templates of `questions.toml`, whose opening comment gives their notation."""

import re
from collections.abc import Mapping, Sequence
from random import Random
from typing import Protocol

# Stand-ins for a template's [clause] and "value", which no header or cell contains.
_MARKS = str.maketrans("[]", "\1\2")
_QUOTED = re.compile(r'"([^"]*)"')
_CLAUSE = re.compile("\1([^\2]*)\2")
_VALUE = re.compile("\3([^\4]*)\4")

_WEIGHT = re.compile(r"(?:([\d.]+): )?(.*)")
_CHOICE = re.compile(r"\(([^()]*)\)")
_PIECE = re.compile(r"([\x01-\x04])|\{([?!]?)([\w.]+)\}|<([a-z_]+)(?: ([\w.]+))?>")
TRIES = 12  # How many of a rule's templates are tried before the rule is given up.


class UnfitError(Exception):
    """A template needs something that this table or column does not have."""


class Topic(Protocol):
    """What a template speaks of, such as a table or a column."""

    @property
    def label(self) -> str:
        """How a clause names it."""

    def words(self) -> str:
        """Return one of the ways in which a question names it."""

    def get(self, name: str) -> "Topic | str":
        """Return a related topic or some words about this one, or raise an `UnfitError`."""


class Templates:
    """Weighted templates by the name of their rule.

    `used` holds what the question has spoken of so far. The topics add to it, and what a failed
    template added is taken out again.
    """

    def __init__(self, rules: Mapping[str, str], rng: Random, used: list[str]) -> None:
        self._rules = {name: _weighted(text) for name, text in rules.items()}
        self._rng, self._used = rng, used

    def expand(self, rule: str, topic: Topic) -> str:
        """Return the marked text of one of a rule's templates that fits a topic."""
        templates, weights = self._rules[rule]
        for template in self._rng.choices(templates, weights, k=TRIES):
            before = len(self._used)
            try:
                return self._filled(template, topic)
            except UnfitError:
                del self._used[before:]
        raise UnfitError

    def _filled(self, template: str, topic: Topic) -> str:
        while "(" in template:
            template = _CHOICE.sub(lambda found: self._rng.choice(found[1].split("|")), template)
        known: dict[str, Topic | str] = {"it": topic}
        in_clause = False

        def fill(found: re.Match[str]) -> str:
            nonlocal in_clause
            mark, test, path, rule, about = found.groups()
            if mark:
                in_clause = mark == "\1"
                return mark
            if test:
                if _has(known, path) != (test == "?"):
                    raise UnfitError
                return ""
            value = _at(known, path or about or "it")
            if isinstance(value, str):
                return value
            return self.expand(rule, value) if rule else value.label if in_clause else value.words()

        return _PIECE.sub(fill, template)


def _weighted(text: str) -> tuple[Sequence[str], Sequence[float]]:
    lines = [line for line in text.splitlines() if line.strip()]
    found = [each for line in lines if (each := _WEIGHT.fullmatch(line))]
    marked = [_QUOTED.sub("\3\\1\4", each[2]).translate(_MARKS) for each in found]
    return marked, [float(each[1] or 1) for each in found]


def _at(known: dict[str, Topic | str], path: str) -> Topic | str:
    """Return what a path such as `child.number2` leads to: the same throughout one template."""
    if path not in known:
        start, _, name = path.rpartition(".")
        owner = _at(known, start or "it")
        assert not isinstance(owner, str), f"{start} has no {name}"
        known[path] = owner.get(name.rstrip("0123456789"))
    return known[path]


def _has(known: dict[str, Topic | str], path: str) -> bool:
    try:
        _at(known, path)
    except UnfitError:
        return False
    return True


def separated(marked: str) -> tuple[str, list[str]]:
    """Return the words of a marked text, and its clauses with their values in place.

    The clauses inside a value are dropped, so any phrase can be the value of an `unknown`.
    """
    marked = _without_nesting(marked)
    clauses, value = [], ""
    for found in re.finditer(f"{_CLAUSE.pattern}|{_VALUE.pattern}", marked):
        if found[1] is None:
            value = " ".join(found[2].split())
        else:
            clauses.append(found[1].removesuffix(" V") + f" '{value}'" * found[1].endswith(" V"))
    text = " ".join(re.sub("[\3\4]", "", _CLAUSE.sub("", marked)).split())
    return re.sub(r" (?=[,?:]|'s )", "", text), clauses


def _without_nesting(marked: str) -> str:
    kept, depth = [], 0
    for piece in re.split("(\3|\4|\1[^\2]*\2)", marked):
        depth -= piece == "\4"
        if not (depth and piece[:1] in ("\1", "\3", "\4")):
            kept.append(piece)
        depth += piece == "\3"
    return "".join(kept)


def restyled(marked: str, lower: bool, capital: bool) -> str:
    """Return a marked text in lower case or with a first capital. Its clauses stay as they are."""
    marked = re.sub("(?<![^ ])a(?=(?: |\1[^\2]*\2)+\3?[aeioAEIO])", "an", marked)
    pieces = re.split("(\1[^\2]*\2)", marked)
    for index in range(0, len(pieces), 2):
        if lower:
            pieces[index] = pieces[index].lower()
        if capital and re.search(r"\w", pieces[index]):
            pieces[index] = re.sub(r"\w", lambda found: found[0].upper(), pieces[index], count=1)
            capital = False
    return "".join(pieces)
