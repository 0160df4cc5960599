import gc
import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import msgspec
import pytest

from grammars.errors import InputError
from grammars.queries.composition import compose
from ilp_prolog.chill import Chill

QUESTION = "what is the dearest book by Le Guin"


def outline(parser, sentence):
    return [(parse.meaning, parse.score) for parse in islice(parser.parses(sentence), 12)]


def test_parses_come_best_first_with_distinct_meanings(library, weighted):
    parses = list(weighted.parses(library.read("how many authors admire authors who admire Woolf")))
    scores = [parse.score for parse in parses]
    assert scores == sorted(scores, reverse=True)
    assert len({parse.meaning for parse in parses}) == len(parses) >= 10
    assert all(compose(parse.tree, library.signature) == parse.meaning for parse in parses)


def test_the_tree_tells_the_words_of_each_symbol(library, parser):
    sentence = library.read(QUESTION)
    tree = next(parser.parses(sentence)).tree
    spans = {str(node.symbol): sentence.words[node.start : node.end] for node in tree}
    assert spans["authorid"] == ("le", "guin")
    assert spans["max"] == ("dearest",)


def test_reasons_give_the_steps_and_the_rules_that_fired(library, parser):
    reasons = next(parser.parses(library.read(QUESTION))).reasons()
    assert reasons[0] == 'skip "what"'
    assert any(line.startswith('introduce authorid for "le guin"') for line in reasons)
    assert any(line.startswith("reduce left: max below book, by price_1") for line in reasons)
    assert any(" if " in line for line in reasons)


@pytest.mark.parametrize("question", ["", "?", "xyzzy plugh"])
def test_a_sentence_without_known_words_has_no_parse(library, parser, question):
    assert library.best(parser, question) is None


@pytest.mark.parametrize("words", ["authors admire", "dearest over 5", "Woolf Emma price", "over"])
def test_the_longest_sentences_end(library, parser, words):
    sentence = library.read(" ".join((words.split() * 60)[:60]))
    assert len(list(parser.parses(sentence))) < 1000


def test_a_long_muddle_still_has_a_best_guess(library, weighted):
    assert library.best(weighted, "how many dearest over cheapest " * 10 + "books over") is not None


def test_a_saved_model_parses_alike(library, parser):
    data = json.loads(json.dumps(parser.to_data()))
    copy = Chill.from_data(data, library.language)
    assert copy.to_data() == data
    assert outline(copy, library.read(QUESTION)) == outline(parser, library.read(QUESTION))


def test_models_live_apart_and_serve_any_thread(library, weighted):
    sentence = library.read(QUESTION)
    expected = outline(weighted, sentence)
    blank = Chill.from_data(weighted.to_data() | {"lexicon": [], "rules": []}, library.language)
    assert outline(blank, sentence) != expected
    del blank
    gc.collect()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(outline, [weighted] * 8, [sentence] * 8)) == [expected] * 8


def rule(*when, kind="introduce"):
    return {"rules": [{"kind": kind, "when": list(when)}]}


@pytest.mark.parametrize(
    "change",
    [
        {"method": "neural"},
        {"surprise": 1},
        {"lexicon": [{"phrase": ["x"], "symbol": "planet", "prior": 0}]},
        {"lexicon": [{"phrase": ["x"], "symbol": "authorid", "prior": 0}]},
        {"lexicon": [{"phrase": ["x"], "symbol": "book", "prior": float("nan")}]},
        rule(kind="halt"),
        rule(["halt", "is", "0"]),
        rule(["word", "call", "halt"]),
        rule(["word", "in", "undefined"]),
        rule(["word", "is", "one"], ["word", "is", "other"]),
    ],
)
def test_nonsense_is_refused(library, weighted, change):
    with pytest.raises((InputError, msgspec.ValidationError)):
        Chill.from_data(weighted.to_data() | change, library.language)


def test_the_guards_are_what_the_classic_parser_runs(library, classic):
    data = classic.to_data()
    kept = [each for each in data["rules"] if ["symbol", "is", "count"] not in each["when"]]
    without = Chill.from_data(data | {"rules": kept}, library.language)
    assert library.best(classic, "how many books are there") == library.meaning("count(book(all))")
    assert library.best(without, "how many books are there") == library.meaning("book(all)")


def test_the_listing_is_prolog_with_a_clause_for_each_rule(library, parser, tmp_path):
    data = parser.to_data()
    odd = "it's \\ ไทย\n"
    data["classes"]["class_0"] = [odd, "b"]
    data["rules"].append({"kind": "accept", "when": [["word", "in", "class_0"]], "example": odd})
    listing = tmp_path / "rules.pl"
    listing.write_text(Chill.from_data(data, library.language).rules(), "utf-8")
    arity = 3 if data["method"] == "weighted" else 2
    goal = f"functor(H,control,{arity}),predicate_property(H,number_of_clauses(N)),print(N)"
    run = subprocess.run(["swipl", "-g", goal, "-t", "halt", listing], capture_output=True)
    assert (int(run.stdout), run.stderr) == (len(data["rules"]), b"")
    assert 'as in "which author wrote emma"' in listing.read_text("utf-8")
