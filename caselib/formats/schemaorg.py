"""schema.org's Recipe, as JSON-LD or inside a saved web page. No context or link is ever fetched."""

import html
import json
import re
import textwrap
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from lxml import etree

from caselib.amounts import format_quantity
from caselib.draft import (
    Draft,
    Problem,
    attempt,
    compose_line,
    first_given,
    make_draft,
    read_minutes,
    read_servings,
)
from caselib.files import check_size
from caselib.kinds import find_kind
from caselib.recipe import RecipeError
from caselib.recipelinker import RecipeLinker

MAX_PAGE_BYTES = 2**24

Node = dict[str, Any]

_CONTEXT = {"@context": "https://schema.org"}
#: Sites put HTML in their strings. What softchef writes says that its strings are plain text.
_PLAIN = "text/plain"
_BREAK = re.compile(r"</?(?:p|br|li|div|h\d)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-z][^<>]*>", re.IGNORECASE)
_PREFIX = re.compile(r"^(?:schema:|https?://schema\.org/)")
#: The page's own address only chooses the scraper.
_ADDRESS = (
    "string((//link[@rel='canonical']/@href | //meta[@property='og:url']/@content)[contains(., '://')])"
)


def is_linked_data(value: object) -> bool:
    return isinstance(value, dict) and ("@type" in value or "@graph" in value or "@context" in value)


def recipe_nodes(document: object) -> list[Node]:
    """The Recipe nodes, however deep in graphs, lists and pages, with references to other nodes filled in."""
    recipes, by_id, pending = [], {}, [document]
    while pending:
        value = pending.pop()
        if isinstance(value, list):
            pending.extend(reversed(value))
        elif isinstance(value, dict):
            node = {_PREFIX.sub("", key): item for key, item in value.items()}
            if isinstance(node.get("@id"), str) and len(node) > 1:
                by_id[node["@id"]] = node
            if "recipe" in map(str.lower, _types(node)):
                recipes.append(node)
            else:
                pending.extend(reversed(node.values()))
    for node in recipes:
        if isinstance(steps := node.get("recipeInstructions"), list):
            ids = (
                str(step.get("@id")) if isinstance(step, dict) and len(step) == 1 else "" for step in steps
            )
            node["recipeInstructions"] = list(map(by_id.get, ids, steps))
    return recipes


def draft_from_node(node: Any) -> Draft:
    is_plain = node.get("encodingFormat") == _PLAIN

    def texts(*names: str) -> list[str]:
        found = _strings(next((node[name] for name in names if node.get(name)), None))
        return list(found) if is_plain else [part for text in found for part in _without_markup(text)]

    tags = [tag for text in texts("recipeCategory") for tag in text.split(",")]
    total = sum(read_minutes(text) or 0 for text in texts("totalTime")[:1])
    total = total or sum(read_minutes(text) or 0 for text in texts("prepTime")[:1] + texts("cookTime")[:1])
    return make_draft(
        " ".join(texts("name", "headline")),
        texts("recipeIngredient", "ingredients"),
        texts("recipeInstructions", "step"),
        kind=tags[0] if is_plain and len(tags) == 1 and find_kind(tags[0]) in (None, tags[0]) else "",
        servings=first_given(texts("recipeYield", "yield"), read_servings),
        time=format_quantity(total),
        tags=tags,
    )


def read_page(data: bytes, place: str) -> Iterator[Draft | Problem]:
    """The recipe of a saved page: its JSON-LD or microdata, or else what its site's own scraper finds."""
    from recipe_scrapers import scrape_html
    from w3lib.encoding import html_to_unicode

    check_size(len(data), MAX_PAGE_BYTES, place)
    _, page = html_to_unicode(None, data)
    try:
        # The scrapers' own parser takes minutes over unclosed tags, so lxml closes them first.
        root = etree.fromstring(page.encode(), etree.HTMLParser(encoding="utf-8", no_network=True))
        page = etree.tostring(root, method="html", encoding="unicode")
        scraper = scrape_html(page, str(root.xpath(_ADDRESS)) or "https://page.invalid", supported_only=False)
        node = scraper.schema.data
        if not (node.get("recipeIngredient") or node.get("ingredients")):
            node = node | {"name": scraper.title(), "recipeIngredient": scraper.ingredients()}
            node["recipeInstructions"] = scraper.instructions_list()
    # Each site's scraper fails in its own way on a page that it does not expect.
    except Exception as error:
        raise RecipeError(
            f"{place}: no schema.org Recipe found in this page; save the recipe's own page, whole, as HTML"
        ) from error
    yield attempt(place, draft_from_node, node)


def write_json_ld(drafts: Iterable[Draft], linker: RecipeLinker) -> Iterator[str]:
    """One recipe as a node, and several as a graph."""
    nodes = (_node(draft, linker) for draft in drafts)
    first = list(islice(nodes, 2))
    if len(first) == 1:
        yield _dumped(_CONTEXT | first[0]) + "\n"
        return
    yield _dumped(_CONTEXT).removesuffix("\n}") + ',\n  "@graph": ['
    for number, node in enumerate(chain(first, nodes)):
        yield ("," if number else "") + "\n" + textwrap.indent(_dumped(node), "    ")
    yield "\n  ]\n}\n"


def _dumped(node: Node) -> str:
    # JSON-LD is made to be pasted into a <script>, which "</script>" in a title would end.
    return json.dumps(node, indent=2, ensure_ascii=False).replace("<", "\\u003c")


def _node(draft: Draft, linker: RecipeLinker) -> Node:
    node = {
        "@type": "Recipe",
        "name": draft.title,
        "recipeCategory": linker.recipe(draft).kind,
        "recipeYield": format_quantity(draft.servings),
        "totalTime": draft.minutes and f"PT{format_quantity(draft.minutes)}M",
        "recipeIngredient": linker.full_texts(draft),
        "recipeInstructions": [{"@type": "HowToStep", "text": step} for step in draft.steps],
        "encodingFormat": _PLAIN,
    }
    return {name: value for name, value in node.items() if value}


def _types(node: Node) -> list[str]:
    types = node.get("@type", node.get("type"))
    return [
        _PREFIX.sub("", name)
        for name in (types if isinstance(types, list) else [types])
        if isinstance(name, str)
    ]


def _strings(value: object) -> Iterator[str]:
    """The texts of a property, in order, through lists, sections and steps. A section's name is no step."""
    pending = [value]
    while pending:
        value = pending.pop()
        if isinstance(value, list):
            pending.extend(reversed(value))
        elif isinstance(value, dict):
            pending.append(_content({_PREFIX.sub("", key): item for key, item in value.items()}))
        elif isinstance(value, str | int | float):
            yield str(value)


def _content(node: Node) -> object:
    if "PropertyValue" in _types(node) or "QuantitativeValue" in _types(node):
        return compose_line(*(str(node.get(name) or "") for name in ("value", "unitText", "name")))
    text, parts = node.get("text") or node.get("@value"), node.get("itemListElement") or node.get("@list")
    if found := (parts or text) if "HowToSection" in _types(node) else (text or parts):
        return found
    if all(map(str.isdigit, node)):
        return list(node.values())
    return node.get("item") or node.get("description") or node.get("name")


def _without_markup(text: str) -> list[str]:
    """The text's lines and paragraphs. Many sites escape their HTML twice."""
    text = _TAG.sub("", _BREAK.sub("\n", html.unescape(html.unescape(text))))
    # Some join their paragraphs with commas.
    return [line for line in text.splitlines() if line.strip(", ")]
