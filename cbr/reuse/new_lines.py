"""The ingredient line that a new food gets: in another's place, by the table, in a free form, or added."""

import re
from dataclasses import replace

from caselib import Ingredient, parse_line
from caselib.lines.amounts import split_amount
from caselib.lines.measures import PACKED, PIECES, WEIGHED, measurable, millilitres, stated_size
from caselib.lines.wording import amount, line_text, listed
from cbr.cases.case import Case, remembered
from cbr.cookery.substitutions import Part, Substitution
from cbr.reuse.portions import (
    Amount,
    amount_by_ratio,
    converted_amount,
    in_own_units,
    kept_amount,
    tasted,
    weighed_out,
)
from ontologies.names import is_plural, plural, singular

#: A participle of preparation, with its adverb: "finely chopped".
_PREPARED = re.compile(
    r"\b(?:\w+ly )?(\w+ed|cut(?=(?: \w+wise)? into)|torn)\b(?:(?: \w+wise)? into [\w/¼-¾ -]+)?"
)
#: What a dish for four weighs, at the least.
_USUAL_GRAMS = 700
#: What a line says of its food's size or state comes before a label: "finely chopped vegan chocolate".
_STATE = re.compile(r"(?:(?:\w+ly|[a-z]+ed|large|medium|small|dry),? )*", re.IGNORECASE)
_BRAND = re.compile(r"[®™]|\b[A-Z]{4}|such as|recommended")


@remembered
def swapped(
    case: Case, old: Ingredient, food: str, converts: bool = True, is_wanted: bool = False
) -> Ingredient | None:
    """None if the food cannot be measured there. Without `converts` the amount stays, as in the paper."""
    measure = (converted_amount if converts else kept_amount)(case, old, food)
    if measure is None:
        return None
    if is_wanted and converts:
        measure = tasted(case, food, measure)
    line, is_alike = _packed_like(old, Ingredient("", food, *measure)), case.job(food) == case.job(old.food)
    warmth = case.cookery.words("methods", "temperatures").search(old.text) if is_alike else None
    state = (
        warmth[0].lower()
        if warmth and warmth[0].lower() not in old.food.lower()
        else _readiness(case, old, food)
    )
    return _prepared_like(case, old, _worded(case, line, state))


def as_ordered(case: Case, old: Ingredient, words: Ingredient) -> Ingredient | None:
    """The cook's own words for a new food, with the amount that it needs; None if it cannot be measured."""
    measure = converted_amount(case, old, words.food)
    return _prepared_like(case, old, _measured(case, words, *measure)) if measure else None


@remembered
def tabled(case: Case, old: Ingredient, entry: Substitution) -> tuple[Ingredient, ...]:
    """The lines of a table's entry; none if they cannot be measured there."""
    lines: list[Ingredient] = []
    for part in entry.parts:
        measure = (
            _amount_per(case, old, part, entry.per)
            if entry.per
            else amount_by_ratio(case, old, part.line.food, part.ratio * _edible(case, old, part.line))
        )
        if measure is None:
            return ()
        words = replace(part.line, text=split_amount(part.line.text).rest if entry.per else part.line.text)
        if state := _readiness(case, old, words.food) * case.is_raw(words):
            words = replace(words, text=f"{state} {words.text}")
        line = _measured(case, words, *measure)
        # A food that the table cuts itself, or that comes in pieces, is not cut as the old one was.
        is_plain = not (
            lines or entry.called or re.search(r"(?<!press)(?<!chill)ed\b", line.text.partition(",")[2])
        )
        if is_plain and not case.cookery.words("methods", "powders").search(line.text):
            line = _prepared_like(case, old, line, entry.cut if _is_left_whole(case, old) else "")
        lines.append(line)
    return tuple(lines)


