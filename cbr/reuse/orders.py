"""The replacements that a cook asks for by name, as in `--replace butter=olive oil`."""

from collections.abc import Mapping
from dataclasses import replace

from caselib import Ingredient, parse_line
from caselib.lines.wording import listed, plain_name
from cbr.cases.case import Case
from cbr.errors import NoAnswerError, QueryError
from cbr.query.constraints import Constraints
from ontologies import Ontology
from ontologies.names import name_key

#: For a food of the recipe: the line that replaces it, "" to leave it out, or None for any substitute.
Orders = Mapping[str, Ingredient | str | None]

_NOTHING = ("", "nothing", "none")


def orders_for(case: Case, constraints: Constraints, replacing: Mapping[str, str | None]) -> Orders:
    """Raises `QueryError` for a name that the recipe lacks, and `NoAnswerError` for a barred food."""
    orders: dict[str, Ingredient | str | None] = {}
    for name, text in replacing.items():
        order = (
            text
            if text is None
            else ""
            if text.strip().lower() in _NOTHING
            else known_line(text, constraints.ontology)
        )
        if isinstance(order, Ingredient) and (harm := constraints.restrictions.line_harm(order)):
            raise NoAnswerError(f"{order.text} cannot replace {name}: it {harm}")
        for food in listed_foods(case, name):
            if orders.setdefault(food, order) != order:
                raise QueryError(f"{plain_name(food)} is replaced twice; keep one of the two")
    return orders


def listed_foods(case: Case, name: str) -> list[str]:
    """The recipe's foods that a name means: a whole line, that very food, or else its kinds."""
    ontology = case.scales.ontology
    quoted = [
        line.food
        for line in case.recipe.ingredients
        if name_key(name) in (name_key(line.text), name_key(line.food))
    ]
    food = ontology.find(name) or parse_line(name, ontology).food
    found = quoted[:1] or (
        [food] if food in case.foods else [each for each in case.foods if ontology.is_a(each, food)]
    )
    if not found:
        raise QueryError(
            f"the recipe has no {name!r:.60}; it has {listed(list(map(plain_name, case.foods)))}"
        )
    return found


def known_line(text: str, ontology: Ontology) -> Ingredient:
    """Raises `UnknownFoodError` unless the text names a known food."""
    line = parse_line(text, ontology)
    return replace(line, food=ontology.require(line.food or text))
