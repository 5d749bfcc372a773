"""Decide which food the words of an ingredient line stand for. A doubtful link is not made."""

import re
from typing import NamedTuple

from caselib.amounts import split_amount
from ontologies import Mention, Ontology
from ontologies.names import name_key

_ASIDE = re.compile(r"\([^()]*\)?")
_CLAUSE_END = re.compile(r"[,;:*]| -+ |\.(?= [A-Z]|$)")
#: What follows these tells how the food comes or is used, not what it is.
_PREPOSITION = re.compile(
    r" (?:in|into|with|without|for|from|to|as|at|such as|like|per|plus|if) ", re.IGNORECASE
)
_CONJUNCTION = re.compile(r"(?<=[^\W\d])/(?=[^\W\d])| \W?(?:and/or|or)\W{0,2} ", re.IGNORECASE)
_AND = re.compile(r" (?:and|&) ", re.IGNORECASE)
_PART_OF = re.compile(r"\b(juice|zest|peel|rind)(?: and (juice|zest))? (?:of|from) ", re.IGNORECASE)
_ABSENT = re.compile(r"\b(?:without|no|non)[ -]\w+|\w+[ -]free\b", re.IGNORECASE)

#: Words that may follow a food's name and leave it the same food; so may any in -ed or -ly.
_SAME_FOOD = frozenset(
    name_key(
        "leaf sprig slice wedge wheel twist ring round half quarter piece chunk cube strip stick segment "
        "section tidbit floret spear tip top stalk stem rib bulb head root clove kernel pod flake shaving "
        "curl fillet filet meat pulp flesh heart crown sliver ribbon matchstick chiffonade chiffonnade "
        "cut torn ground drain shred split broken beaten thin thick fine fresh frozen hot cold warm raw "
        "ripe whole large medium small lite light optional only each style and or of the a very about "
        "plain mix blend garnish"
    ).split()
)
#: After another food's name these no longer mean themselves: "cashew butter", "birch beer".
_CHANGED_BY_A_FOOD = frozenset(name_key("butter milk cream yogurt ale beer water bean nut").split())
#: Words of state and size, left out of the name of a food that does not link.
_STATE = re.compile(
    r"\b(?:fresh(?:ly)?|finely|thinly|coarsely|roughly|chopped|minced|diced|sliced|grated|shredded|"
    r"sm|md|lg|small|medium|large|can|of|some|optional)\b",
    re.IGNORECASE,
)
#: A dash of red pepper is a spice; one red pepper is a vegetable.
_SPICE_UNITS = {"pinch", "dash", "tsp"}
_PEPPERS = {
    "red pepper": ("cayenne pepper", "sweet red pepper"),
    "green pepper": ("green peppercorn", "sweet green pepper"),
}


class Link(NamedTuple):
    """What a line's words were taken to mean.

    Attributes:
        food: The ontology's name, or None if there is no sure link.
        name: The food as the line itself calls it.
        is_compound: The name is known to differ from the foods in it, as "cashew butter" from butter.
    """

    food: str | None
    name: str
    is_compound: bool = False


def link(words: str, unit: str, ontology: Ontology | None) -> Link:
    """Read a line's words, less its amount."""
    clauses = _clauses(words)
    if not clauses:
        return Link(None, "")
    if ontology is None:
        return Link(None, _plain_name(clauses[0]))
    if whole := ontology.find(words):
        return Link(_pepper(words, unit, ontology) or whole, words)
    # Catalogue order: "Pepper, green", "Dressing, French".
    if len(clauses) > 1 and (inverted := ontology.find(turned := f"{clauses[1]} {clauses[0]}")):
        return Link(_pepper(turned, unit, ontology) or inverted, turned)
    for clause in clauses:
        if names := ontology.names_in(clause):
            return _link_clause(clause, names, unit, ontology)
        if not _only_describes(clause):
            break
    return Link(None, _plain_name(clauses[0]))


def other_foods(words: str, food: str, ontology: Ontology) -> tuple[str, ...]:
    """The foods that a line names besides its own, less those that say nothing more than it does."""
    present = _ABSENT.sub(" ", words)
    named = [mention.food for mention in ontology.mentions(present) if _adds_a_food(present, mention)]
    named += _alternatives(present, ontology)
    return tuple(dict.fromkeys(other for other in named if not ontology.contains(food, other)))


