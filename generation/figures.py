"""Times and temperatures in steps."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from generation.linking import Token
from generation.words import is_number, word_set

#: Minutes in each unit of time.
UNITS = {"second": 1 / 60, "minute": 1.0, "hour": 60.0, "day": 1440.0, "week": 10080.0, "month": 43200.0}
UNITS |= {f"{unit}s": minutes for unit, minutes in UNITS.items()} | {"overnight": 480.0}
NUMBER_WORDS = dict(
    zip(
        "one two three four five six seven eight nine ten twelve fifteen twenty thirty".split(),  # noqa: SIM905
        (*range(1, 11), 12, 15, 20, 30),
        strict=True,
    )
)
_VAGUE = {"a": 1, "an": 1, "few": 3, "several": 3, "couple": 2, "half": 0.5}
_WHEN = word_set("every last final")
_FILLERS = word_set("more additional further")
#: Below this, in °F, a temperature is a thermometer's and not an oven's.
_COOLEST_OVEN = 200

_TEMPERATURE = re.compile(
    r"(?<![\d.])(?:(\d{2,3})\s*(?:°|º|degrees?\b|deg\b)\s*(c(?:elsius|entigrade)?\b|f(?:ahrenheit)?\b)?"
    r"|(\d{3}) ?([cf])\b)"
    r"(?:\.?\s*[(/]\s*\d{2,3}\s*(?:°|º|degrees?)?\s*[cf]\b(?:\))?)?",
    re.IGNORECASE,
)
_SHORT_UNITS = {"s": "seconds", "m": "minutes", "h": "hours"}
_SHORT_UNIT = re.compile(r"(?<=\d) ?(secs?|mins?|mn|hrs?|h)\b(?:\.(?= [a-z]))?")
_CLOCK = re.compile(r"\b(\d) ?h ?(\d\d)\b(?: ?min\w*)?")
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d\b)")
_TIMED_ASIDE = re.compile(r"\(([^()]*\b(?:second|minute|hour)s?\b[^()]*)\)")


class Time(NamedTuple):
    """A length of time; of a range, `minutes` is the lower end."""

    tokens: tuple[str, ...]
    minutes: float


def time_at_end(tokens: Sequence[Token]) -> Time | None:
    """The time that the last token completes, if it is a unit.

    >>> time_at_end(["bake", "an", "additional", "1", "to", "1 1/2", "hours"])
    Time(tokens=('1', 'to', '1 1/2', 'hours'), minutes=60.0)
    """
    if not tokens or tokens[-1] not in UNITS:
        return None
    words = tuple(str(token) for token in tokens[time_start(tokens) :] if token not in _FILLERS)
    if words[-1] == "second" and not is_figure(words[0]):
        return None
    amount = next((word for word in words[:-1] if word not in ("a", "an")), "a")
    return Time(words, UNITS[words[-1]] * _value(amount))


def time_start(tokens: Sequence[Token]) -> int:
    """Where the time begins whose unit is the last token."""
    start = len(tokens) - 1
    for at in reversed(range(start if tokens[-1] != "overnight" else 0)):
        token = tokens[at]
        if (is_figure(token) and not is_temperature(token)) or (
            token in _VAGUE and not is_figure(tokens[start])
        ):
            start = at
        elif token not in _FILLERS and token not in ("to", "or", "of"):
            break
    return start


def times_in(tokens: Sequence[Token]) -> list[Time]:
    """All the times, in order."""
    if UNITS.keys().isdisjoint(tokens):
        return []
    return [
        time for at, token in enumerate(tokens, 1) if token in UNITS and (time := time_at_end(tokens[:at]))
    ]


def minutes_in(tokens: Sequence[Token]) -> float:
    """How long a phrase lasts at least. A time may also be a range's upper end, or only say when to act.

    >>> minutes_in("bake 1 hour 5 minutes to 1 hour 15 minutes , basting every 10 minutes".split())
    65.0
    """
    minutes = 0.0
    for at, token in enumerate(tokens, 1):
        if token in UNITS and (time := time_at_end(tokens[:at])):
            before, after = tokens[: time_start(tokens[:at])][-1:], (*tokens[at : at + 2], ".", ".")
            if _WHEN.isdisjoint(before) and after[:2] != ("before", "the"):
                minutes += time.minutes
                if after[0] in ("to", "or") and is_figure(after[1]):
                    break
    return minutes


def is_figure(token: Token) -> bool:
    """Whether the token is a number, a size or a temperature."""
    return isinstance(token, str) and (token[0].isdigit() or token in NUMBER_WORDS)


def is_temperature(token: Token) -> bool:
    """Whether the token is a temperature. The model knows them all in °F."""
    return isinstance(token, str) and token.endswith("°f")


def is_oven_temperature(token: Token) -> bool:
    """Whether the token is a temperature that one would set an oven to."""
    return is_temperature(token) and int(str(token).removesuffix("°f")) >= _COOLEST_OVEN


def in_both_scales(fahrenheit: int) -> str:
    """An oven's dial goes in fives; a thermometer's reading must not be rounded that far down."""
    celsius = (fahrenheit - 32) / 1.8
    return f"{fahrenheit}°F ({5 * round(celsius / 5) if fahrenheit >= _COOLEST_OVEN else round(celsius)}°C)"


def in_model_units(steps: Sequence[str]) -> tuple[list[str], dict[str, str]]:
    """The steps with times and temperatures as the model knows them, and how to write each of those back.

    >>> in_model_units(["Bake at 200 °C (1h30)."])
    (['Bake at 400°f , 90 minutes.'], {'400°f': '200 °C'})
    """
    spellings: dict[str, str] = {}
    tokens: dict[tuple[int, bool], str] = {}

    def converted(match: re.Match[str]) -> str:
        degrees, scale = int(match[1] or match[3]), (match[2] or match[4] or "")[:1].upper()
        key = degrees, scale == "C" or (not scale and degrees < 250)
        if key not in tokens:
            fahrenheit = round(degrees * 1.8 + 32) if key[1] else degrees
            if key[1] and fahrenheit > 250:
                fahrenheit = 25 * round(fahrenheit / 25)
            # A token has three figures, and stands for one temperature only.
            free = (f"{near}°f" for near in range(min(max(fahrenheit, 100), 900), 1000))
            tokens[key] = next((token for token in free if token not in spellings), "999°f")
            spellings[tokens[key]] = " ".join(match[0].split())
        return tokens[key]

    def rewritten(step: str) -> str:
        step = _CLOCK.sub(lambda match: f"{60 * int(match[1]) + int(match[2])} minutes", step)
        step = _SHORT_UNIT.sub(lambda match: f" {_SHORT_UNITS[match[1][0]]}", _DECIMAL_COMMA.sub(".", step))
        return _TEMPERATURE.sub(converted, _TIMED_ASIDE.sub(r", \1", step))

    return [rewritten(step) for step in steps], spellings


def _value(word: str) -> float:
    if not is_number(word):
        return NUMBER_WORDS.get(word) or _VAGUE.get(word, 0)
    try:
        return float(sum(map(Fraction, word.split())))
    except (ValueError, ZeroDivisionError, OverflowError):
        return 0
