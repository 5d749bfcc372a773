"""A food's name and its ingredient line, as a cook would write them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from caselib import Ingredient, format_quantity
from caselib.lines.amounts import split_amount
from caselib.lines.quantities import Measure, measures_in
from caselib.lines.rounding import closely
from caselib.lines.units import PACKED, PIECES, SYMBOLS, SYSTEMS, ratio, standard_unit
from ontologies.jobs import Job
from ontologies.names import name_key, plural, singular

_PROPER_WORDS = (
    "Angostura Aperol Benedictine Campari Chartreuse Chinese Cointreau Dijon Drambuie Emmental French "
    "Cajun English Galliano Grand Japanese Mexican Spanish Monterey Jack Gouda "
    "Granny Greek Gruyere Irish Italian Kahlua Lillet Madeira Marnier Marsala Parma Parmesan Pernod "
    "Peychaud's Scotch Smith Swiss Tabasco Thai Worcestershire"
)
_PIECE_NOUNS = "fillet half breast thigh leg chop steak yolk white noodle pod link crust shell recipe"
_FRACTIONS = {
    round(top / bottom, 3): f"{top}/{bottom}" for bottom in (8, 4, 3, 2) for top in range(1, bottom)
}
_WORD = re.compile(r" ([^\W\d]+)(?: of\b)?")
_LAST_NOUN = re.compile(r"(?: ?\([^()]*\))?[^,()]*?([^\W\d]+)(?= *(?:[,()]| for | to | or | plus |$))")
_A_PACK = re.compile(
    r" (can|tin|jar|pack(?:et|age)?|bag|box|carton|tub|bottle|block)(?: of)?\b", re.IGNORECASE
)
_LEAD = re.compile(r" ?(?:[(/|;,x×-] ?)?(?:(?:about|around|approx\w*\.?|roughly|from) |~ ?)*$", re.IGNORECASE)

#: A quantity, the upper end of its range, and its unit.
Stated = tuple[float, float | None, str]


@lru_cache(maxsize=4096)
def plain_name(food: str, *, many: bool = False) -> str:
    """An ontology's name in running text.

    >>> plain_name("Cucumbers"), plain_name("Apple, dried", many=True), plain_name("Dijon mustard")
    ('cucumber', 'dried apples', 'Dijon mustard')
    """
    words = " ".join(reversed(food.lower().split(", "))).split()
    name = " ".join(
        word.capitalize() if word.capitalize() in _PROPER_WORDS.split() else word for word in words
    )
    if name.endswith("bitter"):
        return name + "s"
    return plural(singular(name)) if many else singular(name)


def spoken_name(line: Ingredient, job: Job) -> str:
    """The line's food, in the number that its amount calls for."""
    if line.quantity is not None and not line.unit:
        return plain_name(line.food, many=line.quantity > 1)
    in_pieces = line.unit in ("slice", "wedge", "strip", "stalk", "rib", "leaf", "head")
    by_weight = job.form == "counted" and line.unit in ("g", "kg", "lb") and line.quantity is not None
    is_a_heap = by_weight and (line.unit != "g" or (line.quantity or 0) > 250)
    return plain_name(
        line.food, many=not in_pieces and (job.plural or is_a_heap or _comes_in_numbers(line.food))
    )


def amount(line: Ingredient) -> str:
    """How much: "1.5 cl", "1/2 cup", "2 slices", "2-3"; "" if the line does not say."""
    return said(line.quantity, line.unit, line.most)


def said(quantity: float | None, unit: str, most: float | None = None, spelt: str = "") -> str:
    """An amount in words, with its unit as it was `spelt` before, if that is given."""
    ends = [_number(each, unit) for each in (quantity, most) if each is not None]
    number = (" to " if any(" " in end or "/" in end for end in ends) else "-").join(ends)
    *size, word = (spelt or unit).split(" ")
    if (len(word.rstrip(".")) > 4 and word.lower() not in ("tbsps", "tblsp")) or unit not in SYMBOLS | {""}:
        word = unit if len(word.rstrip(".")) < 3 else singular(word)
        word = plural(word) if (most or quantity or 0) > 1 and not word.endswith(".") else word
    return " ".join(filter(None, (number, *size, word)))


def _number(quantity: float, unit: str) -> str:
    whole, part = divmod(round(quantity, 3), 1)
    fraction = _FRACTIONS.get(round(part, 3))
    if not fraction or (unit in SYMBOLS and SYSTEMS.get(unit) == "metric"):
        return format_quantity(quantity)
    return f"{whole:.0f} {fraction}".removeprefix("0 ")


def line_text(line: Ingredient, job: Job, state: str = "") -> str:
    """The whole line, with a state such as "cooked" before the food. Its note is the size of its packs."""
    number, _, unit = amount(line).rpartition(" ")
    measure = f"{number} ({line.note}) {unit}" if line.note and line.unit else amount(line)
    return " ".join(filter(None, (measure, _joint(line.unit), state, spoken_name(line, job))))


def restated(line: Ingredient, quantity: float, unit: str, most: float | None = None) -> Ingredient:
    """The line with another amount, in its own words. Its other amounts follow, or go if they cannot.

    >>> restated(Ingredient("1 ripe peach (150 g), sliced", "Peach", 1), 2, "").text
    '2 ripe peaches (300 g), sliced'
    """
    found = measures_in(line.text) if line.quantity is not None else ()
    per_unit = ratio(unit, line.unit)
    factor = per_unit and line.quantity and quantity * per_unit / line.quantity
    amounts: list[Stated | None] = []
    for each in found[1:]:
        if each.meaning == "package":
            amounts.append(each[1:4] if unit == line.unit else None)
        elif factor and (unit == line.unit or each.meaning != "same" or not each.is_sized):
            amounts.append(times(each.quantity, each.most, each.unit, factor))
        else:
            amounts.append(None if each.meaning == "same" else each[1:4])
    return with_amounts(line, (quantity, most, unit), amounts)


