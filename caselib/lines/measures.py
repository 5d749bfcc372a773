"""How big an ingredient line is, and the amounts that people measure."""

import math
import re
from functools import lru_cache
from typing import NamedTuple

from caselib.lines.amounts import split_amount
from caselib.recipe import Ingredient
from ontologies import Ontology
from ontologies.jobs import Jobs

#: Millilitres in a unit that suits only liquids. A "part" is taken to be a usual measure.
POURED = {"ml": 1, "cl": 10, "dl": 100, "l": 1000, "fl oz": 30, "shot": 40, "jigger": 45, "part": 30}
SPOONED = {"tsp": 5, "barspoon": 5, "tbsp": 15, "cup": 240, "pint": 473, "quart": 946, "gallon": 3785}
SPOONED |= {"spoon": 15, "glass": 200}
SCANT = {"dash": 0.8, "drop": 0.05, "pinch": 0.4, "splash": 10}
WEIGHED = {"g": 1, "kg": 1000, "oz": 28.35, "lb": 453.6}
#: Rough grams.
PACKED = {"can": 350, "jar": 300, "box": 300, "package": 200, "bag": 300, "carton": 400, "container": 250}
PACKED |= {"bottle": 750, "tub": 250, "pouch": 150, "block": 250, "tube": 100, "basket": 250, "sleeve": 120}
PIECES = {"": 80, "slice": 20, "wedge": 12, "strip": 2, "leaf": 0.5, "sprig": 2, "clove": 4, "stalk": 40}
PIECES |= {"rib": 40, "head": 400, "stick": 30, "scoop": 60, "bunch": 60, "piece": 30, "handful": 25}
PIECES |= {"cube": 5, "bulb": 150, "square": 28, "wheel": 12, "twist": 2, "bar": 80, "knob": 15, "sheet": 10}

_MILLILITRES: dict[str, float] = {**POURED, **SPOONED, **SCANT}
_GRAMS: dict[str, float] = {**WEIGHED, **PACKED, **PIECES}
_SIZED_PIECES = re.compile(r"[\d/. ]+\(")
_GARNISH_UNITS = {"slice", "wedge", "strip", "sprig", "stalk", "wheel", "twist", "dash", "drop", "pinch"}
#: What "top with soda" comes to, for the jobs that can fill a glass.
_TOPPING_UP = dict.fromkeys(("fizz", "sparkling wine", "beer", "sweet juice", "water", "milk"), 90.0)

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


class Mix(NamedTuple):
    """What goes into a glass: millilitres in all and of alcohol, grams of sugar and of acid."""

    volume: float = 0.0
    strength: float = 0.0
    sugar: float = 0.0
    acid: float = 0.0

    @classmethod
    def of(cls, parts: "list[Mix]") -> "Mix":
        return cls(*map(sum, zip(*parts, strict=True)))

    def levels(self) -> tuple[float, ...]:
        """Strength, sugar and acid in 100 ml."""
        return tuple(100 * content / self.volume if self.volume else 0.0 for content in self[1:])


