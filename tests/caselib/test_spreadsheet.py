import ast
import csv
import gzip

import pytest

from caselib import RecipeError, read_library, recipe_to_json

RECIPES = [
    {
        "title": "Gimlet",
        "ingredients": ["6,5 cl gin", "1 lime, halved"],
        "steps": ["Shake; hard.", "Strain."],
    },
    {"title": "Café", "ingredients": ["1 cup coffee", "sugar"], "steps": ["Stir, and serve."]},
]
SHEET = (
    "title,ingredients,steps\n"
    'Gimlet,"6,5 cl gin\n1 lime, halved","Shake; hard.\nStrain."\n'
    'Café,"1 cup coffee\nsugar","Stir, and serve."\n'
)


@pytest.mark.parametrize(
    "content",
    [
        SHEET,
        "\ufeff" + SHEET.replace("\n", "\r\n"),
        SHEET.encode("utf-16"),
        "My recipes,,\n\n" + SHEET.replace("\nCafé", "\n,,\n\ntitle,ingredients,steps\nCafé"),
        SHEET.replace("title,ingredients,steps", " Recipe Name , INGREDIENTS ,Method").replace(',"', ', "'),
        SHEET.replace('","', '" ,"').replace('."\n', '." \n'),
        'sep=;\nname;ingredients;steps\nGimlet;"6,5 cl gin; 1 lime, halved";"Shake; hard.|Strain."\n'
        "Café;1 cup coffee|sugar;Stir, and serve.\n",
        "title\tsteps\tingredients\nGimlet\tShake; hard.|Strain.\t6,5 cl gin, 1 lime, halved\n"
        "Café\tStir, and serve.\t1 cup coffee, sugar\n",
        "name,steps,ingredients\n"
        """Gimlet,"['Shake; hard.', 'Strain.']","['6,5 cl gin', ""1 lime, halved""]"\n"""
        """Café,"c(""Stir, and serve."")","[""1 cup c\\u006fffee"", ""sugar""]"\n""",
        'Recipe;Qty;Unit;Ingredient;Note;Step\nGimlet;6,5;cl;gin;;"Shake; hard."\n;1;;lime;halved;Strain.\n'
        "Café;1;cup;coffee;;Stir, and serve.\nCafé;;;sugar;;Stir, and serve.\n",
        SHEET.replace("title,ingredients,steps", "Name,Ingredients,Recipe"),
        SHEET.replace("Shake; hard.\nStrain.", "1. Shake; hard.\n2. Strain."),
        SHEET.replace('\nStrain."', '"\n,,Strain.'),
        "Dish\tItem\tAmount\tHow to\nGimlet\tgin\t6,5 cl\tShake; hard.\n"
        "Café\tcoffee\t1 cup\tStir, and serve.\nGimlet\tlime, halved\t1\tStrain.\nCafé\tsugar\t\t\n",
    ],
)
def test_a_sheet_as_people_save_it(read, content):
    found = read("a.csv", content)
    assert ([recipe_to_json(recipe) for recipe in found], found.problems) == (RECIPES, [])


@pytest.mark.parametrize(
    "text",
    [
        "1 tsp salt, caraway seed",
        "gin, chopped mint",
        "1 can (14 oz, drained) beans, 1 onion, finely diced",
        "1 kg thighs, boneless, skinless, 2 ripe, juicy pears",
        "1 onion; chopped; 1 tsp aniseed",
    ],
)
def test_commas_part_foods_but_not_a_food_from_its_remark(read, text):
    assert len(read("a.csv", f'title,ingredients\nA,"{text}"')[0].ingredients) == 2


@pytest.mark.parametrize(
    ("cell", "quantity"),
    [("1500", 1500), ("1 500", 1500), ("1,5E+03", 1500), ("１，５", 1.5), ("1 1/2", 1.5), ("#N/A", None)],
)
def test_an_amount_in_a_spreadsheet_s_style(read, cell, quantity):
    (recipe,) = read("a.csv", f"recipe;amount;unit;ingredients\nA b;{cell};ml;milk\nA\xa0B;1;;egg")
    assert [(line.quantity, line.unit) for line in recipe.ingredients] == [(quantity, "ml"), (1, "")]


@pytest.mark.parametrize("title", ["A", ""])
def test_a_line_with_remarks_does_not_start_another_recipe(read, title):
    lines = ["2 eggs", "1 onion, peeled, chopped", "1 leek; sliced", "50 g peanuts"]
    found = read("a.csv", "Recipe,Ingredient\nA,rice\n" + "".join(f'{title},"{line}"\n' for line in lines))
    assert [recipe_to_json(recipe)["ingredients"] for recipe in found] == [["rice", *lines]]


