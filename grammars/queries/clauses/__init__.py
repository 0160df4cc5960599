"""A question as a set of clauses over a schema, and the meanings that such a set has.

"Average fare of women by class" is `average fare`, `equal sex 'female'` and `show class`. No clause
says how tables are joined or what is grouped: `assembly` works that out from the schema.
"""
