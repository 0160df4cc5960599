"""`ilp explain` and `ilp rules`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import typer

from ilp.cli.ask import NOT_UNDERSTOOD, reply_lines, with_answer_of
from ilp.cli.lines import for_one
from ilp.cli.options import Db, Json, LanguageFile, Models, NamesFile, Seed, Today, opened_parser
from ilp.cli.output import brief, say_result

if TYPE_CHECKING:
    from ilp.answering.explanation import Explanation


def explain(
    question: str,
    db: Db = None,
    models: Models = None,
    names: NamesFile = None,
    language: LanguageFile = None,
    seed: Seed = 0,
    today: Today = None,
    as_json: Json = False,
) -> None:
    """Show how a question is read: its words, tree, steps, rivals and the parser's reasons."""
    parser = opened_parser(models, db, names, language, seed, today)

    def result(text: str) -> tuple[dict[str, object], str]:
        explanation = parser.explain(text)
        return explanation.to_data(), "\n".join(_lines(explanation))

    if for_one(question, "question", as_json, result)["answer"] is None:
        raise typer.Exit(NOT_UNDERSTOOD)


def rules(db: Db = None, models: Models = None, as_json: Json = False) -> None:
    """Print what a model has learned: its lexicon and its rules."""
    text = opened_parser(models, db, None, None, 0).rules()
    say_result({"rules": text}, text, as_json)


def _lines(explanation: "Explanation") -> Iterator[str]:
    from ilp.answering.drawing import alignment, drawn

    yield from reply_lines(explanation.reply)
    if not (reading := explanation.reply.reading):
        return
    sections = {
        "Words": [f"{words:<20} {symbol or '-'}" for words, symbol in alignment(reading)],
        "Tree": drawn(reading).splitlines(),
        "Steps": [f"{step.english}: {brief(step.answer.items)}" for step in explanation.steps],
        "Runners-up": [
            f"{each.parse.score - reading.parse.score:+6.2f}  {with_answer_of(each)}"
            for each in explanation.runners_up
        ],
        "Reasons": reading.parse.reasons(),
    }
    for title, lines in sections.items():
        yield from ("", title, *(f"  {line}" for line in lines or ["(none)"]))
