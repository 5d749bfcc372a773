"""Checks a recipe against what a query means, with none of the adapter's code.

Avoids and diets are judged from the recipe's text, by the checker's own word lists. The ontology only says
what is a kind of what, for wants and pantries, and gives the numbers for a drink's balance.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from caselib import Recipe
from cbr.evaluation.allergens import breaking_avoid, breaking_diet
from ontologies import Ontology
from ontologies.names import name_key

_STAPLES = ("water", "tap water", "hot water", "ice", "ice cube", "crushed ice")
_PARTS = ("juice", "zest", "peel", "yolk", "white")
_MILLILITRES = {"ml": 1, "cl": 10, "dl": 100, "l": 1000, "oz": 30, "fl oz": 30, "part": 30, "shot": 40}
_MILLILITRES |= {"jigger": 45, "tsp": 5, "barspoon": 5, "tbsp": 15, "cup": 240, "splash": 10, "dash": 1}
_MILLILITRES |= {"pint": 473, "quart": 946, "gallon": 3785}
#: "2 (12 fluid ounce) cans", "1 750-ml bottle".
_PACK = re.compile(r"[\d/]+ \(?(\d*\.?\d+)[ -](?:fluid |fl )?(ounce|oz|ml|milliliter|liter)\b")
_PACK_UNITS = {"ounce": 30, "oz": 30, "ml": 1, "milliliter": 1, "liter": 1000}
#: "The consistency of egg whites" adds none.
_COMPARISON = re.compile(r"\b(?:consistency|size|texture) of (?:(?! (?:and|then|with) )[\w ])+")


def broken_promises(recipe: Recipe, query: Mapping[str, Any], ontology: Ontology) -> list[str]:
    """What is wrong with a recipe. The query may have want, avoid, have, missing, diets and kind."""
    foods = [line.food for line in recipe.ingredients]
    want = query.get("want", ())
    problems = [
        f"lacks {wanted}" for wanted in want if not any(ontology.is_a(food, wanted) for food in foods)
    ]
    if not recipe.steps or not all(line.text for line in recipe.ingredients):
        problems.append("has a blank")
    if query.get("kind", recipe.kind) != recipe.kind:
        problems.append(f"is a {recipe.kind}")
    lines, prose = [line.text for line in recipe.ingredients], [recipe.title, *_steps(recipe)]
    for avoided in query.get("avoid", ()):
        # Who wants lime and avoids citrus means no other citrus.
        spared = [each for each in want if ontology.is_a(each, avoided) and not ontology.is_a(avoided, each)]
        wanted = [
            line.text for line in recipe.ingredients if any(ontology.is_a(line.food, each) for each in spared)
        ]
        allowed = {word.removesuffix("s") for word in breaking_avoid(avoided, [*spared, *wanted], ())}
        words = dict.fromkeys(breaking_avoid(avoided, lines, prose))
        problems += [
            f"{word} breaks avoid {avoided}" for word in words if word.removesuffix("s") not in allowed
        ]
    for diet in query.get("diets", ()):
        problems += [f"{word} breaks {diet}" for word in dict.fromkeys(breaking_diet(diet, lines, prose))]
    if "have" in query and len(absent := _absent(recipe, query["have"], ontology)) > query.get("missing", 0):
        problems.append(f"not in the pantry: {', '.join(sorted(absent))}")
    return problems


def _absent(recipe: Recipe, pantry: Sequence[str], ontology: Ontology) -> set[str]:
    """The foods of the list, and those that the steps add, which the pantry cannot supply."""
    listed = [line.food for line in recipe.ingredients]
    # A step may call a listed food by its class or by a word of its line, or name a part of it.
    written = set(name_key(" ".join([*listed, *(line.text for line in recipe.ingredients)])).split())
    added = (
        name
        for step in _steps(recipe)
        for name, start, end in ontology.mentions(step)
        if written.isdisjoint(name_key(step[start:end]).split())
        and not any(_supplies(food, name, ontology) for food in listed)
    )
    owned = [*pantry, *_STAPLES]
    return {name for name in (*listed, *added) if not any(_supplies(own, name, ontology) for own in owned)}


def _steps(recipe: Recipe) -> list[str]:
    return [_COMPARISON.sub("", step) for step in recipe.steps]


def _supplies(own: str, name: str, ontology: Ontology) -> bool:
    parts = filter(None, (ontology.find(f"{own} {part}") for part in _PARTS))
    return any(ontology.is_a(food, name) for food in (own, *parts))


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
