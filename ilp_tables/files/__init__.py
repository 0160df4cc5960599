"""Reads files into tables. `sources` chooses the reader, and none of them gives a cell a type."""
