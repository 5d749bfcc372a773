"""The ingredient line that a new food gets, in another's place or as an addition."""

import re
from dataclasses import replace
from functools import cache, lru_cache
from statistics import median_low

from caselib import Ingredient
from caselib.lines.measures import (
    PACKED,
    PIECES,
    SCANT,
    SPOONED,
    WEIGHED,
    is_counted,
    is_poured,
    measurable,
    millilitres,
    stated_size,
)
from caselib.lines.wording import line_text
from caselib.steps import is_ready
from cbr.cases.base import Case, CaseBase

_TEMPERATURE = re.compile(r"\b(?:hot|cold|chilled|warm|loose)\b(?! (?:pepper|sauce|chil))", re.IGNORECASE)
_SWEETENERS = ("sugar", "plain syrup", "syrup")
#: Pieces into which any food of the same job can be cut.
_CUTS = ("slice", "wedge", "strip", "leaf", "sprig", "wheel", "twist", "handful", "scoop")
#: Berries and cloves are counted out, one for one, and never halved.
_SMALL_PIECE = 15
#: Overproof rum takes the place of white rum's alcohol, not of its volume.
_MUCH_STRONGER = 1.5
#: Grams of sugar in 100 g, above which no meat or fish is added to a recipe.
_SWEET = 20
#: Above this, and in any dessert, nor is a food with one of these jobs.
_SWEET_TO_TASTE = 14
_SAVOURY = ("onion", "garlic", "olive", "pickled cabbage", "mustard", "relish", "stock", "soup", "mushroom")
#: A soup with more than this share of fruit is a sweet one.
_FRUITY_SOUP = 0.2
_BASES = ("Baking mix", "Dough", "Pudding mix", "Leaven")
#: These take the place of a milder spice at a quarter of its amount.
_FIERCE = ("Cayenne pepper", "Red pepper flake", "Ground mustard")
_PREPARED = re.compile(
    r", (?:(?:finely|thinly|coarsely) )?(?:chopped|diced|sliced|minced|grated|shredded|melted|softened)\b"
)
_REMEMBERED = 20_000
#: A usual amount is the median of so many recipes.
_ENOUGH_TO_JUDGE = 25

Amount = tuple[float | None, str]


