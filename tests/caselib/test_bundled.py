"""Checks of every bundled recipe. Each check is also shown a spoilt recipe, which it must refuse."""

import re
from collections import Counter
from dataclasses import replace

import pytest

from caselib import KINDS, bundled_library, parse_line
from ontologies.names import name_key, stems

RAW_BY_DESIGN = {
    "Beef Carpaccio",
    "Ceviche",
    "Gravlax",
    "Salmon Sushi Rolls",
    "Sashimi",
    "Steak Tartare",
    "Tuna Poke Bowl",
}

HEATS = re.compile(
    r"\b(?:bake|boil|brown|cook|fry|grill|poach|roast|scramble|sear|simmer|steam)\b"
    r"|until set|\bover [\w-]+ heat",
    re.IGNORECASE,
)
DONE = re.compile(r"cooked through|tender|\d °C (?:in|at)|pulls apart|falling|crisp|slides in")
OVEN = re.compile(r"\b(?:bake|roast|oven)\b[^.]* at (\d+) °C", re.IGNORECASE)
VESSEL = re.compile(r"\b(?:tins?|trays?|dish(?:es)?|casserole|ramekins|pan|foil)\b")
TIN = re.compile(
    r"\d cm (?:\w+ )?(?:tin|dish|pan)|\d g loaf tin|(?:-hole|madeleine|muffin) tin|ramekins|tray|casserole"
)
TIME = re.compile(r"(?<!the last )\b(\d+)(?: (\d)/(\d))? (minute|hour)")

# Weights are the test's own, so that a slip in the ontology's cannot hide one in a recipe.
GRAMS = {"g": 1, "kg": 1000, "ml": 1, "cl": 10, "l": 1000, "tbsp": 15, "tsp": 5, "pinch": 0.3}
SPOONED = {"Flour": 0.55, "Cocoa": 0.45, "Cornstarch": 0.55, "Yeast": 0.6, "Baking powder": 0.9, "Salt": 1.2}
EGGS = {"Egg": 50, "Egg yolk": 18, "Egg white": 32}
PARTS = {
    "flour": ["Flour", "Cornmeal", "Cornstarch", "Cocoa", "Rolled oat", "Tapioca starch"],
    "liquid": ["Water", "Milk", "Buttermilk", "Yogurt", "Sour cream", "Coffee", "Carrot", *EGGS],
    "fat": ["Butter", "Oil", "Lard"],
    "icing": ["Powdered sugar"],
    "sugar": ["Sugar", "Honey", "Golden syrup", "Molasses"],
    "salt": ["Salt"],
    "yeast": ["Yeast"],
    "powder": ["Baking powder"],
    "soda": ["Baking soda"],
}
# Baker's percentages: each part's weight for 100 of flour. A cake's fat includes its icing's.
RATIOS = {
    "yeast dough": {
        "liquid": (52, 135),
        "fat": (0, 60),
        "sugar": (0, 50),
        "salt": (1, 2.6),
        "yeast": (0.1, 2.5),
    },
    "quick bread": {"liquid": (35, 135), "fat": (0, 50), "sugar": (0, 100), "salt": (0, 2.6), "lift": (0, 9)},
    "masa dough": {"liquid": (120, 200), "salt": (0, 2.6)},
    "cake": {"liquid": (65, 220), "fat": (30, 155), "sugar": (60, 130), "salt": (0, 1.5), "lift": (0, 9)},
    "sponge": {"liquid": (75, 320), "fat": (0, 105), "sugar": (85, 245)},
    "pastry": {"fat": (33, 65), "salt": (0, 3.5)},
    "cookie": {"liquid": (0, 50), "fat": (30, 85), "sugar": (25, 125), "salt": (0, 1.5), "lift": (0, 7)},
}


@pytest.fixture(scope="module")
def recipes(ontology):
    return {recipe.title: recipe for recipe in bundled_library(ontology)}


def is_any(food, classes, ontology):
    return any(ontology.is_a(food, each) for each in classes)


def names(step, line, ontology):
    """Whether the step calls the line's food by words of the line itself."""
    return any(
        is_word_for(step[start:end], food, line, ontology) for food, start, end in ontology.names_in(step)
    )


