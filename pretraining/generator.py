"""Makes up questions about a database of the corpus, each with the text of its clauses."""

import re
from functools import cache
from pathlib import Path
from random import Random

import msgspec

from ilp.text.language import load_language
from pretraining.corpus_files import Corpus, all_corpora
from pretraining.templates import Templates, UnfitError, restyled, separated
from pretraining.topics import Rows, Setting
from pretraining.wording import tokens

QUESTIONS = Path(__file__).with_name("questions.toml")

# The shares of questions that are typed all in lower case, and with a capital and a final stop.
LOWER_CASE, TIDY = 0.3, 0.35
LONGEST = 22  # In words. People seldom type more.
ATTEMPTS = 20  # For each question that is asked for, since a tiny database has only so many.


class _File(msgspec.Struct, forbid_unknown_fields=True):
    lists: dict[str, str]
    rules: dict[str, str]


def generate(corpus: Corpus, count: int, rng: Random) -> list[tuple[str, str]]:
    """Return different questions with their clauses: `count` of them, if there are so many."""
    file = _file()
    lists = {name: re.split(r",\s+", text.strip()) for name, text in file.lists.items()}
    others = [each for each in all_corpora() if each.name != corpus.name]
    setting = Setting(corpus, lists, rng, [], others, known=_known(corpus) | {*lists["generic"]})
    templates = Templates(file.rules, rng, setting.used)
    weights = [
        sum(c.kind != "ref" for c in each.columns.values()) for each in corpus.tables.values()
    ]
    questions: dict[str, str] = {}
    for table in rng.choices(list(corpus.tables), weights, k=count * ATTEMPTS):
        if len(questions) == count:
            break
        rows = Rows(setting, table)
        setting.used[:] = [rows.label]
        try:
            question, clauses = _typed(templates.expand("question", rows), lists["asking"], rng)
        except UnfitError:
            continue
        if len(question.split()) <= LONGEST:
            questions.setdefault(question, "; ".join(clauses))
    return list(questions.items())


@cache
def _file() -> _File:
    return msgspec.toml.decode(QUESTIONS.read_bytes(), type=_File)


def _typed(marked: str, asking: list[str], rng: Random) -> tuple[str, list[str]]:
    """Return a question as a careful or a hasty person types it, and its clauses."""
    style = rng.random()
    tidy = style < TIDY
    question, clauses = separated(restyled(marked, lower=style > 1 - LOWER_CASE, capital=tidy))
    if re.split(r"\W", question.lower())[0] in asking:
        return question + "?" * (tidy or rng.random() < 0.2), clauses
    return question + "." * (tidy and rng.random() < 0.3), clauses


def _known(corpus: Corpus) -> frozenset[str]:
    """Return the words that may mean something in a database, with their synonyms."""
    phrases = []
    for name, table in corpus.tables.items():
        phrases += [name, *table.words]
        for header, c in table.columns.items():
            phrases += [header, c.verb, *c.words, *c.high, *c.low, *c.more, *c.less, *c.yes, *c.no]
            phrases += [*c.choices, *(each for said in c.says.values() for each in said)]
    known = tokens(*phrases)
    related = (each for each in load_language().thesaurus if known.intersection(each.words))
    return known.union(*(tokens(*each.words, *each.also) for each in related))
