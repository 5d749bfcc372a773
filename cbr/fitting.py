"""Edited steps for a list of ingredients that is already settled."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from caselib import Ingredient, Recipe
from caselib.lines.wording import listed, plain_name
from caselib.steps import is_ready
from cbr.answer import Change
from cbr.cases.base import CaseBase
from cbr.cases.case import Case
from cbr.errors import UnfitError
from cbr.query.constraints import constrain
from cbr.query.query import MAX_WANTED, Query
from cbr.reasoner import Reasoner
from cbr.retrieve.ranking import retrieve
from cbr.reuse.edits import Edit
from cbr.revise.editing import edited
from cbr.rules.swaps import Swaps
from ontologies.names import name_key

#: A case further down than this is another recipe altogether.
_MOST_CASES = 50


class Fit(NamedTuple):
    """The nearest case, and its steps edited for a list; no steps if no case can be edited so far."""

    case: Recipe | None
    steps: tuple[str, ...] = ()
    #: Whether the case is much the same recipe, and not only a guide.
    is_close: bool = False


def fit_steps(
    reasoner: Reasoner, lines: Sequence[Ingredient], avoid: Sequence[str] = (), title: str = ""
) -> Fit:
    """The best case that can be edited to use just these lines. Cases named like the title come first."""
    find = reasoner.base.ontology.find
    by_food = {find(line.food) or line.food: line for line in lines if line.food}
    known = tuple(filter(find, by_food))
    query = Query(want=known[:MAX_WANTED], avoid=tuple(filter(find, avoid)), have=known)
    constraints = constrain(query, reasoner.base.ontology, reasoner.base.kinds)
    ranking = retrieve(reasoner.knowledge, constraints, keep_all=True)
    # Cookies and pancakes have the same foods, and only their names tell them apart.
    namesakes = [case for case in ranking.cases[:_MOST_CASES] if _is_named_alike(case, title)]
    for case in namesakes or ranking.cases[:_MOST_CASES]:
        with suppress(UnfitError):
            changes = _changes(ranking.candidates.swaps, case, by_food)
            edits = tuple(Edit(old, (new,) if new else ()) for old, new, _ in changes)
            recipe, _ = edited(case, constraints, edits)
            brought = [(old, new) for old, new, _ in changes if new and new.food not in case.foods]
            matched = len({old.food for old, new, _ in changes if old and new})
            # A food that takes no other's place is only tacked on by an edit.
            is_close = matched == len(by_food) and 3 * matched >= 2 * len(case.foods)
            is_close &= bool(namesakes) or not title or case.recipe.kind == "drink" or not brought
            return Fit(case.recipe, recipe.steps, is_close)
    nearest = (namesakes or ranking.cases)[:1]
    return Fit(next((case.recipe for case in nearest if by_food.keys() & set(case.foods)), None))


def plain_steps(base: CaseBase, lines: Sequence[Ingredient]) -> tuple[str, ...]:
    """What can be said of a list that resembles no case."""
    return (*_cooking(base, lines), f"Combine the {_names(lines)}.")


def _is_named_alike(case: Case, other: str) -> bool:
    """Whether the titles end in the same noun, as "Apple Pie" and "Rhubarb Pie II" do."""
    sequel = case.cookery.words("titles", "sequels", form=r"\s{}\s.*|\(.*|\s(?-i:[IVX]+)$")
    first, second = (name_key(sequel.sub("", title)).split()[-1:] for title in (case.recipe.title, other))
    return bool(first) and first == second


def _changes(swaps: Swaps, case: Case, lines: dict[str, Ingredient]) -> list[Change]:
    """The differences between the two lists, paired up by their `Swap` scores."""
    entering = [food for food in lines if food not in case.foods]
    leaving = [food for food in case.foods if food not in lines]
    changes = [
        Change(old, lines[food]) for food in case.foods if food in lines for old in case.lines(food)[:1]
    ]
    pairs = ((swaps[old][new], new, old) for old in leaving for new in entering if new in swaps.get(old, ()))
    for score, new, old in sorted(pairs, reverse=True):
        if old in leaving and new in entering:
            leaving.remove(old)
            entering.remove(new)
            changes += [Change(line, lines[new], score) for line in case.lines(old)]
    # Any kitchen has water and ice, so the steps may go on naming them.
    leaving = [food for food in leaving if not case.cookery.is_in("commonplace", food)]
    if 2 * len(leaving) > len(case.foods) or 2 * len(entering) > len(lines):
        raise UnfitError("it is another recipe altogether")
    changes += [Change(line, None) for food in leaving for line in case.lines(food)]
    return changes + [Change(None, lines[food]) for food in entering]


def _cooking(base: CaseBase, lines: Sequence[Ingredient]) -> list[str]:
    jobs = ((line, base.jobs.of(line.food)) for line in lines)
    raw = [line for line, job in jobs if job.raw and job.ready and not is_ready(line, base.ontology)]
    return [f"Cook the {_names(raw)} until done right through."] if raw else []


def _names(lines: Sequence[Ingredient]) -> str:
    return listed([plain_name(line.food) or line.text for line in lines])
