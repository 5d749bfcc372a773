"""Tins that grow with the recipe, and the jug in which a drink for many is made."""

import math
import re
from collections.abc import Sequence

from caselib.lines.wording import said
from caselib.scaling.tables import GLASSES, WIDEST
from caselib.steps import Figure, Step
from ontologies.names import plural

_CM = {"cm": 1.0, "mm": 0.1, "inch": 2.54}
_A_GLASS = re.compile(
    rf"\b(an?|the) ((?:(?!(?:of|with|and|in|to|mixing)\b)[\w-]+,? ){{0,3}}?)"
    rf"((?:{'|'.join(sorted(GLASSES))})e?)\b(?! (?:glass|of)\b)",
    re.IGNORECASE,
)
_MIXER = re.compile(r"\b(?:shake|blend|saucepan|jug|pitcher|bowl|mixing)", re.IGNORECASE)
_FINISH = re.compile(r"(?:Garnish|Decorate|Serve)\b")
_FILLED_LATER = ("strain", "serve", "rim", "chill", "ladle", "divide", "dip", "rub", "moisten")


def size(figure: Figure, units: str | None, area: float = 1.0) -> tuple[str, int]:
    """A length, or a tin's sides, in the units asked for and with so many times the area.

    With it comes the number of such tins that it takes, if one would not fit an oven. Depth never changes.
    """
    unit = {"metric": "cm" if figure.unit == "inch" else figure.unit, "us": "inch"}.get(
        units or "", figure.unit
    )
    sides = [
        side * _CM[figure.unit] / _CM[unit]
        for side in figure.sides or filter(None, (figure.value, figure.most))
    ]
    count = 1
    if area != 1 and unit in WIDEST:
        # A round tin as wide as the oven is unheard of.
        widest = WIDEST[unit] * (1 if figure.sides else 0.7)
        count = math.ceil(area * (max(sides) / max(widest, *sides)) ** 2 - 0.1) or 1
        sides[:2] = (side * math.sqrt(area / count) for side in sides[:2])
    if unit == "cm" and max(sides) < 0.95:
        unit, sides = "mm", [10 * side for side in sides]
    marks = (
        said(_on_a_ruler(side, unit), "g" if unit != "inch" else "").removesuffix(" g") for side in sides
    )
    return f"{(' x ' if figure.sides else ' to ').join(marks)} {unit}", count


def _on_a_ruler(length: float, unit: str) -> float:
    step = {
        "mm": 1,
        "cm": 1 if length > 6 else 0.5,
        "inch": 1 if length > 6 else 0.5 if length > 2 else 0.25 if length > 0.2 else 0.125,
    }[unit]
    return max(1, round(length / step)) * step


def for_many(steps: Sequence[Step], glasses: int) -> tuple[str, ...]:
    """A drink's steps for so many glasses. What was made in the glass is made in a jug, and poured out."""
    texts, served_in, is_mixed = [], "", False
    for step in steps:
        # A glass that is filled from a shaker or a blender is only served in.
        text, mixer = step.text, _MIXER.search(step.text)
        for found in reversed(list(_A_GLASS.finditer(text))):
            action = next((each for each in step.actions if each.clause.end >= found.end()), None)
            is_filled_later = action is not None and action.verb in _FILLED_LATER
            many = f"{found[2]}{plural(found[3])}"
            if found[1].lower() == "the":
                new = f"{found[1]} {'jug' if served_in and not is_filled_later else many}"
            elif is_filled_later or is_mixed or (mixer and mixer.start() < found.start()):
                new = f"{glasses} {many}"
            else:
                new, served_in = f"{found[1][0]} large jug", served_in or many
            text = text[: found.start()] + new + text[found.end() :]
        is_mixed = is_mixed or mixer is not None
        texts.append(re.sub(r"^Shake\b(?! in batches)", "Working in batches, shake", text))
    if served_in:
        at = next((at for at, text in enumerate(texts) if at and _FINISH.match(text)), len(texts))
        texts.insert(at, f"Pour into {glasses} {served_in}.")
    return tuple(texts)
