"""Lays any meaning out as the table that answers it, so that a world need only run tables."""

from dataclasses import replace

from grammars.queries.meaning import (
    EVERYTHING,
    Aggregate,
    Best,
    Label,
    Literal,
    Meaning,
    Order,
    Summary,
    Table,
    Values,
    Whether,
    conjuncts,
)


def layout(meaning: Meaning) -> Table:
    """Return the table to run. If its rows are entities, their names are among its columns.

    Of the table of a yes/no question, it matters only whether it has a row.
    """
    match meaning:
        case Table(columns=columns) if lists_entities(meaning) and Label() not in columns:
            return replace(meaning, columns=(Label(), *columns))
        case Table():
            return meaning
        case Whether(Table() as table):
            return table
        case Whether(of):
            return Table(of, (Literal(1),), distinct=True)
        case Literal():
            return Table(EVERYTHING, (meaning,), distinct=True)
        case Values(measure, of):
            return layout(Table(of, (measure,)))
        case Aggregate(function, Values(measure, of)):
            return Table(of, (Summary(function, (measure,)),))
        case Aggregate(function, of):
            return Table(of, (Summary(function),))
    if top := top_few(meaning):
        order = (Order(top.measure, descending=top.largest),)
        return Table(meaning, (Label(), top.measure), order=order)
    return Table(meaning, (Label(),))


def lists_entities(table: Table) -> bool:
    """Return whether each row of a table is about one entity."""
    return not (table.grouped or table.distinct)


def top_few(meaning: Meaning) -> Best | None:
    """Return the part that makes a meaning the top or bottom few of something, if there is one."""
    return next((p for p in conjuncts(meaning) if isinstance(p, Best) and p.count > 1), None)
