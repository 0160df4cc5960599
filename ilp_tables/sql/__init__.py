"""Writes a meaning as one SQL query over cleaned tables.

`queries` is the door. It builds on `sets` (conditions and measures of one entity), `summaries`
(groups and ranks), `entities` (where a description says that facts are), `expressions` (values
and their operators), `selects` (the text of a query) and `dialects` (what engines spell apart).
"""