@pytest.mark.parametrize(
    "content",
    [
        "Recipe,Ingredient,Amount (g),Time (hours)\nA,flour,200,1.5\nA,milk,30 ml,\n",
        "Recipe,Ingredient,Grams,ml,Prep time,Cook time\nA,flour,200,,30 min,1 h\nA,milk,,30,,\n",
        "Recipe,Ingredients,Sauce ingredients,Time\nA,200 g flour,30 ml milk,90 min - 2 hours\n",
    ],
)
def test_headings_give_units_and_further_columns_count(read, content):
    (recipe,) = read("a.csv", content)
    assert (recipe_to_json(recipe)["ingredients"], recipe.minutes) == (["200 g flour", "30 ml milk"], 90)


def test_steps_and_ingredients_in_numbered_columns(read):
    (recipe,) = read(
        "a.csv", "Name,Ingredient 1,Ingredient 2,Ingredient 3,Step 1,Step 2\nA,gin,ice,,Stir.,Sip."
    )
    assert recipe_to_json(recipe) == {"title": "A", "ingredients": ["gin", "ice"], "steps": ["Stir.", "Sip."]}


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ('Open,"1 lime,Stir.', "quote is not closed"),
        ("Wide,1 lime, 1 lemon,Stir.", "has 4 cells"),
        ("Narrow", "has 1 cells"),
        ("Cut,\"['1 lime', '1 le\",Stir.", "damaged or cut short"),
        ("Empty,,Stir.", "has no ingredients"),
    ],
)
def test_a_bad_row_is_reported_with_its_line_and_costs_no_other(read, row, message):
    found = read("a.csv", SHEET.replace("Café", f"{row}\nCafé"))
    (problem,) = found.problems
    assert [recipe_to_json(recipe) for recipe in found] == RECIPES
    assert "a.csv, line 5: " in problem
    assert message in problem


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("user,stars\nana,5\n", "columns title, ingredients and steps"),
        ("recipe;amount;unit;ingredient\nA;1.500;ml;milk", "line 2: '1.500' may have thousands or decimals"),
        ("recipe,amount,unit,ingredient\nA,02-Jan,cup,milk", "line 2: the amount '02-Jan' has become a date"),
        ("title,ingredients\n", "holds no recipe"),
        ('title,amount,ingredients\nA,"1\n2","gin\nrum\nice"', "3 ingredients have 2 amounts"),
    ],
)
def test_a_sheet_that_cannot_be_read_names_the_cause(read, content, message):
    with pytest.raises(RecipeError, match=message):
        read("a.csv", content)


def test_food_com_is_read_but_for_its_one_nameless_recipe(shared_data, ontology):
    path = shared_data / "foodcom" / "RAW_recipes.csv.gz"
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["name"]]
    found = read_library(path, ontology)
    assert found.ids == [row["id"] for row in rows]
    assert ["has no title" in problem for problem in found.problems] == [True]
    for recipe, row in zip(found[::10], rows[::10], strict=True):
        assert list(recipe.steps) == [
            " ".join(step.split()) for step in ast.literal_eval(row["steps"]) if step
        ]
        assert (recipe.minutes or 0) == int(row["minutes"])
        assert all(line.text.split()[0] in row["ingredients"] for line in recipe.ingredients)
    listed = sum(int(row["n_ingredients"]) for row in rows)
    assert len(found.food_table().codes) == pytest.approx(listed, rel=0.03)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_sheet_is_read_as_excel_saves_it(read, encoding):
    (recipe,) = read("a.csv", "title;ingredients\r\nCrème – brûlée;½ l cream\r\n".encode(encoding))
    assert (recipe.title, recipe.ingredients[0].quantity) == ("Crème – brûlée", 0.5)


def test_a_quantity_beside_a_whole_list_is_its_yield_or_a_list_of_amounts(read):
    first, second = read("a.csv", 'title,quantity,ingredients\nA,6,"2 eggs\nsalt"\nB,"2\n5 g","eggs\nsalt"')
    assert (first.servings, [line.text for line in first.ingredients]) == (6, ["2 eggs", "salt"])
    assert (second.servings, [line.text for line in second.ingredients]) == (None, ["2 eggs", "5 g salt"])
