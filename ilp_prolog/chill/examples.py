"""A training pair, as lexicon learning and example analysis need it."""

from collections import Counter
from collections.abc import Collection
from functools import cache, reduce
from operator import and_, or_
from typing import NamedTuple

from grammars.queries.meaning import Literal, Meaning, Name
from grammars.queries.signature import Signature
from grammars.queries.sketches import Sketch, Ways, sketches
from grammars.queries.symbols import BETWEEN, LITERAL, SAME, Link, Role, label
from grammars.sentence import Period, Sentence
from ilp_prolog.chill.machine import Term, Value, value_key
from ilp_prolog.chill.model import Entry

ATTRIBUTES = "any attribute"


class Sense(NamedTuple):
    """What a phrase may stand for: a symbol, with its value if it is a name or a literal."""

    symbol: str
    value: Value = None

    def entry(self, phrase: tuple[str, ...], prior: float) -> Entry:
        """Return the lexicon's entry for this sense of a phrase."""
        name = self.value if isinstance(self.value, Name) else None
        literal = self.value if isinstance(self.value, Literal) else None
        return Entry(phrase, self.symbol, round(prior, 3), name=name, literal=literal)


class Example:
    """A sentence, and the sketches of its meaning that the parser's links can build.

    Every tree of the meaning has at least `least` and at most `most` symbols of each family. A
    family is a single sense, except that the attributes form one: they may stand for each other.
    """

    def __init__(
        self, sentence: Sentence, meaning: Meaning, signature: Signature, links: Collection[Link]
    ) -> None:
        self.sentence = sentence
        self._periods = {
            frozenset({Literal(period.value), Literal(period.last)}): Sketch(LITERAL, value=period)
            for period in (mention.value for mention in sentence.mentions)
            if isinstance(period, Period)
        }
        self._needs: dict[Sketch, list[Ways]] = {}
        self._roots = self._usable(tuple((SAME, s) for s in sketches(meaning, signature)), links)
        self.families = {_sense(sketch): _family(sketch) for sketch in self._needs}
        self.nouns = {
            str(sketch.symbol)
            for sketch in self._needs
            if sketch.symbol.role is Role.KIND and sketch.symbol.name in signature.types
        }
        self.least, self.most = self._bounds()

    @property
    def unmentioned(self) -> list[Sense]:
        """The senses that only the lexicon can supply.

        A name that is mentioned but for its qualifier is not among them: no other word means it.
        """
        mentioned = {_unqualified(mention.value) for mention in self.sentence.mentions}
        return [sense for sense in self.families if _unqualified(sense.value) not in mentioned]

    @property
    def values(self) -> dict[str, Value]:
        """The names and literals of the meaning, by their keys."""
        return {value_key(sense.value): sense.value for sense in self.families}

    @property
    def named(self) -> set[int]:
        """The positions of the words that mention a name or a literal of the meaning."""
        values = {sense.value for sense in self.families}
        used = (each for each in self.sentence.mentions if each.value in values)
        return {index for each in used for index in range(each.start, each.end)}

    def gold(self) -> Term:
        """Return the meaning as `oracle.pl` takes it."""
        numbers = {sketch: number for number, sketch in enumerate(self._needs)}
        matches: dict[Sense, list[Term]] = {sense: [] for sense in self.families}
        for sketch, needs in self._needs.items():
            ways = [[("-", label(link), numbers[child]) for link, child in need] for need in needs]
            matches[_sense(sketch)].append(("-", numbers[sketch], ways))
        uses = [
            ("use", sense.symbol, value_key(sense.value), family, matches[sense])
            for sense, family in self.families.items()
        ]
        roots = [numbers[root] for _, root in self._roots]
        optional = self.most - self.least
        return ("gold", roots, uses, list(self.least.elements()), list(optional.elements()))

    def _usable(self, ways: Ways, links: Collection[Link]) -> Ways:
        """Return the ways that the links can build, and note the needs of their sketches."""
        offered = [(link, self._as_mentioned(sketch)) for link, sketch in ways if link in links]
        for _, sketch in offered:
            if sketch not in self._needs:
                needs = [self._usable(need, links) for need in sketch.needs]
                if all(needs):
                    self._needs[sketch] = needs
        return tuple((link, sketch) for link, sketch in offered if sketch in self._needs)

    def _as_mentioned(self, sketch: Sketch) -> Sketch:
        """Return a mentioned period in place of one of its ends, or of the span between them."""
        days = {sketch.value}
        if sketch.symbol == BETWEEN:
            days = {end.value for need in sketch.needs for _, end in need}
        if any(mention.value in days for mention in self.sentence.mentions):
            return sketch
        return next((period for ends, period in self._periods.items() if days <= ends), sketch)

    def _bounds(self) -> tuple[Counter[str], Counter[str]]:
        def of_ways(ways: Ways) -> tuple[Counter[str], Counter[str]]:
            lows, highs = zip(*(of_sketch(sketch) for _, sketch in ways), strict=True)
            return reduce(and_, lows), reduce(or_, highs)

        @cache
        def of_sketch(sketch: Sketch) -> tuple[Counter[str], Counter[str]]:
            least = most = Counter([_family(sketch)])
            for low, high in map(of_ways, self._needs[sketch]):
                least, most = least + low, most + high
            return least, most

        return of_ways(self._roots) if self._roots else (Counter(), Counter())


def _unqualified(value: Value) -> Value:
    return Name(value.type, value.name) if isinstance(value, Name) else value


def _sense(sketch: Sketch) -> Sense:
    return Sense(str(sketch.symbol), sketch.value)


def _family(sketch: Sketch) -> str:
    if sketch.symbol.role is Role.ATTRIBUTE:
        return ATTRIBUTES
    return value_key(sketch.value) if sketch.value else str(sketch.symbol)
