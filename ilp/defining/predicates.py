"""The background predicates of a database, and what each is in the query language."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from grammars.queries.meaning import Aggregate, Cell, It, Join, Kind, Table, Via, conjoin
from ilp.databases.database import Database
from ilp.defining.entities import KEY, Entities
from ilp_prolog.definitions import Constant, Problem
from ilp_tables.description.parts import Description


@dataclass(frozen=True)
class Measured:
    """A predicate that gives an entity's attribute, or the number of its partners."""

    measure: str | Aggregate


@dataclass(frozen=True)
class Related:
    """A predicate whose arguments are a relation's subject and object, or else the reverse."""

    relation: str
    in_order: bool = True


Predicates = dict[tuple[str, int], Kind | Measured | Related]
"""By name and arity."""


def add_tables(problem: Problem, database: Database, entities: Entities, word: str) -> Predicates:
    """Give a problem all that a database says, but for a property that is the new word itself."""
    signature, atoms = database.signature, entities.atoms
    predicates: Predicates = {}
    for name, property_ in signature.properties.items():
        for type_ in sorted(property_.types) if name != word else ():
            rows = entities.rows(Table(conjoin(Kind(type_), Kind(name)), (KEY,)))
            problem.add_background(name, [type_], [[atoms[type_][key]] for (key,) in rows])
            predicates[name, 1] = Kind(name)
    for name, relation in signature.relations.items():
        for subject, object_ in relation.pairs if name != word else ():
            linked = conjoin(Kind(subject), Join(name, False, Kind(object_)))
            rows = entities.rows(Table(linked, (KEY, Via(name, True, KEY))))
            known = atoms[object_]
            pairs = [[atoms[subject][one], known[other]] for one, other in rows if other in known]
            problem.add_background(name, [subject, object_], pairs)
            predicates[name, 2] = Related(name)
    for name, type_, measured in _measures(database):
        if name != word and predicates.setdefault((name, 2), measured) == measured:
            rows = entities.rows(Table(Kind(type_), (KEY, measured.measure)))
            values = [[atoms[type_][key], _constant(value)] for key, value in rows]
            problem.add_background(name, [type_, ("ordered", name)], values)
    return predicates


def _measures(database: Database) -> Iterator[tuple[str, str, Measured]]:
    """Yield each attribute that is no key, and each count such as a customer's `order_count`."""
    signature, description = database.signature, database.description
    for name, attribute in signature.attributes.items():
        for type_ in sorted(attribute.types) if not attribute.stands_for else ():
            if not _is_key(description, name, type_):
                yield name, type_, Measured(name)
    links = [(name, *pair) for name, each in signature.relations.items() for pair in each.pairs]
    ways = Counter(subject for _, subject, object_ in links if object_ not in signature.categories)
    for name, subject, object_ in links:
        if object_ not in signature.categories:
            count = Aggregate("count", conjoin(Kind(subject), Join(name, False, It())))
            called = f"{subject}_count" if ways[subject] == 1 else f"{subject}_count_by_{name}"
            yield called, object_, Measured(count)


def _is_key(description: Description, attribute: str, type_: str) -> bool:
    keys = {(rows.table, rows.key_columns) for rows in description.types[type_].rows}
    return any((c.table, (c.column,)) in keys for c in description.attributes[attribute].rows)


def _constant(cell: Cell) -> Constant:
    if isinstance(cell, date):
        return cell.isoformat()
    assert cell is not None
    return int(cell) if isinstance(cell, bool | float) and cell == int(cell) else cell


def of_facts(description: Description) -> Predicates:
    """Return the symbols that a description makes of a Prolog file's shorter predicates."""
    predicates: Predicates = {}

    def add(table: str, arity: int, symbol: Kind | Measured | Related) -> None:
        if len(description.columns.get(table, ())) == arity:
            predicates[table.partition("/")[0], arity] = symbol

    for name, type_ in description.types.items():
        for rows in type_.rows:
            add(rows.table, 1, Kind(name))
    for name, property_ in description.properties.items():
        for cells in property_.rows:
            add(cells.table, 1, Kind(name))
    for name, attribute in description.attributes.items():
        for cells in attribute.rows:
            add(cells.table, 2, Measured(name))
    for name, relation in description.relations.items():
        for pairs in relation.rows:
            first = description.columns.get(pairs.table, ())[:1]
            add(pairs.table, 2, Related(name, pairs.object_key != first))
    return predicates
