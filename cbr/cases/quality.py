"""Whether a recipe is something to put on the table. A large library has many that are not."""

import re

from cbr.cases.base import Case

#: A dish or a drink with this many foods is a whole one, and one with four fewer hardly a recipe.
_ENOUGH_FOODS, _ENOUGH_IN_A_DRINK, _RANGE = 6, 2, 4

_PART = (
    "seasoning|spice (?:mix|blend)|rub|brine|marinade|glaze|frosting|icing|filling|topping|syrup|extract|"
    "substitute|starter|dough|crust|batter|stock|broth|mix|ice cubes?|sugar|salt|oil|vinegar|butter|"
    "paste|powder"
)
_IS_A_PART = re.compile(rf"\b(?:{_PART})(?: [IVX]+)?$", re.IGNORECASE)
_BESIDE = re.compile(r" (?:with|in|on|for|and) .*| ?\(.*", re.IGNORECASE)
_NOT_A_MEAL = re.compile(
    r"\b(?:baby food|(?:dog|doggie|doggy|cat|pet|bird|horse) (?:treat|biscuit|food|cookie)s?|play ?dough|"
    r"ornaments?|for baking|(?<=-)infused \w+$|infused (?:vodka|gin|rum|tequila))\b",
    re.IGNORECASE,
)


def is_component(case: Case) -> bool:
    """Whether it is only a part of other recipes, such as a brine, or is no meal for people."""
    title = case.recipe.title
    if case.kind == "sauce" or _NOT_A_MEAL.search(title):
        return True
    return bool(_IS_A_PART.search(_BESIDE.sub("", title)))


def leans_on_another(case: Case) -> bool:
    """Whether a line with no amount is the title of a recipe that it does not give: "Fennel Compote"."""
    ontology = case.scales.ontology
    bare = (line.text for line in case.recipe.ingredients if line.quantity is None and " " in line.text)
    titles = (ontology.find(text) for text in bare if text.istitle())
    # A name that only the library has is a food with no class.
    return case.kind != "drink" and any(not (food and ontology.ancestors(food)) for food in titles)


def slightness(case: Case) -> float:
    """From 0 to 1, how few its foods are."""
    count = sum(case.job(food) not in ("water", "ice", "salt") for food in case.foods)
    enough = _ENOUGH_IN_A_DRINK if case.kind == "drink" else _ENOUGH_FOODS
    return min(1.0, max(0.0, (enough - count) / _RANGE))
