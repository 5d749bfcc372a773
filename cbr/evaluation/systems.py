"""The systems that are compared. Each takes a query's keywords, and gives a case and its adaptation."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from caselib import Ingredient, Recipe
from cbr.errors import NoAnswerError
from cbr.query.query import Query
from cbr.reasoner import Reasoner
from ontologies import Ontology

BASELINE = "baseline"

System = Callable[[Mapping[str, Any]], tuple[Recipe, Recipe] | None]


def make_system(name: str, recipes: Sequence[Recipe], ontology: Ontology, *, keep: bool = True) -> System:
    """`name` is `BASELINE`, or what `--rules` takes."""
    if name == BASELINE:
        return Baseline(recipes, ontology)
    reasoner = Reasoner(recipes, ontology, name, keep=keep)

    def answer(query: Mapping[str, Any]) -> tuple[Recipe, Recipe] | None:
        try:
            (best,) = reasoner.answers(Query(**query))
        except NoAnswerError:
            return None
        return best.case, best.recipe

    return answer


class Baseline:
    """The case that breaks the fewest constraints, each offending food swapped for its nearest relative."""

    def __init__(self, recipes: Sequence[Recipe], ontology: Ontology) -> None:
        self._recipes, self._ontology = list(recipes), ontology
        self._stock = sorted({line.food for recipe in self._recipes for line in recipe.ingredients})

    def __call__(self, query: Mapping[str, Any]) -> tuple[Recipe, Recipe] | None:
        is_a, want = self._ontology.is_a, query.get("want", ())
        allowed = {food for food in self._stock if self._allows(query, food)}

        def faults(recipe: Recipe) -> tuple[list[str], list[str]]:
            foods = [line.food for line in recipe.ingredients]
            lacking = [wanted for wanted in want if not any(is_a(food, wanted) for food in foods)]
            return lacking, [food for food in foods if food not in allowed]

        case = recipe = min(self._recipes, key=lambda recipe: sum(map(len, faults(recipe))))
        for wanted in faults(case)[0]:
            free = [
                line.food for line in recipe.ingredients if not any(is_a(line.food, each) for each in want)
            ]
            if (old := nearest_relatives(wanted, free, self._ontology)) == []:
                return None
            recipe = _swapped(recipe, old[0], wanted)
        for food in faults(recipe)[1]:
            unused = sorted(allowed - {line.food for line in recipe.ingredients})
            if (new := nearest_relatives(food, unused, self._ontology)) == []:
                return None
            recipe = _swapped(recipe, food, new[0])
        return case, recipe

    def _allows(self, query: Mapping[str, Any], food: str) -> bool:
        ontology = self._ontology
        if not all(ontology.fits_diet(food, diet) for diet in query.get("diets", ())):
            return False
        if "have" in query and not any(
            ontology.is_a(own, food) for own in (*query["have"], "water", "ice cube")
        ):
            return False
        return food in query.get("want", ()) or not any(
            ontology.contains(food, each) for each in query.get("avoid", ())
        )


def nearest_relatives(food: str, others: Iterable[str], ontology: Ontology) -> list[str]:
    """Those of the others under the food's nearest class that has any, siblings first; in their order."""
    others = [other for other in others if other != food]
    families = (
        [other for other in others if other in ontology.kinds(general)]
        for general in ontology.ancestors(food)
    )
    return next(filter(None, families), [])


def _swapped(recipe: Recipe, old: str, new: str) -> Recipe:
    name = re.compile(re.escape(old), re.IGNORECASE)
    lines = (
        Ingredient(f"{line.quantity or ''} {line.unit} {new}".strip(), new, line.quantity, line.unit)
        if line.food == old
        else line
        for line in recipe.ingredients
    )
    steps = (name.sub(lambda _: new.lower(), step) for step in recipe.steps)
    return replace(
        recipe, title=name.sub(lambda _: new, recipe.title), ingredients=tuple(lines), steps=tuple(steps)
    )
