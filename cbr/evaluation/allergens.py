"""Finds avoided foods in a recipe's text, by word lists of its own. It uses no ontology or line reader."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

_TABLES = tomllib.loads((Path(__file__).parents[1] / "data" / "checker.toml").read_text(encoding="utf-8"))
_GROUPS: dict[str, dict[str, str]] = _TABLES["groups"]


def breaking_diet(diet: str, lines: Sequence[str], prose: Sequence[str]) -> list[str]:
    """The words that break a bundled diet, in the ingredient lines or in the title and steps."""
    groups = _listed(_TABLES["diets"][diet])
    return [word for group in groups for word in _found(group, (_plain(diet),), lines, prose)]


def breaking_avoid(avoided: str, lines: Sequence[str], prose: Sequence[str]) -> list[str]:
    """Like `breaking_diet`. A food that has no list is looked for by its name alone."""
    name = _plain(avoided)
    named = (key for key, group in _GROUPS.items() if name in (key, *_listed(group.get("names", ""))))
    return list(_found(next(named, name), (), lines, prose))


def _found(name: str, claims: tuple[str, ...], lines: Sequence[str], prose: Sequence[str]) -> Iterator[str]:
    group = _GROUPS.get(name, {"words": name})
    claims = (*claims, f"{name} free", *_listed(group.get("claims", "")))
    for member in _listed(group.get("also", "")):
        yield from _found(member, claims, lines, prose)
    words, innocent = _pattern(group.get("words", "")), _pattern(group.get("innocent", ""))
    # A claim covers the words up to the next choice or addition, or the whole line if it is set off.
    claim = _pattern(", ".join(claims)).pattern
    claimed = re.compile(rf"{claim}(?:(?! (?:or|and|with|plus) )[^,;.])*|^[^,]*, ?{claim} ?(?:,|$)")
    excused = set()
    for line in map(_plain, lines):
        held = words.findall(innocent.sub("?", claimed.sub("?", line)))
        excused |= {word.removesuffix("s") for word in words.findall(line) if word not in held}
        yield from held
    for text in map(_plain, prose):
        # A step may call oat milk "the milk".
        said = words.findall(innocent.sub("?", claimed.sub("?", text)))
        yield from (word for word in said if word.removesuffix("s").removesuffix("ed") not in excused)


def _listed(phrases: str) -> list[str]:
    return [phrase for each in phrases.split(",") if (phrase := _plain(each))]


def _plain(text: str) -> str:
    """In lower case, with no accents, hyphens or apostrophes, and with brackets as commas."""
    letters = unicodedata.normalize("NFKD", text.lower()).encode("ascii", "ignore").decode()
    return " ".join(re.sub(r" ?[()]", ",", letters).replace("-", " ").replace("'", "").split())


@cache
def _pattern(phrases: str) -> re.Pattern[str]:
    longest_first = sorted(_listed(phrases), key=len, reverse=True)
    forms = (re.sub(r"y$", "(?:y|ies)", re.escape(phrase)) for phrase in longest_first)
    return re.compile(rf"\b(?:{'|'.join(forms) or '(?!)'})(?:e?s)?\b")
