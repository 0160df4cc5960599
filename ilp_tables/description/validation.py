"""Checks that a description makes sense, whether a person wrote it or a model holds it."""

from collections.abc import Collection, Iterable, Iterator

from grammars.errors import InputError, suggestion
from ilp_tables.description.parts import AttributeDescription, Description
from ilp_tables.description.signatures import signature_of
from ilp_tables.description.symbols import RESERVED, is_symbol


def check_description(description: Description, where: str) -> None:
    """Refuse the first mistake in a description. `where` names its file."""
    for part, mistake in _mistakes(description):
        raise InputError(f"{where}, [{part}]: {mistake}")
    try:
        signature_of(description)
    except InputError as error:
        raise InputError(f"{where}: {error}") from None


def _mistakes(description: Description) -> Iterator[tuple[str, str]]:
    if not description.types:
        yield "types", "there is no type of entity. Describe at least one."
    yield from _label_mistakes(description)
    for name, columns in description.columns.items():
        if len(set(columns)) < len(columns):
            yield "columns", f"two arguments of '{name}' have the same name. Rename one."
    for name, type_ in description.types.items():
        if len({len(rows.key_columns) for rows in type_.rows}) != 1:
            yield f"types.{name}", "it needs `rows`, all with keys of the same number of columns."
    for name, relation in description.relations.items():
        part = f"relations.{name}"
        if not relation.rows:
            yield part, "it needs `rows`."
        for pairs in relation.rows:
            yield from _at(
                part,
                _key(description, pairs.table, pairs.subject, pairs.subject_key, pairs.subject_by),
            )
            yield from _at(
                part,
                _key(description, pairs.table, pairs.object, pairs.object_key, pairs.object_by),
            )
        unrecorded = (type_ for pair in relation.unrecorded for type_ in pair)
        yield from _at(part, _unknown(unrecorded, description.types, "type"))
    for section in ("properties", "attributes"):
        for name, each in getattr(description, section).items():
            part = f"{section}.{name}"
            for rows in each.rows:
                yield from _at(
                    part,
                    _key(description, rows.table, rows.subject, rows.subject_key, rows.subject_by),
                )
            yield from _at(part, _unknown(each.unrecorded, description.types, "type"))
    for name, property_ in description.properties.items():
        if bool(property_.rows) == bool(property_.means):
            hint = suggestion(name, set(description.properties) - {name})
            yield f"properties.{name}", f"it needs either `means` or `rows`.{hint}"
    earlier: dict[str, AttributeDescription] = {}
    for name, attribute in description.attributes.items():
        yield from _at(f"attributes.{name}", _attribute(description, name, earlier))
        earlier[name] = attribute


def _label_mistakes(description: Description) -> Iterator[tuple[str, str]]:
    """Yield each symbol that a form could not spell, or could not tell from another."""
    symbols = [
        *((f"types.{name}", name, ("", "id")) for name in description.types),
        *((f"properties.{name}", name, ("",)) for name in description.properties),
        *((f"relations.{name}", name, ("_1", "_2")) for name in description.relations),
    ]
    for name, each in description.attributes.items():
        symbols.append((f"attributes.{name}", name, ("_1", "_2", *[""] * each.bare)))
        symbols += ((f"attributes.{name}", s, ("", "_1", "_2")) for s in each.shorthands.values())
    owners: dict[str, str] = {}
    for part, name, endings in symbols:
        if not is_symbol(name):
            yield part, f"'{name}' is no symbol. Use lower-case letters, digits and '_'."
        if name in RESERVED:
            yield part, f"'{name}' is an operator. Call it otherwise, and put this in its `words`."
        for label in (name + each for each in endings):
            if label in owners:
                yield part, f"'{label}' in a form already means [{owners[label]}]. Rename one."
            owners[label] = part


def _key(
    description: Description,
    table: str,
    type_: str,
    key: tuple[str, ...] | None,
    by: tuple[str, ...],
) -> Iterator[str]:
    yield from _unknown([type_], description.types, "type")
    own = description.types[type_].rows
    size = len(by or own[0].key_columns)
    if by and (own[1:] or not key):
        yield f"to refer to a {type_} by {list(by)} needs a key, and a type with one table."
    if key is None and all(rows.table != table for rows in own):
        yield f"say which columns of '{table}' identify a {type_}: `subject_key` or `object_key`."
    if key and len(key) != size:
        yield f"a {type_} is identified by {size} column(s), but {list(key)} has {len(key)}."


def _attribute(
    description: Description, name: str, earlier: dict[str, AttributeDescription]
) -> Iterator[str]:
    attribute = description.attributes[name]
    if (
        sum(map(bool, (attribute.rows, attribute.ratio, attribute.stands_for, attribute.means)))
        != 1
    ):
        hint = suggestion(name, set(description.attributes) - {name})
        yield f"it needs one of `rows`, `ratio`, `stands_for` and `means`.{hint}"
    if not all(rows.column for rows in attribute.rows):
        yield "each of its `rows` needs a `column`."
    yield from _unknown(attribute.stands_for, description.types, "type")
    used = attribute.made_of
    yield from _unknown(used, earlier, "earlier attribute")
    if any(earlier[each].means for each in used):
        yield "it is made of an attribute that has `means`. Give it `means` too."
    if any(earlier[each].date != attribute.date for each in used) or (
        attribute.ratio and attribute.date
    ):
        yield "it mixes dates and numbers. Make it of attributes of its own kind."


def _unknown(names: Iterable[str], known: Collection[str], what: str) -> Iterator[str]:
    for name in names:
        if name not in known:
            yield f"there is no {what} '{name}'.{suggestion(name, known)}"


def _at(part: str, mistakes: Iterable[str]) -> Iterator[tuple[str, str]]:
    return ((part, each) for each in mistakes)
