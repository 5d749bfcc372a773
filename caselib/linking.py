"""Decide which food the words of an ingredient line stand for. A doubtful link is not made."""

import re
from functools import lru_cache
from typing import NamedTuple

from caselib import linewords
from caselib.amounts import split_amount
from caselib.phrases import Link, describes, link_phrase, plain_name
from ontologies import Ontology
from ontologies.names import name_key

_ASIDE = re.compile(r"[(\[]([^()\[\]]*)[)\]]?")
_CLAUSE_END = re.compile(r",(?!\d)|[;:)]|\*(?![a-zA-Z])| [-–—]+ |--|(?<=[a-z]{4})\.(?= [A-Z]|$)")
_PART_OF = re.compile(
    r"\b(?P<part>juice|zest|peel|rind)"
    r"(?P<more> (?:and|&) (?:\w+ ){0,2}?(?:juice|zest|peel|rind))? (?:of|from) ",
    re.IGNORECASE,
)
_OR = re.compile(r"(?:or|and/or|or use|substitute) ", re.IGNORECASE)
#: Foods that a line names without holding them.
_ABSENT = re.compile(
    r"\b(?:without|no|not|non|low|reduced|instead of|size of an?)[ -]\w+"
    r"|\w+[ -](?:free|sized?|shaped|peeler|glass)\b"
    r"|\bfor (?:(?! or ).)*",
    re.IGNORECASE,
)

_SPOONS = ("pinch", "dash", "tsp", "tbsp", "drop")
#: Names whose meaning the unit tells: a pinch of red pepper is a spice, one red pepper a vegetable.
_BY_UNIT = {
    "red pepper": dict.fromkeys(_SPOONS[:3], "cayenne pepper"),
    "green pepper": dict.fromkeys(_SPOONS[:2], "green peppercorn"),
    "hot red pepper": dict.fromkeys(_SPOONS[:3], "cayenne pepper"),
    "vanilla": dict.fromkeys(_SPOONS, "vanilla extract") | {"scoop": "vanilla ice cream"},
    "soda": {"tsp": "baking soda"},
    "chili": {"can": "chili con carne"},
    "biscuit": {"can": "biscuit dough"},
} | {fruit: {"twist": f"{fruit} peel"} for fruit in ("lemon", "lime", "orange", "grapefruit")}


class _Parts(NamedTuple):
    clauses: list[str]
    asides: list[str]


def link(words: str, unit: str, ontology: Ontology | None) -> Link:
    """Read a line's words, less its amount.

    >>> link("finely chopped walnuts (optional), toasted", "cup", None)[:2]
    (None, 'walnuts')
    """
    clauses, asides = _parts(words)
    if not clauses:
        clauses, asides = asides or [""], []
    # "boneless, skinless chicken" starts with clauses that only describe.
    at = next((at for at, clause in enumerate(clauses) if not describes(clause, ontology)), 0)
    later = [*clauses[at + 1 :], *asides]
    if ontology is None:
        return Link(None, plain_name(clauses[at]), ", ".join([*clauses[:at], *later]))
    found = _inverted(clauses, ontology) or link_phrase(clauses[at], ontology)
    if found.food is None and not found.is_compound:
        found = _by_whole_name(found, clauses[at], asides, ontology)
    if by_unit := _BY_UNIT.get(found.key, {}).get(unit):
        found = found._replace(food=ontology.find(by_unit) or found.food)
    offered = (
        link_phrase(clause[offer.end() :], ontology) for clause in later if (offer := _OR.match(clause))
    )
    alternatives = [*found.alternatives, *(each.food for each in offered if each.food)]
    return found._replace(
        note=", ".join(filter(None, [*clauses[:at], found.note, *later])),
        alternatives=tuple(food for food in dict.fromkeys(alternatives) if food != found.food),
    )


def fruit_count(words: str) -> float | None:
    """How many fruits give the "juice of half a lime"."""
    part = _PART_OF.search(words)
    amount = split_amount(words[part.end() :]) if part else None
    return amount.quantity if amount and not amount.unit else None


def other_foods(words: str, food: str, ontology: Ontology) -> tuple[str, ...]:
    """The foods that a line names besides its own, less those that say nothing more than it does."""
    clauses, asides = _parts(words)
    if inverted := _inverted(clauses, ontology):
        clauses = [inverted.name, *clauses[2:]]
    named = dict.fromkeys(other for clause in (*clauses, *asides) for other in _foods_in(clause, ontology))
    same = (food, _before_the_unit(ontology).get(food))
    return tuple(other for other in named if other not in same and not ontology.contains(food, other))


@lru_cache(maxsize=4)
def _before_the_unit(ontology: Ontology) -> dict[str | None, str | None]:
    """For each food that a unit can choose, what the words alone would have meant."""
    find = ontology.find
    return {
        find(chosen): find(name)
        for name, by_unit in reversed(_BY_UNIT.items())
        for chosen in by_unit.values()
    }


@lru_cache(maxsize=1 << 16)
def _foods_in(clause: str, ontology: Ontology) -> tuple[str, ...]:
    found = link_phrase(clause, ontology)
    foods = list(found.alternatives)
    if found.food:
        before, name, after = clause.partition(found.name)
        is_absent = any(
            m.start() <= len(before) and len(before + name) <= m.end() for m in _ABSENT.finditer(clause)
        )
        if not (is_absent or found.key in linewords.NOT_FURTHER_FOODS):
            foods.insert(0, found.food)
        if not found.note:
            return tuple(foods)
        clause = f"{before}{'?' if name else ''}{after}"
    present = _ABSENT.sub("?", clause)
    return (
        *foods,
        *(
            food
            for food, start, end in ontology.names_in(present)
            if name_key(present[start:end]) not in linewords.NOT_FURTHER_FOODS
        ),
    )


@lru_cache(maxsize=1 << 8)
def _parts(words: str) -> _Parts:
    asides = []
    if "(" in words or "[" in words:
        asides = [aside.strip() for aside in _ASIDE.findall(words) if aside.strip()]
        words = " ".join(_ASIDE.sub(" ", words).split())
    if (" of " in words or " from " in words) and (part := _PART_OF.search(words)):
        whole, *more = _CLAUSE_END.split(split_amount(words[part.end() :]).rest)
        fruit, _, use = whole.partition(" for ")
        second = [f"{fruit} {part['more'].split()[-1]}"] if part["more"] else []
        words = ",".join(
            [f"{words[: part.start()]}{fruit} {part['part']}", *second, use and f"for {use}", *more]
        )
    return _Parts([clause for each in _CLAUSE_END.split(words) if (clause := each.strip(" .-"))], asides)


def _inverted(clauses: list[str], ontology: Ontology) -> Link | None:
    """Catalogue order: "Pepper, green", "Dressing, French". But "potatoes, mashed" are potatoes."""
    if len(clauses) < 2 or clauses[1].count(" ") > 1 or clauses[1].endswith("ed"):
        return None
    name = f"{clauses[1]} {clauses[0]}"
    key = name_key(name)
    return Link(ontology.names[key], name, key=key) if key in ontology.names else None


def _by_whole_name(found: Link, clause: str, asides: list[str], ontology: Ontology) -> Link:
    """A translation or a catalogue's name, or a foreign word with its gloss: "misri (rock sugar)"."""
    glosses = [] if ontology.names_in(clause) else asides[:1]
    for name in (clause, found.name, *glosses):
        if name_key(name) not in linewords.TOO_WIDE and (food := ontology.find(name)):
            return found._replace(food=food)
    return found
