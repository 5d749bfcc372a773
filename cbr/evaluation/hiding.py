"""Leave one out: hide a recipe, ask with two or three of its foods, and compare the answer with it."""

import random
from collections.abc import Sequence
from statistics import fmean

from caselib import Recipe
from cbr.evaluation.queries import linked_foods
from cbr.evaluation.systems import make_system
from ontologies import Ontology

_QUERIES_FOR_EACH = 2


def measure_hiding(
    name: str, recipes: Sequence[Recipe], ontology: Ontology, count: int, seed: int
) -> dict[str, float]:
    """The mean Jaccard overlap of foods, water and ice aside, over `count` hidden recipes. No answer is 0.

    Everything is worked out afresh without the hidden recipe, the library's co-occurrence included.
    """
    chance, recipes = random.Random(seed), list(recipes)
    free = ontology.kinds("ice") | {ontology.find(name) for name in ("water", "ice cube", "crushed ice")}

    def foods_of(recipe: Recipe) -> list[str]:
        return [food for food in linked_foods(recipe, ontology) if food not in free]

    eligible = [position for position, recipe in enumerate(recipes) if len(foods_of(recipe)) >= 3]
    overlaps, unasked = [], []
    for position in chance.sample(eligible, min(count, len(eligible))):
        system = make_system(name, recipes[:position] + recipes[position + 1 :], ontology, keep=False)
        hidden = foods_of(recipes[position])
        for _ in range(_QUERIES_FOR_EACH):
            want = chance.sample(hidden, chance.randint(2, min(3, len(hidden) - 1)))
            answer = system({"want": tuple(want)})
            found = set(foods_of(answer[1])) if answer else set()
            overlaps.append(_jaccard(found, set(hidden)))
            unasked.append(_jaccard(found.difference(want), set(hidden).difference(want)))
    return {
        "queries": len(overlaps),
        "overlap": fmean(overlaps),
        "overlap of the foods not asked for": fmean(unasked),
    }


def _jaccard(first: set[str], second: set[str]) -> float:
    return len(first & second) / len(first | second)
