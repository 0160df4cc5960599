"""Writes a meaning as an English noun phrase, so that a person can check what was understood.

A modifier belongs to the nearest noun before it. Where that would mislead, brackets close the
phrase that lies between.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from string import capwords

from grammars.queries.checking import types_of, values_of
from grammars.queries.meaning import (
    EVERYTHING,
    Aggregate,
    Best,
    Comparison,
    Each,
    Function,
    Having,
    It,
    Join,
    Kind,
    Literal,
    Meaning,
    Measure,
    Name,
    Not,
    Or,
    Values,
    conjoin,
    conjuncts,
    disjoin,
    is_open,
)
from grammars.queries.normal import normalise
from grammars.queries.signature import DATE, Attribute, EntityType, Property, Relation, Signature

# Each has its wording for numbers, then for dates.
_FUNCTIONS: dict[Function, tuple[str, str]] = {
    "sum": ("total", "total"),
    "average": ("average", "average"),
    "max": ("largest", "latest"),
    "min": ("smallest", "earliest"),
}
_COMPARISONS: dict[Comparison, tuple[str, str]] = {
    "greater": ("is more than", "is after"),
    "less": ("is less than", "is before"),
    "at_least": ("is at least", "is no earlier than"),
    "at_most": ("is at most", "is no later than"),
    "equal": ("is", "is"),
}
_QUANTITIES: dict[Comparison, str] = {
    "greater": "more than",
    "less": "fewer than",
    "at_least": "at least",
    "at_most": "at most",
    "equal": "exactly",
}
_PLURAL_DETERMINERS = ("the", "those", "")
_CLAUSES = ("that ", "whose ", "for which ", "of which ", "with ")
# Past this many possible types, "things" reads better than a list of them.
_MOST_NOUNS = 3


def write(meaning: Meaning, signature: Signature) -> str:
    """Return a noun phrase such as "the part with the largest unit price"."""
    return _Writer(signature).phrase(normalise(meaning, signature), "the")


@dataclass(frozen=True)
class _Writer:
    """`it` is the phrase for the entity in hand."""

    signature: Signature
    it: str = "it"

    def phrase(self, meaning: Meaning, determiner: str) -> str:
        """Return a noun phrase. After "a" and "each" it is singular, else plural."""
        match meaning:
            case Name():
                return self._name(meaning, self.signature.types[meaning.type].called)
            case Literal(value):
                return str(value) if isinstance(value, date) else f"{value:,}"
            case It():
                return self.it
            case Or(parts):
                *others, last = parts
                listed = [self._closed(part, determiner) for part in others]
                joint = " and " if determiner == "the" else " or "
                return joint.join([*listed, self.phrase(last, determiner)])
            case Best():
                return self._superlative(meaning)
            case Each(groups, best):
                return replace(self, it=self.phrase(groups, "each")).phrase(best, determiner)
            case Values(measure, of):
                owner = self.phrase(of, "a" if determiner == "a" else "each")
                return f"the {replace(self, it=owner)._measure(measure, owner)}"
            case Aggregate():
                return f"the {self._measure(meaning)}"
        return self._described(meaning, determiner)

    def _closed(self, meaning: Meaning, determiner: str) -> str:
        """Return a phrase that takes no modifier from what follows it."""
        phrase = self.phrase(meaning, determiner)
        return phrase if _is_simple(meaning) else f"({phrase})"

    def _name(self, name: Name, pattern: str) -> str:
        pattern = pattern or f"the {_noun(self.signature.types[name.type])} {{name}}"
        cases = {"{name}": name.name, "{Name}": capwords(name.name), "{NAME}": name.name.upper()}
        text = re.sub(r"\{\w+\}", lambda found: cases.get(found[0], found[0]), pattern)
        if name.qualifier:
            return f"{text} ({name.qualifier if '{name}' in pattern else name.qualifier.upper()})"
        return text

    def _described(self, meaning: Meaning, determiner: str, adjective: str = "") -> str:
        """Return a noun with its adjectives before it and its other modifiers after it."""
        if meaning == EVERYTHING and determiner == "a":
            return "anything"
        plural = determiner in _PLURAL_DETERMINERS
        noun, adjectives, modifiers = self._head(meaning, plural), [adjective], []
        for part in sorted(conjuncts(meaning), key=lambda p: (is_open(p), not _is_brief(p))):
            match part:
                case Kind(name) if name in self.signature.types:
                    pass
                case Kind(name):
                    adjectives.append(_noun(self.signature.properties[name]))
                case Join(_, False, It()) if self.it == "it" and self._is_possessive(part):
                    determiner = "its"
                case _:
                    modifiers.append(part)
        match modifiers:
            case [Join(name, True, of)] if not (relation := self.signature.relations[name]).reads:
                if not any(adjectives) and determiner != "its":
                    single = determiner == "a" or (determiner == "the" and _is_single(of))
                    role = _noun(relation) if single or not plural else _plural(_noun(relation))
                    article = "the" if single or determiner == "those" else determiner
                    return _words(article, role, "of", self.phrase(of, "a"))
        typed = any(isinstance(part, Kind) for part in conjuncts(meaning))
        if determiner == "those" and modifiers and not typed:
            noun = ""
        elif determiner == "those":
            determiner = ""
        head = _words(*adjectives, noun)
        if determiner == "a" and re.match(r"[aeio]|u(?!ni|s[ae])", head):
            determiner = "an"
        return _words(determiner, head, self._modifiers(modifiers, plural))

    def _head(self, meaning: Meaning, plural: bool) -> str:
        nouns = [_noun(self.signature.types[t]) for t in sorted(types_of(meaning, self.signature))]
        nouns = nouns if len(nouns) <= _MOST_NOUNS else ["thing"]
        return " or ".join(map(_plural, nouns) if plural else nouns)

    def _modifiers(self, parts: Sequence[Meaning], plural: bool) -> str:
        texts = [self._modifier(part, plural, last=part is parts[-1]) for part in parts]
        verb = "that are" if plural else "that is"
        later = (text if text.startswith(_CLAUSES) else f"{verb} {text}" for text in texts[1:])
        return " and ".join([*texts[:1], *later])

    def _modifier(self, part: Meaning, plural: bool, last: bool) -> str:
        phrase, be = self.phrase if last else self._closed, "are" if plural else "is"
        match part:
            case Not(Kind(name)) if name in self.signature.properties:
                return f"that {be} not {_noun(self.signature.properties[name])}"
            case Not(of):
                return f"other than {phrase(of, 'those' if plural else 'a')}"
            case Join(name, forward, Name() as of) if not (
                forward or self.signature.relations[name].reads
            ):
                called = self.signature.types[of.type].called or "{name}"
                return f"whose {_noun(self.signature.relations[name])} is {self._name(of, called)}"
            case Join(name, False, It()) if (
                self.it == "it" and not self.signature.relations[name].reads
            ):
                return f"of which it is the {_noun(self.signature.relations[name])}"
            case Join(_, _, of):
                return f"{self._link(part, plural)} {phrase(of, 'a')}"
            case Having(str(name), how, Values(other, of)) if other == name and (
                comparative := self.signature.attributes[name].shorthands.get(how)
            ):
                return f"{comparative} than {phrase(of, 'a')}"
            case Having(measure, how, Literal(int(n))) if last and (
                counted := self._counted(measure, f"{_QUANTITIES[how]} {n:,}", plural, one=n == 1)
            ):
                return counted
            case Having(measure, how, bound):
                dated = values_of(measure, self.signature) == DATE
                what = replace(self, it="it")._measure(measure)
                whose = "whose" if isinstance(measure, str) else "for which the"
                if dated and isinstance(bound, Literal) and not isinstance(bound.value, date):
                    limit = f"{'in ' * (how == 'equal')}{bound.value}"
                else:
                    limit = phrase(bound, "a")
                return f"{whose} {what} {_COMPARISONS[how][dated]} {limit}"
        return f"that {be} {'among ' * plural}{phrase(part, 'the' if plural else 'a')}"

    def _link(self, join: Join, plural: bool) -> str:
        """Return the words between what a join gives and what it starts from."""
        relation = self.signature.relations[join.relation]
        if relation.reads:
            return re.sub(r"\((e?s)\)", "" if plural else r"\1", relation.reads[join.forward])
        if self._is_possessive(join):
            return "of"
        if join.forward:
            return f"that {'are' if plural else 'is'} the {_noun(relation)} of"
        return f"whose {_noun(relation)} is"

    def _is_possessive(self, join: Join) -> bool:
        """Return whether a relation's name says no more than the type of its object."""
        relation = self.signature.relations[join.relation]
        objects = {_noun(self.signature.types[each]) for _, each in relation.pairs}
        return not relation.reads and objects == {_noun(relation)}

    def _measure(self, measure: Measure, owner: str = "") -> str:
        """Return a measure's name, without an article."""
        match measure:
            case Aggregate(function, Values(inner, of)):
                word = _FUNCTIONS[function][values_of(inner, self.signature) == DATE]
                if isinstance(inner, str):
                    return f"{word} {self._measure(inner, self.phrase(of, 'the'))}"
                each = replace(self, it="it")._measure(inner)
                return f"{word} {each}, over {self.phrase(of, 'the')}"
            case Aggregate(_, of):
                return f"number of {self.phrase(of, '')}"
        return _words(_noun(self.signature.attributes[measure]), owner and f"of {owner}")

    def _superlative(self, best: Best) -> str:
        several = best.count != 1
        count = str(best.count) if several else ""
        if isinstance(best.measure, str):
            shorthands = self.signature.attributes[best.measure].shorthands
            if shorthand := shorthands.get("largest" if best.largest else "smallest"):
                return f"the {self._bare(best.of, several, _words(count, shorthand))}"
        ranking = replace(self, it="it")._ranking(best, several)
        if all(map(_is_brief, conjuncts(best.of))) and not is_open(best.of):
            return f"the {self._bare(best.of, several, count)} {ranking}"
        head = self._head(best.of, several)
        return _words("the", count, head, ranking, "among", self.phrase(best.of, "the"))

    def _ranking(self, best: Best, plural: bool) -> str:
        dated = values_of(best.measure, self.signature) == DATE
        extreme = _FUNCTIONS["max" if best.largest else "min"][dated]
        counted = self._counted(best.measure, "the most" if best.largest else "the fewest", plural)
        return counted or f"with the {extreme} {self._measure(best.measure)}"

    def _counted(self, measure: Measure, quantity: str, plural: bool, one: bool = False) -> str:
        """Return a modifier such as "with the most parts", if a measure counts direct partners."""
        if isinstance(measure, Aggregate) and measure.function == "count":
            for join in (parts := conjuncts(measure.of)):
                if isinstance(join, Join) and join.of == It():
                    back = Join(join.relation, not join.forward, It())
                    link = "with" if self._is_possessive(back) else self._link(back, plural)
                    types = disjoin(*map(Kind, sorted(types_of(measure.of, self.signature))))
                    counted = conjoin(types, *(part for part in parts if part is not join))
                    return f"{link} {quantity} {self._bare(counted, plural=not one)}"
        return ""

    def _bare(self, meaning: Meaning, plural: bool, adjective: str = "") -> str:
        """Return a description without its determiner."""
        return self._described(meaning, "the" if plural else "each", adjective).partition(" ")[2]


def _is_simple(meaning: Meaning) -> bool:
    """Return whether a meaning's phrase ends in its own noun."""
    return all(isinstance(part, Name | Literal | Kind | It) for part in conjuncts(meaning))


def _is_brief(part: Meaning) -> bool:
    """Return whether a modifier ends in nothing that the next one could belong to."""
    match part:
        case Having(measure=Aggregate()):
            return False
        case Join(of=end) | Not(end) | Having(bound=end):
            return isinstance(end, Name | Literal | It)
    return _is_simple(part)


def _is_single(meaning: Meaning) -> bool:
    return isinstance(meaning, Name | It) or (isinstance(meaning, Best) and meaning.count == 1)


def _noun(symbol: EntityType | Property | Relation | Attribute) -> str:
    return symbol.noun or symbol.name.replace("_", " ")


def _plural(noun: str) -> str:
    if re.search(r"(ss|us|x|z|ch|sh)$", noun):
        return f"{noun}es"
    return noun if noun.endswith(("s", "craft")) else re.sub(r"(?<=[^aeiou])y$", "ie", noun) + "s"


def _words(*words: str) -> str:
    return " ".join(filter(None, words))
