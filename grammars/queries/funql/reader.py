"""Reads FunQL into a meaning."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast

from grammars.errors import FormError, suggestion
from grammars.queries import syntax
from grammars.queries.checking import check, subjects, types_of
from grammars.queries.meaning import (
    COMPARISONS,
    EVERYTHING,
    FUNCTIONS,
    Aggregate,
    Best,
    Each,
    Flag,
    Function,
    Having,
    It,
    Join,
    Kind,
    Label,
    Literal,
    Meaning,
    Measure,
    Not,
    Operation,
    Order,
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
    disjoin,
)
from grammars.queries.operators import OPERATIONS, SUMMARIES
from grammars.queries.signature import Signature
from grammars.queries.syntax import Term

GRAMMAR = Path(__file__).with_name("funql.lark")

OPERATORS: dict[str, int] = {
    **dict.fromkeys(["all", "it"], 0),
    **dict.fromkeys(["answer", "date", "largest_one", "smallest_one", "most", "fewest"], 1),
    **dict.fromkeys(map(str, FUNCTIONS), 1),
    **dict.fromkeys(["intersection", "union", "exclude", "each", "top", "bottom", *COMPARISONS], 2),
}
"""The symbols that hold for every database, with their arities. Any other takes one argument."""

YIELDING = ("table", "where", "whether", "median")
"""Operators whose names a database may use too. With a capital, each is always the operator."""

_PARTS = (
    "by",
    "within",
    "distinct",
    "having",
    "asc",
    "desc",
    "limit",
    "skip",
    "name",
    "qualifier",
    "flag",
    "is",
)
_SUPERLATIVES = ("largest_one", "smallest_one", "most", "fewest", "top", "bottom")


def read(text: str, signature: Signature, names: syntax.Names | None = None) -> Meaning:
    """Return the well-typed meaning of a form. Without `names`, any name is accepted."""
    term = syntax.parse(text, GRAMMAR)
    reader = _Reader(signature, names)
    try:
        meaning = reader.meaning(term)
        check(meaning, signature)
    except FormError as error:
        raise error.at(text, reader.position) from None
    return meaning


def read_measure(text: str, signature: Signature) -> Measure:
    """Return a well-typed measure of one entity, such as `times(price, quantity)`."""
    reader = _Reader(signature, None)
    term = syntax.parse(text, GRAMMAR)
    try:
        check(Values(measure := reader.measure(term), EVERYTHING), signature)
    except FormError as error:
        raise error.at(text, reader.position) from None
    return measure


@dataclass
class _Reader:
    """Builds and checks a meaning from the inside out; `position` is where it is at work."""

    signature: Signature
    names: syntax.Names | None
    position: int = 0

    def meaning(self, term: Term) -> Meaning:
        outer, self.position = self.position, term.position
        meaning = self._built(term)
        types_of(meaning, self.signature)
        self.position = outer
        return meaning

    def _built(self, term: Term) -> Meaning:
        symbol, arguments = str(term.head), term.arguments
        if term.head.type == "NUMBER":
            return Literal(syntax.number(symbol))
        if term.head.type == "QUOTED_NAME":
            raise FormError(
                f"A name needs its type, as in {min(self.signature.types)}id({symbol})."
            )
        if symbol.endswith("id") and symbol[:-2] in self.signature.types:
            return syntax.name(self.signature.types[symbol[:-2]], arguments, self.names)
        if symbol.lower() in YIELDING and (
            len(arguments) > 1 or not is_taken(symbol, self.signature)
        ):
            return self._yielding(symbol.lower(), arguments)
        if symbol not in OPERATORS:
            return self._database_symbol(symbol, arguments)
        _check_arity(symbol, arguments, OPERATORS[symbol])
        return self._operator(symbol, arguments)

    def _operator(self, symbol: str, arguments: tuple[Term, ...]) -> Meaning:
        if symbol in COMPARISONS:
            quoted = arguments[0].head.type == "QUOTED_NAME"
            measure = arguments[0].text if quoted else self.measure(arguments[0])
            return Having(measure, symbol, self.meaning(arguments[1]))
        if symbol == "each" and not self._is_superlative(arguments[1]):
            return Values(self.measure(arguments[1]), self.meaning(arguments[0]))
        if symbol == "date":
            return syntax.day(arguments[0].text)
        meanings = [self.meaning(argument) for argument in arguments]
        if symbol in FUNCTIONS:
            return Aggregate(symbol, meanings[0])
        match symbol, meanings:
            case "all", _:
                return EVERYTHING
            case "it", _:
                return It()
            case "answer", [meaning]:
                return meaning
            case "intersection", _:
                return conjoin(*meanings)
            case "union", _:
                return disjoin(*meanings)
            case "exclude", [kept, excluded]:
                return conjoin(kept, Not(excluded))
            case "each", [of, Aggregate() as aggregate]:
                return Values(aggregate, of)
            case "each", [groups, Best() as best]:
                return Each(groups, best)
            case "largest_one" | "smallest_one", [Values(measure, of)]:
                return Best(measure, symbol == "largest_one", of)
            case "top" | "bottom", [Literal(int(count)), Values(measure, of)] if count > 0:
                return Best(measure, symbol == "top", of, count)
            case "most" | "fewest", [meaning]:
                return _by_partners(meaning, symbol)
        wanted = {
            "each": "some entities and a measure, or a superlative over 'it'",
            **dict.fromkeys(["top", "bottom"], "a whole number and the values of an attribute"),
        }
        raise FormError(f"'{symbol}' expects {wanted.get(symbol, 'the values of an attribute')}.")

    def _database_symbol(self, symbol: str, arguments: tuple[Term, ...]) -> Meaning:
        signature = self.signature
        stem, side = (symbol[:-2], symbol[-1]) if symbol.endswith(("_1", "_2")) else (symbol, "")
        if symbol in signature.kinds or symbol in signature.attributes:
            stem, side = symbol, ""
        if not (
            symbol in signature.kinds
            or (side and stem in signature.relations)
            or stem in signature.attributes
            or stem in signature.shorthands
        ):
            raise FormError(f"Unknown symbol '{symbol}'.{suggestion(symbol, self._symbols())}")
        _check_arity(symbol, arguments, 1)
        of = self.meaning(arguments[0])
        if symbol in signature.kinds:
            return conjoin(Kind(symbol), of)
        if stem in signature.relations:
            return Join(stem, side == "1", of)
        if stem in signature.attributes:
            return Having(stem, "equal", of) if side == "2" else Values(stem, of)
        attribute, operation = signature.shorthands[stem]
        if operation in ("largest", "smallest"):
            if isinstance(of, Values):
                return Aggregate("max" if operation == "largest" else "min", of)
            return Best(attribute, operation == "largest", of)
        greater = (operation == "greater") != (side == "1")
        return Having(attribute, "greater" if greater else "less", Values(attribute, of))

    def _is_superlative(self, term: Term) -> bool:
        return bool(term.arguments) and (
            term.head in _SUPERLATIVES or term.head in self.signature.shorthands
        )

    def _yielding(self, symbol: str, arguments: tuple[Term, ...]) -> Meaning:
        if symbol == "table" and arguments:
            return self._table(*arguments)
        _check_arity(symbol, arguments, 2 if symbol == "where" else 1)
        of = self.meaning(arguments[-1])
        if symbol == "where":
            return Where(self._test(arguments[0]), of)
        return Whether(of) if symbol == "whether" else Aggregate("median", of)

    def _table(self, rows: Term, *parts: Term) -> Table:
        """Return a table, each part of which is a column or a clause such as `limit(3)`."""
        table = Table(self.meaning(rows), ())
        for part in parts:
            match str(part.head), part.arguments:
                case "by", [_, *_]:
                    table = replace(table, keys=table.keys + self._measures(part))
                case "within", [_, *_]:
                    table = replace(table, within=table.within + self._measures(part))
                case "distinct", [_, *_]:
                    table = replace(
                        table, columns=table.columns + self._measures(part), distinct=True
                    )
                case "having", [test] if not table.having:
                    table = replace(table, having=self._test(test))
                case "asc" | "desc" as direction, [measure]:
                    order = Order(self.measure(measure), descending=direction == "desc")
                    table = replace(table, order=(*table.order, order))
                case "limit", [number]:
                    table = replace(table, limit=self._count(number))
                case "skip", [number]:
                    table = replace(table, skip=self._count(number))
                case _:
                    table = replace(table, columns=(*table.columns, self.measure(part)))
        return table

    def _count(self, term: Term) -> int:
        match self.measure(term):
            case Literal(int(count)) if 0 < count <= sys.maxsize:
                return count
        raise FormError("'limit' and 'skip' expect a whole number from 1.")

    def _test(self, term: Term) -> Operation:
        if isinstance(test := self.measure(term), Operation):
            return test
        raise FormError("Expected a test, such as greater(area, 750).")

    def _measures(self, term: Term) -> tuple[Measure, ...]:
        return tuple(map(self.measure, term.arguments))

    def measure(self, term: Term) -> Measure:
        outer, self.position = self.position, term.position
        measure = self._built_measure(term)
        subjects(measure, self.signature)
        self.position = outer
        return measure

    def _built_measure(self, term: Term) -> Measure:
        symbol, (stem, _, ending) = str(term.head), term.head.rpartition("_")
        if term.head.type != "SYMBOL":
            return (
                Text(term.text)
                if term.head.type == "QUOTED_NAME"
                else Literal(syntax.number(symbol))
            )
        is_path = ending in ("1", "2") and stem in self.signature.relations
        match symbol, term.arguments:
            case "count", []:
                return Summary("count")
            case _, [] if is_path and symbol not in self.signature.attributes:
                return Via(stem, ending == "1", Label())
            case _, []:
                return symbol
            case "name" | "qualifier", [Term("it", ())]:
                return Label() if symbol == "name" else Qualifier()
            case "flag", [name]:
                return Flag(name.text)
            case "is", [of]:
                return Truth(self.meaning(of))
            case "median", [of]:
                return Aggregate("median", self.meaning(of))
            case _, [inner] if is_path:
                return Via(stem, ending == "1", self.measure(inner))
            case _ if symbol in OPERATIONS:
                return Operation(symbol, self._measures(term))
            case _ if ending == "of" and stem in SUMMARIES:
                return Summary(cast(Function, stem), self._measures(term))
            case _, [Term(name, ())] if symbol in FUNCTIONS and name in self.signature.attributes:
                raise FormError(f"To summarise the rows of a table, write {symbol}_of({name}).")
        if isinstance(found := self.meaning(term), Aggregate | Literal):
            return found
        raise FormError("Expected a measure, such as an attribute or an aggregate over 'it'.")

    def _symbols(self) -> Iterator[str]:
        signature = self.signature
        yield from (*OPERATIONS, *(f"{name}_of" for name in SUMMARIES), *YIELDING)
        yield from (*OPERATORS, *signature.kinds, *signature.shorthands)
        yield from (f"{name}id" for name in signature.types)
        yield from (f"{name}_{side}" for name in signature.relations for side in "12")
        yield from (name + "_1" * (not each.bare) for name, each in signature.attributes.items())


def is_operator(symbol: str, applied: bool) -> bool:
    """Return whether a symbol is FunQL's own, where it is `applied` to arguments or stands bare."""
    others = (*OPERATIONS, *(f"{name}_of" for name in SUMMARIES), *YIELDING, *_PARTS)
    return symbol in OPERATORS or (applied and symbol.lower() in others)


def is_taken(symbol: str, signature: Signature) -> bool:
    """Return whether a database has a symbol that is spelled so."""
    return any(
        symbol in each for each in (signature.kinds, signature.attributes, signature.shorthands)
    )


def _by_partners(meaning: Meaning, symbol: str) -> Best:
    """Return the meaning of `most(state(loc_1(river(all))))`: the innermost join is counted."""
    match conjuncts(meaning):
        case [*candidates, Join(relation, forward, counted)]:
            measure = Aggregate("count", conjoin(counted, Join(relation, not forward, It())))
            return Best(measure, symbol == "most", conjoin(*candidates))
    raise FormError(f"'{symbol}' expects a join, whose partners it counts.")


def _check_arity(symbol: str, arguments: tuple[Term, ...], arity: int) -> None:
    if len(arguments) != arity:
        wanted = ("no argument", "one argument", "two arguments")[arity]
        raise FormError(f"'{symbol}' takes {wanted}, not {len(arguments)}.")
