import json
from pathlib import Path

import pytest

from cbr import Query
from softchef import Chef
from softchef.users import with_limits


def test_lists_are_stored_under_the_ontology_s_names(softchef):
    Path("pantry.txt").write_text("gin\nLimes\n")
    softchef(
        "user",
        "add",
        "Ana",
        "--diet",
        "Vegan, nuts",
        "--have",
        "pantry.txt",
        "--have",
        "rum",
        "--like",
        "mint",
    )
    softchef("user", "add", "ana", "--dislike", "leeks", "--swap", "butter=olive oil", "--swap", "gin==vodka")
    assert softchef("user", "remove", "ANA", "--have", "lime", "--diet", "vegan").stdout.splitlines() == [
        "user: Ana",
        "diets: nut-free",
        "pantry: Gin; Rum",
        "likes: Mint",
        "dislikes: Leek",
        "swaps: Butter=Olive oil; Gin==Vodka",
    ]
    assert softchef("user", "list").stdout == "Ana\n"


def history(softchef):
    return [
        line.split("\t")[1:] for line in softchef("user", "show", "ana").stdout.splitlines() if "\t" in line
    ]


def test_recipes_are_rated_by_number_title_or_file(softchef):
    softchef("user", "add", "ana")
    Path("Pink Gin.cook").write_text("Pour @gin.")
    softchef("user", "rate", "ana", "monday soup", "2", "--library", "book.jsonl")
    softchef("library", "import", "book.jsonl")
    assert softchef("user", "rate", "ana", "negroni", "5").stdout == "ana rated Negroni 5 of 5\n"
    softchef("user", "rate", "ana", "Pink Gin.cook", "3")
    softchef("user", "rate", "ana", "1", "4")
    softchef("user", "cooked", "ana", "Harbour Light", "pink gin")
    assert history(softchef) == [
        ["5", "Negroni"],
        ["4", "Monday Soup"],
        ["-", "Harbour Light"],
        ["3", "Pink Gin"],
    ]
    assert "no recipe's number or title" in softchef("user", "rate", "ana", "Nothing", "5", status=2).stderr
    assert "holds 2 recipes" in softchef("user", "rate", "ana", "book.jsonl", "5", status=2).stderr
    softchef("user", "forget", "ana", "1", "Negroni")
    assert history(softchef) == [["-", "Harbour Light"], ["3", "Pink Gin"]]


def test_an_exported_user_comes_back_whole(softchef):
    softchef("user", "add", "ana", "--diet", "vegan", "--have", "gin", "--swap", "gin==vodka")
    softchef("user", "cooked", "ana", "book.jsonl")
    softchef("user", "rate", "ana", "Negroni", "5")
    lists, cooked = softchef("user", "add", "ana").stdout, history(softchef)
    Path("ana.json").write_text(softchef("user", "export").stdout)
    softchef("user", "delete", "ana")
    assert softchef("user", "list").stdout == ""
    for _ in range(2):
        softchef("user", "import", "ana.json")
        assert (softchef("user", "add", "ana").stdout, history(softchef)) == (lists, cooked)


@pytest.mark.parametrize(
    ("user", "message"),
    [
        ({"name": "bo", "diets": ["keto"]}, "user 2: unknown diet 'keto'"),
        ({"name": "bo", "diet": ["vegan"]}, "'diet' is no field"),
        ({"name": "bo", "pantry": "gin"}, "give a list of strings"),
        ({"name": "bo", "history": [{"ingredients": ["gin"], "stars": 9}]}, "from 1 to 5"),
        ({"diets": []}, '"name"'),
    ],
)
def test_a_faulty_file_of_users_imports_no_one(softchef, user, message):
    Path("users.json").write_text(json.dumps({"version": 1, "users": [{"name": "ana"}, user]}))
    assert message in softchef("user", "import", "users.json", status=2).stderr
    assert softchef("user", "list").stdout == ""


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["add", "ana", "--diet", "keto"], "choose among: vegan"),
        (["add", "ana", "--like", "lime", "--have", "gn"], "Gin"),
        (["add", "ana", "--swap", "gin"], "butter=olive oil"),
        (["add", " "], "cannot be a user's name"),
        (["rate", "ana", "Negroni", "6"], "STARS"),
        (["rate", "ana", "Negroni", "5"], "there is no user 'ana'"),
        (["cooked", "ana", "Negroni"], "there is no user 'ana'"),
        (["show", "ana"], "there is no user 'ana'"),
        (["delete", "ana"], "there is no user 'ana'"),
    ],
)
def test_a_mistake_is_named_and_stores_nothing(softchef, arguments, message):
    assert message in softchef("user", *arguments, status=2).stderr
    assert softchef("user", "list").stdout == ""


def test_a_diet_of_one_s_own_is_stored_and_never_passed_over(softchef):
    Path("diets.toml").write_text('[no-leeks]\nrules_out = ["leek"]\n')
    own, ask = ("--ontology", "diets.toml"), ("ask", "--want", "leek", "--user", "ana")
    softchef("user", "add", "ana", "--diet", "no-leeks", *own)
    Path("ana.json").write_text(softchef("user", "export").stdout)
    softchef("user", "delete", "ana")
    softchef("user", "import", "ana.json", *own)
    softchef(*ask, *own, status=3)
    assert "unknown diet 'no-leeks'" in softchef(*ask, status=2).stderr


def test_a_stored_pantry_keeps_its_claims(softchef):
    softchef("user", "add", "ana", "--have", "gluten-free spaghetti, olive oil")
    chef = Chef()
    query = with_limits(Query(), chef.users.named("ana"), True, chef.ontology)
    assert query.have == ("gluten-free spaghetti", "Olive oil")
    said = softchef("user", "remove", "ana", "--have", "gluten-free spaghetti").stdout
    assert "pantry: Olive oil\n" in said
