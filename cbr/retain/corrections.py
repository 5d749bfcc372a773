"""A cook's corrections to an answer, and what they and a rejection say of swaps."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from caselib import Ingredient, Recipe, parse_line
from caselib.lines.amounts import split_amount
from caselib.lines.wording import amount, listed, plain_name
from caselib.store import JudgedSwap
from cbr.answer import Answer, Change
from cbr.cases.base import Case, CaseBase
from cbr.errors import QueryError, UnfitError
from cbr.query.constraints import constrain
from cbr.query.query import Query
from cbr.reuse.portions import Portions
from cbr.revise.editing import Editor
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
    case, portions = base.cases[0], Portions(base, converts=True)
    changes = []
    for name, text in lines.items():
        first, *repeats = case.lines(_listed_food(case, name))
        if split_amount(f"{text} {_SOMETHING}").quantity is None:
            changes += [Change(old, _new_line(case, portions, old, text)) for old in (first, *repeats)]
        elif repeats:
            raise QueryError(f"the recipe lists {name} more than once, so one amount is unclear; name a food")
        else:
            changes.append(Change(first, _new_line(case, portions, first, text)))
    changes += [Change(None, _known_line(text, base.ontology)) for text in added]
    changes = [change for change in changes if change.old != change.new]
    editor = Editor(case, constrain(Query(), base.ontology), changes)
    try:
        recipe = editor.adapted()[0] if steps is None else replace(case.recipe, ingredients=editor.lines())
    except UnfitError as error:
        raise QueryError(f"{error}; give the new steps as well") from error
    is_renamed = recipe.title != f"Adaptation of {case.recipe.title}"
    title = title or (recipe.title if is_renamed else case.recipe.title)
    recipe = replace(recipe, title=title, steps=recipe.steps if steps is None else tuple(steps))
    if recipe == case.recipe:
        raise QueryError("the correction changes nothing; give another food, amount, title or steps")
    words = [*map(str, changes), *["Reword the steps."] * (steps is not None)]
    return Revision(recipe, _judged(answer, changes), " ".join(words) or "Rename it.")


def swaps_in(answer: Answer) -> list[tuple[str, str]]:
    """(old, new) for each food that took another's place."""
    pairs = ((old.food, new.food) for old, new, _ in answer.changes if old and new)
    return [(old, new) for old, new in dict.fromkeys(pairs) if old != new]


def refused_swaps(answer: Answer, foods: Sequence[str], ontology: Ontology) -> tuple[JudgedSwap, ...]:
    """The answer's swaps that brought or replaced these foods; all of them if none is named."""
    swaps, chosen = swaps_in(answer), []
    for food in map(ontology.require, foods):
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
    ontology = case.scales.ontology
    food = ontology.require(name)
    found = [food] if food in case.foods else [each for each in case.foods if ontology.is_a(each, food)]
    if len(found) != 1:
        choices = listed(list(map(plain_name, found or case.foods)))
        raise QueryError(f"{name!r:.60} is not one food of the recipe; it has {choices}")
    return found[0]


def _new_line(case: Case, portions: Portions, old: Ingredient, text: str) -> Ingredient | None:
    ontology, stated = case.scales.ontology, split_amount(f"{text} {_SOMETHING}")
    if not text.strip():
        return None
    if stated.quantity is not None and stated.rest.strip() == _SOMETHING:
        return portions.plainer(replace(old, quantity=stated.quantity, unit=stated.unit or old.unit))
    line = _known_line(text, ontology)
    if line.quantity is not None or old.quantity is None:
        return line
    if converted := portions.swapped(case, old, line.food):
        return converted
    raise QueryError(f"{amount(old)} cannot be turned into {text}; give an amount with it")


def _known_line(text: str, ontology: Ontology) -> Ingredient:
    line = parse_line(text, ontology)
    return replace(line, food=ontology.require(line.food or text))
