"""Random well-typed meanings over any database, for property and differential tests."""

from datetime import date

from grammars.queries.meaning import (
    COMPARISONS,
    Aggregate,
    Best,
    Each,
    Flag,
    Having,
    It,
    Join,
    Kind,
    Label,
    Literal,
    Name,
    Not,
    Operation,
    Order,
    Summary,
    Table,
    Text,
    Truth,
    Values,
    Via,
    Where,
    Whether,
    conjoin,
    disjoin,
)
from grammars.queries.operators import SUMMARIES
from grammars.queries.signature import DATE, NUMBER


class RandomMeanings:
    """Calling it gives the next meaning; `rng` is a `random.Random`."""

    def __init__(self, database, rng):
        self.database, self.signature, self.rng = database, database.signature, rng

    def __call__(self, depth=3):
        type_ = self.rng.choice(list(self.signature.types))
        entities, measure = self.entities(type_, depth), self.measure(type_, depth - 1)
        options = [entities, entities, Aggregate("count", entities)]
        if measure:
            values = Values(measure, entities)
            options += [values, Aggregate(self.function(measure), values)]
        return self.rng.choice(options)

    def entities(self, type_, depth):
        rng = self.rng
        if depth <= 0:
            return rng.choice([Kind(type_), self.name(type_)])
        parts = [self.restriction(type_, depth - 1) for _ in range(rng.choice([0, 1, 1, 2]))]
        found = conjoin(Kind(type_), *filter(None, parts))
        if rng.random() < 0.25 and (measure := self.measure(type_, depth - 1)):
            best = (measure, rng.random() < 0.5)
            if rng.random() < 0.2 and (step := self.step(type_)):
                within = conjoin(found, Join(*step[:2], It()))
                return Each(self.entities(step[2], 0), Best(*best, within))
            return Best(*best, found, rng.choice([1, 1, 3]))
        return found

    def restriction(self, type_, depth):
        rng = self.rng
        match rng.choice(["join", "join", "join", "property", "having", "having", "not", "or"]):
            case "join" if step := self.step(type_):
                return Join(*step[:2], self.entities(step[2], depth))
            case "property":
                names = [n for n, each in self.signature.properties.items() if type_ in each.types]
                return Kind(rng.choice(names)) if names else None
            case "having" if measure := self.measure(type_, depth):
                return Having(measure, rng.choice(COMPARISONS), self.bound(measure, type_))
            case "not":
                return Not(self.entities(type_, depth))
            case "or":
                return disjoin(self.entities(type_, depth), self.entities(type_, depth))
        return None

    def name(self, type_):
        facts = self.database.facts
        if not facts.entities(type_):
            return Kind(type_)
        entity = facts.all[self.rng.choice(facts.entities(type_))]
        qualifier = entity.qualifiers[0] if entity.qualifiers and self.rng.random() < 0.5 else None
        return self.database.names.spelled(Name(type_, str(entity.name), qualifier))

    def step(self, type_):
        """Return (relation, forward, type at the other end) for a join that gives this type."""
        steps = [
            (name, forward, pair[not forward])
            for name, relation in self.signature.relations.items()
            for pair in relation.pairs
            for forward in (False, True)
            if pair[forward] == type_
        ]
        return self.rng.choice(steps) if steps else None

    def attribute(self, type_):
        names = [name for name, each in self.signature.attributes.items() if type_ in each.types]
        return self.rng.choice(names) if names else None

    def measure(self, type_, depth):
        if self.rng.random() < 0.7 or not (step := self.step(type_)):
            return self.attribute(type_)
        relation, forward, other = step
        restriction = self.restriction(other, depth - 1) if depth > 0 else None
        partners = conjoin(
            Kind(other), *filter(None, [restriction]), Join(relation, not forward, It())
        )
        if self.rng.random() < 0.4 and (attribute := self.attribute(other)):
            return Aggregate(self.function(attribute), Values(attribute, partners))
        return Aggregate("count", partners)

    def function(self, measure):
        if isinstance(measure, Aggregate):
            numeric = measure.function in ("count", "sum", "average")
        else:
            numeric = self.signature.attributes[measure].values == NUMBER
        return self.rng.choice(["max", "min", *(["sum", "average"] * numeric)])

    def bound(self, measure, type_):
        if self.rng.random() < 0.3:
            return Values(measure, self.name(type_))
        pairs = self.database.facts.pairs(measure) if isinstance(measure, str) else ()
        value = self.rng.choice(pairs)[1] if pairs else self.rng.randint(0, 5)
        return Literal(value.year if isinstance(value, date) and self.rng.random() < 0.5 else value)


