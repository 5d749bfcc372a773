"""A food's name and its ingredient line, as a cook would write them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from caselib import Ingredient, format_quantity
from caselib.lines.amounts import split_amount
from ontologies.jobs import Job
from ontologies.names import name_key, plural, singular

_PROPER_WORDS = (
    "Angostura Aperol Benedictine Campari Chartreuse Cointreau Dijon Drambuie Emmental French Galliano Grand "
    "Granny Greek Gruyere Irish Italian Kahlua Lillet Madeira Marnier Marsala Parma Parmesan Pernod "
    "Peychaud's Scotch Smith Swiss Tabasco Thai Worcestershire"
)
_ABBREVIATED = frozenset(("ml", "cl", "dl", "l", "g", "kg", "oz", "fl oz", "lb", "tsp", "tbsp"))
_NAMED_PACKS = frozenset(("can", "jar", "package", "box", "bag", "carton", "container", "bottle"))
_SIZE = re.compile(r"[\d/. ]+(\([^()]*\))")
_PIECE_NOUNS = "cube clove slice wedge leaf sprig stalk fillet half piece"
_FRACTIONS = {0.125: "1/8", 0.25: "1/4", 0.333: "1/3", 0.5: "1/2", 0.667: "2/3", 0.75: "3/4"}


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
    """How much: "1.5 cl", "1/2 cup", "2 slices", "3"; "" if the line does not say."""
    number = format_quantity(line.quantity)
    if line.quantity is not None and line.unit not in ("ml", "cl", "dl", "l", "g", "kg"):
        whole, part = divmod(round(line.quantity, 3), 1)
        if fraction := _FRACTIONS.get(round(part, 3)):
            number = f"{whole:.0f} {fraction}".removeprefix("0 ")
    is_many = (line.quantity or 0) > 1 and line.unit and line.unit not in _ABBREVIATED
    return f"{number} {plural(line.unit) if is_many else line.unit}".strip()


def line_text(line: Ingredient, job: Job, state: str = "") -> str:
    """The whole line, with a state such as "cooked" before the food. Its note is the size of its packs."""
    number, _, unit = amount(line).rpartition(" ")
    measure = f"{number} ({line.note}) {unit}" if line.note else amount(line)
    return " ".join(filter(None, (measure, _joint(line.unit), state, spoken_name(line, job))))


def restated(line: Ingredient, quantity: float, unit: str) -> Ingredient:
    """The line with another amount, and its own words for the food.

    >>> restated(Ingredient("1 ripe peach, sliced", "Peach", 1), 2, "").text
    '2 ripe peaches, sliced'
    """
    new = replace(line, quantity=quantity, unit=unit, most=None)
    words = split_amount(line.text).rest
    if size := _SIZE.match(line.text):
        # The size of "2 (8 ounce) cans" stays.
        words = words.removeprefix(size[1]).strip() if unit == line.unit else words
    if not unit and ((line.quantity or 0) > 1) != (quantity > 1):
        words = _renumbered(words, line.food, many=quantity > 1)
    number, _, unit_word = amount(new).rpartition(" ") if unit in _NAMED_PACKS else (amount(new), "", "")
    parts = (number, size[1] if size and unit == line.unit else "", unit_word, _joint(unit), words)
    return replace(new, text=" ".join(filter(None, parts)))


def _renumbered(words: str, food: str, many: bool) -> str:
    """The words with their noun, the last one before any remark, in the other number."""
    noun = re.match(r"(.*?)(\w+)(?= *(?:[,(]| for | to |$))", words)
    if noun is None or name_key(noun[2]) not in name_key(f"{food} {_PIECE_NOUNS}").split():
        return words
    one = singular(noun[2])
    return noun[1] + (plural(one) if many else one) + words[noun.end() :]


def _joint(unit: str) -> str:
    return "of" if unit and unit not in _ABBREVIATED and unit != "cup" else ""


def listed(names: Sequence[str]) -> str:
    """Names as "a, b and c"."""
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _comes_in_numbers(food: str) -> bool:
    return food.lower().endswith(("noodle", "bean", "pea", "sprout", "chip", "flake", "oat", "ice cube"))
