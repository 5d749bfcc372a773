"""The XML of the Computer Cooking Contest: its libraries in, and its `<recipe>` element out."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from lxml import etree

from caselib.amounts import format_quantity, parse_number, split_amount, standard_unit
from caselib.kinds import guess_kind, kind_of_file
from caselib.lines import clean_line, parse_line, split_line
from caselib.linking import link, other_foods
from caselib.recipe import Ingredient, Recipe, RecipeError
from caselib.safexml import parse_xml
from caselib.steps import repair_steps
from ontologies import Ontology
from ontologies.names import name_key, tidy

Element = etree._Element

#: A line that starts like this is the end of the line before it.
_CONTINUATION = re.compile(r"(?:or|and|save|reserve) (?!\d)", re.IGNORECASE)
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def read_ccc(data: bytes, path: Path, ontology: Ontology) -> tuple[Recipe, ...]:
    """The recipes in a file's bytes, in any of the contest's dialects."""
    root = parse_xml(data, str(path))
    recipes: dict[str, Recipe] = {}
    for position, element in enumerate(_elements(root, "recipe"), start=1):
        try:
            recipe = _recipe(element, kind_of_file(path.stem), ontology)
        except RecipeError as error:
            raise RecipeError(f"{path}, line {element.sourceline}: {error}") from error
        unique_id = recipe.id or str(position)
        while unique_id in recipes:
            unique_id += f"-{position}"
        recipes[unique_id] = replace(recipe, id=unique_id)
    if not recipes:
        raise RecipeError(
            f"{path}: no <recipe> element found; a library is <recipes> with a <recipe> for each"
        )
    return tuple(recipes.values())


def recipe_element(recipe: Recipe) -> Element:
    """The recipe as the contest's answers give one."""
    element = etree.Element("recipe")
    etree.SubElement(element, "title").text = _NOT_XML.sub(" ", recipe.title)
    ingredients = etree.SubElement(element, "ingredients")
    for line in recipe.ingredients:
        attributes = {"quantity": format_quantity(line.quantity), "unit": line.unit, "food": line.food}
        attributes = {name: _NOT_XML.sub(" ", value) for name, value in attributes.items()}
        etree.SubElement(ingredients, "ingredient", attributes).text = _NOT_XML.sub(" ", line.text)
    preparation = etree.SubElement(element, "preparation")
    for step in recipe.steps:
        etree.SubElement(preparation, "step").text = _NOT_XML.sub(" ", step)
    return element


def _elements(parent: Element, tag: str) -> Iterator[Element]:
    """Descendants by tag, in any namespace and letter case."""
    return (element for element in parent.iter() if etree.QName(element).localname.lower() == tag)


def _text(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(map(str, element.itertext())).split())


def _attributes(element: Element) -> dict[str, str]:
    return {str(name).lower(): tidy(str(value)) for name, value in element.attrib.items()}


def _recipe(element: Element, file_kind: str | None, ontology: Ontology) -> Recipe:
    title = _text(next(_elements(element, "title"), None))
    if not title:
        raise RecipeError("this recipe has no title; add a <title>")
    ingredients = tuple(
        _ingredient(line, attributes, ontology) for line, attributes in _lines(element, ontology)
    )
    if not ingredients:
        raise RecipeError(f"{title!r} has no ingredients; add an <ingredient> for each, or remove the recipe")
    steps = list(_elements(element, "step")) or _elements(element, "preparation")
    attributes = _attributes(element)
    return Recipe(
        title,
        ingredients,
        repair_steps(map(_text, steps)),
        kind=attributes.get("kind", "").lower() or file_kind or guess_kind(title, ingredients, ontology),
        id=attributes.get("id") or _text(next(_elements(element, "recipeid"), None)),
    )


def _lines(recipe: Element, ontology: Ontology) -> Iterator[tuple[str, dict[str, str]]]:
    """Each food's line, with the attributes that may be believed of it."""
    lines: list[tuple[str, dict[str, str]]] = []
    for element in _elements(recipe, "ingredient"):
        text, attributes = _text(element), _attributes(element)
        if not text:
            parts = (attributes.get(name, "") for name in ("quantity", "unit", "food", "ingredient"))
            text = " ".join(part for part in parts if part not in ("", "0", "unit"))
        # The salads' attributes (ingredient=) are a program's guesses from the text, cut short besides.
        if "ingredient" in attributes:
            attributes = {}
        if lines and not attributes and _CONTINUATION.match(text):
            joint = " " if text.lower().startswith(("or ", "and ")) else ", "
            lines[-1] = (lines[-1][0] + joint + text[0].lower() + text[1:], lines[-1][1])
        elif text:
            lines.append((text, attributes))
    for text, attributes in lines:
        parts_of_line = split_line(text, ontology)
        yield from ((part, attributes if len(parts_of_line) == 1 else {}) for part in parts_of_line)


def _ingredient(text: str, attributes: dict[str, str], ontology: Ontology) -> Ingredient:
    """The text's own reading, filled in from the attributes wherever they do not contradict it."""
    line = parse_line(text, ontology)
    # The contest writes "no amount" as 0.
    quantity = parse_number(attributes.get("quantity", "")) or None
    unit = standard_unit(attributes.get("unit", ""))
    if line.quantity is None and line.unit in ("", unit):
        line = replace(line, quantity=quantity, unit=unit)
    elif line.quantity == quantity and not line.unit:
        line = replace(line, unit=unit)
    stated = attributes.get("food", "")
    words = split_amount(clean_line(text)).rest
    if stated and _text_allows(stated, words, line, ontology):
        food = ontology.find(stated) or stated
        line = replace(line, food=food, also=other_foods(words, food, ontology))
    return line


def _text_allows(stated: str, words: str, line: Ingredient, ontology: Ontology) -> bool:
    """Whether the `food` attribute says what the text says, or says it more exactly."""
    found = link(words, line.unit, ontology)
    if found.food is None:
        return not found.is_compound
    if ontology.find(stated) is None:
        # "strawberry syrup" is a better name than Syrup, even if the ontology lacks it.
        return f" {name_key(stated)} " in f" {name_key(words)} " and bool(ontology.names_in(stated))
    return ontology.is_a(stated, found.food) and not ontology.is_a(found.food, stated)
