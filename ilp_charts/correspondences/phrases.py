"""The phrases that alignments show to be words for a field, or for one of its values."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from ilp_charts.correspondences.model import Alignment, tokens
from ilp_charts.correspondences.scenes import Scene, Value

LEAST_USES = 3
FIELD_SHARE = 0.5  # Of a phrase's occurrences, these must be in segments of its field.
VALUE_SHARE = 0.7  # And of those, these must be with its value.
LONGEST = 6


@dataclass(frozen=True)
class Phrase:
    """Words that speak of a field. With a `value`, they say that the field has it."""

    words: str
    field: str
    value: Value | None
    uses: int


def learned_phrases(
    scenes: Sequence[Scene], alignments: Sequence[Alignment], function_words: Collection[str]
) -> list[Phrase]:
    """Return the segments that recur and mostly mean one thing, the commonest first."""

    def phrases_in(text: str) -> Iterator[str]:
        """Yield the phrases that begin and end in a word with content, the longest first."""
        words = [w for w in tokens(text) if w.text.isalnum() and w.text not in function_words]
        for index, first in enumerate(words):
            for last in reversed(words[index : index + LONGEST]):
                yield " ".join(text[first.start : last.end].lower().split())

    everywhere = Counter(phrase for scene in scenes for phrase in phrases_in(scene.text))
    whole = Counter[tuple[str, str]]()
    within = Counter[tuple[str, str, Value | None]]()
    for scene, alignment in zip(scenes, alignments, strict=True):
        for segment in alignment.segments:
            if (field := segment.field) is not None and (found := list(phrases_in(segment.text))):
                whole[found[0], field] += 1
                value = scene.records[segment.record][field]
                within.update((each, field, of) for each in found for of in (value, None))
    values = {
        (words, field): value
        for (words, field, value), uses in within.items()
        if value is not None and uses >= VALUE_SHARE * within[words, field, None]
    }
    return [
        Phrase(words, field, values.get((words, field)), uses)
        for (words, field), uses in whole.most_common()
        if uses >= LEAST_USES and within[words, field, None] > FIELD_SHARE * everywhere[words]
    ]
