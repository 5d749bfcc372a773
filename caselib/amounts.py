"""The amount and unit of an ingredient line."""

import math
import re
import unicodedata
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

#: Each unit's standard name, with its other spellings; plurals in -s and -es are understood.
#: The two-letter ones are Meal-Master's, which the contest's salads use; "cs" is the French soup spoon.
_SPELLINGS = {
    "ml": "milliliter, millilitre, cc",
    "cl": "centiliter, centilitre",
    "dl": "deciliter, decilitre",
    "l": "liter, litre, lt, ltr",
    "g": "gr, gm, grm, gram, gramme",
    "kg": "kilo, kilogram",
    "oz": "ounce",
    "fl oz": "fl. oz, fl.oz, floz, fluid ounce, fluid oz, fl ounce",
    "lb": "pound",
    "tsp": "t, ts, tspn, teasp, teaspoon, tea spoon, teaspoonful",
    "tbsp": "tb, tbs, tbl, tblsp, tbspn, tablespoon, table spoon, tablespoonful, soup spoon, cs, csp",
    "barspoon": "bar spoon, bsp",
    "spoon": "spoonful",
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
    "piece": "pc, pce",
    "leaf": "leaves",
    "loaf": "loaves",
}
_PLAIN_UNITS = (
    "splash shot jigger part jar box bag bottle container head clove stalk rib stick sprig sheet "
    "strip wedge scoop handful knob rasher ear glass cube tub pouch block bulb square wheel twist "
    "tube disk bar basket sleeve"
)
_UNITS = {unit: unit for unit in (*_SPELLINGS, *_PLAIN_UNITS.split())} | {
    spelling: unit for unit, spellings in _SPELLINGS.items() for spelling in spellings.split(", ")
}
_CASED_UNITS = {"T": "tbsp"}
#: The sizes of the units that cooks add up, as in "1 cup plus 2 tablespoons" or "1 lb 4 oz".
_SCALES = ({"tsp": 1, "tbsp": 3, "fl oz": 6, "cup": 48, "pint": 96, "quart": 192}, {"oz": 1, "lb": 16})

_COUNTS = "one two three four five six seven eight nine ten eleven twelve"
_WORD_VALUES: dict[str, float] = {word: value for value, word in enumerate(_COUNTS.split(), start=1)}
_WORD_VALUES |= {
    "a couple": 2,
    "one third": 1 / 3,
    "a third": 1 / 3,
    "one fourth": 0.25,
    "one eighth": 0.125,
    "one half": 0.5,
}
_WORD_VALUES |= {"a": 1, "an": 1, "half": 0.5, "a half": 0.5, "quarter": 0.25, "a quarter": 0.25}


