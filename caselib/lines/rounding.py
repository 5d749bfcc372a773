"""The amounts that people measure."""

import math
from collections.abc import Iterator

from caselib.lines.units import MILLILITRES, PACKED, SYSTEMS, ratio

#: For each unit, pairs of a bound and the step in which people measure amounts below it.
_STEPS: dict[str, tuple[tuple[float, float], ...]] = {
    "ml": ((25, 2.5), (100, 5), (300, 10), (math.inf, 25)),
    "cl": ((1, 0.25), (10, 0.5), (30, 1), (math.inf, 5)),
    "g": ((10, 1), (100, 5), (300, 10), (math.inf, 25)),
    "tsp": ((0.25, 0.125), (2, 0.25), (math.inf, 0.5)),
    "tbsp": ((4, 0.5), (math.inf, 1)),
    "": ((0.5, 0.25), (3, 0.5), (math.inf, 1)),
}
_STEPS |= dict.fromkeys(("l", "kg"), ((1, 0.05), (3, 0.1), (math.inf, 0.25)))
_STEPS |= dict.fromkeys(
    ("oz", "fl oz", "part", "shot", "jigger", "dl", "cup", "lb", "pint", "quart", "gallon"),
    ((4, 0.25), (8, 0.5), (math.inf, 1)),
)
_STEPS |= dict.fromkeys((*PACKED, "head", "bunch", "stick", "clove", "barspoon"), _STEPS[""])
#: A unit gives way to another below the first bound, or from the second on.
_SMALLER = {"l": (0.5, "ml"), "kg": (1, "g"), "dl": (1, "cl"), "cup": (0.24, "tbsp"), "tbsp": (0.95, "tsp")}
_SMALLER |= {"lb": (0.5, "oz"), "pint": (1, "cup"), "quart": (1, "cup"), "gallon": (1, "cup")}
_LARGER = {
    "dash": (7, "tsp"),
    "pinch": (5, "tsp"),
    "drop": (20, "tsp"),
    "ml": (1000, "l"),
    "cl": (150, "l"),
    "g": (1000, "kg"),
    "tsp": (6, "tbsp"),
    "tbsp": (8, "cup"),
}

#: A scaled amount is this close to the exact one, or else within a pinch of it.
TOLERANCE = 0.049
#: The fractions of a unit that people measure, plainest first.
_FRACTIONS = (1, 1 / 2, 1 / 4, 1 / 3, 1 / 8)
#: The units that may stand for one another, largest first, each with its least amount and its fractions.
_SPOONS = (("tbsp", 1, (1, 1 / 2)), ("tsp", 0.1, _FRACTIONS))
_CUPS = (("cup", 0.24, _FRACTIONS[:4]), ("cup", 0.7, (1 / 8,)), *_SPOONS)
_POUNDS = (("lb", 0.5, _FRACTIONS[:3]), ("oz", 0, _FRACTIONS[:3]))


def marks_around(quantity: float, unit: str) -> tuple[float, float]:
    """The nearest amounts that people measure, below and above; never 0."""
    step = next(step for bound, step in _STEPS.get(unit, ((math.inf, 1),)) if quantity < bound)
    below, above = math.floor(quantity / step + 1e-6), math.ceil(quantity / step - 1e-6)
    return round(max(below, 1) * step, 3), round(max(above, 1) * step, 3)


def measurable(quantity: float, unit: str) -> tuple[float, str]:
    """The nearest amount that people measure, in a unit of the right size.

    >>> measurable(0.125, "cup"), measurable(1180, "g"), measurable(0.34, "cup")
    ((2.0, 'tbsp'), (1.2, 'kg'), (0.333, 'cup'))
    """
    while unit in _SMALLER and quantity < _SMALLER[unit][0]:
        quantity, unit = _in(quantity, unit, _SMALLER[unit][1])
    while unit in _LARGER and quantity >= _LARGER[unit][0]:
        quantity, unit = _in(quantity, unit, _LARGER[unit][1])
    marks = [*marks_around(quantity, unit), *((0.333, 0.667) if unit == "cup" else ())]
    return float(min(marks, key=lambda mark: abs(mark - quantity))), unit


