"""Whether a recipe is something to put on the table. A large library has many that are not."""

import re

from caselib import Ingredient
from caselib.lines.measures import is_poured
from cbr.cases.case import Case

#: A dish or a drink with this many foods is a whole one, and one with four fewer hardly a recipe.
_ENOUGH_FOODS, _ENOUGH_IN_A_DRINK, _RANGE = 6, 2, 4
#: In millilitres: nobody mixes more than the first, or measures less of a spirit or a juice than the second.
_LARGEST_BOWL, _LEAST_MEASURE = 12_000, 4
#: Grams of sugar in 100 g from which a dish is a sweet one.
_SWEET, _SWEET_BREAD = 14, 6
#: A sweet dish has less than this share of savoury foods.
_A_TRACE = 0.03

#: Marks that only a broken export leaves in a recipe.
_DEBRIS = re.compile(r"[{}|�]|\$(?!\d)|&#?\w+;|</?\w+>")


def is_component(case: Case) -> bool:
    """Whether it is only a part of other recipes, such as a brine, or is no meal for people."""
    words, title = case.cookery.words, case.recipe.title
    if case.kind == "sauce" or words("titles", "not-a-meal").search(title):
        return True
    dish = words("titles", "beside", form=r" {} .*| ?\(.*").sub("", title)
    return bool(words("titles", "parts", form="{}(?: [IVX]+)?$").search(dish))


def is_flawed(case: Case) -> bool:
    """Whether a cook would stumble over it: no steps, broken text or amounts, or a part that is not given."""
    recipe = case.recipe
    if not recipe.steps or len(case.foods) < 2:
        return True
    if any(map(_DEBRIS.search, (*recipe.steps, *(line.text for line in recipe.ingredients)))):
        return True
    if case.kind != "drink":
        return any(_is_another_recipe(case, line) for line in recipe.ingredients)
    return not 0 < case.mix.volume <= _LARGEST_BOWL or any(
        _is_mismeasured(case, line) for line in recipe.ingredients
    )


def is_sweet(case: Case) -> bool:
    """Whether it is a dessert, or a bread or a breakfast that tastes like one."""
    if case.kind in ("dessert", "drink"):
        return case.kind == "dessert"
    if sum(case.shares[food] for food in case.foods_in("savoury")) > _A_TRACE:
        return False
    # Bread and breakfasts are sweet with far less sugar than it takes to make a glazed main course so.
    is_mild = case.kind in ("bread", "breakfast")
    return case.sweetness > (_SWEET_BREAD if is_mild else _SWEET)


def slightness(case: Case) -> float:
    """From 0 to 1, how few its foods are."""
    count = len(case.foods) - len(case.foods_in("commonplace"))
    enough = _ENOUGH_IN_A_DRINK if case.kind == "drink" else _ENOUGH_FOODS
    return min(1.0, max(0.0, (enough - count) / _RANGE))


def _is_mismeasured(case: Case, line: Ingredient) -> bool:
    if not line.unit:
        return case.cookery.is_in("measured", line.food)
    is_main = not case.scales.jobs.of(line.food).optional
    return is_main and is_poured(line, "drink") and 0 < case.scales.mix(line).volume < _LEAST_MEASURE


def _is_another_recipe(case: Case, line: Ingredient) -> bool:
    """A title with no amount, such as "Fennel Compote". A name that only the library has has no class."""
    ontology = case.scales.ontology
    if line.quantity is not None or " " not in line.text or not line.text.istitle():
        return False
    return not ontology.ancestors(ontology.find(line.text) or "")
