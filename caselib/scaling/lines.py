"""Ingredient lines times a factor, and in one system of units."""

from caselib.lines.linewords import is_any
from caselib.lines.measures import Scales
from caselib.lines.quantities import FIXED, Measure, measures_in
from caselib.lines.units import MILLILITRES, SCANT, SYSTEMS, WEIGHED, ratio
from caselib.lines.wording import Stated, times, with_amounts
from caselib.recipe import Ingredient, Recipe
from caselib.scaling.tables import UNSPLIT

#: A line's second amount is trusted if it is this close to the first.
_AGREEMENT = 0.12
#: From these millilitres and grams on, an American measures in the larger unit.
_US_VOLUMES = (("cup", 55), ("tbsp", 14), ("tsp", 0))
_US_POURS = (("cup", 480), ("fl oz", 7), ("tsp", 0))
_LEAST_WEIGHED, _LEAST_POUNDS = 25, 430


def _in_wholes(count: float) -> float:
    """Half an egg is worth the trouble only where a whole one would be a third too much."""
    halves = max(1, round(2 * count)) / 2
    return halves if count < 0.75 or 1.4 < count < 1.6 else float(int(count + 0.5))


class Scaler:
    """Multiplies one recipe's amounts by `factor`, and gives them in "metric" or "us" `units` if asked."""

    def __init__(self, recipe: Recipe, scales: Scales, factor: float, units: str | None = None) -> None:
        self.scales, self.factor, self.units, self._kind = scales, factor, units, recipe.kind
        used = {line.unit for line in recipe.ingredients}
        self._has_cups = units == "us" or (units is None and "us" in map(SYSTEMS.get, used))
        # Beside grams, and with no cup in sight, a pint is the British one.
        self._is_british = "g" in used and "cup" not in used

    def line(self, line: Ingredient) -> Ingredient:
        """The line with each of its amounts changed as its meaning calls for."""
        if line.quantity is None:
            return line
        factor = 1.0 if FIXED in line.text else self.factor
        main, others = (line.quantity, line.most, line.unit), measures_in(line.text)[1:]
        amounts: list[Stated | None] = []
        for at, each in enumerate(others):
            if each.meaning == "package":
                amounts.append(self._package(each, others[:at], others[at + 1 :], line.food))
            elif each.meaning == "same" and self.units and self._repeats(each, line):
                amounts.append(None)
            else:
                amounts.append(self.amount(each[1:4], line.food, factor))
        stated = next((each for each in others[:2] if self._stands_for(each, line)), None)
        new = self.amount(stated[1:4] if stated else main, line.food, factor)
        if self.scales.jobs.of(line.food).name == "ice" and not new[2]:
            new = (max(1, round(new[0])), new[1], "")
        is_unchanged = new == main and amounts == [each[1:4] for each in others]
        return line if is_unchanged else with_amounts(line, new, amounts)

    def amount(self, stated: Stated, food: str, factor: float) -> Stated:
        """One amount of a food, or of "" for one that is not known. What need not change is not rounded."""
        quantity, most, unit = stated
        size, new_unit = self._conversion(quantity * factor, unit, food)
        if factor == 1 and new_unit == unit:
            return stated
        if not unit and is_any(food, UNSPLIT, self.scales.ontology):
            least, upper = _in_wholes(quantity * factor), _in_wholes((most or 0) * factor)
            return least, upper if upper > least else None, unit
        return times(quantity, most, new_unit, factor * size, cups=self._has_cups, exact=size == 1)

    def is_foreign(self, unit: str, food: str = "") -> bool:
        """Whether the unit is of another system than the one asked for. Spoons and pinches are of none."""
        if unit == "stick" and self.units == "metric":
            return self.scales.jobs.of(food).name == "butter"
        is_other_spoon = unit in ("Australian tablespoon", "metric cup")
        return self.units is not None and (is_other_spoon or SYSTEMS.get(unit, self.units) != self.units)

    def _stands_for(self, measure: Measure, line: Ingredient) -> bool:
        """Whether the line itself gives its amount in the units asked for: the 125 g of "1 cup (125 g)"."""
        if measure.meaning != "same" or not self.is_foreign(line.unit, line.food):
            return False
        if not measure.is_sized or self.is_foreign(measure.unit):
            return False
        size = ratio(measure.unit, line.unit)
        return (
            size is None
            or line.unit == "pint"
            or abs(measure.quantity * size / (line.quantity or 1) - 1) < _AGREEMENT
        )

    def _repeats(self, measure: Measure, line: Ingredient) -> bool:
        """Whether it would only say the main amount again, once both are in one system."""
        is_sized = line.unit in WEIGHED or line.unit in MILLILITRES or self.is_foreign(line.unit, line.food)
        is_converted = self.is_foreign(measure.unit, line.food) or self.is_foreign(line.unit, line.food)
        return is_sized and is_converted and (measure.is_sized or self.is_foreign(measure.unit, line.food))

    def _package(
        self, size: Measure, before: tuple[Measure, ...], after: tuple[Measure, ...], food: str
    ) -> Stated | None:
        """A can is no bigger in a doubled recipe. Of "14 oz/400 g", only one is left."""
        twins = (each for each in (*before[-1:], *after[:1]) if each.meaning == "package")
        if self.is_foreign(size.unit) and any(not self.is_foreign(each.unit) for each in twins):
            return None
        if self.units == "us" and self.is_foreign(size.unit):
            unit = "oz" if size.unit in WEIGHED else "fl oz"
            return times(size.quantity, size.most, unit, ratio(size.unit, unit) or 1, exact=False)
        return self.amount(size[1:4], "" if size.unit in MILLILITRES else food, 1.0)

    def _conversion(self, quantity: float, unit: str, food: str) -> tuple[float, str]:
        """The unit to use for so much, and how many of it make one of the old."""
        if not self.is_foreign(unit, food):
            return 1.0, unit
        is_poured = self.scales.jobs.of(food).form == "poured" if food else True
        if unit == "oz" and self._kind == "drink" and (is_poured or not self._density(food)):
            unit = "fl oz"
        elif unit == "pint" and self._is_british:
            unit = "imperial pint"
        if unit in MILLILITRES and unit not in SCANT:
            size = MILLILITRES[unit]
            if self.units == "us":
                ladder = _US_POURS if self._kind == "drink" else _US_VOLUMES
                new_unit = next(name for name, least in ladder if quantity * size >= least)
                return size / MILLILITRES[new_unit], new_unit
            density = None if is_poured or unit == "fl oz" else self._density(food)
            return (size * density, "g") if density else (size, "ml")
        size = self.scales.unit_grams(food, unit, None)
        if self.units == "metric":
            return size, "g"
        if (quantity * size < _LEAST_WEIGHED or self._kind == "drink") and (density := self._density(food)):
            return size / density / MILLILITRES["tsp"], "tsp"
        new_unit = "lb" if quantity * size >= _LEAST_POUNDS else "oz"
        return size / WEIGHED[new_unit], new_unit

    def _density(self, food: str) -> float | None:
        return self.scales.ontology.properties(food).density