def _any_of(words: dict[str, str] | dict[str, float]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


_VULGAR = "¼-¾⅐-⅞"
_FRACTION = rf"(?:\d{{1,3}} ?[/⁄] ?[1-9]\d{{0,2}}|[{_VULGAR}])"
_THOUSANDS = r"[1-9]\d{0,2}[, ]000(?!\d)|[1-9]\d{0,2},\d{3}(?!\d)"
_NUMBER = (
    rf"(?:(?:\d{{1,4}}(?:[ -]| and | & )?)??{_FRACTION}|{_THOUSANDS}|\d{{0,9}}[.,]\d{{1,18}}|\d{{1,9}})"
    r"(?![\d/])"
)
_TO = r" ?(?:-? ?to|[-–—]|or) ?"
_QUANTITY = re.compile(
    r"(?:(?:about|around|approx\.?|approximately|roughly|up to|at least|scant|heaping|generous|some"
    r"|(?:a )?few|several) |~ ?)?"
    rf"(?:(?P<digits>{_NUMBER})(?! ?%|up\b|-up\b)(?:th\b|rd\b)?(?:{_TO}(?P<most>{_NUMBER}))?"
    rf"|(?P<word>{_any_of(_WORD_VALUES)})(?: (?:or|to) (?P<most_word>{_any_of(_WORD_VALUES)}))?"
    r"(?= )(?! (?:and|&|n) half| little| few))?"
    r"(?P<and_a_half> and a half)?(?: (?:a )?(?P<times>dozen|half(?![ -](?:and|&|n)[ -]))(?= ))?"
    r"(?: or more| or so)?(?: of)?(?: an?(?= ))?",
    re.IGNORECASE,
)
_ANY_UNIT = rf"(?:{_any_of(_UNITS)}|inch|cm)(?:e?s)?\b\.?"
#: How much each piece or pack holds: "(8 ounce)", "14-oz", "x 400g", "3- to 4-pound".
_PACK_SIZE = re.compile(
    rf" ?(?:\((?P<aside>[^()]*\d[^()]*)\)"
    rf"|(?<= )(?:[x×] ?)?(?P<bare>{_NUMBER}(?:{_TO}{_NUMBER})?[ -]?{_ANY_UNIT}))"
    r"(?= |$)",
    re.IGNORECASE,
)
#: "9 inch pie crust" is one crust.
_LENGTH = re.compile(r'(?:[ -]?(?:inch(?:es)?|cm)|")(?:[ -](?:long|thick|wide))?(?= )', re.IGNORECASE)
_SIZES = "sm md lg small medium large big heaped heaping level rounded packed scant generous thin thick good"
_UNIT = re.compile(
    rf"[ -]?(?:[x×] )?(?P<size>(?:{'|'.join(_SIZES.split())}) )?(?P<unit>{_any_of(_UNITS)})(?:e?s|\(s\))?\.?"
    r"(?: of)?(?= [^\s,;-]|/\d|$)",
    re.IGNORECASE,
)
#: The same amount in another unit, or a word that stands where a unit would.
_NO_MORE = re.compile(
    rf" ?(?:[/|] ?{_NUMBER} ?{_ANY_UNIT}|(?<=[a-z.] )\d+ ?(?:g|ml)\b"
    r"|(?:[x×]|unit[es]?|items?|numbers?|each|ea\.?|nos?\.?)(?= \D))(?: of)?",
    re.IGNORECASE,
)
_PLUS = re.compile(rf" (?:plus |\+ ?|and )?(?={_NUMBER})", re.IGNORECASE)
_TRAILING = re.compile(
    rf"(?:[,:]| -|) \(?(?P<amount>{_NUMBER}(?:{_TO}{_NUMBER})?(?: ?{_ANY_UNIT})?)\)?(?= \(|$)", re.IGNORECASE
)


class Amount(NamedTuple):
    """How much, and the rest of the line.

    Attributes:
        most: The upper end of a range.
        size: What is said of each piece or measure: "8 ounce", "heaping".
    """

    quantity: float | None
    unit: str
    rest: str
    most: float | None = None
    size: str = ""


def split_amount(line: str) -> Amount:
    """Take the amount off the front of a line whose white space is single spaces.

    >>> split_amount("1 1/2 tb Lemon juice")[:3], split_amount("2-3 dashes of bitters").most
    ((1.5, 'tbsp', 'Lemon juice'), 3.0)
    """
    quantity, most, end = _quantity(line)
    unit, size = "", ""
    if quantity is not None and (pack := _PACK_SIZE.match(line, end + (line[end : end + 1] == " "))):
        size, end = pack["aside"] or pack["bare"], pack.end()
        if (again := _PACK_SIZE.match(line, end)) and again["aside"]:
            size, end = f"{size}, {again['aside']}", again.end()
    elif quantity is not None and (length := _LENGTH.match(line, end)):
        quantity, most, size, end = 1.0, None, line[: length.end()], length.end()
    # "8 cloves" are the spice, and "1 cup" alone has no food.
    if (match := _UNIT.match(line, end)) and match.end() < len(line):
        unit, end = standard_unit(match["unit"]), match.end()
        size = f"{size} {match['size'] or ''}".strip()
    if quantity is not None and (match := _NO_MORE.match(line, end)):
        end = match.end()
    rest = line[end:].strip()
    if quantity and most is None and unit and (match := _PLUS.match(line, end)):
        more = split_amount(line[match.end() :])
        for scale in _SCALES:
            if more.quantity and more.unit != unit and {unit, more.unit} <= scale.keys():
                quantity, rest = quantity + more.quantity * scale[more.unit] / scale[unit], more.rest
    # Meal-Master's "cl" is a clove.
    if unit == "cl" and re.match(r"garlic(?! [a-z])", rest, re.IGNORECASE):
        unit = "clove"
    return Amount(quantity, unit, rest, most, size)


def trailing_amount(line: str) -> Amount | None:
    """The amount of a line that ends with it: "Gin 4 cl", "flour (200 g)", "eggs: 2"."""
    match = _TRAILING.search(line)
    if match is None or match.start() == 0:
        return None
    amount = split_amount(match["amount"] + " food")
    # A bare number may end a name: "Licor 43".
    if amount.rest != "food" or not (amount.unit or line[match.start()] in ",:"):
        return None
    return amount._replace(rest=line[: match.start()] + line[match.end() :])


def _quantity(line: str) -> tuple[float | None, float | None, int]:
    """The number or range that opens a line, and where it ends."""
    match = _QUANTITY.match(line)
    assert match is not None, "every part of the pattern is optional"
    if match["digits"]:
        quantity, most = parse_number(match["digits"]), parse_number(match["most"] or "")
    else:
        quantity, most = (_WORD_VALUES.get((word or "").lower()) for word in match.group("word", "most_word"))
    if quantity is None:
        return None, None, match.end()
    factor = {"dozen": 12, "half": 0.5, "": 1}[(match["times"] or "").lower()]
    quantity = float(quantity * factor + (0.5 if match["and_a_half"] else 0))
    return quantity, float(most * factor) if most and most * factor > quantity else None, match.end()


@lru_cache(maxsize=1 << 12)
def parse_number(text: str) -> float | None:
    """The value of "2", "0,5", "1,000", "1 1/2" or "1½"; None for anything else."""
    text = text.strip()
    if re.fullmatch(_THOUSANDS, text):
        return float(re.sub(r"\D", "", text))
    if match := re.fullmatch(rf"(?:(\d{{1,4}})(?:[ -]| and | & )?)??({_FRACTION})", text, re.IGNORECASE):
        fraction = unicodedata.normalize("NFKC", match[2]).replace("⁄", "/").replace(" ", "")
        # "11/2" has lost the space of "1 1/2".
        if not match[1] and (run_on := re.fullmatch(r"([1-9])(1/[2-48]|2/3|3/4)", fraction)):
            return float(int(run_on[1]) + Fraction(run_on[2]))
        return float(int(match[1] or 0) + Fraction(fraction))
    try:
        value = float(text.replace(",", "."))
    except ValueError:
        return None
    return value if math.isfinite(value) and value >= 0 else None


def standard_unit(spelling: str) -> str:
    """A unit's standard name; "" for a word that is no unit."""
    word = spelling.strip().rstrip(".")
    word = _CASED_UNITS.get(word, word.lower())
    forms = (word, word.removesuffix("s"), word.removesuffix("es"))
    return next((_UNITS[form] for form in forms if form in _UNITS), "")


def format_quantity(quantity: float | None) -> str:
    """A quantity with no needless digits: "10", "0.5", "0.333"; "" for none."""
    return "" if quantity is None else f"{quantity:.3f}".rstrip("0").rstrip(".")