class Scales:
    """Weighs lines, with the ontology's densities and pieces."""

    def __init__(self, ontology: Ontology, jobs: Jobs) -> None:
        self.ontology, self.jobs = ontology, jobs

    def unit_grams(self, food: str, unit: str, kind: str | None) -> float:
        """About how much one of the unit weighs."""
        known = self.ontology.properties(food)
        if size := millilitres(unit, kind):
            return size * (known.density or 1.0)
        return known.piece if not unit and known.piece else _GRAMS.get(unit, PIECES[""])

    def grams(self, line: Ingredient, kind: str | None) -> float:
        """About how much the line weighs. One with no amount is taken for a usual portion."""
        if line.quantity is None:
            return 3.0 if self.jobs.of(line.food).optional else PIECES[""]
        each, unit, _ = stated_size(line) or (1, line.unit, "")
        return line.quantity * each * self.unit_grams(line.food, unit, kind)

    def juice_of(self, fruit: str) -> str | None:
        """The juice that a cook can squeeze from this fruit."""
        is_citrus = self.jobs.of(fruit).name.endswith(" citrus")
        if not is_citrus or not self.ontology.properties(fruit).juice:
            return None
        names = (f"{name} juice" for name in (fruit, *self.ontology.ancestors(fruit)[:1]))
        return next((juice for juice in map(self.ontology.find, names) if juice), None)

    def mix(self, line: Ingredient) -> Mix:
        """What the line puts into a drink. Ice and garnishes put nothing."""
        job, known = self.jobs.of(line.food), self.ontology.properties(line.food)
        if job.name == "ice" or (line.unit in PIECES and line.unit) or line.unit == "pinch":
            return Mix()
        if line.quantity is None:
            volume = grams = _TOPPING_UP.get(job.name, 0.0) if not line.unit else 0.0
        elif not line.unit and (juice := self.juice_of(line.food)):
            volume = grams = line.quantity * (known.juice or 0.0)
            known = self.ontology.properties(juice)
        elif not line.unit and (job.optional or not known.piece):
            return Mix()
        else:
            grams = self.grams(line, "drink")
            volume = line.quantity * millilitres(line.unit, "drink") or grams
        contents = (volume * (known.abv or 0), grams * (known.sugar or 0), grams * (known.acid or 0))
        return Mix(volume, *(content / 100 for content in contents))


def stated_size(line: Ingredient) -> tuple[float, str, str] | None:
    """What the line says of each can, bottle or piece: its quantity, its unit and the words for them.

    >>> stated_size(Ingredient("2 (14 ounce) cans peas, rinsed", "Pea", 2, "can", note="14 ounce, rinsed"))
    (14.0, 'oz', '14 ounce')
    """
    # The remark in "4 apples (1 pound)" is about them all.
    is_of_each = line.unit in PACKED or (not line.unit and _SIZED_PIECES.match(line.text))
    return _size(line.note.partition(", ")[0]) if line.note and is_of_each else None


@lru_cache(maxsize=4096)
def _size(words: str) -> tuple[float, str, str] | None:
    quantity, unit, rest, *_ = split_amount(re.sub(r"-(?=[^\W\d])", " ", f"{words} food"))
    return (quantity, unit, words) if quantity and rest == "food" and unit in WEIGHED | _MILLILITRES else None


def millilitres(unit: str, kind: str | None) -> float:
    """The size of a unit of volume; 0 for any other. A drink's ounces are fluid ones."""
    return _MILLILITRES.get("fl oz" if unit == "oz" and kind == "drink" else unit, 0.0)


def is_poured(line: Ingredient, kind: str | None) -> bool:
    """Whether the amount suits only a liquid."""
    return line.unit in POURED or (line.unit == "oz" and kind == "drink")


def is_counted(line: Ingredient) -> bool:
    """Whether the amount is a number of pieces, which few other foods come in."""
    return line.quantity is not None and line.unit in PIECES


def is_garnish(line: Ingredient, kind: str | None) -> bool:
    """Whether the line only trims a drink."""
    return kind == "drink" and line.unit in _GARNISH_UNITS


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
    sizes = _MILLILITRES | _GRAMS
    while unit in _SMALLER and quantity < _SMALLER[unit][0]:
        quantity, unit = quantity * sizes[unit] / sizes[_SMALLER[unit][1]], _SMALLER[unit][1]
    while unit in _LARGER and quantity >= _LARGER[unit][0]:
        quantity, unit = quantity * sizes[unit] / sizes[_LARGER[unit][1]], _LARGER[unit][1]
    marks = [*marks_around(quantity, unit), *((0.333, 0.667) if unit == "cup" else ())]
    return float(min(marks, key=lambda mark: abs(mark - quantity))), unit
