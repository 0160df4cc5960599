"""Induces a rule that says which entities have a new word: `ilp define`."""

from ilp.defining.definition import Definition
from ilp.defining.learning import define

__all__ = ["Definition", "define"]
