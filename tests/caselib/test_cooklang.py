from fractions import Fraction

import pytest
import yaml

from caselib import RecipeError, read_library, write_recipes
from caselib.formats.cooksyntax import Mark, parse_cooklang

PANCAKES = """---
title: 1984 Pancakes
servings: 2-3
prep time: 10 min
cook time: 1h
tags: [quick, Desserts]
---
> From an old notebook,
with @nothing{} to buy.

== Batter ==
Whisk @eggs{2%items}(beaten) with @whole milk{0,25%l} -- or @oat milk{}
-- a comment inside the step
and @flour{=1 1/2%cups} [- or @rice flour{} -]in a #large bowl{}.

Rest the @&flour{} for ~{30%minutes}, add @?salt{to taste} and write to cook@example.org \\@ home.
"""


def test_a_recipe_with_metadata_notes_sections_and_comments(read):
    (recipe,) = read("a.cook", PANCAKES)
    assert (recipe.title, recipe.kind, recipe.servings, recipe.minutes) == ("1984 Pancakes", "dessert", 2, 70)
    assert [(line.text, line.quantity, line.unit) for line in recipe.ingredients] == [
        ("2 eggs, beaten", 2, ""),
        ("0,25 l whole milk", 0.25, "l"),
        ("1 1/2 cups flour (fixed amount)", 1.5, "cup"),
        ("salt, to taste (optional)", None, ""),
    ]
    assert recipe.steps == (
        "Whisk eggs with whole milk and flour in a large bowl.",
        "Rest the flour for 30 minutes, add salt and write to cook@example.org @ home.",
    )


def test_windows_line_ends_and_a_byte_order_mark_change_nothing(read):
    assert list(read("a.cook", "\ufeff" + PANCAKES.replace("\n", "\r\n"))) == list(read("a.cook", PANCAKES))


def test_recipes_in_one_stream_are_told_apart_even_with_trailing_spaces(read):
    found = read("a.cook", f"{PANCAKES}\n---\ntitle: Air\n---\n\n{PANCAKES}".replace("\n", " \n"))
    assert [len(recipe.ingredients) for recipe in found] == [4, 4]
    assert "a.cook, line 18: 'Air' has no ingredients" in found.problems[0]


def test_the_title_is_the_file_s_name_unless_metadata_gives_one(read):
    assert read("Pink Gin.cook", "Pour @gin.")[0].title == "Pink Gin"
    assert read("a.cook", ">> Title: Gin: Pink\nPour @gin.")[0].title == "Gin: Pink"
    assert read("a.cook", "---\ntitle: Gin: Pink\n---\nPour @gin.")[0].title == "Gin: Pink"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Pour @dry gin{4%c", "brace .* is not closed"),
        ("Pour @gin{4%cl and @tonic{}", "brace .* is not closed"),
        ("Pour @gin [- and @tonic", "comment .* is not closed"),
        ("---\ntitle: Gin\nPour @gin.", "front matter is not closed"),
        ("---\na: " + "[" * 700 + "\n---\n@gin", "nested too deeply"),
        ("Just words.", "has no ingredients"),
    ],
    ids=lambda value: value[:15],
)
def test_a_damaged_recipe_is_never_half_read(read, text, message):
    with pytest.raises(RecipeError, match=rf"a\.cook, line 1: .*{message}"):
        read("a.cook", text)


def test_foods_are_marked_where_the_steps_name_them_and_listed_if_they_do_not(read, ontology):
    source = (
        '{"title": "Gin & It", "kind": "drink", "steps": ["Stir the vermouth & gin @ once -- gently."],'
        '"ingredients": ["1 1/2 oz gin, chilled", "2 cl vermouth", "1 (2 oz) can olives"]}'
    )
    assert "".join(write_recipes(read("a.json", source), "cooklang", ontology)) == (
        "---\ntitle: Gin & It\nkind: drink\ningredient order: 3 2 1\n---\n\n"
        "= Ingredients\n\n@olives{1%(2 oz) can}\n\n= Method\n\n"
        "Stir the @vermouth{2%cl} & @gin{1 1/2%oz}(chilled) \\@ once -\\- gently.\n"
    )


def canonical_form(item):
    if not isinstance(item, Mark):
        return {"type": "text", "value": item}
    kind, default = {"@": ("ingredient", "some"), "#": ("cookware", 1), "~": ("timer", "")}[item.sigil]
    quantity = item.quantity or default
    if item.quantity[:1].isdigit() and not item.quantity.startswith("0") and item.quantity[-1].isdigit():
        quantity = float(Fraction(item.quantity.replace(" ", "")))
    return {"type": kind, "name": item.name, "quantity": quantity, "units": item.unit}


def test_the_canonical_tests(shared_data):
    tests = yaml.safe_load((shared_data / "formats" / "cooklang" / "canonical_tests.yaml").read_bytes())[
        "tests"
    ]
    assert len(tests) == 60
    for name, test in tests.items():
        metadata, steps = parse_cooklang(test["source"])
        expected = [
            [item if item["type"] == "text" else {"units": ""} | item for item in step]
            for step in test["result"]["steps"]
        ]
        assert [list(map(canonical_form, step.items)) for step in steps] == expected, name
        assert metadata == test["result"]["metadata"], name


def test_the_specification_s_examples(shared_data, ontology):
    folder = shared_data / "formats" / "cooklang" / "spec"
    recipes = read_library(folder, ontology)
    assert (len(recipes), recipes.problems) == (4, [])
    for recipe in recipes:
        assert len(recipe.ingredients) == (folder / f"{recipe.title}.cook").read_text("utf-8").count("@")
    assert [(line.quantity, line.unit) for line in recipes[0].ingredients[2:4]] == [(3, "tsp"), (1.5, "cup")]


@pytest.mark.parametrize("time", ["time:\n  prep: 10 min\n  cook: 1 h", "time.prep: 10\ntime.cook: 60"])
def test_the_parts_of_the_time_add_up(read, time):
    assert read("a.cook", f"---\n{time}\n---\nBoil the @rice.")[0].minutes == 70
