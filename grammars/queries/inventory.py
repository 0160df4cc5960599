"""The typed symbols of a signature, and which may hang below which."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property

from grammars.inventory import Frame, Inventory, Slot, Trait
from grammars.queries.signature import NUMBER, Signature, Types
from grammars.queries.symbols import (
    BETWEEN,
    BOTH,
    COUNT,
    EACH,
    LITERAL,
    MAX,
    MIN,
    NOT,
    OR,
    ORDERINGS,
    TOTALS,
    Role,
    symbol_for,
    symbol_of,
)
from grammars.symbols import SAME, Link, Symbol
from grammars.values import Literal, Name

CONSTANT: Types = frozenset({"#constant"})
CONDITION: Types = frozenset({"#condition"})
NOTHING: Types = frozenset()

MANY = 4  # Restrictions on one noun: "cheap red steel parts from Acme".
LONGEST_PATH = 3  # Unspoken joins in a row; a longer way needs a word in the middle.
MOST_PATHS = 4  # Equally short ways between two types that are offered.

_TRAITS = {
    Role.NAME: {Trait.MENTIONED, Trait.NOUN, Trait.WORD_IMPLIES_NOUN},
    Role.LITERAL: {Trait.MENTIONED},
    Role.KIND: {Trait.NOUN, Trait.COMMON_NOUN},
    Role.RELATION: {Trait.WORD_IMPLIES_NOUN, Trait.PHRASE_IMPLIES_NOUN},
    Role.ATTRIBUTE: {Trait.MEASURE},
    Role.NOT: {Trait.POLYMORPHIC},
    Role.OR: {Trait.POLYMORPHIC, Trait.PHRASE_IMPLIES_NOUN},
    Role.BOTH: {Trait.POLYMORPHIC},
    Role.EACH: {Trait.POLYMORPHIC},
}


class QueryInventory(Inventory):
    """The frames that a signature offers."""

    def __init__(self, signature: Signature) -> None:
        super().__init__((*_database_frames(signature), *_operator_frames(signature)))
        self.signature = signature

    def links(self, role: str, slot: Slot, gives: Types) -> tuple[Link, ...]:
        """Return the links by which a child that gives these types may hang below a role."""
        takes = slot.takes
        same = (SAME,) if takes & gives and role is not Role.NAME else ()
        restricted = role in (Role.KIND, Role.NAME, Role.NOT, Role.OR)
        if same and not restricted:
            return same
        if gives <= CONSTANT | CONDITION:
            return self._measures(takes) if restricted and role is not Role.NAME else ()
        paths = (
            path
            for start in sorted(takes & self.paths.keys())
            for end in sorted(gives)
            for path in self.paths[start].get(end, ())
        )
        return (*same, *dict.fromkeys(paths))

    def symbol_of(self, value: Name | Literal) -> Symbol:
        """Return the symbol that a mention introduces."""
        return symbol_of(value)

    def link_kind(self, link: Link) -> str:
        """Return "same", "join" or "path", or else the role of the measure on the link."""
        measures = link and link[0].role is not Role.RELATION
        return str(link[0].role) if measures else super().link_kind(link)

    def inverse(self, symbol: Symbol) -> Symbol | None:
        """Return the symbol that reads a relation the other way."""
        if symbol.role is Role.RELATION:
            return symbol_for(Role.RELATION, symbol.name, not symbol.forward)
        return None

    def _measures(self, types: Types) -> tuple[Link, ...]:
        attributes = self.signature.attributes.values()
        return (
            *((symbol_for(Role.ATTRIBUTE, a.name),) for a in attributes if a.types & types),
            (COUNT,),
        )

    @cached_property
    def implied_nouns(self) -> Mapping[Symbol, tuple[Symbol, ...]]:
        """For each type that is no more than a name, such as a colour, the nouns that it sorts."""
        pairs = [pair for each in self.signature.relations.values() for pair in each.pairs]
        return {
            symbol_for(Role.NAME, name): tuple(
                dict.fromkeys(symbol_for(Role.KIND, s) for s, other in pairs if other == name)
            )
            for name in self.signature.categories
        }

    @cached_property
    def paths(self) -> Mapping[str, Mapping[str, list[Link]]]:
        """The shortest unspoken ways from the type of a parent to the type of a child.

        A tree has no types between its nodes. So two relations follow each other only if one of
        them links a single pair of types, and thereby says what lies between.
        """
        steps: dict[str, list[tuple[Symbol, str]]] = defaultdict(list)
        for relation in self.signature.relations.values():
            for subject, object_ in relation.pairs if relation.implicit else ():
                steps[subject].append((symbol_for(Role.RELATION, relation.name, False), object_))
                steps[object_].append((symbol_for(Role.RELATION, relation.name, True), subject))

        def chains(path: Link) -> bool:
            return any(len(self.signature.relations[step.name].pairs) == 1 for step in path[-2:])

        def paths_from(start: str) -> dict[str, list[Link]]:
            found: dict[str, list[Link]] = {}
            frontier = {start: [SAME]}
            for _ in range(LONGEST_PATH):
                reached: dict[str, list[Link]] = defaultdict(list)
                for middle, paths in frontier.items():
                    for path in paths:
                        for step, end in steps[middle]:
                            if not path or (chains((*path, step)) and end != start):
                                reached[end].append((*path, step))
                frontier = {
                    end: ways[:MOST_PATHS] for end, ways in reached.items() if end not in found
                }
                found |= frontier
            return found

        return {start: paths_from(start) for start in self.signature.types}


def _frame(symbol: Symbol, gives: Types, takes: Types, least: int, most: int) -> Frame:
    """Return a frame with one slot: the children of a query's symbol are told apart by type."""
    traits = set(_TRAITS.get(Role(symbol.role), ()))
    if not gives <= CONSTANT | CONDITION and symbol not in (BOTH, EACH, NOT):
        traits.add(Trait.ANSWER)
    if symbol.role is Role.KIND and gives == {symbol.name}:
        traits.add(Trait.TYPE)
    given = " ".join(sorted(gives))
    shape = f"{symbol.role} {given if given.startswith('#') else 'entities'}"
    return Frame(symbol, gives, (Slot(takes, least, most),), shape, frozenset(traits))


