"""The times, temperatures, sizes and amounts in a step."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Literal, NamedTuple

from caselib.lines.amounts import ANY_UNIT, NUMBER, parse_number
from caselib.lines.units import standard_unit
from caselib.steps import lexicon
from caselib.steps.tokens import Span

Kind = Literal["duration", "oven", "internal", "temperature", "length", "tin", "amount"]

_COUNTS = "one two three four five six seven eight nine ten eleven twelve"
_WORDS: dict[str, float] = {word: value for value, word in enumerate(_COUNTS.split(), start=1)}
_WORDS |= {"fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "forty-five": 45, "sixty": 60}
#: These are numbers only before a unit.
_VAGUE = {"half an": 0.5, "half a": 0.5, "a half": 0.5, "a couple of": 2, "a couple": 2, "a few": 3}
_VAGUE |= {"several": 3, "an": 1, "a": 1, "another": 1}
_MINUTES = {"s": 1 / 60, "m": 1, "h": 60, "d": 1440, "w": 10080, "mo": 43200}
_OVERNIGHT = 480
#: No oven is set below these; a thermometer in a roast reads no more.
_COOLEST_OVEN = {"F": 200, "C": 100}

_COUNT = rf"(?:{NUMBER}|(?:{'|'.join(sorted(_WORDS, key=len, reverse=True))})\b)"
_TO = r"(?:-? (?:to|or) | ?[-–—] ?|-to-)"
_TIME = r"(?:sec(?:ond)?s?|min(?:ute)?s?|mn|h(?:(?:ou)?rs?)?|days?|weeks?|months?)(?![a-z])"
_DEGREES = r"(?: ?(?:[°º˚]|degrees?\b|deg\b\.?))"
_SCALE = r" ?(?:F(?:ahrenheit)?|C(?:elsius|entigrade)?)\b"
_INCH = (
    r"(?:inch(?:es)?\b|in\b(?=[.)]| ?[x×]| (?:thick|long|wide|round|square|deep))|[\"”″]|[cm]m\b|centimet\w+)"
)
_BY = r"[ -]?(?:[x×]|by)[ -]?"
_TEMPERATURE = rf"\d{{2,3}}(?:{_DEGREES}(?:{_SCALE})?|(?-i: ?[FC])\b)"
_GAS = r"gas(?: mark)? (?:1/[24]|[1-9])\b"
_OTHER_SCALE = rf"(?:(?:fan )?(?:\d{{2,3}}{_TO})?{_TEMPERATURE}(?: fan)?|\d{{3}} fan|fan \d{{3}}|{_GAS})"
_OTHER_SCALES = (
    rf"(?: fan)?(?: ?/ ?{_OTHER_SCALE})*(?:\.? ?\({_OTHER_SCALE}(?:(?: ?/ ?|, | or ){_OTHER_SCALE})*\))?"
)
_FIGURE = re.compile(
    rf"(?<![\w/])(?<!\d[.,])(?:(?P<night>overnight)\b"
    rf"|(?P<least>{_COUNT}|(?P<vague>{'|'.join(_VAGUE)})(?= ))(?P<half> and a half)?"
    rf"(?:{_TO}(?P<most>{_COUNT}))?"
    rf"(?:(?: (?:more|additional|further|extra|full))?[ -]?(?P<time>{_TIME})"
    rf"(?P<and_half> and a half)?(?:(?:,? | and |)(?P<rest>\d\d?)(?: ?(?P<small>{_TIME})|(?<=h\d\d)))?"
    rf"|(?P<degrees>{_DEGREES}(?:{_SCALE})?|(?<=\d\d)(?-i: ?[FC])\b){_OTHER_SCALES}"
    rf"|(?P<sides>(?:[ -]?{_INCH})?(?:{_BY}{NUMBER}(?:[ -]?{_INCH})?)+)"
    rf"|[ -]?(?P<length>{_INCH})"
    rf"|[ -]?(?:(?:heap(?:ed|ing)|level|scant|generous|rounded) )?(?P<unit>{ANY_UNIT})"
    rf"|(?![\w%]))"
    rf")",
    re.IGNORECASE,
)
_A_TIME = re.compile(rf"(?<![a-z])(?:{_TIME}|overnight)", re.IGNORECASE)
_REST_OF_CLAUSE = re.compile(r"[.;]|, (?![\w-]+ (?:baking|cake|pan|dish))")
_NOT_A_WAIT = re.compile(
    r"\b(?:every|last|final|first|after(?: about)?|up to|within|(?:keeps?|stored?|lasts?)\b[^.;]*)"
    r" (?:the )?$",
    re.I,
)
_AHEAD = re.compile(r" (?:ahead|in advance|before|prior)\b")
_EACH = re.compile(r"(?:,? (?:on|for))? (?:each|per|a) side|(?: \w+){0,3}? (?:each|per|at a time|apart)\b")


class Figure(NamedTuple):
    """A number in a step.

    Attributes:
        kind: A "temperature" is neither an oven's nor the inside of a food: that of oil or of water.
            A "length" is of a food or a distance, and a "tin" is the size or capacity of a vessel.
        value: In `unit`; the lower end of a range.
        most: The upper end of a range.
        unit: "min" for every duration; "C" or "F"; "inch", "cm" or "mm"; or a line's unit, "" for a count.
        span: All of it, with what repeats it in other units: "350 degrees F (175 degrees C)".
        sides: Both or all three measures of "9x13 inch", the first of which is `value`.
        each: It is for each side, piece or portion.
        passing: A duration that adds nothing to the recipe's time: "every 10 minutes", "2 days ahead".
    """

    kind: Kind
    value: float
    most: float | None
    unit: str
    span: Span
    sides: tuple[float, ...] = ()
    each: bool = False
    passing: bool = False


def figures(text: str) -> tuple[Figure, ...]:
    """The figures of a text in order.

    >>> [figure[:4] for figure in figures("Bake at 180 °C for 1-1.5 hours.")]
    [('oven', 180.0, None, 'C'), ('duration', 60.0, 90.0, 'min')]
    """
    return tuple(_joined_ranges(text, filter(None, map(_figure, _FIGURE.finditer(text)))))


def minutes(text: str) -> float:
    """How long a step takes at least. Only the words near a unit of time are read, which is much quicker."""
    found: list[re.Match[str]] = []
    for unit in _A_TIME.finditer(text):
        done = found[-1].end() if found else 0
        near = _FIGURE.finditer(text, max(done, unit.start() - 36)) if unit.start() >= done else ()
        figure = next((each for each in near if each.end() > unit.start()), None)
        found += [figure] if figure and figure.start() <= unit.start() else []
    waits = _joined_ranges(text, filter(None, map(_figure, found)))
    return sum(each.value * (1 + each.each) for each in waits if each.kind == "duration" and not each.passing)


def _number(words: str | None) -> float | None:
    return _WORDS.get(words.lower()) or _VAGUE.get(words.lower()) or parse_number(words) if words else None


def _figure(found: re.Match[str]) -> Figure | None:
    text, span = found.string, Span(*found.span())
    if found["night"]:
        return _duration(found, _OVERNIGHT, None)
    value, most = _number(found["least"]), _number(found["most"])
    if value is None:
        return None
    value += 0.5 * bool(found["half"] or found["and_half"])
    if found["time"]:
        if found["vague"] and found["time"].lower() == "second":
            return None
        size = _size_of(found["time"])
        rest = int(found["rest"] or 0) * _size_of(found["small"] or "min")
        return _duration(found, value * size + rest, most and most * size + rest)
    if found["degrees"]:
        return _temperature(found, value, most)
    following = _words_after(text, span.end)
    noun = takewhile(lambda word: word not in lexicon.PREPOSITIONS and word not in ("of", "and"), following)
    is_tin = not lexicon.WORDS["tins"].isdisjoint(noun)
    if measures := found["sides"] or found["length"]:
        unit = "mm" if "mm" in measures else "cm" if re.search("cm|centi", measures) else "inch"
        sides = (value, *(parse_number(side) or 0 for side in re.findall(NUMBER, measures)))
        return Figure("tin" if is_tin else "length", value, most, unit, span, sides * (len(sides) > 1))
    unit = standard_unit(found["unit"] or "")
    if found["vague"] and not unit:
        return None
    span = Span(span.start, span.end - (found[0].endswith(".") and not re.match(" [a-z(]", text[span.end :])))
    is_tin = (
        is_tin and unit in ("quart", "l", "cup", "pint", "gallon", "lb", "oz") and not found[0].endswith("s")
    )
    each = _EACH.match(text, span.end) is not None
    return Figure("tin" if is_tin else "amount", value, most, unit, span, each=each)


def _words_after(text: str, start: int) -> list[str]:
    """The next few words of the sentence."""
    return re.findall("[a-z]+", _REST_OF_CLAUSE.split(text[start : start + 80].lower())[0])


def _size_of(unit: str) -> float:
    return _MINUTES.get(unit[:2].lower()) or _MINUTES[unit[0].lower()]


def _duration(found: re.Match[str], value: float, most: float | None) -> Figure:
    text, (start, end) = found.string, found.span()
    passing = _NOT_A_WAIT.search(text[max(0, start - 60) : start]) or _AHEAD.match(text, end)
    if text.startswith(" before", end) and not re.match(" before (?:the end|(?:it|they|the) )", text[end:]):
        passing = None
    each = (said := _EACH.match(text, end)) is not None and said[0].endswith("side")
    return Figure("duration", float(value), most, "min", Span(start, end), each=each, passing=bool(passing))


def _temperature(found: re.Match[str], value: float, most: float | None) -> Figure | None:
    before = found.string[max(0, found.start() - 200) : found.start()].lower().rpartition(". ")[2]
    words = {*re.findall("[a-z]+", before), *_words_after(found.string, found.end())[:6]}
    scale = re.search(r"(?<![a-z])[FC]", found["degrees"], re.IGNORECASE)
    if not scale and not words.isdisjoint(("rotate", "angle", "turn")) and value in (45, 90, 180):
        return None
    is_oven = not words.isdisjoint(("oven", "bake", "roast", "preheat"))
    unit = scale[0].upper() if scale else "C" if value < (250 if is_oven else 100) else "F"
    kind: Kind = "temperature"
    if value < _COOLEST_OVEN[unit] and not lexicon.WORDS["internal"].isdisjoint(words):
        kind = "internal"
    elif is_oven or (
        value >= _COOLEST_OVEN[unit] and words.isdisjoint(("oil", "thermometer", "fryer", "syrup"))
    ):
        kind = "oven"
    return Figure(kind, float(value), most, unit, Span(*found.span()))


def _joined_ranges(text: str, found: Iterator[Figure]) -> list[Figure]:
    """ "50 minutes to 1 hour" is one figure, and so is "4 hours or overnight"."""
    joined: list[Figure] = []
    for figure in found:
        last = joined[-1] if joined else None
        if (
            last
            and (last.kind, last.unit) == (figure.kind, figure.unit)
            and last.kind != "amount"
            and last.value < figure.value
            and re.fullmatch(
                r",? (?:to|or|(?:or|and) up to|or preferably) |-", text[last.span.end : figure.span.start]
            )
        ):
            joined[-1] = last._replace(
                most=figure.most or figure.value, span=Span(last.span.start, figure.span.end)
            )
        else:
            joined.append(figure)
    return joined
