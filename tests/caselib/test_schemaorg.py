import json
import socket

import pytest
from recipe_scrapers import scrape_html

from caselib import RecipeError, read_library, recipe_to_json

NODE = {
    "@context": "https://schema.org",
    "@type": "Recipe",
    "name": "Caf&eacute; Gimlet",
    "recipeYield": ["1 jug", "Serves 2"],
    "prepTime": "PT5M",
    "cookTime": "PT1H",
    "recipeCategory": "Party, Cocktails",
    "recipeIngredient": ['6 cl <a href="/gin">gin</a>', "2&nbsp;cl lime juice"],
    "recipeInstructions": [
        {"@type": "HowToStep", "text": "Shake."},
        {"@type": "HowToStep", "text": "Strain."},
    ],
}
READ = {
    "title": "Café Gimlet",
    "ingredients": ["6 cl gin", "2 cl lime juice"],
    "steps": ["Shake.", "Strain."],
}


def page(node, head=""):
    script = json.dumps(node, ensure_ascii=False).replace("</", "<\\/")
    return (
        f'<!DOCTYPE html><html><head>{head}<script type="application/ld+json">{script}</script></head></html>'
    )


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    """Any attempt to reach a host fails the test, and is never made."""
    attempts = []
    monkeypatch.setattr(socket, "getaddrinfo", lambda *args, **kwargs: attempts.append(args) or [])
    monkeypatch.setattr(socket.socket, "connect", lambda *args: attempts.append(args))
    yield
    assert attempts == []


@pytest.mark.parametrize(
    "document",
    [
        NODE,
        [{"@type": "WebSite", "name": "A site"}, NODE | {"@type": ["Recipe", "NewsArticle"]}],
        {"@context": "https://schema.org", "@graph": [{"@type": "Person", "name": "A cook"}, NODE]},
        {"@context": "https://schema.org", "@type": "WebPage", "mainEntity": NODE},
        NODE | {"recipeInstructions": "<p>Shake.</p>, <p>Strain.</p>"},
        NODE | {"recipeInstructions": ["Shake.", {"@type": "HowToStep", "name": "Strain."}]},
        NODE
        | {
            "recipeInstructions": {
                "@type": "HowToSection",
                "name": "Mixing",
                "itemListElement": READ["steps"],
            }
        },
        NODE
        | {
            "recipeIngredient": [
                {"@type": "PropertyValue", "value": 6, "unitText": "cl", "name": "gin"},
                "2 cl lime juice",
            ]
        },
    ],
)
@pytest.mark.parametrize("form", [json.dumps, page])
def test_each_shape_reads_the_same_alone_or_in_a_page(read, document, form):
    (recipe,) = read("saved", form(document))
    assert recipe_to_json(recipe) == READ
    assert (recipe.kind, recipe.servings, recipe.minutes) == ("drink", 2, 65)


def test_prefixes_references_and_remote_contexts_need_nothing_fetched(read):
    recipe = {
        "@type": "schema:Recipe",
        "schema:name": {"@value": "Café Gimlet"},
        "http://schema.org/recipeIngredient": {"@list": READ["ingredients"]},
        "recipeInstructions": [{"@id": "#1"}, {"@id": "#2"}],
    }
    steps = [{"@id": "#2", "text": "Strain."}, {"@id": "#1", "text": "Shake."}]
    document = {"@context": ["https://contexts.invalid/a.jsonld"], "@graph": [recipe, *steps]}
    assert recipe_to_json(read("a.jsonld", json.dumps(document))[0]) == READ


def test_a_page_in_its_declared_encoding(read):
    saved = page(NODE | {"name": "Café Gimlet"}, '<meta charset="windows-1252">').encode("cp1252")
    assert recipe_to_json(read("a.html", saved)[0]) == READ


def test_a_page_with_microdata(read):
    items = [("name", READ["title"])] + [("recipeIngredient", line) for line in READ["ingredients"]]
    items += [("recipeInstructions", step) for step in READ["steps"]]
    body = "".join(f'<p itemprop="{name}">{text}</p>' for name, text in items)
    (recipe,) = read("a.html", f'<div itemscope itemtype="https://schema.org/Recipe">{body}</div>')
    assert recipe_to_json(recipe) == READ


@pytest.mark.parametrize(
    "content",
    [
        "<html><p>News</p></html>",
        page(NODE)[:200],
        "<div>" * 5000,
        "<a " * 100_000,
        page({}, '<link rel="canonical" href="https://www.allrecipes.com/recipe/1/">'),
    ],
    ids=["no recipe", "cut short", "deep", "open tags", "known site"],
)
def test_a_page_without_a_recipe_is_an_error(read, content):
    with pytest.raises(RecipeError, match=r"a\.html: "):
        read("a.html", content)


def test_ten_sites_read_as_recipe_scrapers_reads_them(shared_data, ontology, read):
    paths = sorted((shared_data / "formats" / "jsonld").glob("*.json"))
    assert len(paths) == 10
    for path in paths:
        document = json.loads(path.read_bytes())
        scraper = scrape_html(page(document), "https://site.invalid/", supported_only=False)
        (recipe,) = read_library(path, ontology)
        assert list(read("a.html", page(document))) == [recipe]
        assert recipe.title == scraper.title()
        assert len(recipe.ingredients) == pytest.approx(len(scraper.ingredients()), abs=2)
        assert recipe.steps
        assert all(step in " ".join(scraper.instructions().split()) for step in recipe.steps)


SECTION = {"@id": "#all", "@type": "HowToSection", "itemListElement": [{"@id": "#1"}, "Strain."]}


@pytest.mark.parametrize("form", [json.dumps, page])
def test_references_are_followed_at_any_depth(read, form):
    graph = [NODE | {"recipeInstructions": {"@id": "#all"}}, SECTION, {"@id": "#1", "text": "Shake."}]
    assert [recipe_to_json(recipe) for recipe in read("a", form({"@graph": graph}))] == [READ]


@pytest.mark.parametrize(
    ("others", "message"),
    [([], "'#1', which is not in the file"), ([SECTION | {"@id": "#1"}], "referred to over 100 times")],
)
def test_a_missing_or_circular_reference_is_an_error(read, others, message):
    with pytest.raises(RecipeError, match=message):
        read("a.json", json.dumps([{"@graph": [NODE | {"recipeInstructions": SECTION}, *others]}]))


def test_a_page_gives_each_of_its_recipes_once(read):
    teaser = {"@type": "Recipe", "name": "You may also like"}
    assert read("a.html", page([teaser, NODE, NODE, NODE | {"name": "B"}])).titles == [READ["title"], "B"]