def joined_foods(words: str, ontology: Ontology) -> list[str]:
    """The two sides of "salt and pepper"; [] unless the words are two foods joined by "and"."""
    for joint in _AND.finditer(words):
        left, right = words[: joint.start()], words[joint.end() :]
        if _CLAUSE_END.search(left) or _PREPOSITION.search(left) or _PART_OF.search(words) or "(" in left:
            break
        if _splits_a_name(joint, ontology.names_in(words)):
            continue
        first, second = link(left, "", ontology).food, link(right, "", ontology).food
        if first and second and first != second and not _shared_head(left, right, ontology):
            return [left, right]
    return []


def _adds_a_food(words: str, mention: Mention) -> bool:
    """False for a word that another reading of the line has used up."""
    key = name_key(words[mention.start : mention.end])
    is_garlic_clove = key == "clove" and "garlic" in words.lower()
    return not is_garlic_clove and key not in _PEPPERS and not (key == "pepper" and "," in words)


def _clauses(words: str) -> list[str]:
    words = " ".join(_ASIDE.sub(" ", words).split())
    if part := _PART_OF.search(words):
        whole, *more = _CLAUSE_END.split(split_amount(words[part.end() :]).rest)
        words = ",".join([f"{whole} {part[1]}", *more])
    return [clause.strip() for clause in _CLAUSE_END.split(words) if name_key(clause)]


def _only_describes(clause: str) -> bool:
    """True of "boneless" in "boneless, skinless chicken"."""
    return all(word in _SAME_FOOD or word.endswith(("ed", "li", "less")) for word in name_key(clause).split())


def _splits_a_name(joint: re.Match[str], names: list[Mention]) -> bool:
    return any(name.start <= joint.start() < name.end for name in names)


def _link_clause(clause: str, names: list[Mention], unit: str, ontology: Ontology) -> Link:
    for joint in _PREPOSITION.finditer(clause):
        if joint.start() > names[0].start and not _splits_a_name(joint, names):
            clause = clause[: joint.start()]
            break
    # Of alternatives, or of foods joined by "and", the first is the line's food.
    joints = sorted([*_CONJUNCTION.finditer(clause), *_AND.finditer(clause)], key=re.Match.start)
    for joint in joints:
        if _splits_a_name(joint, names):
            continue
        left, right = clause[: joint.start()], clause[joint.end() :]
        if shared := _shared_head(left, right, ontology):
            return Link(shared, left)
        if joint.start() > names[0].start:
            return _link_phrase(left, unit, ontology)
    return _link_phrase(clause, unit, ontology)


def _shared_head(left: str, right: str, ontology: Ontology) -> str | None:
    """The food that "sesame" means in "sesame or hazelnut oil"."""
    names = ontology.names_in(right)
    tail = right[names[0].start : names[0].end].split()[1:] if names else []
    while tail and left.split():
        phrase = " ".join([left, *tail])
        found = ontology.names_in(phrase)
        if found and found[-1].start < len(left) and found[-1].end == len(phrase):
            return found[-1].food
        tail = tail[1:]
    return None


def _alternatives(words: str, ontology: Ontology) -> list[str]:
    sides = ((words[: joint.start()], words[joint.end() :]) for joint in _CONJUNCTION.finditer(words))
    return [food for left, right in sides if (food := _shared_head(left, right, ontology))]


def _link_phrase(phrase: str, unit: str, ontology: Ontology) -> Link:
    """In English the last noun says what a thing is: "herb flavored red wine vinegar"."""
    names = ontology.names_in(phrase)
    # A food's name may also be a form of the one before it: "chicken meat", "garlic cloves".
    while len(names) > 1 and name_key(phrase[names[-1].start : names[-1].end]) in _SAME_FOOD:
        names.pop()
    if not names:
        return Link(None, _plain_name(phrase))
    head = names[-1]
    spelt = phrase[head.start : head.end]
    if len(names) > 1 and not phrase[names[-2].end : head.start].strip(" -"):
        if ontology.is_a(names[-2].food, head.food):
            return Link(names[-2].food, _plain_name(phrase))
        if name_key(spelt) in _CHANGED_BY_A_FOOD:
            return Link(None, _plain_name(phrase), is_compound=True)
    following = name_key(phrase[head.end :]).split()
    if following and not (following[0][0].isdigit() or _only_describes(following[0])):
        return Link(None, _plain_name(phrase))
    return Link(_pepper(spelt, unit, ontology) or head.food, _plain_name(phrase))


def _pepper(name: str, unit: str, ontology: Ontology) -> str | None:
    if name_key(name) not in _PEPPERS:
        return None
    spice, vegetable = _PEPPERS[name_key(name)]
    return ontology.find(spice if unit in _SPICE_UNITS else vegetable)


def _plain_name(phrase: str) -> str:
    name = _PREPOSITION.split(phrase)[0]
    return " ".join(_STATE.sub(" ", name).split()).strip(" .-") or phrase
