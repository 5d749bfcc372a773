"""Account for every word of a clause: it names or implies a food, is known to be harmless, or is unknown."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from caselib.english import is_a_slip_of, is_ordinary
from caselib.lines import linewords
from caselib.lines.linewords import harmless, is_any
from ontologies import Ontology
from ontologies.names import WORD, name_key, stem, stems

#: Words, the marks that part names, and pictures, which may be of foods.
_TOKEN = re.compile(rf"\d+/\d+\b|{WORD.pattern}|[,;:/+()]|[\U0001f300-\U0001faff]")
_MARKS = frozenset(",;:/+()")
_LETTERS = re.compile(r"[^\W\d_¼-¾⅐-⅞²³º]+")
_LONGEST_NAME = 6
#: The name after one of these is absent: "without nuts", "instead of butter".
_DENIALS = stems("without no not non low reduced")
_DENIALS_WITH_OF = stems("instead place size free")
#: The name before one of these is absent: "sugar-free", "walnut-sized".
_LIKENESSES = stems("free size sized shaped colored coloured")
#: "Eggs free range" still holds eggs.
NOT_FREE = stems("range run of from flowing form")
_ADDING = stems("with and or plus on in") | {"+", "/"}
_TELLING = linewords.HINTING.union(linewords.IMPLYING, ["with"], linewords.USUAL)
_PHRASE_ENDS = _MARKS | linewords.PREPOSITIONS | {"or"}
_OFFERING = stems("with or plus") | {"+", "/"}
_DEGREE = re.compile(r"(\w{3,}?)(?:er|est|ish)")
_TOWARDS = stems("for to as")
_ARTICLES = stems("the a an your")


class Contents(NamedTuple):
    """The foods that some words name or imply, and the words that may be anything."""

    foods: tuple[str, ...] = ()
    unknown: tuple[str, ...] = ()


class _Term(NamedTuple):
    """A food's name, or any other single word or mark."""

    text: str
    key: str
    food: str | None


def joined(parts: Iterable[Contents]) -> Contents:
    """The contents of several clauses, without repeats."""
    foods: dict[str, None] = {}
    unknown: dict[str, None] = {}
    for part in parts:
        if part.foods or part.unknown:
            foods |= dict.fromkeys(part.foods)
            unknown |= dict.fromkeys(part.unknown)
    return Contents(tuple(foods), tuple(unknown))


@lru_cache(maxsize=1 << 16)
def contents(clause: str, food: str | None, ontology: Ontology) -> Contents:
    """What a clause adds to a line whose own food is `food`."""
    return _account(terms(clause, ontology), None, food, ontology)


def contents_around(before: str, name: str, after: str, food: str, ontology: Ontology) -> Contents:
    """What the words on either side of its own food's name add to a line."""
    left = terms(before, ontology)
    around = _account((*left, _Term(name, "", food), *terms(after, ontology)), len(left), food, ontology)
    return around._replace(foods=(*around.foods, *overlapping(before, name, food, ontology)))


def overlapping(before: str, name: str, food: str, ontology: Ontology) -> list[str]:
    """The foods whose names run into a food's own, and so say more closely what it is made of.

    "Sweet potato chips" hold sweet potato, but "red grape tomatoes" hold no grape of any colour.
    """
    left, own, names = name_key(before).split(), name_key(name).split(), ontology.names
    starts = [at for at in range(len(left))[-_LONGEST_NAME:] if not _is_absent(left, at, True)]
    return [
        closer
        for shared in (" ".join(own[:end]) for end in range(1, len(own)))
        for at in starts
        if (closer := names.get(" ".join([*left[at:], shared])))
        and shared in names
        and ontology.contains(food, names[shared])
    ]


