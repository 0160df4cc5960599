"""Reads the SQL of a training question as clauses."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import sqlglot
from sqlglot import exp

from grammars.queries.clauses.schema import Column, Noun, Schema
from grammars.queries.clauses.vocabulary import BY_NAME
from pretraining.labels import Label, UnlabelledError

_FUNCTIONS: dict[type, str] = {
    exp.Count: "count",
    exp.Sum: "sum",
    exp.Avg: "average",
    exp.Max: "max",
    exp.Min: "min",
}
_COMPARISONS: dict[type, str] = {
    exp.EQ: "equal",
    exp.NEQ: "unequal",
    exp.GT: "greater",
    exp.LT: "less",
    exp.GTE: "at_least",
    exp.LTE: "at_most",
}
_ARITHMETIC: dict[type, str] = {
    exp.Add: "plus",
    exp.Sub: "minus",
    exp.Mul: "times",
    exp.Div: "over",
}
_RIVALRIES = {"equal": "matches", "greater": "exceeds", "less": "trails"}
_RIVALRIES |= {"at_least": "exceeds", "at_most": "trails"}
_TRUE = ("1", "t", "y", "yes", "true")

Nouns = Mapping[str, Sequence[Noun]]
"""The nouns that each alias may be, a role before its table."""


@dataclass
class Labelling:
    """Clauses in an order that could be a question's. The `optional` may be implied by the rest."""

    labels: list[Label] = field(default_factory=list)
    optional: list[Label] = field(default_factory=list)


def read_sql(sql: str, schema: Schema) -> Labelling:
    """Return the clauses of a query, or raise an `UnlabelledError`."""
    reader = _Reader(schema)
    try:
        reader.query(sqlglot.parse_one(sql, "sqlite"))
    except sqlglot.errors.ParseError as error:
        raise UnlabelledError("the SQL cannot be read") from error
    return reader.found


