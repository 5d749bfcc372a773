"""What the model is told about a recipe besides its name and foods: kind, calorie level and methods."""

import re
from collections.abc import Iterable, Sequence

from generation.baselines.foods import Food
from generation.baselines.words import METHODS, WORDS

KINDS = ("dish", "drink", "salad", "sandwich")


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
    rich = sum(not WORDS["rich"].isdisjoint(food.name) for food in foods)
    return "low" if rich < 2 else "medium" if rich < 4 else "high"
