"""Databases: from a user's data to a description, a signature and a world.

`opening` is the door, and `loading` takes the steps of `ilp_tables` in turn:

1. `sources` reads whatever is given into tables of cells as they were saved, or samples of them.
2. `cells` tells what a header says and what a column holds.
3. `deriving` makes a `description` of those, unless the user or a model has one.
4. `conforming` reads the tables under the description, and `integrity` reports what is left over.

The result is a `database`. Its world gives the rows of a meaning, and `tabulation` an answer.
"""
