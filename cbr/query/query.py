"""A query as it was typed, and the contest's `d=...&u=...` spelling of one."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote, unquote_plus

from caselib.lines.amounts import format_quantity, parse_number, split_amount
from cbr.errors import QueryError

MAX_WANTED = 50
MAX_USERS = 50
MAX_NAMES = 10_000
MAX_MISSING = 50
MAX_SERVINGS = 1000
MAX_SCALE = 100

TASTES = ("healthy", "quick", "cheap")
UNITS = ("metric", "us")

_LISTS = {"d": "want", "u": "avoid", "a": "have", "diet": "diets", "prefer": "prefer", "user": "user"}
_LISTS |= {"dish": "dishes", "cuisine": "cuisines"}
_SINGLES = {"k": "kind", "missing": "missing", "servings": "servings", "units": "units", "scale": "scale"}
_EXAMPLE = "write it like d=Apple%20juice|Gin&u=Mint"
_URL = re.compile(r"https?://|/[\w/.-]*\?|\?", re.IGNORECASE)


@dataclass(frozen=True)
class Query:
    """What a cook asks for. No name has been looked up yet.

    Attributes:
        have: The only foods that may be used, or None for no such limit.
        user: A stored user's name, or the names of a household. `users` has them as a tuple either way.
        missing: How many foods beyond `have` may be bought.
        prefer: Some of `TASTES`, each with a degree up to 1 if wanted: "quick:0.5".
        units: One of `UNITS`, or None for the case's own.
        text: The query in the contest's spelling, if it came that way.
        dishes: Names such as "risotto". The answer is one of them.
        cuisines: Names such as "thai". The answer is of one of them.
        scale: A factor for the amounts, "1.5", or an amount of a food to use up, "120 g penne".
    """

    want: tuple[str, ...] = ()
    avoid: tuple[str, ...] = ()
    have: tuple[str, ...] | None = None
    diets: tuple[str, ...] = ()
    kind: str | None = None
    user: str | tuple[str, ...] | None = None
    missing: int = 0
    prefer: tuple[str, ...] = ()
    servings: float | None = None
    units: str | None = None
    text: str = field(default="", compare=False)
    dishes: tuple[str, ...] = ()
    cuisines: tuple[str, ...] = ()
    scale: str | None = None

    def __post_init__(self) -> None:
        require_few_wants(self.want)
        if len(self.avoid) + len(self.have or ()) + len(self.diets) + len(self.prefer) > MAX_NAMES:
            raise QueryError(f"the query is too long; list {MAX_NAMES} names at most")
        if len(self.dishes) + len(self.cuisines) > MAX_WANTED:
            raise QueryError(f"the query is too long; name {MAX_WANTED} dishes and cuisines at most")
        if self.missing not in range(MAX_MISSING + 1):
            raise QueryError(f"missing is {self.missing!r}; give a whole number from 0 to {MAX_MISSING}")
        if self.servings is not None and not 0.25 <= self.servings <= MAX_SERVINGS:
            raise QueryError(f"servings is {self.servings:g}; give a number from 0.25 to {MAX_SERVINGS}")
        if self.scale is not None:
            object.__setattr__(self, "scale", _scale(self.scale, self.servings))
        object.__setattr__(self, "missing", int(self.missing))
        object.__setattr__(self, "prefer", tuple(map(_taste, self.prefer)))
        object.__setattr__(self, "units", self.units and _choice("units", self.units, UNITS))
        for taste in TASTES:
            _only_one(f"degree of {taste}", [each for each in self.prefer if each.startswith(taste)])
        users = tuple(dict.fromkeys(self.users))
        if len(users) > MAX_USERS:
            raise QueryError(f"{len(users)} users are too many; name {MAX_USERS} at most")
        # An unset variable must not pass for no user, and so for no allergy.
        if not all(map(str.strip, users)):
            raise QueryError("a user's name is empty; give one, or leave the user out")
        object.__setattr__(self, "user", users[0] if len(users) == 1 else users or None)

    @property
    def users(self) -> tuple[str, ...]:
        return (self.user,) if isinstance(self.user, str) else tuple(self.user or ())

    def joined(self, other: "Query") -> "Query":
        """Both queries' foods, diets and users. They must agree on what a query gives only once."""
        if other == Query():
            return self
        has_pantry = self.have is not None or other.have is not None

        def agreed(name: str) -> Any:
            return _only_one(name, [value for query in (self, other) if (value := getattr(query, name))])

        return Query(
            self.want + other.want,
            self.avoid + other.avoid,
            (self.have or ()) + (other.have or ()) if has_pantry else None,
            self.diets + other.diets,
            agreed("kind"),
            self.users + other.users,
            agreed("missing") or 0,
            self.prefer + other.prefer,
            agreed("servings"),
            agreed("units"),
            text=self.text if other == Query(user=other.user) else "",
            dishes=self.dishes + other.dishes,
            cuisines=self.cuisines + other.cuisines,
            scale=agreed("scale"),
        )

    def parts(self) -> dict[str, list[str]]:
        """What it asks for, by the name of each option that is given. The users are left out.

        >>> Query(want=("Gin",), diets=("vegan",), servings=2).parts()
        {'want': ['Gin'], 'diet': ['vegan'], 'servings': ['2']}
        """
        lists = {"dish": self.dishes, "cuisine": self.cuisines, "want": self.want, "avoid": self.avoid}
        lists |= {"have": self.have or (), "diet": self.diets, "prefer": self.prefer}
        singles = {"kind": self.kind, "missing": self.missing, "servings": format_quantity(self.servings)}
        lists |= {name: (str(value),) for name, value in (singles | {"units": self.units}).items() if value}
        return {name: list(values) for name, values in lists.items() if values}

    def __str__(self) -> str:
        """The contest's spelling. It leaves out the user, whose name does not belong in an answer's file."""
        if self.text and "user" not in self.text.lower():
            return self.text.strip()
        parts = {"d": self.want, "u": self.avoid, "a": self.have, "diet": self.diets}
        singles = {"k": self.kind, "missing": self.missing, "servings": format_quantity(self.servings)}
        parts |= {
            key: (str(value),)
            for key, value in (singles | {"units": self.units, "scale": self.scale}).items()
            if value
        }
        parts |= {"prefer": self.prefer, "dish": self.dishes, "cuisine": self.cuisines}
        return "&".join(f"{key}={_spelt(names)}" for key, names in parts.items() if names)


