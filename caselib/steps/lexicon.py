"""The word lists with which steps are read. Their files in `caselib/data/steps/` say what each is for."""

import tomllib
from pathlib import Path
from typing import Any

from ontologies.names import stems


def _load(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parents[1] / "data" / "steps" / name).read_text(encoding="utf-8"))


def _inflected(verb: str, ending: str) -> tuple[str, ...]:
    """The spellings that a verb may have with "ing" or "ed". Those that are wrong never occur."""
    stem = verb[:-1] + "i" if ending == "ed" and verb.endswith("ry") else verb.removesuffix("e")
    return verb + ending, stem + ending, verb + verb[-1] + ending


_verbs, _words = _load("verbs.toml"), _load("words.toml")


def _set(name: str) -> frozenset[str]:
    return frozenset(_words[name].split())


#: Each verb's family.
FAMILIES = {verb: family for family, verbs in _verbs["families"].items() for verb in verbs.split()}
COOKING = frozenset(_verbs["cooking"].split())
HEATING = COOKING | frozenset(_verbs["warming"].split())
ADJECTIVES = frozenset(_verbs["adjectives"].split())
#: The verb for each form in -ing.
GERUNDS = {form: verb for verb in FAMILIES for form in _inflected(verb, "ing")}
FOOD_VERBS: dict[str, str] = _verbs["foods"]
FOOD_PARTICIPLES = {f"{verb}ed": food for verb, food in FOOD_VERBS.items()}

DETERMINERS, PRONOUNS, PREPOSITIONS = _set("determiners"), _set("pronouns"), _set("prepositions")
PARTICLES, JOINS, ADVERBS = _set("particles"), _set("joins"), _set("adverbs")
FRESH, COLLECTIVES = _set("fresh"), _set("collectives")
READY, RAW_WHEN_SMOKED = _set("ready"), _set("raw_when_smoked")
INTERNAL, TINS = _set("internal"), _set("tins")
#: These two hold stems.
VESSELS, PRODUCTS = stems(_words["vessels"]), stems(_words["products"])
