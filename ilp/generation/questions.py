"""Whole questions: lists, look-ups, counts, totals, superlatives and groups."""

import random
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import cast

from grammars.errors import FormError
from grammars.queries.checking import check
from grammars.queries.composition import joined
from grammars.queries.inventory import QueryInventory
from grammars.queries.meaning import (
    FUNCTIONS,
    Aggregate,
    Best,
    Each,
    It,
    Kind,
    Meaning,
    Values,
    conjoin,
)
from grammars.queries.symbols import Role, symbol_for
from ilp.answers import Item, same_answer
from ilp.databases.database import Database
from ilp.generation.phrases import named, noun_phrase, sole_link, some, superlative
from ilp.generation.shipped import shipped_examples
from ilp.generation.speaker import NothingToSayError, Phrase, Speaker
from ilp.text.language import Language

# Enough for each symbol to be seen in every construction, and few enough to learn in seconds.
QUESTIONS_A_SYMBOL, FEWEST_QUESTIONS, MOST_QUESTIONS = 18, 900, 5000
LONGEST_QUESTION = 22
ATTEMPTS = 20
SAMPLED = 4  # Questions of one kind that are tried, for one that is answered rightly.
SHORT = 44  # The letters of a sample.

_Maker = Callable[[Speaker, str], Phrase]


def generate(
    database: Database, inventory: QueryInventory, language: Language, rng: random.Random
) -> list[tuple[str, Meaning]]:
    """Return varied questions with their meanings. To teach, they need not be good prose."""
    speaker = Speaker(database, inventory, language, rng)
    count = min(max(QUESTIONS_A_SYMBOL * len(inventory.symbols), FEWEST_QUESTIONS), MOST_QUESTIONS)
    return _questions(speaker, [rng.choice(_MAKERS) for _ in range(count)])


def sample_questions(
    database: Database, language: Language, ask: Callable[[str], list[Item] | None]
) -> list[str]:
    """Return a few plain questions of different kinds, each of which `ask` answers rightly."""
    makers = [_value, _partner, _list, _count, _best, _total]
    kinds: Iterable[Iterable[tuple[str, Meaning]]]
    if shipped := shipped_examples(database.description, language):
        short = [e for e in shipped if e.question.endswith("?") and len(e.question) <= SHORT]
        size = len(short) // len(makers)
        parts = (short[n * size :][:SAMPLED] for n in range(len(makers)))
        kinds = (((e.question, database.read(e.form or "")) for e in some) for some in parts)
    else:
        speaker = Speaker(database, database.grammar.inventory, language, random.Random(0), True)
        kinds = (_questions(speaker, [maker] * SAMPLED) for maker in makers)

    def is_answered(question: str, meaning: Meaning) -> bool:
        answer = ask(question)
        return bool(answer) and same_answer(answer or (), database.answers([meaning])[0].items)

    firsts = (next((pair[0] for pair in some if is_answered(*pair)), "") for some in kinds)
    return list(dict.fromkeys(filter(None, firsts)))


def _questions(speaker: Speaker, makers: Sequence[_Maker]) -> list[tuple[str, Meaning]]:
    signature = speaker.signature
    # A type is asked about as often as there are things to say of it.
    types = [
        *signature.types,
        *(type_ for each in signature.attributes.values() for type_ in sorted(each.types) * 3),
        *(subject for each in signature.relations.values() for subject, _ in each.pairs * 3),
    ]
    found: dict[str, Meaning] = {}
    for maker in makers:
        for _ in range(ATTEMPTS):
            with suppress(NothingToSayError, FormError):
                phrase = maker(speaker, speaker.pick(types))
                check(phrase.meaning, signature)
                if phrase.text not in found and len(phrase.text.split()) <= LONGEST_QUESTION:
                    found[phrase.text] = phrase.meaning
                    break
    return list(found.items())


