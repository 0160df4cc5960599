"""Tells an answer of "none" from one that the database cannot give."""

from grammars.queries.checking import types_of
from grammars.queries.meaning import Best, Join, Meaning, Values, is_open, walk
from ilp.databases.database import Database


def missing_fact(meaning: Meaning, database: Database) -> str | None:
    """Return what the database would have to record for a meaning's empty answer to be trusted."""
    signature = database.signature
    for part in reversed([each for each in walk(meaning) if not is_open(each)]):
        match part:
            case Values(str(attribute), of) | Best(str(attribute), _, of):
                whole, inner = database.answers([part, of])
                if inner.rows and not whole.rows:
                    noun = signature.attributes[attribute].noun
                    return f"The database has no {noun} for {database.write(of, 'english')}."
            case Join(relation, forward, of):
                described = database.description.relations[relation]
                recorded = {rows.subject if forward else rows.object for rows in described.rows}
                if not recorded & types_of(of, signature):
                    return f"The database does not record this of {database.write(of, 'english')}."
    return None