class _Reader:
    def __init__(self, schema: Schema) -> None:
        self.schema, self.found = schema, Labelling()
        self._nouns = {noun.name.lower(): noun for noun in schema.columns_of}

    def add(
        self, name: str, columns: Sequence[Column | None], value: object = None, needed: bool = True
    ) -> None:
        if (operator := BY_NAME.get(name)) is None:
            raise UnlabelledError(f"there is no operator '{name}'")
        fitting = [each for each in columns if not each or each.kind in operator.kinds]
        if not fitting:
            raise UnlabelledError(
                f"'{name}' does not apply to a column of {columns[0] and columns[0].kind}"
            )
        label = Label(tuple((operator, each) for each in dict.fromkeys(fitting)), value)
        if label not in self.found.labels or name == "or":
            self.found.labels.append(label)
            self.found.optional += [label] * (not needed)

    def query(self, query: exp.Expr) -> None:
        if isinstance(query, exp.Subquery):
            self.query(query.this)
            return
        if isinstance(query, exp.Select):
            self.select(query)
            return
        if not isinstance(query, exp.SetOperation) or not isinstance(query.right, exp.Select):
            raise UnlabelledError("it is no query")
        self.query(query.left)
        nouns = self.nouns(query.right)
        if isinstance(query, exp.Except):
            self.add("without", self.rows(nouns))
        else:
            self.add("both" if isinstance(query, exp.Intersect) else "or", [None], needed=False)
        self.restrictions(query.right, nouns)
        self.order(query, nouns)

    def select(self, select: exp.Select) -> None:
        source = select.args["from_"].this
        if isinstance(source, exp.Subquery):
            self.counted(select, source.this)
            return
        nouns, group = self.nouns(select), select.args.get("group")
        items = [each.unalias() for each in select.expressions]
        plain = [each for each in items if not each.find(exp.AggFunc)]
        keys = [self.columns(each, nouns)[0] for each in group.expressions] if group else []
        loose = [
            e for e in plain if isinstance(e, exp.Column) and self.columns(e, nouns)[0] not in keys
        ]
        extremes = [each for each in items if isinstance(each, exp.Max | exp.Min)]
        # SQLite takes the other columns from the row that has the extreme.
        picks_row = loose and len(extremes) == len(items) - len(plain) == 1 and len(nouns) == 1
        for item in items:
            if picks_row and item in extremes:
                self.add("show", self.columns(item.this, nouns))
                self.add(
                    "top" if isinstance(item, exp.Max) else "bottom", self.columns(item.this, nouns)
                )
            else:
                self.output(item, nouns)
        if select.args.get("distinct"):
            self.add("distinct", [None])
        for key in group.expressions if group else ():
            columns = self.columns(key, nouns)
            whole = [c.refers_to or c.noun for c in columns if c.identifies or c.refers_to]
            self.add("group", [*map(self.rows_of, whole), *columns], needed=False)
        self.restrictions(select, nouns)
        self.order(select, nouns)

    def counted(self, outer: exp.Select, inner: exp.Expr) -> None:
        """Read a count of another query's rows as that query with a count for its output."""
        start = len(self.found.labels)
        self.query(inner)
        if not isinstance(outer.expressions[0], exp.Count):
            raise UnlabelledError("it selects from a subquery")
        shown = [e for e in self.found.labels[start:] if e.choices[0][0].family == "output"]
        if not shown:
            raise UnlabelledError("it selects from a subquery")
        self.found.labels = [each for each in self.found.labels if each not in shown]
        columns = [column for _, column in shown[0].choices if column]
        self.add("count", [*(self.rows_of(c.refers_to or c.noun) for c in columns), *columns])

    def nouns(self, select: exp.Select) -> Nouns:
        sources = [select.args["from_"].this, *(join.this for join in select.args.get("joins", ()))]
        if not all(
            isinstance(each, exp.Table) and each.name.lower() in self._nouns for each in sources
        ):
            raise UnlabelledError("a table has no noun")
        found = {e.alias_or_name.lower(): [self._nouns[e.name.lower()]] for e in sources}
        for join in select.args.get("joins", ()):
            for equation in join.find_all(exp.EQ):
                sides = equation.left, equation.right
                for key, target in (sides, sides[::-1]):
                    owner, nouns = (
                        found.get(key.text("table").lower()),
                        found.get(target.text("table").lower()),
                    )
                    role = owner and self._nouns.get(f"{owner[-1].name}.{key.name}".lower())
                    if role and nouns and role.type == nouns[-1].type and role not in nouns:
                        nouns.insert(0, role)
        return found

    def rows_of(self, noun: Noun) -> Column:
        return self.schema.columns_of[noun][0]

    def rows(self, nouns: Nouns) -> list[Column]:
        """Return the rows of a query's nouns, first those to which no other refers."""
        all_nouns = [noun for some in nouns.values() for noun in some]
        steps = (step for noun in all_nouns for step in self.schema.steps_from[noun])
        referred = {step.end for step in steps if step.to_one and step.relation}
        return [self.rows_of(noun) for noun in sorted(all_nouns, key=referred.__contains__)]

    def columns(self, column: exp.Expr, nouns: Nouns) -> list[Column]:
        """Return a column, and then those that hold the same values through a key."""
        column = column.unnest()
        if not isinstance(column, exp.Column):
            raise UnlabelledError(f"{type(column).__name__} is no column")
        everywhere = [noun for some in nouns.values() for noun in some]
        homes = list(nouns.get(column.table.lower(), everywhere))
        found = [
            each
            for noun in homes
            for each in self.schema.columns_of[noun]
            if each.header.lower() == column.name.lower()
        ]
        if not found:  # The key of a table that extends another is that other's.
            steps = (s for noun in homes for s in self.schema.steps_from[noun] if not s.relation)
            keys = [c for s in steps for c in self.schema.columns_of[s.end] if c.is_key]
            if not keys or column.this.quoted:
                raise UnlabelledError("a column has no symbol")
            return keys
        first = found[0]
        if first.is_name:  # A table that extends this one is called by the same name.
            found += [
                self.schema.name_of(n)
                for n in everywhere
                if n.members != first.noun.members and n.type == first.noun.type
            ]
        if first.refers_to:
            found += [each for each in self.schema.columns_of[first.refers_to] if each.is_key]
        elif first.is_key:
            others = (each for noun in everywhere for each in self.schema.columns_of[noun])
            found += [each for each in others if each.refers_to is first.noun]
        return found

    def operand(self, item: exp.Expr, nouns: Nouns) -> tuple[str, list[Column], exp.Expr | None]:
        """Return the aggregate that an expression takes, its column, and any arithmetic on that."""
        item, function = item.unnest(), ""
        if type(item) in _FUNCTIONS:
            function, item = _FUNCTIONS[type(item)], item.this
            is_distinct = isinstance(item, exp.Distinct)
            item = item.expressions[0] if is_distinct else item
            if function == "count" and (not is_distinct or item.is_star):
                return function, self.rows(nouns), None
            if function == "count":
                columns = self.columns(item, nouns)
                wholes = [c.refers_to or c.noun for c in columns if c.identifies or c.refers_to]
                return function, [*columns, *map(self.rows_of, wholes)], None
        if type(item := item.unnest()) in _ARITHMETIC:
            return function, self.columns(item.this, nouns), item
        return function, self.columns(item, nouns), None

    def arithmetic(self, item: exp.Expr | None, nouns: Nouns) -> None:
        if item:
            self.add(_ARITHMETIC[type(item)], self.columns(item.expression, nouns))

    def output(self, item: exp.Expr, nouns: Nouns) -> None:
        if item.is_star and not item.find(exp.AggFunc):
            self.add("all", self.rows(nouns))
            return
        function, columns, arithmetic = self.operand(item, nouns)
        self.add(function or "show", columns)
        self.arithmetic(arithmetic, nouns)

    def order(self, query: exp.Expr, nouns: Nouns) -> None:
        order, limit = query.args.get("order"), query.args.get("limit")
        for index, key in enumerate(order.expressions if order else ()):
            names = ("bottom", "top") if limit and not index else ("ascending", "descending")
            function, columns, arithmetic = self.operand(key.this, nouns)
            over = f"_{function}" if function in ("count", "sum", "average") else ""
            self.add(names[bool(key.args.get("desc"))] + over, columns)
            self.arithmetic(arithmetic, nouns)
        if limit and (count := int(limit.expression.name)) > 1:
            self.add("limit", [None], count)

    def restrictions(self, select: exp.Select, nouns: Nouns) -> None:
        for part in ("where", "having"):
            if clause := select.args.get(part):
                self.condition(clause.this, nouns)
        spoken = {
            column.noun for each in self.found.labels for _, column in each.choices[:1] if column
        }
        for some in nouns.values():
            if spoken.isdisjoint(some):
                self.add("with", list(map(self.rows_of, some)), needed=False)

    def condition(self, test: exp.Expr, nouns: Nouns) -> None:
        negated = isinstance(test := test.unnest(), exp.Not)
        test = test.this.unnest() if negated else test
        if isinstance(test, exp.Connector):
            self.connected(list(test.flatten()), isinstance(test, exp.Or), nouns)
        elif isinstance(test, exp.In) and (query := test.args.get("query")):
            self.among(query.this, negated, nouns)
        elif isinstance(test, exp.Is) or (
            isinstance(test, exp.EQ | exp.NEQ) and test.right.name.lower() == "null"
        ):
            is_known = negated or isinstance(test, exp.NEQ) or bool(test.args.get("negate"))
            self.add("present" if is_known else "missing", self.columns(test.this, nouns))
        elif isinstance(test, exp.Like):
            pattern = test.expression.name
            ends = pattern.startswith("%"), pattern.endswith("%")
            names = {
                (True, True): "contains",
                (False, True): "starts_with",
                (True, False): "ends_with",
            }
            name = names.get(ends, "equal")
            name = "lacks" if negated or test.args.get("negate") else name
            self.add(name, self.columns(test.this, nouns), pattern.strip("% /"))
        elif isinstance(test, exp.Between):
            self.compared(test.this, "at_least", test.args["low"], nouns)
            self.compared(test.this, "at_most", test.args["high"], nouns)
        elif type(test) in _COMPARISONS and not negated:
            self.compared(test.this, _COMPARISONS[type(test)], test.expression, nouns)
        else:
            raise UnlabelledError(f"{type(test).__name__} is no condition")

    def connected(self, parts: Sequence[exp.Expr], either: bool, nouns: Nouns) -> None:
        for before, part in zip((None, *parts), parts, strict=False):
            alike = (
                isinstance(before, exp.EQ) and isinstance(part, exp.EQ) and before.this == part.this
            )
            if either and before and not alike:
                self.add("or", [None])
            self.condition(part, nouns)

    def among(self, query: exp.Expr, negated: bool, nouns: Nouns) -> None:
        selects = list(_selects(query))
        inner = self.nouns(selects[0])
        self.add("without" if negated else "with", self.rows(inner), needed=negated)
        for index, select in enumerate(selects):
            if index and isinstance(query, exp.Except):
                self.add("without", self.rows(self.nouns(select)))
            elif index:
                self.add("or" if isinstance(query, exp.Union) else "both", [None], needed=False)
            self.restrictions(select, self.nouns(select))
            self.order(select, self.nouns(select))

    def compared(self, left: exp.Expr, how: str, right: exp.Expr, nouns: Nouns) -> None:
        function, columns, arithmetic = self.operand(left, nouns)
        if isinstance(right, exp.Subquery) and isinstance(right.this, exp.Select) and not function:
            self.against(columns, how, right.this)
            return
        with suppress(UnlabelledError):
            others = self.columns(right, nouns)
            if not function:
                self.add(_RIVALRIES.get(how, "differs"), columns)
                self.add("than", others)
                return
        value: object = right.name if not isinstance(right, exp.Neg) else right.sql()
        with suppress(ValueError):
            value = int(str(value)) if not str(value).startswith("0") or value == "0" else value
        if columns[0].kind == "flag" and how in ("equal", "unequal") and not function:
            self.add("yes" if (str(value).lower() in _TRUE) == (how == "equal") else "no", columns)
            return
        self.add(f"{how}_{function}" if function else how, columns, value)
        self.arithmetic(arithmetic, nouns)

    def against(self, columns: list[Column], how: str, select: exp.Select) -> None:
        """Read a comparison with a subquery."""
        nouns = self.nouns(select)
        function, others, _ = self.operand(select.expressions[0], nouns)
        if how == "equal" and function in ("max", "min"):
            self.add("top" if function == "max" else "bottom", columns)
        elif how == "equal" and (select.args.get("order") or others[0] not in columns[:1]):
            if select.args.get("group"):
                self.add("group", columns, needed=False)
            self.order(select, nouns)
        elif function == "average" and not select.args.get("where") and how != "equal":
            self.add(
                "above_average" if _RIVALRIES.get(how) == "exceeds" else "below_average", columns
            )
        else:
            rivalry = _RIVALRIES.get(how, "differs")
            hardest = function == ("max" if rivalry == "exceeds" else "min")
            self.add(rivalry, columns)
            self.add(
                "than_average" if function == "average" else "than_all" if hardest else "than",
                others,
            )
            self.order(select, nouns)
        self.restrictions(select, nouns)


def _selects(query: exp.Expr) -> Iterator[exp.Select]:
    if isinstance(query, exp.SetOperation):
        yield from _selects(query.left)
        yield from _selects(query.right)
    elif isinstance(query, exp.Select):
        yield query
    else:
        raise UnlabelledError("it is no query")
