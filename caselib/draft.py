"""A recipe as its source gives it: what every reader makes, every writer takes and the store keeps.

A draft depends on no ontology, so it stays true when the ontology or the line parser improves.
"""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, ParamSpec

from caselib.lines.amounts import parse_number, split_amount
from caselib.lines.parsing import MAX_LINE_LENGTH
from caselib.recipe import Recipe, RecipeError
from ontologies.names import plain

MAX_LINES = 500
MAX_STEPS = 500
MAX_TITLE_LENGTH = 500
MAX_STEP_LENGTH = 20_000

_P = ParamSpec("_P")

_SAYS_NOTHING = re.compile(
    r"items?|unite?s?|numbers?|nos?|count|singular|amount|n/a|nan|null|/|-|#.*", re.IGNORECASE
)
_REMARK = re.compile(r"\(?(?:to|as|for|if|how|optional(?!:))\b", re.IGNORECASE)
_SERVINGS = re.compile(
    r"(?:(?:serves|feeds|makes|yields?|for|about|around):? |~)*(\d{1,4}(?:[.,]\d{1,2})?)"
    r"(?: ?(?:[-–~/]|to|or|tot|bis|à|a) ?\d+)?"
    r"(?:\.?$|\||,? \(?as | ?\(?(?:serv|people|person|pers\b|pessoa|por(?:ti|sjon|[cz]ion|ç)"
    r"|adult|glass|drink|cocktail))",
    re.IGNORECASE,
)
#: As in "One pie (8 servings)" and "1 loaf, serves 10".
_SERVINGS_TOO = re.compile(
    r"(?<![\d.,/])(\d{1,4})(?: ?(?:-|–|to|or) ?\d+)? (?:serv|people|person|portion)"
    r"|\b(?:serves|feeds) (\d{1,4})",
    re.IGNORECASE,
)
_MAKES = re.compile(r"^(?:(?:makes|yields?|about|around|approx\w*\.?):? )*", re.IGNORECASE)
_DURATION = re.compile(
    r"(?<![-\d])(\d{0,6} ?[¼-¾]|\d{1,6}(?: \d/\d|/\d|[.,]\d{1,6})?) ?([dhms]|$)", re.IGNORECASE
)
_MINUTES_IN = {"d": 1440, "h": 60, "m": 1, "": 1, "s": 1 / 60}


class Line(NamedTuple):
    """An ingredient line, with whatever its source states beside the text. The text has the last word."""

    text: str
    food: str = ""
    quantity: float | None = None
    unit: str = ""

    @property
    def states_more(self) -> bool:
        return bool(self.food or self.quantity or self.unit)


class Draft(NamedTuple):
    """A recipe before its lines are parsed. `kind` is stated outright; `tags` only hint at one."""

    title: str
    lines: tuple[Line, ...]
    steps: tuple[str, ...]
    kind: str | None = None
    id: str = ""
    servings: float | None = None
    minutes: float | None = None
    tags: tuple[str, ...] = ()
    cuisine: str = ""
    other_names: tuple[str, ...] = ()
    makes: str = ""


class Problem(NamedTuple):
    """Why one recipe of a file, or one file of a folder, was left out. The message starts with its place."""

    message: str


def make_draft(
    title: str,
    lines: Iterable[Line | str],
    steps: Iterable[str],
    *,
    kind: str = "",
    id: str = "",
    servings: str = "",
    time: str = "",
    tags: Iterable[str] = (),
    cuisine: str = "",
    other_names: Iterable[str] = (),
    needs_title: bool = True,
) -> Draft:
    """A tidy draft, or a `RecipeError` if this is no recipe or is past a limit."""
    title = plain(title)
    given = (Line(plain(line)) if isinstance(line, str) else line for line in lines)
    draft = Draft(
        title,
        tuple(line for line in given if line.text),
        tuple(filter(None, map(plain, steps))),
        plain(kind).lower() or None,
        plain(id),
        read_servings(servings),
        read_minutes(time),
        tuple(filter(None, map(plain, tags))),
        plain(cuisine),
        tuple(filter(None, map(plain, other_names))),
        read_makes(servings),
    )
    for size, limit, what in (
        (len(title), MAX_TITLE_LENGTH, "characters in its title"),
        (len(draft.lines), MAX_LINES, "ingredients"),
        (len(draft.steps), MAX_STEPS, "steps"),
        (max((len(line.text) for line in draft.lines), default=0), MAX_LINE_LENGTH, "characters in one line"),
        (max(map(len, draft.steps), default=0), MAX_STEP_LENGTH, "characters in one step"),
    ):
        if size > limit:
            raise RecipeError(f"{title!r:.60} has {size:,} {what}, and the limit is {limit:,}; split it up")
    if not any(char.isalpha() for line in draft.lines for char in line.text):
        raise RecipeError(f"{repr(title) if title else 'this recipe'} has no ingredients; list them")
    if needs_title and not title:
        raise RecipeError("this recipe has no title; give it one")
    return draft