def _asked(speaker: Speaker, template: str, phrase: Phrase) -> Phrase:
    return Phrase(speaker.say(template, it=phrase.text), phrase.meaning)


def _few(speaker: Speaker) -> int:
    return speaker.chance(0.6) + speaker.chance(0.1)


def _list(speaker: Speaker, type_: str) -> Phrase:
    modifiers = 1 + speaker.chance(0.3) + speaker.chance(0.03) - speaker.chance(0.03)
    if speaker.concept(Role.KIND, type_).person and modifiers and speaker.chance(0.5):
        return _asked(speaker, "who", noun_phrase(speaker, type_, modifiers, noun=""))
    if speaker.chance(0.1):
        return _asked(speaker, speaker.pick(("list", "one")), _by_category(speaker, type_))
    return _asked(speaker, "list", noun_phrase(speaker, type_, modifiers))


def _by_category(speaker: Speaker, type_: str) -> Phrase:
    """Return a phrase such as "captains in Paris", whose only noun is the name of a category."""
    link, other = sole_link(speaker, type_)
    if len(link) > 1 or other not in speaker.signature.categories:
        raise NothingToSayError
    name = speaker.name(other)
    phrase = noun_phrase(speaker, type_, _few(speaker), noun=name.text)
    return Phrase(phrase.text, conjoin(phrase.meaning, joined(link, name.meaning)))


def _things(speaker: Speaker, type_: str, modifiers: int) -> Phrase:
    return (
        _by_category(speaker, type_)
        if speaker.chance(0.15)
        else noun_phrase(speaker, type_, modifiers)
    )


def _subject(speaker: Speaker, type_: str) -> Phrase:
    if speaker.chance(0.15):
        return some(speaker, noun_phrase(speaker, type_, 1))
    if speaker.chance(0.08):
        return some(speaker, superlative(speaker, type_, noun_phrase(speaker, type_, 0)))
    return named(speaker, type_)


def _count(speaker: Speaker, type_: str) -> Phrase:
    phrase = _things(speaker, type_, 1 + speaker.chance(0.2) - speaker.chance(0.15))
    return Phrase(speaker.say("count", it=phrase.text), Aggregate("count", phrase.meaning))


def _value(speaker: Speaker, type_: str) -> Phrase:
    attribute, x = speaker.attribute(type_), _subject(speaker, type_)
    concept = speaker.concept(Role.ATTRIBUTE, attribute)
    units = [unit for unit in concept.units if unit.isalpha()]
    if concept.time:
        template = "only_time" if speaker.chance(0.25) else "time"
        text = speaker.say(template, attribute=speaker.word(Role.ATTRIBUTE, attribute), x=x.text)
    elif concept.high and speaker.chance(0.2):
        text = speaker.say("value_by_adjective", adjective=speaker.pick(concept.high), x=x.text)
    elif units and speaker.chance(0.08):
        text = speaker.say("value_by_unit", unit=speaker.pick(units), x=x.text)
    else:
        text = speaker.say("value", attribute=speaker.word(Role.ATTRIBUTE, attribute), x=x.text)
    return Phrase(text, Values(attribute, x.meaning))


def _partner(speaker: Speaker, type_: str) -> Phrase:
    relations = speaker.signature.relations
    name, other = speaker.pick(
        [(n, o) for n, each in relations.items() for s, o in each.pairs if s == type_]
    )
    x, noun = _subject(speaker, type_), speaker.word(Role.RELATION, name)
    person = speaker.concept(Role.RELATION, name).person and speaker.chance(0.6)
    text = speaker.say("partner_by_person" if person else "partner", noun=noun, x=x.text)
    if (
        speaker.named_end(name)
        and (cues := speaker.concept(Role.RELATION, name).cues)
        and speaker.chance(0.4)
    ):
        text = speaker.say("partner_by_cue", cue=speaker.pick(cues), noun=noun, x=x.text)
    return Phrase(
        text,
        conjoin(
            Kind(other),
            joined((symbol_for(Role.RELATION, name, speaker.named_end(name)),), x.meaning),
        ),
    )


