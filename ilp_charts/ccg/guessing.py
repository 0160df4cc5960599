"""The first weights of a CCG, from how words and constants occur together."""

from ilp_charts.alignment import Aligner
from ilp_charts.ccg.lexicon import Entry
from ilp_charts.expressions import constants
from ilp_charts.lessons import Course
from ilp_charts.parser import SKIP_OTHER, skip

AFFINITY = 3.0  # For a constant and a word that always go together.
# Costs, such that two short entries beat one long one, and a function word is better skipped.
ENTRY, WORD, CONSTANT = -0.5, -0.7, -0.3
SKIP, SKIP_UNKNOWN = -1.0, -2.0


def first_weight(entry: Entry, aligner: Aligner) -> float:
    """Return what an entry weighs before any training."""
    symbols = constants(entry.category.meaning)
    fit = sum(max(aligner.affinity(word, each) for word in entry.words) for each in symbols)
    return AFFINITY * fit + ENTRY + WORD * (len(entry.words) - 1) + CONSTANT * (len(symbols) - 1)


def first_skips(course: Course) -> dict[str, float]:
    """Return the first weights of skipping each word. A function word costs nothing."""
    words = (each for each in course.spellings.values() if each not in course.function_words)
    return {skip(word): SKIP for word in words} | {SKIP_OTHER: SKIP_UNKNOWN}
