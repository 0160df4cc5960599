"""Derives a description from Prolog facts, whose arguments have no headers and no keys.

Argument positions that share values are one type. Then `male/1` is a property, `parent/2` a
relation and `age/2` an attribute. A longer fact speaks of its first argument, or, where that
repeats, is a thing of its own.
"""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from ilp_tables.cells.columns import Column, clusters
from ilp_tables.cells.headers import Header
from ilp_tables.deriving.drafts import Draft
from ilp_tables.description.parts import Cells, Description, Entities, RelationDescription
from ilp_tables.table import ROW_NUMBER, SavedTable

OVERLAP = 0.2  # Two positions are one type if they share this much of the smaller one's values.

_THING = Header(("thing",))


def derive_from_facts(columns: Mapping[str, Mapping[str, Column]]) -> Description:
    """Return the description of some predicates, given the columns of each."""
    draft = Draft()
    predicates = [list(each.values()) for each in columns.values() if each]
    positions = [each for arguments in predicates for each in arguments if _holds_things(each)]
    types: dict[Column, str] = {}
    naming: set[Column] = set()
    for domain in clusters(positions, _overlap):
        namer = _namer(domain)
        naming.update([namer] if namer else [])
        rows = (Entities(table=each.table.name, name=each.name) for each in domain)
        types |= dict.fromkeys(domain, draft.add_type(_noun(domain, namer), rows))
    for first, *rest in predicates:
        table, key = first.table, first.name
        if first in types and not _is_event(first):
            subject = types[first]
        else:
            rest, key = [first, *rest], ROW_NUMBER
            subject = draft.add_type(_predicate(table), [Entities(table=table.name, name=key)])
        if not rest and first not in naming:
            cells = Cells(table=table.name, subject=subject, subject_key=(key,))
            draft.add_property(_predicate(table), cells)
        for column in rest:
            cells = Cells(table=table.name, subject=subject, column=column.name, subject_key=(key,))
            _add_argument(draft, column, cells, types.get(column))
    description = draft.description
    relations = {name: _as_predicate(each) for name, each in description.relations.items()}
    return replace(description, relations=relations)


def _as_predicate(relation: RelationDescription) -> RelationDescription:
    """Read a fact about two things of one type as Prolog does: the first is the parent."""
    if not relation.words or any(rows.subject != rows.object for rows in relation.rows):
        return relation
    word = relation.words[0]
    return replace(relation, names_subject=True, reads=(f"{word} of", f"with the {word}"))


def _add_argument(draft: Draft, column: Column, cells: Cells, object_: str | None) -> None:
    header = _header(column)
    name = draft.add_column(header, cells, column, column.evident_type, object_)
    if object_ == cells.subject:
        draft.add_role(header, f"{name}_2({object_}(all))")


def _holds_things(column: Column) -> bool:
    return column.evident_type == "text" or _is_first(column)


def _is_first(column: Column) -> bool:
    return column.name == next(iter(column.table.columns))


def _is_event(first: Column) -> bool:
    return len(first.table.columns) > 2 and not first.is_unique


def _overlap(one: Column, other: Column) -> bool:
    shared = len(one.distinct & other.distinct)
    return shared > 0 and shared >= OVERLAP * min(len(one.distinct), len(other.distinct))


def _namer(domain: Sequence[Column]) -> Column | None:
    """Return the first argument of a predicate that lists a whole domain, as `person/1` may."""
    size = len(frozenset[str]().union(*(each.distinct for each in domain)))
    lists = (
        each
        for each in domain
        if _is_first(each)
        and len(each.table.columns) != 2
        and not _is_event(each)
        and len(each.distinct) == size
    )
    return min(lists, key=lambda each: len(each.table.columns), default=None)


def _noun(domain: Sequence[Column], namer: Column | None) -> Header:
    if namer:
        return _predicate(namer.table)
    if named := [each for each in domain if _is_named(each)]:
        return named[0].header
    is_value = not any(map(_is_first, domain))
    return _header(domain[0]) if is_value else _THING


def _header(column: Column) -> Header:
    is_binary = len(column.table.columns) == 2
    return _predicate(column.table) if is_binary else column.header


def _is_named(column: Column) -> bool:
    return not column.name.startswith(f"{column.table.name}_arg")


def _predicate(table: SavedTable) -> Header:
    return Header.of(table.name.partition("/")[0])
