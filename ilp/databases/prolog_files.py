"""Reads a file of Prolog facts into a table for each predicate."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from grammars.errors import InputError
from grammars.storage import read_text
from ilp_prolog.terms import Fact, read_facts
from ilp_tables.table import SavedTable

Headers = Mapping[str, Sequence[str]]
"""The names of the arguments of some predicates."""


def read_prolog(file: Path, notes: list[str]) -> list[SavedTable]:
    """Return the tables. One is called "name/arity" where its name alone would be ambiguous."""
    read_text(file)  # Prolog would take bytes that are not UTF-8 for other letters.
    facts, passed_over = read_facts(file)
    notes += passed_over
    predicates: dict[tuple[str, int], list[Fact]] = defaultdict(list)
    for fact in facts:
        predicates[fact.name, len(fact.arguments)].append(fact)
    arities = Counter(name for name, _ in predicates)
    tables = []
    for (functor, arity), rows in predicates.items():
        name = functor if arities[functor] == 1 else f"{functor}/{arity}"
        arguments = enumerate(zip(*(row.arguments for row in rows), strict=True), 1)
        columns = {f"{name}_arg{position}": cells for position, cells in arguments}
        tables.append(SavedTable(name, columns, f"{file}, line", [row.line for row in rows]))
    return tables


def is_in_schema(tables: Mapping[str, SavedTable], headers: Headers) -> bool:
    """Return whether most of these predicates have facts."""
    return 2 * sum(_found(tables, *each) is not None for each in headers.items()) > len(headers)


def with_headers(
    file: Path, tables: Mapping[str, SavedTable], headers: Headers, notes: list[str]
) -> dict[str, SavedTable]:
    """Return the tables with their arguments named. A few predicates may have no facts."""
    named = dict(tables)
    for name, columns in headers.items():
        table, predicate = _found(tables, name, columns), f"{name.split('/')[0]}/{len(columns)}"
        if table is not None:
            cells = dict(zip(columns, named.pop(table.name).columns.values(), strict=True))
            named[name] = replace(table, name=name, columns=cells)
        elif name not in tables and is_in_schema(tables, headers):
            notes.append(f"{file} has no facts of {predicate}.")
            named[name] = SavedTable(name, dict.fromkeys(columns, ()), f"{file}, line", ())
        else:
            raise InputError(
                f"{file} has no facts of {predicate}, which the model or description expects. "
                "Use the database that it was made for, or make one for this database."
            )
    return named


def _found(
    tables: Mapping[str, SavedTable], name: str, columns: Sequence[str]
) -> SavedTable | None:
    functor = name.partition("/")[0]
    candidates = (tables[each] for each in (functor, f"{functor}/{len(columns)}") if each in tables)
    return next((each for each in candidates if len(each.columns) == len(columns)), None)
