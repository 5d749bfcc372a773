"""Why this case and each change: the engine's forces, in the words that the rule file gives its rules."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from cbr.answer import Answer
from cbr.facts import singles
from cbr.measures import Mix
from cbr.predicates import NOTHING, Stage
from cbr.search import Plan, Search
from cbr.wording import listed, plain_name

if TYPE_CHECKING:
    from psl import GroundRule, Rule

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_LEAST_FORCE = 1e-4
_MOST_REASONS, _MOST_NAMES = 5, 4


def explanation(search: Search, plan: Plan, answer: Answer) -> tuple[str, ...]:
    """A line for the case, one for each change, and one for a drink's balance."""
    case, wordings = plan.options.case, search.reasoner.scorer.rulebook.wordings
    place = f"{case.recipe.title} scores {plan.score:.2f}"
    if len(search.cases) > 1:
        place += f" and ranks {answer.rank} of {len(search.cases)} before its changes are weighed"
    lines = [_line(place, search.result.explain(search.ranked_by, case.key), wordings)]
    if (first := search.cases[0]) in search.rejected:
        lines.append(f"{first.recipe.title} ranks first, but {search.rejected[first]}.")
    for new, old in plan.moves:
        lines.append(_line(_said(search, new, old), _forces(search, plan, new, old), wordings))
    if case.kind == "drink" and answer.changes and case.mix.volume:
        after = Mix.of(list(map(case.scales.mix, answer.recipe.ingredients)))
        strength, sugar, acid = zip(case.mix.levels(), after.levels(), strict=True)
        lines.append(
            "Its strength goes from {:.1f}% to {:.1f}%, and in 100 ml its sugar from {:.1f} g to {:.1f} g "
            "and its acid from {:.2f} g to {:.2f} g.".format(*strength, *sugar, *acid)
        )
    return tuple(lines)


def _said(search: Search, new: str, old: str) -> str:
    if new == old:
        return f"Buy {plain_name(new)}, which is missing"
    wishes = search.wishes
    causes = [f"{plain_name(new)} is wanted"] * any(wishes.meets(new, wanted) for wanted in wishes.want)
    if old != NOTHING and wishes.objection(old):
        causes.append(f"{plain_name(old)} {wishes.objection(old)}")
    action = "Add {0}" if old == NOTHING else "Remove {1}" if new == NOTHING else "Replace {1} with {0}"
    return f"{action.format(plain_name(new), plain_name(old))}, because {' and '.join(causes)}"


def _forces(search: Search, plan: Plan, new: str, old: str) -> list["GroundRule"]:
    scorer = search.reasoner.scorer
    forces: list[GroundRule] = []
    if new in search.swaps.get(old, ()):
        result = search.result
        if scorer.infers("SWAP") is Stage.PAIRS:
            result = scorer.solve(Stage.PAIRS, {"REPLACED": singles([old]), "LISTED": search.listed})
        forces += result.explain("SWAP", new, old)
    if scorer.infers("CHANGE"):
        forces += plan.result.explain("CHANGE", plan.options.case.key, new, old)
    return forces


def _line(lead: str, forces: Iterable["GroundRule"], wordings: Mapping["Rule", str]) -> str:
    """The lead, then the worded rules that push for and against, each once for all its groundings."""
    sides: dict[str, dict[str, list[GroundRule]]] = {"For": defaultdict(list), "Against": defaultdict(list)}
    # A learned weight makes another rule of the same expression.
    by_expression = {id(rule.expression): wording for rule, wording in wordings.items()}
    for ground in sorted(forces, key=lambda ground: -abs(ground.force)):
        if abs(ground.force) >= _LEAST_FORCE and (wording := by_expression.get(id(ground.rule.expression))):
            sides["For" if ground.force > 0 else "Against"][wording].append(ground)
    reasons = {
        side: [_filled(wording, grounds) for wording, grounds in worded.items()][:_MOST_REASONS]
        for side, worded in sides.items()
    }
    return " ".join([f"{lead}.", *(f"{side}: {'; '.join(said)}." for side, said in reasons.items() if said)])


def _filled(wording: str, grounds: Sequence["GroundRule"]) -> str:
    def names(placeholder: re.Match[str]) -> str:
        values = dict.fromkeys(ground.bindings.get(placeholder[1], placeholder[0]) for ground in grounds)
        return listed([plain_name(str(value)) for value in values][:_MOST_NAMES])

    return _PLACEHOLDER.sub(names, wording)