def _best(speaker: Speaker, type_: str) -> Phrase:
    count = speaker.pick((2, 3, 3, 5, 5, 10)) if speaker.chance(0.25) else 1
    if speaker.concept(Role.KIND, type_).person and count == 1 and speaker.chance(0.25):
        return _asked(
            speaker,
            "who",
            superlative(speaker, type_, noun_phrase(speaker, type_, _few(speaker), noun="")),
        )
    phrase = superlative(speaker, type_, _things(speaker, type_, _few(speaker)), count)
    return Phrase(
        speaker.say("list" if speaker.chance(0.3) else "one", it=phrase.text), phrase.meaning
    )


def _best_group(speaker: Speaker, type_: str) -> Phrase:
    """Return a superlative over what the type refers to: "the genre with the most films"."""
    _, group = sole_link(speaker, type_)
    return _best(speaker, group)


def _owner(speaker: Speaker, type_: str) -> Phrase:
    """Return what has the best of its partners: "the customer with the largest order"."""
    link, other = sole_link(speaker, type_, to_many=True)
    best = superlative(speaker, other, noun_phrase(speaker, other, 0))
    text = speaker.say("owner", it=speaker.word(Role.KIND, type_), x=best.text)
    return _asked(speaker, "one", Phrase(text, conjoin(Kind(type_), joined(link, best.meaning))))


def _total(speaker: Speaker, type_: str) -> Phrase:
    function, attribute = speaker.pick(FUNCTIONS[1:3] * 2 + FUNCTIONS[3:]), speaker.attribute(type_)
    if speaker.concept(Role.ATTRIBUTE, attribute).time and function in ("sum", "average"):
        raise NothingToSayError
    x = some(speaker, _things(speaker, type_, _few(speaker)))
    if speaker.chance(0.15):
        link, other = sole_link(speaker, type_)
        name = speaker.name(other)
        x = Phrase(name.text, conjoin(Kind(type_), joined(link, name.meaning)))
    text = speaker.say(function, attribute=speaker.word(Role.ATTRIBUTE, attribute), x=x.text)
    return Phrase(text, Aggregate(function, Values(attribute, x.meaning)))


def _group(speaker: Speaker, type_: str) -> Phrase:
    link, group = sole_link(speaker, type_)
    things = noun_phrase(speaker, type_, int(speaker.chance(0.15)))
    members = conjoin(things.meaning, joined(link, It()))
    meaning: Meaning
    if speaker.chance(0.4):
        text, meaning = (
            speaker.say("count", it=things.text),
            Values(Aggregate("count", members), Kind(group)),
        )
    elif speaker.chance(0.25):
        best = superlative(speaker, type_, Phrase(things.text, members))
        text, meaning = (
            speaker.say("one", it=best.text),
            Each(Kind(group), cast(Best, best.meaning)),
        )
    else:
        function, attribute = (
            speaker.pick(FUNCTIONS[1:3] * 2 + FUNCTIONS[3:]),
            speaker.attribute(type_),
        )
        word = speaker.word(Role.ATTRIBUTE, attribute)
        text = speaker.say(function, attribute=word, x=things.text)
        if things.meaning == Kind(type_) and speaker.chance(0.6):
            text = speaker.say(
                "each_without_noun", function=speaker.say(f"function_{function}"), attribute=word
            )
        meaning = Values(Aggregate(function, Values(attribute, members)), Kind(group))
    return Phrase(
        speaker.say("each", it=text.rstrip("?."), noun=speaker.word(Role.KIND, group)), meaning
    )


_MAKERS: Sequence[_Maker] = (
    *[_list] * 8,
    *[_count] * 3,
    *[_value] * 3,
    *[_partner] * 2,
    *[_best] * 4,
    *[_best_group] * 2,
    _owner,
    *[_total] * 3,
    *[_group] * 2,
)
