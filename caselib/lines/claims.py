"""The diets that a line says it fits: "gluten-free spaghetti", "mayonnaise (egg-free)"."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from caselib.lines import linewords
from caselib.lines.contents import NOT_FREE, contents, terms
from ontologies import DIETS, Ontology
from ontologies.names import name_key, stem, stems

_PHRASES = {name_key(said): diet for diet in DIETS for said in (diet, *linewords.CLAIMS.get(diet, ()))}
#: "Gluten and dairy free" says two things.
_SHARED_FREE = re.compile(r"\b(\w+)(-?)(?:,| and| &|,? ?/) ?(?=(?:\w+-?(?:,| and| &|/) ?){0,4}\w+[- ]free\b)")
_EXAMPLE = re.compile(r"(?:such as|like|e\.?g\b|I (?:use|like))", re.IGNORECASE)
_JOINTS = stems("or and with plus in on") | set(",;/+")
#: Before a claim these make it a wish or a denial, and after it a condition.
_HEDGES_BEFORE = stems("not non for if unless use make preferably ideally almost nearly can could substitute")
_HEDGES_AFTER = stems("if unless when option optional version work too also")
_ASSURANCES = stems("certified")


class _Stretch(NamedTuple):
    """Words about one food, and the diets claimed for it."""

    text: str
    diets: frozenset[str]


def may_claim(words: str) -> bool:
    """A quick test that passes over most lines."""
    return _cue().search(words.lower()) is not None


def with_each_claim(words: str) -> str:
    """The words with "gluten and dairy free" as "gluten-free dairy free"."""

    def spelt_out(said: re.Match[str]) -> str:
        is_shared = said[2] or stem(said[1]) in linewords.ONLY_ALLERGENS
        return f"{said[1]}-free " if is_shared else said[0]

    return _SHARED_FREE.sub(spelt_out, words)


def claimed_diets(own: str, others: Sequence[str], food: str | None, ontology: Ontology) -> tuple[str, ...]:
    """The diets that hold for a whole line, whose food is in the clause `own`.

    A claim covers the food that it stands by. Every other food must fit the diet, or claim it too.
    """
    stretches = list(_stretches(own, ontology))
    for clause in others:
        if is_bare_claim(clause) and stretches:
            stretches[-1] = stretches[-1]._replace(diets=stretches[-1].diets | _diets_in(clause, ontology))
        elif not _EXAMPLE.match(clause):
            stretches[:0] = _stretches(clause, ontology)

    def fits(stretch: _Stretch, diet: str) -> bool:
        foods, unknown = contents(stretch.text, food, ontology)
        return diet in stretch.diets or not (unknown or set(foods) - ontology.fitting(diet))

    claimed = {diet for stretch in stretches for diet in stretch.diets}
    return tuple(diet for diet in DIETS if diet in claimed and all(fits(each, diet) for each in stretches))


def stand_in_foods(food: str, claims: Sequence[str], ontology: Ontology) -> list[str]:
    """What may take a food's place where a claim denies the food itself, as in "vegan chicken"."""
    if not any(linewords.is_any(food, ontology.diets[diet].rules_out, ontology) for diet in claims):
        return []
    made_of = (
        foods for sorts, foods in linewords.STAND_INS.items() if linewords.is_any(food, sorts, ontology)
    )
    return [ontology.find(each) or each for foods in made_of for each in foods]


@cache
def _cue() -> re.Pattern[str]:
    said = (words for diet in DIETS for words in (diet, *linewords.CLAIMS.get(diet, ())))
    cues = {"free" if words.endswith("free") else words.replace(" ", ".") for words in said}
    return re.compile("|".join(sorted(cues)))


@cache
def _claim() -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(sorted(_PHRASES, key=len, reverse=True))})\b")


def _stretches(clause: str, ontology: Ontology) -> Iterator[_Stretch]:
    """A clause cut at "or", "with" and the like, but not inside a name."""
    words: list[str] = []
    is_second_choice = False
    for text, key, _ in (*terms(clause, ontology), ("", ",", None)):
        if key not in _JOINTS:
            words.append(text)
            continue
        said = " ".join(words)
        if text and key not in ("or", "/") and is_bare_claim(said):
            continue
        # "Regular or gluten-free pasta" may be either.
        yield _Stretch(said, frozenset() if is_second_choice else _diets_in(said, ontology))
        is_second_choice = (
            key in ("or", "/") and not is_bare_claim(said) and not any(contents(said, None, ontology))
        )
        words = [text]


def is_bare_claim(words: str) -> bool:
    """Whether the words are claims and nothing else."""
    if not may_claim(words):
        return False
    rest, count = _claim().subn("", name_key(words))
    return count > 0 and set(rest.split()) <= _ASSURANCES | {"and"}


def _diets_in(words: str, ontology: Ontology) -> frozenset[str]:
    key, diets = name_key(words), set()
    for claim in _claim().finditer(key):
        before, after = key[: claim.start()].split(), key[claim.end() :].split()
        # "Pine nut free" says nothing of other nuts.
        is_narrower = before and f"{before[-1]} {claim[0].split()[0]}" in ontology.names
        is_hedged = _HEDGES_BEFORE.intersection(before) or _HEDGES_AFTER.intersection(after)
        if not (is_narrower or is_hedged or (claim[0].endswith("free") and NOT_FREE.intersection(after[:1]))):
            diets.add(_PHRASES[claim[0]])
    return frozenset(diets)