def is_word_for(words, food, line, ontology):
    is_last_word = name_key(line.text.split(",")[0]).endswith(name_key(words))
    return stems(words) <= stems(line.text) and (is_last_word or ontology.is_a(line.food, food))


def unclear_lines(recipe, ontology):
    foods = Counter(line.food for line in recipe.ingredients)
    for line in recipe.ingredients:
        if ontology.find(line.food) is None or ontology.is_group(line.food) or line.unknown:
            yield f"{line.text}: not a known food {line.unknown or ''}"
        elif not line.quantity or line.optional or line.also or foods[line.food] > 1:
            yield f"{line.text}: not one food, listed once, with an amount {line.also or ''}"


def unused_lines(recipe, ontology):
    for line in recipe.ingredients:
        if not any(names(step, line, ontology) for step in recipe.steps):
            yield f"{line.text}: in no step"


def unlisted_foods(recipe, ontology):
    for step in recipe.steps:
        for food, start, end in ontology.mentions(step):
            # Water is free, and a step may say "the vegetables", or "the yolks" of eggs.
            if not ontology.is_a(food, "Water") and not any(
                ontology.is_a(line.food, food)
                or is_word_for(step[start:end], food, line, ontology)
                or (line.food == "Egg" and food in EGGS)
                for line in recipe.ingredients
            ):
                yield f"{step[start:end]}: not listed"
        if amount := re.search(r"\d (?:g|kg|ml|cl|l|tbsp|tsp)\b(?! loaf)", step):
            yield f"{amount[0]}: an amount in a step would not be scaled"


def raw_foods(recipe, ontology):
    ready = ["Cured meat", "Smoked and dried fish", "Anchovy", "Dried shrimp", "Roe", "Surimi"]
    for line in recipe.ingredients:
        is_ready = is_any(line.food, ready, ontology) and not re.search("bacon|sausage|uncooked", line.text)
        if (
            is_any(line.food, ["Meat", "Seafood", *EGGS], ontology)
            and not (is_ready or re.search(r"\b(?:cooked|canned|pasteurised)", line.text))
            and recipe.title not in RAW_BY_DESIGN
        ):
            first = next((at for at, step in enumerate(recipe.steps) if names(step, line, ontology)), 0)
            rest = " ".join(recipe.steps[first:])
            if not HEATS.search(rest):
                yield f"{line.text}: never cooked"
            elif (
                is_any(line.food, ["Poultry", "Pork"], ontology)
                and not DONE.search(rest)
                and minutes(rest) < 30
            ):
                yield f"{line.text}: cooked briefly, with no sign of doneness"


def minutes(text):
    return sum(
        (int(whole) + int(above or 0) / int(below or 1)) * (60 if unit == "hour" else 1)
        for whole, above, below, unit in TIME.findall(text)
    )


def wrong_times(recipe, ontology):
    stated = minutes(" ".join(step for step in recipe.steps if not step.startswith("Meanwhile")))
    if recipe.minutes < stated:
        yield f"its steps take {stated:g} minutes, not {recipe.minutes:g}"


def vague_ovens(recipe, ontology):
    text = " ".join(recipe.steps)
    if re.search(r"\b(?:bake|roast)\b(?! beef)", text, re.IGNORECASE):
        heats = list(map(int, OVEN.findall(text)))
        if not heats or not all(100 <= heat <= 250 for heat in heats):
            yield "no oven, or an odd one"
        if not (TIN if family(recipe, ontology) else VESSEL).search(text):
            yield "no tin"


def weights(recipe, ontology):
    found = dict.fromkeys(PARTS, 0.0)
    for line in recipe.ingredients:
        part = next((part for part, classes in PARTS.items() if is_any(line.food, classes, ontology)), None)
        # What a dough is fried in, filled with or topped with is no part of it.
        if part and ", for " not in line.text:
            density = next((value for food, value in SPOONED.items() if ontology.is_a(line.food, food)), 1)
            each = EGGS.get(line.food) or GRAMS[line.unit] * (density if line.unit in ("tbsp", "tsp") else 1)
            found[part] += line.quantity * each
    # Soda lifts about three times as much as baking powder.
    return found | {"lift": found["powder"] + 3 * found["soda"], "sugar": found["sugar"] or found["icing"]}