class RandomTables(RandomMeanings):
    """Calling it gives the next meaning that asks for a table, or for yes or no."""

    def __call__(self, depth=1):
        rng = self.rng
        type_ = rng.choice([t for t in self.signature.types if t not in self.signature.categories])
        of = rng.choice([Kind(type_), Kind(type_), self.entities(type_, depth)])
        if rng.random() < 0.3:
            of = Where(self.test(type_), of)
        table = self.grouped(type_, of) if rng.random() < 0.5 else self.listing(type_, of)
        return Whether(rng.choice([of, table])) if rng.random() < 0.05 else table

    def some(self, make, *counts):
        return tuple(dict.fromkeys(make() for _ in range(self.rng.choice(counts))))

    def listing(self, type_, of):
        columns = self.some(lambda: self.column(type_), 1, 2, 3)
        distinct = self.rng.random() < 0.2
        ranking = self.ranking(columns if distinct else [self.column(type_)], columns)
        return Table(of, columns, distinct=distinct, **ranking)

    def grouped(self, type_, of):
        keys = self.some(lambda: self.column(type_), 0, 1, 1, 2)
        summaries = self.some(lambda: self.summary(type_), 1, 2)
        having = Operation(self.rng.choice(COMPARISONS), (Summary("count"), Literal(2)))
        ranking = self.ranking(summaries + keys, keys) if keys else {}
        tested = keys and self.rng.random() < 0.3
        return Table(of, keys + summaries, keys, having if tested else None, **ranking)

    def ranking(self, measures, keys):
        rng = self.rng
        if rng.random() < 0.5:
            return {}
        order = self.some(lambda: Order(rng.choice(measures), rng.random() < 0.5), 1, 1, 2)
        limit, skip = rng.choice([(None, 0), (1, 0), (3, 0), (1, 1), (None, 2)])
        within = (rng.choice(keys),) if limit and rng.random() < 0.2 else ()
        return {"order": order, "limit": limit, "skip": skip, "within": within}

    def summary(self, type_):
        function = self.rng.choice(list(SUMMARIES))
        if function == "count":
            return Summary(function, self.some(lambda: self.column(type_), 0, 0, 1))
        if function == "correlation":
            return Summary(function, (self.number(type_), self.number(type_)))
        measure = self.column if function in ("max", "min") else self.number
        return Summary(function, (measure(type_),))

    def column(self, type_):
        dates = self.attributes(type_, DATE)
        if dates and self.rng.random() < 0.25:
            parts = ["year", "month", "day", "month_of_year", "weekday", "hour"]
            return self.rng.choice([*dates, *(Operation(p, (dates[0],)) for p in parts)])
        return self.rng.choice([self.number, self.text])(type_)

    def attributes(self, type_, values):
        attributes = self.signature.attributes.values()
        return [each.name for each in attributes if type_ in each.types and each.values == values]

    def text(self, type_):
        if self.rng.random() < 0.7 and (step := self.step(type_)):
            return Via(step[0], not step[1], Label())
        return Label()

    def number(self, type_):
        rng, properties = self.rng, self.signature.properties.values()
        flags = [each.name for each in properties if type_ in each.types and not each.definition]
        match rng.choice(["attribute"] * 5 + ["via", "arithmetic", "flag", "truth", "aggregate"]):
            case "via" if step := self.step(type_):
                if theirs := self.attributes(step[2], NUMBER):
                    return Via(step[0], not step[1], rng.choice(theirs))
            case "arithmetic":
                operator = rng.choice(["plus", "minus", "times", "divide"])
                return Operation(operator, (self.number(type_), self.number(type_)))
            case "flag" if flags:
                return Flag(rng.choice(flags))
            case "truth":
                return Truth(self.entities(type_, 1))
            case "aggregate" if step := self.step(type_):
                kind = Kind(step[2])
                which = rng.choice([kind, Where(Operation("known", (self.text(step[2]),)), kind)])
                return Aggregate("count", conjoin(which, Join(step[0], not step[1], It())))
        return rng.choice(self.attributes(type_, NUMBER) or [Truth(self.name(type_))])

    def test(self, type_):
        rng = self.rng
        match rng.choice(["compare", "compare", "average", "search", "known", "not", "connect"]):
            case "compare":
                return Operation(rng.choice(COMPARISONS), (self.number(type_), self.number(type_)))
            case "average":
                mean = Aggregate("average", Values(number := self.number(type_), Kind(type_)))
                return Operation(rng.choice(COMPARISONS), (number, mean))
            case "search":
                operator = rng.choice(["contains", "starts_with", "ends_with", "greater"])
                return Operation(operator, (self.text(type_), Text(rng.choice("aeSt"))))
            case "known":
                return Operation("known", (self.column(type_),))
            case "not":
                return Operation("not", (self.test(type_),))
        return Operation(rng.choice(["and", "or"]), (self.test(type_), self.test(type_)))
