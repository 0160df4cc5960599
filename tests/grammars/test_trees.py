"""Sketches and composition are each other's inverse."""

from itertools import islice, product
from pathlib import Path

import pytest

from grammars.parse import Node
from grammars.queries.composition import compose
from grammars.queries.inventory import QueryInventory
from grammars.queries.meaning import Literal, Name
from grammars.queries.normal import normalise
from grammars.queries.sketches import sketches
from grammars.queries.symbols import COUNT, LITERAL, MAX, MIN, NOT, Role, symbol_for
from grammars.symbols import SAME
from ilp.databases.opening import open_database


def trees(sketch, inventory):
    """Yield some of a sketch's well-typed trees, each with the types that it gives."""
    below = [
        [(link, *found) for link, child in ways for found in trees(child, inventory)]
        for ways in sketch.needs
    ]
    for frame in inventory.frames:
        [slot] = frame.slots
        if frame.symbol == sketch.symbol and slot.least <= len(below) <= slot.most:
            fitting = [
                [
                    (link, node)
                    for link, node, gives in options
                    if link in inventory.links(frame.symbol.role, slot, gives)
                ]
                for options in below
            ]
            for children in islice(product(*fitting), 6):
                yield Node(sketch.symbol, 0, 0, sketch.value, children), frame.gives


def test_every_shipped_form_has_trees_and_all_compose_to_it(geography, shipped):
    signature = geography.signature
    inventory = QueryInventory(signature)
    for form in dict.fromkeys(each.form for each in shipped):
        meaning = geography.read(form)
        found = [
            tree for root in sketches(meaning, signature) for tree, _ in trees(root, inventory)
        ]
        composed = {normalise(compose(tree, signature), signature) for tree in found}
        assert composed == {normalise(meaning, signature)}, form


def node(symbol, *children, value=None):
    return Node(symbol, 0, 0, value, children)


STATE, MAJOR, CITY = (symbol_for(Role.KIND, name) for name in ("state", "major", "city"))
SIZE = (symbol_for(Role.ATTRIBUTE, "size"),)


def test_a_superlative_takes_in_all_of_its_noun(geography):
    tree = node(CITY, (SAME, node(MAJOR, (SIZE, node(MIN)))))
    meaning = compose(tree, geography.signature)
    assert geography.write(meaning) == "answer(smallest(city(major(all))))"


def test_a_not_takes_in_the_join_above_it(geography):
    border = symbol_for(Role.RELATION, "next_to")
    tree = node(STATE, (SAME, node(border, (SAME, node(NOT, (SAME, node(STATE)))))))
    meaning = compose(tree, geography.signature)
    assert geography.write(meaning) == "answer(exclude(state(all), next_to_2(state(all))))"


def test_a_not_stays_below_joins_that_restrict_no_noun(geography):
    capital = symbol_for(Role.RELATION, "capital", forward=True)
    meaning = compose(node(capital, (SAME, node(NOT, (SAME, node(CITY))))), geography.signature)
    assert geography.write(meaning) == "answer(capital_1(exclude(all, city(all))))"


@pytest.mark.parametrize(
    "tree",
    [
        node(STATE, (SIZE, node(MAX)), (SIZE, node(MIN))),
        node(STATE, ((COUNT,), node(MAX))),
        node(STATE, (SIZE, node(MAX, (SAME, node(LITERAL, value=Literal(2.5)))))),
        node(STATE, (SAME, node(CITY))),
    ],
)
def test_a_tree_may_have_no_meaning(geography, tree):
    assert compose(tree, geography.signature) is None


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("largest(state(all))", "largest_one(area_1(state(all)))", True),
        ("major(city(all))", "city(major(all))", True),
        ("state(stateid(ohio))", "stateid(ohio)", True),
        ("largest(state(all))", "largest_one(population_1(state(all)))", False),
        ("city(loc_2(stateid(ohio)))", "loc_2(stateid(ohio))", False),
    ],
)
def test_normal_forms(geography, one, other, same):
    normal = [normalise(geography.read(each), geography.signature) for each in (one, other)]
    assert (normal[0] == normal[1]) is same


def test_a_test_and_a_way_through_one_unspoken_noun_meet_in_it():
    shop = open_database(Path(__file__).parents[2] / "examples" / "shop" / "tables")
    orders, part = symbol_for(Role.RELATION, "customer", True), symbol_for(Role.RELATION, "part")
    quantity = node(symbol_for(Role.ATTRIBUTE, "quantity"), (SAME, node(LITERAL, value=Literal(5))))
    anvil = node(symbol_for(Role.NAME, "part"), value=Name("part", "Anvil"))
    tree = node(symbol_for(Role.KIND, "customer"), ((orders,), quantity), ((orders, part), anvil))
    expected = "customer(customer_1(intersection(quantity_2(5), part_2(partid('Anvil')))))"
    assert compose(tree, shop.signature) == shop.read(expected)
