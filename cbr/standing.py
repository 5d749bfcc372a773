"""Whether a recipe is something to put on the table. A large library has many that are not."""

import re

from cbr.cases import Case

#: A dish with this many foods is a whole one, and one with four fewer hardly a recipe.
_ENOUGH_FOODS, _RANGE = 6, 4

_PART = (
    "seasoning|spice (?:mix|blend)|rub|brine|marinade|glaze|frosting|icing|filling|topping|syrup|extract|"
    "substitute|starter|dough|crust|batter|stock|broth|mix|ice cubes?|sugar|salt|oil|vinegar|butter|"
    "paste|powder"
)
_IS_A_PART = re.compile(rf"\b(?:{_PART})(?: [IVX]+)?$", re.IGNORECASE)
_BESIDE = re.compile(r" (?:with|in|on|for|and) .*| ?\(.*", re.IGNORECASE)
_NOT_A_MEAL = re.compile(
    r"\b(?:baby food|(?:dog|doggie|doggy|cat|pet|bird|horse) (?:treat|biscuit|food|cookie)s?|play ?dough|"
    r"ornaments?|infused (?:vodka|gin|rum|tequila))\b",
    re.IGNORECASE,
)


def is_component(case: Case) -> bool:
    """Whether it is only a part of other recipes, such as a brine, or is no meal for people."""
    title = case.recipe.title
    if case.kind == "sauce" or _NOT_A_MEAL.search(title):
        return True
    return case.kind not in ("drink", "soup") and bool(_IS_A_PART.search(_BESIDE.sub("", title)))


def slightness(case: Case) -> float:
    """From 0 to 1, how few its foods are for a dish. A drink needs no more than two."""
    count = sum(case.job(food) not in ("water", "ice", "salt") for food in case.foods)
    enough = 2 if case.kind == "drink" else _ENOUGH_FOODS
    return min(1.0, max(0.0, (enough - count) / _RANGE))
