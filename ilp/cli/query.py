"""`ilp query`."""

from typing import Annotated, Literal

import typer

from grammars.errors import InputError
from ilp.cli.lines import for_each_line, for_one
from ilp.cli.options import Csv, Db, Json, Lines, opened_database
from ilp.cli.output import answer_lines, row_lines, say_csv

Notation = Literal["funql", "prolog", "lambda", "sql", "english"]


def query(
    form: Annotated[str | None, typer.Argument(help="In FunQL, Prolog or lambda calculus.")] = None,
    db: Db = None,
    to: Annotated[
        Notation | None, typer.Option(help="Print the form in this notation, and do not run it.")
    ] = None,
    dialect: Annotated[
        str, typer.Option(help="SQLGlot's name for a dialect of SQL. [default: the data's engine]")
    ] = "",
    file: Lines = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Run a form on the database."""
    if (form is None) == (file is None):
        raise InputError("Give either a form or --file.")
    if as_csv and (to or file or as_json):
        raise InputError("--csv prints one table, so it does not go with --to, --file or --json.")
    if dialect and to != "sql":
        raise InputError("--dialect goes with --to sql.")
    database = opened_database(db)

    def result(text: str) -> tuple[dict[str, object], str]:
        meaning = database.read(text)
        data: dict[str, object] = {"form": database.write(meaning)}
        if to:
            written = database.write(meaning, to, dialect)
            return data | {to: written}, written
        answer = database.answer(meaning)
        return data | answer.to_data(), "; ".join(row_lines(answer)) if file else "\n".join(
            answer_lines(answer)
        )

    if file:
        for_each_line(file, "form", as_json, result)
    elif as_csv:
        say_csv(database.query(form or ""))
    else:
        for_one(form or "", "form", as_json, result)
