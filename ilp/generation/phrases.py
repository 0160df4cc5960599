"""Noun phrases: a noun, and modifiers that are templates around `{it}`, each with its meaning."""

from grammars.queries.composition import joined, partners_by
from grammars.queries.meaning import (
    COMPARISONS,
    EVERYTHING,
    FUNCTIONS,
    Aggregate,
    Best,
    Having,
    Join,
    Kind,
    Literal,
    Meaning,
    Measure,
    Not,
    Values,
    conjoin,
    disjoin,
)
from grammars.queries.symbols import Role
from grammars.symbols import Link
from ilp.generation.speaker import NothingToSayError, Phrase, Speaker, fill


def noun_phrase(speaker: Speaker, type_: str, modifiers: int, noun: str | None = None) -> Phrase:
    """Return a type's noun, or the one given, with some modifiers."""
    phrase = Phrase(speaker.plural(type_) if noun is None else noun, Kind(type_))
    for _ in range(modifiers):
        modifier = speaker.favour(_MODIFIERS)(speaker, type_)
        phrase = Phrase(
            fill(modifier.text, it=phrase.text), conjoin(phrase.meaning, modifier.meaning)
        )
    return phrase


def named(speaker: Speaker, type_: str) -> Phrase:
    """Return a name, perhaps with the noun of its type."""
    name = speaker.name(type_)
    return Phrase(
        speaker.say("name", x=name.text, noun=speaker.word(Role.KIND, type_)), name.meaning
    )


def some(speaker: Speaker, phrase: Phrase) -> Phrase:
    """Return a noun phrase with a determiner."""
    return Phrase(speaker.say("some", x=phrase.text), phrase.meaning)


def sole_link(speaker: Speaker, type_: str, to_many: bool = False) -> tuple[Link, str]:
    """Return a path that goes without saying, since it is the only one between its two types."""
    link, other = speaker.link(type_, to_many)
    if other == type_ or len(speaker.paths[type_][other]) > 1:
        raise NothingToSayError
    return link, other


def _join_text(speaker: Speaker, type_: str, link: Link, other: str, x: str, short: bool) -> str:
    """Return the template of a join, which names the relation wherever there is a choice."""
    step, rivals = link[0], speaker.paths[type_][other]
    if sum(rival[0] == step for rival in rivals) > 1:
        raise NothingToSayError
    concept = speaker.concept(Role.RELATION, step.name)
    if (concept.cues or concept.back) and speaker.chance(0.7):
        if not step.forward and concept.back and speaker.chance(0.35):
            return speaker.say("join_back_by_cue", cue=speaker.pick(concept.back), x=x)
        if not step.forward:
            return speaker.say("join_by_cue", cue=speaker.pick(concept.cues), x=x)
        if concept.back and speaker.chance(0.5):
            return speaker.say("join_by_cue", cue=speaker.pick(concept.back), x=x)
        return speaker.say("join_back_by_cue", cue=speaker.pick(concept.cues), x=x)
    words = {speaker.concept(Role.RELATION, rival[0].name).words for rival in rivals}
    telling = other == type_ or 1 < len(words) == len(rivals)
    if other == type_ and speaker.chance(0.3):
        template = (
            "role_as_verb" if step.forward == speaker.named_end(step.name) else "role_as_verb_back"
        )
        return speaker.say(template, relation=speaker.word(Role.RELATION, step.name), x=x)
    if telling or (not step.forward and len(link) == 1 and not speaker.chance(0.85)):
        template = (
            "join_back_by_word" if step.forward == speaker.named_end(step.name) else "join_by_word"
        )
        return speaker.say(template, relation=speaker.word(Role.RELATION, step.name), x=x)
    if link != rivals[0]:
        raise NothingToSayError
    if len(link) > 1 and step.forward and speaker.chance(0.5):
        # The table in between often names the deed: who "ordered" a part.
        between = speaker.signature.relations[step.name].pairs[0][0]
        return speaker.say("through", through=speaker.word(Role.KIND, between), x=x)
    return speaker.say("join_before" if short and speaker.chance(0.3) else "join", x=x)


