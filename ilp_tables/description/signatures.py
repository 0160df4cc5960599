"""From a description to the signature that it declares."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import cast

from grammars.errors import FormError, InputError
from grammars.queries import funql
from grammars.queries.checking import check, subjects, values_of
from grammars.queries.definitions import written_out
from grammars.queries.meaning import Kind, Meaning, Measure, below
from grammars.queries.signature import (
    DATE,
    NUMBER,
    Attribute,
    EntityType,
    Property,
    Relation,
    Signature,
)
from grammars.queries.syntax import check_extent
from ilp_tables.cells.headers import Header
from ilp_tables.description.parts import (
    Description,
    RelationDescription,
    TypeDescription,
)


def signature_of(description: Description) -> Signature:
    """Return the signature. A definition may use all that is described before it."""
    attributes: dict[str, Attribute] = {}
    for name, attribute in description.attributes.items():
        if not attribute.means:
            attributes[name] = _attribute(name, description, attributes)
    signature = Signature(
        types={name: _type(name, each) for name, each in description.types.items()},
        properties={},
        relations={name: _relation(name, each) for name, each in description.relations.items()},
        attributes=attributes,
    )
    for name, attribute in description.attributes.items():
        if attribute.means:
            worked = _worked_out(_attribute(name, description, {}), attribute.means, signature)
            signature = replace(signature, attributes={**signature.attributes, name: worked})
    for name, each in description.properties.items():
        if each.means:
            found = _defined(name, each.means, signature)
        else:
            found = Property(name, frozenset(rows.subject for rows in each.rows))
        found = replace(found, unrecorded=frozenset(each.unrecorded), noun=_noun(each.words))
        signature = replace(signature, properties={**signature.properties, name: found})
    return signature


def _noun(words: tuple[str, ...]) -> str:
    return words[0] if words else ""


def _type(name: str, each: TypeDescription) -> EntityType:
    qualified = any(rows.qualifiers for rows in each.rows)
    header = str(Header.of(each.rows[0].name)) if each.rows else ""
    is_plain = "name" in header or header in ("", "rowid", _noun(each.words) or name)
    named_by = "name" if is_plain or each.called else header
    return EntityType(name, qualified, each.tags, _noun(each.words), each.called, named_by)


def _relation(name: str, each: RelationDescription) -> Relation:
    pairs = [(rows.subject, rows.object) for rows in each.rows]
    distinct = tuple(dict.fromkeys([*pairs, *each.unrecorded]))
    return Relation(name, distinct, each.implicit, _noun(each.words), each.reads)


def _attribute(name: str, description: Description, earlier: dict[str, Attribute]) -> Attribute:
    each = description.attributes[name]
    types = frozenset(rows.subject for rows in each.rows) | {*each.stands_for, *each.unrecorded}
    with _defining(name):
        check_extent(name, lambda made: description.attributes[made].made_of)
    if each.ratio:
        types = earlier[each.ratio[0]].types & earlier[each.ratio[1]].types
    values = DATE if each.date else NUMBER
    shorthands = {str(operation): symbol for operation, symbol in each.shorthands.items()}
    return Attribute(
        name,
        frozenset(types),
        values,
        each.unit,
        each.stands_for,
        shorthands,
        each.bare,
        _noun(each.words),
    )


def _worked_out(attribute: Attribute, form: str, signature: Signature) -> Attribute:
    with _defining(attribute.name):
        measure = funql.read_measure(form, signature)
        check_extent(cast(Meaning | Measure, measure), partial(_parts, signature))
    if (values := values_of(measure, signature)) not in (NUMBER, DATE):
        raise InputError(f"The definition of '{attribute.name}' must give numbers or dates.")
    return replace(attribute, types=subjects(measure, signature), values=values, definition=measure)


def _defined(name: str, form: str, signature: Signature) -> Property:
    with _defining(name):
        definition = funql.read(form, signature)
        check_extent(cast(Meaning | Measure, definition), partial(_parts, signature))
    types, definition = check(definition, signature), written_out(definition, signature)
    if not types <= signature.entity_types:
        raise InputError(f"The definition of '{name}' must give entities, not numbers.")
    return Property(name, types, definition)


def _parts(signature: Signature, node: Meaning | Measure) -> Iterator[Meaning | Measure]:
    """Yield all that is directly below a node, once the definitions are written out."""
    for each in below(node):
        if not isinstance(each, str):
            yield each
        elif definition := signature.attributes[each].definition:
            yield definition
    if (
        isinstance(node, Kind)
        and (known := signature.properties.get(node.name))
        and known.definition
    ):
        yield known.definition


@contextmanager
def _defining(name: str) -> Iterator[None]:
    try:
        yield
    except FormError as error:
        raise InputError(f"In the definition of '{name}': {error}") from None
