"""The word lists in `caselib/data/words/`, which says what each is for. Words are given here as stems."""

import tomllib
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from ontologies import Ontology
from ontologies.names import name_key, stem, stems

_FOLDER = Path(__file__).parents[1] / "data" / "words"


class Implied(NamedTuple):
    """The foods that a word adds to a kind of one of `beside`, or to any food if that is empty."""

    foods: tuple[str, ...]
    beside: tuple[str, ...]


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / name).read_text(encoding="utf-8"))


def _stems(words: str) -> frozenset[str]:
    return frozenset(map(stem, words.split()))


def _names(listed: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, listed.split(","))))


_TABLES = _read("lines.toml")
_WORDS = {name: _stems(words) for name, words in _TABLES["words"].items()}

FORMS, PREPARATIONS, BINDERS = _WORDS["forms"], _WORDS["preparations"], _WORDS["binders"]
DESCRIBERS = FORMS | PREPARATIONS | _WORDS["describers"]
PREPOSITIONS, TOO_WIDE, IMITATIONS = _WORDS["prepositions"], _WORDS["too_wide"], _WORDS["imitations"]
EASILY_CHANGED = _WORDS["easily_changed"]
CHANGED_BY_A_FOOD = EASILY_CHANGED | _WORDS["changed_by_a_food"]
WHOLE_FOODS, SAID_FIRST, STATES = _WORDS["whole_foods"], _WORDS["said_first"], _WORDS["states"]
FOLLOWING_UNITS, ACCESSORIES = _WORDS["following_units"], _WORDS["accessories"]
PURPOSES, EQUIPMENT, VESSELS = _WORDS["purposes"], _WORDS["equipment"], _WORDS["vessels"]
FOOD_OR_EQUIPMENT, MATERIALS = _WORDS["food_or_equipment"], _WORDS["materials"]
HEADINGS, NEVER_TYPED, SELECTING = _WORDS["headings"], _WORDS["never_typed"], _WORDS["selecting"]
PLACES = (EQUIPMENT | _WORDS["places"]) - VESSELS
OWN_PARTS, USUAL = _WORDS["own_parts"] | PLACES, _WORDS["usual"]
IN_TOOLS_NAMES = PURPOSES | _WORDS["in_tools_names"]
SENTENCE_WORDS = _WORDS["sentence_words"]
ONLY_ALLERGENS, HINTING = _WORDS["only_allergens"], _WORDS["hinting"]

SORTS, SORT_WORDS, SOLD_AS, CLAIMS, PARTS = (
    {name: _names(listed) for name, listed in _TABLES[table].items()}
    for table in ("sorts", "sort_words", "sold_as", "claims", "parts")
)
SOLD_AS = {stem(word): sorts for word, sorts in SOLD_AS.items()}
SAID_FOR: dict[str, str] = _TABLES["said_for"]
PLURALS: dict[str, str] = _TABLES["plurals"]
ALONE: dict[str, str] = _TABLES["alone"]
STAND_INS = {_names(sorts): _names(foods) for sorts, foods in _TABLES["stand_ins"].items()}
BY_UNIT: dict[str, dict[str, str]] = {
    name_key(name): {unit: food for units, food in meanings.items() for unit in units.split()}
    for name, meanings in _TABLES["by_unit"].items()
}
IMPLYING: dict[str, list[Implied]] = {}
for _rule in _TABLES["implying"]["rules"]:
    for _word in _stems(_rule["words"]):
        IMPLYING.setdefault(_word, []).append(
            Implied(_names(_rule["foods"]), _names(_rule.get("beside", "")))
        )


def is_any(food: str, sorts: Iterable[str], ontology: Ontology) -> bool:
    """Whether the food is a kind of one of these."""
    return food in _kinds(tuple(sorts), ontology)


@lru_cache(maxsize=1 << 12)
def parts_of(food: str, ontology: Ontology) -> tuple[str, ...]:
    """The foods that a cook gets from a whole one: a lemon's juice and zest."""
    names = (f"{food} {part}" for sort, parts in PARTS.items() if ontology.is_a(food, sort) for part in parts)
    return tuple(part for part in map(ontology.find, names) if part and part != food)


@lru_cache(maxsize=1 << 9)
def _kinds(sorts: tuple[str, ...], ontology: Ontology) -> frozenset[str]:
    return frozenset().union(*map(ontology.kinds, sorts))


@lru_cache(maxsize=1 << 13)
def harmless(food: str | None, ontology: Ontology) -> frozenset[str]:
    """The words that add nothing to this food; with None, those that add nothing to any."""
    _, beside = _harmless()
    listed = _joined(tuple(sorts for sorts in beside if food and is_any(food, sorts, ontology)))
    return listed | declared_harmless(ontology) if ontology.declared else listed


def is_a_variety(word: str, food: str, ontology: Ontology) -> bool:
    """Whether a word only tells the sort of this food, and so may follow its name: "penne rigati"."""
    return (
        word in harmless(food, ontology)
        and word not in harmless(None, ontology)
        and word not in ontology.names
    )


@lru_cache(maxsize=4)
def declared_harmless(ontology: Ontology) -> frozenset[str]:
    """The words that the user has declared to hold nothing."""
    return stems(" ".join(name for name, holds in ontology.declared.items() if not holds))


@cache
def _joined(scopes: tuple[tuple[str, ...], ...]) -> frozenset[str]:
    anywhere, beside = _harmless()
    return anywhere.union(*(beside[sorts] for sorts in scopes))


@cache
def _harmless() -> tuple[frozenset[str], dict[tuple[str, ...], frozenset[str]]]:
    """Read on first need, since a library that is already linked has none."""
    tables = _read("harmless.toml")
    anywhere = _stems(" ".join(tables["anywhere"].values())) | PLACES | VESSELS
    return anywhere, {_names(sorts): _stems(words) for sorts, words in tables["beside"].items()}
