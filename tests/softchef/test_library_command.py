import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest


def test_import_list_export_and_delete(softchef):
    assert softchef("library", "list").stdout == ""
    assert softchef("library", "import", "book.jsonl").stdout == "2 added, 0 there already\n"
    assert softchef("library", "import", "book.jsonl").stdout == "0 added, 2 there already\n"
    assert softchef("library", "list").stdout == "1\tdrink\tHarbour Light\n2\tsoup\tMonday Soup\n"
    assert (
        softchef("library", "list", "--kind", "Soups").stdout == softchef("library", "list", "monday").stdout
    )
    listed = softchef("library", "list", "light", "--format", "json").stdout
    assert json.loads(listed) == [{"number": 1, "kind": "drink", "title": "Harbour Light"}]
    assert "@leeks{2}" in softchef("library", "export", "monday soup", "--to", "cooklang").stdout
    Path("copy.jsonl").write_text(softchef("library", "export").stdout)
    assert softchef("library", "delete", "1").stdout == "1 deleted\n"
    assert softchef("library", "import", "copy.jsonl").stdout == "1 added, 1 there already\n"
    assert softchef("library", "delete", "--source", "book.jsonl").stdout == "1 deleted\n"
    assert softchef("library", "list").stdout == "3\tdrink\tHarbour Light\n"
    assert softchef("library", "delete", "--all").stdout == "1 deleted\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["delete"], "--all"),
        (["delete", "1", "--all"], "--all"),
        (["delete", "1", "Tuesday Soup"], "no imported recipe is 'Tuesday Soup'"),
        (["delete", "--source", "book"], "no recipe was imported from book"),
        (["import", "more.cook", "none.xml"], "none.xml: No such file"),
        (["list", "--kind", "drnk"], "choose among: drink"),
        (["name", "zorblax", "cumn"], "Cumin"),
        (["unname", "zorblax"], "not one of your names"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(softchef, arguments, message):
    Path("more.cook").write_text("Pour @gin.")
    softchef("library", "import", "book.jsonl")
    before = Path("home/store.sqlite").read_bytes()
    assert message in softchef("library", *arguments, status=2).stderr
    assert Path("home/store.sqlite").read_bytes() == before


def test_check_lists_what_is_unlinked_until_it_is_named(softchef):
    assert softchef("library", "check", "book.jsonl").stdout == "1\tzorblax\t1 tsp zorblax\n"
    softchef("library", "import", "book.jsonl")
    assert "7 of 8 lines link" in softchef("library", "check").stderr
    assert softchef("library", "name", "zorblax", "cumin").stdout == "zorblax means Cumin\n"
    assert (softchef("library", "check").stdout, softchef("library", "names").stdout) == (
        "",
        "zorblax\tCumin\n",
    )
    softchef("library", "unname", "zorblax")
    assert "zorblax" in softchef("library", "check", "--library", "book.jsonl").stdout


def test_a_newer_store_is_refused_untouched(softchef):
    softchef("library", "import", "book.jsonl")
    with closing(sqlite3.connect("home/store.sqlite")) as connection:
        connection.execute("PRAGMA user_version = 1000")
    before = Path("home/store.sqlite").read_bytes()
    for arguments in (
        ["library", "import", "book.jsonl"],
        ["user", "rate", "ana", "1", "5"],
        ["user", "list"],
    ):
        assert "upgrade softchef" in softchef(*arguments, status=2).stderr
    assert Path("home/store.sqlite").read_bytes() == before


def test_the_bundled_recipes_are_searched_by_title_food_and_cuisine(softchef):
    def titles(*words):
        return [
            row["title"] for row in json.loads(softchef("library", "list", *words, "--format", "json").stdout)
        ]

    assert softchef("library", "list", "negroni").stdout.startswith("-\tdrink\tNegroni\n")
    assert titles("lasagna")[0] == "Lasagne"
    assert {"Gimlet", "Gin and Tonic"} <= set(titles("gin", "lime"))
    assert "Thai Green Curry" in titles("thai", "chicken") == titles("thai", "chicken", "--cuisine", "asian")
    assert titles("negroni", "--kind", "soup") == titles("zorblax") == []
    assert len(titles("--all")) > 800


def test_a_recipe_is_shown_in_a_form_that_is_read_back(softchef, tmp_path):
    shown = softchef("library", "show", "houmous").stdout
    (tmp_path / "a.txt").write_text(shown, encoding="utf-8")
    whole = json.loads(softchef("library", "show", "Hummus", "--format", "json").stdout)
    again = json.loads(softchef("convert", "a.txt", "--to", "jsonl").stdout)
    assert {**again, "id": whole["id"]} == whole
    softchef("library", "import", "a.txt")
    assert softchef("library", "show", "1").stdout == shown
    assert "did you mean 'Negroni'" in softchef("library", "show", "Negronni", status=2).stderr


def test_a_declaration_lets_a_line_pass_until_it_is_taken_back(softchef):
    recipe = {"title": "Fry", "ingredients": ["1 Zorb onion", "1 tbsp goo"], "steps": ["Fry it all."]}
    Path("fry.jsonl").write_text(json.dumps(recipe))

    def unknown():
        return [row.split("\t")[1] for row in softchef("library", "check", "fry.jsonl").stdout.splitlines()]

    assert unknown() == ["zorb", "goo"]
    assert softchef("library", "declare", "Zorb", "--harmless").stdout == "Zorb is harmless\n"
    assert (
        softchef("library", "declare", "goo", "--holds", "peanuts,salt").stdout == "goo holds Peanut, Salt\n"
    )
    assert unknown() == []
    ask = ("ask", "--library", "fry.jsonl", "--want", "goo", "--diet")
    assert "1 Zorb onion" in softchef(*ask, "vegan").stdout
    softchef(*ask, "nut-free", status=3)
    softchef("library", "declare", "walnut oil", "--harmless", status=2)
    softchef("library", "unname", "zorb")
    assert unknown() == ["zorb"]


def test_plain_words_are_shown_as_they_were_understood(softchef):
    asked = softchef("ask", "a drink with fresh mint, no rum")
    assert "understood: --want mint --avoid rum --kind drink" in asked.stderr
    assert asked.stdout == softchef("ask", "--want", "fresh mint", "--avoid", "rum", "--kind", "drink").stdout
