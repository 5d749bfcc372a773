"""What other recipes do with a food: how like this one they are, and how much of it they use."""

import math
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from statistics import median_low
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from caselib import Ingredient
from cbr.cases.base import CaseBase
from cbr.cases.case import Case

#: Of the recipes that have a food, so many are compared with a case.
_MOST_COMPARED = 400
#: A usual amount is the median of so many recipes.
_ENOUGH_TO_JUDGE = 25
#: What is left of the likeness of two recipes of different kinds.
_ACROSS_KINDS = 0.75


class Precedent(NamedTuple):
    """The recipe with a food that is most like a case in its other foods. `likeness` is from 0 to 1."""

    case: Case
    food: str
    likeness: float


class _Holders(NamedTuple):
    """Recipes that have one food: a row of `vectors` for each, and a column for each food and job."""

    positions: NDArray[np.intp]
    columns: dict[str, int]
    vectors: NDArray[np.float32]
    kinds: NDArray[np.str_]


class Precedents:
    """Recipes are compared by their foods and jobs: a cosine, in which a rare one counts for more."""

    def __init__(self, base: CaseBase) -> None:
        self._base = base
        self._holders, self.usual = lru_cache(1024)(self._find_holders), cache(self._usual)

    def nearest(self, case: Case, food: str) -> Precedent | None:
        """None if no recipe has the food or a kind of it."""
        if (self, food) not in case.memo:
            case.memo[self, food] = self._nearest(case, food)
        found: Precedent | None = case.memo[self, food]
        return found

    def _nearest(self, case: Case, food: str) -> Precedent | None:
        known = self._base.experience
        positions, columns, vectors, kinds = self._holders(food)
        if not len(positions):
            return None
        shared = {
            columns[name]: value for name, value in self._vector(case.foods, food).items() if name in columns
        }
        likeness = vectors[:, list(shared)] @ np.array(list(shared.values()), np.float32)
        likeness *= np.where(kinds == str(case.kind), 1, _ACROSS_KINDS)
        # A drink says nothing of what suits a dish, nor a dish of a drink.
        likeness[(kinds == "drink") != (case.kind == "drink")] = 0
        best = known.cases[int(positions[likeness.argmax()])]
        used = next(each for each in best.foods if known.ontology.is_a(each, food))
        return Precedent(best, used, round(float(likeness.max()), 3))

    def _usual(self, food: str, kind: str | None) -> Ingredient | None:
        """How much of a food goes into one recipe of this kind: as its job says, or else as recipes do."""
        known = self._base.experience
        if usual := known.jobs.of(food).add.get(kind or ""):
            quantity, _, unit = usual.partition(" ")
            return Ingredient("", food, float(quantity), unit)
        holders = known.foods.holders(food)
        holders = holders[known.is_of_kind(kind)[holders]][: _ENOUGH_TO_JUDGE if kind else 0]
        lines = [
            (known.scales.grams(line, kind) / case.servings, position, line, case.servings)
            for position in holders.tolist()
            for case in [known.cases[position]]
            for line in case.lines(food)[:1]
        ]
        if not lines:
            return None
        _, _, line, servings = median_low(lines)
        if not line.unit and known.jobs.of(food).form != "counted":
            return Ingredient("", food)
        size = known.cookery.course(kind).serves / servings
        return Ingredient("", food, line.quantity and line.quantity * size, line.unit)

    def _find_holders(self, food: str) -> _Holders:
        known = self._base.experience
        positions = np.flatnonzero(known.foods.any_of(known.ontology.kinds(food)))
        positions = positions[:: max(1, len(positions) // _MOST_COMPARED)]
        rows = [self._vector(known.foods.of_case(position), food) for position in positions.tolist()]
        columns = {name: at for at, name in enumerate(dict.fromkeys(name for row in rows for name in row))}
        vectors = np.zeros((len(rows), len(columns)), np.float32)
        for vector, row in zip(vectors, rows, strict=True):
            vector[[columns[name] for name in row]] = list(row.values())
        return _Holders(positions, columns, vectors, self._kinds[positions])

    def _vector(self, foods: Iterable[str], apart: str) -> dict[str, float]:
        """The recipe's foods and jobs at unit length, less those with the job of the food in question."""
        job_of, rarities = self._base.jobs.of, self._rarities
        others = [food for food in foods if job_of(food).name != job_of(apart).name]
        names = (*others, *(f"job: {job_of(food).name}" for food in others))
        weights = {name: rarities[name] for name in names if name in rarities}
        length = math.hypot(*weights.values())
        return {name: weight / length for name, weight in weights.items()}

    @cached_property
    def _rarities(self) -> dict[str, float]:
        known = self._base.experience
        uses = {food: len(holders) for food, holders in known.stock.items()}
        uses |= {f"job: {job}": sum(map(uses.__getitem__, foods)) for job, foods in known.doers.items()}
        return {name: math.log(1 + len(known.cases) / count) ** 0.5 for name, count in uses.items()}

    @cached_property
    def _kinds(self) -> NDArray[np.str_]:
        return np.array(list(map(str, self._base.experience.library.kinds)))
