"""What a cook may prefer in a recipe. Each measure is higher for a recipe that has more of it."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

from cbr.cases import Case
from cbr.predicates import Row

_DURATION = re.compile(r"\b(\d{1,3}|an?|one|two|three) (min|hour|day|week)|\bovernight\b", re.IGNORECASE)
_MINUTES = {"min": 1, "hour": 60, "day": 1440, "week": 10080}
_COUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3}
_MINUTES_FOR_A_STEP, _MINUTES_FOR_A_LINE, _MINUTES_IN_A_NIGHT = 2, 1, 480


def minutes(case: Case) -> float:
    """The recipe's own time, or else what its steps mention and a little for each step and line."""
    recipe = case.recipe
    if recipe.minutes:
        return recipe.minutes
    waits = (
        (_COUNTS.get(count.lower()) or int(count)) * _MINUTES[unit.lower()] if count else _MINUTES_IN_A_NIGHT
        for step in recipe.steps
        for count, unit in _DURATION.findall(step)
    )
    handling = _MINUTES_FOR_A_STEP * len(recipe.steps) + _MINUTES_FOR_A_LINE * len(recipe.ingredients)
    return sum(waits) + handling


def _mean(score: str) -> Callable[[Case], float]:
    def measure(case: Case) -> float:
        # By the root of the share, since a little butter or saffron matters more than its weight.
        weights = {food: share**0.5 for food, share in case.shares.items()}
        scores = {food: getattr(case.scales.ontology.properties(food), score) for food in weights}
        total = sum(weights[food] * (0.5 if value is None else value) for food, value in scores.items())
        return float(total / (sum(weights.values()) or 1.0))

    return measure


_TRAITS: dict[str, Callable[[Case], float]] = {
    "healthy": _mean("healthy"),
    "quick": lambda case: -minutes(case),
    "cheap": _mean("cheap"),
    "sweet": _mean("sugar"),
    "strong": _mean("abv"),
}


def trait_ranges(cases: Sequence[Case]) -> dict[str, list[float]]:
    """For each trait and kind, the cases' values in order."""
    ranges = defaultdict(list)
    for trait, measure in _TRAITS.items():
        for case in cases:
            ranges[f"{trait} {case.kind}"].append(measure(case))
    return {name: sorted(values) for name, values in ranges.items()}


def trait_rows(cases: Sequence[Case], ranges: Mapping[str, Sequence[float]]) -> Iterator[Row]:
    """Each case's place in the range of its kind, from 0 to 1: a quick stew is slower than any drink."""
    for trait, measure in _TRAITS.items():
        for case in cases:
            value = measure(case)
            others = ranges.get(f"{trait} {case.kind}", [value])
            place = (bisect_left(others, value) + bisect_right(others, value)) / (2 * len(others))
            yield case.key, trait, round(place, 3)
