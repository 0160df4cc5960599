"""Questions that wait to be judged."""

import random
from collections.abc import Iterable
from pathlib import Path

from grammars.errors import InputError
from grammars.storage import read_text
from ilp.examples import load_examples


def load_pool(path: Path) -> list[str]:
    """Return the questions in a file of examples, or in a .txt file with one on each line."""
    if path.suffix.lower() != ".txt":
        return [each.question for each in load_examples(path)]
    if questions := [line.strip() for line in read_text(path).splitlines() if line.strip()]:
        return questions
    raise InputError(f"{path} has no questions. Write one on each line.")


def shuffled(questions: Iterable[str], seed: int) -> list[str]:
    """Return the different questions in random order, since a file often groups like ones."""
    different = list(dict.fromkeys(questions))
    return random.Random(seed).sample(different, len(different))
