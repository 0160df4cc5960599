"""Where SQL finds the entities of each type: in their own table, or in one made by WITH."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from sqlglot import exp

from grammars.errors import InputError
from grammars.queries.meaning import Name
from ilp.databases.database import Database
from ilp_tables.description.parts import Entities
from ilp_tables.old_sql.columns import SqlColumns, among, is_spelled, spaced

# A superlative repeats its conditions, so the text of nested ones grows fast.
MAX_TABLES_IN_QUERY = 500


@dataclass(frozen=True)
class Row:
    """An entity in a query. `table` is the one in which it has a row of its own, if it has."""

    type: str
    source: exp.Table
    table: str | None
    key: Sequence[exp.Expr]
    name: exp.Expr


class Rows:
    """Gives each mention of a table its own alias. `listings` are the tables to define by WITH."""

    def __init__(self, database: Database, columns: SqlColumns) -> None:
        self._database, self._columns = database, columns
        self._aliases: Counter[str] = Counter()
        self.listings: dict[str, exp.Query] = {}

    def table(self, name: str, called: str = "") -> exp.Table:
        """Return a table under a new alias."""
        if self._aliases.total() >= MAX_TABLES_IN_QUERY:
            raise InputError(f"The SQL would pass the limit of {MAX_TABLES_IN_QUERY} subqueries.")
        initial = (called or name)[0].lower()
        initial = initial if "a" <= initial <= "z" else "t"
        self._aliases[initial] += 1
        alias = initial + (str(self._aliases[initial]) if self._aliases[initial] > 1 else "")
        return exp.table_(_quoted(name), alias=alias)

    def new(self, type_: str) -> Row:
        """Return a row that ranges over the entities of a type."""
        sources = self._database.description.types[type_].rows
        rows, key = sources[0], sources[0].key_columns
        if self.own_table(type_):
            source = self.table(rows.table)
            *labels, name = self.labels(source, [*key, rows.name])
            if None in self._database.tables[rows.table].columns[rows.name]:
                joined = reduce(spaced, labels)
                name = exp.Coalesce(this=name, expressions=[joined])
            return Row(type_, source, rows.table, labels, name)
        listing = f"every {type_}"
        if listing not in self.listings:
            self.listings[listing] = self._listing(type_, sources)
        source = self.table(listing, called=type_)
        listed = [exp.column(_quoted(each), source.alias) for each in (*key, rows.name)]
        return Row(type_, source, None, listed[:-1], listed[-1])

    def own_table(self, type_: str) -> str | None:
        """Return the table that has just one row for each entity of a type, if there is one."""
        database = self._database
        rows, *others = database.description.types[type_].rows
        one_each = len(database.tables[rows.table]) == len(database.facts.entities(type_))
        return rows.table if one_each and not others else None

    def key_columns(self, table: str, type_: str, given: tuple[str, ...] | None) -> Sequence[str]:
        """Return the columns in which a table holds the key of a type."""
        if given == ():
            raise InputError(f"SQL cannot link a row of '{table}' to every {type_} without a key.")
        return given or self._database.description.types[type_].key_in(table)

    def is_own(self, table: str, type_: str, given: tuple[str, ...] | None) -> bool:
        """Return whether each row of a table is the entity whose key these columns hold."""
        own = self.own_table(type_) == table
        return own and self.key_columns(table, type_, given) == self.key_columns(table, type_, None)

    def labels(self, source: exp.Table, columns: Sequence[str]) -> list[exp.Expr]:
        """Return some columns of names or keys."""
        return [self._columns.label(source.alias, source.name, each) for each in columns]

    def is_named(self, name: Name, row: Row) -> exp.Expr:
        """Return the condition that a row bears a name."""
        if name.qualifier is None:
            return self.is_called(name, row.name)
        facts = self._database.facts
        bearers = set(facts.named(name))
        keys = [key for key, entity in facts.keyed(name.type).items() if entity in bearers]
        return among(together(row.key), keys)

    def is_called(self, name: Name, label: exp.Expr) -> exp.Expr:
        """Return the condition that a label is a name, in any spelling that the rows have."""
        facts = self._database.facts
        spellings = {str(facts.all[each].name) for each in facts.named(name)}
        return is_spelled(label, sorted(spellings) or [name.name])

    def is_keyed_by_name(self, type_: str) -> bool:
        """Return whether a reference to an entity of this type is its name."""
        return all(r.key_columns == (r.name,) for r in self._database.description.types[type_].rows)

    def _listing(self, type_: str, sources: Sequence[Entities]) -> exp.Query:
        """Return the distinct keys and names in some tables."""
        tables, found = self._database.tables, set[tuple[str, ...]]()
        headers = dict.fromkeys([*sources[0].key_columns, sources[0].name])
        selects = []
        for rows in sources:
            columns = list(dict.fromkeys([*rows.key_columns, rows.name]))
            cells = zip(*(tables[rows.table].columns[each] for each in columns), strict=True)
            found |= {
                tuple(map(str, row)) for row in cells if None not in row[: len(rows.key_columns)]
            }
            labels = self.labels(source := self.table(rows.table), columns)
            known = [
                label.is_(exp.null()).not_()
                for label, column in zip(labels, rows.key_columns, strict=False)
                if None in tables[rows.table].columns[column]
            ]
            named = (exp.alias_(a, b, quoted=True) for a, b in zip(labels, headers, strict=False))
            selects.append(exp.select(*named).from_(source).where(*known))
        if len(found) != len(self._database.facts.entities(type_)):
            raise InputError(
                f"SQL cannot name each {type_}, because rows with one key differ in their names. "
                "Give each row a key of its own."
            )
        return exp.union(*selects) if len(selects) > 1 else selects[0].distinct()


def together(key: Sequence[exp.Expr]) -> exp.Expr:
    """Return a key of one or several columns as one expression."""
    return key[0].copy() if len(key) == 1 else exp.Tuple(expressions=[k.copy() for k in key])


def _quoted(name: str) -> exp.Identifier:
    return exp.to_identifier(name, quoted=True)
