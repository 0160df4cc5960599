"""`ilp teach`."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from grammars.errors import InputError
from ilp.cli.lines import typed
from ilp.cli.options import Db, LanguageFile, Models, NamesFile, Seed, Today, opened_parser
from ilp.cli.output import answer_lines, progress_bars, say, tell

if TYPE_CHECKING:
    from ilp.answering.readings import Reading
    from ilp.parser import Parser
    from ilp.teaching.teacher import Teacher

OFFERS = 10  # Readings of one question, after which it is quicker to type the answer.
ROWS = 20  # Of an answer on the screen.

HELP = "y: right   n: wrong   = ANSWER: the right answer, as a | b   s: skip   u: undo   q: quit"

LogFile = Annotated[
    Path | None,
    typer.Option(help="Where judgements are kept. [default: a private file for each database]"),
]
TaughtModel = Annotated[
    Path | None, typer.Option("--out", help="Write the taught model here, for 'ilp ask --model'.")
]


def teach(
    db: Db = None,
    models: Models = None,
    pool: Annotated[
        Path | None,
        typer.Option(help="Go through these questions, the most informative first."),
    ] = None,
    log: LogFile = None,
    out: TaughtModel = None,
    names: NamesFile = None,
    language: LanguageFile = None,
    seed: Seed = 0,
    today: Today = None,
) -> None:
    """Teach the parser by saying whether its answers are right."""
    from ilp.teaching.pool import load_pool

    questions = load_pool(pool) if pool else None
    with opened_teacher(
        opened_parser(models, db, names, language, seed, today), log, out
    ) as teacher:
        tell(HELP)
        with suppress(EOFError, KeyboardInterrupt):
            for question in _shown(teacher.questions(questions)) if questions else _asked(teacher):
                try:
                    _discuss(teacher, question)
                except InputError as error:
                    tell(f"Error: {error}")


@contextmanager
def opened_teacher(parser: "Parser", log: Path | None, out: Path | None) -> Iterator["Teacher"]:
    """Give a teacher that has learned the log. The model is written before and after its work."""
    from ilp.teaching.teacher import Teacher

    with progress_bars() as progress:
        teacher = Teacher(parser, log, progress)
    if out:
        teacher.save(out)
    tell(f"{len(teacher.judgements)} judgement(s) so far, in {teacher.log.path}")
    yield teacher
    if out:
        teacher.save(out)
        tell(f"Wrote {out}. Use it with: ilp ask --model {out}")
    else:
        tell("For 'ilp ask' to know what was taught, run this again with --out MODEL.")


def _discuss(teacher: "Teacher", question: str) -> None:
    """Offer one reading after another, until the question is settled or skipped."""
    for correction in teacher.ask(question, guess=True).corrections:
        say(f"({correction})")
    for _ in range(OFFERS):
        reading = next(teacher.readings(question), None)
        say(*_offer(reading))
        if _is_settled(teacher, question, reading):
            return
    say("Let us leave that one.")


def _offer(reading: "Reading | None") -> list[str]:
    if not reading:
        return ["  I have no reading to offer. Give the answer after =, or s to skip."]
    lines = answer_lines(reading.answer)
    more = [f"... and {len(lines) - ROWS} more"] if len(lines) > ROWS else []
    return [f"  Read as: {reading.english}", *(f"    {each}" for each in lines[:ROWS] + more)]


def _is_settled(teacher: "Teacher", question: str, reading: "Reading | None") -> bool:
    """Take the person's response to a reading, and return whether the question is done with."""
    while True:
        response = _input("Right? [y/n/=/s/u/q] ")
        match response.lower():
            case "y" | "yes" | "n" | "no" as word if reading:
                receipt = teacher.judge(question, reading.form, correct=word.startswith("y"))
                say(receipt.message)
                return receipt.judgement.correct
            case "s" | "skip":
                return True
            case "u" | "undo":
                _undo(teacher)
                return False
            case _ if response.startswith("="):
                try:
                    say(teacher.tell(question, response[1:]).message)
                    return True
                except InputError as error:
                    tell(f"Error: {error}")
            case _:
                tell(HELP)


def _undo(teacher: "Teacher") -> None:
    undone = teacher.undo()
    if not undone:
        say("There is nothing to undo.")
    else:
        say(f"Took back the '{'yes' if undone.correct else 'no'}' for: {undone.question}")


def _shown(questions: Iterable[str]) -> Iterator[str]:
    for question in questions:
        say("", question)
        yield question
    say("", "That was the last question of the pool.")


def _asked(teacher: "Teacher") -> Iterator[str]:
    while True:
        text = _input("\nQuestion? ")
        if text.lower() in ("u", "undo"):
            _undo(teacher)
        elif text:
            yield text


def _input(prompt: str) -> str:
    text = typed(prompt)
    if text.lower() in ("q", "quit"):
        raise EOFError
    return text