def family(recipe, ontology):
    """Which table of ratios a recipe answers to, if any."""
    text = " ".join(recipe.steps)
    if re.search(r"into the flour.*\b(?:Bind|Knead briefly)", text):
        return "pastry"
    if recipe.kind not in ("bread", "dessert") and not re.search(r"Knead.* yeast", text):
        return None
    parts = weights(recipe, ontology)
    if parts["flour"] < 100:
        return None
    if parts["yeast"]:
        return "yeast dough"
    if recipe.kind == "bread":
        return "masa dough" if ontology.is_a(recipe.ingredients[0].food, "Corn flour") else "quick bread"
    if re.search("skewer|springy", text):
        return "cake" if parts["lift"] and parts["fat"] else "sponge"
    return "cookie" if "on lined trays" in text or recipe.title == "Shortbread" else None


def odd_ratios(recipe, ontology):
    if name := family(recipe, ontology):
        parts = weights(recipe, ontology)
        for part, (least, most) in RATIOS[name].items():
            if not least <= (share := 100 * parts[part] / parts["flour"]) <= most:
                yield f"{part} is {share:.1f}% of the flour; a {name} has {least} to {most}"


CHECKS = [unclear_lines, unused_lines, unlisted_foods, raw_foods, wrong_times, vague_ovens, odd_ratios]


@pytest.mark.parametrize("check", CHECKS)
def test_every_recipe_passes(recipes, ontology, check):
    assert [
        f"{title}: {fault}" for title, recipe in recipes.items() for fault in check(recipe, ontology)
    ] == []


@pytest.mark.parametrize(
    ("check", "title", "old", "new"),
    [
        (unclear_lines, "Lasagne", "600 g ground beef", "600 g zorblax"),
        (unclear_lines, "Lasagne", "60 g butter", "60 g butter or lard"),
        (unused_lines, "Lasagne", " and nutmeg", ""),
        (unused_lines, "Chicken Marsala", "Marsala and stock", "Marsala"),
        (unlisted_foods, "Lasagne", "with the Parmesan", "with the Parmesan and pine nuts"),
        (raw_foods, "Tiramisu", "pasteurised ", ""),
        (raw_foods, "Chicken Piccata", ", until cooked through", ""),
        (wrong_times, "Lasagne", "45 minutes", "4 hours"),
        (vague_ovens, "Pound Cake", " at 165 °C", ""),
        (vague_ovens, "Pound Cake", "900 g loaf ", ""),
        (odd_ratios, "Pound Cake", "1 tsp baking powder", "3 tbsp baking powder"),
        (odd_ratios, "White Bread", "320 ml", "120 ml"),
        (odd_ratios, "Apple Pie", "210 g cold", "50 g cold"),
        (odd_ratios, "Swiss Roll", "4 eggs", "1 egg"),
        (odd_ratios, "Shortbread", "200 g butter", "20 g butter"),
    ],
)
def test_a_spoilt_recipe_fails(recipes, ontology, check, title, old, new):
    recipe = recipes[title]
    lines = tuple(parse_line(line.text.replace(old, new), ontology) for line in recipe.ingredients)
    spoilt = replace(recipe, ingredients=lines, steps=tuple(step.replace(old, new) for step in recipe.steps))
    assert list(check(spoilt, ontology))


def test_what_is_eaten_raw_says_so(recipes):
    assert all("eaten raw" in recipes[title].steps[-1] for title in RAW_BY_DESIGN)


def test_there_are_600_dishes_and_200_drinks(recipes):
    kinds = Counter(recipe.kind for recipe in recipes.values())
    assert kinds.pop("drink") >= 200
    assert kinds.total() >= 600
    assert set(kinds) == set(KINDS) - {"drink", "other"}


def test_every_recipe_has_its_details_and_names_of_its_own(ontology):
    recipes = bundled_library(ontology)
    assert all(each.kind in KINDS and each.cuisine and each.servings and each.steps for each in recipes)
    keys = Counter(name_key(name) for each in recipes for name in (each.title, *each.other_names))
    assert [key for key, count in keys.items() if count > 1] == []


def test_the_recipes_of_the_first_release_keep_the_ids_that_stored_verdicts_name(recipes):
    numbered = [recipe for recipe in recipes.values() if recipe.id.isdecimal()]
    assert (len(numbered), recipes["Negroni"].id, recipes["Banana Bread"].id) == (195, "1", "75")