def _database_frames(signature: Signature) -> Iterator[Frame]:
    for name in signature.types:
        most = 0 if name in signature.categories else MANY
        yield _frame(
            symbol_for(Role.NAME, name),
            frozenset({name}),
            frozenset({name}) if most else NOTHING,
            0,
            most,
        )
    for name, types in signature.kinds.items():
        for each in sorted(types):
            yield _frame(symbol_for(Role.KIND, name), frozenset({each}), frozenset({each}), 0, MANY)
    for name, relation in signature.relations.items():
        for forward in (False, True):
            sources: dict[Types, set[str]] = defaultdict(set)
            for each in sorted(relation.image(signature.entity_types, forward)):
                sources[relation.image(frozenset({each}), not forward)].add(each)
            symbol, least = (
                symbol_for(Role.RELATION, name, forward),
                int(name not in signature.roles),
            )
            for takes, gives in sources.items():
                yield _frame(symbol, frozenset(gives), takes, least, 1)
    for name, attribute in signature.attributes.items():
        yield _frame(symbol_for(Role.ATTRIBUTE, name), NUMBER, attribute.types, 0, 1)
        yield _frame(symbol_for(Role.ATTRIBUTE, name), attribute.types, CONDITION | CONSTANT, 1, 1)


def _operator_frames(signature: Signature) -> Iterator[Frame]:
    entities = signature.entity_types
    yield _frame(LITERAL, CONSTANT, NOTHING, 0, 0)
    yield _frame(COUNT, NUMBER, entities, 1, 1)
    yield _frame(COUNT, entities, CONDITION | CONSTANT, 1, 1)
    for symbol in TOTALS:
        yield _frame(symbol, NUMBER, NUMBER, 1, 1)
        yield _frame(symbol, CONDITION, CONDITION, 1, 1)
    for symbol in (MAX, MIN):
        yield _frame(symbol, CONDITION, CONSTANT, 0, 1)
        yield _frame(symbol, NUMBER, NUMBER, 1, 1)
    for symbol in ORDERINGS:
        yield _frame(symbol, CONDITION, CONSTANT | NUMBER | entities, 1, 1)
    yield _frame(BETWEEN, CONDITION, CONSTANT, 2, 2)
    for symbol, children in ((NOT, 1), (OR, 2), (BOTH, 2), (EACH, 1)):
        for name in signature.types:
            yield _frame(symbol, frozenset({name}), frozenset({name}), children, children)
