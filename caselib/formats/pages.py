"""Saved web pages, and the HTML that CopyMeThat and Recipe Keeper export. Nothing is ever fetched.

A site's own reader in recipe-scrapers goes first, then the page's JSON-LD or microdata, and then its visible
text. Sites often mark up only a part of a recipe, so what is read is held against the page and the steps.
"""

import json
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from lxml import etree

from caselib.draft import Draft, Problem, attempt
from caselib.files import FILES
from caselib.formats.records import draft_from_record
from caselib.formats.schemaorg import Node, RecipeNode, recipe_nodes
from caselib.formats.visible import completed, lines_of, visible_recipe, words_of

if TYPE_CHECKING:
    from recipe_scrapers import AbstractScraper

MAX_PAGE_BYTES = 2**26

#: Styles and pictures that a browser has saved inside the page are most of its size, and none of its recipe.
#: A parser may also stop at the end tags, after which some sites put their scripts.
_NEEDLESS = re.compile(
    r"<style\b.*?(?:</style\s*>|\Z)|;base64,[\w+/=]{200,}|</(?:html|body)\s*>", re.DOTALL | re.IGNORECASE
)
#: Found in the text, since a parser gives up on a page that is nested too deeply.
_JSON_LD = re.compile(
    r"<script\b[^<>]{0,999}application/ld(?:\+|&#x2b;|&#43;)json[^<>]*>(.*?)(?:</script|\Z)",
    re.DOTALL | re.IGNORECASE,
)
_BEFORE_JSON = re.compile(r"(?:\s|/\*|\*/|//|<!--|<!\[CDATA\[)*")
_OWN_ADDRESS = "//link[@rel='canonical']/@href | //meta[@property='og:url']/@content | //base/@href"
_HOST = re.compile(r"https?://(?:www\.)?([\w.-]+)")
#: For each program, where its recipes are, and the paths to their fields.
_EXPORTS = {
    "//div[@class='recipe'][*[@id='recipeIngredients']]": {
        "title": "*[@id='name']",
        "ingredients": "*[@id='recipeIngredients']",
        "steps": "*[@id='recipeInstructions']/*[not(contains(@class, 'subheader'))]",
        "servings": ".//*[@id='recipeYield']",
        "tags": ".//*[@class='recipeCategory']",
    },
    "//div[@class='recipe-details'][.//*[@itemprop='recipeIngredients']]": {
        "title": ".//*[@itemprop='name']",
        "ingredients": ".//*[@itemprop='recipeIngredients']",
        "steps": ".//*[@itemprop='recipeDirections']",
        "servings": ".//*[@itemprop='recipeYield']",
        "prep": ".//*[@itemprop='prepTime']",
        "cook": ".//*[@itemprop='cookTime']",
        "tags": ".//*[@itemprop='recipeCourse' or @itemprop='recipeCategory']",
    },
}


def read_page(data: bytes, place: str) -> Iterator[Draft | Problem]:
    from w3lib.encoding import html_to_unicode

    FILES.check_size(len(data), place, MAX_PAGE_BYTES)
    page = _NEEDLESS.sub("", html_to_unicode(None, data)[1])
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, huge_tree=True)
    root = etree.fromstring(f"{page}<p></p>".encode(errors="replace"), parser)
    for path, fields in _EXPORTS.items():
        if exported := _found(root, path):
            return (attempt(f"{place}, line {each.sourceline}", _exported, each, fields) for each in exported)
    recipes = _with_the_site_s_reader(_embedded(page), root, page)
    if len(recipes) > 1:
        return (attempt(place, recipe.draft) for recipe in recipes)
    return iter(
        [attempt(place, lambda: completed(recipes[0].draft() if recipes else visible_recipe(root), root))]
    )


def _found(element: etree._Element, path: str) -> list[Any]:
    found = element.xpath(path)
    return found if isinstance(found, list) else []


