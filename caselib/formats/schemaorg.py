"""schema.org's Recipe, as JSON-LD or inside a saved web page. No context or link is ever fetched."""

import html
import json
import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import chain, islice
from typing import Any, NamedTuple

from lxml import etree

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
from caselib.files import FILES
from caselib.kinds import find_kind
from caselib.lines.amounts import format_quantity
from caselib.recipe import RecipeError
from caselib.recipelinker import RecipeLinker

MAX_PAGE_BYTES = 2**24
MAX_REFERENCES = 100

Node = dict[str, Any]

#: Enough to show that a recipe is past its limits.
_MOST_TEXTS = 10_000
_INGREDIENTS = ("recipeIngredient", "ingredients")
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


class RecipeNode(NamedTuple):
    """A Recipe, with its document's other nodes by id and how often each has been referred to."""

    node: Node
    by_id: Mapping[str, Node]
    uses: Counter[str]

    @property
    def has_ingredients(self) -> bool:
        return any(map(self.node.get, _INGREDIENTS))

    def draft(self) -> Draft:
        texts = self._texts
        tags = [tag for text in texts("recipeCategory") for tag in text.split(",")]
        total = sum(read_minutes(text) or 0 for text in texts("totalTime")[:1])
        parts = sum(read_minutes(text) or 0 for text in texts("prepTime")[:1] + texts("cookTime")[:1])
        is_a_kind = self._is_plain and len(tags) == 1 and find_kind(tags[0]) in (None, tags[0])
        return make_draft(
            " ".join(texts("name", "headline")),
            texts(*_INGREDIENTS, is_needed=True),
            texts("recipeInstructions", "step", is_needed=True),
            kind=tags[0] if is_a_kind else "",
            servings=first_given(texts("recipeYield", "yield"), read_servings),
            time=format_quantity(total or parts),
            tags=tags,
            cuisine=", ".join(texts("recipeCuisine")),
            other_names=texts("alternateName"),
        )

    @property
    def _is_plain(self) -> bool:
        return self.node.get("encodingFormat") == _PLAIN

    def _texts(self, *names: str, is_needed: bool = False) -> list[str]:
        """A property's texts, in order, through lists, sections and references, less sections' names."""
        found: list[str] = []
        pending = [next(filter(None, map(self.node.get, names)), None)]
        while pending and len(found) <= _MOST_TEXTS:
            value = pending.pop()
            if isinstance(value, list):
                pending.extend(reversed(value))
            elif isinstance(value, dict) and list(value) == ["@id"]:
                pending.append(self._referred_to(str(value["@id"])) if is_needed else None)
            elif isinstance(value, dict):
                pending.append(_content(_unprefixed(value)))
            elif isinstance(value, str | int | float):
                found += [str(value)] if self._is_plain else _without_markup(str(value))
        return found

    def _referred_to(self, id: str) -> Node:
        if id not in self.by_id:
            raise RecipeError(f"a step or ingredient is at {id!r:.80}, which is not in the file; put it in")
        self.uses[id] += 1
        if self.uses[id] > MAX_REFERENCES:
            raise RecipeError(f"{id!r:.80} is referred to over {MAX_REFERENCES} times; write its text out")
        return self.by_id[id]


def recipe_nodes(document: object) -> list[RecipeNode]:
    """The Recipe nodes, however deep in graphs, lists and pages."""
    recipes, pending = [], [document]
    by_id: dict[str, Node] = {}
    uses: Counter[str] = Counter()
    while pending:
        value = pending.pop()
        if isinstance(value, list):
            pending.extend(reversed(value))
        elif isinstance(value, dict):
            node = _unprefixed(value)
            if isinstance(node.get("@id"), str) and len(node) > 1:
                by_id[node["@id"]] = node
            if "recipe" in map(str.lower, _types(node)):
                recipes.append(RecipeNode(node, by_id, uses))
            else:
                pending.extend(reversed(node.values()))
    return recipes


def read_page(data: bytes, place: str) -> Iterator[Draft | Problem]:
    """The recipes of a saved page: its JSON-LD, or else its microdata or what its site's scraper finds."""
    from w3lib.encoding import html_to_unicode

    FILES.check_size(len(data), place, MAX_PAGE_BYTES)
    _, page = html_to_unicode(None, data)
    try:
        root = etree.fromstring(page.encode(), etree.HTMLParser(encoding="utf-8", no_network=True))
        recipes = _embedded(root) or [_scraped(root)]
    # Each site's scraper fails in its own way on a page that it does not expect.
    except Exception as error:
        raise RecipeError(
            f"{place}: no schema.org Recipe found in this page; save the recipe's own page, whole, as HTML"
        ) from error
    return (attempt(place, recipe.draft) for recipe in recipes)


def _embedded(root: etree._Element) -> list[RecipeNode]:
    """Of the recipes with one name the first, since two of a site's plug-ins may each describe it."""
    documents = []
    for script in root.iter("script"):
        if (script.get("type") or "").lower().startswith("application/ld+json"):
            # The scrapers mend what is not quite JSON.
            with suppress(ValueError):
                documents.append(json.loads(script.text or "", strict=False))
    by_name: dict[str, RecipeNode] = {}
    for recipe in recipe_nodes(documents):
        if recipe.has_ingredients:
            by_name.setdefault(str(recipe.node.get("name")), recipe)
    return list(by_name.values())


def _scraped(root: etree._Element) -> RecipeNode:
    from recipe_scrapers import scrape_html

    # The scrapers' own parser takes minutes over unclosed tags, which lxml has closed.
    page = etree.tostring(root, method="html", encoding="unicode")
    scraper = scrape_html(page, str(root.xpath(_ADDRESS)) or "https://page.invalid", supported_only=False)
    recipe = RecipeNode(scraper.schema.data, {}, Counter())
    if recipe.has_ingredients:
        return recipe
    found = {"name": scraper.title(), "recipeIngredient": scraper.ingredients()}
    return recipe._replace(node=recipe.node | found | {"recipeInstructions": scraper.instructions_list()})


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
        "alternateName": list(draft.other_names),
        "recipeCategory": linker.recipe(draft).kind,
        "recipeCuisine": draft.cuisine,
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


def _unprefixed(node: Node) -> Node:
    return {_PREFIX.sub("", key): item for key, item in node.items()}


def _content(node: Node) -> object:
    if "PropertyValue" in _types(node) or "QuantitativeValue" in _types(node):
        return compose_line(*(str(node.get(name) or "") for name in ("value", "unitText", "name")))
    if isinstance(amount := node.get("amount"), str | int | float):
        return compose_line(str(amount), str(node.get("unit") or ""), str(node.get("name") or ""))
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