@lru_cache(maxsize=1 << 15)
def terms(text: str, ontology: Ontology) -> tuple[_Term, ...]:
    """A text as names and other words, taking the longest name at each word."""
    words = _TOKEN.findall(text)
    keys = list(map(stem, words))
    names, openings = ontology.names, _openings(ontology)
    found, at = [], 0
    while at < len(words):
        end = at + 1
        if tuple(keys[at : at + 2]) in openings:
            ends = range(min(len(words), at + _LONGEST_NAME), end, -1)
            end = next((each for each in ends if " ".join(keys[at:each]) in names), end)
        key = " ".join(keys[at:end])
        found.append(_Term(" ".join(words[at:end]), key, names.get(key)))
        at = end
    return tuple(found)


@lru_cache(maxsize=4)
def _openings(ontology: Ontology) -> frozenset[tuple[str, ...]]:
    return frozenset(tuple(key.split()[:2]) for key in ontology.names if " " in key)


def _account(found: tuple[_Term, ...], own: int | None, food: str | None, ontology: Ontology) -> Contents:
    """`own` is the place of the line's own food among the terms, if it is there."""
    plain = harmless(food, ontology)
    notable = [
        at
        for at, (_, key, named) in enumerate(found)
        if (named or key not in plain or key in _TELLING)
        and at != own
        and key not in _MARKS
        and not key.isdecimal()
    ]
    if not notable:
        return Contents()
    keys = [term.key for term in found]
    present = [at for at in notable if not _is_absent(keys, at, bool(found[at].food))]
    named = {at: found[at].food or "" for at in present if _is_a_food(found, at, plain)}
    if own is not None:
        named[own] = food or ""
    foods = [named[at] for at in sorted(named) if at != own]
    beside = [food, *foods] if food else foods[:]
    unknown: dict[int, str] = {}
    for at in present:
        implied = _implied(keys[at], beside, ontology)
        foods += implied
        is_a_hint = keys[at] in linewords.HINTING and at + 1 in named and _says_nothing(found[:at], ontology)
        is_a_purpose = keys[at] in linewords.PURPOSES and not _TOWARDS.isdisjoint(keys[:at])
        is_known = at in named or implied or is_a_purpose or _is_harmless(found[at], beside, ontology)
        if is_a_hint or not (is_known or _is_plain_english(found, at, own, plain, ontology)):
            # Unknown words that stand together are one unknown name.
            unknown[at] = f"{unknown.pop(at - 1, '')} {found[at].text}".strip()
    for at in present:
        if unsaid := _unsaid(found, at, ontology):
            unknown.setdefault(at, unsaid)
    for at in named:
        if at - 1 in named and _is_a_dish(named[at - 1], named[at], ontology):
            unknown[at] = f"{found[at - 1].text} {found[at].text}"
    return Contents(tuple(foods), tuple(unknown.values()))


def _is_absent(keys: list[str], at: int, is_a_food: bool) -> bool:
    """Whether the line speaks of this term without holding it."""
    before = [key for key in keys[max(0, at - 3) : at] if key not in _ARTICLES]
    *_, earlier, previous = "", "", *before
    following, later, *_ = *keys[at + 1 : at + 3], "", ""
    return (
        previous in _DENIALS
        or (previous == "of" and earlier in _DENIALS_WITH_OF)
        or (following in _LIKENESSES and later not in NOT_FREE)
        or (following in linewords.PLACES and (not is_a_food or keys[at] in linewords.IN_TOOLS_NAMES))
        or (previous == "for" and keys[at] in linewords.PURPOSES)
    )


def _says_nothing(before: tuple[_Term, ...], ontology: Ontology) -> bool:
    """Whether the last of these terms fails to say what a food is flavoured or coated with."""
    return (
        not before
        or before[-1].key in _MARKS
        or (not before[-1].food and before[-1].key in harmless(None, ontology))
    )


