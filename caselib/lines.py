"""Free-text ingredient lines."""

import re

from caselib.amounts import split_amount
from caselib.linking import joined_foods, link, other_foods
from caselib.recipe import Ingredient, RecipeError
from ontologies import Ontology
from ontologies.names import tidy

MAX_LINE_LENGTH = 1000

_BULLET = re.compile(r"^[-*•–] ")


def parse_line(text: str, ontology: Ontology | None = None) -> Ingredient:
    """The amount, unit and food of a line.

    `food` is the ontology's name where the link is sure, and else what the line calls it.

    >>> parse_line("1½ oz of gin, chilled")
    Ingredient(text='1½ oz of gin, chilled', food='gin', quantity=1.5, unit='oz', also=())
    """
    text = clean_line(text)
    quantity, unit, words = split_amount(text)
    if ontology is None:
        return Ingredient(text, link(words, unit, None).name, quantity, unit)
    # What looks like an amount may begin a name: "7 up", "five spice powder", "pound cake".
    names = ontology.names_in(text)
    if names and names[0].start < len(text) - len(words) < names[0].end:
        quantity, unit, _ = split_amount(text[: names[0].start] + "food")
        words = text[names[0].start :]
    found = link(words, unit, ontology)
    food = found.food or found.name
    return Ingredient(text, food, quantity, unit, other_foods(words, food, ontology))


def split_line(text: str, ontology: Ontology | None) -> list[str]:
    """A line as one line for each of its foods: "salt and pepper" gives two.

    A line with an amount stays whole, since the amount cannot be shared out.
    """
    text = clean_line(text)
    if ontology is None or split_amount(text).quantity is not None:
        return [text]
    return joined_foods(text, ontology) or [text]


def clean_line(text: str) -> str:
    """A line without its bullet, its underscores and stray white space or brackets."""
    text = _BULLET.sub("", tidy(text))
    if len(text) > MAX_LINE_LENGTH:
        raise RecipeError(
            f"the ingredient line {text[:40]!r}... is longer than {MAX_LINE_LENGTH} characters; "
            "give one ingredient a line"
        )
    return text if "(" in text else text.rstrip(")")
