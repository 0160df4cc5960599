"""A table as its columns, then its rows, its groups and its order."""

from collections.abc import Iterator
from dataclasses import replace

from grammars.queries.checking import row_types, types_of, values_of
from grammars.queries.english.measures import Measures
from grammars.queries.english.nouns import listed, plural
from grammars.queries.english.phrases import Phrases
from grammars.queries.layout import lists_entities
from grammars.queries.meaning import (
    EVERYTHING,
    Aggregate,
    Best,
    Label,
    Meaning,
    Measure,
    Order,
    Summary,
    Table,
    Truth,
    Values,
    Whether,
    partners,
)
from grammars.queries.normal import normalise
from grammars.queries.signature import DATE, TEXT, Signature, Types


def write(meaning: Meaning, signature: Signature) -> str:
    """Return a noun phrase such as "the part with the largest unit price"."""
    phrases = Phrases(signature, _table)
    match normalise(meaning, signature):
        case Whether(Table() as table):
            return f"whether there is any row in {_table(table, phrases)}"
        case Whether(of):
            return phrases.whether(of)
        case normal:
            return phrases.phrase(normal, "the")


def heading(column: Measure, types: Types, signature: Signature) -> str:
    """Return a column's short name, such as "number of orders", which leaves out its conditions."""

    def briefly(measure: Aggregate | Truth, _: Types) -> str:
        assert isinstance(measure, Aggregate)
        over = types_of(partners(measure), signature)
        inputs = (measure.of.measure,) if isinstance(measure.of, Values) else ()
        return heading(Summary(measure.function, inputs), over, signature)

    return Measures(signature, types, briefly, brief=True).noun(column)


def _table(table: Table, phrases: Phrases) -> str:
    types = row_types(table, phrases.signature)
    measures, of = phrases.measures(types), phrases.typed(table.of, types)
    winner = table.limit == 1 and not (table.order[1:] or table.skip or table.within)
    if winner and lists_entities(table):
        [order] = table.order
        of, table = Best(order.measure, order.descending, of), Table(table.of, table.columns)
    elif winner and table.keys and not table.having and set(table.columns) == set(table.keys):
        keys, [order] = listed(list(map(measures.noun, table.columns))), table.order
        ranking = f"{_extreme(order, measures)} {measures.noun(order.measure)}"
        return f"the {keys} with the {ranking}, among {phrases.phrase(of, 'the')}"
    elif table.order == tuple(map(Order, table.columns[: len(table.order)])) and table.keys:
        table = table if table.limit or table.skip else replace(table, order=())  # As by default.
    opening = _groups if table.grouped else _entities
    parts = [opening(table, of, measures, phrases)]
    if table.having:
        parts.append(f"where {measures.clause(table.having, 'the')}")
    return ", ".join([*parts, *_ranking(table, measures)])


def _entities(table: Table, of: Meaning, measures: Measures, phrases: Phrases) -> str:
    columns = list(map(measures.noun, table.columns))
    if table.distinct:
        different = (
            plural(columns[0]) if len(columns) == 1 else f"combinations of {listed(columns)}"
        )
        return f"the different {different} of {phrases.phrase(of, 'the')}"
    others = [
        f"the {noun}" for noun, each in zip(columns, table.columns, strict=True) if each != Label()
    ]
    if not others:
        return phrases.phrase(of, "the")
    if any(" of " in each or " whose " in each for each in columns):
        return f"{phrases.phrase(of, 'each')}, with {listed(others)}"
    return f"the {listed(columns)} of {phrases.phrase(of, 'each')}"


def _groups(table: Table, of: Meaning, measures: Measures, phrases: Phrases) -> str:
    """Return the summaries of some entities, for each key. It marks any key that is not shown."""
    rows, count = phrases.phrase(of, "the"), Summary("count")
    summaries = [each for each in table.columns if each not in table.keys]
    shown = [measures.noun(each) for each in table.keys if each in table.columns]
    hidden = [measures.noun(each) for each in table.keys if each not in table.columns]
    if shown:  # An identifier only keeps namesakes apart.
        hidden = [each for each in hidden if each.split()[-1] not in ("id", "key")]
    if not summaries:
        return f"each {listed(shown or hidden)} of {rows}" + (
            f", by {listed(hidden)}" if shown and hidden else ""
        )
    nouns = [f"the {measures.noun(each)}" for each in summaries]
    if summaries == [count]:
        text = f"the number of {phrases.phrase(of, '')}"
    elif not any(" of " in each for each in nouns):
        text = f"{listed(nouns)} of {rows}"
    elif rows == phrases.phrase(phrases.typed(EVERYTHING, measures.types), "the"):
        text = listed(nouns)
    else:
        text = f"{listed(nouns)}, among {rows}"
    if not table.keys:
        return text
    keys = listed([*shown, *(f"{each} (not shown)" for each in hidden)])
    return f"{text}{',' * (len(rows.split()) > 3)} for each {keys}"


def _ranking(table: Table, measures: Measures) -> Iterator[str]:
    if not table.order:
        return
    first, *others = table.order
    name, within = measures.noun(first.measure), listed(list(map(measures.noun, table.within)))
    within = within and f" within each {within}"
    if table.limit is None and not table.skip:
        yield f"sorted by {name}{within}, {_direction(first, measures)}"
    elif table.limit == 1:
        place = f"{_ordinal(table.skip + 1)} " if table.skip else ""
        yield f"only the one with the {place}{_extreme(first, measures)} {name}{within}"
    else:
        end = (
            ("top", "bottom")
            if _extreme(first, measures) in ("highest", "lowest")
            else ("last", "first")
        )
        count = "all" if table.limit is None else f"{end[not first.descending]} {table.limit}"
        skipped = f" after the {table.skip} {_extreme(first, measures)}" if table.skip else ""
        yield f"{count} by {name}{within}{skipped}"
    for order in others:
        yield f"then by {measures.noun(order.measure)}, {_direction(order, measures)}"


def _extreme(order: Order, measures: Measures) -> str:
    values = values_of(order.measure, measures.signature)
    if values == DATE:
        return "latest" if order.descending else "earliest"
    if values >= TEXT:
        return "last" if order.descending else "first"
    return "highest" if order.descending else "lowest"


def _direction(order: Order, measures: Measures) -> str:
    extreme = _extreme(order, measures)
    return {"first": "ascending", "last": "descending"}.get(extreme, f"{extreme} first")


def _ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(0 if number % 100 // 10 == 1 else number % 10, "th")
    return f"{number}{ending}"
