"""Random well-typed meanings over any database, for property and differential tests."""

from datetime import date

from grammars.queries.meaning import (
    COMPARISONS,
    Aggregate,
    Best,
    Each,
    Having,
    It,
    Join,
    Kind,
    Literal,
    Name,
    Not,
    Values,
    conjoin,
    disjoin,
)
from grammars.queries.signature import NUMBER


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
