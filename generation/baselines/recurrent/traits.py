"""What the model is told about a recipe besides its name and foods: kind, calorie level and methods."""

import re
from collections.abc import Iterable, Sequence

from generation.baselines.foods import Food
from generation.baselines.words import word_set

KINDS = ("dish", "drink", "salad", "sandwich")

#: Each method, with the words that show it in steps.
METHODS = {
    "bake": word_set("bake baked oven roast broil broiler"),
    "boil": word_set("boil boiling simmer simmering steam poach blanch"),
    "fry": word_set("fry frying saute skillet wok sear griddle deep-fry stir-fry deep-fryer"),
    "grill": word_set("grill barbecue"),
    "cook": word_set("cook heat saucepan melt microwave cooker"),
    "toast": word_set("toast toaster"),
    "blend": word_set("blender processor puree centrifuge juicer"),
    "shake": word_set("shake shaker"),
    "muddle": word_set("muddle muddler crush pestle"),
    "chill": word_set("refrigerate refrigerator fridge chill"),
    "freeze": word_set("freeze freezer"),
    "batch": word_set("pitcher punch jug carafe"),
}

_RICH = word_set(
    "butter cream oil cheese sugar chocolate bacon sausage shortening lard mayonnaise margarine pecans "
    "walnuts almonds peanut coconut syrup honey beef pork flour pasta pastry crust liqueur"
)
_DRINKWARE = re.compile(
    r"\b(shaker|highball|punch bowl|pitcher|mugs?|flutes?|tumblers?|coupe"
    r"|glass(es)?(?! (bak|bowl|dish|or |pie|jar|casserole|pan|measur|container|loaf|mixing|\d)))\b"
)
_EATEN = re.compile(r"\b(oven|bake|skillet|grill|parfait|dessert|mousse|pudding|gelatin|salad|cake|dough)")
_DRINK_TITLE = re.compile(
    r"\b(cocktail|smoothie|punch|martini|margarita|lemonade|sangria|shake|milkshake|mojito|daiquiri|tea|latte"
    r"|eggnog|fizz|cooler|lassi|drink|spritz|julep|toddy|hot chocolate)s?$"
)
_SANDWICH_TITLE = re.compile(r"\b(sandwich(es)?|panini|wraps?|subs?|burgers?|blt|baguette|hoagies?)\b")
_SALAD_TITLE = re.compile(r"(salad|slaw)s?\b(?! dressing)")


def methods_in(words: Iterable[object]) -> frozenset[str]:
    """The methods that the words of some steps show."""
    present = set(words)
    return frozenset(method for method, signs in METHODS.items() if not signs.isdisjoint(present))


def kind_of(title: str, steps: Sequence[str]) -> str:
    """One of `KINDS`, by the title and by what the steps serve it in."""
    title, text = title.lower().strip(), " ".join(steps).lower()
    if _SANDWICH_TITLE.search(title) and "cookie" not in title:
        return "sandwich"
    if _SALAD_TITLE.search(title):
        return "salad"
    looks_drunk = _DRINKWARE.search(text) or _DRINK_TITLE.search(title)
    return "drink" if looks_drunk and not _EATEN.search(f"{title} {text}") else "dish"


def estimate_calories(foods: Sequence[Food]) -> str:
    """A rough level from the number of rich foods, for recipes that state none."""
    rich = sum(not _RICH.isdisjoint(food.name) for food in foods)
    return "low" if rich < 2 else "medium" if rich < 4 else "high"
