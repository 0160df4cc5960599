"""Questions that no set of clauses can say. The nearest reading would pass for their answer."""

import re
from collections.abc import Sequence

from constraints.general.question import Question
from grammars.queries.clauses.vocabulary import Clause

_VERB = "(?:is|are|was|were|do|does|did|has|have|had)"
_UNIVERSAL = re.compile(
    rf"^{_VERB} (?:all|every)|\b(?:who|that|which) only\b|\b{_VERB} only (?!one\b|two\b|an?\b|\d)"
)
_OWN_GROUP = re.compile(
    r"\b(?:average|mean) (?:\w+ ){0,4}(?:their|its)\b|\b(?:their|its) \w+ (?:s )?(?:average|mean)\b"
)
_RIVALS = re.compile(rf"^{_VERB} (?:the )?(?:average|mean|total|number)\b.*\bthan\b")


def unsayable(question: Question, clauses: Sequence[Clause]) -> str:
    """Return what a question asks that is beyond the clauses, if there is such a thing."""
    text, actions = " ".join(question.folded), {each.action for each in clauses}
    if _UNIVERSAL.search(text):
        return "I cannot test for 'all' or 'only'. Ask for those that do not fit instead."
    if actions & {"above_average", "below_average"} and _OWN_GROUP.search(text):
        return "I cannot compare a row with the average of its own group. Name one group."
    if _RIVALS.search(text) and "whether" not in actions:
        return "I cannot compare two totals or averages. Ask for both, and they are shown together."
    return ""
