"""`ilp ask`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from grammars.errors import InputError
from ilp.cli.lines import for_each_line, for_each_typed, for_one
from ilp.cli.options import (
    Csv,
    Db,
    Jobs,
    Json,
    LanguageFile,
    Lines,
    Models,
    NamesFile,
    Scheduler,
    Seed,
    Today,
    opened_parser,
)
from ilp.cli.output import answer_lines, brief, row_lines, say_csv, tell
from ilp.workers import SERIAL, Workers

if TYPE_CHECKING:
    from ilp.answering.readings import Reading
    from ilp.answering.replies import Reply

NOT_UNDERSTOOD = 1


def ask(
    question: Annotated[
        str | None, typer.Argument(help="Without one, a prompt asks for them.")
    ] = None,
    db: Db = None,
    models: Models = None,
    names: NamesFile = None,
    language: LanguageFile = None,
    guess: Annotated[
        bool, typer.Option("--guess", help="Never abstain while there is any parse.")
    ] = False,
    file: Lines = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    seed: Seed = 0,
    today: Today = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Answer a question, or say why not."""
    if question is not None and file:
        raise InputError("Give either a question or --file, not both.")
    if (workers := Workers(jobs, scheduler)) != SERIAL and not file:
        raise InputError("--jobs and --scheduler share out many questions, so they go with --file.")
    if as_csv and (question is None or as_json):
        raise InputError("--csv prints one table, so it takes one question and no --json.")
    parser = opened_parser(models, db, names, language, seed, today)

    hints: list[str] = []

    def result(text: str) -> tuple[dict[str, object], str]:
        reply = parser.ask(text, guess)
        if not (reply.reading or file or as_json) and reply.alternatives:
            hints.append("--guess gives the likeliest reading, and 'ilp query FORM' any other.")
        return reply.to_data(), reply_line(reply) if file else "\n".join(reply_lines(reply))

    if file:
        for_each_line(file, "question", as_json, result, workers)
    elif question is None:
        if sys.stdin.isatty():
            tell("Ask a question. Ctrl-D ends.")
        for_each_typed("question", as_json, result)
    elif as_csv:
        reply = parser.ask(question, guess)
        tell("\n".join(reply_lines(reply, with_answer=False)).strip())
        if not reply.reading:
            raise typer.Exit(NOT_UNDERSTOOD)
        say_csv(reply.reading.answer)
    elif for_one(question, "question", as_json, result)["answer"] is None:
        for hint in hints:
            tell(hint)
        raise typer.Exit(NOT_UNDERSTOOD)


def reply_lines(reply: "Reply", with_answer: bool = True) -> list[str]:
    """Return a reply in full: its answer, how the question was read, and any close reading."""
    corrections = [f"({each})" for each in reply.corrections]
    if not (reading := reply.reading):
        offers = [f"  {each.english}\n    {each.form}" for each in reply.alternatives]
        return [
            *corrections,
            f"No answer. {reply.reason}",
            *["It could be:"] * bool(offers),
            *offers,
        ]
    return [
        *corrections,
        *(answer_lines(reading.answer) if with_answer and reading.answer.table.rows else ()),
        *filter(None, [reply.note]),
        "",
        f"Read as: {reading.english} (confidence {reply.confidence:.0%})",
        *([] if reading.form == reading.english else [f"         {reading.form}"]),
        *(f"Or else: {with_answer_of(each)}" for each in reply.alternatives),
        *([f"A guess: {reply.reason}"] if reply.reason else ()),
    ]


def with_answer_of(reading: "Reading") -> str:
    """Return a reading in English with its answer, unless it is its own answer."""
    english, items = reading.english, reading.answer.items
    return english if items == [english] else f"{english}: {brief(items)}"


def reply_line(reply: "Reply") -> str:
    """Return a reply on one line."""
    if not reply.reading:
        return f"No answer. {reply.reason}"
    return "; ".join(row_lines(reply.reading.answer)) + "".join(
        f" ({each})" for each in reply.corrections
    )
