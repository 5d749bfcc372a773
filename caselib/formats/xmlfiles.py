"""XML that is not the contest's: RecipeML, Gourmet's, Taaable's RDF, and any with like names."""

import re
from collections.abc import Iterator

from lxml import etree

from caselib.draft import Draft, Line, Problem, attempt, compose_line, make_draft
from caselib.files import parse_xml
from caselib.formats.ccc import INLINE, Element, read_ccc, tag_of, text_of
from caselib.formats.layout import steps_in
from caselib.formats.mealmaster import joined
from caselib.formats.records import draft_from_record, field_of
from caselib.recipe import RecipeError
from ontologies.names import plain
from ontologies.wikitaaable import unescape

_ROOTS = {"recipeml", "gourmetdoc", "recipedoc"}
_LINES = {"ing", "ingredient", "ingref", "ingredientline"}
_LISTS = {"ingredients", "ingredient-list", "ingredientlist"}
_GROUPS = {"ing-div", "inggroup", "group", "ingredient-group", "section"}
_PARTS = {"amt": "quantity", "prep": "note", "modifier": "note", "preparation": "note", "comment": "note"}
_PARTS |= {"name": "ingredient", "size": "unit"}
_DETAILS = {"title", "servings", "minutes", "prep", "cook", "tags", "cuisine", "garnish"}
#: Gourmet escapes the markup in its steps twice over.
_MARKUP = re.compile(r"(?:<|&lt;)/?[biu](?:>|&gt;)")
_RDF_RESOURCE = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}resource"


def read_xml(data: bytes, place: str) -> Iterator[Draft | Problem]:
    """Every `<recipe>` of a document, in any namespace and letter case."""
    root = parse_xml(data, place)
    recipes = [element for element in root.iter("*") if tag_of(element) == "recipe"]
    if not recipes:
        raise RecipeError(
            f"{place}: no <recipe> found in this <{etree.QName(root).localname}>, so it is not the contest's "
            "XML, RecipeML, Gourmet's or Taaable's; export it in one of those, or as text"
        )
    for recipe in recipes:
        where = f"{place}, line {recipe.sourceline}"
        if any(tag_of(outer) == "recipe" for outer in recipe.iterancestors()):
            raise RecipeError(f"{where}: a <recipe> inside another; move it out")
        is_structured = tag_of(root) in _ROOTS or _has_lines_in_parts(recipe)
        yield attempt(
            where, _taaable if tag_of(root) == "rdf" else _draft if is_structured else read_ccc, recipe
        )


def _has_lines_in_parts(recipe: Element) -> bool:
    """In the contest's XML a line is one text, and so a list holds nothing deeper than its lines."""
    return any(
        tag_of(inner) not in INLINE and tag_of(inner) != "br"
        for holder in recipe
        if tag_of(holder) in _LISTS | _LINES
        for line in ([holder] if tag_of(holder) in _LINES else holder)
        for inner in line
    )


def _draft(recipe: Element) -> Draft:
    record: dict[str, object] = {str(name): str(value) for name, value in recipe.attrib.items()}
    found: dict[str, list[str]] = {"ingredients": [], "steps": [], "tags": []}
    pending = list(recipe)[::-1]
    while pending:
        tag = tag_of(element := pending.pop())
        field = field_of(tag)
        if tag in _LISTS | _LINES:
            found["ingredients"] += _lines(element)
        elif field == "steps":
            found["steps"] += _steps(element)
        elif field == "tags":
            found["tags"] += text_of(element).split("\n")
        elif field in _DETAILS:
            # RecipeML has one <preptime> for each type of time.
            timed = field_of(f"{element.get('type')}time") if field == "prep" else None
            record.setdefault(timed or field, _words(element))
        elif tag not in ("author", "source", "equipment", "nutrition", "images"):
            pending += list(element)[::-1]
    return draft_from_record(record | found | {"ingredients": joined(found["ingredients"])})