def times(quantity: float, most: float | None, unit: str, factor: float, **manner: bool) -> Stated:
    """An amount or a range, multiplied and rounded by `closely` in this manner."""
    least, new_unit = closely(quantity * factor, unit, **manner)
    if most is None:
        return least, None, new_unit
    upper, upper_unit = closely(most * factor, unit, **manner)
    upper = round(upper * (ratio(upper_unit, new_unit) or 1), 3) if upper_unit != new_unit else upper
    return least, upper if upper > least else None, new_unit


def with_amounts(line: Ingredient, main: Stated, others: Sequence[Stated | None]) -> Ingredient:
    """The line with new values for its `measures_in`. An amount for which there is None goes."""
    quantity, most, unit = main
    found, text = measures_in(line.text) if line.quantity is not None else (), line.text
    for each, new in reversed(list(zip(found[1:], others, strict=True))):
        text = _without(text, each) if new is None else _rewritten(text, each, new, line.food)
    if not found:
        # The number of "9 inch pie crust" is its size.
        words = text if (front := split_amount(text)).size and not front.unit else front.rest
        text = " ".join(filter(None, (said(quantity, unit, most), _joint(unit), words)))
    elif line.unit and not found[0].unit and unit == line.unit:
        # The unit stands further on: "2 (14 oz) cans", "3 garlic cloves".
        text = _rewritten(text, found[0], (quantity, most, ""), f"{line.food} {unit}", unit)
    else:
        if line.unit and not found[0].unit:
            text = _without_unit(text, found[0].end, line.unit)
        text = _rewritten(text, found[0], main, line.food)
    note = line.note if unit == line.unit or line.unit not in PACKED else ""
    return replace(
        line, text=text, quantity=quantity, unit=unit, most=most, note=_follows(note, line.text, text)
    )


def _follows(note: str, old: str, new: str) -> str:
    """A note's size of each can is that of the line's new text."""
    before, after = (
        [text[m.start : m.end] for m in measures_in(text) if m.meaning == "package"] for text in (old, new)
    )
    return note.replace(before[0], after[0]) if before and after else note


def _rewritten(text: str, measure: Measure, new: Stated, food: str, noun: str = "") -> str:
    quantity, most, unit = new
    if new == measure[1:4]:
        return text
    # "1-15 oz can" must not become a range.
    rest = re.sub(r"^ ?[-–] ?(?=\d)", " x ", text[measure.end :])
    if not unit and (measure.unit or ((measure.most or measure.quantity) > 1) != ((most or quantity) > 1)):
        rest = _renumbered(
            rest.removeprefix(" of") if measure.unit else rest, food, noun, (most or quantity) > 1
        )
    elif measure.meaning == "main" and measure.is_sized and (pack := _A_PACK.match(rest)):
        # Twice a "400 g can" is no can of 800 g.
        rest = (" canned" if standard_unit(pack[1]) == "can" else "") + rest[pack.end() :]
    elif _joint(unit) and not _joint(measure.unit) and re.match(" (?!of )[a-zA-Z]", rest):
        rest = f" of{rest}"
    spelt = measure.spelt if unit == measure.unit else ""
    before = text[: measure.start]
    before += "x " * (measure.meaning == "package" and re.search(r"\d $", before) is not None)
    return before + said(quantity, unit, most, spelt) + rest


def _without(text: str, measure: Measure) -> str:
    """With its brackets or its slash, and its "about"."""
    lead = _LEAD.search(text, 0, measure.start)
    assert lead is not None, "every part of the pattern is optional"
    before, rest = text[: lead.start()], text[measure.end :]
    if "(" not in lead[0]:
        return before + rest
    if closing := re.match(r"[\w .]*\)", rest):
        return before + rest[closing.end() :]
    return f"{before} ({rest.lstrip(' ,;/')}"


def _without_unit(text: str, start: int, unit: str) -> str:
    word = next((word for word in _WORD.finditer(text, start) if standard_unit(word[1]) == unit), None)
    return text[: word.start()] + text[word.end() :] if word else text


def _renumbered(words: str, food: str, unit: str, many: bool) -> str:
    """The words with their noun in the right number: the unit, or else the last word before any remark."""
    noun = next((word for word in _WORD.finditer(words) if unit and standard_unit(word[1]) == unit), None)
    if noun is None and (first := _WORD.match(words)) and singular(first[1]) in _PIECE_NOUNS.split():
        noun = first
    if noun is None:
        noun = _LAST_NOUN.match(words)
        known = name_key(f"{food} {_PIECE_NOUNS}").split()
        if noun is None or not (name_key(noun[1]) in known or standard_unit(noun[1]) in PIECES.keys() - {""}):
            return words
    one = singular(noun[1])
    return words[: noun.start(1)] + (plural(one) if many else one) + words[noun.end(1) :]


def _joint(unit: str) -> str:
    return "of" if unit and unit not in SYMBOLS and not unit.endswith("cup") else ""


def listed(names: Sequence[str]) -> str:
    """Names as "a, b and c"."""
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _comes_in_numbers(food: str) -> bool:
    return f" {food.lower()}".endswith(
        ("noodle", "bean", "pea", "sprout", "chip", "flake", " oat", "ice cube")
    )
