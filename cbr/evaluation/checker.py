"""Checks a recipe against what a query means. It shares no code with the adapter: only the ontology."""

import re
from collections.abc import Mapping
from typing import Any

from caselib import Recipe
from ontologies import Ontology

_STAPLES = ("water", "tap water", "hot water", "ice", "ice cube", "crushed ice")
_MILLILITRES = {"ml": 1, "cl": 10, "dl": 100, "l": 1000, "oz": 30, "fl oz": 30, "part": 30, "shot": 40}
_MILLILITRES |= {"jigger": 45, "tsp": 5, "barspoon": 5, "tbsp": 15, "cup": 240, "splash": 10, "dash": 1}
_MILLILITRES |= {"pint": 473, "quart": 946, "gallon": 3785}
#: "2 (12 fluid ounce) cans", "1 750-ml bottle".
_PACK = re.compile(r"[\d/]+ \(?(\d*\.?\d+)[ -](?:fluid |fl )?(ounce|oz|ml|milliliter|liter)\b")
_PACK_UNITS = {"ounce": 30, "oz": 30, "ml": 1, "milliliter": 1, "liter": 1000}


def broken_promises(recipe: Recipe, query: Mapping[str, Any], ontology: Ontology) -> list[str]:
    """What is wrong with a recipe. The query may have want, avoid, have, missing, diets and kind."""
    foods = [line.food for line in recipe.ingredients]
    in_lines = [food for line in recipe.ingredients for food in line.also]
    in_steps = [mention.food for step in recipe.steps for mention in ontology.mentions(step)]
    in_title = [mention.food for mention in ontology.mentions(recipe.title)]
    # A step may call listed foods by their class; anything else that it names counts as an ingredient.
    added = [name for name in in_steps if not any(ontology.is_a(food, name) for food in foods)]
    want = query.get("want", ())

    problems = [
        f"lacks {wanted}" for wanted in want if not any(ontology.is_a(food, wanted) for food in foods)
    ]
    if not recipe.steps or not all(line.text for line in recipe.ingredients):
        problems.append("has a blank")
    if query.get("kind", recipe.kind) != recipe.kind:
        problems.append(f"is a {recipe.kind}")
    for avoided in query.get("avoid", ()):
        spared = [
            each for each in want if ontology.contains(each, avoided) and not ontology.is_a(avoided, each)
        ]
        for name in foods + in_lines + in_steps + in_title:
            if ontology.contains(name, avoided) and not any(ontology.is_a(name, each) for each in spared):
                problems.append(f"{name} breaks avoid {avoided}")
    for diet in query.get("diets", ()):
        problems += [
            f"{name} breaks {diet}" for name in foods + in_lines + added if not ontology.fits_diet(name, diet)
        ]
    if "have" in query:
        staples = set(map(ontology.find, _STAPLES))
        # "The lemon juice" asks for nothing more when the list has lemons, nor the reverse.
        extra = [name for name in added if not any(_akin(name, food, ontology) for food in foods)]
        parts = (
            f"{own} {part}" for own in query["have"] for part in ("juice", "zest", "peel", "yolk", "white")
        )
        owned = [*query["have"], *filter(None, map(ontology.find, parts))]
        absent = {
            name
            for name in foods + extra
            if name not in staples and not any(ontology.is_a(own, name) for own in owned)
        }
        if len(absent) > query.get("missing", 0):
            problems.append(f"not in the pantry: {', '.join(sorted(absent))}")
    return problems


def drink_levels(drink: Recipe, ontology: Ontology) -> tuple[float, float, float] | None:
    """Strength (%), and sugar and acid (g in 100 ml), of a drink's measured lines; None if it has none."""
    total = alcohol = sugar = acid = 0.0
    for line in drink.ingredients:
        known = ontology.properties(line.food)
        if not line.quantity or any(
            ontology.is_a(line.food, ice) for ice in ("ice", "ice cube", "crushed ice")
        ):
            continue
        if line.unit in _MILLILITRES:
            volume = line.quantity * _MILLILITRES[line.unit]
            grams = volume * (known.density or 1)
        elif pack := _PACK.match(line.text):
            volume = grams = line.quantity * float(pack[1]) * _PACK_UNITS[pack[2]]
        elif not line.unit and known.juice and (juice := ontology.find(f"{line.food} juice")):
            volume = grams = line.quantity * known.juice
            known = ontology.properties(juice)
        else:
            volume = grams = line.quantity * {"g": 1, "kg": 1000, "": known.piece or 0}.get(line.unit, 0)
        total += volume
        alcohol += volume * (known.abv or 0)
        sugar += grams * (known.sugar or 0)
        acid += grams * (known.acid or 0)
    return (alcohol / total, sugar / total, acid / total) if total else None


def _akin(name: str, food: str, ontology: Ontology) -> bool:
    if food.lower().endswith(f" {name.lower()}"):
        return True
    return ontology.contains(food, name) or (ontology.contains(name, food) and not ontology.is_a(name, food))
