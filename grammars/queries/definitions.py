"""Writes out the attributes that a description defines, so that a world sees only recorded ones."""

from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from grammars.queries.signature import Signature

_T = TypeVar("_T")

_HOLDING_MEASURES = ("measure", "arguments", "columns", "keys", "within")


def written_out(meaning: _T, signature: Signature) -> _T:
    """Return a meaning with each defined attribute, such as "revenue", replaced by its measure."""
    defined = {n: each.definition for n, each in signature.attributes.items() if each.definition}

    def rebuilt(part: Any, is_measure: bool) -> Any:
        if isinstance(part, tuple):
            return tuple(rebuilt(each, is_measure) for each in part)
        if is_dataclass(part) and not isinstance(part, type):
            names = (each.name for each in fields(part))
            return replace(
                part, **{n: rebuilt(getattr(part, n), n in _HOLDING_MEASURES) for n in names}
            )
        return rebuilt(defined[part], True) if is_measure and part in defined else part

    return rebuilt(meaning, False) if defined else meaning
