"""An answer in the size and the units that the query asks for."""

import math
import re
from dataclasses import replace

from caselib import Ingredient, format_quantity, parse_line
from caselib.lines.amounts import parse_number, split_amount
from caselib.lines.measures import Scales
from caselib.lines.units import ratio
from caselib.lines.wording import plain_name
from caselib.scaling import Scaler, scaled, yield_of
from caselib.steps.figures import figures
from cbr.answer import Answer
from cbr.errors import QueryError
from cbr.query.query import require_a_usable_factor

_PLAIN_FACTORS = (1 / 8, 1 / 6, 1 / 4, 1 / 3, 1 / 2, 2 / 3, 1, 1.5, 2, 2.5, *range(3, 21))
_BAKED_IN = re.compile(r"\b(?:baking|cake|loaf|pie|tart|springform|ovenproof|gratin) (?:tin|pan|dish)\b")


def served(answer: Answer, scales: Scales) -> Answer:
    """The answer for the query's `servings`, `scale` and `units`, in its changes too."""
    query, recipe = answer.query, answer.recipe
    if query.servings is None and query.scale is None and query.units is None:
        return answer
    factor, note = _factor(answer, scales)
    scaler, size = Scaler(recipe, scales, factor, query.units), yield_of(answer.case, scales)
    glasses = round(size.number * factor) if recipe.kind == "drink" and size.number == 1 and factor > 2 else 1
    new = scaled(recipe, scaler, glasses)
    notes = [note] if factor != 1 or (query.servings and size.estimated) else []
    method = " ".join(recipe.steps)
    if factor != 1 and _BAKED_IN.search(method) and all(each.kind != "tin" for each in figures(method)):
        notes.append(
            f"Use a tin of {factor:.2g} times the area, so that the depth and the time stay the same."
        )
    if query.units and scaled(recipe, Scaler(recipe, scales, 1.0, query.units)) != recipe:
        notes.append(f"Convert it to {'US' if query.units == 'us' else query.units} units.")
    servings = recipe.servings and round(recipe.servings * factor, 1)
    new = replace(
        new,
        servings=query.servings if query.servings and size.things == "servings" else servings,
        makes=recipe.makes and _times(recipe.makes, scaler),
    )
    shown = dict(zip(recipe.ingredients, new.ingredients, strict=True))
    changes = tuple(
        change._replace(
            old=change.old and scaler.line(change.old),
            new=change.new and (shown.get(change.new) or scaler.line(change.new)),
        )
        for change in answer.changes
    )
    return replace(answer, recipe=new, changes=changes, scaling=" ".join(notes))


def _factor(answer: Answer, scales: Scales) -> tuple[float, str]:
    """What to multiply by, and the sentence that says so."""
    servings, scale = answer.query.servings, answer.query.scale
    if servings is not None:
        count, things, estimated = yield_of(answer.case, scales)
        if estimated:
            # So rough a figure is not worth 5 1/3 cans.
            factor = min(_PLAIN_FACTORS, key=lambda plain: abs(math.log(plain * count / servings)))
            factor = factor if _PLAIN_FACTORS[0] < factor < _PLAIN_FACTORS[-1] else round(servings / count, 3)
            return factor, (
                f"The recipe gives no yield. Its weight suggests {count:g} serving{'s' * (count != 1)}, "
                f"so {f'scale it by {factor:.2g}' if factor != 1 else 'it stays as it is'} for {servings:g}."
            )
        things = "serving" if (servings, things) == (1, "servings") else things
        return servings / count, f"Scale it from {count:g} to {servings:g} {things}."
    if scale is None:
        return 1.0, ""
    if factor := parse_number(scale):
        return factor, f"Scale it by {format_quantity(factor)}."
    factor = _to_use_up(parse_line(scale, scales.ontology), answer, scales)
    require_a_usable_factor(factor, scale)
    return factor, f"Scale it by {factor:.2g}, to use {scale}."


def _to_use_up(had: Ingredient, answer: Answer, scales: Scales) -> float:
    """The food may be in the answer itself, as a kind or a class of it, or as its stand-in."""
    is_a, kind = scales.ontology.is_a, answer.recipe.kind
    measured = [line for line in answer.recipe.ingredients if line.quantity]
    stand_ins = [change.new for change in answer.changes if change.old and is_a(change.old.food, had.food)]
    lines = (
        [line for line in measured if is_a(line.food, had.food)]
        or [line for line in measured if is_a(had.food, line.food)]
        or [line for line in measured if line in stand_ins]
    )
    if not lines:
        raise QueryError(
            f"{answer.recipe.title!r} gives no amount of {plain_name(had.food)} to scale by; "
            f"give a factor, or one of its foods: {', '.join(plain_name(line.food) for line in measured)}"
        )
    sizes = [ratio(line.unit, had.unit) for line in lines]
    if all(sizes) and not split_amount(had.text).size:
        return (had.quantity or 1) / sum(
            (line.quantity or 0) * (size or 0) for line, size in zip(lines, sizes, strict=True)
        )
    return scales.grams(had, kind) / sum(scales.grams(line, kind) for line in lines)


def _times(makes: str, scaler: Scaler) -> str:
    """ "24 cookies", doubled."""
    line = parse_line(makes)
    return scaler.line(line).text if line.quantity else ""