def _exported(recipe: etree._Element, fields: dict[str, str]) -> Draft:
    for heading in _found(recipe, ".//*[@class='recipeIngredient_subheader']"):
        heading.text = f"{(heading.text or '').strip().rstrip(':')}:"
    texts = {
        field: [line for each in _found(recipe, path) for line in lines_of(each) or [each.get("content", "")]]
        for field, path in fields.items()
    }
    lists = ("ingredients", "steps", "tags")
    return draft_from_record(
        {field: lines if field in lists else " ".join(lines) for field, lines in texts.items()}
    )


def _embedded(page: str) -> list[RecipeNode]:
    """Of the recipes with one name the fullest, since two of a site's plug-ins may each describe it."""
    documents = []
    for script in _JSON_LD.findall(page):
        start = _BEFORE_JSON.match(script)
        # The scrapers mend what is not quite JSON.
        with suppress(ValueError, RecursionError):
            documents.append(
                json.JSONDecoder(strict=False).raw_decode(script, start.end() if start else 0)[0]
            )
    by_name: dict[str, list[RecipeNode]] = {}
    for recipe in recipe_nodes(documents):
        if recipe.has_ingredients:
            by_name.setdefault(str(recipe.node.get("name")), []).append(recipe)
    return [max(same, key=lambda recipe: len(recipe.lines)) for same in by_name.values()]


def _with_the_site_s_reader(recipes: list[RecipeNode], root: etree._Element, page: str) -> list[RecipeNode]:
    from recipe_scrapers import SCRAPERS, scrape_html

    # It warns of each field that a site does not give.
    warnings.filterwarnings("ignore", module="recipe_scrapers")
    stated = [*_found(root, _OWN_ADDRESS), *re.findall(r"<!-- saved from url=\S+|\burl: \S+", page[:2000])]
    hosts = _HOST.findall(" ".join(stated))
    # A page that does not give its address links most to its own site.
    hosts = hosts or [
        host for host, _ in Counter(_HOST.findall(page.replace("schema.org", " "))).most_common(1)
    ]
    host = next((host for host in hosts if host in SCRAPERS), None)
    if recipes and not host:
        return recipes
    try:
        # The scrapers' own parser takes minutes over unclosed tags, which lxml has closed.
        closed = etree.tostring(root, method="html", encoding="unicode")
        scraper = scrape_html(closed, f"https://{host or 'page.invalid'}/", supported_only=False)
    # Each site's reader fails in its own way on a page that it does not expect.
    except Exception:
        return recipes
    title = _asked(scraper, "title")
    named = [recipe for recipe in recipes if recipe.node.get("name") == title]
    marked = next(iter(named or recipes), RecipeNode(scraper.schema.data, {}, Counter()))
    read = marked._replace(node=marked.node | _own_reading(scraper, marked))
    return [read if recipe is marked else recipe for recipe in recipes] or [read] * read.has_ingredients


def _own_reading(scraper: "AbstractScraper", marked: RecipeNode) -> Node:
    """What the site's reader finds that the markup lacks or gives otherwise."""
    found = {
        name: _asked(scraper, method)
        for name, method in (
            ("recipeYield", "yields"),
            ("totalTime", "total_time"),
            ("recipeCategory", "category"),
            ("recipeCuisine", "cuisine"),
        )
        if not marked.node.get(name)
    }
    title, lines, steps = (_asked(scraper, method) for method in ("title", "ingredients", "instructions"))
    if title != _asked(scraper.schema, "title") or not marked.node.get("name"):
        found["name"] = title
    if lines and lines != _asked(scraper.schema, "ingredients"):
        # Some readers run an amount and its food together.
        spelt = {"".join(line.split()): line for line in marked.lines}
        lines = [spelt.get("".join(line.split()), line) for line in lines]
        ours, theirs = words_of(marked.lines), words_of(lines)
        # A reader that is older than the site's layout finds only a part of the list.
        if len(ours - theirs) <= 2 * len(theirs - ours) + 1:
            found["recipeIngredient"] = lines
    if steps and steps != _asked(scraper.schema, "instructions"):
        is_whole = 2 * len(words_of([steps])) >= len(words_of(marked.steps))
        found["recipeInstructions"] = steps if is_whole else None
    return {name: value for name, value in found.items() if value}


def _asked(reader: object, method: str) -> Any:
    with suppress(Exception):
        return getattr(reader, method)()
    return None
