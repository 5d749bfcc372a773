"""The facts about foods that no query changes. Only those that a rule file names are ever computed."""

from collections.abc import Callable, Iterable
from typing import Any

from cbr.cases.base import CaseBase
from cbr.cases.similarity import named_like, tastes_like
from cbr.cases.tables import Fact


def singles(names: Iterable[str]) -> list[Fact]:
    return list(zip(names))


def _by_food(score: str) -> Callable[[CaseBase], Iterable[Fact]]:
    def rows(base: CaseBase) -> Iterable[Fact]:
        scores = ((food, getattr(base.ontology.properties(food), score)) for food in base.ontology.foods)
        return [(food, 0.5 if value is None else value) for food, value in scores]

    return rows


def _squeezes(base: CaseBase) -> Iterable[Fact]:
    return [(fruit, juice) for fruit in base.ontology.foods if (juice := base.scales.juice_of(fruit))]


def _clashes(base: CaseBase) -> Iterable[Fact]:
    listed = [
        (job.name, other, kind) for job in base.jobs for kind, jobs in job.clashes.items() for other in jobs
    ]
    return dict.fromkeys([*listed, *((other, job, kind) for job, other, kind in listed)])


FIXED_FACTS: dict[str, Callable[[CaseBase], Iterable[Fact]]] = {
    "INGGENERALIZES": lambda base: base.ontology.generalizations(),
    "JOB": lambda base: [(food, job) for food in base.ontology.foods if (job := base.jobs.of(food).name)],
    "STANDSIN": lambda base: [(job.name, other) for job in base.jobs for other in job.replaces],
    "CLASHES": _clashes,
    "SQUEEZES": _squeezes,
    "STAPLE": lambda base: singles(base.jobs.staples),
    "ADDABLE": lambda base: [(food, kind) for food in base.ontology.foods for kind in base.jobs.of(food).add],
    "INGROUP": lambda base: [
        (job, group) for group, jobs in base.cookery.table("groups").items() for job in jobs
    ],
    "MEATLESS": lambda base: singles(
        food for food in base.ontology.foods if base.ontology.fits_diet(food, "vegetarian")
    ),
    "STOCKED": lambda base: singles(base.cooccurrence.stocked),
    "HEALTHYFOOD": _by_food("healthy"),
    "CHEAPFOOD": _by_food("cheap"),
    "PAIRED": lambda base: base.cooccurrence.pairs(),
}

#: Function predicates: the engine calls them with whole columns of constants.
FUNCTIONS: dict[str, Callable[[CaseBase, Any, Any], Any]] = {
    "TASTESLIKE": tastes_like,
    "NAMEDLIKE": lambda _, first, second: named_like(first, second),
    "USEDLIKE": lambda base, first, second: base.cooccurrence.used_like(first, second),
}
