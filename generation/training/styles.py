"""Made-up cooks: rewordings that change no meaning. They teach the model to follow a history."""

import random
import re
import tomllib
from collections.abc import Iterable, Sequence
from pathlib import Path

from generation.listing import WORDING

#: A pattern and its replacement.
Way = Sequence[str]

_TABLE = tomllib.loads((Path(__file__).parents[1] / "data" / "habits.toml").read_text(encoding="utf-8"))
_SIGNS = re.compile("|".join(f"({sign})" for sign in _TABLE["signs"]))
_PART = re.compile("|".join(_TABLE["parts"]))
_DEGREES = re.compile(r"(\d{2,3}) ?(?:degrees|°) ?F\b(?: \((\d+) degrees C\))?")
DEGREE_FORMS = _TABLE["degrees"]
_HABITS: dict[str, list[Way]] = _TABLE["habits"]
for _words in WORDING["synonyms"]:
    _any = rf"(?i)\b(?:{'|'.join(sorted(_words, key=len, reverse=True))})\b"
    _HABITS[_any] = [(_any, word) for word in _words]


def restyled(steps: Iterable[str], ways: Sequence[Way]) -> list[str]:
    text = "\n".join(steps)
    for pattern, replacement in ways:
        text = re.sub(_expanded(pattern), replacement, text, flags=re.MULTILINE)
        text = re.sub(r"<low>(.)", lambda found: found[1].lower(), text)
        text = re.sub(r"(?m)(?:<up>|^|(?<=[a-z]{4}\. ))([a-z])", lambda found: found[1].upper(), text)
    return text.replace("<up>", "").splitlines()


def draw_ways(rng: random.Random, sample: str | None = None) -> list[Way]:
    """A made-up cook. With a sample, only in the habits that it shows: in all else, a draft rules."""
    shown = (ways for sign, ways in _HABITS.items() if sample is None or re.search(_expanded(sign), sample))
    return [rng.choice(ways) for ways in shown if rng.random() < 0.25]


def signature(steps: Sequence[str]) -> list[float]:
    """How often the steps have each sign of a way of wording."""
    text, counts = " ".join(steps), [0] * _SIGNS.groups
    for found in _SIGNS.finditer(text):
        counts[(found.lastindex or 1) - 1] += 1
    return [(count / (text.count(" ") + 20)) ** 0.5 for count in counts]


def _expanded(pattern: str) -> str:
    return _PART.sub(lambda found: _TABLE["parts"][found[0]], pattern)


def with_degrees(text: str, form: str) -> str:
    """With each temperature in one of `DEGREE_FORMS`."""
    return _DEGREES.sub(lambda m: form.format(f=m[1], c=m[2] or 5 * round((int(m[1]) - 32) / 9)), text)
