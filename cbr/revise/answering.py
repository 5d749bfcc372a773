"""A plan to an answer: the edited recipe, checked against the query."""

from dataclasses import replace

from caselib.lines.measures import Scales
from caselib.nutrition import LEAST_COVERED, nutrition
from cbr.answer import Answer, Change
from cbr.errors import UnfitError
from cbr.query.query import Query
from cbr.retrieve.ranking import Ranking
from cbr.reuse.balance import drink_levels, imbalance
from cbr.reuse.edits import Edit, Plan
from cbr.revise.editing import edited
from cbr.revise.titles import retitled


def revise(query: Query, ranking: Ranking, plan: Plan) -> Answer:
    """The answer in the case's own amounts. Raises `UnfitError` if the recipe would break a promise."""
    case, constraints = plan.case, ranking.constraints.buying(plan.to_buy)
    recipe, refitted = case.recipe, tuple[str, ...]()
    reading = case.reading if constraints.ontology is case.scales.ontology else None
    if plan.edits or not recipe.steps or next(constraints.faults(recipe, reading), None):
        recipe, refitted = edited(case, constraints, plan.edits)
        recipe = replace(recipe, title=retitled(case, constraints, plan.edits))
        if fault := next(constraints.faults(recipe), None):
            raise UnfitError(fault)
    levels = drink_levels(case, recipe.ingredients)
    return Answer(
        query,
        case.recipe,
        recipe,
        changes_of(plan.edits),
        plan.score,
        ranking.cases.index(case) + 1,
        plan.to_buy,
        balance=levels,
        imbalance=imbalance(*levels) if levels else "",
        refitted=refitted,
    )


def with_nutrition(answer: Answer, scales: Scales) -> Answer:
    """Figures that cover too little are left out, as are the case's if they are for another amount."""
    before = nutrition(answer.case, scales)
    after = before if answer.recipe is answer.case else nutrition(answer.recipe, scales)
    is_comparable = bool(before.servings and after.servings) or not answer.scaling
    shown = before if before.covered >= LEAST_COVERED and is_comparable else None
    return replace(answer, nutrition=(shown, after if after.covered >= LEAST_COVERED else None))


def changes_of(edits: tuple[Edit, ...]) -> tuple[Change, ...]:
    """One change for each new line, so a food that becomes several has several."""
    return tuple(Change(edit.old, new, edit.score) for edit in edits for new in edit.new or (None,))
