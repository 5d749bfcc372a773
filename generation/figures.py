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
_FILLERS = word_set("more additional further of to or")
#: Below this, in °F, a temperature is a thermometer's and not an oven's.
_COOLEST_OVEN = 200

_TEMPERATURE = re.compile(
    r"(?<![\d.])(?:(\d{2,3})\s*(?:°|º|degrees?\b|deg\b)\s*(c(?:elsius|entigrade)?\b|f(?:ahrenheit)?\b)?"
    r"|(\d{3}) ?([cf])\b)",
    re.IGNORECASE,
)
_SHORT_UNITS = {"s": "seconds", "m": "minutes", "h": "hours"}
_SHORT_UNIT = re.compile(r"(?<=\d) ?(secs?|mins?|mn|hrs?|h)\b(?:\.(?= [a-z]))?")
_CLOCK = re.compile(r"\b(\d) ?h ?(\d\d)\b(?: ?min\w*)?")
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d\b)")
_TIMED_ASIDE = re.compile(r"\(([^()]*\b(?:second|minute|hour)s?\b[^()]*)\)")


class Time(NamedTuple):
    """A length of time, as its words without fillers; of a range, `minutes` is the lower end."""

    words: tuple[str, ...]
    minutes: float


def time_at_end(tokens: Sequence[Token]) -> Time | None:
    """The time that the last token completes, if it is a unit.

    >>> time_at_end(["bake", "1", "to", "1 1/2", "more", "hours"])
    Time(words=('1', '1 1/2', 'hour'), minutes=60.0)
    """
    if not tokens or tokens[-1] not in UNITS or tokens[-1] == "second":
        return None
    amounts: list[str] = []
    for token in reversed(tokens[:-1]):
        if isinstance(token, int) or not (is_figure(token) or token in _VAGUE or token in _FILLERS):
            break
        if token not in _FILLERS:
            amounts.insert(0, token)
    if len(amounts) > 1:
        amounts = [word for word in amounts if word not in ("a", "an")]
    unit = str(tokens[-1])
    return Time((*amounts, unit.removesuffix("s")), UNITS[unit] * (_value(amounts[0]) if amounts else 1))


def times_in(tokens: Sequence[Token]) -> list[Time]:
    """All the times, in order."""
    return [
        time for at, token in enumerate(tokens, 1) if token in UNITS and (time := time_at_end(tokens[:at]))
    ]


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
    (['Bake at 400°f , 90 minutes,.'], {'400°f': '200°C'})
    """
    spellings: dict[str, str] = {}

    def converted(match: re.Match[str]) -> str:
        degrees, scale = int(match[1] or match[3]), (match[2] or match[4] or "")[:1].upper()
        spelling, fahrenheit = f"{degrees}°{scale}", degrees
        if scale == "C" or (not scale and degrees < 250):
            fahrenheit = round(degrees * 1.8 + 32)
            fahrenheit = 25 * round(fahrenheit / 25) if fahrenheit > 250 else fahrenheit
        elif scale == "F":
            spelling = in_both_scales(degrees)
        fahrenheit = min(max(fahrenheit, 100), 900)
        while spellings.setdefault(f"{fahrenheit}°f", spelling) != spelling and fahrenheit < 999:
            fahrenheit += 1
        return f"{fahrenheit}°f"

    def rewritten(step: str) -> str:
        step = _CLOCK.sub(lambda match: f"{60 * int(match[1]) + int(match[2])} minutes", step)
        step = _SHORT_UNIT.sub(lambda match: f" {_SHORT_UNITS[match[1][0]]}", _DECIMAL_COMMA.sub(".", step))
        pieces = re.split(r"(\([^()]*\))", _TIMED_ASIDE.sub(r", \1,", step))
        return "".join(
            piece if piece.startswith("(") else _TEMPERATURE.sub(converted, piece) for piece in pieces
        )

    return [rewritten(step) for step in steps], spellings


def _value(word: str) -> float:
    if not is_number(word):
        return NUMBER_WORDS.get(word) or _VAGUE.get(word, 0)
    try:
        return float(sum(map(Fraction, word.split())))
    except (ValueError, ZeroDivisionError, OverflowError):
        return 0
