"""A description in the making, which names each symbol and lets like columns share one."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from ilp_tables.cells.columns import Column
from ilp_tables.cells.headers import Header
from ilp_tables.description.parts import (
    AttributeDescription,
    Cells,
    ColumnType,
    Description,
    Entities,
    Pairs,
    PropertyDescription,
    RelationDescription,
    TypeDescription,
)
from ilp_tables.description.symbols import Symbols

_S = TypeVar("_S", AttributeDescription, PropertyDescription, RelationDescription)


class Draft:
    """Columns with the same header share a symbol, unless they speak of the same type."""

    def __init__(self) -> None:
        self.description = Description(types={}, properties={}, relations={}, attributes={})
        self._symbols = Symbols()
        self._shared: dict[Hashable, str] = {}
        self._roles: dict[str, list[str]] = defaultdict(list)

    def add_type(self, noun: Header, rows: Iterable[Entities], *synonyms: Header) -> str:
        """Return the name of a new type."""
        name = self._symbols.kind(noun, Header((*noun.words, "value")))
        self.description.types[name] = TypeDescription(
            rows=tuple(rows), words=_words(noun, *synonyms)
        )
        return name

    def add_column(
        self, header: Header, cells: Cells, column: Column, type_: ColumnType, object_: str | None
    ) -> str:
        """Return the name of a column's symbol: a relation, if it holds things of some type."""
        if object_:
            pairs = Pairs(
                table=cells.table,
                subject=cells.subject,
                object=object_,
                subject_key=cells.subject_key,
                subject_by=cells.subject_by,
                object_key=(cells.column,),
            )
            return self.add_relation(header, pairs)
        if type_ == "yes/no":
            return self.add_property(header, cells)
        return self._add_attribute(header, cells, column, type_ == "date")

    def add_property(self, header: Header, cells: Cells) -> str:
        """Return the name of the property that the cells are added to."""
        plain = Header(header.words[1:]) if header.is_question else header
        new = PropertyDescription(rows=(cells,), words=_words(plain))
        name = partial(self._symbols.kind, plain, header, _own(cells, plain))
        return self._share(self.description.properties, ("property", plain), new, name)

    def add_role(self, role: Header, form: str) -> None:
        """Add a noun for the entities of a form, unless something is already called so."""
        if not any(str(role) in each.words for each in self.description.types.values()):
            name = self._shared.get(("role", role)) or self._symbols.kind(role)
            self._shared["role", role] = name
            self._roles[name].append(form)
            means = _union(self._roles[name])
            self.description.properties[name] = PropertyDescription(means=means, words=_words(role))

    def _add_attribute(self, header: Header, cells: Cells, column: Column, is_date: bool) -> str:
        unit = "" if is_date else column.unit
        time = is_date and column.has_times
        new = AttributeDescription(
            rows=(cells,), words=_words(header), unit=unit, date=is_date, time=time
        )
        name = partial(self._symbols.link, header, _own(cells, header))
        key = "attribute", header.words, unit, is_date, time
        return self._share(self.description.attributes, key, new, name)

    def add_relation(self, header: Header, pairs: Pairs, *synonyms: Header) -> str:
        """Return the name of the relation that the pairs are added to."""
        words, implicit = _words(header, *synonyms), pairs.subject != pairs.object
        new = RelationDescription(rows=(pairs,), words=words, implicit=implicit)
        name = partial(self._symbols.link, header, _own(pairs, header))
        key = "relation", header.words, pairs.object
        return self._share(self.description.relations, key, new, name)

    def _share(
        self, section: dict[str, _S], key: Hashable, new: _S, new_name: Callable[[], str]
    ) -> str:
        """Return the symbol that takes the new rows: one with the same key, or else a new one."""
        name = self._shared.get(key, "")
        if name and all(each.subject != new.rows[0].subject for each in section[name].rows):
            section[name] = replace(section[name], rows=section[name].rows + new.rows)
        else:
            name = self._shared[key] = new_name()
            section[name] = new
        return name


def _union(forms: Sequence[str]) -> str:
    """Return a balanced union, since a role may be filled in more tables than a form has depth."""
    half = (len(forms) + 1) // 2
    return f"union({_union(forms[:half])}, {_union(forms[half:])})" if forms[1:] else forms[0]


def _own(rows: Cells | Pairs, header: Header) -> Header:
    return Header(Header.of(rows.table).singular.words + header.words)


def _words(*headers: Header) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(str, headers))))
