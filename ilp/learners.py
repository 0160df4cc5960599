"""The one list of learners.

Their parts are named, and imported only when they are needed, so that a command starts quickly.
"""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING, cast

from grammars.errors import InputError

if TYPE_CHECKING:
    from grammars.learner import Learner


@dataclass(frozen=True)
class Parts:
    """Where a learner's parts are.

    `engine` is a `grammars.learner.Learner`, which opens a saved parser. `judge` is an
    `ilp.answering.judging.Judge`, which weighs its readings. `learn` makes a parser from examples.
    A learner that can learn a user's own grammar has a `grammar_judge` for that. One that can be
    taught a lesson at a time has a `pupil`, which is an `ilp.teaching.pupil.Pupil`.
    """

    engine: str
    judge: str
    learn: str
    grammar_judge: str = ""
    pupil: str = ""


def _on_chart(engine: str) -> Parts:
    judges = "ilp.trust.chart_judge"
    return Parts(
        f"ilp_charts.{engine}", f"{judges}:DATABASES", "ilp.api:induce", f"{judges}:GRAMMARS"
    )


CHART_LEARNERS = {
    "wasp": _on_chart("synchronous:Wasp"),
    "lambda-wasp": _on_chart("synchronous:LambdaWasp"),
    "hybrid-tree": _on_chart("hybrid:HybridTrees"),
    "zc05": _on_chart("ccg:Zc05"),
    "zc07": _on_chart("ccg:Zc07"),
    "ubl": _on_chart("ccg:Ubl"),
    "ubl-factored": _on_chart("ccg:FactoredUbl"),
    "synsem": _on_chart("synsem:SynSem"),
}
LEARNERS = {
    "chill": Parts(
        "ilp_prolog.chill:Chill",
        "ilp.trust.usage_judge:CHILL",
        "ilp.api:induce",
        "ilp.trust.grammar_judge:CHILL",
    ),
    "constraints": Parts(
        "constraints.parser:ConstraintParser",
        "ilp.trust.usage_judge:CONSTRAINTS",
        "ilp.api:train",
        "ilp.trust.grammar_judge:CONSTRAINTS",
        pupil="ilp.teaching.constraint_pupil:ConstraintPupil",
    ),
    "general": Parts(
        "ilp.general.engine:General",
        "ilp.general.judge:JUDGE",
        "ilp.api:train",
        pupil="ilp.teaching.general_pupil:GeneralPupil",
    ),
    **CHART_LEARNERS,
}


def parts_of(learner: str) -> Parts:
    """Return where the parts of a learner are."""
    if learner not in LEARNERS:
        raise InputError(f"The learner is one of {', '.join(LEARNERS)}, not '{learner}'.")
    return LEARNERS[learner]


def learner_named(learner: str) -> "Learner":
    """Return what opens a learner's saved parsers."""
    return cast("Learner", resolve_name(parts_of(learner).engine))