def require_few_wants(want: Sequence[str]) -> None:
    if len(want) > MAX_WANTED:
        raise QueryError(f"{len(want)} wanted foods are too many; ask for {MAX_WANTED} at most")


def require_a_usable_factor(factor: float, given: str) -> None:
    if not 1 / MAX_SCALE <= factor <= MAX_SCALE:
        raise QueryError(f"scale is {given!r:.40}; the factor must be from {1 / MAX_SCALE:g} to {MAX_SCALE}")


def parse_query(text: str) -> Query:
    """Read the contest's spelling, alone or as part of a URL.

    >>> parse_query("d=Apple%20juice|Gin&u=Mint").want
    ('Apple juice', 'Gin')
    """
    text = text.strip()
    pairs = text.partition("?")[2].partition("#")[0] if _URL.match(text) else text
    if not (values := values_in(pairs)):
        raise QueryError(f"the query is empty; {_EXAMPLE}")
    return query_from(values, text)


def values_in(pairs: str) -> dict[str, list[str]]:
    """The texts that "d=Gin&u=Mint" gives for each field of a query."""
    values: dict[str, list[str]] = {}
    # A query copied out of an answer's XML still has its ampersands escaped.
    for pair in filter(str.strip, pairs.replace("&amp;", "&").split("&")):
        key, equals, value = pair.partition("=")
        key = key.strip().lower()
        if not equals or not pair.replace("\t", " ").replace("\xa0", " ").isprintable():
            raise QueryError(f"{pair.strip()!r:.80} is not part of a query; {_EXAMPLE}")
        if key not in _LISTS | _SINGLES:
            raise QueryError(f"unknown key {key!r:.40}; a query's keys are {', '.join(_LISTS | _SINGLES)}")
        # An empty name stays, to be refused rather than read as no user.
        names = split_names(unquote_plus(value)) or [""] * (key == "user")
        values.setdefault((_LISTS | _SINGLES)[key], []).extend(names)
    return values


def query_from(values: Mapping[str, Sequence[str]], text: str = "") -> Query:
    """A query from the texts given for each of its fields."""
    lists: dict[str, Any] = {name: tuple(values.get(name, ())) for name in _LISTS.values()}
    singles: dict[str, Any] = {name: _only_one(name, values.get(name, ())) for name in _SINGLES.values()}
    singles["missing"] = _number("missing", singles["missing"]) or 0
    singles["servings"] = _number("servings", singles["servings"])
    lists["have"] = lists["have"] or None
    return Query(**lists, **singles, text=text)


def split_names(text: str) -> list[str]:
    """The names in "gin | apple juice", without blanks."""
    return [name.strip() for name in text.split("|") if name.strip()]


def _only_one(what: str, values: Sequence[Any]) -> Any:
    """The value of something that a query may give once."""
    if len({value.casefold() if isinstance(value, str) else value for value in values}) > 1:
        raise QueryError(f"a query has one {what}, not {' and '.join(map(repr, values)):.100}; keep one")
    return values[0] if values else None


def _number(what: str, text: str | None) -> float | None:
    number = None if text is None else parse_number(text)
    if text is not None and number is None:
        raise QueryError(f"{what} is {text!r:.40}; give a number")
    return number


def _scale(given: str | float, servings: float | None) -> str:
    if servings is not None:
        raise QueryError("a query has either servings or a scale; keep one")
    text = " ".join(str(given).split())
    number = text.strip("x×* ")
    if (factor := parse_number(number)) is not None:
        require_a_usable_factor(factor, text)
        return number
    quantity, _, food, *_ = split_amount(text[:200])
    if not quantity or not food or len(text) > 200:
        raise QueryError(f'scale is {text!r:.40}; give a factor such as 1.5, or what you have: "120 g penne"')
    return text


def _taste(given: str) -> str:
    name, colon, written = given.partition(":")
    degree = parse_number(written) if colon else 1.0
    if degree is None or degree > 1:
        raise QueryError(f"prefer is {given!r:.40}; give a degree from 0 to 1, as in quick:0.5")
    return _choice("prefer", name, TASTES) + (f":{degree:g}" if degree < 1 else "")


def _choice(what: str, given: str, choices: Sequence[str]) -> str:
    if given.strip().lower() not in choices:
        raise QueryError(f"{what} is {given!r:.40}; choose among: {', '.join(choices)}")
    return given.strip().lower()


def _spelt(names: Iterable[str]) -> str:
    return "|".join(quote(name, safe="") for name in names)
