"""From pairs of sentences and meanings to a parser."""

from collections.abc import Callable, Sequence
from random import Random

from grammars.language import Language
from grammars.parse import Node, Progress, Term, quietly
from grammars.sentence import Lexicon, Sentence
from ilp_prolog.chill.alignment import LexiconLearner, first_lexicon, reset_lexicon
from ilp_prolog.chill.corpus import Classes, Corpus
from ilp_prolog.chill.engine import Chill
from ilp_prolog.chill.machine import Machine
from ilp_prolog.chill.model import Entry, Method, Model, Rule
from ilp_prolog.chill.vocabulary import Vocabulary

__all__ = ["LexiconLearner", "induce"]

ALIGNING_ROUNDS = 2  # After two, hardly a word changes its symbol.
POOLED_EPOCHS = 2  # To tell which of the short and the induced rules matter.
FINAL_EPOCHS = 2  # To make up for the rules that were dropped.
MOST_RULES = 2000  # More are no more accurate, and nobody could read them.
RULES_A_SYMBOL = 25  # But a large database needs some for each of its symbols.
COVERAGE_POWER = 0.25  # A rule matters mainly by its weight, and a little by how often it fires.

# Before anything is learned, a plain edge is likelier than one that crosses or hides symbols, and
# a phrase is likelier to go on than to end early.
FIRST_RULES = (
    Rule("reduce", (("direction", "is", "right"), ("next", "is_not", "<end>")), -1.0),
    Rule("reduce", (("direction", "is", "across"),), -2.0),
    Rule("reduce", (("direction", "is", "left"),), -0.3),
    Rule("reduce", (("link_kind", "is", "relation"),), -0.5),
    Rule("reduce", (("link_kind", "is", "path_of_2"),), -1.0),
    Rule("reduce", (("link_kind", "is", "path_of_3"),), -1.5),
)
GRADE_RULES = tuple(
    Rule("reduce", ((slot, "is", str(grade)),), 0.5 * (grade - 6))
    for slot in ("link_grade", "slot_grade")
    for grade in range(1, 6)
)
# An induced inventory has larger trees and far more examples, so its passes are bounded.
INDUCED_ALIGNING = 400  # Examples that are practised in its only round of aligning.
INDUCED_POOLED, INDUCED_FINAL = 3000, 1500  # Examples that are practised, but each at least once.
INDUCED_EPOCHS = 3
INDUCED_RULES = 12000


def induce(
    pairs: Sequence[tuple[Sentence, Term]],
    language: Language,
    *,
    method: Method = "weighted",
    lexicon_learner: LexiconLearner = "em",
    lexicon: Lexicon = Lexicon(),  # noqa: B008
    seed: int = 0,
    progress: Progress = quietly,
    trace: Callable[[str], None] | None = None,
) -> tuple[Chill, list[Node | None]]:
    """Return a parser, and the tree by which it derives each pair's meaning, if it can.

    The phrases of `lexicon` are kept, whether or not a sentence has them. `trace` is given a line
    for each LGG, FOIL step, invented predicate and compaction.
    """
    inventory = language.inventory
    phrases = (*(sentence.stems for sentence, _ in pairs), *lexicon.entries)
    machine = Machine(inventory, Vocabulary(stem for phrase in phrases for stem in phrase))
    corpus = Corpus(pairs, language, machine, Random(seed), progress)

    first = first_lexicon(corpus.examples, lexicon, lexicon_learner, inventory)
    entries = _align(corpus, machine, first)
    trees = corpus.collect()
    classes, rules = corpus.induce(trace)
    if method == "weighted":
        _weigh(corpus, machine, classes, rules)
        trees = corpus.collect()
    else:
        machine.load_rules(classes, rules)

    rules = corpus.tallied_rules()
    used = {value for rule in rules for _, test, value in rule.when if test == "in"}
    classes = {name: members for name, members in classes.items() if name in used}
    expectations = corpus.expectations if inventory.is_induced else None
    model = Model(
        method, machine.vocabulary.stems, tuple(entries), classes, tuple(rules), expectations
    )
    return Chill(model, language), trees


def _align(corpus: Corpus, machine: Machine, first: list[Entry]) -> list[Entry]:
    """Return the lexicon once example analysis and the short rules have taught each other."""
    machine.load_lexicon(first)
    machine.load_rules({}, _first_rules(machine))
    rounds, most = (
        (1, INDUCED_ALIGNING) if machine.inventory.is_induced else (ALIGNING_ROUNDS, None)
    )
    for round_ in range(1 + rounds):
        if round_:
            corpus.practise(f"Aligning words, round {round_}", epochs=1, growing=True, most=most)
        trees = corpus.analyse(f"Analysing examples, round {round_ + 1}")
        entries, corpus.trusted = reset_lexicon(first, corpus.examples, trees)
        machine.load_lexicon(entries)
    return entries


def _weigh(corpus: Corpus, machine: Machine, classes: Classes, induced: list[Rule]) -> None:
    """Weigh the induced rules together with the short ones, and keep those that matter most."""
    pooled, final, room = POOLED_EPOCHS, FINAL_EPOCHS, MOST_RULES
    first, last = None, None
    if machine.inventory.is_induced:
        pooled, room = INDUCED_EPOCHS, INDUCED_RULES
        first, last = max(INDUCED_POOLED, len(corpus.trusted)), INDUCED_FINAL
    machine.load_rules(classes, [*_first_rules(machine), *induced])
    corpus.practise("Weighting rules", pooled, growing=True, most=first)
    rules = sorted(corpus.tallied_rules(), key=_importance, reverse=True)
    machine.load_rules(classes, rules[: max(room, RULES_A_SYMBOL * len(machine.inventory.symbols))])
    corpus.practise("Weighting the best rules", final, growing=False, most=last)


def _first_rules(machine: Machine) -> Sequence[Rule]:
    return (*FIRST_RULES, *GRADE_RULES) if machine.inventory.is_induced else FIRST_RULES


def _importance(rule: Rule) -> float:
    return float(abs(rule.weight) * (1 + rule.positives + rule.negatives) ** COVERAGE_POWER)
