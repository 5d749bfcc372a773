"""A cook's corrections to an answer, and what they and a rejection say of swaps."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from caselib import Ingredient, Recipe
from caselib.lines.amounts import split_amount
from caselib.lines.typed import require_food
from caselib.lines.wording import amount, listed, plain_name
from caselib.store import JudgedSwap
from cbr.answer import Answer, Change
from cbr.cases.base import CaseBase
from cbr.cases.case import Case
from cbr.errors import QueryError, UnfitError
from cbr.query.constraints import constrain
from cbr.query.query import Query
from cbr.reuse import new_lines
from cbr.reuse.edits import Edit, edited_lines
from cbr.reuse.orders import known_line, listed_foods
from cbr.revise.editing import edited
from cbr.revise.titles import retitled
from ontologies import Ontology

#: A unit is read as one only if a food follows it.
_SOMETHING = "food"


class Revision(NamedTuple):
    recipe: Recipe
    swaps: tuple[JudgedSwap, ...]
    #: The corrections in words.
    note: str


def revised(
    answer: Answer,
    ontology: Ontology,
    lines: Mapping[str, str],
    added: Sequence[str],
    title: str | None,
    steps: Sequence[str] | None,
) -> Revision:
    """The answer's recipe with these corrections. Unless `steps` are given, its own follow the changes.

    Args:
        lines: For a food of the recipe, another food, another amount, a whole line, or "" to leave it out.
    """
    base = CaseBase([answer.recipe], ontology)
    case = base.cases[0]
    changes = []
    for name, text in lines.items():
        first, *repeats = case.lines(_listed_food(case, name))
        if split_amount(f"{text} {_SOMETHING}").quantity is None:
            changes += [Change(old, _new_line(case, old, text)) for old in (first, *repeats)]
        elif repeats:
            raise QueryError(f"the recipe lists {name} more than once, so one amount is unclear; name a food")
        else:
            changes.append(Change(first, _new_line(case, first, text)))
    changes += [Change(None, known_line(text, base.ontology)) for text in added]
    changes = [change for change in changes if change.old != change.new]
    edits = tuple(Edit(old, (new,) if new else (), score=1.0) for old, new, _ in changes)
    constraints, recipe = (
        constrain(Query(), base.ontology),
        replace(case.recipe, ingredients=edited_lines(case, edits)),
    )
    try:
        recipe = edited(case, constraints, edits).recipe if steps is None else recipe
    except UnfitError as error:
        raise QueryError(f"{error}; give the new steps as well") from error
    named = [edit for edit in edits if edit.old and edit.old.food in case.in_title]
    title = title or retitled(
        case,
        constraints,
        [edit for edit in named if edit.old and not (edit.new and edit.new[0].food == edit.old.food)],
    )
    recipe = replace(recipe, title=title, steps=recipe.steps if steps is None else tuple(steps))
    if recipe == case.recipe:
        raise QueryError("the correction changes nothing; give another food, amount, title or steps")
    words = [*map(str, changes), *["Reword the steps."] * (steps is not None)]
    return Revision(recipe, _judged(answer, changes), " ".join(words) or "Rename it.")


def swaps_in(answer: Answer) -> list[tuple[str, str]]:
    """(old, new) for each food that took another's place."""
    mains = {old: new for old, new, _ in reversed(answer.changes) if old and new}
    pairs = ((old.food, new.food) for old, new in reversed(mains.items()))
    return [(old, new) for old, new in dict.fromkeys(pairs) if old != new]


def refused_swaps(answer: Answer, foods: Sequence[str], ontology: Ontology) -> tuple[JudgedSwap, ...]:
    """The answer's swaps that brought or replaced these foods; all of them if none is named."""
    swaps, chosen = swaps_in(answer), []
    for food in (require_food(name, ontology) for name in foods):
        named = [swap for swap in swaps if any(ontology.is_a(side, food) for side in swap)]
        if not named:
            made = listed([f"{plain_name(new)} for {plain_name(old)}" for old, new in swaps]) if swaps else ""
            raise QueryError(f"no swap of this answer has {plain_name(food)}; it swaps {made or 'nothing'}")
        chosen += named
    return tuple(JudgedSwap(old, new, False) for old, new in dict.fromkeys(chosen or swaps))


def _judged(answer: Answer, changes: Sequence[Change]) -> tuple[JudgedSwap, ...]:
    """Replacing a food that a swap brought tells against that swap, and for the cook's own."""
    judged = []
    for old, new, _ in changes:
        if old and (new is None or new.food != old.food):
            firsts = [first for first, brought in swaps_in(answer) if brought == old.food]
            judged += [JudgedSwap(first, old.food, False) for first in firsts]
            judged += [JudgedSwap(first, new.food, True) for first in firsts or [old.food] if new]
    return tuple(swap for swap in dict.fromkeys(judged) if swap.old != swap.new)


def _listed_food(case: Case, name: str) -> str:
    first, *others = found = listed_foods(case, name)
    if others:
        raise QueryError(
            f"{name!r:.60} is not one food of the recipe; it has {listed(list(map(plain_name, found)))}"
        )
    return first


def _new_line(case: Case, old: Ingredient, text: str) -> Ingredient | None:
    ontology, stated = case.scales.ontology, split_amount(f"{text} {_SOMETHING}")
    if not text.strip():
        return None
    if stated.quantity is not None and stated.rest.strip() == _SOMETHING:
        return new_lines.plainer(case, replace(old, quantity=stated.quantity, unit=stated.unit or old.unit))
    line = known_line(text, ontology)
    if line.quantity is not None or old.quantity is None:
        return line
    if converted := new_lines.swapped(case, old, line.food):
        return converted
    raise QueryError(f"{amount(old)} cannot be turned into {text}; give an amount with it")
