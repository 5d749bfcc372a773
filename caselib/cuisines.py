"""The cuisines in `data/cuisines.toml`: their names, which hold which, and their signs."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from ontologies.names import name_key

_NEEDLESS = re.compile(r" (?:food|cuisin|cooking|style|inspired|recip|dish)e?$")


class Cuisine(NamedTuple):
    """The file says what each list is for."""

    within: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    places: tuple[str, ...] = ()
    dishes: tuple[str, ...] = ()
    foods: tuple[str, ...] = ()


@cache
def cuisines() -> Mapping[str, Cuisine]:
    rows = _table()["cuisines"].items()
    return {name: Cuisine(**{key: _listed(texts) for key, texts in row.items()}) for name, row in rows}


def not_signs() -> tuple[str, ...]:
    """Words of titles that name a cuisine which they are not of, such as "french toast"."""
    return _listed(_table()["not_signs"])


@lru_cache(maxsize=4096)
def find_cuisine(name: str) -> str | None:
    """The cuisine that a name means.

    >>> find_cuisine("szechuan food"), find_cuisine("Italy"), find_cuisine("quick")
    ('Sichuan', 'Italian', None)
    """
    key = name_key(name)
    return _by_name().get(key) or _by_name().get(_NEEDLESS.sub("", key))


def narrower(cuisine: str) -> list[str]:
    """A cuisine and all that are part of it."""
    parts = (name for name, other in cuisines().items() if cuisine in other.within)
    return list(dict.fromkeys([cuisine, *(each for part in parts for each in narrower(part))]))


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "data" / "cuisines.toml").read_text(encoding="utf-8"))


@cache
def _by_name() -> dict[str, str]:
    return {
        name_key(each): name for name, row in cuisines().items() for each in (name, *row.names, *row.places)
    }


def _listed(texts: str) -> tuple[str, ...]:
    return tuple(" ".join(text.split()) for text in texts.split(","))
