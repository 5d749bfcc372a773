"""Free-text ingredient lines."""

import re
from functools import lru_cache

from caselib.lines import linewords
from caselib.lines.amounts import Amount, split_amount, trailing_amount
from caselib.lines.contents import contents
from caselib.lines.linking import COUNTED, Holdings, fruit_count, holdings, link
from caselib.lines.phrases import Link, link_phrase
from caselib.recipe import Ingredient, RecipeError
from ontologies import Ontology
from ontologies.names import name_key, tidy

MAX_LINE_LENGTH = 1000

_MOST_IN_A_LINE = 30
_BULLET = re.compile(
    r"^(?:(?:[-*–—+] )?\[[ x]?\] |[-*–—+] |[•·▢□☐◦▪●○‣✓✔☑►] ?|[a-z]\) |(?:[-*–—+=]+ ?|#+ |o )(?=[\d¼-¾⅐-⅞]))"
)
_NUMBERING = re.compile(r"(\d{1,2})[.)] (?=\S)")
_LABEL = re.compile(
    r"(?:(?:optional |suggested )?(?:garnish|accompaniment|topping|rim)(?:e?s)?"
    r"|optional|to serve|for [^:\d]{1,30})"
    r"(?: \(optional\)|,? if desired)?(?:: ?| [-–] )(?=\S)"
    r"|(?:to (?:serve|garnish|decorate)|for the \w+(?: [a-z]+)?)(?:[,:] (?=\S)| (?=[\d¼-¾⅐-⅞]))"
    r"|(?:top(?: up)?|fill(?: up)?|garnish|serve)(?: with| of)?:? (?=\S)(?!round|sirloin|loin)",
    re.IGNORECASE,
)
_HEADING = re.compile(r"[^\d]*(?:\d\W*)?:\W*|for \w+|to serve|n/a|\W*", re.IGNORECASE)
#: How both headings and foods are set off: "**Filling**", "[walnuts]", "For the pan butter".
_SET_OFF = re.compile(
    r"(?:[-=#*~]{2,}|#(?!\d)).*|\[[^\d]*\]|(?P<purpose>for the )[^\d:,]{1,30}", re.IGNORECASE
)
_EQUIPMENT = re.compile(r"(?:special )?equipment\b", re.IGNORECASE)
_FOOTNOTE = re.compile(
    r"(?:notes?|ingredient info|available at|makes about)\b|\*.*\b(?:available|found|sold)\b", re.IGNORECASE
)
_OPTIONAL = re.compile(r"\boptional|\bif (?:desired|you like|wished|liked|available)|\bopt\b", re.IGNORECASE)
_USE = re.compile(r"\[.*\boptional|\bto (?:serve|taste|garnish)", re.IGNORECASE)
#: Before a second food with an amount of its own.
_NEXT_AMOUNT = re.compile(r"([,;] |,? (?:and|&|plus|\+) )(?=[\d¼-¾⅐-⅞])(?![^()]*\))", re.IGNORECASE)
#: After these, further amounts are part of a remark: "or 1 cup milk and 1 tsp vinegar".
_REMARK = re.compile(r"\b(?:or|with|from|in|into|such as|like|about|reserv\w+|including)\b|:", re.IGNORECASE)
_SOME_OF_IT = re.compile(r"^(?:for|to|more|extra|additional) |\b(?:reserv|than\b)", re.IGNORECASE)
_JOINT = re.compile(r",? (?:and|&) |, ", re.IGNORECASE)
_SHARED_NOTE = re.compile(
    r"(?:,? \(?(?:to taste|as needed|optional|for [\w ]{1,30})\)?){1,3}$", re.IGNORECASE
)


