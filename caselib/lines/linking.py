"""Decide which food the words of an ingredient line stand for. A doubtful link is not made."""

import re
from functools import lru_cache
from typing import NamedTuple

from caselib.lines import linewords
from caselib.lines.amounts import split_amount
from caselib.lines.claims import claimed_diets, is_bare_claim, may_claim, stand_in_foods, with_each_claim
from caselib.lines.contents import Contents, contents, contents_around, joined
from caselib.lines.phrases import Link, describes, link_phrase, plain_name
from ontologies import Ontology
from ontologies.names import name_key, stems

_ASIDE = re.compile(r"[(\[]([^()\[\]]*)[)\]]?")
_CLAUSE_END = re.compile(r",(?!\d)|[;:)]|\*(?![a-zA-Z])| [-–—]+ | (?=\+ )|--|(?<=[a-z]{4})\.(?= [A-Z]|$)")
_PART_OF = re.compile(
    r"\b(?P<part>juice|zest|peel|rind|yolk|white(?=s? of ))s?"
    r"(?P<more> (?:and|&) (?:\w+ ){0,2}?(?:juice|zest|peel|rind))?"
    r"(?: (?:of|from) | (?=[\d¼-¾⅐-⅞][\d/]* (?:\w+ )?(?:lemon|lime|orange|grapefruit)))",
    re.IGNORECASE,
)
_ONLY_A_PART = re.compile(r"(?:just (?:the )?|(?=\w+ only$))(juice|zest|yolk|white)s?\b(.*)", re.IGNORECASE)
_HAS_PARTS = re.compile(r"(?:egg|lemon|lime|orange)s?$", re.IGNORECASE)
_SHARED_WITH = re.compile(r"(?<=peppers) (?:and|&) ")
_OR = re.compile(r"(?:or|and/or|or use|substitute) ", re.IGNORECASE)
_SEASONING = re.compile(r"\b(?:taste|ground|cracked|black)\b", re.IGNORECASE)

#: Stands for the unit of a line that counts its food: "2 peppers".
COUNTED = "counted"


class Holdings(NamedTuple):
    """What a line holds besides its own food, as the fields of `Ingredient` have it."""

    also: tuple[str, ...] = ()
    unknown: tuple[str, ...] = ()
    claims: tuple[str, ...] = ()


class _Parts(NamedTuple):
    clauses: list[str]
    asides: list[str]


@lru_cache(maxsize=16)
def link(words: str, unit: str, ontology: Ontology | None) -> Link:
    """Read a line's words, less its amount.

    >>> link("finely chopped walnuts (optional), toasted", "cup", None)[:2]
    (None, 'walnuts')
    """
    found, clause, _ = _link_words(words, ontology)
    by_unit = _by_unit(found, clause, words, unit)
    if not (ontology and by_unit and (food := ontology.find(by_unit))):
        return found
    return found._replace(food=food, alternatives=tuple(each for each in found.alternatives if each != food))


@lru_cache(maxsize=1 << 16)
def _link_words(words: str, ontology: Ontology | None) -> tuple[Link, str, list[str]]:
    """The link whatever the amount, the clause that gave it, and the other clauses."""
    clauses, asides = _parts(words)
    if not clauses:
        clauses, asides = asides or [""], []
    # "boneless, skinless chicken" starts with clauses that only describe.
    candidates = enumerate(clauses if len(clauses) > 1 else ())
    at = next((at for at, clause in candidates if not _only_describes(clause, ontology)), 0)
    if ontology and clauses[at + 1 :] and not link_phrase(clauses[at], ontology).food:
        at = _after_harmless_words(clauses, ontology) or at
    later = [*clauses[at + 1 :], *asides]
    others = [*clauses[:at], *later]
    if ontology is None:
        return Link(None, plain_name(clauses[at]), ", ".join(others)), clauses[at], others
    inverted = _inverted(clauses, ontology)
    found = inverted or link_phrase(clauses[at], ontology)
    if found.food is None and not found.is_compound:
        found = _by_whole_name(found, clauses[at], asides, ontology)
    if others:
        offered = (link_phrase(each[offer.end() :], ontology) for each in later if (offer := _OR.match(each)))
        alternatives = [*found.alternatives, *(each.food for each in offered if each.food)]
        found = found._replace(
            note=", ".join(filter(None, [*clauses[:at], found.note, *later])),
            alternatives=tuple(alternatives),
        )
    if found.alternatives:
        different = (food for food in dict.fromkeys(found.alternatives) if food != found.food)
        found = found._replace(alternatives=tuple(different))
    return (found, found.name, [*clauses[2:], *asides]) if inverted else (found, clauses[at], others)


def _after_harmless_words(clauses: list[str], ontology: Ontology) -> int:
    """The first clause with a food, if those before it add nothing: "Anjou, Bosc or Comice pears"."""
    for at, clause in enumerate(clauses):
        if food := link_phrase(clause, ontology).food:
            return 0 if any(joined(contents(each, food, ontology) for each in clauses[:at])) else at
    return 0


