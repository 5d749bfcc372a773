from collections import Counter
from pathlib import Path

import pytest
from lxml import etree

import caselib
from caselib import bundled_library, parse_line


@pytest.fixture(scope="module")
def recipes(ontology):
    return bundled_library(ontology)


def test_there_are_120_drinks_and_75_dishes_each_with_its_own_title(recipes):
    kinds = Counter(recipes.kinds)
    assert (kinds.pop("drink"), kinds.total(), recipes.problems) == (120, 75, [])
    assert len({recipe.title for recipe in recipes}) == 195
    assert all(recipe.steps and recipe.servings for recipe in recipes)


def test_every_line_has_an_amount_and_links_to_something_to_buy(recipes, ontology):
    lines = [line for recipe in recipes for line in recipe.ingredients]
    assert recipes.unlinked(ontology) == []
    assert [line.text for line in lines if not line.quantity or ontology.is_group(line.food)] == []


def test_each_line_s_attributes_say_what_its_text_says(ontology):
    for path in (Path(caselib.__file__).parent / "data").glob("*.xml"):
        for element in etree.parse(path).iter("ingredient"):
            line = parse_line(element.text, ontology)
            stated = (
                ontology.require(element.get("food")),
                float(element.get("quantity")),
                element.get("unit"),
            )
            assert (line.food, line.quantity, line.unit) == stated


def test_the_steps_use_every_line_and_add_no_food(recipes, ontology):
    faults = []
    for recipe in recipes:
        listed = [line.food for line in recipe.ingredients]
        named = [mention.food for step in recipe.steps for mention in ontology.mentions(step)]
        # A step may say "the ice" of ice cubes, and "the yolks" of eggs.
        faults += [
            (recipe.title, food)
            for foods, others in ((listed, named), (named, listed))
            for food in foods
            if not any(ontology.contains(food, other) or ontology.is_a(other, food) for other in others)
        ]
    assert faults == []
