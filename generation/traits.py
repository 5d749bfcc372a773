"""What the model is told about a recipe besides its name and foods: kind, calorie level and methods."""

import re
from collections.abc import Iterable, Sequence

from generation.foods import Food
from generation.words import word_set

KINDS = ("dish", "drink", "salad", "sandwich")
CALORIE_LEVELS = ("low", "medium", "high")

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
HOT_METHODS = word_set("bake boil fry grill cook")

#: What a word of the title promises that the steps will say.
_TITLES = {
    **dict.fromkeys(
        word_set("baked bake roasted roast casserole cake brownies"), METHODS["bake"] | {"cooker"}
    ),
    **dict.fromkeys(word_set("grilled"), METHODS["grill"] | METHODS["fry"]),
    **dict.fromkeys(word_set("fried stir-fry sauteed seared"), METHODS["fry"]),
    **dict.fromkeys(word_set("cooker crock crockpot"), word_set("cooker")),
    **dict.fromkeys(word_set("stuffed"), word_set("stuff fill filling spoon stuffed roll")),
    **dict.fromkeys(
        word_set("frosting frosted glazed"), word_set("frosting frost glaze spread drizzle brush")
    ),
    **dict.fromkeys(word_set("cookies"), word_set("cookie cookies sheet sheets spoonfuls teaspoonfuls")),
    **dict.fromkeys(word_set("muffins cupcakes"), word_set("muffin cups liners")),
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


def unkept_promises(title: Iterable[str], steps: Sequence[object]) -> set[str]:
    """The words of a title that call for something that the steps' tokens lack."""
    return {word for word in title if word in _TITLES and _TITLES[word].isdisjoint(steps)}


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
