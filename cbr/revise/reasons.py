"""Why this case and each change: the engine's forces, in the words that the rule file gives its rules."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from caselib.lines.wording import listed, plain_name
from cbr.answer import Why
from cbr.reuse.planner import Plan, Search
from cbr.rules.facts import singles
from cbr.rules.predicates import NOTHING, Stage

if TYPE_CHECKING:
    from psl import GroundRule, Result, Rule

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_LEAST_FORCE = 1e-4
_MOST_NAMES = 4


def reasons(search: Search, plan: Plan) -> tuple[Why, ...]:
    """One for the case, one for a better case that cannot be adapted, and one for each change."""
    case, wordings = plan.options.case, search.reasoner.rulebook.wordings
    place = f"{case.recipe.title} scores {plan.score:.2f}"
    if len(search.cases) > 1:
        place += f", and ranks {search.cases.index(case) + 1} of {len(search.cases)} before any change"
    is_scored = search.score(case) > 0
    found = [
        Why(
            place,
            forces=_worded(
                _pushing(search.cases.result(case), search.reasoner.ranked_by, case.key) if is_scored else (),
                wordings,
            ),
        )
    ]
    if (first := search.cases[0]) in search.rejected:
        found.append(Why(f"{first.recipe.title} ranks first, but {search.rejected[first]}"))
    for new, old in plan.moves:
        gone, come = ("" if food == NOTHING else food for food in (old, new))
        found.append(
            Why(_said(search, new, old), gone, come, _worded(_forces(search, plan, new, old), wordings))
        )
    return tuple(found)


def _said(search: Search, new: str, old: str) -> str:
    if new == old:
        return f"Buy {plain_name(new)}, which is missing"
    constraints = search.constraints
    causes = [f"{plain_name(new)} is wanted"] * any(
        constraints.meets(new, wanted) for wanted in constraints.want
    )
    if old != NOTHING and constraints.objection(old):
        causes.append(f"{plain_name(old)} {constraints.objection(old)}")
    action = "Add {0}" if old == NOTHING else "Remove {1}" if new == NOTHING else "Replace {1} with {0}"
    return f"{action.format(plain_name(new), plain_name(old))}, because {' and '.join(causes)}"


def _forces(search: Search, plan: Plan, new: str, old: str) -> list["GroundRule"]:
    scorer = search.reasoner.scorer
    forces: list[GroundRule] = []
    if new in search.swaps.get(old, ()):
        result = search.cases.result(plan.options.case)
        if scorer.infers("SWAP") is Stage.PAIRS:
            result = scorer.solve(Stage.PAIRS, {"REPLACED": singles([old]), "LISTED": search.listed})
        forces += _pushing(result, "SWAP", new, old)
    if scorer.infers("CHANGE"):
        forces += _pushing(plan.result, "CHANGE", plan.options.case.key, new, old)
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
