"""The word lists with which steps are read. Their files in `caselib/data/steps/` say what each is for."""

import tomllib
from pathlib import Path
from typing import Any, Literal, NamedTuple

from caselib.english import word_list
from ontologies.names import name_key, stems

_FOLDER = Path(__file__).parents[1] / "data" / "steps"

Form = Literal["noun", "verb", "participle", "part"]


class Making(NamedTuple):
    """An entry of `products.toml`; `needs` holds stems."""

    needs: frozenset[str]
    reach: str
    bought: bool


class Part(NamedTuple):
    """An entry of `parts.toml`."""

    of: list[str]
    otherwise: str
    whole: bool


def _load(name: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / name).read_text(encoding="utf-8"))


def _inflected(verb: str, ending: str) -> tuple[str, ...]:
    """The spellings that a verb may have with "ing" or "ed". Those that are wrong never occur."""
    stem = verb[:-1] + "i" if ending == "ed" and verb.endswith("ry") else verb.removesuffix("e")
    return verb + ending, stem + ending, verb + verb[-1] + ending


_verbs, _words = _load("verbs.toml"), _load("words.toml")

#: Each verb's family.
FAMILIES = {verb: family for family, verbs in _verbs["families"].items() for verb in verbs.split()}
COOKING = frozenset(_verbs["cooking"].split())
HEATING = COOKING | frozenset(_verbs["warming"].split())
ADJECTIVES = frozenset(_verbs["adjectives"].split())
#: The verb for each form in -ing.
GERUNDS = {form: verb for verb in FAMILIES for form in _inflected(verb, "ing")}
FOOD_VERBS: dict[str, str] = _verbs["foods"]
FOOD_PARTICIPLES = {f"{verb}ed": food for verb, food in FOOD_VERBS.items()}


MEANINGS: dict[str, str] = _words.pop("meanings")
MADE_OF: dict[str, str] = _words.pop("made_of")
SIDES: dict[str, str] = _words.pop("sides")
LITERAL_AFTER = {
    word: tuple(f"{each} " for each in before) for word, before in _words.pop("literal_after").items()
}
WORDS = {name: frozenset(words.split()) for name, words in _words.items()}
DETERMINERS, PRONOUNS, PREPOSITIONS = WORDS["determiners"], WORDS["pronouns"], WORDS["prepositions"]
PARTICLES, JOINS, ADVERBS = WORDS["particles"], WORDS["joins"], WORDS["adverbs"]
ENDINGS = tuple(WORDS["endings"])
#: Stems.
VESSELS = stems(_words["vessels"])
#: The names of foods that a step may use as verbs.
VERBS_TOO = frozenset(FAMILIES) | frozenset(FOOD_VERBS)

#: By the stem of the last word of a product's name.
PRODUCTS: dict[str, list[Making]] = {}
for _entry in _load("products.toml").values():
    _making = Making(stems(_entry.get("from", "")), _entry.get("reach", ""), _entry.get("bought", False))
    for _word in map(name_key, _entry["words"].split()):
        PRODUCTS.setdefault(_word, []).append(_making)

PARTS: dict[str, list[Part]] = {}
for _entry in _load("parts.toml")["parts"]:
    for _word in _entry["words"].split():
        PARTS.setdefault(_word, []).append(
            Part(_entry["of"], _entry.get("else", ""), _entry.get("whole", False))
        )

HARMLESS = word_list(_FOLDER / "harmless.txt").union(
    FAMILIES, GERUNDS, DETERMINERS, PRONOUNS, PREPOSITIONS, JOINS, ADVERBS
)
