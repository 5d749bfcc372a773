"""A recipe's nutrients, added up from its lines and the ontology's figures."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from caselib.lines.measures import Scales, stated_size
from caselib.recipe import Ingredient, Recipe
from ontologies import Ontology

CALORIE_LEVELS = ("low", "medium", "high")
#: With less of a recipe covered than this, its figures say too little to be shown or acted on.
LEAST_COVERED = 0.7

#: The properties that are added up, in the order of the fields of `Nutrition`.
_NUTRIENTS = ("energy", "protein", "fat", "carbohydrate", "fiber", "sodium", "sugar", "abv")
#: Kilocalories a serving at which the levels change. They cut Food.com's recipes into near thirds.
_MEDIUM, _HIGH = 215, 430
#: For `healthiness`: how much of each nutrient in 100 g makes a point, and the most points that it can give.
#: The steps follow the UK's nutrient profiling model, which has saturated fat and no alcohol.
_POINTS = {"energy": (80, -10), "sugar": (4.5, -10), "fat": (3, -10), "sodium": (0.09, -10)}
_POINTS |= {"fiber": (0.9, 5), "protein": (1.6, 5), "alcohol": (1, -10)}
#: What the part of a recipe that is not covered is taken to score: about the median of real recipes.
_USUAL_POINTS = -4.0
#: In grams.
_USUAL_SERVING = 200

_WORD = re.compile(r"[^\W\d_]+")


class Nutrition(NamedTuple):
    """What the covered lines put into a serving: kilocalories, millilitres of alcohol, and else grams.

    Attributes:
        weight: The grams of those lines.
        covered: Their share of the recipe's weight, water aside. The others lack an amount or figures.
        servings: How many servings the recipe makes. If that is not known, the figures are for all of it.
    """

    energy: float
    protein: float
    fat: float
    carbohydrate: float
    fiber: float
    sodium: float
    sugar: float
    alcohol: float
    weight: float
    covered: float
    servings: float | None

    def worded(self) -> dict[str, str]:
        """The six nutrients that a label shows, each rounded and with its unit."""
        grams = {
            "protein": self.protein,
            "fat": self.fat,
            "carbohydrate": self.carbohydrate,
            "fibre": self.fiber,
        }
        return {
            "energy": f"{self.energy:,.0f} kcal",
            **{name: f"{amount:,.0f} g" for name, amount in grams.items()},
            "sodium": f"{round(1000 * self.sodium, -1):,.0f} mg",
        }

    @property
    def level(self) -> str | None:
        """One of `CALORIE_LEVELS`, or None if too little is known."""
        return calorie_level(self.energy) if self.servings and self.covered >= LEAST_COVERED else None

    @property
    def healthiness(self) -> float:
        """Points for fibre and protein, less points for energy, sugar, fat, sodium and alcohol.

        Half are for what 100 g holds, and half for what a serving holds beside one of the usual size.
        """
        in_100_g = 100 / self.weight if self.weight else 0.0
        in_a_serving = 100 / _USUAL_SERVING if self.servings else in_100_g
        points = sum(
            most * min(1.0, share * float(getattr(self, name)) / step / abs(most)) / 2
            for name, (step, most) in _POINTS.items()
            for share in (in_100_g, in_a_serving)
        )
        return self.covered * points + (1 - self.covered) * _USUAL_POINTS


class _Rule(NamedTuple):
    """An entry of `eaten.toml`."""

    words: frozenset[str]
    remarks: frozenset[str]
    unless: frozenset[str]
    factors: dict[str, float]


def calorie_level(kilocalories: float) -> str:
    """The level of a serving."""
    return CALORIE_LEVELS[(kilocalories >= _MEDIUM) + (kilocalories >= _HIGH)]


def nutrition(recipe: Recipe, scales: Scales) -> Nutrition:
    """The nutrients of a serving. Optional lines, and seasonings with no amount, are left out."""
    totals, weight, known, missed = [0.0] * len(_NUTRIENTS), 0.0, 0.0, 0.0
    for line in recipe.ingredients:
        if not line.food or line.optional:
            continue
        job, grams = scales.jobs.of(line.food), scales.grams(line, recipe.kind)
        in_100_g, rules = _figures(line.food, scales.ontology)
        is_weighed = line.quantity is not None and (
            line.unit or scales.ontology.properties(line.food).piece or stated_size(line)
        )
        if job.name == "ice" or (not is_weighed and (job.optional or job.name == "water")):
            continue
        if not is_weighed or in_100_g is None:
            missed += grams
            continue
        if line.most and line.quantity:
            grams *= (line.quantity + line.most) / 2 / line.quantity
        eaten = grams
        for factor in _factors(line, rules) if rules else ():
            eaten *= factor
        totals = [total + amount * eaten / 100 for total, amount in zip(totals, in_100_g, strict=True)]
        weight += grams
        known += 0 if job.name == "water" else grams
    served = (total / (recipe.servings or 1) for total in (*totals, weight))
    return Nutrition._make([*served, known / (known + missed) if known else 0.0, recipe.servings])


@lru_cache(maxsize=1 << 13)
def _figures(food: str, ontology: Ontology) -> tuple[list[float] | None, list[tuple[_Rule, float]]]:
    """A food's nutrients in 100 g, if known, and the rules that may apply to it with their factors."""
    known = ontology.properties(food)
    lineage = (food, *ontology.ancestors(food))
    nearest = ((rule, next((name for name in lineage if name in rule.factors), "")) for rule in _rules())
    in_100_g = None if known.energy is None else [getattr(known, name) or 0.0 for name in _NUTRIENTS]
    return in_100_g, [(rule, rule.factors[name]) for rule, name in nearest if name]


def _factors(line: Ingredient, rules: list[tuple[_Rule, float]]) -> Iterator[float]:
    text = line.text.lower()
    # "200 g rice, cooked" is weighed dry, and "200 g cooked rice" is not.
    head, words = _WORD.findall(text.partition(",")[0]), _WORD.findall(text)
    for rule, factor in rules:
        is_named = not rule.words.isdisjoint(head) or not rule.remarks.isdisjoint(words)
        if (is_named or not (rule.words or rule.remarks)) and rule.unless.isdisjoint(words):
            yield factor


@cache
def _rules() -> list[_Rule]:
    entries = tomllib.loads((Path(__file__).parent / "data" / "eaten.toml").read_text(encoding="utf-8"))
    return [
        _Rule._make([*(frozenset(entry.get(key, "").split()) for key in _Rule._fields[:3]), entry["factors"]])
        for entry in entries.values()
    ]
