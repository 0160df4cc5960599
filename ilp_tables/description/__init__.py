"""A description of a database: its parts, its file, its checks and the signature it declares."""

from ilp_tables.description.parts import Description

__all__ = ["Description"]
