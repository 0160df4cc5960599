"""The general parser on other people's questions, with no examples and no description.

`python -m benchmarks.general` prints the tables of docs/general.md. With `--only` and `--errors`
it lists the mistakes on a set that is not kept for reporting.
"""

import csv
import os
import runpy
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import date
from functools import cache
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import Annotated, Any

import typer

import ilp
from benchmarks.data import EXAMPLES, ROOT, read_records
from ilp.answers import same_answer
from ilp.parser import Parser

TODAY = date(2027, 1, 2)  # From which the questions about "last month" count.
SETS = {
    "spider-test": "spider/test.jsonl",
    "spider-validation": "spider/validation.jsonl",
    "spider-synonyms": "spider/validation-synonyms.jsonl",
    "analyst": "analyst/questions.jsonl",
    "misreads": "misreads/questions.jsonl",
}
COLD = "Top 3 billing countries by total in 2023, with their number of invoices"
NOUNS = """order customer product supplier invoice ticket project course device vehicle patient
    contract branch account shipment lesson recipe room event policy"""
PLACES = "north south east west central"
HEADERS = "price weight height rating stock budget score length cost volume"

Mark = Callable[[dict[str, Any], dict[str, Any]], bool | None]


def main(
    shared: Annotated[Path, typer.Option(help="The folder of the data.")] = ROOT.parent / "shared",
    only: Annotated[list[str] | None, typer.Option(help="Sets, or 'speed'; repeatable.")] = None,
    errors: Annotated[bool, typer.Option("--errors", help="List the mistakes.")] = False,
) -> None:
    """Measure accuracy, refusals and speed."""
    mark: Mark = runpy.run_path(str(shared / "spider" / "score.py"))["mark"]
    print(
        "| | Questions | Guessing | Right | Wrong | Refused | Median ms |\n|---" + "|---:" * 6 + "|"
    )
    for name, file in SETS.items():
        if not only or name in only:
            path = shared / file
            examples = [each for each in read_records(path) if "rows" in each]
            _measure(
                name,
                [(_database(path, e["db"]), e) for e in examples],
                mark,
                errors and name != "spider-test",
            )
    for name in ("shop", "airline"):
        if not only or name in only:
            examples = read_records(EXAMPLES / name / "test.jsonl")
            _measure(name, [(EXAMPLES / name / "tables", e) for e in examples], _by_answer, False)
    if not only or "speed" in only:
        print("\n| | Time |\n|---|---:|", *_speeds(shared), sep="\n")


def _database(questions: Path, name: str) -> Path:
    path = questions.parent / name
    return path if path.exists() else questions.parent / "databases" / f"{name}.sqlite"


@cache
def _parser(database: Path) -> Parser:
    parser = ilp.load(db=database, today=TODAY)
    parser.ask("How many are there?")
    return parser


def _by_answer(reply: dict[str, Any], example: dict[str, Any]) -> bool | None:
    return None if reply["answer"] is None else same_answer(reply["answer"], example["answer"])


def _measure(
    name: str, examples: list[tuple[Path, dict[str, Any]]], mark: Mark, errors: bool
) -> None:
    guessed, marks, times = 0, Counter[bool | None](), []
    for database, example in examples:
        parser, start = _parser(database), time.process_time()
        guess = parser.ask(example["question"], guess=True)
        times.append(time.process_time() - start)
        data = guess.to_data()
        guessed += bool(guess_mark := mark(data, example))
        marks[given := mark({"answer": None} if guess.reason else data, example)] += 1
        if errors and not given:
            verdict = (
                "WRONG"
                if given is False
                else "refused, rightly guessed"
                if guess_mark
                else "refused"
            )
            clauses = [str(node) for node in guess.reading.parse.tree] if guess.reading else ""
            print(
                f"{verdict} at {guess.confidence:.2f}:", example["question"], clauses, guess.reason
            )
    shares = (
        100 * each / len(examples) for each in (guessed, marks[True], marks[False], marks[None])
    )
    figures = " | ".join(f"{each:.1f}" for each in (*shares, 1000 * median(times)))
    print(f"| {name} | {len(examples)} | {figures} |", flush=True)


def _speeds(shared: Path) -> Iterator[str]:
    chinook = shared / "analyst" / "chinook.sqlite"
    with tempfile.TemporaryDirectory() as scratch:
        start = time.perf_counter()
        command = [sys.executable, "-m", "ilp", "ask", COLD, "--db", str(chinook)]
        subprocess.run(
            command, env=os.environ | {"ILP_CACHE": scratch}, check=True, capture_output=True
        )
        seconds = time.perf_counter() - start
        yield f"| The first answer on Chinook, with an empty cache | {seconds:.1f} s |"
        asked = [
            e["question"] for e in read_records(shared / SETS["analyst"]) if e["db"] == chinook.name
        ]
        yield _timed("Chinook", chinook, asked)
        yield _timed(
            "100 tables of 15 columns", Path(scratch) / "wide", _wide(Path(scratch) / "wide")
        )


def _timed(name: str, database: Path, questions: list[str]) -> str:
    parser, times = _parser(database), []
    for question in questions:
        start = time.perf_counter()
        parser.ask(question)
        times.append(1000 * (time.perf_counter() - start))
    figures = f"{median(times):.0f} ms, {quantiles(times, n=10)[-1]:.0f} ms"
    return f"| A further question on {name}: median, 90th percentile | {figures} |"


def _wide(folder: Path) -> list[str]:
    """Write a hundred linked tables, and return some questions about them."""
    folder.mkdir()
    rng, headers = Random(0), HEADERS.split()
    tables = [f"{place}_{noun}" for place in PLACES.split() for noun in NOUNS.split()]
    questions = []
    for number, table in enumerate(tables):
        parent, noun = tables[rng.randrange(max(number, 1))], table.replace("_", " ")
        with (folder / f"{table}s.csv").open("w", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(
                [
                    f"{table}_id",
                    "name",
                    "status",
                    "created",
                    f"{parent}_id" if number else "rank",
                    *headers,
                ]
            )
            for row in range(1, 51):
                start = [
                    row,
                    f"{noun} {row}",
                    rng.choice(["open", "closed"]),
                    f"2024-03-{row % 28 + 1:02}",
                ]
                writer.writerow(
                    [*start, rng.randint(1, 50), *(rng.randint(2, 900) for _ in headers)]
                )
        questions += [
            f"What is the average {rng.choice(headers)} of open {noun}s?",
            f"Which {parent.replace('_', ' ')} has the most {noun}s?",
        ]
    return questions[2::5]


if __name__ == "__main__":
    typer.run(main)
