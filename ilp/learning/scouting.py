"""Finding words before the constraint parser is trained in earnest.

Left to itself, it would as soon hang a symbol on the article as on the noun. So right meanings are
collected first, and CHILL's lexicon learner says which words go with their symbols.
"""

from collections.abc import Container, Iterable, Sequence

from constraints.exploring import CALLS, explore, survey
from constraints.lesson import Lesson
from constraints.parser import ConstraintParser
from grammars.parse import Node
from grammars.queries.composition import compose
from grammars.sentence import Lexicon
from ilp.learning.setting import Pair, Setting
from ilp_prolog.chill.words import likely_words

SCHEDULE = CALLS[:3]  # By then nearly every right reading that will be found has been.

# With no word known, the first right readings are found by trial. Nothing is learned meanwhile, or
# the first right symbol would be seen in every sentence. Each attempt then brings words with which
# the next can find longer readings.
BLIND_CALLS = 25
SURVEYED = 100  # The shortest questions, whose meanings are few enough to try in turn.
BLIND_SCHEDULES = ((12,), (0, 12), (0, 12))


def with_likely_words(
    lexicon: Lexicon, pairs: Sequence[Pair], setting: Setting, settled: Container[str] = ()
) -> Lexicon:
    """Return the lexicon with what the pairs suggest for the stems that are not `settled`."""
    entries = dict(lexicon.entries)
    for stem, symbol in likely_words(pairs, setting.database.grammar, lexicon) if pairs else ():
        if stem not in settled:
            entries[stem,] = tuple(dict.fromkeys((*entries.get((stem,), ()), symbol)))
    return Lexicon(entries)


def scouted(
    seeds: Lexicon, lessons: Sequence[Lesson], setting: Setting, blind: bool
) -> ConstraintParser:
    """Return an untrained engine that knows the words which earlier attempts suggest.

    The lessons remember the world's verdicts, so a later attempt asks little.
    """

    def informed(found: Iterable[tuple[Lesson, Node | None]]) -> ConstraintParser:
        pairs = [
            (lesson.sentence, meaning)
            for lesson, tree in found
            if tree and (meaning := compose(tree, setting.database.signature))
        ]
        return ConstraintParser(setting.database.grammar, with_likely_words(seeds, pairs, setting))

    engine = informed(())
    if blind:
        shortest = sorted(lessons, key=lambda each: len(each.sentence.words))[:SURVEYED]
        engine = informed([(each, survey(engine, each, BLIND_CALLS)) for each in shortest])
    for schedule in BLIND_SCHEDULES if blind else [SCHEDULE]:
        trees = explore(engine, lessons, setting.seed, setting.progress, schedule)
        engine = informed(zip(lessons, trees, strict=True))
    return engine