def _join(speaker: Speaker, type_: str) -> Phrase:
    link, other = speaker.link(type_)
    if speaker.chance(0.2):
        x, short = some(speaker, noun_phrase(speaker, other, 1)), False
    elif speaker.chance(0.05):
        x, short = some(speaker, superlative(speaker, other, noun_phrase(speaker, other, 0))), False
    elif speaker.chance(0.08):
        one, two = speaker.name(other), speaker.name(other)
        x, short = (
            Phrase(
                speaker.say(
                    "either" if speaker.is_functional(link) and speaker.chance(0.4) else "or",
                    x=one.text,
                    y=two.text,
                ),
                disjoin(one.meaning, two.meaning),
            ),
            True,
        )
    else:
        short = speaker.chance(0.6)
        x = speaker.name(other) if short else named(speaker, other)
    return Phrase(_join_text(speaker, type_, link, other, x.text, short), joined(link, x.meaning))


def _both(speaker: Speaker, type_: str) -> Phrase:
    link, other = sole_link(speaker, type_, to_many=True)
    one, two = speaker.name(other), speaker.name(other)
    text = speaker.say("join", x=speaker.say("both", x=one.text, y=two.text))
    return Phrase(text, conjoin(joined(link, one.meaning), joined(link, two.meaning)))


def _negation(speaker: Speaker, type_: str) -> Phrase:
    link, other = sole_link(speaker, type_)
    if not speaker.is_functional(link[:1]) and speaker.chance(0.7):
        return Phrase(
            speaker.say("no_partner", x=speaker.plural(other)), Not(joined(link, Kind(other)))
        )
    name = speaker.name(other)
    return Phrase(speaker.say("not_join", x=name.text), Not(joined(link, name.meaning)))


def _property(speaker: Speaker, type_: str) -> Phrase:
    name = speaker.pick(
        [name for name, each in speaker.signature.properties.items() if type_ in each.types]
    )
    word = speaker.word(Role.KIND, name)
    if name in speaker.signature.roles:
        return _role(speaker, name, word)
    if speaker.chance(0.25):
        return Phrase(speaker.say("not_property", property=word), Not(Kind(name)))
    return Phrase(speaker.say("property", property=word), Kind(name))


def _role(speaker: Speaker, name: str, word: str) -> Phrase:
    """Return a modifier by which one is, or has, such a thing as a mentor."""
    has = Join(name, not speaker.named_end(name), EVERYTHING)
    meanings: dict[str, Meaning] = {
        "is_role": Kind(name),
        "is_not_role": Not(Kind(name)),
        "has_role": has,
        "lacks_role": Not(has),
    }
    template = speaker.pick(list(meanings))
    return Phrase(speaker.say(template, x=word), meanings[template])


def _comparison(speaker: Speaker, type_: str) -> Phrase:
    attribute = speaker.attribute(type_)
    concept, word = (
        speaker.concept(Role.ATTRIBUTE, attribute),
        speaker.word(Role.ATTRIBUTE, attribute),
    )
    greater = not speaker.chance(0.5)
    adjectives = concept.high if greater else concept.low
    if speaker.chance(0.25 if adjectives else 0.08) and not concept.time:
        name, literal = named(speaker, type_), speaker.literal(attribute)
        if not adjectives or speaker.chance(0.3):
            more = speaker.say("more" if greater else "fewer")
            text = speaker.say("compare_with_entity", more=more, attribute=word, x=name.text)
            return Phrase(
                text,
                Having(
                    attribute, "greater" if greater else "less", Values(attribute, name.meaning)
                ),
            )
        bound = Phrase(name.text, Values(attribute, name.meaning))
        if speaker.chance(0.5):
            bound = Phrase(_amount(speaker, literal, concept.units), literal)
        comparative = speaker.language.degrees.of(speaker.pick(adjectives))[0]
        text = speaker.say("compare_by_adjective", comparative=comparative, x=bound.text)
        return Phrase(text, Having(attribute, "greater" if greater else "less", bound.meaning))
    values = speaker.literal(attribute), speaker.literal(attribute)
    units = concept.units if speaker.chance(0.6) else ()
    condition = _condition(speaker, attribute, values, units, concept.time)
    if (units or concept.time) and speaker.chance(0.45):
        return Phrase(
            speaker.say("compare_without_word", condition=condition.text), condition.meaning
        )
    return Phrase(
        speaker.say("compare", attribute=word, condition=condition.text), condition.meaning
    )


def _count_comparison(speaker: Speaker, type_: str) -> Phrase:
    link, other = sole_link(speaker, type_, to_many=True)
    values = Literal(speaker.pick(range(1, 9))), Literal(speaker.pick(range(9, 20)))
    condition = _condition(
        speaker, Aggregate("count", partners_by(link, Kind(other))), values, (), False
    )
    return Phrase(
        speaker.say("compare_count", condition=condition.text, x=speaker.plural(other)),
        condition.meaning,
    )