def draft_of(recipe: Recipe | Draft) -> Draft:
    """The draft that links back to this recipe."""
    if isinstance(recipe, Draft):
        return recipe
    lines = (
        Line(plain(line.text or line.food), line.food, line.quantity, line.unit)
        for line in recipe.ingredients
    )
    draft = make_draft(
        recipe.title, lines, recipe.steps, kind=recipe.kind or "", id=recipe.id, needs_title=False
    )
    return draft._replace(
        servings=recipe.servings,
        minutes=recipe.minutes,
        cuisine=recipe.cuisine,
        other_names=recipe.other_names,
        makes=recipe.makes,
    )


def attempt(place: str, read: Callable[_P, Draft], *args: _P.args, **kwargs: _P.kwargs) -> Draft | Problem:
    """Read one recipe of many: a fault in it must not cost the rest."""
    try:
        return read(*args, **kwargs)
    except RecipeError as error:
        return Problem(f"{place}: {error}")


def compose_line(quantity: str, unit: str, name: str, note: str = "") -> str:
    """The line that a cook would write, from the columns of a structured source.

    >>> compose_line("2", "items", "eggs", "beaten"), compose_line("To taste", "", "salt")
    ('2 eggs, beaten', 'salt, to taste')
    """
    parts = [
        part for part in map(plain, (quantity, unit)) if part != "0" and not _SAYS_NOTHING.fullmatch(part)
    ]
    amount = [part for part in parts if not _REMARK.match(part)]
    remarks = [part.lower() for part in parts if _REMARK.match(part)]
    return ", ".join(filter(None, [plain(" ".join([*amount, name])), *remarks, plain(note)]))


def first_given(values: Sequence[str], read: Callable[[str], object]) -> str:
    """The first of several spellings that `read` can make sense of."""
    return next((value for value in values if read(value)), "")


@lru_cache(maxsize=1024)
def read_servings(text: str) -> float | None:
    """How many a recipe serves. A yield such as "1 loaf" does not say; see `read_makes`.

    >>> read_servings("Serves 4-6"), read_servings("8 serving(s)"), read_servings("2 pies")
    (4.0, 8.0, None)
    """
    text = plain(text[:100])
    match = _SERVINGS.match(text) or _SERVINGS_TOO.search(text)
    if match:
        return parse_number(match[1] or match[2]) or None
    # "Serves four"
    count = split_amount(re.sub(r"^serves | (?:people|servings)$", "", text.lower().rstrip(".")) + " food")
    return count.quantity if text[:1].isalpha() and count.rest == "food" and not count.unit else None


@lru_cache(maxsize=1024)
def read_makes(text: str) -> str:
    """A yield that counts something other than servings; "" for any other text.

    >>> [read_makes(text) for text in ("Makes about 2 dozen cookies", "4 servings", "lots")]
    ['2 dozen cookies', '', '']
    """
    words = _MAKES.sub("", plain(text[:100]))
    return words if split_amount(f"{words} .").quantity and not read_servings(text) else ""


@lru_cache(maxsize=1024)
def read_minutes(text: str) -> float | None:
    """A duration in minutes; the lower end of a range.

    >>> [read_minutes(text) for text in ("PT1H30M", "1 hour 30 mins", "1,5 h", "1:30", "90", "90-100 min")]
    [90.0, 90.0, 90.0, 90.0, 90.0, 90.0]
    """
    text = re.sub(r"(?<=\d) ?(?:-|–|to) ?\d+", "", plain(text[:100]))
    text = re.split(r"(?<=[a-z.]) ?(?:-|–|\bto\b) ?(?=\d)", text)[0]
    text = re.sub(r"^(\d+):(\d\d)(?::\d\d)?$", r"\1h\2", text)
    parts = _DURATION.findall(text)
    return (
        math.fsum((parse_number(number) or 0) * _MINUTES_IN[unit.lower()] for number, unit in parts) or None
    )
