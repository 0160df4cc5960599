"""`ilp define`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from ilp.cli.options import Json, Seed
from ilp.cli.output import progress_bars, say_result, tell

INTERRUPTED = 130


def define(
    examples: Annotated[
        Path,
        typer.Argument(
            metavar="EXAMPLES",
            help="pos/1 and neg/1 facts, or a table whose last column, headed by the new word, "
            "is yes or no.",
        ),
    ],
    db: Annotated[
        str | None,
        typer.Option(metavar="PATH", help="Prolog facts, or tables. [default: geography]"),
    ] = None,
    add: Annotated[
        bool, typer.Option("--add", help="Add the word to the database's description.")
    ] = False,
    seed: Seed = 0,
    as_json: Json = False,
) -> None:
    """Induce a rule that defines a new word, from examples and a database."""
    from ilp import defining

    with progress_bars() as progress:
        definition = defining.define(examples, db, seed=seed, progress=progress)
    for note in definition.notes:
        tell(f"Note: {note}")
    fields = ("name", "arity", "program", "accuracy", "stopped")
    data = {field: getattr(definition, field) for field in fields}
    data["clauses"] = list(map(asdict, definition.clauses))
    if as_json:
        data["form"] = definition.form
    say_result(data, definition.program, as_json)
    if definition.stopped:
        raise typer.Exit(INTERRUPTED)
    if add:
        path = definition.add_to_description()
        tell(f"Added '{definition.name}' to {path}, as {definition.form}.")
