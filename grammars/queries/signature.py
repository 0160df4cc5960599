"""A signature: the vocabulary of one database, without its rows."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from grammars.queries.meaning import Meaning, Measure

Types = frozenset[str]
"""The types that a meaning's members may have. Those of no entity begin with `#`."""

NUMBER: Types = frozenset({"#number"})
DATE: Types = frozenset({"#date"})
TEXT: Types = frozenset({"#text"})
TRUTH: Types = NUMBER | {"#yes/no"}  # Yes serves as 1, and no as 0.
TABLE: Types = frozenset({"#table"})


@dataclass(frozen=True)
class EntityType:
    """A type of entity. If it is `qualified`, its names take a qualifier.

    Lambda calculus marks its names with one of the `tags`. In English, they are `called` as a
    pattern says, such as "Lake {Name}". Here and below, `noun` is a symbol's name in plain words.
    `named_by` is what its names are, such as "title".
    """

    name: str
    qualified: bool = False
    tags: tuple[str, ...] = ()
    noun: str = ""
    called: str = ""
    named_by: str = "name"


@dataclass(frozen=True)
class Property:
    """A yes/no property, either recorded in the rows or defined by a meaning.

    It may also be asked of the `unrecorded` types, though nothing is known to have it there.
    """

    name: str
    types: Types
    definition: Meaning | None = None
    unrecorded: Types = frozenset()
    noun: str = ""


@dataclass(frozen=True)
class Relation:
    """A relation and the (subject, object) types that it links. An `implicit` one needs no word.

    `reads` is what English says of a subject and of an object, such as "in" and "that contain(s)".
    """

    name: str
    pairs: tuple[tuple[str, str], ...]
    implicit: bool = True
    noun: str = ""
    reads: tuple[str, str] | None = None

    def image(self, types: Types, forward: bool) -> Types:
        """Return the types that a join reaches from the given ones."""
        if forward:
            return frozenset(object_ for subject, object_ in self.pairs if subject in types)
        return frozenset(subject for subject, object_ in self.pairs if object_ in types)


@dataclass(frozen=True)
class Attribute:
    """A numeric or date attribute.

    `stands_for` makes it another name for one attribute per type. `shorthands` spell its
    `largest`, `smallest`, `greater` and `less` as one symbol each. A `bare` one is written
    without `_1`. One with a `definition` is worked out from others.
    """

    name: str
    types: Types
    values: Types = NUMBER
    unit: str = ""
    stands_for: Mapping[str, str] = field(default_factory=dict)
    shorthands: Mapping[str, str] = field(default_factory=dict)
    bare: bool = False
    noun: str = ""
    definition: Measure | None = None


@dataclass(frozen=True, eq=False)
class Signature:
    """Types and properties share one name space; relations and attributes share another."""

    types: Mapping[str, EntityType]
    properties: Mapping[str, Property]
    relations: Mapping[str, Relation]
    attributes: Mapping[str, Attribute]

    @cached_property
    def entity_types(self) -> Types:
        """All the types of entity."""
        return frozenset(self.types)

    @cached_property
    def categories(self) -> tuple[str, ...]:
        """The types of which nothing is recorded but the name."""
        described = {subject for each in self.relations.values() for subject, _ in each.pairs}
        described.update(*(each.types for each in self.attributes.values()))
        described.update(*(each.types for each in self.properties.values()))
        return tuple(name for name in self.types if name not in described)

    @cached_property
    def roles(self) -> tuple[str, ...]:
        """The relations within one type that are nouns too: one may be a mentor, or have one."""
        return tuple(
            name
            for name, each in self.relations.items()
            if name in self.properties and all(one == other for one, other in each.pairs)
        )

    @cached_property
    def kinds(self) -> Mapping[str, Types]:
        """The types that fall under each type and each property."""
        return {name: frozenset({name}) for name in self.types} | {
            name: each.types for name, each in self.properties.items()
        }

    @cached_property
    def shorthands(self) -> Mapping[str, tuple[str, str]]:
        """The attribute and the operation behind each shorthand."""
        return {
            shorthand: (attribute.name, operation)
            for attribute in self.attributes.values()
            for operation, shorthand in attribute.shorthands.items()
        }
