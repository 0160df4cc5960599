"""The speed of the learners, the solver and the executor on GeoQuery."""

import json
import math
import subprocess
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import ilp
from benchmarks.accuracy import FEEDBACK, learn
from benchmarks.clock import latency, milliseconds, peak_megabytes, timed
from benchmarks.data import Data
from benchmarks.jobs import Figure
from grammars.errors import InputError
from grammars.queries.meaning import Meaning
from ilp import Parser
from ilp.answers import same_answer
from ilp.evaluation.curves import learn_from_some

GRAPHS = 70  # For the textbook model, which is too slow for all.
INFERENCES = 20_000_000  # For one form run left to right: about two seconds.
SAME_SCORE = 1e-4  # CP-SAT rounds each edge's score.
LEFT_TO_RIGHT = Path(__file__).with_name("left_to_right.pl")


def learner(name: str, data: Data, seed: int) -> Iterator[Figure]:
    """Training on the 600 and on a tenth of them, and then answering the 280."""
    train, test = data.split()
    training = partial(learn, name, data, seed)
    training(train[:2])  # So that neither time includes the imports.
    _, tenth = timed(lambda: learn_from_some(training, len(train) // 10, seed, train))
    parser, seconds = timed(lambda: training(train))
    yield Figure("training", name, "Seconds", seconds)
    yield Figure("training", name, "Peak memory, MB", peak_megabytes())
    yield Figure("training", name, "Seconds for a tenth", tenth)
    yield Figure("training", name, "Ratio", seconds / tenth)

    questions, model = [each.question for each in test], parser.model

    def answer(question: str) -> None:
        if best := next(model.engine.parses(model.reader(question)), None):
            model.database.answers([best.meaning])

    answer(train[0].question)
    yield from latency(f"{name}: text to best parse's answer", milliseconds(answer, questions))
    yield from latency(f"{name}: `ask`, with confidence", milliseconds(parser.ask, questions))
    if name == FEEDBACK:
        yield from _solvers(parser, questions[:: math.ceil(len(questions) / GRAPHS)])


def executor(data: Data, seed: int) -> Iterator[Figure]:
    """All the forms from text to answer, and the Prolog ones against plain Prolog."""
    records, geobase = data.records(), data.file("geobase.pl")
    forms = [each["form"] for each in records]
    yield from latency(
        "The 880 forms: text to answer", milliseconds(ilp.open_database(geobase).query, forms)
    )

    database = ilp.open_database(geobase)  # Anew, so that it has no result cached.
    meanings: dict[int, Meaning] = {}
    for index, each in enumerate(records):
        try:
            meanings[index] = database.read(each["prolog"])
        except InputError:
            continue
    ours, seconds = timed(lambda: [database.answers([each])[0] for each in meanings.values()])
    command = ["swipl", "-g", "main", "-t", "halt", LEFT_TO_RIGHT, "--", geobase, str(INFERENCES)]
    lines = "\n".join(records[index]["prolog"] for index in meanings)
    output = subprocess.run(
        list(map(str, command)), input=lines, stdout=subprocess.PIPE, text=True, check=True
    ).stdout
    theirs = [json.loads(line) for line in output.splitlines()]
    same = [
        other["answer"] is not None and same_answer(one.items, other["answer"])
        for one, other in zip(ours, theirs, strict=True)
    ]
    row = "The executor against Prolog from left to right"
    yield from _ratio(row, 1000 * seconds, 1000 * sum(each["seconds"] for each in theirs), same)
    yield Figure("ratios", row, "Cut off", sum(each["answer"] is None for each in theirs))


def _solvers(parser: Parser, questions: Sequence[str]) -> Iterator[Figure]:
    from benchmarks import textbook
    from constraints import program
    from constraints.graph import Graph, Tree
    from constraints.parser import EFFORT, WIDTHS, ConstraintParser

    engine, reader = parser.model.engine, parser.model.reader
    assert isinstance(engine, ConstraintParser)
    graphs = [
        engine.candidates(reader(q)).align(engine.weights, WIDTHS[0]).graph for q in questions
    ]

    def optimum(graph: Graph, trees: Iterator[Tree]) -> float:
        return graph.total(tree) if (tree := next(trees, None)) else -math.inf

    ours, fast = timed(lambda: [optimum(g, program.solutions(g, EFFORT)) for g in graphs])
    theirs, slow = timed(lambda: [optimum(g, textbook.solutions(g)) for g in graphs])
    same = [math.isclose(a, b, abs_tol=SAME_SCORE) for a, b in zip(ours, theirs, strict=True)]
    yield from _ratio("GLOP against the textbook model on CP-SAT", 1000 * fast, 1000 * slow, same)


def _ratio(row: str, ours: float, theirs: float, same: Sequence[bool]) -> Iterator[Figure]:
    columns = {
        "Ours, ms": ours,
        "Theirs, ms": theirs,
        "Ratio": theirs / ours,
        "Cases": len(same),
        "Same result": sum(same),
    }
    return (Figure("ratios", row, column, value) for column, value in columns.items())