def _condition(
    speaker: Speaker,
    measure: Measure,
    values: tuple[Literal, Literal],
    units: tuple[str, ...],
    time: bool,
) -> Phrase:
    prefix = "time_" if time else ""
    x, y = (_amount(speaker, value, units) for value in values)
    if speaker.chance(0.12):
        low, high = sorted(
            values, key=lambda each: (isinstance(each.value, int | float), each.value)
        )
        bounds = conjoin(Having(measure, "at_least", low), Having(measure, "at_most", high))
        return Phrase(speaker.say(f"{prefix}between", x=x, y=y), bounds)
    comparison = speaker.pick([*COMPARISONS, *COMPARISONS[:2], *COMPARISONS[-1:] * 2 * time])
    return Phrase(speaker.say(prefix + comparison, x=x), Having(measure, comparison, values[0]))


def _amount(speaker: Speaker, literal: Literal, units: tuple[str, ...]) -> str:
    unit = speaker.pick(units) if units else ""
    return f"{literal.value} {unit}".strip() if unit[:1].isalpha() else f"{unit}{literal.value}"


def superlative(speaker: Speaker, type_: str, phrase: Phrase, count: int = 1) -> Phrase:
    """Return the best of a noun phrase, by an attribute or by its partners."""
    largest = not speaker.chance(0.45)
    measured = any(type_ in each.types for each in speaker.signature.attributes.values())
    if not measured or speaker.chance(0.35):
        template, measure = _by_partners(speaker, type_, largest)
    else:
        measure = speaker.attribute(type_)
        template = _by_attribute(speaker, measure, largest, count)
    text = fill(template, it=phrase.text)
    if count > 1 and "{number}" not in text:
        text = speaker.say("several", it=text)
    spelled = [word for word, number in speaker.language.numbers.items() if number == count]
    number = spelled[0] if spelled and speaker.chance(0.5) else str(count)
    return Phrase(fill(text, number=number), Best(measure, largest, phrase.meaning, count))


def _by_attribute(speaker: Speaker, attribute: str, largest: bool, count: int) -> str:
    concept, word = (
        speaker.concept(Role.ATTRIBUTE, attribute),
        speaker.word(Role.ATTRIBUTE, attribute),
    )
    if count > 1 and speaker.chance(0.35):
        return speaker.say("top" if largest else "bottom", attribute=word)
    if (adjectives := concept.high if largest else concept.low) and speaker.chance(0.6):
        degree = speaker.language.degrees.of(speaker.pick(adjectives))[1]
        template = "best_by_degree" if speaker.chance(0.25) else "best_by_adjective"
        return speaker.say(template, superlative=degree, attribute=word)
    extreme = speaker.say(("time_" if concept.time else "") + ("highest" if largest else "lowest"))
    if concept.time and not concept.high and speaker.chance(0.4):
        return speaker.say("best_by_adjective", superlative=extreme)
    return speaker.say("best", extreme=extreme, attribute=word)


def _by_partners(speaker: Speaker, type_: str, largest: bool) -> tuple[str, Measure]:
    link, other = speaker.link(type_, to_many=True)
    counted = noun_phrase(speaker, other, int(speaker.chance(0.15)))
    if other == type_ or len(speaker.paths[type_][other]) > 1:
        concept = speaker.concept(Role.RELATION, link[0].name)
        counted = Phrase(
            f"{speaker.pick([*concept.words, *concept.also])} {counted.text}", counted.meaning
        )
    elif speaker.chance(0.35):
        attribute, function = speaker.attribute(other), speaker.pick(FUNCTIONS[1:3])
        text = speaker.say(
            "best_total",
            extreme=speaker.say("highest" if largest else "lowest"),
            x=counted.text,
            function=speaker.say(f"function_{function}"),
            attribute=speaker.word(Role.ATTRIBUTE, attribute),
        )
        return text, Aggregate(function, Values(attribute, partners_by(link, counted.meaning)))
    return speaker.say("most" if largest else "fewest", x=counted.text), Aggregate(
        "count", partners_by(link, counted.meaning)
    )


_MODIFIERS = (
    *[_join] * 16,
    *[_comparison] * 10,
    *[_property] * 4,
    *[_negation] * 3,
    *[_both] * 2,
    *[_count_comparison] * 2,
)
