"""`ilp define` on relational learning tasks: a folder of facts.pl, train.pl and test.pl each."""

import subprocess
import tempfile
import time
from pathlib import Path
from typing import Annotated

import typer

import ilp
from benchmarks.data import ROOT

TASKS = ROOT.parent / "shared" / "corpora" / "relations"

_SCORING = """\
consult([facts, rules, test]),
aggregate_all(count, (pos(X), once(X) ; neg(X), \\+ X), Right),
aggregate_all(count, (pos(_) ; neg(_)), All),
Percent is 100 * Right / All, print(Percent)"""


def held_out_accuracy(definition: ilp.Definition, task: Path) -> float:
    """Return the percent of test examples that SWI-Prolog gets right with the printed program."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "rules.pl").write_text(f"{definition.program}\n", "utf-8")
        for file in ("facts.pl", "test.pl"):
            text = (task / file).read_text("utf-8")
            (folder / file).write_text(f":- style_check(-discontiguous).\n{text}", "utf-8")
        return float(subprocess.check_output(["swipl", "-g", _SCORING, "-t", "halt"], cwd=folder))


def main(tasks: Annotated[Path, typer.Argument(help="The folder of tasks.")] = TASKS) -> None:
    """Print a table with a row for each task."""
    typer.echo("| Task | Test | Cross-validated | Clauses | Seconds |\n| --- |" + " ---: |" * 4)
    for task in sorted(each for each in tasks.iterdir() if each.is_dir()):
        start = time.process_time()
        definition = ilp.define(task / "train.pl", task / "facts.pl")
        seconds = time.process_time() - start
        typer.echo(
            f"| `{task.name}` | {held_out_accuracy(definition, task):.1f} "
            f"| {100 * (definition.accuracy or 0):.1f} | {len(definition.clauses)} "
            f"| {seconds:.1f} |"
        )


if __name__ == "__main__":
    typer.run(main)
