"""Learns to turn questions into database queries, from examples or from yes/no feedback.

    >>> import ilp
    >>> ilp.load().ask("What is the capital of Maine?").answer
    ['augusta']

Each name is imported when it is first used, so that the command line starts at once.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from grammars.errors import InputError as InputError
    from ilp.api import induce as induce
    from ilp.api import load as load
    from ilp.api import train as train
    from ilp.databases.database import Database as Database
    from ilp.databases.opening import open_database as open_database
    from ilp.defining import Definition as Definition
    from ilp.defining import define as define
    from ilp.evaluation.outcomes import evaluate as evaluate
    from ilp.examples import Example as Example
    from ilp.examples import load_examples as load_examples
    from ilp.parser import Parser as Parser
    from ilp.teaching.teacher import Teacher as Teacher

_HOMES = {
    "Database": "ilp.databases.database",
    "Definition": "ilp.defining",
    "Example": "ilp.examples",
    "InputError": "grammars.errors",
    "Parser": "ilp.parser",
    "Teacher": "ilp.teaching.teacher",
    "define": "ilp.defining",
    "evaluate": "ilp.evaluation.outcomes",
    "induce": "ilp.api",
    "load": "ilp.api",
    "load_examples": "ilp.examples",
    "open_database": "ilp.databases.opening",
    "train": "ilp.api",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'ilp' has no attribute '{name}'")
    return getattr(import_module(_HOMES[name]), name)
