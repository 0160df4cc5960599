import re
import subprocess
import sys
from contextlib import contextmanager

import pytest

import ilp
from ilp.examples import Example

STATES = ("texas", "ohio", "utah", "maine", "iowa", "oregon")
PATTERNS = {
    "what states border {}": "state(next_to_2(stateid('{}')))",
    "what is the capital of {}": "capital(loc_2(stateid('{}')))",
    "what is the population of {}": "population_1(stateid('{}'))",
    "what is the area of {}": "area_1(stateid('{}'))",
    "what cities are in {}": "city(loc_2(stateid('{}')))",
}
PRODUCTS = """\
Product,Category,Colour,Price,Units Sold,Launched
Kettle,Kitchen,Red,25.5,120,2023-01-10
Toaster,Kitchen,Blue,30,80,2023-02-14
Whisk,Kitchen,Green,4.25,300,2023-02-20
Ladle,Kitchen,Black,6,45,2023-05-02
Floor Lamp,Lighting,Red,89.99,700,2023-05-30
Desk Lamp,Lighting,Blue,35,410,2023-07-07
=Spade,Garden,Green,19,60,2023-09-01
"""


@pytest.fixture
def shop(tmp_path):
    """A folder with a table of products."""
    (folder := tmp_path / "shop").mkdir()
    (folder / "products.csv").write_text(PRODUCTS)
    return folder


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """Keep the tests out of the user's log."""
    monkeypatch.setenv("ILP_DATA", str(tmp_path / "data"))


@pytest.fixture(scope="session")
def known():
    return [
        Example(question.format(state), f"answer({form.format(state)})")
        for question, form in PATTERNS.items()
        for state in STATES
    ]


@pytest.fixture(scope="session")
def parser(known, geography):
    return ilp.train(known, geography, from_scratch=True)


@pytest.fixture(scope="session")
def chill(known, geography):
    return ilp.induce(known[::2], geography, from_scratch=True)


@pytest.fixture(scope="session")
def model_file(parser, tmp_path_factory):
    parser.save(path := tmp_path_factory.mktemp("model") / "small.model")
    return path


@pytest.fixture
def log(tmp_path):
    return tmp_path / "log.jsonl"


@pytest.fixture
def teacher(parser, log):
    return ilp.Teacher(parser, log)


@pytest.fixture(scope="session")
def serving():
    """Gives a context in which `ilp serve` runs on loopback, with its process and its address."""

    @contextmanager
    def serve(*options):
        pytest.importorskip("uvicorn", reason="the extra 'web' is not installed")
        command = [sys.executable, "-m", "ilp", "serve", "--port", "0", *map(str, options)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                yield process, re.search(r"http://\S+", process.stdout.readline())[0]
            finally:
                process.kill()

    return serve
