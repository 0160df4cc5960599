"""Derives a description from tables with headers."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from ilp_tables.cells.columns import SHORTEST_WORD, Column, clusters
from ilp_tables.cells.conventions import conventions
from ilp_tables.cells.headers import Header
from ilp_tables.deriving.drafts import Draft
from ilp_tables.deriving.references import find_references
from ilp_tables.deriving.shapes import MOST, Shape, is_name_like
from ilp_tables.description.parts import Cells, Description, Entities, Pairs
from ilp_tables.table import FULL_NAME, ROW_NUMBER, Reference


def derive(shapes: Mapping[str, Shape], notes: list[str]) -> Description:
    """Return a type for each table of things, and a symbol for each of the other columns."""
    for shape in shapes.values():
        empty = [f"'{name}'" for name, column in shape.all_columns.items() if not column.counts]
        if empty:
            notes.append(f"{shape.table.file}: passed over {', '.join(empty)}, with no values.")
    shapes = {name: shape for name, shape in shapes.items() if shape.columns}
    return _Deriver(shapes, find_references(shapes, notes)).description()


class _Deriver:
    """A table holds things, links two tables of things, or extends one with more columns."""

    def __init__(self, shapes: Mapping[str, Shape], references: Mapping[str, list[Reference]]):
        self._shapes, self._references, self._draft = shapes, references, Draft()
        self._referred = {each.target: each.key for some in references.values() for each in some}
        self._types: dict[str, str] = {}
        self._spoken_for = {name: set[str]() for name in references}
        for name, some in references.items():
            for column in chain(*(each.columns for each in some)):
                self._spoken_for[name] |= {column, *shapes[name].table.parts_of(column)}

    def description(self) -> Description:
        shapes = self._shapes
        links = [name for name in shapes if self._is_link(name)]
        extensions = {n: r for n in shapes if n not in links and (r := self._extended(n))}
        for name, shape in shapes.items():
            if name not in links and name not in extensions:
                self._types[name] = self._add_type(shape)
        subjects = [(name, type_, None) for name, type_ in self._types.items()] + [
            (name, self._types[each.target], each.columns) for name, each in extensions.items()
        ]
        categories = self._add_categories([name for name, *_ in subjects])
        for name, subject, key in subjects:
            for reference in self._references[name]:
                if reference is not extensions.get(name):
                    self._add_reference(name, subject, key, reference)
            for column in self._rest(name):
                cells = Cells(table=name, subject=subject, column=column.name, subject_key=key)
                self._add_column(column, cells, categories.get(column))
        for name in links:
            self._add_link(name)
        return self._draft.description

    def _rest(self, table: str) -> list[Column]:
        """Return the columns that as yet have no part in the description."""
        columns = self._shapes[table].columns
        return [column for name, column in columns.items() if name not in self._spoken_for[table]]

    def _is_link(self, table: str) -> bool:
        only_keys = all((c.name,) == self._shapes[table].key for c in self._rest(table))
        return only_keys and len(self._references[table]) == 2 and table not in self._referred

    def _extended(self, table: str) -> Reference | None:
        """Return the reference by which a table merely says more of the rows of another."""
        shape = self._shapes[table]
        if table in self._referred or shape.hints.name:
            return None
        for each in self._references[table]:
            column, target = shape.columns[each.columns[0]], self._shapes[each.target]
            if each.columns == shape.key or (
                not shape.key
                and column.is_unique
                and len(shape.table) > MOST * len(target.table)
                and not self._is_role(each)
                and not shape.naming_column(self._rest(table))
            ):
                return each
        return None

    def _add_type(self, shape: Shape) -> str:
        table, rest = shape.table.name, self._rest(shape.table.name)
        key = self._referred.get(table) or _own_key(shape, rest)
        name = shape.naming_column(rest) or next(
            each[0] for each in (shape.key, key, (ROW_NUMBER,)) if len(each) == 1
        )
        texts = [c for c in rest if c.evident_type == "text" and c.name != name]
        is_distinct = name not in shape.columns or shape.columns[name].is_unique
        others = tuple(c.name for c in texts if is_distinct and _is_other_name(c))
        numbered = (c.name for c in rest if (c.name,) in (key, shape.key) and c not in texts)
        self._spoken_for[table] |= {name, *numbered, *filter(shape.table.parts_of, shape.columns)}
        rows = Entities(
            table=table, name=name, key=None if key == (name,) else key, other_names=others
        )
        return self._draft.add_type(shape.noun, [rows], *_other_nouns(key, name))

    def _add_categories(self, tables: Sequence[str]) -> dict[Column, str]:
        """Return the type that is made of the values of each remaining column of text."""
        texts = (c for t in tables for c in self._rest(t) if self._shapes[t].type_of(c) == "text")
        types: dict[Column, str] = {}
        for columns in clusters(texts, _is_same_category):
            headers = list(dict.fromkeys(_category(each.header) for each in columns))
            rows = (Entities(table=each.table.name, name=each.name) for each in columns)
            synonyms = [each.header for each in columns] if len(headers) == 1 else []
            name = self._draft.add_type(_common_noun(headers), rows, *synonyms)
            types |= dict.fromkeys(columns, name)
        return types

    def _add_column(self, column: Column, cells: Cells, category: str | None) -> None:
        header = _category(column.header) if category else column.header
        type_ = self._shapes[cells.table].type_of(column)
        name = self._draft.add_column(header, cells, column, type_, category)
        if category:
            self._draft.add_role(header, f"{name}_1({cells.subject}(all))")

    def _add_reference(
        self, table: str, subject: str, key: tuple[str, ...] | None, reference: Reference
    ) -> None:
        role, noun = self._role(reference), self._shapes[reference.target].noun
        pairs = Pairs(
            table=table,
            subject=subject,
            object=self._types[reference.target],
            subject_key=key,
            object_key=reference.columns,
        )
        name = self._draft.add_relation(role, pairs, role.without_last(set(noun.words)))
        if self._is_role(reference):
            self._draft.add_role(role, f"{name}_1({subject}(all))")

    def _add_link(self, table: str) -> None:
        order = list(self._shapes[table].columns)
        one, other = sorted(self._references[table], key=lambda r: order.index(r.columns[0]))
        pairs = Pairs(
            table=table,
            subject=self._types[one.target],
            object=self._types[other.target],
            subject_key=one.columns,
            object_key=other.columns,
        )
        roles = [self._role(each) for each in (one, other) if self._is_role(each)]
        self._draft.add_relation(self._shapes[table].noun, pairs, *roles)

    def _role(self, reference: Reference) -> Header:
        stem = Header.of(reference.columns[0]).stem
        is_said = stem.words and len(reference.columns) == 1 and reference.columns != (FULL_NAME,)
        return stem if is_said else self._shapes[reference.target].noun

    def _is_role(self, reference: Reference) -> bool:
        """Return whether a reference says more than what it refers to, as `origin_id` does."""
        plain = (self._shapes[reference.target].noun, Header.of(reference.key[0]).stem)
        return self._role(reference).singular not in plain


def _own_key(shape: Shape, columns: Sequence[Column]) -> tuple[str, ...]:
    """Return what tells all rows apart: a declared key, a unique identifier, or their position."""
    if shape.hints.key or shape.table.key:
        return shape.key
    first = (c for c in columns[:1] if c.header.ends_in(conventions().identifiers))
    candidates = (*(shape.columns[name] for name in shape.key), *first)
    return (next((each.name for each in candidates if each.is_unique), ROW_NUMBER),)


def _other_nouns(key: tuple[str, ...], name: str) -> Iterator[Header]:
    """Yield what the headers say that a row is, which the name of a file may not."""
    if len(key) == 1 and key[0] not in (ROW_NUMBER, FULL_NAME):
        yield Header.of(key[0]).stem
    header = Header.of(name)
    if name != ROW_NUMBER and header.stem == header:
        yield header


def _is_same_category(one: Column, other: Column) -> bool:
    """Return whether two columns have one header, or, like home and away teams, the same values."""
    if one.table is not other.table:
        return _category(one.header) == _category(other.header)
    shared = one.distinct & other.distinct
    words = sum(len(each) >= SHORTEST_WORD and not each.isdecimal() for each in shared)
    return words > max(2, MOST * max(len(one.distinct), len(other.distinct)))


def _common_noun(headers: Sequence[Header]) -> Header:
    common = [word for word in headers[0].words if all(word in each.words for each in headers)]
    return Header(tuple(common)) if common else Header.of(" or ".join(map(str, headers[:2])))


def _category(header: Header) -> Header:
    """Return what the values of a column are: streets, for `street_name`."""
    plain = Header(header.words).without_last({"name"})
    is_part = plain.words in ((), ("first",), ("last",), ("middle",), ("full",))
    return Header(header.words) if is_part else plain


def _is_other_name(column: Column) -> bool:
    words = conventions().names | conventions().identifiers
    return column.is_unique and is_name_like(column) and column.header.has(words)
