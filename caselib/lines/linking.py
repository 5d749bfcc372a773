"""Decide which food the words of an ingredient line stand for. A doubtful link is not made."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from caselib.lines import linewords
from caselib.lines.amounts import split_amount
from caselib.lines.phrases import Link, describes, link_phrase, plain_name
from ontologies import Ontology
from ontologies.names import name_key

_ASIDE = re.compile(r"[(\[]([^()\[\]]*)[)\]]?")
_CLAUSE_END = re.compile(r",(?!\d)|[;:)]|\*(?![a-zA-Z])| [-–—]+ |--|(?<=[a-z]{4})\.(?= [A-Z]|$)")
_PART_OF = re.compile(
    r"\b(?P<part>juice|zest|peel|rind|yolk|white(?=s? of ))s?"
    r"(?P<more> (?:and|&) (?:\w+ ){0,2}?(?:juice|zest|peel|rind))?"
    r"(?: (?:of|from) | (?=[\d¼-¾⅐-⅞][\d/]* (?:\w+ )?(?:lemon|lime|orange|grapefruit)))",
    re.IGNORECASE,
)
_ONLY_A_PART = re.compile(r"(?:just (?:the )?|(?=\w+ only$))(juice|zest|yolk|white)s?\b.*", re.IGNORECASE)
_HAS_PARTS = re.compile(r"(?:egg|lemon|lime|orange)s?$", re.IGNORECASE)
_OR = re.compile(r"(?:or|and/or|or use|substitute) ", re.IGNORECASE)
#: Foods that a line names without holding them.
_ABSENT = re.compile(
    r"\b(?:without|no|not|non|low|reduced|instead of|size of an?)[ -]\w+"
    r"|\w+[ -](?:free|sized?|shaped|peeler|glass)\b"
    r"|\bfor (?:(?! (?:or|plus|such as|like|preferably|and(?= [\w ]{1,30} (?:for|to) )) ).)*",
    re.IGNORECASE,
)
_ADDED = re.compile(r"\b(?:with|and|plus|on|or)(?: a| some)? $", re.IGNORECASE)
#: Something that comes with the line's food, up to the next small word.
_ADDITION = re.compile(
    r"(?:\bwith |(?:\band|\bplus|\+) (?=[\d¼-¾⅐-⅞]))"
    r"((?:(?! (?:and|or|with|for|to|in|into|on|at|if|from) ).)+)",
    re.IGNORECASE,
)
_SEASONING = re.compile(r"\b(?:taste|ground|cracked|black)\b", re.IGNORECASE)

#: Stands for the unit of a line that counts its food: "2 peppers".
COUNTED = "counted"

_NO_FOODS = linewords.ACCESSORIES | linewords.FORMS | linewords.EQUIPMENT | linewords.FOOD_OR_EQUIPMENT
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
    "bitter": dict.fromkeys(("pint", "can"), "ale"),
    "jelli": dict.fromkeys(("package", "block", "cube", COUNTED), "flavored gelatin"),
    "tomato puree": dict.fromkeys(("tsp", "tbsp", "tube"), "tomato paste"),
} | {fruit: {"twist": f"{fruit} peel"} for fruit in ("lemon", "lime", "orange", "grapefruit")}


class _Parts(NamedTuple):
    clauses: list[str]
    asides: list[str]


def link(words: str, unit: str, ontology: Ontology | None) -> Link:
    """Read a line's words, less its amount.

    >>> link("finely chopped walnuts (optional), toasted", "cup", None)[:2]
    (None, 'walnuts')
    """
    found, clause = _link_words(words, ontology)
    by_unit = _by_unit(found, clause, words, unit)
    if not (ontology and by_unit and (food := ontology.find(by_unit))):
        return found
    return found._replace(food=food, alternatives=tuple(each for each in found.alternatives if each != food))


@lru_cache(maxsize=1 << 16)
def _link_words(words: str, ontology: Ontology | None) -> tuple[Link, str]:
    """The link whatever the amount, and the clause that gave it."""
    clauses, asides = _parts(words)
    if not clauses:
        clauses, asides = asides or [""], []
    # "boneless, skinless chicken" starts with clauses that only describe.
    at = next((at for at, clause in enumerate(clauses) if not describes(clause, ontology)), 0)
    later = [*clauses[at + 1 :], *asides]
    if ontology is None:
        return Link(None, plain_name(clauses[at]), ", ".join([*clauses[:at], *later])), clauses[at]
    found = _inverted(clauses, ontology) or link_phrase(clauses[at], ontology)
    if found.food is None and not found.is_compound:
        found = _by_whole_name(found, clauses[at], asides, ontology)
    offered = (
        link_phrase(clause[offer.end() :], ontology) for clause in later if (offer := _OR.match(clause))
    )
    alternatives = [*found.alternatives, *(each.food for each in offered if each.food)]
    return found._replace(
        note=", ".join(filter(None, [*clauses[:at], found.note, *later])),
        alternatives=tuple(food for food in dict.fromkeys(alternatives) if food != found.food),
    ), clauses[at]


def _by_unit(found: Link, clause: str, words: str, unit: str) -> str | None:
    """The food that a name means in this amount, where that is not its usual one."""
    if "pepper" in clause.lower():
        name = plain_name(clause).lower()
        is_a_piece = unit == COUNTED and words.lower() != name and not _SEASONING.search(words)
        if name == "peppers" or (name == "pepper" and is_a_piece):
            return "bell pepper"
    is_packed = found.key == "jelli" and re.search(r"\b(?:pack|sachet|cube|crystal|tablet)", words.lower())
    return _BY_UNIT.get(found.key, {}).get("package" if is_packed else unit)


def fruit_count(words: str) -> float | None:
    """How many fruits give the "juice of half a lime"."""
    part = _part_of(words)
    amount = split_amount(words[part.end() :]) if part else None
    return amount.quantity if amount and not amount.unit else None


@lru_cache(maxsize=1 << 16)
def other_foods(words: str, food: str, ontology: Ontology) -> tuple[str, ...]:
    """The foods that a line names besides its own, less those that say nothing more than it does."""
    clauses, asides = _parts(words)
    if inverted := _inverted(clauses, ontology):
        clauses = [inverted.name, *clauses[2:]]
    named = dict.fromkeys(other for clause in (*clauses, *asides) for other in _foods_in(clause, ontology))
    same = (food, _before_the_unit(ontology).get(food))
    known = (other for other in named if other not in same and not ontology.contains(food, other))
    unknown = (name for clause in (*clauses, *asides) for name in _unknown_additions(clause, ontology))
    return (*known, *dict.fromkeys(unknown))


def _unknown_additions(clause: str, ontology: Ontology) -> Iterator[str]:
    """The nduja of "pasta with nduja". Being of unknown status, it keeps its line out of every diet."""
    for addition in _ADDITION.findall(clause):
        amount = split_amount(addition)
        words = name_key(amount.rest).split()
        # "With stems intact" and "and 2 inches wide" add nothing.
        if not (amount.size or _NO_FOODS.intersection(words) or describes(" ".join(words[-1:]), None)):
            yield from () if ontology.names_in(amount.rest) else [plain_name(amount.rest)]


@lru_cache(maxsize=4)
def _before_the_unit(ontology: Ontology) -> dict[str | None, str | None]:
    """For each food that a unit can choose, what the words alone would have meant."""
    find = ontology.find
    return {
        find(chosen): find(name)
        for name, by_unit in reversed((_BY_UNIT | {"pepper": {COUNTED: "bell pepper"}}).items())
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
    for food, start, end in ontology.names_in(present):
        key = name_key(present[start:end])
        # In "meat pie" the line's own food has given way to a question mark.
        if key not in linewords.NOT_FURTHER_FOODS or (
            key in linewords.FOODS_IF_ADDED
            and (_ADDED.search(present, 0, start) or present.startswith("meat ?"))
        ):
            foods.append(food)
    for implied, sorts in filter(
        None, map(linewords.IMPLYING.get, present.lower().replace("-", " ").split())
    ):
        if not sorts or any(ontology.is_a(found.food or "", sort) for sort in sorts):
            foods += (ontology.find(food) or food for food in implied)
    return tuple(foods)


@lru_cache(maxsize=1 << 8)
def _parts(words: str) -> _Parts:
    asides = []
    if "(" in words or "[" in words:
        asides = [aside.strip() for aside in _ASIDE.findall(words) if aside.strip()]
        words = " ".join(_ASIDE.sub(" ", words).split())
    if part := _part_of(words):
        whole, *more = _CLAUSE_END.split(split_amount(words[part.end() :]).rest)
        fruit, _, use = whole.partition(" for ")
        second = [f"{fruit} {part['more'].split()[-1]}"] if part["more"] else []
        words = ",".join(
            [f"{words[: part.start()]}{fruit} {part['part']}", *second, use and f"for {use}", *more]
        )
    clauses = [clause for each in _CLAUSE_END.split(words) if (clause := each.strip(" .-"))]
    if clauses[1:] and (only := _ONLY_A_PART.fullmatch(clauses[1])) and _HAS_PARTS.search(clauses[0]):
        clauses[:2] = [f"{clauses[0]} {only[1]}"]
    return _Parts(clauses, asides)


def _part_of(words: str) -> re.Match[str] | None:
    """The pattern is slow to search for, and few lines have any of its words."""
    lower = words.lower()
    return (
        _PART_OF.search(words)
        if " of " in lower or " from " in lower or lower.startswith(("juice", "zest"))
        else None
    )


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
