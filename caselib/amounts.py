"""The amount and unit at the start of an ingredient line."""

import math
import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

#: Each unit's standard name, with its other spellings; plurals in -s and -es are understood.
#: The two-letter ones are Meal-Master's, which the contest's salads use; "cs" and "cc" are French spoons.
_SPELLINGS = {
    "ml": "milliliter, millilitre",
    "cl": "centiliter, centilitre",
    "dl": "deciliter, decilitre",
    "l": "liter, litre",
    "g": "gr, gram, gramme",
    "kg": "kilo, kilogram",
    "oz": "ounce",
    "fl oz": "fl. oz, floz, fluid ounce",
    "lb": "pound",
    "tsp": "ts, teaspoon, teaspoonful",
    "tbsp": "tb, tbs, tbl, tblsp, tablespoon, tablespoonful, cs, csp",
    "barspoon": "bar spoon, bsp",
    "cup": "c",
    "pint": "pt",
    "quart": "qt",
    "gallon": "gal",
    "dash": "ds",
    "drop": "dr",
    "pinch": "pn",
    "can": "cn, tin",
    "package": "pk, pkg, pack, packet, envelope, sachet",
    "carton": "ct",
    "bunch": "bn",
    "slice": "sl",
    "leaf": "leaves",
    "loaf": "loaves",
}
_PLAIN_UNITS = (
    "splash shot jigger part jar box bag bottle container head clove stalk rib stick sprig piece sheet "
    "strip wedge scoop handful knob rasher ear"
)
_UNITS = {unit: unit for unit in (*_SPELLINGS, *_PLAIN_UNITS.split())} | {
    spelling: unit for unit, spellings in _SPELLINGS.items() for spelling in spellings.split(", ")
}

_COUNTS = "one two three four five six seven eight nine ten eleven twelve"
_WORD_VALUES: dict[str, float] = {word: value for value, word in enumerate(_COUNTS.split(), start=1)}
_WORD_VALUES |= {"a": 1, "an": 1, "half": 0.5, "a half": 0.5, "quarter": 0.25, "a quarter": 0.25}


def _any_of(words: dict[str, str] | dict[str, float]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


_VULGAR = "¼-¾⅐-⅞"
_FRACTION = rf"(?:\d{{1,3}} ?[/⁄] ?[1-9]\d{{0,2}}|[{_VULGAR}])"
_THOUSANDS = r"[1-9]\d{0,2}[, ]000(?!\d)|[1-9]\d{0,2},\d{3}(?!\d)"
_NUMBER = (
    rf"(?:(?:\d{{1,4}}(?:[ -]| and )?)??{_FRACTION}|{_THOUSANDS}|\d{{0,9}}[.,]\d{{1,18}}|\d{{1,9}})(?![\d/])"
)
_QUANTITY = re.compile(
    rf"(?:(?:about|approx\.?|some|(?:a )?few) )?"
    rf"(?:(?P<digits>{_NUMBER})(?!%|up\b|-up\b)(?: ?(?:-|–|to|or) ?{_NUMBER})?"
    rf"|(?P<word>{_any_of(_WORD_VALUES)})(?: of)?(?: an?)?(?= )(?! and half| & half))?",
    re.IGNORECASE,
)
_SIZE = r"(?:(?:sm|md|lg|small|medium|large|big|heaped|heaping|level|scant|generous|thin|thick) )?"
_UNIT = re.compile(
    rf" ?(?:x )?(?:\([^()]*\) )?{_SIZE}(?P<unit>{_any_of(_UNITS)})(?:e?s|\(s\))?\.?(?: of)?(?= [^\W_]| \()",
    re.IGNORECASE,
)


class Amount(NamedTuple):
    """How much, and the rest of the line."""

    quantity: float | None
    unit: str
    rest: str


def split_amount(line: str) -> Amount:
    """Take the amount off the front of a line whose white space is single spaces.

    >>> split_amount("1 1/2 tb Lemon juice"), split_amount("0,5 l of water").quantity
    (Amount(quantity=1.5, unit='tbsp', rest='Lemon juice'), 0.5)
    """
    quantity, end = None, 0
    if match := _QUANTITY.match(line):
        end = match.end()
        if match["digits"]:
            quantity = parse_number(match["digits"])
        elif match["word"]:
            quantity = _WORD_VALUES.get(match["word"].lower())
    unit = ""
    if match := _UNIT.match(line, end):
        unit, end = standard_unit(match["unit"]), match.end()
    rest = line[end:].strip()
    # Meal-Master's "cl" is a clove.
    if unit == "cl" and re.match(r"garlic(?! [a-z])", rest, re.IGNORECASE):
        unit = "clove"
    return Amount(None if quantity is None else float(quantity), unit, rest)


def parse_number(text: str) -> float | None:
    """The value of "2", "0,5", "1,000", "1 1/2" or "1½"; None for anything else."""
    text = text.strip()
    if re.fullmatch(_THOUSANDS, text):
        return float(re.sub(r"\D", "", text))
    if match := re.fullmatch(rf"(?:(\d{{1,4}})(?:[ -]| and )?)??({_FRACTION})", text, re.IGNORECASE):
        fraction = unicodedata.normalize("NFKC", match[2]).replace("⁄", "/").replace(" ", "")
        return float(int(match[1] or 0) + Fraction(fraction))
    try:
        value = float(text.replace(",", "."))
    except ValueError:
        return None
    return value if math.isfinite(value) and value >= 0 else None


def standard_unit(spelling: str) -> str:
    """A unit's standard name; "" for a word that is no unit."""
    word = spelling.strip().rstrip(".").lower()
    forms = (word, word.removesuffix("s"), word.removesuffix("es"))
    return next((_UNITS[form] for form in forms if form in _UNITS), "")


def format_quantity(quantity: float | None) -> str:
    """A quantity with no needless digits: "10", "0.5", "0.333"; "" for none."""
    return "" if quantity is None else f"{quantity:.3f}".rstrip("0").rstrip(".")
