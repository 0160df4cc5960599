"""What a few lessons do for the general parser: `python -m benchmarks.lessons`.

Both measures use Spider's validation databases, on which the parser was not trained.
"""

import random
import re
import runpy
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import typer

import ilp
from benchmarks.data import ROOT, read_records
from grammars.queries.english.nouns import plural
from ilp.answers import AnswerTable
from ilp.expected import Expected
from ilp.teaching.offers import described
from ilp.teaching.teacher import Teacher

WORDS = {"An invented word": "blicket", "An unrelated English word": "walnut"}
TAUGHT_WORDS = 4  # Tables and columns of each database, each taught by itself.
JUDGED = 12  # Questions of each database.
PATIENCE = 3  # Readings that the judge looks at before it types the answer.

Example = dict[str, Any]
IsRight = Callable[[list[Any], Example], bool]


def main(
    shared: Annotated[Path, typer.Option(help="The folder of the data.")] = ROOT.parent / "shared",
    seeds: Annotated[int, typer.Option(help="Draws of the judged questions.")] = 3,
    only: Annotated[str, typer.Option(help="'words' or 'judgements'.")] = "",
) -> None:
    """Measure a word that is taught directly, and a dozen judged questions."""
    spider = shared / "spider"
    is_right: IsRight = runpy.run_path(str(spider / "score.py"))["is_right"]
    if only in ("", "words"):
        counts = sum((_words(*each, is_right) for each in _taught(spider, "validation")), Counter())
        print("| Taught | Questions | Right | Wrong | Refused |\n|---|---:|---:|---:|---:|")
        for title in WORDS:
            marks = [counts[title, mark] for mark in (True, False, None)]
            shares = " | ".join(f"{100 * each / sum(marks):.1f}" for each in marks)
            print(f"| {title} | {sum(marks)} | {shares} |", flush=True)
    if only in ("", "judgements"):
        counts = Counter()
        for seed in range(seeds):
            for teacher, examples in _taught(spider, "validation-synonyms"):
                counts += _judgements(teacher, examples, is_right, random.Random(seed))
        print("\n| | Questions | Guessing | Right | Wrong |\n|---|---:|---:|---:|---:|")
        for when in ("Before", "After"):
            total = counts[when, "all"]
            shares = " | ".join(
                f"{100 * counts[when, e] / total:.1f}" for e in ("guess", True, False)
            )
            print(f"| {when} | {total} | {shares} |")


def _taught(spider: Path, name: str) -> Iterator[tuple[Teacher, list[Example]]]:
    """Yield a teacher with an empty log for each database, and that database's examples."""
    by_database = defaultdict(list)
    for each in read_records(spider / f"{name}.jsonl"):
        if "rows" in each:
            by_database[each["db"]].append(each)
    for database, examples in by_database.items():
        with tempfile.TemporaryDirectory() as folder:
            parser = ilp.load(db=spider / "databases" / f"{database}.sqlite")
            yield Teacher(parser, Path(folder, "log.jsonl")), examples


def _mark(table: AnswerTable | None, example: Example, is_right: IsRight) -> bool | None:
    return is_right(table.rows, example) if table else None


def _words(teacher: Teacher, examples: list[Example], is_right: IsRight) -> Counter[Any]:
    """Count the marks of questions that were right with a symbol's own name, given a new one."""
    database, counts = teacher.parser.database, Counter[Any]()
    working = [e for e in examples if _mark(teacher.ask(e["question"]).table, e, is_right)]
    offers = [each for each in described(database.signature) if each.kind in ("table", "column")]
    uses = Counter(plural(each.phrase) for each in offers)
    patterns = {
        each: re.compile(
            rf"\b(?:({re.escape(each.phrase)})|{re.escape(plural(each.phrase))})\b", re.I
        )
        for each in offers
        if uses[plural(each.phrase)] == 1  # One lesson gives a word one meaning.
    }
    said = [each for each in patterns if any(patterns[each].search(e["question"]) for e in working)]
    for offer in random.Random(0).sample(said, min(TAUGHT_WORDS, len(said))):
        for title, word in WORDS.items():
            teacher.teach_word(word, database.write(offer.meaning))
            for example in working:
                if patterns[offer].search(example["question"]):
                    question = _reworded(example["question"], patterns[offer], word)
                    counts[title, _mark(teacher.ask(question).table, example, is_right)] += 1
            teacher.undo()
    return counts


def _reworded(question: str, pattern: re.Pattern[str], word: str) -> str:
    return pattern.sub(lambda found: word if found[1] else plural(word), question)


def _judgements(
    teacher: Teacher, examples: list[Example], is_right: IsRight, rng: random.Random
) -> Counter[Any]:
    """Count the marks of the meanings that are not judged, before and after the others are."""
    by_sql = {each["sql"]: each for each in rng.sample(examples, len(examples))}
    judged = list(by_sql.values())[:JUDGED]
    others = [each for each in examples if each["sql"] not in {j["sql"] for j in judged}]
    counts = Counter[Any]()

    def test(when: str) -> None:
        for example in others:
            reply = teacher.ask(example["question"], guess=True)
            mark = _mark(reply.table, example, is_right)
            counts.update([(when, "all"), (when, None if reply.reason else mark)])
            counts[when, "guess"] += bool(mark)

    test("Before")
    for example in judged if others else ():
        _judge(teacher, example, is_right)
    test("After")
    return counts


def _judge(teacher: Teacher, example: Example, is_right: IsRight) -> None:
    """Look at a few readings. Then type the answer, and choose among those that give it."""
    question = example["question"]
    for reading in list(islice(teacher.readings(question), PATIENCE)):
        if correct := is_right(reading.answer.table.rows, example):
            teacher.judge(question, reading.form, correct)
            return
    items = Expected.of_rows(example["rows"]).items
    for reading in teacher.readings_giving(question, items)[: 2 * PATIENCE]:
        if is_right(reading.answer.table.rows, example):
            teacher.tell(question, items, reading.form)
            return


if __name__ == "__main__":
    typer.run(main)
