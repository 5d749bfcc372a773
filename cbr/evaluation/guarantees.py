"""Seeded queries over some libraries: promises kept, queries answered, drinks in balance, and time."""

import time
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from caselib import Recipe
from cbr.evaluation.checker import broken_promises, drink_levels
from cbr.evaluation.queries import seeded_queries
from cbr.evaluation.systems import make_system
from ontologies import Ontology

_TOLERANCE = 0.15
#: 15% of next to nothing cannot be tasted: the looser count allows 15% of these in its place.
_TRACES = (1.0, 1.0, 0.05)
_WARM_UP = 20


def measure_guarantees(
    name: str, libraries: Sequence[Sequence[Recipe]], ontology: Ontology, count: int, seed: int
) -> dict[str, float]:
    """Half of the queries go to the first library, on which they are timed, and the others share the rest."""
    tally: Counter[str] = Counter()
    seconds = []
    rest = count // 2 // max(1, len(libraries) - 1)
    for position, recipes in enumerate(libraries):
        system = make_system(name, recipes, ontology)
        share = rest if position else count - rest * (len(libraries) - 1)
        for query in seeded_queries(recipes, ontology, min(share, _WARM_UP) * (not position), seed - 1):
            system(query)
        for query in seeded_queries(recipes, ontology, share, seed):
            started = time.perf_counter()
            answer = system(query)
            seconds += [time.perf_counter() - started] * (not position)
            tally.update(_outcomes(query, answer, ontology))

    def percent(part: str, whole: str) -> float:
        return 100 * tally[part] / (tally[whole] or 1)

    return {
        "queries": count,
        "answers that break a guarantee": tally["broken"],
        "want/avoid queries answered, %": percent("plain answered", "plain"),
        "diet queries answered, %": percent("diet answered", "diet"),
        "pantry queries answered, %": percent("pantry answered", "pantry"),
        "adapted drinks": tally["drink"],
        "drinks within 15%, %": percent("balanced", "drink"),
        "the same, traces aside, %": percent("nearly balanced", "drink"),
        "median, ms": 1000 * float(np.median(seconds)),
        "99th percentile, ms": 1000 * float(np.percentile(seconds, 99)),
    }


def _outcomes(
    query: Mapping[str, Any], answer: tuple[Recipe, Recipe] | None, ontology: Ontology
) -> list[str]:
    sort = "pantry" if "have" in query else "diet" if "diets" in query else "plain"
    if answer is None:
        return [sort]
    case, recipe = answer
    outcomes = [sort, f"{sort} answered"] + ["broken"] * bool(broken_promises(recipe, query, ontology))
    is_adapted_drink = case.kind == "drink" and case.ingredients != recipe.ingredients
    before = drink_levels(case, ontology) if is_adapted_drink else None
    if before:
        after = drink_levels(recipe, ontology) or (0.0, 0.0, 0.0)
        first = 1 if "no alcohol" in query.get("diets", ()) else 0
        levels = list(zip(before, after, _TRACES, strict=True))[first:]
        outcomes.append("drink")
        if all(abs(new - old) <= _TOLERANCE * old + 1e-9 for old, new, _ in levels):
            outcomes.append("balanced")
        if all(abs(new - old) <= _TOLERANCE * max(old, trace) for old, new, trace in levels):
            outcomes.append("nearly balanced")
    return outcomes