def parse_line(text: str, ontology: Ontology | None = None) -> Ingredient:
    """The amount, unit, food and note of a line.

    `food` is the ontology's name where the link is sure, and else what the line calls it.

    >>> line = parse_line("1½ oz of gin, chilled")
    >>> line.quantity, line.unit, line.food, line.note
    (1.5, 'oz', 'gin', 'chilled')
    """
    text = clean_line(text)
    label = _LABEL.match(text)
    quantity, unit, words, most, size = _amount(text[label.end() :] if label else text, ontology)
    remarks = ", ".join(filter(None, (label and label[0].rstrip(": "), size)))
    found, held = _read(words, unit or (COUNTED if quantity else ""), ontology, remarks)
    if quantity is None:
        quantity = fruit_count(words)
    elif (
        not unit
        and found.form in linewords.FOLLOWING_UNITS
        and not (found.form == "leaf" and "leaf" in found.key)
    ):
        unit = found.form
    note = ", ".join(filter(None, (remarks, found.note)))
    is_optional = _OPTIONAL.search(note) is not None
    return Ingredient(
        text,
        found.food or found.name,
        quantity,
        unit,
        held.also,
        note,
        most,
        is_optional,
        found.alternatives,
        unknown=held.unknown,
        claims=held.claims,
    )


def split_line(text: str, ontology: Ontology | None) -> list[str]:
    """A line as one line for each of its foods: none for a heading or a pan, two for "salt and pepper".

    Foods that share an amount stay one line, since it cannot be shared out.
    """
    text = clean_line(text)
    amount = _front_amount(text)
    if amount.quantity is None and (_is_aside(text, ontology) or _is_heading(text, ontology)):
        return []
    if ontology is None:
        return [text]
    if _is_equipment(amount, ontology):
        return []
    return (
        _joined_foods(text, ontology) if amount.quantity is None else _measured_foods(text, ontology)
    ) or [text]


@lru_cache(maxsize=16)
def clean_line(text: str) -> str:
    """A line without its bullet, its underscores and stray white space or brackets."""
    text = _BULLET.sub("", tidy(text))
    if number := _NUMBERING.match(text):
        after = split_amount(text[number.end() :][:99])
        # In "2. cups of flour" the number is the amount.
        amount = f"{number[1]} " if after.unit and after.quantity is None else ""
        text = amount + text[number.end() :]
    if len(text) > MAX_LINE_LENGTH:
        raise RecipeError(
            f"the ingredient line {text[:40]!r}... is longer than {MAX_LINE_LENGTH} characters; "
            "give one ingredient a line"
        )
    text = text.removesuffix("**") if text.count("**") == 1 and text[0].isnumeric() else text
    return text if "(" in text else text.rstrip(")")


#: A line is split and then parsed, and both start with its amount and its words.
_front_amount = lru_cache(maxsize=16)(split_amount)


def _amount(text: str, ontology: Ontology | None) -> Amount:
    amount = _front_amount(text)
    if amount.quantity is None and not amount.unit:
        return trailing_amount(amount.rest) or amount
    # What looks like an amount may begin a name: "7 up", "five spice powder", "1 pound cake".
    taken, first = text[: len(text) - len(amount.rest)].split(), amount.rest.split()[:2]
    if ontology is not None and taken and _begins_a_name(taken[-1], " ".join(first), ontology):
        return split_amount(" ".join([*taken[:-1], "food"]))._replace(rest=f"{taken[-1]} {amount.rest}")
    return amount


@lru_cache(maxsize=1 << 15)
def _begins_a_name(word: str, following: str, ontology: Ontology) -> bool:
    names = (f"{word} {rest}" for rest in (following.partition(" ")[0], following))
    return word.lower() != "of" and any(name_key(name) in ontology.names for name in names)


def _read(words: str, unit: str, ontology: Ontology | None, remarks: str) -> tuple[Link, Holdings]:
    found = link(words, unit, ontology)
    return found, Holdings() if ontology is None else holdings(
        words, found.food or found.name, ontology, remarks
    )


def is_footnote(text: str) -> bool:
    """Like "*Mirin is available at Asian markets". One that names a food is a line, unless others hold it."""
    return _FOOTNOTE.match(text) is not None