def _only_describes(clause: str, ontology: Ontology | None) -> bool:
    return describes(clause, ontology) or is_bare_claim(clause)


def _by_unit(found: Link, clause: str, words: str, unit: str) -> str | None:
    """The food that a name means in this amount, where that is not its usual one."""
    if meant := linewords.ALONE.get(f"{unit} {clause.lower()}") or linewords.ALONE.get(clause.lower()):
        return meant
    if "pepper" in clause.lower():
        name = _SHARED_WITH.split(plain_name(clause).lower())[0].removeprefix("frozen ")
        is_a_piece = unit == COUNTED and words.lower() != name and not _SEASONING.search(words)
        if meant := linewords.PLURALS.get(f"{name}s" if is_a_piece and name == "pepper" else name):
            return meant
    is_packed = found.key == "jelli" and re.search(r"\b(?:pack|sachet|cube|crystal|tablet)", words.lower())
    return linewords.BY_UNIT.get(found.key, {}).get("package" if is_packed else unit)


def fruit_count(words: str) -> float | None:
    """How many fruits give the "juice of half a lime"."""
    part = _part_of(words)
    amount = split_amount(words[part.end() :]) if part else None
    return amount.quantity if amount and not amount.unit else None


@lru_cache(maxsize=1 << 16)
def holdings(words: str, food: str, ontology: Ontology, remarks: str = "") -> Holdings:
    """What a line's words, and any `remarks` that came with its amount, hold besides the line's food.

    `food` is the one that the words link to, or one that the recipe's file states for them.
    """
    found, clause, others = _link_words(words, ontology)
    known = ontology.find(food) or found.food
    others = [*others, remarks] if remarks else others
    if found.food:
        before, after = found.around
        own = (
            contents_around(before, found.name, after, known or food, ontology)
            if before or after
            else Contents()
        )
    else:
        own = contents(clause, known, ontology)
        # The whole name is what is not known, unless the file says which food it is.
        beyond = (word for word in own.unknown if word not in found.name)
        own = own._replace(unknown=(*([] if known else [found.name]), *beyond))
    foods, unknown = joined(
        [Contents(found.alternatives), own, *(contents(each, known, ontology) for each in others)]
    )
    if unknown and (declared := linewords.declared_harmless(ontology)):
        unknown = tuple(words for words in unknown if words == food or not stems(words) <= declared)
    claims = claimed_diets(clause, others, known, ontology) if may_claim(words) else ()
    if claims:
        foods = tuple(dict.fromkeys([*foods, *stand_in_foods(food, claims, ontology)]))
        # Where the foods fit anyway a claim adds nothing, and "kosher salt" means none.
        claims = tuple(diet for diet in claims if unknown or not ontology.fitting(diet) >= {food, *foods})
    if not foods:
        return Holdings((), unknown, claims)
    same = (food, _before_the_unit(ontology).get(food))
    also = (other for other in foods if other not in same and not ontology.contains(food, other))
    return Holdings(tuple(also), unknown, claims)


@lru_cache(maxsize=4)
def _before_the_unit(ontology: Ontology) -> dict[str | None, str | None]:
    """For each food that a unit can choose, what the words alone would have meant."""
    find = ontology.find
    return {
        find(chosen): find(name)
        for name, by_unit in reversed((linewords.BY_UNIT | {"pepper": {COUNTED: "bell pepper"}}).items())
        for chosen in by_unit.values()
    }


@lru_cache(maxsize=1 << 8)
def _parts(words: str) -> _Parts:
    asides = []
    if "free" in words:
        words = with_each_claim(words)
    if "(" in words or "[" in words:
        asides = [aside.strip() for aside in _ASIDE.findall(words) if aside.strip()]
        words = " ".join(_ASIDE.sub(" ", words).split())
    if part := _part_of(words):
        whole, *more = _CLAUSE_END.split(split_amount(words[part.end() :]).rest)
        more += part["more"].split()[1:-1] if part["more"] else []
        fruit, _, use = whole.partition(" for ")
        second = [f"{fruit} {part['more'].split()[-1]}"] if part["more"] else []
        words = ",".join(
            [f"{words[: part.start()]}{fruit} {part['part']}", *second, use and f"for {use}", *more]
        )
    clauses = [clause for each in _CLAUSE_END.split(words) if (clause := each.strip(" .-"))]
    if clauses[1:] and (only := _ONLY_A_PART.fullmatch(clauses[1])) and _HAS_PARTS.search(clauses[0]):
        clauses[:2] = [f"{clauses[0]} {only[1]}", *filter(None, [only[2].removesuffix(" only").strip()])]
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
            return found._replace(
                food=food, around=("", "") if name == clause else _around(found.name, clause)
            )
    return found


def _around(name: str, clause: str) -> tuple[str, str]:
    """The words on either side of a name. If it is not in one piece there, all of them."""
    before, _, after = clause.partition(name)
    return before, after
