"""A line as all of its amounts, each with its place and its meaning."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from caselib.lines.amounts import ANY_UNIT, NUMBER, split_amount
from caselib.lines.units import MILLILITRES, PACKED, WEIGHED, add_up, standard_unit

Meaning = Literal["main", "same", "package", "extra", "alternative", "part"]

#: The note of a line that keeps its amount at any scale.
FIXED = "(fixed amount)"

_WORDS = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
_FRACTION_WORDS = r"(?:(?:a|one|two|three)[ -])?(?:half|thirds?|quarters?)(?: of)?(?: an?)?"
_SIZED = (
    r"(?:(?:heap(?:ed|ing)|level|scant|generous|rounded|packed|small|medium|large|big|thin|thick|good) )?"
)
_MEASURE = re.compile(
    rf"(?:(?<![\w.,#])|(?<=[a-z][.,])|(?<=\dx))"
    rf"(?P<number>{NUMBER}(?: ?(?:-? ?to|[-–—]|or) ?{NUMBER})?"
    rf"|(?:{_FRACTION_WORDS}|(?:{_WORDS})(?: (?:or|to) (?:{_WORDS}))?"
    rf"|a couple(?: of)?|an?(?! few| little))(?= ))"
    rf"(?: and a half)?(?: (?:a )?doz(?:en|\.|\b))?"
    rf"(?:(?P<gap>[ -]?{_SIZED})(?P<unit>{ANY_UNIT}(?=\W|$)|#|(?:\w+spoon|cup)s?fuls?)(?: and a half)?)?",
    re.IGNORECASE,
)
#: After a number, these show that it is no amount of food.
_OTHER_NUMBER = re.compile(
    r"[ -]?(?:[%°º\"”]|[x×] ?\d+(?:[ -]?(?:in|cm)|[x×\"”])|by[ -]\d|/\d+ |in\.|in\b(?! \w)"
    r"|(?:percent|mm|degrees?|[FC]|per|to (?:a|the)|count|ct|sec(?:ond)?s?|min(?:ute)?s?|h(?:ou)?rs?|days?"
    r"|months?|years?|times|proof|up|spice)\b)|-[a-z]",
    re.IGNORECASE,
)
_ABOUT = (
    r"(?:(?:about|around|approx\.?|approximately|roughly|ca\.|from|from about"
    r"|an? (?:extra|additional)|another) |~ ?)?"
)
_LEADS: tuple[tuple[Meaning, re.Pattern[str]], ...] = (
    ("alternative", re.compile(rf"\b(?:or|substitute|use) {_ABOUT}$", re.IGNORECASE)),
    ("extra", re.compile(rf"(?:\b(?:plus|and|with) |[+&] ?){_ABOUT}$", re.IGNORECASE)),
    (
        "same",
        re.compile(
            rf"(?:[(\[/|=;] ?|(?<!\w)(?=about|from|approx)|\b(?:yield|make|equal|total)s? ){_ABOUT}$", re.I
        ),
    ),
    ("part", re.compile(rf"(?:, |\b(?:reserv\w+|keep|of) ){_ABOUT}$", re.IGNORECASE)),
)
_SUM = re.compile(r" (?:plus |\+ ?|and |minus |less |to )?| ?[-–+] ?", re.IGNORECASE)
_BEFORE_A_SIZE = re.compile(rf"[ -]?(?:[x×] ?|\({_ABOUT})?", re.IGNORECASE)
_OF_EACH = re.compile(r"\)?,? ?(?:each|apiece|per)\b", re.IGNORECASE)
_TWO_PACKS = re.compile(r"[1-6] ?[-–] ?(?=\d)")


class Measure(NamedTuple):
    """One amount in a line, at `text[start:end]`.

    Attributes:
        meaning: The "same" is the amount before it in another unit, a "package" is the size of each can
            or piece, an "extra" comes on top, and a "part" is some of the main amount.
        most: The upper end of a range.
        spelt: Its unit as written, with any word such as "heaped"; "" if it is a sum of two units.
    """

    meaning: Meaning
    quantity: float
    most: float | None
    unit: str
    start: int
    end: int
    spelt: str = ""

    @property
    def is_sized(self) -> bool:
        """Whether it is a weight or a volume."""
        return self.unit in WEIGHED or self.unit in MILLILITRES


@lru_cache(maxsize=1 << 12)
def measures_in(text: str) -> tuple[Measure, ...]:
    """The amounts of food in a line. "Cut into 8" and "2% milk" have none.

    >>> [each[:4] for each in measures_in("2 (14 oz) cans or 6-8 tomatoes")]
    [('main', 2.0, None, ''), ('package', 14.0, None, 'oz'), ('alternative', 6.0, 8.0, '')]
    """
    found: list[Measure] = []
    at = 0
    if (packs := _TWO_PACKS.match(text)) and (first := split_amount(text)).size and not first.most:
        found, at = [Measure("main", first.quantity or 1, None, "", 0, 1)], packs.end()
    for match in _MEASURE.finditer(text, at):
        measure = _measure(text, match.start(), match.end(), match)
        if measure is None:
            continue
        if not found:
            if _is_main(text, measure, match):
                found.append(measure)
        elif total := _sum(text, found[-1], measure):
            found[-1] = total
        elif meaning := _meaning(text, found, measure, match):
            found.append(measure._replace(meaning=meaning))
    return tuple(found)


def _measure(text: str, start: int, end: int, match: re.Match[str] | None = None) -> Measure | None:
    if match and match["unit"]:
        if match["unit"].lower().startswith(("inch", "cm")) or text.startswith("L egg", match.start("unit")):
            return None if text[match.start("unit")] != "L" else _measure(text, start, match.end("number"))
        # A full stop that ends the line is not the unit's.
        end -= end == len(text) and text.endswith(".")
    elif match and _OTHER_NUMBER.match(text, end) and not re.match(r"-(?:1|2)\b", text[end:]):
        return None
    quantity, unit, _, most, _ = split_amount(f"{text[start:end]} food")
    spelt = (
        text[match.start("gap") : min(end, match.end("unit"))].lstrip(" -") if match and match["unit"] else ""
    )
    is_as_spelt = standard_unit(match["unit"]) == unit if match and match["unit"] else False
    return Measure("main", quantity, most, unit, start, end, spelt * is_as_spelt) if quantity else None


def _is_main(text: str, measure: Measure, match: re.Match[str]) -> bool:
    """A number in the middle of a line is its amount only with a unit, or as in "juice of 2 lemons"."""
    before = text[: measure.start].lower()
    if re.fullmatch(rf"{_ABOUT}(?:scant |heaping |generous |up to |at least )?", before):
        return True
    if match["number"].isalpha() and not before.endswith((" of ", " from ", ": ")):
        return False
    is_last = measure.end == len(text) and before.endswith(("s ", ", ", "x ", "x", "- "))
    return bool(measure.unit) or is_last or before.endswith((" of ", " from ", ": ", "(", "with "))


def _sum(text: str, last: Measure, measure: Measure) -> Measure | None:
    """ "1 cup plus 2 tbsp", "1 lb 4 oz" and "100 g to 150 g" are one amount each."""
    if not (last.unit and add_up(last.unit, measure.unit) and _SUM.fullmatch(text, last.end, measure.start)):
        return None
    quantity, unit, rest, most, _ = split_amount(f"{text[last.start : measure.end]} food")
    is_one = quantity and rest == "food" and (quantity, most) != (last.quantity, last.most)
    return Measure(last.meaning, quantity or 0, most, unit, last.start, measure.end) if is_one else None


def _meaning(text: str, found: list[Measure], measure: Measure, match: re.Match[str]) -> Meaning | None:
    last, gap = found[-1], text[found[-1].end : measure.start]
    if match["number"].lower().startswith(("a", "half")) and not (measure.is_sized and gap.endswith("plus ")):
        return None
    meaning = next((meaning for meaning, lead in _LEADS if lead.search(gap)), None)
    if not measure.is_sized:
        is_a_count = measure.unit or re.match(r" [a-z]|\)", text[measure.end :], re.IGNORECASE)
        return meaning if is_a_count and (match["number"][0].isnumeric() or meaning != "part") else None
    if _OF_EACH.match(text, measure.end) or match["gap"] == "-" or gap.rstrip().endswith("each"):
        return "package"
    if last.meaning == "package" and re.fullmatch(r"\)? ?[/(|,] ?|\)? or ", gap):
        return "package"
    is_in_packs = last.unit in PACKED or (
        last.meaning == "package" and standard_unit(gap.strip(") ").split(" ")[0]) in PACKED
    )
    if (
        not last.is_sized
        and last.meaning != "package"
        and _BEFORE_A_SIZE.fullmatch(gap)
        and last.unit in ("", *PACKED)
    ):
        return "package"
    if is_in_packs and meaning in ("same", "part") and "total" not in text[measure.start :]:
        return "package"
    return meaning or ("same" if gap == " " else "extra")