def _is_aside(text: str, ontology: Ontology | None) -> bool:
    return bool(_EQUIPMENT.match(text) or (is_footnote(text) and not (ontology and ontology.mentions(text))))


def _is_heading(text: str, ontology: Ontology | None) -> bool:
    """Like "Rice:" and "**Filling**", and unlike "Parmesan to serve:" or "**Walnuts**"."""
    if _HEADING.fullmatch(text):
        food = ontology and _USE.search(text) and link(text, "", ontology).food
        return not (ontology and food) or ontology.is_group(food)
    words = name_key(text).split()
    set_off = _SET_OFF.fullmatch(text)
    if not (set_off and ontology):
        return bool(set_off) or (len(words) == 1 and words[0] in linewords.HEADINGS)
    if set_off["purpose"]:
        # The pan is the purpose in "For the pan butter", so the butter is not.
        is_purpose = len(words) > 3 and words[2] in linewords.PURPOSES | linewords.PLACES
        return not is_purpose or words[-1] in linewords.PURPOSES
    return words[-1] in linewords.PURPOSES or not any(contents(text, None, ontology))


def _is_equipment(amount: Amount, ontology: Ontology) -> bool:
    """Only a line that names no food is dropped, but for the water in which skewers soak."""
    found = link(amount.rest, amount.unit or (COUNTED if amount.quantity else ""), ontology)
    if found.food:
        return False
    *words, last = name_key(found.name).split() or [""]
    before = [word for word in words if not word.isdecimal()]
    if last in linewords.FOOD_OR_EQUIPMENT or last in linewords.VESSELS:
        # "Bamboo skewers" are not eaten, but "chicken skewers" and "poke bowls" are.
        is_a_tool = not linewords.MATERIALS.isdisjoint(before) or linewords.harmless(
            None, ontology
        ).issuperset(before)
    else:
        is_a_tool = last in linewords.EQUIPMENT
    return is_a_tool and all(
        ontology.is_a(food, "Water") for food in holdings(amount.rest, "", ontology).also
    )


def _measured_foods(text: str, ontology: Ontology) -> list[str]:
    """The lines of "2 eggs + 1 yolk" or "200 g flour, 100 g sugar"."""
    first, *rest = _NEXT_AMOUNT.split(text)
    if len(rest) > 2 * _MOST_IN_A_LINE:
        return []
    lines = [first]
    for joint, part in zip(rest[::2], rest[1::2], strict=True):
        one, other = (parse_line(each, ontology) for each in (lines[-1], part))
        are_foods = all(
            ontology.find(line.food) and not ontology.is_group(line.food) for line in (one, other)
        )
        # In "4 lemons, 2 lemons zested" the second is some of the first.
        is_some = joint == ", " and (
            ontology.contains(one.food, other.food) or ontology.contains(other.food, one.food)
        )
        is_remark = _REMARK.search(lines[-1]) or _SOME_OF_IT.search(split_amount(part).rest)
        if are_foods and other.quantity and not is_some and not is_remark:
            lines.append(part)
        else:
            lines[-1] += joint + part
    return lines


def _joined_foods(text: str, ontology: Ontology) -> list[str]:
    """The lines of "salt and pepper to taste"; [] unless the text is a list of different foods."""
    shared = _SHARED_NOTE.search(text)
    listed = text[: shared.start()] if shared else text
    parts = _JOINT.split(listed)
    if len(parts) < 2 or re.search(r"[(;]| (?:or|of|with|in) ", listed) or ontology.find(listed):
        return []
    foods = [link_phrase(part, ontology).food or "" for part in parts]
    # In "lemon and lime juice" the first part is not a food of its own.
    if not all(foods) or foods[0] != link(listed, "", ontology).food:
        return []
    if any(
        ontology.is_a(food, other) for at, food in enumerate(foods) for other in foods[:at] + foods[at + 1 :]
    ):
        return []
    return [part + (shared[0] if shared else "") for part in parts]
