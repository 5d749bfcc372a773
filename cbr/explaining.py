"""Why this case and each change: the engine's forces, in the words that the rule file gives its rules."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from cbr.answer import Answer
from cbr.facts import singles
from cbr.measures import Mix
from cbr.predicates import NOTHING, Stage
from cbr.search import Plan, Search
from cbr.wording import listed, plain_name

if TYPE_CHECKING:
    from psl.language.rules import Rule

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_LEAST_FORCE = 1e-4
_MOST_REASONS, _MOST_NAMES = 5, 4


def explanation(search: Search, plan: Plan, answer: Answer) -> tuple[str, ...]:
    """A line for the case, one for each change, and one for a drink's balance."""
    case, wordings = plan.options.case, search.reasoner.scorer.rulebook.wordings
    place = f"{case.recipe.title} scores {plan.score:.2f}"
    if len(search.cases) > 1:
        place += f" and ranks {answer.rank} of {len(search.cases)} before its changes are weighed"
    reasons = _reasons(search.result.explain(search.ranked_by, case.key), wordings)
    lines = [_line(place, reasons)]
    if (first := search.cases[0]) is not case:
        why = search.rejected.get(first, "its changes are worse")
        lines.append(f"{first.recipe.title} ranks first, but {why}.")
    for new, old in plan.moves:
        lines.append(_line(_said(search, new, old), _reasons(_forces(search, plan, new, old), wordings)))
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


def _forces(search: Search, plan: Plan, new: str, old: str) -> list[Any]:
    scorer = search.reasoner.scorer
    forces: list[Any] = []
    if new in search.swaps.get(old, ()):
        result = search.result
        if scorer.infers("SWAP") is Stage.PAIRS:
            result = scorer.solve(Stage.PAIRS, {"REPLACED": singles([old]), "LISTED": search.listed})
        forces += result.explain("SWAP", new, old)
    if scorer.infers("CHANGE"):
        forces += plan.result.explain("CHANGE", plan.options.case.key, new, old)
    return forces


def _reasons(forces: Iterable[Any], wordings: Mapping["Rule", str]) -> list[str]:
    """The worded rules that push on an atom, strongest first, each once for all its groundings."""
    by_wording = defaultdict(list)
    for ground in sorted(forces, key=lambda ground: -abs(ground.force)):
        if abs(ground.force) >= _LEAST_FORCE and ground.rule in wordings:
            by_wording[wordings[ground.rule]].append(ground)
    strongest = sorted(by_wording.items(), key=lambda item: -sum(abs(ground.force) for ground in item[1]))
    return [
        _filled(wording, [each.bindings for each in grounds])
        for wording, grounds in strongest[:_MOST_REASONS]
    ]


def _filled(wording: str, bindings: list[Mapping[str, str]]) -> str:
    def names(placeholder: re.Match[str]) -> str:
        values = dict.fromkeys(each.get(placeholder[1], placeholder[0]) for each in bindings)
        return listed([plain_name(value) for value in values][:_MOST_NAMES])

    return _PLACEHOLDER.sub(names, wording)


def _line(lead: str, reasons: list[str]) -> str:
    return f"{lead}: {'; '.join(reasons)}." if reasons else f"{lead}."
