"""The amount and unit of an ingredient line."""

import math
import re
import unicodedata
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from caselib.lines.units import MULTIPLES, SPELLINGS, add_up, ratio, standard_unit

_PACKS = "can tin jar package pkg pack packet box bag bottle carton container tub"

_COUNTS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty"
)
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "eighth": 8}
_WORD_VALUES: dict[str, float] = {word: value for value, word in enumerate(_COUNTS.split(), start=1)}
_WORD_VALUES |= {"twenty-four": 24, "thirty": 30, "forty": 40, "fifty": 50}
_WORD_VALUES |= {"a": 1, "an": 1, "a couple": 2, "half": 0.5, "quarter": 0.25}
_WORD_VALUES |= {
    f"{word}{joint}{part}{'s' * (count > 1)}": count / parts
    for word, count in (("a", 1), ("one", 1), ("two", 2), ("three", 3))
    for part, parts in _PARTS.items()
    for joint in " -"
    if count < parts and (word, part) != ("two", "quarter")
}


def _any_of(words: dict[str, str] | dict[str, float]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


_VULGAR = "¼-¾⅐-⅞"
_FRACTION = rf"(?:\d{{1,3}} ?[/⁄] ?[1-9]\d{{0,2}}|[{_VULGAR}])"
#: Nobody weighs 1.500 g or 1,250 kg of anything, so there the unit tells what the mark means.
_THOUSANDS = (
    r"[1-9]\d{0,2}(?: 000|['’]\d{3}|,\d{3}(?! ?(?:kg|kilo|l\b|lit))|\.\d\d0(?= ?(?:g\b|gr|ml\b|milli)))(?!\d)"
)
_AND = r"(?:[ -]| (?:and|&|-) )"
NUMBER = (
    rf"(?:(?:\d{{1,4}}{_AND}?)??{_FRACTION}|{_THOUSANDS}|\d{{0,9}}[.,]\d{{1,18}}|\d{{1,9}})"
    r"(?![\d/])"
)
_TO = r" ?(?:-? ?to|[-–—]|or) ?"
_QUANTITY = re.compile(
    r"(?:(?:about|around|approx\.?|ca?\.(?= \d)|circa|approximately|roughly|up to|at least|scant"
    r"|heaping|generous|some|(?:a )?few|several) |~ ?)?"
    rf"(?:(?P<digits>{NUMBER})(?! ?%|up\b|-up\b)(?:th\b|rd\b)?(?:{_TO}(?P<most>{NUMBER}))?"
    rf"|(?P<word>{_any_of(_WORD_VALUES)})(?: (?:or|to) (?P<most_word>{'|'.join(_COUNTS.split()[::-1])}))?"
    r"(?= )(?! (?:and|&|n) half| little| few))?"
    r"(?P<and_a_half> and a half)?(?: (?:a )?(?P<times>dozen|doz\.?|half(?![ -](?:and|&|n)[ -]))(?= ))?"
    r"(?: or more| or so)?(?: of)?(?: an?(?= ))?",
    re.IGNORECASE,
)
ANY_UNIT = rf"(?:{_any_of(SPELLINGS)}|inch|cm)(?:e?s)?\b\.?"
#: How much each piece or pack holds: "(8 ounce)", "14-oz", "x 400g", "3- to 4-pound".
_PACK_SIZE = re.compile(
    rf" ?(?:\((?P<aside>[^()]*\d[^()]*)\)"
    rf"|(?<= )(?:[x×] ?)?(?P<bare>{NUMBER}(?:{_TO}{NUMBER})?[ -]?{ANY_UNIT}))"
    r"(?= |$)",
    re.IGNORECASE,
)
#: "9 inch pie crust" is one crust.
_INCHES = r'(?:[ -]?(?:inch(?:es)?|cm|in\.|in(?= piece))|in|["”])'
_LENGTH = re.compile(rf"{_INCHES}(?:/{NUMBER}{_INCHES})?(?:[ -](?:long|thick|wide))?(?= )", re.IGNORECASE)
#: "2-14 oz cans" are two cans, and no range.
_COUNTED_PACKS = re.compile(
    rf"(?P<count>[1-6]) ?[-–] ?(?P<size>(?P<each>{NUMBER})[ -]?(?:oz|ounce|lb|pound|g|gram|ml)s?\.?)"
    rf"(?= (?:{'|'.join(_PACKS.split())})(?:e?s)?\b)",
    re.IGNORECASE,
)
_GROUPED = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_IN_THOUSANDS = re.compile(_THOUSANDS, re.IGNORECASE)
_SIZES = "sm md lg small medium large big heaped heaping level rounded packed scant generous thin thick good"
_SIZES += " med lge fat plump (?:medium|good).sized? extra.large"
_UNIT = re.compile(
    rf"[ -]?(?:[x×] )?(?P<size>(?:{'|'.join(_SIZES.split())}) )?(?P<unit>{_any_of(SPELLINGS)})"
    r"(?:s?full?s?|e?s|\(s\))?\.?(?: of)?(?= [^\s,;-]|[/|] ?[\d¼-¾⅐-⅞]| ?[-–] ?\d|\(|$)",
    re.IGNORECASE,
)
#: The same amount in another unit, or a word that stands where a unit would.
_NO_MORE = re.compile(
    rf" ?(?:(?:[/|] ?{NUMBER} ?{ANY_UNIT}(?: ?{NUMBER} ?oz\b\.?)?)+|(?<=[a-z.] )\d+ ?(?:g|ml)\b"
    r"|(?:[x×]|unit[es]?|items?|numbers?|each|ea\.?|nos|nos?\.)(?= \D))(?: of)?",
    re.IGNORECASE,
)
#: What leads to a second amount of the same food.
_FURTHER = re.compile(
    rf"(?: (?:plus |\+ ?|and )?| (?P<less>minus|less) |(?P<to> ?[-–] ?| to ))(?={NUMBER})", re.IGNORECASE
)
_AND_A_HALF = re.compile(r" and a half(?: of)?(?= )", re.IGNORECASE)
_TRAILING = re.compile(
    rf"(?:(?P<mark>[,:] | [-–] | [x×] ?)| )\(?(?P<amount>{NUMBER}(?:{_TO}{NUMBER})?"
    rf"(?: ?{ANY_UNIT})?)\)?(?= \(|$|, \D| \w+ed$)",
    re.IGNORECASE,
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
    packs = _COUNTED_PACKS.match(line)
    if packs and (parse_number(packs["each"]) or 0) > 2 * int(packs["count"]):
        quantity, most, size, end = float(packs["count"]), None, packs["size"], packs.end()
    elif quantity is not None and line.startswith("# ", end):
        unit, end = "lb", end + 1
    elif quantity is not None and (length := _LENGTH.match(line, end)):
        quantity, most, size, end = 1.0, None, line[: length.end()], length.end()
    elif quantity is not None and (pack := _PACK_SIZE.match(line, end + (line[end : end + 1] == " "))):
        size, end = pack["aside"] or pack["bare"], pack.end()
        if (again := _PACK_SIZE.match(line, end)) and again["aside"]:
            size, end = f"{size}, {again['aside']}", again.end()
    # "8 cloves" are the spice, "1 cup" alone has no food, and "3 L eggs" are large.
    if (match := _UNIT.match(line, end)) and match.end() < len(line) and not line.startswith(" L egg", end):
        unit, end = standard_unit(match["unit"]), match.end()
        size = f"{size} {match['size'] or ''}".strip()
    if quantity and unit and (match := _AND_A_HALF.match(line, end)):
        quantity, end = quantity + 0.5, match.end()
    if quantity and most is None and unit and (match := _FURTHER.match(line, end)):
        quantity, most, end = _with_further(quantity, unit, match)
    if quantity is not None and (match := _NO_MORE.match(line, end)):
        end = match.end()
    return in_a_common_unit(Amount(quantity, unit, line[end:].strip(), most, size))


def trailing_amount(line: str) -> Amount | None:
    """The amount of a line that has it after the food: "Gin 4 cl", "flour (200 g)", "eggs: 2"."""
    match = _TRAILING.search(line)
    if match is None or match.start() == 0:
        return None
    amount = split_amount(match["amount"] + " food")
    # A bare number may end a name: "Licor 43", but not "Eggs 3".
    is_a_count = match["mark"] or (line[match.start() - 1] == "s" and line[match.start() + 1].isdigit())
    if amount.rest != "food" or not (amount.unit or is_a_count):
        return None
    return amount._replace(rest=line[: match.start()] + line[match.end() :])


def _with_further(quantity: float, unit: str, joint: re.Match[str]) -> tuple[float, float | None, int]:
    """The quantity, its upper end and where they end, with "plus 2 tbsp", "minus 1 oz" or "- 150 g"."""
    # Cut short, which also bounds the recursion.
    after = joint.string[joint.end() :][:60].rstrip()
    more = split_amount(after)
    if more.quantity and add_up(unit, more.unit):
        value, end = more.quantity * (ratio(more.unit, unit) or 1), joint.end() + len(after) - len(more.rest)
        if joint["to"]:
            return quantity, value if value > quantity else None, end
        # With no "plus", as in "1 l 1000 ml", only a smaller amount is a further one.
        if value < quantity or (joint[0].strip() and not joint["less"]):
            return quantity + (-value if joint["less"] else value), None, end
    return quantity, None, joint.start()


def in_a_common_unit(amount: Amount) -> Amount:
    """The same amount, with dessertspoons as teaspoons and the like."""
    # Meal-Master's "cl" is a clove.
    if amount.unit == "cl" and re.match(r"garlic(?! [a-z])", amount.rest, re.IGNORECASE):
        return amount._replace(unit="clove")
    if amount.unit not in MULTIPLES:
        return amount
    factor, unit = MULTIPLES[amount.unit]
    quantity = 1.0 if amount.quantity is None else amount.quantity
    return amount._replace(quantity=quantity * factor, unit=unit, most=amount.most and amount.most * factor)


def _quantity(line: str) -> tuple[float | None, float | None, int]:
    """The number or range that opens a line, and where it ends."""
    match = _QUANTITY.match(line)
    assert match is not None, "every part of the pattern is optional"
    if match["digits"]:
        quantity, most = (_value_at(line, *match.span(group)) for group in ("digits", "most"))
    else:
        quantity, most = (_WORD_VALUES.get((word or "").lower()) for word in match.group("word", "most_word"))
    if quantity is None:
        return None, None, match.end()
    factor = {"doz": 12, "hal": 0.5, "": 1}[(match["times"] or "").lower()[:3]]
    quantity = float(quantity * factor + (0.5 if match["and_a_half"] else 0))
    return quantity, float(most * factor) if most and most * factor > quantity else None, match.end()


def _value_at(line: str, start: int, end: int) -> float | None:
    """A number's value, as the words after it show its point or comma to be meant."""
    if start < 0 or not _GROUPED.fullmatch(line, start, end):
        return parse_number(line[start:end])
    return float(re.sub("[.,]", "" if _IN_THOUSANDS.match(line, start) else ".", line[start:end]))


@lru_cache(maxsize=1 << 12)
def parse_number(text: str) -> float | None:
    """The value of "2", "0,5", "1,000", "1 1/2" or "1½"; None for anything else."""
    text = text.strip()
    if re.fullmatch(_THOUSANDS, text):
        return float(re.sub(r"\D", "", text))
    if match := re.fullmatch(rf"(?:(\d{{1,4}}){_AND}?)??({_FRACTION})", text, re.IGNORECASE):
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


def format_quantity(quantity: float | None) -> str:
    """A quantity with no needless digits: "10", "0.5", "0.333"; "" for none."""
    return "" if quantity is None else f"{quantity:.3f}".rstrip("0").rstrip(".")
