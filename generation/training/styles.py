"""Made-up cooks: rewordings that change no meaning. They teach the model to follow a history."""

import random
import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial, reduce

from caselib.lines.wording import capitalised
from generation.listing import WORDING

Way = Callable[[str], str]

_START = r"(?:^|(?<=\. ))"
_VESSEL = r"(?:an? )?(?:[\w-]+ ){0,2}(?:bowl|saucepan|skillet|frying pan|pot|blender|food processor|shaker)"
_VERB = "mix|combine|whisk|beat|stir|cream|sift|toss|melt|heat|blend"
_TIME = r"(?:about )?\d+(?:(?: to |-)\d+)? (?:minutes|mins?|hours?|seconds)"
_UNTIL = r"until (?:(?!until)[^.;])+?"
#: The wording by which recipes stand in for one author's, in a corpus that names none.
_SIGNS = re.compile(
    r"(\bthe\b)|(;)|(\bthen\b)|(\byour?\b|\bI\b|!)|(\()|(\bIn an? )|(\bin an? )|(, and )|(, about \d)"
    r"|(or until)|(\d-\d)|(\d to \d)|(\bPlace\b)|(\bPut\b)|(\bAdd\b)|(\bStir in\b)|([Cc]ombine)|(\b[Mm]ix\b)"
    r"|(together)|(Meanwhile|While|Once|When|After)|(\bit\b|\bthem\b)|(\bis\b|\bare\b)|(Transfer)|(mixture)"
    r"|(\bfor \d)|(°)|(degrees [FC] )|(Cook and stir)|(\d cup|\d t\w+spoon)|(\.)"
)
_DEGREES = re.compile(r"(\d{2,3}) ?(?:degrees|°) ?F\b(?: \((\d+) degrees C\))?")
DEGREE_FORMS = ("{c} °C", "{c}°C", "{c}C", "{c} degrees C", "{c}°C ({f}°F)", "{f}°F", "{f} °F", "{f} F")


def _habit(sign: str, *rewrites: tuple[str, str | Callable[[re.Match[str]], str]]) -> tuple[str, list[Way]]:
    return sign, [partial(re.sub, *rewrite) for rewrite in rewrites]


def _choice(words: Sequence[str], before: str = "") -> tuple[str, list[Way]]:
    def said(word: str, found: re.Match[str]) -> str:
        return capitalised(word) if found[0][0].isupper() else word

    pattern = rf"(?i)\b(?:{'|'.join(sorted(words, key=len, reverse=True))})\b{before}"
    return _habit(pattern, *((pattern, partial(said, word)) for word in words))


#: What shows each habit in a text, and its ways.
_HABITS = [
    *map(_choice, WORDING["synonyms"]),
    _choice(["about", "approximately", "around"], r"(?= \d)"),
    _choice(["combine", "mix"], r"(?= (?!in\b|well|until|thor|to|on\b|with|just|at\b|for\b|and))"),
    _habit(
        r"\d( to |-)\d", (r"(\d) to (\d+ (?:min|hour))", r"\1-\2"), (r"(\d)-(\d+ (?:min|hour))", r"\1 to \2")
    ),
    _habit(
        r", [\w -]+ and ",
        (r"(, [\w -]+), and ", r"\1 and "),
        (r"(, \w+) and (?=\w+(?: \w+)?[.;])", r"\1, and "),
    ),
    _habit(
        " ", (r"; (\w)", lambda found: f". {found[1].upper()}"), ("; (?!then)", ", then "), (", then ", "; ")
    ),
    _habit(" ", (r" (?:the|an?) (?!few|little|bit|time|lot|couple)", " "), (" the ", " ")),
    _habit(
        rf"[Ii]n {_VESSEL}",
        (
            rf"{_START}In ({_VESSEL}),? ((?:{_VERB}) (?:(?!until| over )[^.;])+)(?=[.;]| until)",
            lambda found: f"{capitalised(found[2])} in {found[1]}",
        ),
        (
            rf"{_START}((?i:{_VERB}) [^.;]+?) in ({_VESSEL})(?=[.;]| until)",
            lambda found: f"In {found[2]}, {found[1][0].lower()}{found[1][1:]}",
        ),
    ),
    _habit(
        rf"until[^.;]*{_TIME}|{_TIME}[^.;]*until",
        (rf" ({_UNTIL}), ({_TIME})(?=[.;])", r" for \2, \1"),
        (rf" ({_UNTIL}), ({_TIME})(?=[.;])", r" \1 (\2)"),
        (rf" (?:for )?({_TIME}),? (?:or )?(until [^.;]+)(?=[.;])", r" \2, \1"),
    ),
]


def restyled(steps: Iterable[str], ways: Sequence[Way]) -> list[str]:
    return [reduce(lambda text, way: way(text), ways, step) for step in steps]


def draw_ways(rng: random.Random, sample: str | None = None) -> list[Way]:
    """A made-up cook. With a sample, only in the habits that it shows: in all else, a draft rules."""
    shown = (ways for sign, ways in _HABITS if sample is None or re.search(sign, sample))
    return [rng.choice(ways) for ways in shown if rng.random() < 0.25]


def signature(steps: Sequence[str]) -> list[float]:
    """How often the steps have each sign of a way of wording."""
    text, counts = " ".join(steps), [0] * _SIGNS.groups
    for found in _SIGNS.finditer(text):
        counts[(found.lastindex or 1) - 1] += 1
    return [(count / (text.count(" ") + 20)) ** 0.5 for count in counts]


def with_degrees(text: str, form: str) -> str:
    """With each temperature in one of `DEGREE_FORMS`."""
    return _DEGREES.sub(lambda m: form.format(f=m[1], c=m[2] or 5 * round((int(m[1]) - 32) / 9)), text)
