"""What a cook may prefer in a recipe. Each measure is higher for a recipe that has more of it."""

from collections.abc import Callable, Sequence

import numpy as np

from caselib.nutrition import nutrition
from cbr.cases.case import Case
from cbr.cases.tables import Dense, Floats, Sparse

_MINUTES_FOR_A_STEP, _MINUTES_FOR_A_LINE = 2, 1


def minutes(case: Case) -> float:
    """The recipe's own time, or else what its steps mention and a little for each step and line."""
    recipe = case.recipe
    if recipe.minutes:
        return recipe.minutes
    handling = _MINUTES_FOR_A_STEP * len(recipe.steps) + _MINUTES_FOR_A_LINE * len(recipe.ingredients)
    return sum(step.minutes for step in case.reading.steps) + handling


def _mean(score: str) -> Callable[[Case], float]:
    def measure(case: Case) -> float:
        # By the root of the share, since a little butter or saffron matters more than its weight.
        weights = {food: share**0.5 for food, share in case.shares.items()}
        scores = {food: getattr(case.scales.ontology.properties(food), score) for food in weights}
        total = sum(weights[food] * (0.5 if value is None else value) for food, value in scores.items())
        return float(total / (sum(weights.values()) or 1.0))

    return measure


TRAITS: dict[str, Callable[[Case], float]] = {
    "healthy": lambda case: nutrition(case.recipe, case.scales).healthiness,
    "quick": lambda case: -minutes(case),
    "cheap": _mean("cheap"),
    "sweet": _mean("sugar"),
    "strong": _mean("abv"),
}


def trait_measures(cases: Sequence[Case]) -> Floats:
    """A row for each case and a column for each of `TRAITS`."""
    return np.array([[measure(case) for measure in TRAITS.values()] for case in cases], float)


def trait_places(measures: Floats, kinds: Sparse, all_measures: Floats, all_kinds: Sparse) -> Dense:
    """Each case's place among all those of its kind, from 0 to 1: a quick stew is slower than any drink.

    For "quick", half of a dish's place is among all dishes, as a slow sandwich is quicker than any roast.
    """
    places = np.full(measures.shape[::-1], 0.5)
    for kind in (*kinds.names, None):
        ours, theirs = (
            table.holders(kind) if kind else np.flatnonzero(np.diff(table.offsets) == 0)
            for table in (kinds, all_kinds)
        )
        for trait in range(len(TRAITS)):
            places[trait, ours] = _places(measures[ours, trait], all_measures[theirs, trait])
    dishes, all_dishes = (~table.any_of(["drink"]) for table in (kinds, all_kinds))
    quick = list(TRAITS).index("quick")
    places[quick, dishes] += _places(measures[dishes, quick], all_measures[all_dishes, quick])
    places[quick, dishes] /= 2
    return Dense(dict(zip(TRAITS, places.round(3), strict=True)))


def _places(values: Floats, among: Floats) -> Floats:
    among = np.sort(among)
    ends = among.searchsorted(values, "left") + among.searchsorted(values, "right")
    return ends / (2 * len(among)) if len(among) else np.full(len(values), 0.5)
