"""Whether training worked: something was learned, and the model can repeat its own examples."""

import random
from collections.abc import Sequence
from dataclasses import replace

from grammars.errors import InputError
from ilp.evaluation.outcomes import evaluate
from ilp.examples import Example
from ilp.examples.report import Skipped
from ilp.parser import Parser

SAMPLE = 20  # Are asked first, which takes little time beside the training.
MANY = 0.2  # If this share of them is wrong, more are asked, to say which.
MOST = 100


def checked(parser: Parser, examples: Sequence[Example]) -> Parser:
    """Return the parser, with a report of its own examples that it misreads, if those are many."""
    report = parser.report
    skipped = {id(each.example) for each in report.skipped}
    if report.skipped and len(report.skipped) >= report.examples:
        first = report.skipped[0]
        raise InputError(
            f"Nothing was learned from any of the {report.examples} examples. "
            f"{first.example.place or repr(first.example.question)}: {first.reason}"
        )
    known = [e for e in examples if id(e) not in skipped and _can_be_marked(e, parser)]
    known = random.Random(0).sample(known, min(len(known), MOST))
    wrong = _misread(parser, known[:SAMPLE])
    if not wrong or len(wrong) < MANY * len(known[:SAMPLE]):
        return parser
    wrong += _misread(parser, known[SAMPLE:])
    return replace(parser, report=replace(report, rechecked=len(known), misread=tuple(wrong)))


def _can_be_marked(example: Example, parser: Parser) -> bool:
    """Return whether an example says what is right. A user's world is not there to be asked."""
    return bool(example.form) or (example.says_what_is_right and parser.has_database)


def _misread(parser: Parser, examples: Sequence[Example]) -> list[Skipped]:
    try:
        errors = evaluate(parser, examples, oracle=False).errors
    except InputError:  # There are none, or a form is too much work. The model is still of use.
        return []
    return [
        Skipped(e.example, f"It is read as {e.form}" if e.form else "It has no parse.")
        for e in errors
    ]
