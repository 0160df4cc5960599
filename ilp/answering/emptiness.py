"""Tells an answer of "none" from one that the database cannot give."""

from typing import cast

from grammars.parse import Term
from grammars.queries.checking import types_of
from grammars.queries.meaning import Best, Join, Values, is_open, walk
from ilp.databases.database import Database
from ilp.domain import Domain
from ilp.grammar_domain import GrammarDomain


def missing_fact(meaning: Term, domain: Domain) -> str | None:
    """Return what the database would have to record for a meaning's empty answer to be trusted."""
    if isinstance(domain, GrammarDomain):
        lacking = " or ".join(domain.undefined(meaning))
        return f"The facts do not define {lacking}." if lacking else None
    database = cast(Database, domain)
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