@remembered
def labelled(case: Case, line: Ingredient, words: tuple[str, ...]) -> Ingredient:
    """The line's food as shops sell it under these words: "12 gluten-free lasagne sheets"."""
    # A brand's product is what it is, whatever is written before it.
    if _BRAND.search(line.text):
        line = plainer(case, replace(line, claims=()))
    rest = split_amount(line.text).rest
    name = case.cookery.words("methods", "unlabelled", form="{} (?=\\w)").sub("", rest)
    # A capital that only began the line does not stay in its middle.
    name = name.lower() if rest == line.text and name[1:].islower() else name
    found = [each.start for each in case.scales.ontology.names_in(name)]
    state = _STATE.match(name, 0, min(found, default=0))
    at = state.end() if state else 0
    text = f"{line.text.removesuffix(rest)}{name[:at]}{' '.join(words)} {name[at:]}"
    return parse_line(text, case.scales.ontology)


@remembered
def trimmed(case: Case, line: Ingredient) -> Ingredient:
    """The line without its remarks and alternatives, if it then still names the same food."""
    rest = split_amount(line.text).rest
    words = re.split(r",| \(| or | such as | for ", rest, maxsplit=1)[0]
    shorter = parse_line(line.text.removesuffix(rest) + words, case.scales.ontology)
    return _prepared_like(case, line, shorter) if shorter.food == line.food and words != rest else line


@remembered
def added(case: Case, usual: Ingredient) -> Ingredient:
    """The line of an added food, from the amount that is usual in this kind of recipe."""
    food, job = usual.food, case.scales.jobs.of(usual.food)
    measured = [other for other in case.recipe.ingredients if other.quantity is not None]
    line = Ingredient("", food)
    if usual.quantity is not None and 2 * len(measured) >= len(case.recipe.ingredients):
        quantity = usual.quantity * _size(case)
        if usual.unit in WEIGHED and (case.kind != "drink" or usual.unit != "oz"):
            line = Ingredient("", food, *weighed_out(case, food, quantity * WEIGHED[usual.unit]))
        elif job.form == "poured" and usual.unit != "tsp" and millilitres(usual.unit, case.kind) >= 1:
            line = Ingredient("", food, *in_own_units(case, quantity, usual.unit))
        else:
            line = Ingredient("", food, *tasted(case, food, measurable(quantity, usual.unit)))
    is_whole = (
        case.kind == "drink"
        # A food that is cooked on its own for a salad or a sandwich is cut afterwards.
        or (job.raw and case.kind in ("salad", "sandwich"))
        or line.unit in ("slice", "leaf", "sprig", "pinch")
        or re.search("powder|chip|flake", food)
    )
    line = _worded(case, line, job.ready if job.raw and not case.cookery.method(food).alone else "")
    return line if is_whole or not job.cut else replace(line, text=f"{line.text}, {job.cut}")


@remembered
def plainer(case: Case, old: Ingredient) -> Ingredient:
    """The line's own food and no more: "tuna in oil" without the oil."""
    line = _packed_like(old, Ingredient("", old.food, old.quantity, old.unit))
    line = _prepared_like(case, old, _worded(case, line, _readiness(case, old, old.food)))
    return labelled(case, line, old.claims) if old.claims else line


def _measured(case: Case, words: Ingredient, quantity: float | None, unit: str) -> Ingredient:
    """A table's words for a food, after an amount and in its number."""
    name, comma, remark = words.text.partition(",")
    if quantity is not None and not unit:
        name = plural(singular(name)) if quantity > 1 else singular(name)
    measure = amount(Ingredient("", words.food, quantity, unit))
    joint = " of" * (unit in PIECES and bool(unit))
    return parse_line(f"{measure}{joint} {name}{comma}{remark}", case.scales.ontology)


def _size(case: Case) -> float:
    """How large the recipe is, beside the usual one of its kind. 48 cookies are not twelve cakes."""
    size = case.servings / case.cookery.course(case.kind).serves
    return (
        size
        if case.kind in ("drink", "sandwich")
        else min(size, max(1, sum(case.weights.values()) / _USUAL_GRAMS))
    )


def _amount_per(case: Case, old: Ingredient, part: Part, per: str) -> Amount:
    if old.quantity is None:
        return None, ""
    quantity, _, unit = per.partition(" ")
    grams, measure = case.scales.grams, Ingredient("", old.food, float(quantity), unit)
    times = (
        old.quantity / float(quantity)
        if unit == old.unit
        else grams(old, case.kind) / grams(measure, case.kind)
    )
    total, unit = (part.line.quantity or 1) * times, part.line.unit
    if unit in WEIGHED:
        return weighed_out(case, part.line.food, total * WEIGHED[unit])
    return in_own_units(case, total, unit) if unit in ("ml", "tbsp") else measurable(total, unit)


