"""The facts of one query."""

from collections import defaultdict
from statistics import fmean

import numpy as np

from caselib import User
from cbr.cases.base import CaseBase
from cbr.cases.facts import claiming_line
from cbr.cases.tables import ALONE, Dense, Fact, Table
from cbr.knowledge import Knowledge
from cbr.query.constraints import Constraints
from cbr.retrieve.by_name import naming_facts, select
from cbr.retrieve.profile import Profile
from cbr.rules.facts import singles

#: How much more a case counts, in what is usual, for each wanted food that it has, or only its job.
_HOLDS_IT, _HOLDS_ITS_JOB = 30.0, 3.0
#: No recipe needs to use more of a pantry than this many foods.
_MOST_USED = 5
_HIGH_RATING = 4.3


def query_facts(
    knowledge: Knowledge, constraints: Constraints, profile: Profile
) -> dict[str, list[Fact] | Table]:
    """The rows of the query's predicates.

    A rule file that has no word for a pantry or a diet, like the paper's, hears of them through `MustContain`
    and `MustNotContain`.
    """
    base, named = knowledge.base, knowledge.scorer.rulebook.arities
    available = [food for food in constraints.have or () if not constraints.harm(food)]
    wanted = constraints.needs if "AVAILABLE" in named else dict.fromkeys([*constraints.want, *available])
    facts: dict[str, list[Fact] | Table] = {
        "MUSTCONTAIN": singles(wanted),
        "MUSTNOTCONTAIN": singles(constraints.avoid),
        "AVAILABLE": singles(available),
        "PREFERS": list(constraints.prefer.items()),
    }
    if "BARRED" not in named:
        fits = base.ontology.fits_diet
        unfit = [food for food in base.stock if not all(fits(food, diet) for diet in constraints.diets)]
        facts["MUSTNOTCONTAIN"] = singles(dict.fromkeys([*constraints.avoid, *unfit]))
    if "BARRED" in named or "FITS" in named:
        barred = constraints.barred(knowledge.named_foods)
        facts["BARRED"] = singles(barred)
        facts["FITS"] = _fitting(knowledge, constraints, barred)
        facts["MAKESWAY"] = _making_way(base, constraints)
    if "UNUSUAL" in named or "UNUSUALKIND" in named:
        facts |= _unusual(base, constraints)
    if "HASPLACE" in named:
        facts["HASPLACE"] = Dense(
            {wanted: base.foods.any_of(_peers(base, wanted)) for wanted in constraints.needs}
        )
    facts |= naming_facts(base, constraints)
    if available:
        facts |= _pantry_use(base, available)
    if profile.kept:
        facts["KEPT"] = Dense({ALONE: np.isin(np.arange(len(base.cases)), profile.kept)})
    return facts | (_user_facts(base, profile.user) if profile.user else {})


def _fitting(knowledge: Knowledge, constraints: Constraints, barred: list[str]) -> Dense:
    """The cases that need no change, though they may need the foods that can be bought."""
    base = knowledge.base
    listed, also, claiming = map(knowledge.scorer.case_facts.read, ("ORDINARY", "ALSONAMES", "CLAIMING"))
    # A line that says what it is free of, such as "gluten-free spaghetti", is judged whole.
    unfit = [key for key in claiming.names if barred and constraints.line_objection(claiming_line(key))]
    fits = listed.count(barred) + also.count(barred) + claiming.count(unfit) <= constraints.missing
    if constraints.missing:
        harmful = list(filter(constraints.harm, barred))
        fits &= ~(listed.any_of(harmful) | also.any_of(harmful))
    for wanted in constraints.needs:
        fits &= base.foods.any_of(base.ontology.kinds(wanted))
    return Dense({ALONE: fits})


def _peers(base: CaseBase, wanted: str) -> list[str]:
    """The library's foods whose place the wanted one could take as of right: those of its jobs."""
    kinds = base.ontology.kinds(wanted)
    is_meat = base.cookery.is_in("flesh", wanted)
    jobs = {base.jobs.of(food).name for food in kinds if is_meat and base.cookery.is_in("flesh", food)}
    return [*kinds, *(food for job in {base.jobs.of(wanted).name, *jobs} for food in base.doers.get(job, ()))]


