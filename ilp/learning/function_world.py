"""The user's own world: a Python function that runs a form."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from grammars.errors import InputError
from grammars.language import Language
from grammars.parse import Term
from grammars.values import Name

Run = Callable[[str], Any]
"""Takes the text of a form, and returns any result."""


class FunctionWorld:
    """Runs the forms that are tried for one `question`. With no function, a form is its result."""

    def __init__(self, language: Language, run: Run | None, question: str) -> None:
        self.write, self._run, self._question = language.write, run, question

    def names_by_words(self) -> Mapping[str, tuple[Name, ...]]:
        """Return no names: a function cannot be asked for any."""
        return {}

    def answers(self, terms: Sequence[Term]) -> list[Any]:
        """Return the result of each term."""
        if not (run := self._run):
            return list(map(self.write, terms))
        forms = (partial(self.write, each) for each in terms)
        return [called("world", run, (form(),), self._question, form) for form in forms]

    def same(self, one: Any, other: Any) -> bool:
        """Return whether two results are equal. Arrays, whose `==` gives no truth, never are."""
        with suppress(TypeError, ValueError):
            return bool(one == other)
        return False


def called(
    role: str,
    function: Callable[..., Any],
    arguments: Sequence[Any],
    question: str,
    form: Callable[[], str],
) -> Any:
    """Return what a user's function returns. If it raises, say which sentence and form it had."""
    try:
        return function(*arguments)
    except Exception as error:
        raise InputError(
            f"The {role} function raised {type(error).__name__}: {error}\n"
            f"  sentence: {question}\n  form: {form()}"
        ) from error
