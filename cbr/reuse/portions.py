"""How much of a new food takes the place of an old line."""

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
)
from cbr.cases.case import Case

#: Berries and cloves weigh fewer grams than this. They are counted out one for one, and never halved.
_SMALL_PIECE = 15
#: Overproof rum takes the place of white rum's alcohol, not of its volume.
_MUCH_STRONGER = 1.5
_MUCH_LARGER = 2.5
_SUGAR_CUBE, _ICE_CUBE, _HANDFUL_OF_ICE = 4, 25, 100
#: Fewer grams than this are measured in spoons.
_SPOONFULS = 40

Amount = tuple[float | None, str]


def kept_amount(case: Case, old: Ingredient, food: str) -> Amount | None:
    """The same amount, as in the paper, unless that gives "3 cl of banana" or "2 gins"."""
    ours, theirs = case.scales.jobs.of(food), case.scales.jobs.of(old.food)
    if ours.name != theirs.name and ours.foods:
        if is_poured(old, case.kind) and ours.form != "poured":
            return None
        if is_counted(old) and not (ours.form == theirs.form == "counted" and ours.plural == theirs.plural):
            return None
    return old.quantity, old.unit


def converted_amount(case: Case, old: Ingredient, food: str) -> Amount | None:
    """As much as does the old line's work; None if the food cannot be measured there."""
    cookery, scales, kind = case.cookery, case.scales, case.kind
    ours, theirs = scales.jobs.of(food), scales.jobs.of(old.food)
    is_alike = ours.name == theirs.name
    if ours.form == "poured" and scales.juice_of(old.food):
        return _as_juice(case, old, food)
    if old.quantity is None:
        return None, ""
    if theirs.form == "poured" and scales.juice_of(food):
        count = scales.grams(old, kind) / (scales.ontology.properties(food).juice or 1)
        return measurable(max(count, 0.5), "") if old.unit not in ("", *SCANT) else None
    are_sweeteners = cookery.is_in("sweetener", food) and cookery.is_in("sweetener", old.food)
    if are_sweeteners and ours.form != theirs.form:
        return _as_sweet(case, old, food)
    fats = [(cookery.bake_contents.get(name) or (0, 0))[1] for name in (old.food, food)]
    if cookery.is_in("grease", food) and cookery.is_in("grease", old.food) and all(fats) and not is_alike:
        # Butter is a fifth water, so less oil does its work.
        return amount_by_ratio(case, old, food, fats[0] / fats[1])
    if is_poured(old, kind):
        stronger, weaker = (scales.ontology.properties(name).abv or 0 for name in (food, old.food))
        if is_alike and cookery.is_in("spirit", food) and stronger > _MUCH_STRONGER * weaker > 0:
            return measurable(old.quantity * weaker / stronger, old.unit)
        return (old.quantity, old.unit) if is_alike or ours.form == "poured" or not ours.foods else None
    if old.unit in SPOONED and (ratio := cookery.potency(old.food) / cookery.potency(food)) < 1:
        return measurable(old.quantity * ratio, old.unit)
    is_packed_alike = is_alike and old.unit in PACKED and ours.form != "counted"
    if old.unit in WEIGHED or millilitres(old.unit, kind) or is_packed_alike:
        return old.quantity, old.unit
    return _from_pieces(case, old, food)


def amount_by_ratio(case: Case, old: Ingredient, food: str, ratio: float) -> Amount | None:
    """For a table's entry: so many times the old weight or volume, or as many pieces."""
    if old.quantity is None:
        return None, ""
    is_liquid = case.scales.jobs.of(food).form == "poured"
    if millilitres(old.unit, case.kind) or (old.unit in WEIGHED and not is_liquid):
        return (old.quantity, old.unit) if ratio == 1 else measurable(old.quantity * ratio, old.unit)
    if (
        ratio == 1
        and old.unit not in PACKED
        and case.job(food) == case.job(old.food)
        and (same := converted_amount(case, old, food))
    ):
        return same
    if (
        ratio == 1
        and old.unit in ("slice", "sprig", "leaf")
        and not is_liquid
        and not case.scales.jobs.of(food).raw
    ):
        return old.quantity, old.unit
    return weighed_out(case, food, ratio * case.scales.grams(old, case.kind), like=old)


def tasted(case: Case, food: str, amount: Amount) -> Amount:
    """The amount of a wanted food, which is more than a pinch if the food is mild."""
    cookery = case.cookery
    if amount[1] not in SCANT or not cookery.is_in("mild", food):
        return amount
    # 48 cookies are not 48 servings.
    servings = case.servings if case.kind == "drink" else min(case.servings, cookery.course(case.kind).serves)
    return measurable(cookery.table("amounts")["tasted"] * servings, "tsp")


