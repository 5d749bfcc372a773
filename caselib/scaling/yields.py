"""How many a recipe serves, or how many things it makes."""

import re
from typing import NamedTuple

from caselib.lines.amounts import split_amount
from caselib.lines.measures import Mix, Scales
from caselib.lines.units import MILLILITRES, PACKED, WEIGHED
from caselib.recipe import Recipe
from caselib.scaling.tables import SERVINGS, WHOLES
from ontologies.names import name_key, plural, singular

_IN_STEPS = re.compile(
    r"\b(?:(?:serves|feeds) (?:about )?(?P<serves>\w+)(?= ?[-–.(]| to \d| people|$)"
    r"|(?:among|between) (?P<among>\w+) (?:[\w-]+ ){0,2}(?:plates|bowls|glasses)"
    r"|(?<![\w,] )(?:makes|yields?):? (?:about )?(?P<makes>[^.()]{1,40}))",
    re.IGNORECASE,
)


class Yield(NamedTuple):
    """A `number` of `things`, such as "servings" or "cookies". An `estimated` one comes from the weight."""

    number: float
    things: str = "servings"
    estimated: bool = False


def yield_of(recipe: Recipe, scales: Scales) -> Yield:
    """What the recipe states, above its list or in a step; failing that, what its weight will feed."""
    if recipe.servings:
        return Yield(recipe.servings)
    said = (found for step in recipe.steps for found in _IN_STEPS.finditer(step))
    texts = (found["makes"] or f"{found['serves'] or found['among']} servings" for found in said)
    stated = next(filter(None, map(_counted, (recipe.makes, *texts))), None)
    return stated or Yield(estimated_servings(recipe, scales), estimated=True)


def estimated_servings(recipe: Recipe, scales: Scales) -> int:
    grams, usual = SERVINGS.get(recipe.kind or "", SERVINGS["other"])
    if recipe.kind == "drink":
        return max(1, round(Mix.of(list(map(scales.mix, recipe.ingredients))).volume / grams - 0.25))
    by_weight = sum(scales.grams(line, recipe.kind) for line in recipe.ingredients) / grams
    # Weights are rough and appetites differ, so the estimate leans towards what is usual.
    return max(1, round(float(by_weight ** (2 / 3) * usual ** (1 / 3))))


def _counted(text: str) -> Yield | None:
    """ "24 cookies" is so many portions, but "2 loaves" and "3 cups" are not."""
    quantity, unit, rest, *_ = split_amount(f"{text} .")
    things = re.split(r"[,(.]| of ", rest)[0].strip().lower() or unit
    if not quantity or unit in WEIGHED | PACKED or (unit in MILLILITRES and unit != "glass"):
        return None
    if not WHOLES.isdisjoint((name_key(things).rpartition(" ")[2], unit)) and quantity < 6:
        return None
    return Yield(quantity, plural(singular(things or "piece")))
