"""`ilp schema`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ilp.cli.options import Db, Json, LanguageFile
from ilp.cli.output import progress_bars, say, say_json, tell

if TYPE_CHECKING:
    from ilp.databases.summary import Summary


def schema(
    db: Db = None,
    out: Annotated[Path | None, typer.Option(help="Write the description to this file.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Let --out replace a file.")] = False,
    language: LanguageFile = None,
    as_json: Json = False,
) -> None:
    """Show what was understood of a database, or write that as a description to correct."""
    import msgspec

    from ilp.api import load
    from ilp.databases.opening import open_database, save_description
    from ilp.databases.summary import summarise
    from ilp.generation import sample_questions

    database = open_database(db)
    if out:
        save_description(database, out, force)
    with progress_bars() as progress:
        parser = load(db=database, language=language, progress=progress)
    samples = sample_questions(database, parser.model.language, lambda q: parser.ask(q).answer)
    if as_json:
        say_json({**msgspec.to_builtins(summarise(database)), "questions": samples})
    else:
        _show(summarise(database))
        say("You can ask, for instance:", *(f"  {question}" for question in samples))
    if out:
        tell(f"Wrote {out}. Edit it, and use it with --db {out}.")


def _show(summary: "Summary") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    console = Console(markup=False, highlight=False, emoji=False)
    sections = {
        "Type": summary.types,
        "Property": summary.properties,
        "Relation": summary.relations,
        "Attribute": summary.attributes,
    }
    for title, entries in sections.items():
        headers = (Column(each, overflow="fold") for each in (title, "Holds", "From", "Words"))
        table = Table(*headers, box=box.SIMPLE_HEAD)
        for entry in entries:
            table.add_row(entry.symbol, entry.holds, entry.source, ", ".join(entry.words))
        if entries:
            console.print(table)
    for note in summary.notes:
        console.print(f"Note: {note}", soft_wrap=True)
