"""From pairs of sentences and meanings to a parser."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from random import Random

from grammars.language import Language
from grammars.parse import Node, Progress, Term, quietly
from grammars.sentence import Lexicon, Sentence
from ilp_prolog.chill.alignment import LexiconLearner, first_lexicon, reset_lexicon
from ilp_prolog.chill.corpus import Corpus, Operator, Pace
from ilp_prolog.chill.engine import Chill
from ilp_prolog.chill.machine import Machine
from ilp_prolog.chill.model import OPERANDS, Entry, Method, Model, Rule
from ilp_prolog.chill.rounds import Induction, pool, with_first_weights
from ilp_prolog.chill.vocabulary import Vocabulary

__all__ = ["Induction", "LexiconLearner", "induce"]

Trace = Callable[[str], None] | None

ALIGNING_ROUNDS = 2  # After two, hardly a word changes its symbol.
SETTLING_EPOCHS = 2  # Guards need more consistent derivations than weighted rules do.
MOST_RULES = 400  # So many can be read.
POOL_PRACTICE = 600  # Examples on which the whole pool is weighed, which is slow.
RULES_A_SYMBOL = 5  # But a large database needs some for each of its symbols.

GROWING = Pace(rate=0.25, head_start=2.0, growing=True)
FIXED = Pace(rate=0.25, head_start=2.0)
# Few rules overfit sooner than many, unless they take small steps towards a wide margin.
CAREFUL = Pace(rate=0.15, head_start=3.5)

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
INDUCED_EPOCHS = 3, 2
INDUCED_RULES, INDUCED_RULES_A_SYMBOL = 12000, 25
# Past so many operators, most are rare, and a few hundred rules cannot speak for them all.
INDUCED_MOST_OPERATORS = 50


def induce(
    pairs: Sequence[tuple[Sentence, Term]],
    language: Language,
    *,
    method: Method = "weighted",
    lexicon_learner: LexiconLearner = "em",
    lexicon: Lexicon = Lexicon(),  # noqa: B008
    induction: Induction = Induction(),  # noqa: B008
    seed: int = 0,
    progress: Progress = quietly,
    trace: Trace = None,
) -> tuple[Chill, list[Node | None]]:
    """Return a parser, and the tree by which it derives each pair's meaning, if it can.

    The phrases of `lexicon` are kept, whether or not a sentence has them. `trace` is given a line
    for each LGG, FOIL step, invented predicate and compaction.
    """
    inventory = language.inventory
    phrases = (*(sentence.stems for sentence, _ in pairs), *lexicon.entries)
    machine = Machine(inventory, Vocabulary(stem for phrase in phrases for stem in phrase))
    random = Random(seed)
    corpus = Corpus(pairs, language, machine, random, progress)

    first = first_lexicon(corpus.examples, lexicon, lexicon_learner, inventory)
    entries = _align(corpus, machine, first)
    if method == "classic":
        corpus.practise("Settling derivations", SETTLING_EPOCHS, GROWING, INDUCED_POOLED)
    trees = corpus.collect()
    operators = corpus.operators()
    is_large = inventory.is_induced and len(operators) > INDUCED_MOST_OPERATORS
    if method == "classic" or is_large:
        rules = _guards(corpus, operators, induction, random, trace)
    else:
        rules = _pooled(corpus, operators, induction, random, trace)

    if method == "classic":
        machine.load_rules(corpus.classes, rules)
    elif is_large:
        _weigh_with_short_rules(corpus, machine, rules)
    else:
        _weigh(corpus, machine, rules)
    rules = corpus.tallied_rules()
    if method == "weighted":
        trees = corpus.collect()
    used = {value for rule in rules for _, test, value in rule.when if test == "in"}
    classes = {name: members for name, members in corpus.classes.items() if name in used}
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
            corpus.practise(f"Aligning words, round {round_}", 1, GROWING, most)
        trees = corpus.analyse(f"Analysing examples, round {round_ + 1}")
        entries, corpus.trusted = reset_lexicon(first, corpus.examples, trees)
        machine.load_lexicon(entries)
    return entries


def _guards(
    corpus: Corpus, operators: list[Operator], induction: Induction, random: Random, trace: Trace
) -> list[Rule]:
    """Return one definition for each operator."""
    if not induction.generalisation:
        return corpus.unit_clauses()
    clauses = corpus.induce({each: induction.guarding(random) for each in operators}, trace)
    return [clause.rule for clause in clauses if clause.kept]


def _pooled(
    corpus: Corpus, operators: list[Operator], induction: Induction, random: Random, trace: Trace
) -> list[Rule]:
    """Return the rules of many definitions, for and against each operator and each kind."""
    if not induction.generalisation:
        return corpus.unit_clauses()
    corpus.collect_rivals()
    rounds = {each: induction.pooling(random, of_kind=False) for each in operators}
    rounds |= {(kind,): induction.pooling(random, of_kind=True) for kind in OPERANDS}
    return pool(corpus.induce(rounds, trace))


def _weigh(corpus: Corpus, machine: Machine, rules: list[Rule]) -> None:
    """Weigh the rules, and drop those that matter least in two steps."""
    room = max(MOST_RULES, RULES_A_SYMBOL * len(machine.inventory.symbols))
    machine.load_rules(corpus.classes, rules)
    machine.load_rules(corpus.classes, with_first_weights(corpus.tallied_rules()))
    corpus.practise("Weighting rules", 1, CAREFUL, POOL_PRACTICE)
    _keep_best(corpus, machine, 2 * room)
    corpus.practise("Weighting the better rules", 1, CAREFUL)
    _keep_best(corpus, machine, room)
    corpus.practise("Weighting the best rules", 2, CAREFUL)


def _weigh_with_short_rules(corpus: Corpus, machine: Machine, rules: list[Rule]) -> None:
    pooled, final = INDUCED_EPOCHS
    machine.load_rules(corpus.classes, [*_first_rules(machine), *rules])
    corpus.practise("Weighting rules", pooled, GROWING, max(INDUCED_POOLED, len(corpus.trusted)))
    symbols = len(machine.inventory.symbols)
    _keep_best(corpus, machine, max(INDUCED_RULES, INDUCED_RULES_A_SYMBOL * symbols))
    corpus.practise("Weighting the best rules", final, FIXED, INDUCED_FINAL)


def _keep_best(corpus: Corpus, machine: Machine, room: int) -> None:
    rules = sorted(corpus.tallied_rules(), key=attrgetter("importance"), reverse=True)
    machine.load_rules(corpus.classes, rules[:room])


def _first_rules(machine: Machine) -> Sequence[Rule]:
    return (*FIRST_RULES, *GRADE_RULES) if machine.inventory.is_induced else FIRST_RULES
