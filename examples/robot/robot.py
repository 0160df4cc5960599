"""A robot learns its commands from yes and no. Run it with `python examples/robot/robot.py`.

The sentences are made from patterns, each with the events that it should bring about. The learner
never sees those. It only hears whether a form, once run, brought about the same.
"""

import random
from pathlib import Path

from lark import Lark, Token, Tree

import ilp

GRAMMAR = Path(__file__).with_name("robot.lark")
_PARSER = Lark(GRAMMAR.read_text(), parser="lalr", keep_all_tokens=True)

Events = list[tuple[object, ...]]

WORDS = {
    "red": ("red", "crimson"),
    "green": ("green",),
    "blue": ("blue", "navy"),
    "block": ("block", "cube", "brick"),
    "ball": ("ball", "sphere"),
    "table": ("table", "desk"),
    "shelf": ("shelf", "rack"),
    "floor": ("floor", "ground"),
}
PATTERNS = {
    "put": ("put the {0} on the {1}", "place the {0} on the {1}", "the {0} goes on the {1}"),
    "paint": ("paint the {0} {1}", "make the {0} {1}", "colour the {0} in {1}"),
    "move": ("move {0} {1} steps", "go {1} steps to the {0}", "walk {0} by {1}"),
}


def simulate(form: str) -> Events:
    """Return what happens when the robot runs a form."""
    events: Events = []
    for command in _PARSER.parse(form).children[::2]:
        assert isinstance(command, Tree)
        verb, *words = map(str, command.scan_values(lambda t: isinstance(t, Token) and t.isalnum()))
        if verb == "move":
            events.append(("moved", int(words[1]) * (1 if words[0] == "right" else -1)))
        else:
            events.append((verb, " ".join(words[:-1]), words[-1]))
    return events


def wishes(count: int, seed: int) -> dict[str, Events]:
    """Return sentences, each with what its speaker wants to happen."""
    rng = random.Random(seed)

    def wish() -> tuple[str, tuple[object, ...]]:
        verb = rng.choice(list(PATTERNS))
        pattern = rng.choice(PATTERNS[verb])
        if verb == "move":
            sign, steps = rng.choice((-1, 1)), rng.randint(2, 30)
            return pattern.format("right" if sign > 0 else "left", steps), ("moved", sign * steps)
        colours, places = ("red", "green", "blue"), ("table", "shelf", "floor")
        thing = [rng.choice(colours), rng.choice(("block", "ball"))][rng.random() < 0.3 :]
        goal = rng.choice(places if verb == "put" else colours)
        said = " ".join(rng.choice(WORDS[each]) for each in thing)
        return pattern.format(said, rng.choice(WORDS[goal])), (verb, " ".join(thing), goal)

    found: dict[str, Events] = {}
    while len(found) < count:
        sentences, events = zip(*(wish() for _ in range(rng.choice((1, 1, 2)))), strict=True)
        found[rng.choice((" and then ", ", then ")).join(sentences)] = list(events)
    return found


def main(seed: int = 0) -> tuple[float, float]:
    """Train on 200 sentences; return the accuracy on 200 others, and the calls a sentence."""
    wanted = wishes(400, seed)
    training, test = list(wanted)[:200], list(wanted)[200:]

    def went_well(sentence: str, events: Events) -> bool:
        return events == wanted[sentence]

    parser = ilp.train(training, grammar=GRAMMAR, world=simulate, feedback=went_well, seed=seed)
    forms = [parser.ask(each).form for each in test]
    right = sum(bool(f and went_well(s, simulate(f))) for s, f in zip(test, forms, strict=True))
    return right / len(test), parser.report.feedback_calls / len(training)


if __name__ == "__main__":
    print("{:.1%} right on new sentences, after {:.1f} calls a sentence".format(*main()))