def _readiness(case: Case, old: Ingredient, food: str) -> str:
    """Where the recipe starts from cooked rice or canned beans, so does its adaptation."""
    job = case.scales.jobs.of(food)
    if (
        job.raw
        and case.job(old.food) == job.name
        and case.cookery.words("methods", "mashed").search(old.text)
    ):
        return "mashed cooked"
    if not job.raw or not case.scales.jobs.of(old.food).raw or case.is_raw(old):
        return ""
    return "" if old.unit == "can" and case.job(old.food) == job.name else job.ready


def _edible(case: Case, old: Ingredient, new: Ingredient) -> float:
    """Meat on the bone weighs more than the food that takes its place."""
    cookery = case.cookery
    is_lighter = cookery.is_in("flesh", old.food) and not cookery.is_in("flesh", new.food)
    is_bony = cookery.words("amounts", "bony").search(old.text) and "boneless" not in old.text.lower()
    return float(cookery.table("amounts")["edible"]) if is_lighter and is_bony else 1.0


def _is_left_whole(case: Case, old: Ingredient) -> bool:
    """Whether no step cuts the food before it is cooked, and it does not come in links."""
    reads = (case.sentences[at].read for at in case.naming(old))
    first = next(
        (each for read in reads for each in read.actions if each.heats or each.family == "cut"), None
    )
    return not (first and first.family == "cut") and not case.cookery.words("methods", "links").search(
        old.text
    )


def _prepared_like(case: Case, old: Ingredient, new: Ingredient, cut: str = "") -> Ingredient:
    """The steps take the onion as chopped, so the new line says so too, if its food can be chopped.

    A line that says nothing of how it is cut gets `cut`.
    """
    cookery = case.cookery
    said = re.sub(r"\([^()]*\)|\(.*|, or \d.*", ",", split_amount(old.text).rest)
    is_a_portion = cookery.words("methods", "portions").search(new.food)
    kept = [
        found[0]
        for found in _PREPARED.finditer(said)
        if not (is_a_portion and cookery.words("methods", "portioning").search(found[0]))
        for verb in [cookery.table("methods")["prepared"].get(found[1])]
        if verb and cookery.takes(verb, new.food) and not re.search(rf"\b(?:{verb}|{found[1]})\b", new.text)
    ] or [cut] * bool(cut)
    if new.unit in WEIGHED and not is_plural(new.text.partition(",")[0]):
        # 200 g of beans can each be halved, but 200 g of broccoli or tofu is not a number of things.
        kept = [cookery.words("methods", "by_the_piece").sub("cut into pieces", each) for each in kept]
    warmth = cookery.words("methods", "temperatures").search(said)
    if warmth and cookery.is_in("tempered", new.food) and warmth[0].lower() not in new.text.lower():
        kept.insert(0, warmth[0].lower())
    if (grade := cookery.words("methods", "grades").search(said)) and cookery.is_in("flesh", new.food):
        kept.insert(0, grade[0].lower())
    return (
        replace(new, text=f"{new.text}{' and' if ',' in new.text else ','} {listed(kept)}") if kept else new
    )


def _worded(case: Case, line: Ingredient, state: str) -> Ingredient:
    state = state if state not in line.food.lower() else ""
    job, piece = case.scales.jobs.of(line.food), case.scales.ontology.properties(line.food).piece
    # 500 g is of scallops, but of chicken, trout or camembert.
    is_counted = (
        line.unit in WEIGHED
        and not job.optional
        and (job.form == "counted" or case.cookery.is_in("countable", line.food))
    )
    if piece and is_counted:
        pieces = case.scales.grams(line, case.kind) / piece
        job = replace(job, plural=job.plural or pieces > 2, form=job.form if pieces > 1 else "")
    return replace(line, text=line_text(line, job, state))


def _packed_like(old: Ingredient, new: Ingredient) -> Ingredient:
    """A can that takes the place of a can has its size."""
    size = stated_size(old) if new.unit == old.unit and new.unit in PACKED and amount(new) else None
    return replace(new, note=size[2]) if size else new