def _making_way(base: CaseBase, constraints: Constraints) -> Dense:
    """The cases in which a barred food does the job of a wanted one, so that one swap mends both faults."""
    leaving = {wanted: constraints.barred(_peers(base, wanted)) for wanted in constraints.needs}
    return Dense({wanted: base.foods.any_of(foods) for wanted, foods in leaving.items() if foods})


def _pantry_use(base: CaseBase, available: list[str]) -> dict[str, Table]:
    """How much of the pantry each case leaves unused. Seasonings and water do not count."""
    cookery = base.cookery
    main = [
        food for food in available if not (base.jobs.of(food).optional or cookery.is_in("commonplace", food))
    ]
    met = {general for food in main or available for general in (food, *base.ontology.ancestors(food))}
    used = base.foods.count(met) / min(len(main or available), _MOST_USED)
    return {
        "UNSTOCKED": Dense({ALONE: used == 0}),
        "UNUSED": Dense({ALONE: np.round(1 - used.clip(0, 1), 2)}),
    }


def _unusual(base: CaseBase, constraints: Constraints) -> dict[str, list[Fact]]:
    """How seldom each food, and each kind, is found in the cases that have the wanted ones."""
    is_named = constraints.dishes or constraints.cuisines
    # What is usual in a risotto is learned from the risottos alone.
    weights = select(base, constraints).astype(float) if is_named else np.ones(len(base.cases))
    for wanted in constraints.needs:
        factors = np.where(
            base.foods.any_of(base.doers.get(base.jobs.of(wanted).name, ())), _HOLDS_ITS_JOB, 1
        )
        factors[base.foods.any_of(base.ontology.kinds(wanted))] = _HOLDS_IT
        weights *= factors
    met = {food for wanted in constraints.needs for food in base.ontology.kinds(wanted)}.union(
        constraints.have or ()
    )
    foods, kinds = (
        zip(
            table.names, np.round(1 - table.totals(weights) / (weights.sum() or 1.0), 3).tolist(), strict=True
        )
        for table in (base.foods, base.kind_table)
    )
    return {"UNUSUAL": [row for row in foods if row[0] not in met], "UNUSUALKIND": list(kinds)}


def _user_facts(base: CaseBase, user: User) -> dict[str, list[Fact]]:
    ontology = base.ontology
    stars, by_class = defaultdict(list), defaultdict(list)
    for recipe, rating in user.ratings:
        for food in {line.food for line in recipe.ingredients}:
            stars[food].append(rating)
        for general in {_class_of(base, line.food) for line in recipe.ingredients} - {""}:
            by_class[general].append(rating)
    favourites = [
        general for general, given in by_class.items() if len(given) > 1 and fmean(given) >= _HIGH_RATING
    ]
    # Two imagined middling ratings keep one recipe from deciding what a cook thinks of each of its foods.
    leanings = {food: (fmean([*given, 3, 3]) - 3) / 2 for food, given in stars.items()}
    for names, leaning in ((user.likes, 1.0), (user.dislikes, -1.0)):
        leanings |= {
            kind: leaning for food in filter(None, map(ontology.find, names)) for kind in ontology.kinds(food)
        }
    cooked = [food for recipe in user.history for food in {line.food for line in recipe.ingredients}]
    return {
        "COOK": [(user.name,)],
        "LIKES": [(food, leaning) for food, leaning in sorted(leanings.items()) if food and leaning > 0],
        "DISLIKES": [(food, -leaning) for food, leaning in sorted(leanings.items()) if food and leaning < 0],
        "FAVOURITE": singles(sorted({kind for general in favourites for kind in ontology.kinds(general)})),
        "FAMILIAR": singles(sorted(base.stock.keys() & set(cooked))),
    }


def _class_of(base: CaseBase, food: str) -> str:
    """Rum for white rum. Water and seasonings are in everything, and show no taste."""
    if base.cookery.is_in("commonplace", food) or base.jobs.of(food).optional:
        return ""
    parent = next(iter(base.ontology.ancestors(food)), food)
    return food if base.ontology.is_group(parent) else parent
