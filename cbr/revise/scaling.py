"""A recipe for another number of people, or in other units; and the amounts that its steps repeat."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from caselib import Ingredient, Recipe
from caselib.lines.amounts import split_amount
from caselib.lines.measures import SCANT, WEIGHED, Scales, measurable, millilitres
from caselib.lines.wording import amount, restated
from caselib.steps import Reading, Reference
from ontologies.names import plural, singular

#: Given a line as a step states it, the line to state in its place; None to leave the words alone.
Restatement = Callable[[Ingredient, Reference], Ingredient | None]

_NUMBER = re.compile(
    r"(?<![\w/.,–-])(?:\d+ (?=\d/))?[\d¼-¾][\d/.,]*"
    r"|\b(?:half an?|an?|one|two)(?= (?:lit[er]|cup|pint|\w+spoon))"
)
_FILLER = re.compile(
    r"(?:of )?(?:the )?(?:(?:fresh|cold|hot|large|small|dark|white|[a-z]+ed) ){0,2}", re.IGNORECASE
)
_ENDS_A_NAME = re.compile(r"[,.;]|$| (?:and|in|into|with|for|to|on|over|until)\b")
_FOR_EACH = re.compile(r"\b(?:each|per|every|at a time)\b", re.IGNORECASE)
_TEMPERATURE = re.compile(
    r"(\d{2,3}) ?(?:°|º|degrees?) ?(F|C)(?:ahrenheit|elsius)?\b(?: \((\d{2,3}) ?(?:°|º|degrees?) ?[FC]\))?"
)
_METRIC = ("ml", "cl", "dl", "l", "g", "kg")
_US = ("oz", "fl oz", "lb", "cup", "pint", "quart", "gallon")


def scaled(recipe: Recipe, scales: Scales, factor: float, units: str | None) -> Recipe:
    """Every amount times `factor`, in "metric" or "us" units if one is given."""

    def converted(line: Ingredient, _: Reference | None = None) -> Ingredient | None:
        if line.quantity is None:
            return None
        quantity, unit = _in_units(scales, line, recipe.kind, units)
        if factor == 1 and unit == line.unit:
            return None
        quantity, unit = measurable(quantity * factor, unit)
        is_whole = not unit and scales.jobs.of(line.food).name.startswith(("egg", "ice"))
        return restated(line, max(1, round(quantity)) if is_whole else quantity, unit)

    lines = tuple(converted(line) or line for line in recipe.ingredients)
    counts = {
        new.food: new.quantity
        for old, new in zip(recipe.ingredients, lines, strict=True)
        if old.quantity and new.quantity and not new.unit and (old.quantity > 1) != (new.quantity > 1)
    }
    reading = Reading(recipe, scales.ontology)

    def edited(step: str) -> str:
        step = restated_step(step, reading.references(step), converted)
        for (food, start, end), *_ in reversed(reading.references(step)):
            if food in counts and step[:start].lower().endswith("the ") and _ENDS_A_NAME.match(step, end):
                step = step[:start] + _numbered(step[start:end], counts[food]) + step[end:]
        return _TEMPERATURE.sub(lambda found: _degrees(found, units), step)

    return replace(recipe, ingredients=lines, steps=tuple(map(edited, recipe.steps)))


def _numbered(name: str, count: float) -> str:
    return plural(singular(name)) if count > 1 else singular(name)


def restated_step(step: str, references: Sequence[Reference], restate: Restatement) -> str:
    """The step with the amounts that stand right before its foods restated. "4 cl for each glass" stays."""
    if not _NUMBER.search(step) or _FOR_EACH.search(step):
        return step
    for reference in reversed(references):
        food, start, end = reference.mention
        number = next(reversed(list(_NUMBER.finditer(step, max(0, start - 50), start))), None)
        if number is None:
            continue
        quantity, unit, rest, *_ = split_amount(f"{step[number.start() : start]}food")
        between = rest.removesuffix("food")
        if quantity is None or not _FILLER.fullmatch(between):
            continue
        if new := restate(Ingredient(step[number.start() : end], food, quantity, unit), reference):
            name = step[start:end]
            if not new.unit:
                name = _numbered(name, new.quantity or 0)
            said = f"{amount(new)}{' of' if new.unit else ''} " if new.quantity else ""
            step = f"{step[: number.start()]}{said}{between.removeprefix('of ')}{name}{step[end:]}"
    return step


def _in_units(scales: Scales, line: Ingredient, kind: str | None, units: str | None) -> tuple[float, str]:
    """Spoons, pinches and pieces are the same everywhere."""
    quantity, volume = line.quantity or 0.0, millilitres(line.unit, kind)
    if line.unit in SCANT or line.unit not in {"metric": _US, "us": _METRIC}.get(units or "", ()):
        return quantity, line.unit
    is_liquid = scales.jobs.of(line.food).form == "poured" or line.unit == "fl oz"
    if units == "metric":
        if volume and (is_liquid or not scales.ontology.properties(line.food).density):
            return quantity * volume, "ml"
        return scales.grams(line, kind), "g"
    if volume:
        size = quantity * volume
        unit = (
            "tsp"
            if size < 7
            else "fl oz"
            if kind == "drink" and size < 480
            else "tbsp"
            if size < 55
            else "cup"
        )
        return size / millilitres(unit, kind), unit
    grams = quantity * WEIGHED[line.unit]
    if grams < 25 or kind == "drink":
        return grams / scales.unit_grams(line.food, "tsp", kind), "tsp"
    unit = "lb" if grams >= 430 else "oz"
    return grams / WEIGHED[unit], unit


def _degrees(found: re.Match[str], units: str | None) -> str:
    scale = {"metric": "C", "us": "F"}.get(units or "")
    if scale is None:
        return found[0]
    degrees = int(found[1])
    if found[2] != scale:
        exact = (degrees - 32) / 1.8 if scale == "C" else degrees * 1.8 + 32
        # An oven's dial has marks; the inside of a roast or a syrup needs the exact figure.
        step = 1 if exact < (120 if scale == "C" else 250) else 5
        degrees = int(found[3]) if found[3] else step * round(exact / step)
    return f"{degrees} °{scale}"
