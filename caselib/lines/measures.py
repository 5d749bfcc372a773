"""How big an ingredient line is."""

import re
from functools import lru_cache
from typing import NamedTuple

from caselib.lines.amounts import split_amount
from caselib.lines.quantities import measures_in
from caselib.lines.rounding import marks_around, measurable
from caselib.lines.units import (
    FOOD_UNITS,
    GRAMS,
    MILLILITRES,
    PACKED,
    PIECES,
    POURED,
    SCANT,
    SPOONED,
    WEIGHED,
)
from caselib.recipe import Ingredient
from ontologies import Ontology
from ontologies.jobs import Jobs

__all__ = [
    "PACKED", "PIECES", "POURED", "SCANT", "SPOONED", "WEIGHED", "Mix", "Scales", "is_counted", "is_garnish",
    "is_poured", "marks_around", "measurable", "millilitres", "stated_size",
]  # fmt: skip

_SIZED_PIECES = re.compile(r"[\d/. ]+\(")
_SECOND_WEIGHT = re.compile(r".{3}[\d¼-¾][ -]?(?:k?g|gram|oz|ounce|lb|pound)", re.IGNORECASE)
_GARNISH_UNITS = {"slice", "wedge", "strip", "sprig", "stalk", "wheel", "twist", "dash", "drop", "pinch"}
#: What "top with soda" comes to, for the jobs that can fill a glass.
_TOPPING_UP = dict.fromkeys(("fizz", "sparkling wine", "beer", "sweet juice", "water", "milk"), 90.0)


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
        self._units = {ontology.find(food): units for food, units in FOOD_UNITS.items()}
        self._pieces: dict[tuple[str, str], float] = {}

    def unit_grams(self, food: str, unit: str, kind: str | None) -> float:
        """About how much one of the unit weighs."""
        if size := millilitres(unit, kind):
            return size * (self.ontology.properties(food).density or 1.0)
        if (food, unit) not in self._pieces:
            self._pieces[food, unit] = self._piece(food, unit)
        return self._pieces[food, unit]

    def _piece(self, food: str, unit: str) -> float:
        lineage = (self._units.get(name, {}) for name in (food, *self.ontology.ancestors(food)))
        own = next((units[unit] for units in lineage if unit in units), None)
        return own or (not unit and self.ontology.properties(food).piece) or GRAMS.get(unit, PIECES[""])

    def grams(self, line: Ingredient, kind: str | None) -> float:
        """About how much the line weighs. One with no amount is taken for a usual portion."""
        if line.quantity is None:
            return 3.0 if self.jobs.of(line.food).optional else PIECES[""]
        if size := stated_size(line):
            return line.quantity * size[0] * self.unit_grams(line.food, size[1], kind)
        return line.quantity * (_stated_weight(line, kind) or self.unit_grams(line.food, line.unit, kind))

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
    return (quantity, unit, words) if quantity and rest == "food" and unit in WEIGHED | MILLILITRES else None


def _stated_weight(line: Ingredient, kind: str | None) -> float | None:
    """The grams in one of the line's unit, where it says so: "1 cup (125 g)", "2 x 150 g steaks"."""
    if line.unit in WEIGHED or not _SECOND_WEIGHT.search(line.text):
        return None
    main, *others = measures_in(line.text) or (None,)
    if main is None or (main.unit or line.unit) != line.unit:
        return None
    for other in others:
        if other.meaning not in ("same", "package"):
            break
        if other.unit in WEIGHED and not millilitres(other.unit, kind):
            return other.quantity * WEIGHED[other.unit] / (main.quantity if other.meaning == "same" else 1)
    return None


def millilitres(unit: str, kind: str | None) -> float:
    """The size of a unit of volume; 0 for any other. A drink's ounces are fluid ones."""
    return MILLILITRES.get("fl oz" if unit == "oz" and kind == "drink" else unit, 0.0)


def is_poured(line: Ingredient, kind: str | None) -> bool:
    """Whether the amount suits only a liquid."""
    return line.unit in POURED or (line.unit == "oz" and kind == "drink")


def is_counted(line: Ingredient) -> bool:
    """Whether the amount is a number of pieces, which few other foods come in."""
    return line.quantity is not None and line.unit in PIECES


def is_garnish(line: Ingredient, kind: str | None) -> bool:
    """Whether the line only trims a drink."""
    return kind == "drink" and line.unit in _GARNISH_UNITS
