"""The facts of one query."""

from collections import defaultdict
from statistics import fmean
from typing import TYPE_CHECKING

import numpy as np

from caselib import User
from cbr.cases.base import CaseBase
from cbr.cases.tables import ALONE, Dense, Sparse, Table
from cbr.query.constraints import Constraints
from cbr.retain.verdicts import evidence_of
from cbr.rules.facts import singles
from cbr.rules.predicates import Row

if TYPE_CHECKING:
    from cbr.reasoner import Reasoner

#: How much more a case counts, in what is usual, for each wanted food that it has, or only its job.
_HOLDS_IT, _HOLDS_ITS_JOB = 30.0, 3.0


def query_facts(
    reasoner: "Reasoner", constraints: Constraints, user: User | None
) -> dict[str, list[Row] | Table]:
    """The rows of the query's predicates.

    A rule file that has no word for a pantry or a diet, like the paper's, hears of them through `MustContain`
    and `MustNotContain`.
    """
    base, named = reasoner.base, reasoner.rulebook.arities
    available = [food for food in constraints.have or () if not constraints.harm(food)]
    wanted = constraints.needs if "AVAILABLE" in named else dict.fromkeys([*constraints.want, *available])
    facts: dict[str, list[Row] | Table] = {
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
        also = reasoner.scorer.case_facts.read("ALSONAMES")
        barred = constraints.barred(reasoner.named_foods)
        facts["BARRED"] = singles(barred)
        facts["FITS"] = _fitting(base, also, constraints, barred)
        facts["MAKESWAY"] = _making_way(base, constraints)
    if "UNUSUAL" in named or "UNUSUALKIND" in named:
        facts |= _unusual(base, constraints)
    if "UNSTOCKED" in named and available:
        facts["UNSTOCKED"] = _unstocked(base, available)
    if kept := evidence_of(user).kept:
        facts["KEPT"] = Dense({ALONE: reasoner.are_named(kept)})
    return facts | (_user_facts(base, user) if user else {})


def _fitting(base: CaseBase, also: Sparse, constraints: Constraints, barred: list[str]) -> Dense:
    """The cases that need no change, though they may need the foods that can be bought."""
    fits = base.foods.count(barred) + also.count(barred) <= constraints.missing
    if constraints.missing:
        harmful = list(filter(constraints.harm, barred))
        fits &= ~(base.foods.any_of(harmful) | also.any_of(harmful))
    for wanted in constraints.needs:
        fits &= base.foods.any_of(base.ontology.kinds(wanted))
    return Dense({ALONE: fits})


def _making_way(base: CaseBase, constraints: Constraints) -> Dense:
    """Where a food that must go does a wanted food's job, so that one swap mends both."""
    by_job = {job: wanted for wanted in constraints.needs if (job := base.jobs.of(wanted).name)}
    leaving = {wanted: constraints.barred(base.doers.get(job, [])) for job, wanted in by_job.items()}
    return Dense({wanted: base.foods.any_of(foods) for wanted, foods in leaving.items() if foods})


def _unstocked(base: CaseBase, available: list[str]) -> Dense:
    """The cases that have no use for the pantry, its seasonings aside."""
    main = [food for food in available if not base.jobs.of(food).optional] or available
    met = {general for food in main for general in (food, *base.ontology.ancestors(food))}
    return Dense({ALONE: ~base.foods.any_of(met)})


def _unusual(base: CaseBase, constraints: Constraints) -> dict[str, list[Row]]:
    """How seldom each food, and each kind, is found in the cases that have the wanted ones."""
    weights = np.ones(len(base.cases))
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


def _user_facts(base: CaseBase, user: User) -> dict[str, list[Row]]:
    ontology = base.ontology
    stars = defaultdict(list)
    for recipe, rating in user.ratings:
        for food in {line.food for line in recipe.ingredients}:
            stars[food].append(rating)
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
        "FAMILIAR": singles(sorted(base.stock.keys() & set(cooked))),
    }
