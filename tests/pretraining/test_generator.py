import re
from random import Random

import pytest

from pretraining.corpus_files import CORPUS, all_corpora, read_corpus
from pretraining.generator import generate

CLAUSE = re.compile(r"(\w+)(?: (?!')(`[^`]+`|\S+))?(?: '(.+)')?")
KINDS = """show all count sum average max min median year month day weekday hour correlate share
percent whole top bottom descending ascending top_count bottom_sum descending_average limit rank
group equal unequal greater less at_least at_most contains starts_with ends_with greater_count
greater_sum less_average yes no missing present above_average below_average with without exceeds
trails than plus minus times over or both distinct whether unknown"""


@pytest.fixture(scope="module")
def generated():
    names = "clinic_db help_desk_db wholesaler_db bank_db payroll_db nyc_flights films superstore"
    corpora = [read_corpus(CORPUS / f"{name}.toml") for name in names.split()]
    return [(corpus, generate(corpus, 600, Random(0))) for corpus in corpora]


def clauses(text):
    return [CLAUSE.fullmatch(clause).groups() for clause in text.split("; ")]


def names(corpus):
    """Return all that a clause may name."""
    found = set()
    for name, table in corpus.tables.items():
        found |= {*table.columns, "full name"}
        roles = [
            h for t in corpus.tables.values() for h, c in t.columns.items() if c.argument == name
        ]
        found |= {f"{t}.{c}" for t in (name, *roles) for c in (*table.columns, "*", "full name")}
    return found


def test_clauses_name_the_databases_columns_and_quote_the_questions_words(generated):
    written = [(corpus, corpus.questions) for corpus in all_corpora()]
    for corpus, questions in generated + written:
        known = names(corpus)
        for question, text in questions:
            for _, name, value in clauses(text):
                assert name is None or name.strip("`") in known, (question, text)
                assert value is None or value in question, (question, text)


def test_every_kind_of_clause_is_generated(generated):
    texts = [text for _, questions in generated for _, text in questions]
    assert {kind for text in texts for kind, _, _ in clauses(text)} >= set(KINDS.split())


def test_no_notation_is_left_in_a_question(generated):
    questions = [question for _, each in generated for question, _ in each]
    assert [q for q in questions if re.search(r"[{}|\x00-\x1f]|<[a-z]|  ", q)] == []


def test_a_seed_gives_the_same_different_questions():
    corpus = read_corpus(CORPUS / "clinic_db.toml")
    questions = generate(corpus, 200, Random(1))
    assert questions == generate(corpus, 200, Random(1))
    assert len(dict(questions)) == 200
