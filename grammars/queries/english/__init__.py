"""Writes a meaning as English, so that a person can check what was understood."""

from grammars.queries.english.tables import heading, write

__all__ = ["heading", "write"]
