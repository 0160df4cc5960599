"""`ilp induce` and `ilp train`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ilp.cli.options import (
    Db,
    ExamplesFile,
    FromScratch,
    GrammarFile,
    Json,
    LanguageFile,
    NamesFile,
    Seed,
    Today,
    opened_database,
    opened_parser,
)
from ilp.cli.output import progress_bars, say, say_result, tell, tell_skipped
from ilp.learners import CHART_LEARNERS

if TYPE_CHECKING:
    from ilp.parser import Parser

MISREAD_SHOWN = 10

Out = Annotated[Path, typer.Option(help="Where to write the model.")]


def induce(
    examples: ExamplesFile,
    out: Out,
    db: Db = None,
    grammar: GrammarFile = None,
    learner: Annotated[
        str, typer.Option(help=f"One of chill, {', '.join(CHART_LEARNERS)}.")
    ] = "chill",
    method: Annotated[
        Literal["weighted", "classic", "factored"],
        typer.Option(
            help="For CHILL, weighted rules with a beam, or deterministic guards as in the papers. "
            "For UBL, a factored lexicon."
        ),
    ] = "weighted",
    lexicon: Annotated[
        Literal["em", "wolfie"], typer.Option(help="How the lexicon is learned.")
    ] = "em",
    from_scratch: FromScratch = False,
    names: NamesFile = None,
    language: LanguageFile = None,
    seed: Seed = 0,
    today: Today = None,
    trace: Annotated[
        bool, typer.Option("--trace", help="Show each LGG, FOIL step and invented predicate.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Induce a parser from questions with forms, by CHILL or another classic learner."""
    from grammars.parse import quietly
    from ilp import api

    api.check_destination(out)
    database = db if grammar else opened_database(db)
    with progress_bars() as progress:
        parser = api.induce(
            examples,
            database,
            grammar=grammar,
            learner=learner,
            method=method,
            lexicon=lexicon,
            from_scratch=from_scratch,
            names=names,
            language=language,
            seed=seed,
            today=today,
            progress=quietly if trace else progress,
            trace=(tell if as_json else say) if trace else None,
        )
    _finish(parser, out, as_json)


def train(
    examples: ExamplesFile,
    out: Out,
    db: Db = None,
    grammar: GrammarFile = None,
    method: Annotated[
        Literal["explore", "direct", "aggressive", "self-training"],
        typer.Option(
            help="Explore below the top parse, judge only that one as in the paper, "
            "or learn from the questions alone."
        ),
    ] = "explore",
    wordnet: Annotated[
        bool, typer.Option("--wordnet", help="Add the words that WordNet finds like the seeds.")
    ] = False,
    start: Annotated[
        Path | None, typer.Option("--model", help="Go on training this model.")
    ] = None,
    from_scratch: FromScratch = False,
    names: NamesFile = None,
    language: LanguageFile = None,
    seed: Seed = 0,
    today: Today = None,
    as_json: Json = False,
) -> None:
    """Train the constraint parser from answers, used as yes/no feedback only, or from forms."""
    from ilp import api

    api.check_destination(out)
    first = opened_parser([start], db, None, None, seed) if start else None
    database = None if first else db if grammar else opened_database(db)
    with progress_bars() as progress:
        parser = api.train(
            examples,
            database,
            grammar=grammar,
            method=method,
            start=first,
            wordnet=wordnet,
            from_scratch=from_scratch,
            names=names,
            language=language,
            seed=seed,
            today=today,
            progress=progress,
        )
    _finish(parser, out, as_json)


def _finish(parser: "Parser", out: Path, as_json: bool) -> None:
    parser.save(out)
    report = parser.report
    tell_skipped(report.skipped)
    if misread := report.misread:
        tell(f"The model gets {len(misread)} of {report.rechecked} of its own examples wrong:")
        for each in misread[:MISREAD_SHOWN]:
            tell(f"{each.example.place}: {each.example.question}\n  {each.reason}")
        if len(misread) > MISREAD_SHOWN:
            tell("'ilp evaluate' lists them all.")
    examples, skipped, calls = report.examples, len(report.skipped), report.feedback_calls
    asked = f", with {calls} feedback calls ({calls / examples:.2f} a question)" if calls else ""
    say_result(
        {"model": str(out), "examples": examples, "skipped": skipped, "feedback_calls": calls}
        | ({"misread": [each.example.question for each in misread]} if misread else {}),
        f"Learned from {examples - skipped} of {examples} examples{asked}; "
        f"{skipped} skipped. Wrote {out}.",
        as_json,
    )
