"""Writes a meaning as FunQL, with the classic symbols wherever they can say it."""

from collections.abc import Iterable, Iterator
from datetime import date
from functools import reduce

from grammars.queries.funql.reader import is_taken
from grammars.queries.meaning import (
    Aggregate,
    And,
    Best,
    Each,
    Flag,
    Having,
    It,
    Join,
    Kind,
    Label,
    Literal,
    Meaning,
    Measure,
    Name,
    Not,
    Operation,
    Or,
    Qualifier,
    Summary,
    Table,
    Text,
    Truth,
    Values,
    Via,
    Where,
    Whether,
    conjoin,
    conjuncts,
)
from grammars.queries.signature import Signature
from grammars.words import quote


def write(meaning: Meaning, signature: Signature) -> str:
    """Return the form, which `read` turns back into the very same meaning."""
    return f"answer({write_part(meaning, signature)})"


def write_part(part: Meaning | Measure, signature: Signature) -> str:
    """Return a meaning without its `answer`, or a measure."""

    def form(each: Meaning) -> str:
        match each:
            case Name(type_, name, qualifier):
                second = f", {quote(qualifier) if qualifier else '_'}"
                return f"{type_}id({quote(name)}{second * signature.types[type_].qualified})"
            case Literal(value):
                return f"date('{value}')" if isinstance(value, date) else repr(value)
            case It():
                return "it"
            case Kind(name):
                return f"{name}(all)"
            case Join(relation, forward, of):
                return f"{relation}_{1 if forward else 2}({form(of)})"
            case And(parts):
                return conjunction(parts)
            case Or(parts):
                return reduce(lambda left, right: f"union({left}, {right})", map(form, parts))
            case Not(of):
                return f"exclude(all, {form(of)})"
            case Aggregate(function, of):
                return f"{unary(function)}({form(of)})"
            case Values(measure, of):
                if not isinstance(measure, str):
                    return f"each({form(of)}, {measured(measure)})"
                return f"{measure}{'' if signature.attributes[measure].bare else '_1'}({form(of)})"
            case Best():
                return superlative(each)
            case Each(groups, best):
                return f"each({form(groups)}, {form(best)})"
            case Having():
                return comparison(each)
            case Where(test, of):
                return f"where({measured(test)}, {form(of)})"
            case Whether(of):
                return f"{unary('whether')}({form(of)})"
            case Table():
                return f"table({form(each.of)}, {', '.join(table_parts(each))})"

    def unary(operator: str) -> str:
        return operator.capitalize() if is_taken(operator, signature) else operator

    def table_parts(table: Table) -> Iterator[str]:
        yield from (
            [call("distinct", table.columns)] if table.distinct else map(measured, table.columns)
        )
        if table.keys:
            yield call("by", table.keys)
        if table.having:
            yield call("having", [table.having])
        for order in table.order:
            yield call("desc" if order.descending else "asc", [order.measure])
        if table.skip:
            yield f"skip({table.skip})"
        if table.limit is not None:
            yield f"limit({table.limit})"
        if table.within:
            yield call("within", table.within)

    def measured(measure: Measure) -> str:
        match measure:
            case str():
                return measure
            case Text(text):
                return quote(text)
            case Label():
                return "name(it)"
            case Qualifier():
                return "qualifier(it)"
            case Flag(name):
                return f"flag({name})"
            case Truth(of):
                return f"is({form(of)})"
            case Via(relation, forward, inner):
                path = f"{relation}_{1 if forward else 2}"
                return path if inner == Label() else call(path, [inner])
            case Operation(operator, arguments):
                return call(operator, arguments)
            case Summary(function, arguments):
                return call(f"{function}_of", arguments) if arguments else function
        return form(measure)

    def call(symbol: str, arguments: Iterable[Measure]) -> str:
        return f"{symbol}({', '.join(map(measured, arguments))})"

    def conjunction(parts: tuple[Meaning, ...]) -> str:
        kept, excluded = list(parts), list[Meaning]()
        while kept and isinstance(last := kept[-1], Not):
            kept, excluded = kept[:-1], [last.of, *excluded]
        text = reduce(narrowed, reversed(kept[:-1]), form(kept[-1])) if kept else "all"
        return reduce(lambda left, right: f"exclude({left}, {form(right)})", excluded, text)

    def narrowed(text: str, by: Meaning) -> str:
        return f"{by.name}({text})" if isinstance(by, Kind) else f"intersection({form(by)}, {text})"

    def superlative(best: Best) -> str:
        values = Values(best.measure, best.of)
        if best.count != 1:
            return f"{'top' if best.largest else 'bottom'}({best.count}, {form(values)})"
        operation = "largest" if best.largest else "smallest"
        if isinstance(best.measure, str):
            if shorthand := signature.attributes[best.measure].shorthands.get(operation):
                return f"{shorthand}({form(best.of)})"
        elif isinstance(best.measure, Aggregate) and best.measure.function == "count":
            match conjuncts(best.measure.of):
                case [*counted, Join(relation, forward, It())]:
                    joined = conjoin(best.of, Join(relation, not forward, conjoin(*counted)))
                    return f"{'most' if best.largest else 'fewest'}({form(joined)})"
        return f"{operation}_one({form(values)})"

    def comparison(having: Having) -> str:
        measure, bound = having.measure, having.bound
        if not isinstance(measure, str):
            return f"{having.comparison}({measured(measure)}, {form(bound)})"
        attribute = signature.attributes[measure]
        shorthand = attribute.shorthands.get(having.comparison)
        if shorthand and isinstance(bound, Values) and bound.measure == measure:
            return f"{shorthand}{'' if attribute.bare else '_2'}({form(bound.of)})"
        if having.comparison == "equal":
            return f"{measure}_2({form(bound)})"
        return f"{having.comparison}({measure}, {form(bound)})"

    return form(part) if isinstance(part, Meaning) else measured(part)
