"""The SQL of a meaning as it is shown: the query that runs, with its texts written in."""

from collections.abc import Sequence

import sqlglot
from sqlglot import exp

from grammars.errors import InputError, suggestion
from grammars.queries.meaning import Table
from grammars.queries.signature import Signature
from ilp_tables.engines.in_place import InPlace, Site
from ilp_tables.sql.dialects import DIALECTS, PORTABLE
from ilp_tables.sql.queries import query_of
from ilp_tables.sql.selects import Statement


def to_sql(
    table: Table, headers: Sequence[str], signature: Signature, site: Site, name: str = ""
) -> str:
    """Return a table's query in a dialect, by default that of the engine that holds the data."""
    name = {"postgresql": "postgres"}.get(name, name) or site.connection.dialect.name
    if name not in (known := [each.value for each in sqlglot.Dialects if each.value]):
        raise InputError(f"There is no dialect '{name}'.{suggestion(name, known)}")
    dialect = DIALECTS.get(name, PORTABLE)
    engine = InPlace(site, dialect)
    statement = Statement(dialect)
    query = query_of(table, site.description, signature, engine, statement, headers)
    text = statement.written_in(
        engine.text(query, printed=True), lambda each: exp.Literal.string(each).sql(dialect.name)
    )
    try:
        return sqlglot.transpile(text, dialect.name, name, pretty=True)[0]
    except (sqlglot.errors.SqlglotError, RecursionError) as error:
        why = str(error).partition("\n")[0]
        raise InputError(f"This query cannot be written for {name} ({why}).") from None
