"""Writes a meaning as SQL."""

from ilp_tables.old_sql.queries import to_sql

__all__ = ["to_sql"]
