"""What the steps call a new food."""

import re
from collections.abc import Sequence

from caselib import Ingredient
from caselib.lines.amounts import split_amount
from caselib.lines.measures import SCANT, measurable
from caselib.lines.wording import amount, listed, plain_name, spoken_name
from cbr.cases.case import Case
from cbr.reuse.edits import Edit
from ontologies.names import is_plural, plural

_LABEL = re.compile(r"\b(?:[\w-]+-free|vegan|vegetarian|non-alcoholic|plant-based) ")


def name_of(case: Case, line: Ingredient) -> str:
    """The line's own words for its food, with what it claims: "gluten-free spaghetti", "flaxseed"."""
    found = next((each for each in case.scales.ontology.names_in(line.text) if each.food == line.food), None)
    if found is None:
        words = split_amount(line.text).rest.partition(",")[0]
        return words if label_of(words) else spoken_name(line, case.scales.jobs.of(line.food)) or line.text
    label = label_of(line.text[: found.start]) if line.claims else ""
    return label + re.sub(r"^(?:extra[- ])?firm ", "", line.text[found.start : found.end])


def label_of(words: str) -> str:
    """The words that say what a food is free of, each with a space after it."""
    return "".join(_LABEL.findall(words))


def called(case: Case, edit: Edit) -> str:
    """The name of all that an edit brings: that of its mixture, or else of its main food."""
    return edit.how.called if edit.how and edit.how.called else name_of(case, edit.new[0])


def the(case: Case, lines: Sequence[Ingredient]) -> str:
    """ "The gin and lime juice"."""
    return f"the {listed(list(dict.fromkeys(name_of(case, line) for line in lines)))}"


def measured(case: Case, line: Ingredient, recipe_lines: Sequence[Ingredient]) -> str:
    """ "The flaxseed", but "6 tbsp water" where the recipe has other water too."""
    is_alone = sum(other.food == line.food for other in recipe_lines) < 2
    return the(case, [line]) if is_alone or not line.unit else f"{amount(line)} {name_of(case, line)}"


def share_of(case: Case, stated: Ingredient, edit: Edit) -> str:
    """What a step's "2 tbsp of" the old food becomes, with a space after it; "the " for the whole line."""
    old, new = edit.old, edit.new[0]
    if not (old and old.quantity and new.quantity):
        return "the "
    part = case.scales.grams(stated, case.kind) / case.scales.grams(old, case.kind)
    if len(edit.new) > 1 or not new.unit or stated.unit in SCANT:
        shares = {
            1: "",
            0.75: "three quarters of ",
            0.667: "two thirds of ",
            0.5: "half ",
            0.333: "a third of ",
            0.25: "a quarter of ",
            0.1: "a little of ",
        }
        return f"{shares[min(shares, key=lambda share: abs(share - part))]}the "
    quantity, unit = (
        (new.quantity, new.unit) if abs(part - 1) < 0.01 else measurable(new.quantity * part, new.unit)
    )
    return f"{amount(Ingredient('', new.food, quantity, unit))} of "


def titled(case: Case, line: Ingredient, many: bool = False) -> str:
    """A food's name in a title."""
    name = name_of(case, line)
    name = plural(name) if many and not is_plural(name) and case.scales.jobs.of(line.food).plural else name
    return re.sub(
        r"(?<![\w'])(?!(?:of|and)\b)\w", lambda first: first[0].upper(), name or plain_name(line.food)
    )