def weighed_out(case: Case, food: str, grams: float, like: Ingredient | None = None) -> tuple[float, str]:
    """So many grams, in the way that this recipe would measure such a food."""
    scales, kind = case.scales, case.kind
    job, volume = scales.jobs.of(food), grams / scales.unit_grams(food, "ml", None)
    is_weighed = case.cookery.is_in("centrepiece", food) or job.raw or job.form == "counted"
    if grams < _SPOONFULS and not is_weighed and (job.form == "poured" or job.optional or not case.is_metric):
        return measurable(volume / SPOONED["tbsp"], "tbsp")
    if job.form == "poured":
        return in_own_units(case, volume, "ml")
    if case.is_metric:
        return measurable(grams, "g")
    if is_weighed or kind == "sandwich" or (like and like.unit in PACKED):
        return (
            measurable(grams / WEIGHED["lb"], "lb")
            if grams >= WEIGHED["lb"]
            else measurable(grams / WEIGHED["oz"], "oz")
        )
    return in_own_units(case, volume, "ml")


def in_own_units(case: Case, quantity: float, unit: str) -> tuple[float, str]:
    """A volume in the unit in which the recipe pours, or in spoons and cups."""
    volume = quantity * millilitres(unit, case.kind)
    if case.kind == "drink":
        own = (
            case.pouring_unit
            if case.pouring_unit not in ("", "l", "dl")
            else "cl"
            if case.is_metric
            else "tbsp"
        )
    elif volume <= 6 * SPOONED["tbsp"] and (volume < 4 * SPOONED["tbsp"] or unit == "tbsp"):
        own = "tbsp"
    else:
        own = "ml" if case.is_metric else "cup"
    return measurable(volume / millilitres(own, case.kind), own)


def _from_pieces(case: Case, old: Ingredient, food: str) -> Amount | None:
    """The new food's amount where the old one was counted: "6 crushed ices" is no line."""
    cookery, count = case.cookery, old.quantity or 1
    ours, grams = cookery.jobs.of(food), case.scales.grams(old, case.kind)
    is_alike = ours.name == case.job(old.food)
    is_cut_so = is_alike or any(usual.endswith(old.unit) for usual in ours.add.values())
    if old.unit in cookery.table("amounts")["cuts"] and is_cut_so:
        return count, old.unit
    if (
        old.unit in ("", "sheet")
        and cookery.is_in("one-for-one", food)
        and cookery.is_in("one-for-one", old.food)
    ):
        # One bun is another, but a baguette is several rolls.
        pieces = [cookery.ontology.properties(name).piece for name in (old.food, food)]
        ratio = pieces[0] / pieces[1] if pieces[0] and pieces[1] else 1
        return (count if 1 / _MUCH_LARGER < ratio < _MUCH_LARGER else max(1, round(count * ratio))), ""
    if cookery.is_in("sliced", food) and not is_alike and not old.unit:
        return max(2, round(2 * count)), "slice"
    if cookery.is_in("weightless", food):
        is_cubed = food.lower().endswith("cube")
        return (
            measurable(grams / _ICE_CUBE, "")
            if is_cubed
            else measurable(max(1, grams / _HANDFUL_OF_ICE), "handful")
        )
    if ours.optional and (ours.form != "counted" or old.unit):
        quantity, _, unit = ours.add.get(case.kind or "", "").partition(" ")
        size = case.servings / cookery.course(case.kind).serves
        return measurable(float(quantity) * size, unit) if quantity else weighed_out(case, food, grams)
    piece, old_piece = (cookery.ontology.properties(name).piece for name in (food, old.food))
    is_small = max(piece or 0, old_piece or 0) < _SMALL_PIECE
    if is_alike and not old.unit and ours.form == "counted" and (is_small or not (piece and old_piece)):
        return count, ""
    if (
        piece
        and (ours.form == "counted" or (is_alike and cookery.is_in("countable", food)))
        and 0.4 <= grams / piece <= max(12, count)
    ):
        is_whole = piece < _SMALL_PIECE or grams > piece or cookery.is_in("centrepiece", food)
        return measurable(round(grams / piece) or 1 if is_whole else grams / piece, "")
    return (
        None
        if case.kind == "drink" and old.unit and old.unit in PIECES
        else weighed_out(case, food, grams, old)
    )


def _as_juice(case: Case, old: Ingredient, juice: str) -> Amount | None:
    """Juice can stand for a fruit only where the steps use nothing else of it."""
    named = {
        each.mention.food for step in case.reading.steps for each in step.foods if old.food in each.listed
    }
    if old.unit or not named <= {case.scales.juice_of(old.food)}:
        return None
    if old.quantity is None:
        return None, ""
    return in_own_units(case, old.quantity * (case.scales.ontology.properties(old.food).juice or 0), "ml")


def _as_sweet(case: Case, old: Ingredient, food: str) -> Amount | None:
    """As much of a syrup as holds the sugar, or the other way round."""
    ours, theirs = (case.scales.ontology.properties(name).sugar for name in (food, old.food))
    if not ours or not theirs:
        return None
    is_cubes = not old.unit and case.kind == "drink"
    grams = (
        (_SUGAR_CUBE * (old.quantity or 1) if is_cubes else case.scales.grams(old, case.kind)) * theirs / ours
    )
    volume = grams / case.scales.unit_grams(food, "ml", None)
    if case.scales.jobs.of(food).form == "poured" and volume >= SPOONED["tsp"]:
        return in_own_units(case, volume, "ml")
    return (
        measurable(grams, "g")
        if case.is_metric and grams > _SPOONFULS
        else measurable(volume / SPOONED["tsp"], "tsp")
    )
