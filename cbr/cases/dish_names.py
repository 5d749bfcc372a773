"""How far a title names a dish: as the plain dish, as a variation of it, or only in passing."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from caselib.kinds import dish_words
from ontologies.names import name_key

Words = tuple[str, ...]

TITLE_WORDS = Path(__file__).parents[1] / "data" / "dishes.toml"
#: What praise or an owner's name counts for, where a telling word counts 1.
NEARLY_PLAIN = 0.15

_LONGEST_PHRASE = 3
_GLOSS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_SUBTITLE = re.compile(r":| [-–—] |--")
_OWNER = re.compile(r"^(?:[\w.]+ ){0,2}\w+['’]s ")


class Naming(NamedTuple):
    """Attributes:
    in_passing: The recipe is something else, as "Lasagna Soup" and "Salmon with Risotto" are.
    extra: How many telling words the title has beside the dish's.
    """

    in_passing: bool
    extra: float


class _Table(NamedTuple):
    spellings: Mapping[Words, Words]
    praise: Mapping[Words, Words]
    asides: frozenset[str]
    nouns: frozenset[Words]
    trades: frozenset[Words]


def dish_key(name: str) -> Words:
    """Equal for the spellings of one name.

    >>> dish_key("Mac 'n' Cheese") == dish_key("macaroni and cheese"), dish_key("Lasagne alla Bolognese")
    (True, ('lasagna', 'bolognese'))
    """
    return _replaced(tuple(name_key(name).split()), _table().spellings)


def plain_keys(title: str) -> set[Words]:
    """The dishes that a title names outright: itself, without its praise, and what it has in brackets."""
    table, keys = _table(), set[Words]()
    for name in _names_in(title):
        # An Old Fashioned needs its praise, so each form is kept.
        for key in map(dish_key, {name, _without_owner(name)}):
            keys |= {key, tuple(word for word in _replaced(key, table.praise) if not word.isdigit())}
    return keys - {()}


def naming(dish: Words, title: str) -> Naming | None:
    """None if the title lacks a word of the dish's."""
    table, words = _table(), dish_key(title)
    if dish in plain_keys(title):
        return Naming(False, 0 if dish == words else NEARLY_PLAIN)
    if not set(dish) <= set(words):
        return None
    heads = (_before(dish_key(name), table.asides.difference(dish)) for name in _names_in(title))
    extra = [word for word in _replaced(words, table.praise) if word not in dish and word not in table.asides]
    return Naming(not any(_is_the_dish(dish, head) for head in heads), len(extra) or NEARLY_PLAIN)


def _is_the_dish(dish: Words, head: Words) -> bool:
    """English puts what a thing is last, so no other dish's noun may follow the dish's own last word."""
    if dish[-1] not in head:
        return False
    last = max(at for at, word in enumerate(head) if word in dish)
    phrases = (head[max(0, end - size) : end] for end in range(last + 2, len(head) + 1) for size in (1, 2))
    # "Chili-Glazed Halibut"
    is_a_coating = any(word.endswith("ed") for word in head[last + 1 : -1])
    return not is_a_coating and _table().nouns.isdisjoint(phrases)


def _without_owner(name: str) -> str:
    owner = _OWNER.match(name)
    return name[owner.end() :] if owner and dish_key(owner[0])[-1:] not in _table().trades else name


def _names_in(title: str) -> list[str]:
    return [*_SUBTITLE.split(_GLOSS.sub(" ", title)), *_GLOSS.findall(title)]


def _before(words: Words, stops: frozenset[str]) -> Words:
    return words[: next((at for at, word in enumerate(words) if at and word in stops), None)]


def _replaced(words: Words, table: Mapping[Words, Words]) -> Words:
    """With the longest phrase of the table at each word replaced."""
    found: list[str] = []
    at = 0
    while at < len(words):
        phrases = (words[at : at + size] for size in range(_LONGEST_PHRASE, 0, -1))
        phrase = next((phrase for phrase in phrases if phrase in table), words[at : at + 1])
        found += table.get(phrase, phrase)
        at += len(phrase)
    return tuple(found)


def _keys(names: str) -> list[Words]:
    return [tuple(name_key(name).split()) for name in names.split(",")]


@cache
def _table() -> _Table:
    given: dict[str, Any] = tomllib.loads(TITLE_WORDS.read_text(encoding="utf-8"))
    spellings: dict[Words, Words] = dict.fromkeys(_keys(given["unsaid"]), ())
    for first, *others in map(_keys, given["spellings"]):
        spellings |= dict.fromkeys([first, *others], first)
    nouns = _keys(",".join([*dish_words(), given["other_things"]]))
    praise = _keys(f"{given['praise']},{given['redundant']}")
    return _Table(
        spellings,
        dict.fromkeys(praise, ()),
        frozenset(word for (word,) in _keys(given["asides"])),
        frozenset(_replaced(noun, spellings) for noun in nouns).difference(praise),
        frozenset(_keys(given["trades"])),
    )
