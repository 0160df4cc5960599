"""The typed symbols of a signature, and which may hang below which."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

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
    SAME,
    TOTALS,
    Link,
    Role,
    Symbol,
)

CONSTANT: Types = frozenset({"#constant"})
CONDITION: Types = frozenset({"#condition"})
NOTHING: Types = frozenset()

MANY = 4  # Restrictions on one noun: "cheap red steel parts from Acme".
LONGEST_PATH = 3  # Unspoken joins in a row; a longer way needs a word in the middle.
MOST_PATHS = 4  # Equally short ways between two types that are offered.


@dataclass(frozen=True, slots=True)
class Frame:
    """One way to use a symbol: what it gives, what its children give, and how many it takes."""

    symbol: Symbol
    gives: Types
    takes: Types
    least: int
    most: int


class Inventory:
    """The frames that a signature offers, in a fixed order."""

    def __init__(self, signature: Signature) -> None:
        self.signature = signature
        self.frames = (*_database_frames(signature), *_operator_frames(signature))
        self.symbols = {str(frame.symbol): frame.symbol for frame in self.frames}

    def is_answer(self, frame: Frame) -> bool:
        """Return whether the frame may be the root of a tree."""
        return not frame.gives <= CONSTANT | CONDITION and frame.symbol not in (BOTH, EACH, NOT)

    def links(self, parent: Frame, gives: Types) -> tuple[Link, ...]:
        """Return the links by which a child that gives these types may hang below the parent."""
        role, takes = parent.symbol.role, parent.takes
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

    @cached_property
    def outputs(self) -> tuple[Types, ...]:
        """What frames give. A child matters to its parent only by this, and many give the same."""
        return tuple(dict.fromkeys(frame.gives for frame in self.frames))

    @cached_property
    def link_table(self) -> tuple[tuple[Link, ...], ...]:
        """The links for each frame as a parent and, within that, for each of the `outputs`."""
        return tuple(self.links(frame, gives) for frame in self.frames for gives in self.outputs)

    @cached_property
    def all_links(self) -> tuple[Link, ...]:
        """Every link by which some child may hang below some parent."""
        return tuple(dict.fromkeys(link for links in self.link_table for link in links))

    def _measures(self, types: Types) -> tuple[Link, ...]:
        attributes = self.signature.attributes.values()
        return (
            *((Symbol(Role.ATTRIBUTE, a.name),) for a in attributes if a.types & types),
            (COUNT,),
        )

    @cached_property
    def category_nouns(self) -> Mapping[str, tuple[Symbol, ...]]:
        """For each type that is no more than a name, such as a colour, the nouns that it sorts."""
        pairs = [pair for each in self.signature.relations.values() for pair in each.pairs]
        return {
            name: tuple(dict.fromkeys(Symbol(Role.KIND, s) for s, other in pairs if other == name))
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
                steps[subject].append((Symbol(Role.RELATION, relation.name, False), object_))
                steps[object_].append((Symbol(Role.RELATION, relation.name, True), subject))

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


def _database_frames(signature: Signature) -> Iterator[Frame]:
    for name in signature.types:
        most = 0 if name in signature.categories else MANY
        yield Frame(
            Symbol(Role.NAME, name),
            frozenset({name}),
            frozenset({name}) if most else NOTHING,
            0,
            most,
        )
    for name, types in signature.kinds.items():
        for each in sorted(types):
            yield Frame(Symbol(Role.KIND, name), frozenset({each}), frozenset({each}), 0, MANY)
    for name, relation in signature.relations.items():
        for forward in (False, True):
            sources: dict[Types, set[str]] = defaultdict(set)
            for each in sorted(relation.image(signature.entity_types, forward)):
                sources[relation.image(frozenset({each}), not forward)].add(each)
            symbol, least = Symbol(Role.RELATION, name, forward), int(name not in signature.roles)
            for takes, gives in sources.items():
                yield Frame(symbol, frozenset(gives), takes, least, 1)
    for name, attribute in signature.attributes.items():
        yield Frame(Symbol(Role.ATTRIBUTE, name), NUMBER, attribute.types, 0, 1)
        yield Frame(Symbol(Role.ATTRIBUTE, name), attribute.types, CONDITION | CONSTANT, 1, 1)


def _operator_frames(signature: Signature) -> Iterator[Frame]:
    entities = signature.entity_types
    yield Frame(LITERAL, CONSTANT, NOTHING, 0, 0)
    yield Frame(COUNT, NUMBER, entities, 1, 1)
    yield Frame(COUNT, entities, CONDITION | CONSTANT, 1, 1)
    for symbol in TOTALS:
        yield Frame(symbol, NUMBER, NUMBER, 1, 1)
        yield Frame(symbol, CONDITION, CONDITION, 1, 1)
    for symbol in (MAX, MIN):
        yield Frame(symbol, CONDITION, CONSTANT, 0, 1)
        yield Frame(symbol, NUMBER, NUMBER, 1, 1)
    for symbol in ORDERINGS:
        yield Frame(symbol, CONDITION, CONSTANT | NUMBER | entities, 1, 1)
    yield Frame(BETWEEN, CONDITION, CONSTANT, 2, 2)
    for symbol, children in ((NOT, 1), (OR, 2), (BOTH, 2), (EACH, 1)):
        for name in signature.types:
            yield Frame(symbol, frozenset({name}), frozenset({name}), children, children)
