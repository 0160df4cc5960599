"""Learning from forms with CHILL."""

from collections.abc import Callable, Sequence

from grammars.errors import InputError
from grammars.parse import Node
from ilp.examples import Example
from ilp.examples.report import Report, Skipped
from ilp.learning.curriculum import read_exercises
from ilp.learning.own_grammar import GrammarSetting, Prepared, from_forms
from ilp.learning.setting import Pair, Setting
from ilp.model import Model
from ilp_prolog.chill import Chill, induce
from ilp_prolog.chill.model import Method
from ilp_prolog.chill.training import LexiconLearner

# A few examples are repeated, or the starting questions would drown them.
OUTNUMBERED, MOST_REPEATS = 4, 10


def learn(
    examples: Sequence[Example],
    setting: Setting,
    method: Method,
    lexicon_learner: LexiconLearner,
    trace: Callable[[str], None] | None,
) -> tuple[Model, Report]:
    """Return the model that the examples' forms give, and a report."""
    exercises, skipped = read_exercises(examples, setting.database)
    skipped += [
        Skipped(e.example, "It has no form that can be used.") for e in exercises if not e.meaning
    ]
    setting = setting.with_learned_aliases(exercises)
    own = [(each.example, each.meaning) for each in exercises if each.meaning]
    if not own:
        raise InputError(
            f"No example has a form that CHILL can learn from. {skipped[0].example.place}: "
            f"{skipped[0].reason} To learn from answers, use 'ilp train'."
        )
    pairs = [(setting.reader(each.question), meaning) for each, meaning in own]
    starting = setting.starting_pairs()
    pairs = (
        pairs * min(max(len(starting) // (OUTNUMBERED * len(pairs)), 1), MOST_REPEATS) + starting
    )
    lexicon = setting.lexicon(seed_words=0)
    engine, trees = induce(
        pairs,
        setting.database.grammar,
        method=method,
        lexicon_learner=lexicon_learner,
        lexicon=lexicon,
        seed=setting.seed,
        progress=setting.progress,
        trace=trace,
    )
    skipped += [
        Skipped(example, "No sequence of operators derives its form.")
        for (example, _), tree in zip(own, trees, strict=False)
        if not tree
    ]
    derived = [(sentence, tree) for (sentence, _), tree in zip(pairs, trees, strict=True)]
    return setting.model("chill", engine, lexicon, derived, {}), Report(
        len(examples), 0, tuple(skipped)
    )


def learn_grammar(
    examples: Sequence[Example],
    setting: GrammarSetting,
    method: Method,
    lexicon_learner: LexiconLearner,
    trace: Callable[[str], None] | None,
) -> tuple[Model, Report]:
    """Return the model that the examples' forms give in the user's own grammar, and a report."""

    def fit(prepared: Prepared, pairs: Sequence[Pair]) -> tuple[Chill, list[Node | None]]:
        return induce(
            pairs,
            prepared.domain.grammar,
            method=method,
            lexicon_learner=lexicon_learner,
            lexicon=prepared.lexicon,
            seed=setting.seed,
            progress=setting.progress,
            trace=trace,
        )

    model, skipped = from_forms("chill", fit, examples, setting)
    return model, Report(len(examples), 0, tuple(skipped))
