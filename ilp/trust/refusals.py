"""When to refuse a question, and how to tell the user why."""

from collections.abc import Sequence
from itertools import islice

from grammars.errors import suggestion
from grammars.words import fold, words
from ilp.answering.readings import Reading
from ilp.model import Model
from ilp.trust.oddity import is_odd, is_vague

SURE_ENOUGH = 0.7  # A wrong answer does more harm than a refusal. Half as much if a rival is shown.
ALIKE = 80  # Percent, for a word to be suggested: one slip in five letters.
MOST_LISTED = 4  # Words in one reason.
SUGGESTED_NAMES = 20_000  # To look through more would keep a refusal waiting.


def objection(reading: Reading, sure: float, close: Sequence[Reading]) -> str:
    """Return why a reading should not be given as the answer, if there is a reason."""
    typed = _typed_words(reading.sentence.text)
    if unknown := [each.index for each in reading.doubts if not each.known]:
        return _unknown(reading.model, [typed[index] for index in unknown])
    if reading.doubts:
        unused = _listed([typed[each.index] for each in reading.doubts])
        return f"I could not fit {unused} into a question that this database can answer."
    if is_vague(reading.meaning):
        return "I can compare with a number or something named, but not a row with its own partner."
    if is_odd(reading.meaning) or sure < (SURE_ENOUGH / 2 if close else SURE_ENOUGH):
        return f"I am not sure what is meant. My best guess is: {reading.english}."
    return ""


def unknown_words(model: Model, question: str) -> list[str]:
    """Return the words of a question, as typed, that neither training nor a name has."""
    sentence = model.reader(question)
    return [
        typed
        for index, typed in enumerate(_typed_words(question))
        if not model.knows(sentence.words[index]) and not sentence.is_mentioned(index)
    ]


def unparsed(model: Model, question: str) -> str:
    """Return why a question has no reading."""
    unknown = unknown_words(model, question)
    return (
        _unknown(model, unknown) if unknown else "I found no question about this database in that."
    )


def _unknown(model: Model, typed: Sequence[str]) -> str:
    names = islice((str(each.name) for each in model.database.facts.all), SUGGESTED_NAMES)
    hint = _hint(typed[0], list(names), model) if len(typed) == 1 else ""
    return f"Neither this database nor my training has {_listed(typed)}.{hint}"


def _hint(word: str, names: Sequence[str], model: Model) -> str:
    """Return a sentence that offers the names which hold a word, or else the words near to it."""
    folded = fold(word)
    holders = [name for name in names if folded in fold(name).split()]
    meaningful = model.spellings.difference(model.language.function_words)
    return suggestion(word, holders, least=0) or suggestion(
        word, (*meaningful, *names), least=ALIKE
    )


def _typed_words(text: str) -> list[str]:
    return [text[word.start : word.end] for word in words(text)]


def _listed(typed: Sequence[str]) -> str:
    return " and ".join(f"'{word}'" for word in list(dict.fromkeys(typed))[:MOST_LISTED])