class Portions:
    """With `converts` false a swap keeps amount and unit, as in the paper."""

    def __init__(self, base: CaseBase, converts: bool) -> None:
        self._base, self._converts = base, converts
        self._jobs, self._scales = base.jobs, base.scales
        self.usual = cache(self._usual)
        self.swapped = lru_cache(_REMEMBERED)(self._swapped)
        self.added = lru_cache(_REMEMBERED)(self._added)

    def _swapped(self, case: Case, old: Ingredient, food: str) -> Ingredient | None:
        """The line that takes the old one's place; None if the food cannot be measured or eaten there."""
        amount = self._converted(case, old, food) if self._converts else self._kept(case, old, food)
        if amount is None:
            return None
        ours, theirs = self._jobs.of(food), self._jobs.of(old.food)
        is_alike = ours.name == theirs.name
        cooks_alike = (ours.cooks_as or ours.name) == (theirs.cooks_as or theirs.name)
        line = _packed_like(old, Ingredient("", food, *amount))
        if ours.raw and not (cooks_alike and case.cooks(old.food)):
            return self._ready_cooked(case, line)
        kept = _TEMPERATURE.search(old.text) if is_alike else None
        state = kept[0].lower() if kept and kept[0].lower() not in old.food.lower() else ""
        line = self._worded(line, state)
        # The steps go on taking the onion as chopped.
        prepared = _PREPARED.search(old.text) if is_alike and ours.form != "poured" else None
        return replace(line, text=line.text + prepared[0]) if prepared else line

    def _added(self, case: Case, food: str) -> Ingredient | None:
        """The line of an added food; None if it has no place in this kind of recipe."""
        kind = case.kind
        line = self.usual(food, kind)
        if line is None or self._is_savoury_in_a_sweet(case, food) or self.is_a_base(food):
            return None
        measured = [other for other in case.recipe.ingredients if other.quantity is not None]
        if line.quantity is None or 2 * len(measured) < len(case.recipe.ingredients):
            line = replace(line, quantity=None, unit="")
        else:
            size = case.servings / (1 if kind in ("drink", "sandwich") else 4)
            quantity, unit = self._in_the_units_of(case, food, line.quantity * size, line.unit)
            line = replace(line, quantity=quantity, unit=unit)
        job = self._jobs.of(food)
        is_cut = (
            kind != "drink" and line.unit not in ("slice", "leaf", "sprig", "pinch") and "powder" not in food
        )
        return self._ready_cooked(case, line) if job.raw else self._worded(line, job.cut if is_cut else "")

    def plainer(self, old: Ingredient) -> Ingredient:
        """The line without its company: "tuna in oil" without the oil."""
        job = self._jobs.of(old.food)
        state = job.ready if job.raw and is_ready(old, self._base.ontology) else ""
        return self._worded(_packed_like(old, Ingredient("", old.food, old.quantity, old.unit)), state)

    def is_a_base(self, food: str) -> bool:
        """A cake mix, a crust or a thickener needs steps of its own, which no addition gets."""
        ontology = self._base.ontology
        if self._jobs.of(food).name in ("starch", "flour", "gelatin", "jelly mix"):
            return True
        return food.endswith("crust") or any(ontology.is_a(food, base) for base in _BASES)

    def _is_savoury_in_a_sweet(self, case: Case, food: str) -> bool:
        ontology = self._base.ontology
        sugar = sum(share * (ontology.properties(each).sugar or 0) for each, share in case.shares.items())
        if not any(ontology.is_a(food, flesh) for flesh in ("Meat", "Seafood")):
            is_sugary = sugar > _SWEET_TO_TASTE or "candy" in map(case.job, case.foods)
            is_sweet = case.kind == "dessert" or (case.kind != "drink" and is_sugary)
            return is_sweet and case.job(food) in _SAVOURY
        fruit = sum(
            share for each, share in case.shares.items() if case.job(each).endswith(("fruit", "berry"))
        )
        return sugar > _SWEET or fruit > (_FRUITY_SOUP if case.kind == "soup" else 0.5)

    def _usual(self, food: str, kind: str | None) -> Ingredient | None:
        """How much of a food goes into one recipe of this kind, by its job or else by the library."""
        if usual := self._jobs.of(food).add.get(kind or ""):
            quantity, _, unit = usual.partition(" ")
            return Ingredient("", food, float(quantity), unit)
        holders = self._base.foods.holders(food)
        holders = holders[self._base.is_of_kind(kind)[holders]][: _ENOUGH_TO_JUDGE if kind else 0]
        cases = (self._base.cases[position] for position in holders.tolist())
        lines = [
            (self._scales.grams(line, kind) / case.servings, position, line, case.servings)
            for position, case in enumerate(cases)
            for line in case.lines(food)[:1]
        ]
        if not lines:
            return None
        _, _, line, servings = median_low(lines)
        if not line.unit and self._jobs.of(food).form != "counted":
            return Ingredient("", food)
        size = (1 if kind in ("drink", "sandwich") else 4) / servings
        return Ingredient("", food, line.quantity and line.quantity * size, line.unit)

    def _kept(self, case: Case, old: Ingredient, food: str) -> Amount | None:
        """The same amount, unless that gives "3 cl of banana" or "2 gins"."""
        ours, theirs = self._jobs.of(food), self._jobs.of(old.food)
        if ours.name != theirs.name and ours.foods:
            if is_poured(old, case.kind) and ours.form != "poured":
                return None
            if is_counted(old) and not (
                ours.form == theirs.form == "counted" and ours.plural == theirs.plural
            ):
                return None
        return old.quantity, old.unit

    def _converted(self, case: Case, old: Ingredient, food: str) -> Amount | None:
        ours, theirs, kind = self._jobs.of(food), self._jobs.of(old.food), case.kind
        is_alike = ours.name == theirs.name
        if ours.form == "poured" and self._scales.juice_of(old.food):
            return self._as_juice(case, old, food)
        if old.quantity is None:
            return None, ""
        grams = self._scales.grams(old, kind)
        if theirs.form == "poured" and self._scales.juice_of(food):
            count = grams / (self._base.ontology.properties(food).juice or 1)
            return measurable(max(count, 0.5), "") if old.unit not in ("", *SCANT) else None
        if (
            not is_alike
            and {ours.name, theirs.name} <= set(_SWEETENERS)
            and "sugar" in (ours.name, theirs.name)
        ):
            return self._as_sweet(case, old, food)
        if is_poured(old, kind):
            stronger, weaker = (self._base.ontology.properties(name).abv for name in (food, old.food))
            if (
                ours.name == theirs.name == "spirit"
                and stronger
                and weaker
                and stronger > _MUCH_STRONGER * weaker
            ):
                return measurable(old.quantity * weaker / stronger, old.unit)
            return (old.quantity, old.unit) if is_alike or ours.form == "poured" or not ours.foods else None
        if food in _FIERCE and old.food not in _FIERCE and old.unit in SPOONED:
            return measurable(old.quantity / 4, old.unit)
        if (
            old.unit in WEIGHED
            or millilitres(old.unit, kind)
            or (is_alike and old.unit in PACKED and ours.form != "counted")
        ):
            return old.quantity, old.unit
        return self._from_pieces(case, old, food)

    def _from_pieces(self, case: Case, old: Ingredient, food: str) -> Amount | None:
        """The new food's amount where the old one was counted: "6 crushed ices" is no line."""
        ours, kind, count = self._jobs.of(food), case.kind, old.quantity or 1
        is_alike, grams = ours.name == case.job(old.food), self._scales.grams(old, kind)
        if old.unit in _CUTS and (is_alike or any(usual.endswith(old.unit) for usual in ours.add.values())):
            return count, old.unit
        # One bone or one pastry is another, whatever either weighs.
        if is_alike and old.unit in ("", "sheet") and ours.name in ("bone", "any Dough", "any Pastry"):
            return count, ""
        if ours.name == "sliced bread" and not is_alike and not old.unit:
            return max(2, round(2 * count)), "slice"
        if ours.name == "ice":
            return (
                measurable(grams / 25, "")
                if food.lower().endswith("cube")
                else measurable(max(1, grams / 100), "handful")
            )
        if ours.optional and (ours.form != "counted" or old.unit):
            usual = self.usual(food, kind)
            return (usual.quantity, usual.unit) if usual else (None, "")
        piece, old_piece = (self._base.ontology.properties(name).piece for name in (food, old.food))
        # "1 ham" is not the slice that the ontology weighs.
        if (
            not old.unit
            and self._jobs.of(old.food).name in ("cold cut", "bacon", "smoked fish")
            and count < 2
        ):
            return None
        is_small = max(piece or 0, old_piece or 0) < _SMALL_PIECE
        if is_alike and not old.unit and ours.form == "counted" and (is_small or not (piece and old_piece)):
            return count, ""
        if piece and (is_alike or ours.form == "counted") and 0.4 <= grams / piece <= max(12, count):
            return measurable(round(grams / piece) or 1 if piece < _SMALL_PIECE else grams / piece, "")
        return (
            None
            if kind == "drink" and old.unit in PIECES and old.unit
            else self._in_the_units_of(case, food, grams, "g")
        )

    def _as_juice(self, case: Case, old: Ingredient, juice: str) -> Amount | None:
        """Juice can stand for a fruit only where the steps use nothing else of it."""
        references = (reference for step in case.reading.steps for reference in step.foods)
        named = {reference.mention.food for reference in references if old.food in reference.listed}
        if old.unit or not named <= {self._scales.juice_of(old.food)}:
            return None
        if old.quantity is None:
            return None, ""
        volume = old.quantity * (self._base.ontology.properties(old.food).juice or 0)
        return self._in_the_units_of(case, juice, volume, "ml")

    def _as_sweet(self, case: Case, old: Ingredient, food: str) -> Amount | None:
        """As much of a syrup as holds the sugar, or the other way round."""
        ours, theirs = (self._base.ontology.properties(name).sugar for name in (food, old.food))
        if not ours or not theirs:
            return None
        grams = self._scales.grams(old, case.kind) * theirs / ours
        if not old.unit and case.kind == "drink":
            grams = 4 * (old.quantity or 1) * theirs / ours
        volume = grams / self._scales.unit_grams(food, "ml", None)
        if self._jobs.of(food).form == "poured" and case.pouring_unit and volume >= 5:
            return self._in_the_units_of(case, food, volume, "ml")
        return measurable(grams, "g") if case.is_metric and grams > 40 else measurable(volume / 5, "tsp")

    def _in_the_units_of(self, case: Case, food: str, quantity: float, unit: str) -> tuple[float, str]:
        kind = case.kind
        if unit in ("ml", "cl", "fl oz") or (unit == "oz" and kind == "drink"):
            other = (
                case.pouring_unit
                if case.pouring_unit not in ("", "l", "dl")
                else "cl"
                if case.is_metric
                else "tbsp"
            )
            return measurable(quantity * millilitres(unit, kind) / millilitres(other, kind), other)
        if unit == "g" and not case.is_metric:
            cups = quantity / self._scales.unit_grams(food, "cup", kind)
            is_weighed = self._jobs.of(food).raw or kind == "sandwich"
            return (
                measurable(quantity / WEIGHED["oz"], "oz")
                if is_weighed and kind != "drink"
                else measurable(cups, "cup")
            )
        return measurable(quantity, unit)

    def _ready_cooked(self, case: Case, line: Ingredient) -> Ingredient | None:
        """A raw food where no step would cook it: it is listed as cooked, or else it cannot go in."""
        state = self._jobs.of(line.food).ready
        return self._worded(line, state) if state and case.kind not in ("drink", "dessert", "bread") else None

    def _worded(self, line: Ingredient, state: str) -> Ingredient:
        state = "" if is_ready(Ingredient("", line.food), self._base.ontology) else state
        return replace(line, text=line_text(line, self._jobs.of(line.food), state))


def _packed_like(old: Ingredient, new: Ingredient) -> Ingredient:
    """A can that takes the place of a can has its size."""
    size = stated_size(old) if new.unit == old.unit and new.unit in PACKED else None
    return replace(new, note=size[2]) if size else new
