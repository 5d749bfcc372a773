import json
import socket

import pytest
from recipe_scrapers import scrape_html

from caselib import RecipeError, read_library, recipe_to_json
from caselib.formats import gather_files, read_drafts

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


def tagged(**by_language):
    return [{"@language": language, "@value": text} for language, text in by_language.items()]


@pytest.mark.parametrize(
    ("item", "line"),
    [
        ({"value": "1/2", "unitCode": "G21"}, "1/2 cup milk"),
        ({"value": {"@type": "QuantitativeValue", "value": 2, "unitCode": "G24"}}, "2 tbsp milk"),
        ({"value": {"@type": "QuantitativeValue", "value": 2}, "unitText": "dl"}, "2 dl milk"),
        ({"minValue": 50, "maxValue": 60, "unitCode": "MLT"}, "50-60 ml milk"),
        ({"@type": "HowToSupply", "requiredQuantity": {"value": 1, "unitCode": "LTR"}}, "1 l milk"),
        ({"value": 1, "unitText": "cup", "name": tagged(fr="lait", en="milk")}, "1 cup milk"),
    ],
)
def test_an_ingredient_in_parts_keeps_its_amount(read, item, line):
    node = NODE | {"recipeIngredient": [{"@type": "PropertyValue", "name": "milk"} | item]}
    assert recipe_to_json(read("a.json", json.dumps(node))[0])["ingredients"] == [line]


def test_an_unknown_unit_code_is_not_dropped(read):
    with pytest.raises(RecipeError, match="unitCode 'X99'"):
        read(
            "a.json", json.dumps(NODE | {"recipeIngredient": {"name": "gin", "value": 1, "unitCode": "X99"}})
        )


@pytest.mark.parametrize(
    "changes",
    [
        {"recipeInstructions": [{"position": 10, "text": "Strain."}, {"position": "9", "text": "Shake."}]},
        {"recipeInstructions": [{"@id": "#b", "@type": "HowToStep"}, {"@id": "#a", "@type": "HowToStep"}]},
        {"recipeInstructions": ["#a", "#b"]},
        {"recipeInstructions": [{"text": tagged(de="Los.", en=step)} for step in READ["steps"]]},
        {"name": tagged(fr="Gimlet au café", en="Café Gimlet")},
        {"name": {"fr": "Gimlet au café", "en": "Café Gimlet"}},
        {"recipeIngredient": [each for line in READ["ingredients"] for each in tagged(en=line, fr="sel")]},
        {"recipeYield": {"@type": "QuantitativeValue", "minValue": 2, "maxValue": 3, "unitText": "servings"}},
    ],
)
def test_positions_ids_and_languages(read, changes):
    steps = [{"@id": "#a", "position": 1, "text": "Shake."}, {"@id": "#b", "position": 2, "text": "Strain."}]
    (recipe,) = read("a.json", json.dumps({"@graph": [NODE | changes, *steps]}))
    assert (recipe_to_json(recipe), recipe.servings) == (READ, 2)
    assert recipe.other_names == (("Gimlet au café",) if "name" in changes else ())


SCRIPT = page(NODE).partition("<head>")[2].partition("</head>")[0]


@pytest.mark.parametrize(
    "content",
    [
        page(NODE, f"<style>{'a{}' * 4_000_000}</style>"),
        "<html>" + "<div>" * 5000 + SCRIPT,
        f"<html><body></body></html>{SCRIPT}",
        page(NODE).replace('json">', 'json">//<![CDATA[\n').replace("</script>", "\n//]]></script>"),
        page(NODE).replace('json">', 'json">/*<![CDATA[*/').replace("</script>", ";/*]]>*/</script>"),
    ],
    ids=["12 MB of style", "deep", "after the end", "CDATA", "CDATA in comments"],
)
def test_a_recipe_is_found_in_an_untidy_page(read, content):
    assert recipe_to_json(read("a.html", content)[0]) == READ


@pytest.mark.parametrize(
    ("marked", "heading", "lines"),
    [
        (["2 tbsp oil"], "<h2>Ingredients</h2>", ["2 tbsp oil", "200 g pasta", "100 g prawns"]),
        (["Pasta"], "", ["2 tbsp olive oil", "200 g pasta", "100 g prawns"]),
        (["2 tbsp oil"], "<h2>Our next recipe</h2>", ["2 tbsp oil"]),
    ],
)
def test_a_list_that_the_page_outruns_is_completed(read, marked, heading, lines):
    shown = (
        f"{heading}<ul><li>2 tbsp olive oil<li>▢ <span>200</span><span>g</span> pasta<li>100 g prawns</ul>"
    )
    (recipe,) = read("a.html", page(NODE | {"recipeIngredient": marked}) + shown)
    assert recipe_to_json(recipe)["ingredients"] == lines


def test_a_list_that_the_steps_outrun_is_refused(read):
    steps = ["Dip the chicken in flour, egg and breadcrumbs.", "Fry in butter, and serve with the dressing."]
    node = NODE | {"recipeIngredient": ["2 tbsp oil", "1 tbsp vinegar"], "recipeInstructions": steps}
    with pytest.raises(RecipeError, match=r"use chicken, flour.* only a part of the recipe"):
        read("a.html", page(node))


def test_a_page_with_no_markup_is_read_by_its_headings(read):
    (recipe,) = read(
        "a.html",
        "<html><nav><a>Ingredients</a></nav><h1>Café Gimlet</h1><p>Serves 2</p><div><h2>Ingredients</h2>"
        "<p>Scale</p><ul><li>6 cl gin<li>2 cl lime juice</ul><h2>Method</h2><ol><li>Shake.<li>Strain.</ol>"
        "<p>Share this with a friend.</p></div><p>1 comment</p>",
    )
    assert (recipe_to_json(recipe), recipe.servings) == (READ, 2)


def test_real_pages_give_the_lines_and_steps_that_they_show(shared_data):
    def letters(texts):
        return "".join(filter(str.isalpha, "".join(texts).lower()))

    folder = shared_data / "pages"
    for expected in map(json.loads, (folder / "expected.jsonl").read_text("utf-8").splitlines()):
        (draft,), _ = read_drafts(gather_files(folder / expected["file"]))
        assert letters(line.text for line in draft.lines if not line.text.isupper()) == letters(
            line for line in expected["ingredients"] if not line.isupper()
        ), expected["file"]
        # The expected steps include the names of sections.
        long_steps = [step for step in expected["instructions_list"] if len(step.split()) > 6]
        assert all(letters([step]) in letters(draft.steps) for step in long_steps), expected["file"]