def _unsaid(found: tuple[_Term, ...], at: int, ontology: Ontology) -> str:
    """Harmless words that stand for a food which they do not name: "with 2 whites", "or regular"."""
    key = found[at].key
    is_the_usual = key in linewords.USUAL and any(term.key == "or" for term in found[max(0, at - 2) : at])
    if key != "with" and not is_the_usual:
        return ""
    phrase = [found[at], *takewhile(lambda term: term.key not in _PHRASE_ENDS, found[at + 1 :])]
    # Any other word is a part of the line's food, or is unknown already.
    anywhere = harmless(None, ontology)
    is_said = any(
        term.food or term.key in linewords.OWN_PARTS or (term.key.isalpha() and term.key not in anywhere)
        for term in phrase
    )
    return "" if is_said or (key == "with" and not phrase[1:]) else " ".join(term.text for term in phrase)


def _is_a_food(found: tuple[_Term, ...], at: int, plain: frozenset[str]) -> bool:
    """Whether a term counts as the food that it names: the steak of "tuna steak" does not."""
    key = found[at].key
    if not found[at].food or key not in plain:
        return bool(found[at].food)
    # In "plus more to sprinkle" it is a verb.
    is_added = any(term.key in _ADDING for term in found[:at]) and found[at - 1].key != "to"
    is_alone = len(found) == 1 and key not in linewords.DESCRIBERS
    return (is_added or is_alone) and key not in linewords.ACCESSORIES


def _implied(word: str, beside: list[str], ontology: Ontology) -> list[str]:
    return [
        ontology.find(food) or food
        for rule in linewords.IMPLYING.get(word, ())
        if not rule.beside or any(is_any(each, rule.beside, ontology) for each in beside)
        for food in rule.foods
    ]


def _is_harmless(term: _Term, beside: list[str], ontology: Ontology) -> bool:
    """A number may be run together with its unit: "14oz", "9x13"."""
    lists = [harmless(food, ontology) for food in beside] or [harmless(None, ontology)]
    # The words of a food's own name say nothing new: "Ritz" beside a Ritz cracker.
    lists += map(stems, beside)
    words = _LETTERS.findall(term.text) if any(map(str.isnumeric, term.text)) else [term.key]
    return all(any(word in plain or stem(word) in plain for plain in lists) for word in words)


def _is_plain_english(
    found: tuple[_Term, ...], at: int, own: int | None, plain: frozenset[str], ontology: Ontology
) -> bool:
    """Whether a word is a degree of a harmless one, a slip for one, or any ordinary word in a whole sentence.

    Ordinary words also name dishes and brands, so none passes beside the food's name ("dirty rice"), with a
    capital, or where a further food is due ("or the conventional sort").
    """
    word, key, _ = found[at]
    if not _OFFERING.isdisjoint(term.key for term in found[:at]):
        return False
    if not is_ordinary(word):
        return is_a_slip_of(word, plain, ontology)
    if degree := _DEGREE.fullmatch(key):
        root = degree[1]
        if not plain.isdisjoint((root, f"{root}e", root[:-1] if root[-1] == root[-2] else root)):
            return True
    remark = found if own is None else found[own + 1 :]
    is_apart = own is None or at > own + 1
    is_by_a_food = any(term.food for term in found[max(0, at - 1) : at + 2])
    is_a_sentence = not linewords.SENTENCE_WORDS.isdisjoint(term.key for term in remark)
    return is_apart and is_a_sentence and word.islower() and not is_by_a_food


def _is_a_dish(first: str, second: str, ontology: Ontology) -> bool:
    """Whether two foods' names side by side are a third thing: garlic bread holds more than those two."""
    return not (
        is_any(second, linewords.SORTS["take_a_flavour"], ontology)
        or is_any(first, linewords.SORTS["stuffs"], ontology)
        or any(
            ontology.is_a(first, sort) and ontology.is_a(second, sort) for sort in linewords.SORTS["alike"]
        )
        or first in ontology.declared
        or ontology.is_a(first, second)
        or ontology.is_a(second, first)
    )