def closely(quantity: float, unit: str, *, cups: bool = True, exact: bool = True) -> tuple[float, str]:
    """The plainest amount that is exact, or else within `TOLERANCE`.

    Without `cups`, spoons stay spoons. A converted amount is not `exact`, so its last digits mean nothing.

    >>> closely(0.375, "tsp"), closely(2.25, "kg"), closely(453.6, "g"), closely(0.02, "tsp")
    ((0.375, 'tsp'), (2.25, 'kg'), (450.0, 'g'), (1.0, 'pinch'))
    """
    if unit in ("dash", "pinch", "drop") and quantity >= _LARGER[unit][0] + 1:
        quantity, unit = _in(quantity, unit, "tsp")
    elif unit in ("dash", "pinch", "drop", "splash"):
        return float(max(1, round(quantity))), unit
    if SYSTEMS.get(unit) == "metric" and unit in _STEPS:
        return _in_decimals(quantity, unit, exact)
    marks = list(_marks(quantity, unit, cups))
    errors = [abs(mark / _in(quantity, unit, other)[0] - 1) for mark, other in marks]
    for tolerance in (0.005, TOLERANCE) if exact else (TOLERANCE,):
        if (best := next((at for at, error in enumerate(errors) if error <= tolerance), None)) is not None:
            return round(marks[best][0], 3), marks[best][1]
    if unit in ("tsp", "tbsp", "cup") and (spoons := _in(quantity, unit, "tsp")[0]) < 2:
        return (1.0, "pinch") if spoons < 0.1 else (round(8 * spoons) / 8, "tsp")
    return float(f"{quantity:.2g}") if quantity >= 0.001 else 0.001, unit


def _in(quantity: float, unit: str, other: str) -> tuple[float, str]:
    return quantity * (ratio(unit, other) or 1), other


def _in_decimals(quantity: float, unit: str, exact: bool) -> tuple[float, str]:
    if unit in ("l", "kg", "dl") and quantity < 1 and quantity != 0.5:
        quantity, unit = _in(quantity, unit, "ml" if unit in MILLILITRES else "g")
    elif unit in ("ml", "cl", "g") and quantity >= _LARGER[unit][0]:
        quantity, unit = _in(quantity, unit, _LARGER[unit][1])
    size = 10.0 ** math.floor(math.log10(quantity))
    steps = (
        step * size
        for step in (1, 0.5, 0.25 if quantity < 3 * size else 0.1, 0.1, 0.05)
        if quantity < 20 or (step * size) % 1 == 0
    )
    marks = (step * round(quantity / step) for step in steps)
    # 125 g and 2.25 kg are someone's wish, where 41.67 g is only the result of a sum.
    mark = float(f"{quantity:.3g}")
    if not (exact and math.isclose(mark, quantity) and (mark < 10 or mark % 1 == 0 or mark % 2.5 == 0)):
        mark = next(mark for mark in marks if abs(mark / quantity - 1) <= TOLERANCE / 2 + 1e-9)
    return max(round(mark, 3), 0.001), unit


def _marks(quantity: float, unit: str, cups: bool) -> Iterator[tuple[float, str]]:
    """Amounts near this one, in the order in which a cook would like to read them."""
    ladder: tuple[tuple[str, float, tuple[float, ...]], ...] = ((unit, 0, _FRACTIONS),)
    if unit in ("tsp", "tbsp", "cup") or (unit in ("pint", "quart", "gallon") and quantity < 1):
        is_much = _in(quantity, unit, "tbsp")[0] >= _LARGER["tbsp"][0]
        ladder = _CUPS if unit not in ("tsp", "tbsp") or (cups and is_much) else _SPOONS
    elif unit == "lb" or (unit == "oz" and quantity >= 32):
        ladder = _POUNDS
    for other, least, fractions in ladder:
        exact = _in(quantity, unit, other)[0]
        # Nobody counts out 40 teaspoons, nor weighs 20 1/3 of anything.
        is_too_many = other != ladder[0][0] and exact > {"oz": 32, "tbsp": 16}.get(other, 12)
        for fraction in fractions[: 1 if exact > 10 else None] if exact >= least and not is_too_many else ():
            if mark := fraction * round(exact / fraction):
                yield mark, other
