"""From a database's files to its description and its typed tables."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import msgspec
from msgspec.structs import replace

from grammars.errors import InputError, suggestion
from ilp.databases.prolog_files import is_in_schema, with_headers
from ilp.geography import DESCRIPTION
from ilp_tables.cells.columns import Column
from ilp_tables.conforming import Columns, conform, counterparts
from ilp_tables.deriving.predicates import derive_from_facts
from ilp_tables.deriving.shapes import Shape
from ilp_tables.deriving.tables import derive
from ilp_tables.description.parts import Description, TableHints
from ilp_tables.description.toml_files import DescriptionFile
from ilp_tables.description.validation import check_description
from ilp_tables.files.sources import is_prolog, read_tables
from ilp_tables.integrity import misfits
from ilp_tables.table import SavedTable, Table


@dataclass(frozen=True)
class Contents:
    """All that loading gives."""

    description: Description
    tables: Mapping[str, Table]
    notes: tuple[str, ...]


def load(file: DescriptionFile, given: Description | None) -> Contents:
    """Return a database's contents under the description that is given, written or derived."""
    source, notes = file.source, list[str]()
    saved = read_tables(source, notes, (given or Description()).spelled_as(file.reading))
    known = given or _known(file, saved)
    if is_prolog(source):
        saved = with_headers(source, saved, (known or file.reading).columns, notes)
    columns = {name: {c: Column(t, c) for c in t.columns} for name, t in saved.items()}
    description = known or file.over(_derived(file, columns, saved, notes))
    check_description(description, "The model's description" if given else str(file.path))
    # How cells are spelled is a matter of these files, not of those that a model was trained on.
    spelling = description.spelled_as(file.reading)
    saved = counterparts(source, saved, description, notes)
    tables = conform(saved, columns, spelling, notes)
    return Contents(description, tables, (*notes, *misfits(description, tables, saved)))


def _known(file: DescriptionFile, saved: Mapping[str, SavedTable]) -> Description | None:
    """Return the description that need not be derived: the user's own, or that of geography."""
    if file.complete:
        return file.over(Description())
    if is_prolog(file.source):
        geography = geography_description()
        if is_in_schema(saved, geography.columns):
            return file.over(geography)
    return None


def _derived(
    file: DescriptionFile, columns: Columns, saved: Mapping[str, SavedTable], notes: list[str]
) -> Description:
    _check_hints(file, columns)
    facts = is_prolog(file.source)
    if facts and not file.hints and any(len(each) < 3 for each in columns.values()):
        derived = derive_from_facts(columns)
    else:
        hints = {name: file.hints.get(name, TableHints()) for name in saved}
        derived = derive({n: Shape(saved[n], columns[n], hints[n]) for n in saved}, notes)
    if not derived.types:
        raise InputError(f"{file.source} has no values. Add some, or name another database.")
    return replace(derived, columns={n: tuple(c) for n, c in columns.items()} if facts else {})


def _check_hints(file: DescriptionFile, columns: Columns) -> None:
    for table, hints in file.hints.items():
        where = f"{file.path}, [tables.{table}]"
        for name in (table, *filter(None, hints.references.values())):
            if name not in columns:
                raise InputError(f"{where}: there is no table '{name}'.{suggestion(name, columns)}")
        needed = (*hints.key, *filter(None, [hints.name]), *hints.references)
        for name in (*needed, *hints.columns):
            if name not in columns[table]:
                hint = suggestion(name, columns[table])
                raise InputError(f"{where}: the table has no column '{name}'.{hint}")
            is_void = hints.columns.get(name) == "ignore" or not columns[table][name].counts
            if name in needed and is_void:
                raise InputError(f"{where}: '{name}' is ignored or empty. Choose another column.")


@cache
def geography_description() -> Description:
    """Return the description of any facts in the schema of GeoQuery's geobase."""
    return msgspec.toml.decode(DESCRIPTION.read_bytes(), type=Description)