def _lines(element: Element) -> list[str]:
    tag = tag_of(element)
    if tag in ("title", "groupname", "name"):
        return [f"{_words(element).rstrip(':')}:"]
    if tag in _LISTS | _GROUPS or (tag not in _LINES and any(tag_of(child) in _LINES for child in element)):
        return [line for child in element for line in _lines(child)] or text_of(element).split("\n")
    return [] if tag in ("note", "description") else [_line(element)]


def _line(element: Element) -> str:
    parts: dict[str, list[str]] = {"quantity": [], "unit": [], "ingredient": [], "note": [], "": []}
    named = [(str(name).lower(), str(value)) for name, value in element.attrib.items()]
    named += [(tag_of(child), _words(child)) for child in element if tag_of(child) not in INLINE]
    for name, words in named:
        field = _PARTS.get(name) or field_of(name)
        parts[field if field in parts else ""].append(words)
    loose = plain(" ".join([element.text or "", *(child.tail or "" for child in element)]))
    if loose:
        # As in "<amount>2</amount> eggs", where the document's order is the line's.
        stated = [element.get(name, "") for name in ("amount", "quantity", "unit")]
        line = compose_line(" ".join(stated), "", plain(text_of(element)))
    elif parts["ingredient"] or not any(parts[""] + parts["quantity"]):
        line = compose_line(*(" ".join(parts[field]) for field in ("quantity", "unit", "ingredient", "note")))
    else:
        raise RecipeError(
            f"<{tag_of(element)}> has the parts {', '.join(name for name, _ in named):.80}, of which none is "
            "known as the food; call that one <name>, or export the recipes as text"
        )
    others = (
        f", or {_line(other)}" for other in element.iterfind(".//{*}alt-ing") if other.getparent() is element
    )
    is_optional = dict(named).get("optional", "").lower() in ("yes", "true", "1")
    return line + "".join(others) + " (optional)" * is_optional


def _words(element: Element) -> str:
    """An element's text on one line, with RecipeML's fractions and ranges as a cook writes them."""
    parts = [_words(child) + (child.tail or "") for child in element]
    joint = {"frac": "/", "range": "-"}.get(tag_of(element))
    if joint:
        return joint.join(
            plain(part) for child, part in zip(element, parts, strict=True) if tag_of(child) != "sep"
        )
    return plain(" ".join([element.text or "", *parts]))


def _steps(element: Element) -> list[str]:
    """Text that came from Meal-Master is wrapped, with an empty line between its paragraphs."""
    texts = [text_of(step) for step in element.iter("*") if tag_of(step) == "step"] or [text_of(element)]
    is_wrapped = tag_of(element.getroottree().getroot()) == "recipeml"
    texts = [re.sub(r"(?<=\S) *\n *(?=\S)", " ", text) for text in texts] if is_wrapped else texts
    return [step for text in texts for step in steps_in(_MARKUP.sub("", text))]


def _taaable(recipe: Element) -> Draft:
    """The RDF is read as XML, since a graph would lose the order of the lines."""

    def values(element: Element, *tags: str) -> list[str]:
        children = (child for child in element if tag_of(child) in tags)
        return [
            unescape(child.get(_RDF_RESOURCE, "").rpartition("/")[2]) or text_of(child) for child in children
        ]

    lines = [
        Line(plain(" ".join(values(line, "description") or foods)), plain("".join(foods[:1])))
        for line in recipe.iter("{*}IngredientLine")
        for foods in [values(line, "ingredient")]
    ]
    return make_draft(
        "".join(values(recipe, "label")[:1]),
        lines,
        [
            step
            for child in recipe
            if field_of(tag_of(child).removeprefix("has")) == "steps"
            for step in _steps(child)
        ],
        tags=[
            tag.removesuffix(" dish")
            for tag in values(recipe, "canbeeatenas", "producesdishtype")
            if tag != "Sweet dish"
        ],
        cuisine=", ".join(values(recipe, "hasorigin")),
    )
