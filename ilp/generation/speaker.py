"""Random choices of templates, words, names and values for one database in one language."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import TypeVar

from grammars.queries.inventory import QueryInventory
from grammars.queries.meaning import Literal, Meaning, Name
from grammars.queries.symbols import Role, symbol_for
from grammars.symbols import Link
from ilp.databases.database import Database
from ilp.databases.wording import wordings
from ilp.text.language import Concept, Language
from ilp_prolog.store import Value

T = TypeVar("T")

OWN_WORD = 0.6  # How often a symbol is called by a word of its description, not by a synonym.


class NothingToSayError(Exception):
    """The schema or the language lacks what this kind of question needs; another is tried."""


@dataclass(frozen=True, slots=True)
class Phrase:
    """Some words, and what they mean."""

    text: str
    meaning: Meaning


class Speaker:
    """A `plain` speaker keeps to the first template and the first word, as samples should."""

    def __init__(
        self,
        database: Database,
        inventory: QueryInventory,
        language: Language,
        rng: random.Random,
        plain: bool = False,
    ) -> None:
        self.signature, self.paths, self.language = database.signature, _paths(inventory), language
        self._facts, self._rng, self._plain = database.facts, rng, plain
        self._wordings = wordings(inventory.symbols.values(), database.description, language)
        self._relations = database.description.relations
        self._many: dict[str, bool] = {}
        self._values: dict[str, list[Value]] = {}

    def pick(self, options: Sequence[T]) -> T:
        """Return one of the options."""
        if not options:
            raise NothingToSayError
        return self._rng.choice(options)

    def favour(self, options: Sequence[T]) -> T:
        """Return one of the options, which for a plain speaker is the first."""
        return self.pick(options[:1] if self._plain else options)

    def chance(self, probability: float) -> bool:
        """Return True with this probability, unless the speaker is plain."""
        return not self._plain and self._rng.random() < probability

    def say(self, template: str, **slots: str) -> str:
        """Return one of the templates of this name, filled in. `{it}` may be left for later."""
        text = self.favour(self.language.templates.get(template, ()))
        if "{verb}" in text:
            slots["verb"] = self.say("verb")
        return fill(text, **slots)

    def concept(self, role: Role, name: str) -> Concept:
        """Return all the words of a symbol."""
        return self._wordings[symbol_for(role, name)]

    def named_end(self, relation: str) -> bool:
        """Return the direction of the join that gives what a relation's word names."""
        return not self._relations[relation].names_subject

    def word(self, role: Role, name: str) -> str:
        """Return a word for a symbol."""
        concept = self.concept(role, name)
        if concept.also and self.chance(1 - OWN_WORD):
            return self.pick(concept.also)
        return self.favour(concept.words)

    def plural(self, type_: str) -> str:
        """Return a word for several of a type."""
        word = self.word(Role.KIND, type_)
        rules = sorted(self.language.plurals, key=lambda rule: (-len(rule[1]), len(rule[0])))
        for plural, singular in rules:
            if word.endswith(singular) and not word.endswith(plural):
                return word.removesuffix(singular) + plural
        return word

    def _is_many_to_many(self, relation: str) -> bool:
        if relation not in self._many:
            pairs = self._facts.pairs(relation)
            self._many[relation] = len({subject for subject, _ in pairs}) < len(pairs)
        return self._many[relation]

    def is_functional(self, link: Link) -> bool:
        """Return whether a path leads each row to one thing at most."""
        return not any(step.forward or self._is_many_to_many(step.name) for step in link)

    def name(self, type_: str) -> Phrase:
        """Return the name of some entity."""
        name = str(self._facts.all[self.pick(self._facts.entities(type_))].name)
        if len(name) > 60:
            raise NothingToSayError
        return Phrase(name, Name(type_, name))

    def literal(self, attribute: str) -> Literal:
        """Return a value that the attribute has, or for a date perhaps its year."""
        if attribute not in self._values:
            self._values[attribute] = [value for _, value in self._facts.pairs(attribute)[:1000]]
        value = self.pick(self._values[attribute])
        if isinstance(value, date):
            return Literal(value if self.chance(0.3) else value.year)
        return Literal(int(value) if value == int(value) else round(value, 2))

    def attribute(self, type_: str) -> str:
        """Return one of a type's attributes."""
        return self.pick(
            [name for name, each in self.signature.attributes.items() if type_ in each.types]
        )

    def link(self, type_: str, to_many: bool = False) -> tuple[Link, str]:
        """Return a path from a type, mostly a short one, and the type at its end."""
        by_length = defaultdict(list)
        for end, links in self.paths[type_].items():
            # A relation of a type with itself is the hardest to learn, so it comes up most.
            for link in links * (3 if end == type_ else 1):
                if not (to_many and self.is_functional(link[:1])):
                    by_length[len(link)].append((link, end))
        if self._plain:
            return self.pick([(link, end) for link, end in by_length[1] if not link[0].forward])
        length = 1 + self.chance(0.25) + self.chance(0.05)
        return self.pick(by_length[length] or by_length[1])


def _paths(inventory: QueryInventory) -> dict[str, dict[str, list[Link]]]:
    """Return the unspoken paths, and those within a type, which take a word."""
    paths = {start: dict(ends) for start, ends in inventory.paths.items()}
    for name, relation in inventory.signature.relations.items():
        for subject, object_ in () if relation.implicit else relation.pairs:
            if subject == object_:
                ways = [(symbol_for(Role.RELATION, name, forward),) for forward in (False, True)]
                paths[subject][subject] = [*paths[subject].get(subject, ()), *ways]
    return paths


def fill(template: str, **slots: str) -> str:
    """Return a template with these slots filled. Unlike `format`, it leaves other braces alone."""
    for slot, text in slots.items():
        template = template.replace(f"{{{slot}}}", text)
    return template
