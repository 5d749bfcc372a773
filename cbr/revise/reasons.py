"""Why this case and each change: the engine's forces, in the words that the rule file gives its rules."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from caselib.lines.wording import listed, plain_name
from cbr.answer import Why
from cbr.knowledge import Knowledge
from cbr.query.constraints import Constraints
from cbr.retrieve.by_name import described
from cbr.retrieve.ranking import Ranking
from cbr.reuse.edits import Move, Plan, Refusal
from cbr.revise.names import name_of
from cbr.rules.facts import singles
from cbr.rules.predicates import Stage

if TYPE_CHECKING:
    from psl import GroundRule, Result, Rule

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_LEAST_FORCE = 1e-4
_MOST_NAMES = 4


def reasons(
    knowledge: Knowledge, ranking: Ranking, plan: Plan, refusals: Sequence[Refusal]
) -> tuple[Why, ...]:
    """One for the case, one for a better case that cannot be adapted, and one for each change."""
    case, cases, wordings = plan.case, ranking.cases, knowledge.scorer.rulebook.wordings
    place = f"{case.recipe.title} scores {plan.score:.2f}"
    if len(cases) > 1:
        place += f", and ranks {cases.index(case) + 1} of {len(cases)} before any change"
    grounds = _pushing(cases.result(case), knowledge.ranked_by, case.key) if cases.score(case) > 0 else ()
    found = [Why(place, forces=_worded(grounds, wordings), suits=_suits(ranking.constraints, plan))]
    for first, reason in (refusal for refusal in refusals if refusal.case is cases[0]):
        found.append(Why(f"{first.recipe.title} ranks first, but {reason}"))
    for move in plan.moves:
        offer = plan.options.moves[move]
        gone = (
            offer.edits[0].old.food if offer.edits and offer.edits[0].old else "" if offer.edits else move.old
        )
        come = (
            offer.edits[0].new[0].food
            if offer.edits and offer.edits[0].new
            else ""
            if offer.edits
            else move.new
        )
        forces = _worded(_forces(knowledge, ranking, plan, move), wordings)
        found.append(Why(_said(plan, move, gone, come), gone, come, forces))
    return tuple(found)


def _suits(constraints: Constraints, plan: Plan) -> tuple[str, ...]:
    """What the case, as it is, already does for the query."""
    case, options = plan.case, plan.options
    has = [plain_name(wanted) for wanted in constraints.needs if wanted not in options.lacks]
    broken = [slot.food for slot in options.must_go.values()]
    free = [
        plain_name(food)
        for food in constraints.avoid
        if constraints.ontology.may_hold(food).isdisjoint(broken)
    ]
    diets = [
        diet
        for diet in constraints.diets
        if all(constraints.ontology.fits_diet(food, diet) for food in broken)
    ]
    used = [food for food in case.foods if constraints.have and not constraints.objection(food)]
    said = (
        (constraints.dishes or constraints.cuisines) and f"it is {listed(list(described(constraints)))}",
        has and f"it has {listed(has)}",
        free and f"it has no {listed(free).replace(' and ', ' or ')}",
        diets and f"it is {listed(diets)}",
        used and f"you have {len(used)} of its {len(case.foods)} foods",
        plan.moves and f"it takes {len(plan.moves)} change{'s' * (len(plan.moves) > 1)} to fit",
    )
    return tuple(each for each in said if isinstance(each, str))


def _said(plan: Plan, move: Move, old: str, new: str) -> str:
    offer, slot = plan.options.moves[move], plan.options.must_go.get(move.old)
    if not offer.edits:
        return f"Buy {plain_name(new)}, which is missing"
    edit, causes = offer.edits[0], [f"{plain_name(new)} is wanted"] * bool(offer.meets)
    causes += [f"{plain_name(old)} {slot.objection}"] if slot else []
    names = listed([name_of(plan.case, line) for line in edit.new])
    action = (
        f"Add {names}"
        if not old
        else f"Replace {plain_name(old)} with {names}"
        if new
        else f"Remove {plain_name(old)}"
    )
    said = f"{action}, because {' and '.join(causes)}"
    if role := plan.case.cookery.table("signs")["roles"].get(offer.role):
        said += f". Here the {plain_name(old)} {role}"
    if edit.precedent:
        said += f". {edit.precedent.case.recipe.title} has it too"
    elif (
        "UNTRIED" in offer.facts
        and old in plan.case.foods
        and len(way := plan.case.scales.ontology.way(old, new)) > 2
    ):
        said += f". In the ontology they meet by way of {listed([plain_name(food) for food in way[1:-1]])}"
    return said


def _forces(knowledge: Knowledge, ranking: Ranking, plan: Plan, move: Move) -> list["GroundRule"]:
    scorer, (new, old) = knowledge.scorer, move
    forces: list[GroundRule] = []
    if new in ranking.candidates.swaps.get(old, ()) and "WORKS" not in plan.options.moves[move].facts:
        result = ranking.cases.result(plan.case)
        if scorer.infers("SWAP") is Stage.PAIRS:
            facts = {"REPLACED": singles([old]), "LISTED": ranking.profile.listed}
            result = scorer.solve(Stage.PAIRS, facts, cases=[] if knowledge.narrows else None)
        forces += _pushing(result, "SWAP", new, old)
    if scorer.infers("CHANGE"):
        forces += _pushing(plan.result, "CHANGE", plan.case.key, new, old)
    return forces


def _pushing(result: "Result", name: str, *arguments: str) -> list["GroundRule"]:
    """The rules that conclude the atom. Their wording does not fit the atoms on which they only lean."""
    return [ground for ground in result.explain(name, *arguments) if name in ground.rule.conclusions]


def _worded(grounds: Iterable["GroundRule"], wordings: Mapping["Rule", str]) -> tuple[tuple[str, float], ...]:
    """Each worded rule once, with the force of all its groundings."""
    # A learned weight makes another rule of the same expression.
    by_expression = {id(rule.expression): wording for rule, wording in wordings.items()}
    by_wording: dict[str, list[GroundRule]] = defaultdict(list)
    for ground in grounds:
        if abs(ground.force) >= _LEAST_FORCE and (wording := by_expression.get(id(ground.rule.expression))):
            by_wording[wording].append(ground)
    forces = (
        (_filled(wording, own), round(sum(each.force for each in own), 4))
        for wording, own in by_wording.items()
    )
    return tuple(sorted(forces, key=lambda force: -abs(force[1])))


def _filled(wording: str, grounds: Sequence["GroundRule"]) -> str:
    def names(placeholder: re.Match[str]) -> str:
        values = dict.fromkeys(ground.bindings.get(placeholder[1], placeholder[0]) for ground in grounds)
        return listed([plain_name(str(value)) for value in values][:_MOST_NAMES])

    return _PLACEHOLDER.sub(names, wording)
