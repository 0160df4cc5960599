"""What the readers and writers of all notations share: limits, syntax errors and quoting."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from math import isfinite
from pathlib import Path
from typing import TypeVar, cast

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken, v_args

from grammars.errors import FormError
from grammars.queries.meaning import Literal, Name
from grammars.queries.signature import EntityType

Names = Callable[[Name], Name]
"""Returns a name as the database spells it, or raises an `InexpressibleError`."""

# Both limits are several times those of the longest and deepest form in any published corpus.
MAX_FORM_LENGTH = 10_000
MAX_FORM_DEPTH = 64
MAX_FORM_PARTS = 10_000  # With its definitions written out, which may double it at each step.
LONGEST_NUMBER = 400  # Characters. Any float fits, and Python's `int` refuses a few thousand.

QUOTED = re.compile(r"'(?:[^'\\]|\\.|'')*'")

_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class Term:
    """A symbol with its arguments, or a name or a number."""

    head: Token
    arguments: tuple["Term", ...] = ()

    @property
    def text(self) -> str:
        """The head, without quotes."""
        return unquote(self.head) if self.head.type == "QUOTED_NAME" else str(self.head)

    @property
    def position(self) -> int:
        """Where the head is in the form."""
        return self.head.start_pos or 0


@v_args(inline=True)
class _Terms(Transformer[Token, Term]):
    """Builds a term for each rule that a notation's grammar may name."""

    def application(self, head: Token, *arguments: Term | None) -> Term:
        return Term(head, tuple(filter(None, arguments)))

    def comparison(self, left: Term, sign: Token, right: Term) -> Term:
        return Term(sign, (left, right))

    def conjunction(self, *parts: Term) -> Term:
        return Term(Token("AND", ",", parts[0].position), parts)

    def disjunction(self, *parts: Term) -> Term:
        return Term(Token("OR", ";", parts[0].position), parts)


def parse(text: str, grammar: Path) -> Term:
    """Return the term that a text spells, or raise a `FormError` that points at the fault."""
    if len(text) > MAX_FORM_LENGTH:
        raise FormError(f"The form is longer than the limit of {MAX_FORM_LENGTH:,} characters.")
    parser = _parser(grammar)
    try:
        term = cast(Term, parser.parse(text))
        check_extent(term, lambda each: each.arguments)
        return term
    except UnexpectedToken as error:
        ended = error.token.type == "$END"
        found = "the end of the form" if ended else f"'{error.token}'"
        position = len(text.rstrip()) if ended else error.pos_in_stream
        expected = error.accepts or error.expected
    except UnexpectedCharacters as error:
        found, position, expected = f"'{error.char}'", error.pos_in_stream, error.allowed
    wanted = " or ".join(sorted(_described(terminal, parser) for terminal in expected))
    raise FormError(f"Expected {wanted} but found {found}.").at(text, position or 0)


def check_extent(root: _T, below: Callable[[_T], Iterable[_T]]) -> None:
    """Refuse a tree that is too deep to recurse on, or too large to visit."""
    level, depth, parts = [root], 0, 0
    while level := [part for each in level for part in below(each)]:
        check_limits(depth := depth + 1, parts := parts + len(level))


def check_limits(depth: int, parts: int) -> None:
    """Refuse a form that has come to such a depth, or to so many parts."""
    if depth > MAX_FORM_DEPTH:
        raise FormError(f"The form is nested deeper than the limit of {MAX_FORM_DEPTH}.")
    if parts > MAX_FORM_PARTS:
        raise FormError(f"Written out, the form passes the limit of {MAX_FORM_PARTS:,} parts.")


@contextmanager
def pointing(text: str, position: int) -> Iterator[None]:
    """Make any `FormError` from within point at a character of the form."""
    try:
        yield
    except FormError as error:
        raise error.at(text, position) from None


def unquote(quoted: str) -> str:
    """Return the name inside single quotes."""
    escapes = {"''": "'", "\\n": "\n"}
    return re.sub(r"''|\\.", lambda found: escapes.get(found[0], found[0][1]), quoted[1:-1])


def number(digits: str) -> int | float:
    """Return the number that the digits spell."""
    if len(digits) > LONGEST_NUMBER or not isfinite(value := float(digits)):
        raise FormError(f"The number {digits[:20]} is too large.")
    return int(digits) if digits.lstrip("+-").isdigit() else value


def day(text: str) -> Literal:
    """Return the date or the moment that the text spells."""
    try:
        moment = datetime.fromisoformat(text).replace(microsecond=0, tzinfo=None)
    except ValueError:
        raise FormError("'date' expects a date such as '2010-12-31'.") from None
    return Literal(moment if ":" in text else moment.date())


def name(type_: EntityType, arguments: tuple[Term, ...], names: Names | None) -> Name:
    """Return the name in a term such as `cityid(austin, tx)`, given its arguments."""
    most = 2 if type_.qualified else 1
    if not 1 <= len(arguments) <= most or any(each.arguments for each in arguments):
        raise FormError(f"'{type_.name}id' expects a name{' and a qualifier' * (most == 2)}.")
    qualifiers = [each.text for each in arguments[1:] if each.head != "_"]
    found = Name(type_.name, arguments[0].text, *qualifiers)
    return names(found) if names else found


@cache
def _parser(grammar: Path) -> Lark:
    return Lark(grammar.read_text("utf-8"), parser="lalr", transformer=_Terms())


def _described(terminal: str, parser: Lark) -> str:
    if terminal in ("$END", "<END-OF-FILE>"):
        return "the end of the form"
    pattern = parser.get_terminal(terminal).pattern
    return (
        f"'{pattern.value}'" if pattern.type == "str" else f"a {terminal.lower().replace('_', ' ')}"
    )
