"""The XML of the Computer Cooking Contest: its three dialects in, its `<recipe>` element out."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from lxml import etree

from caselib.draft import Draft, Line, make_draft
from caselib.lines.amounts import format_quantity, parse_number
from caselib.lines.parsing import MAX_LINE_LENGTH
from caselib.lines.units import standard_unit
from caselib.recipe import Recipe
from caselib.recipelinker import RecipeLinker
from caselib.steps.repair import repair_steps
from ontologies.names import plain, tidy

Element = etree._Element

#: A line that starts like this is the end of the line before it.
_CONTINUATION = re.compile(r"(?:or|and|save|reserve) (?!\d)", re.IGNORECASE)
_LINE_PARTS = ("quantity", "amount", "unit", "food", "ingredient", "name")
_METHODS = ("preparation", "directions", "instructions", "method")
#: Whatever lies inside one of these is its text.
_TEXTS = {"title", "ingredient", "step", "recipeid"}
#: Unlike other elements, these do not part the words around them.
INLINE = {"a", "b", "em", "i", "span", "strong", "sub", "sup", "u"}


def write_ccc(drafts: Iterable[Draft], linker: RecipeLinker) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="utf-8"?>\n<recipes>\n'
    for recipe in map(linker.recipe, drafts):
        element = recipe_element(recipe)
        # The contest's schema allows no attribute on <recipe>, but any on these two.
        _, ingredients, preparation = element
        for holder, name, value in (
            (ingredients, "servings", format_quantity(recipe.servings) or recipe.makes),
            (preparation, "kind", recipe.kind),
            (preparation, "minutes", format_quantity(recipe.minutes)),
            (preparation, "verbatim", "true" if repair_steps(recipe.steps) != recipe.steps else ""),
        ):
            if value:
                holder.set(name, value)
        etree.indent(element, level=1)
        yield f"  {etree.tostring(element, encoding='unicode')}\n"
    yield "</recipes>\n"


def recipe_element(recipe: Recipe) -> Element:
    """The recipe as the contest's answers give one."""
    element = etree.Element("recipe")
    etree.SubElement(element, "title").text = plain(recipe.title)
    ingredients = etree.SubElement(element, "ingredients")
    for line in recipe.ingredients:
        stated = {
            "quantity": format_quantity(line.quantity),
            "unit": plain(line.unit),
            "food": plain(line.food),
        }
        etree.SubElement(ingredients, "ingredient", stated).text = plain(line.text)
    preparation = etree.SubElement(element, "preparation")
    for step in recipe.steps:
        etree.SubElement(preparation, "step").text = plain(step)
    return element


def tag_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2].lower()


def text_of(element: Element) -> str:
    gap = "" if tag_of(element) in INLINE else "\n"
    inner = "".join(text_of(child) + (child.tail or "") for child in element)
    return f"{gap}{element.text or ''}{inner}{gap}"


def _parts(element: Element, parts: dict[str, list[Element]]) -> dict[str, list[Element]]:
    """`parts`, with the elements under this one added by their tags."""
    for child in element:
        parts[tag := tag_of(child)].append(child)
        if len(child) and tag not in _TEXTS:
            _parts(child, parts)
    return parts


def _attributes(*elements: Element) -> dict[str, str]:
    return {str(name).lower(): str(value) for element in elements for name, value in element.attrib.items()}


def read_ccc(recipe: Element) -> Draft:
    """A `<recipe>` whose lines are texts."""
    parts = _parts(recipe, defaultdict(list))
    details = _attributes(*parts["ingredients"], *parts["preparation"], recipe)
    listed = _lines(parts["ingredient"]) or _typed_lines(parts["ingredients"])
    steps = list(map(text_of, parts["step"])) or _typed_lines(part for tag in _METHODS for part in parts[tag])
    return make_draft(
        next(map(text_of, parts["title"]), ""),
        listed,
        steps if details.get("verbatim") == "true" else repair_steps(steps),
        kind=details.get("kind", ""),
        id=details.get("id") or next(map(text_of, parts["recipeid"]), ""),
        servings=details.get("servings", ""),
        time=details.get("minutes", ""),
    )


def _typed_lines(holders: Iterable[Element]) -> list[str]:
    """Typed by hand, a list or a method may have a line for each item, and no element."""
    given = dict.fromkeys(holders)
    outermost = (holder for holder in given if given.keys().isdisjoint(holder.iterancestors()))
    return "".join(map(text_of, outermost)).split("\n")


def _lines(elements: list[Element]) -> list[Line]:
    lines: list[Line] = []
    for element in elements:
        stated = {name: tidy(value) for name, value in _attributes(element).items()}
        text = plain(text_of(element))
        if not text:
            parts = (stated.get(name, "") for name in _LINE_PARTS)
            text = plain(" ".join(part for part in parts if part not in ("0", "unit")))
        # The salads' attributes (ingredient=) are a program's guesses from the text, cut short besides.
        if "ingredient" in stated:
            stated = {}
        if lines and not stated and len(lines[-1].text) <= MAX_LINE_LENGTH and _CONTINUATION.match(text):
            joint = " " if text.lower().startswith(("or ", "and ")) else ", "
            lines[-1] = lines[-1]._replace(text=lines[-1].text + joint + text[0].lower() + text[1:])
        else:
            # The contest writes "no amount" as 0.
            quantity = parse_number(stated.get("quantity", "")) or None
            unit = standard_unit(stated.get("unit", ""))
            lines.append(Line(text, stated.get("food", ""), quantity, unit))
    return lines
