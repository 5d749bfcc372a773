"""The records that wikiTaaable's export hangs on a class: costs, diets, names, nutrients and weights."""

from ontologies.diets import BUNDLED, find_diet
from ontologies.graphs import Graph, Node, text_of
from ontologies.names import name_key, tidy
from ontologies.properties import LIMITS, MILLILITRES
from ontologies.source import Food
from ontologies.wikitaaable import PROPERTY, unescape

_NUTRIENTS = {"sugar", "protein", "fat", "carbohydrate", "fiber", "sodium"}
_GRAMS = {"g": 1, "mg": 1e-3}


def add_records(food: Food, graph: Graph, node: Node) -> None:
    """Fill in a food from the records of its class."""

    def text(record: Node, field: str) -> str:
        return tidy(graph.text(record, PROPERTY + field))

    def amount(record: Node, field: str) -> float | None:
        value = graph.text(record, PROPERTY + field)
        return graph.number(value, f"a {field} of {food.name!r}") if value else None

    def records(name: str) -> list[Node]:
        return sorted(set(graph.objects(node, PROPERTY + name)), key=text_of)

    def measured(field: str, value: float | None) -> None:
        if value is not None and 0 <= value <= LIMITS[field]:
            food.properties.setdefault(field, round(value, 4))

    for record in records("Has_generalisation_cost"):
        general = unescape(graph.text(record, PROPERTY + "Generalisation_class"))
        # A record whose class is not a parent is stale.
        if general in food.parents and (cost := amount(record, "Generalisation_cost")) is not None:
            known = food.parents[general]
            food.parents[general] = cost if known is None else min(cost, known)
    food.fits_diets = _diets(records("Compatible_with_diet"))
    food.breaks_diets = _diets(records("Incompatible_with_diet"))
    food.free_of = {allergen: [] for diet in food.fits_diets for allergen in BUNDLED[diet].rules_out}
    for record in records("Has_lexical_variant"):
        for name in (text(record, "Singular"), text(record, "Plural")):
            if name and "not available" not in name and name_key(name) != name_key(food.name):
                (food.synonyms if text(record, "Language") == "English" else food.exact_names).append(name)
    for record in records("Has_energy"):
        if text(record, "Energy_unit") == "kcal":
            measured("energy", amount(record, "Energy_quantity"))
    for record in records("Has_nutritional_value"):
        nutrient = text(record, "Nutritional_fact").lower().removeprefix("dietary ")
        grams = _GRAMS.get(text(record, "Nutritional_unit"))
        if nutrient in _NUTRIENTS and grams and (value := amount(record, "Nutritional_quantity")) is not None:
            measured(nutrient, value * grams)
    for record in sorted(records("Weight_conversion"), key=lambda record: text(record, "Qualifiers")):
        unit, count = text(record, "Original_unit"), amount(record, "Original_quantity")
        weight = amount(record, "Final_quantity")
        if weight and count and unit in MILLILITRES:
            measured("density", weight / count / MILLILITRES[unit])
        elif weight and count and unit == "unit" and text(record, "Qualifiers") in ("", "medium"):
            measured("piece", weight / count)


def _diets(categories: list[Node]) -> list[str]:
    """Diets that softchef does not offer, such as the gout diet, are left out."""
    return [diet for category in categories if (diet := find_diet(unescape(text_of(category))))]
