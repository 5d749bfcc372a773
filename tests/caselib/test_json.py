import gzip
import json

import pytest

from caselib import RecipeError, read_library, recipe_from_json, recipe_to_json

GIMLET = {"title": "Gimlet", "ingredients": ["6 cl gin", "2 cl lime juice"], "steps": ["Shake.", "Strain."]}
TOAST = {"title": "Crème Toast", "ingredients": ["1 slice of bread"], "steps": ["Toast it."]}
LINES = "".join(json.dumps(recipe, ensure_ascii=False) + "\n" for recipe in (GIMLET, TOAST))


@pytest.mark.parametrize(
    "content",
    [
        LINES,
        "\ufeff" + LINES.replace("\n", "\r\n\r\n"),
        LINES.replace("\n", "\n\ufeff"),
        LINES.replace("\n", "\r"),
        LINES.encode("utf-16"),
        gzip.compress(LINES.encode()),
        json.dumps([GIMLET, TOAST]),
        json.dumps([GIMLET, TOAST], indent=0),
        "[\n" + ",\n".join(LINES.splitlines()) + "\n]",
        json.dumps({"version": 2, "recipes": [GIMLET, TOAST]}, indent=2),
        '{"recipes": [\n' + ",\n".join(LINES.splitlines()) + "\n]}",
        LINES.replace('"title"', '" Name "').replace('"steps"', '"DIRECTIONS"'),
        LINES.replace('["Shake.", "Strain."]', '"Shake.\\nStrain."'),
    ],
)
@pytest.mark.parametrize("name", ["a.jsonl", "a.txt"])
def test_every_layout_gives_the_same_recipes_whatever_the_file_s_name(read, name, content):
    found = read(name, content)
    assert ([recipe_to_json(recipe) for recipe in found], found.problems) == ([GIMLET, TOAST], [])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"title": "Cut', "not valid JSON"),
        ("My recipes", "not valid JSON"),
        ("42", "a recipe is an object"),
        ('{"title": "Air"}', "'Air' has no ingredients"),
        ('{"ingredients": ["gin"]}', "this recipe has no title"),
        ('{"title": ["A"], "ingredients": ["gin"]}', '"title" is'),
        ('{"title": "A", "ingredients": [1, 2]}', '"ingredients" is'),
        ('{"title": "A", "ingredients": [{"x": "gin"}]}', "has no name"),
        ('{"title": "A", "ingredients": ["gin"], "steps": [{"x": 1}]}', "has no text"),
        (json.dumps({"title": "A", "ingredients": ["gin"] * 501}), "the limit is 500"),
        (json.dumps({"title": "A", "ingredients": ["gin " * 300]}), "the limit is 1,000"),
        ('{"a":' * 50_000, "nested too deeply"),
        ('{"title": ' + "9" * 5000 + "}", "huge number"),
    ],
    ids=lambda value: value[:20],
)
@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_bad_line_is_reported_with_its_number_and_costs_no_other(read, line, message, place):
    lines = LINES.splitlines()
    lines.insert(place, line)
    found = read("a.jsonl", "\n".join(lines))
    (problem,) = found.problems
    assert len(found) == 2
    assert f"a.jsonl, line {place + 1}: " in problem
    assert message in problem


def test_a_bad_recipe_in_a_list_is_reported_with_its_position(read):
    found = read("a.json", json.dumps([GIMLET, {"title": "Air"}, None, TOAST], indent=2))
    assert len(found) == 2
    assert [problem.split("a.json, ")[1][:9] for problem in found.problems] == ["recipe 2:", "recipe 3:"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (json.dumps([GIMLET, TOAST], indent=2)[:-40], r"line \d+: not valid JSON"),
        ("[]", "no recipe found"),
        ("[" * 100_000, "nested too deeply"),
        (LINES.encode("latin-1"), "line 2: .* is not UTF-8"),
        ('{"a": 1}\n' * 10_002, "over 10,000 more faults"),
    ],
    ids=["cut short", "empty list", "deep", "latin-1", "no recipes"],
)
def test_a_file_that_does_not_parse_is_an_error(read, content, message):
    with pytest.raises(RecipeError, match=message):
        read("a.json", content)


def test_ingredients_in_parts_become_lines(read):
    parts = [
        {"quantity": "1,5", "measure": "cl", "ingredient": "gin"},
        {"amount": 2, "unit": "units", "name": "limes", "note": "halved"},
        {"quantity": "To taste", "measure": "", "ingredient": "salt"},
    ]
    (recipe,) = read("a.json", json.dumps({"name": "A", "ingredients": parts, "garnish": "Mint sprig"}))
    assert [line.text for line in recipe.ingredients] == ["1,5 cl gin", "2 limes, halved", "salt, to taste"]
    assert (recipe.ingredients[0].quantity, recipe.steps) == (1.5, ("Garnish with mint sprig.",))


@pytest.mark.parametrize(
    "changes",
    [
        {"ingredients": [{"name": "Base", "ingredients": ["6 cl gin"]}, {"items": ["2 cl lime juice"]}]},
        {"ingredients": "6 cl gin, 2 cl lime juice"},
        {"steps": [{"step": 1, "instruction": "Shake."}, {"name": "Then", "steps": ["Strain."]}]},
        {"steps": ["Step 1: Shake.", "Step 2: Strain."]},
        {"steps": None, "recipe": "Shake.\nStrain."},
    ],
)
def test_groups_and_other_shapes_lose_nothing(read, changes):
    (recipe,) = read("a.json", json.dumps({"name": "My book", "recipes": [GIMLET | changes]}))
    assert recipe_to_json(recipe) == GIMLET


def test_one_recipe_needs_neither_title_nor_ontology():
    recipe = recipe_from_json({"ingredients": ["2 cl gin\x1b\ud800"], "servings": 2, "minutes": float("nan")})
    assert (recipe.title, recipe.servings, recipe.minutes) == ("", 2, None)
    assert [(line.text, line.food, line.quantity) for line in recipe.ingredients] == [("2 cl gin", "gin", 2)]


def test_open_drinks_and_the_iba_are_read_whole(shared_data, ontology):
    folder = shared_data / "cocktails"
    with gzip.open(folder / "opendrinks.jsonl.gz") as file:
        sources = {"opendrinks.jsonl.gz": list(map(json.loads, file))}
    sources["iba_web.json"] = json.loads((folder / "iba_web.json").read_bytes())
    for name, source in sources.items():
        found = read_library(folder / name, ontology)
        assert [recipe.title.split() for recipe in found] == [each["name"].split() for each in source]
        assert set(found.kinds) == {"drink"}
    for recipe, each in zip(found, source, strict=True):
        measured = [float(item["quantity"]) for item in each["ingredients"] if item["unit"] == "ml"]
        assert [line.quantity for line in recipe.ingredients if line.unit == "ml"] == measured
        assert not any(line.quantity < 1 for line in recipe.ingredients if "Mint Leaves" in line.text)
