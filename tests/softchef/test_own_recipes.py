"""`softchef ask` over a person's own files, imported recipes and stored users."""

import gzip
import json
from pathlib import Path

import pytest

from generation import Written
from softchef import Chef
from tests.softchef.conftest import RECIPES


def ask(softchef, *arguments):
    return json.loads(softchef("ask", *arguments, "--steps", "edited", "--format", "json").stdout)


def foods(recipe):
    return {line["food"] for line in recipe["foods"]}


@pytest.mark.parametrize(
    "name", ["a.ccc", "a.jsonld", "a.cooklang", "a.html", "a.csv", "a.jsonl.gz", "folder"]
)
def test_ask_adapts_a_recipe_from_each_format(softchef, name):
    def converted(to):
        return softchef("convert", "book.jsonl", "--to", to).stdout

    if name == "folder":
        softchef("convert", "book.jsonl", "--to", "cooklang", "--out", name)
    elif name == "a.jsonl.gz":
        Path(name).write_bytes(gzip.compress(Path("book.jsonl").read_bytes()))
    elif name == "a.html":
        Path(name).write_text(
            f'<html><script type="application/ld+json">{converted("jsonld")}</script></html>'
        )
    elif name == "a.csv":
        rows = [
            f"{each['title']};{'|'.join(each['ingredients'])};{'|'.join(each['steps'])}" for each in RECIPES
        ]
        Path(name).write_text("\n".join(["Title;Ingredients;Steps", *rows]))
    else:
        Path(name).write_text(converted(name.removeprefix("a.")))
    recipe = ask(softchef, "--want", "vodka", "--avoid", "gin", "--kind", "drink", "--library", name)
    assert "Harbour Light" in recipe["title"]
    assert {"Vodka", "Honey"} <= foods(recipe)
    assert recipe["steps"][0].startswith("Shake the vodka")


def test_imported_recipes_join_the_bundled_ones_until_they_are_deleted(softchef):
    softchef("library", "import", "book.jsonl")
    assert ask(softchef, "--want", "leek", "--want", "parsnip")["title"] == "Monday Soup"
    assert ask(softchef, "--want", "gin", "--want", "Campari")["title"] == "Negroni"
    softchef("library", "delete", "Monday Soup")
    assert "Monday" not in ask(softchef, "--want", "leek", "--want", "parsnip")["title"]


def test_an_unlinked_line_meets_no_want_but_its_words_count_against_an_avoid(softchef):
    lines = ["4 cl gin", "1 dash lemon zorblax", "6 ice cubes"]
    Path("odd.jsonl").write_text(json.dumps({"title": "Odd One", "ingredients": lines, "steps": ["Stir."]}))
    assert "lemon zorblax" in softchef("library", "check", "odd.jsonl").stdout
    for wish, is_wrong in (
        ("--avoid", lambda recipe: "lemon" in str(recipe["ingredients"]).lower()),
        ("--want", lambda recipe: "Lemon" not in foods(recipe)),
    ):
        result = softchef("ask", wish, "lemon", "--library", "odd.jsonl", "--format", "json", status=None)
        assert result.exit_code == 3 or not is_wrong(json.loads(result.stdout))


def test_a_name_of_one_s_own_works_in_recipes_and_in_queries(softchef):
    softchef("library", "import", "book.jsonl")
    softchef("library", "name", "zorblax", "saffron")
    for name in ("saffron", "zorblax"):
        assert ask(softchef, "--want", name, "--want", "leek")["title"] == "Monday Soup"


def test_a_user_s_stored_diet_and_pantry_hold(softchef):
    softchef("user", "add", "ana", "--diet", "vegan")
    recipe = ask(softchef, "--want", "gin", "--library", "book.jsonl", "--user", "Ana")
    assert "Honey" not in foods(recipe)
    softchef("user", "add", "ana", "--have", "vodka, orange juice")
    assert ask(softchef, "--kind", "drink", "--user", "ana")["title"] == "Screwdriver"
    assert ask(softchef, "--have", "gin, tonic water, lime", "--user", "ana")["title"] == "Gin and Tonic"


def test_the_writer_gets_a_user_s_stored_history(softchef):
    class Recorder:
        def write(self, request):
            self.history = [recipe.title for recipe in request.history]
            return Written((), "edited")

    softchef("user", "add", "ana")
    softchef("user", "cooked", "ana", "book.jsonl")
    softchef("user", "rate", "ana", "Negroni", "5")
    writer = Recorder()
    Chef(writer=writer).ask(want="gin", user="ana")
    assert writer.history == ["Harbour Light", "Monday Soup", "Negroni"]
