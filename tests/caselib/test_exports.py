"""Other programs' files. The small ones are written here, after each program's own layout."""

import gzip
import io
import json
import zipfile

import pytest

from caselib import RecipeError, read_library, read_recipes, recipe_to_json

LINES = ["300 g flour, sifted", "2-3 eggs", "salt"]
STEPS = ["Knead the flour and eggs.", "Fry."]
METHOD = "\n\n".join(STEPS)


def zipped(members, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, json.dumps(content) if isinstance(content, dict) else content)
    return buffer.getvalue()


MEALIE = {
    "name": "Flatbread",
    "recipeServings": 4.0,
    "recipeYield": "",
    "recipeIngredient": [
        {
            "title": "Dough",
            "quantity": 300.0,
            "unit": {"name": "g"},
            "food": {"name": "flour"},
            "note": "sifted",
        },
        {"quantity": 1.0, "unit": None, "food": None, "note": "2-3 eggs", "disableAmount": True},
        {"quantity": 0, "unit": None, "food": None, "note": "salt"},
    ],
    "recipeInstructions": [{"title": "First", "text": step} for step in STEPS],
}
TANDOOR = {
    "name": "Flatbread",
    "servings": 4,
    "steps": [
        {
            "instruction": "Knead the {{ ingredients[1].food }} and **eggs**.",
            "ingredients": [
                {"food": None, "is_header": True, "note": "Dough", "amount": 0},
                {"food": {"name": "flour"}, "unit": {"name": "g"}, "amount": "300.000", "note": "sifted"},
                {"food": {"name": "2-3 eggs"}, "unit": None, "amount": 0},
            ],
        },
        {
            "instruction": "Fry.\n\n### Source\nA friend",
            "ingredients": [
                {"food": {"name": "salt"}, "unit": {"name": "g"}, "amount": 1, "no_amount": True}
            ],
        },
    ],
}
PAPRIKA = {"uid": "1", "name": "Flatbread", "servings": "4", "ingredients": "\n".join(["**Dough**", *LINES])}
PAPRIKA["directions"] = f"1. {STEPS[0]}\n[photo:1]\n2. {STEPS[1]}"
NEXTCLOUD = {"@type": "Recipe", "name": "Flatbread", "recipeYield": 4, "recipeIngredient": LINES}
NEXTCLOUD["recipeInstructions"] = STEPS
FILES = {
    "mealie.zip": zipped(
        {"recipes/flatbread/flatbread.json": MEALIE, "__MACOSX/._a.json": "\0", "a.webp": ""}
    ),
    "tandoor.zip": zipped({"1.zip": zipped({"recipe.json": TANDOOR})}),
    "all.paprikarecipes": zipped({"F.paprikarecipe": gzip.compress(json.dumps(PAPRIKA).encode())}),
    "nextcloud.zip": zipped({"Flatbread/recipe.json": NEXTCLOUD}),
    "plantoeat.csv": 'Title,Servings,Ingredients,Directions\nFlatbread,4,", Dough\n{}","{}"'.format(
        "\n".join(LINES), METHOD
    ),
    "copymethat.html": '<div class="recipe"><div id="name">Flatbread</div><a id="recipeYield">4</a>'
    '<ul id="recipeIngredients"><div class="recipeIngredient_subheader">Dough</div><li>{}</ul>'
    '<ol id="recipeInstructions"><div class="instruction_subheader">First</div><li>{}</ol></div>'.format(
        "<li>".join(LINES), "<li>".join(STEPS)
    ),
    "recipekeeper.html": '<div class="recipe-details"><h2 itemprop="name">Flatbread</h2>'
    '<span itemprop="recipeYield">4</span><div itemprop="recipeIngredients"><p>{}</div>'
    '<div itemprop="recipeDirections"><p>{}</div></div>'.format("<p>".join(LINES), "<p>".join(STEPS)),
    "mealmaster.txt": "From a list\r\n\r\n---------- Recipe via Meal-Master (tm) v8.05\r\n\r\n"
    "      Title: Flatbread\r\n Categories: Breads\r\n      Yield: 4 servings\r\n\r\n"
    f"{'    300 g  flour,':41}    2-3 ea eggs\r\n{'           -sifted':41}           salt\r\n\r\n"
    "  Knead the flour\r\n  and eggs.\r\n\r\n  Fry.\r\n\r\n-----\r\nA signature",
    "mastercook.mxp": "   * Exported from MasterCook *\n\n   Flatbread\n\nRecipe By     : Jo\n"
    "Serving Size  : 4     Preparation Time :0:30\n\n  Amount  Measure   Ingredient -- Preparation Method\n"
    "--------  --------  ------\n  300      g  flour -- sifted\n  2-3         eggs\n              salt\n\n"
    f"{METHOD}\n\n  - - - - - - - - - -\n\nPer Serving: 100 Calories",
    "recipeml.xml": "<recipeml><recipe><head><title>Flatbread</title><yield><qty>4</qty></yield></head>"
    "<ingredients><ing-div><title>Dough</title><ing><amt><qty>300</qty><unit>g</unit></amt><item>flour</item>"
    "<prep>sifted</prep></ing></ing-div><ing><amt><qty><range><q1>2</q1><q2>3</q2></range></qty></amt>"
    "<item>eggs</item></ing><ing><amt><qty/><unit/></amt><item>salt</item></ing></ingredients>"
    "<directions><step> Knead the flour\n and eggs.\n \n Fry.</step></directions></recipe></recipeml>",
    "gourmet.grmt": '<gourmetDoc><recipe id="1"><title>Flatbread</title><yields>4 servings</yields>'
    "<ingredient-list><inggroup><groupname>Dough</groupname><ingredient><amount>300</amount><unit>g</unit>"
    "<item>flour, sifted</item><key>flour, white</key></ingredient></inggroup>"
    '<ingref refid="2" amount="2-3">eggs</ingref><ingredient><item>salt</item><key>salt</key></ingredient>'
    "</ingredient-list><instructions>Knead the flour and eggs.\n&amp;lt;b&amp;gt;Fry.&amp;lt;/b&amp;gt;"
    "</instructions><modifications>None.</modifications></recipe></gourmetDoc>",
    "own.xml": "<recipe servings='4'><name>Flatbread</name><ingredients><ingredient><name>flour</name>"
    "<amount>300</amount><unit>g</unit><note>sifted</note></ingredient><ingredient><amount>2-3</amount> eggs"
    f"</ingredient><item>salt</item></ingredients><method>{METHOD}</method></recipe>",
    "own.yaml": json.dumps({"title": "Flatbread", "serves": 4, "ingredients": LINES, "method": STEPS}),
}


@pytest.mark.parametrize("name", FILES)
def test_every_program_s_file_gives_the_same_recipe(name, ontology):
    found = read_recipes(FILES[name], ontology, name)
    assert [recipe_to_json(each) for each in found] == [
        {"title": "Flatbread", "ingredients": LINES, "steps": STEPS}
    ]
    assert (found[0].servings, found.problems) == (4, [])


@pytest.mark.parametrize("names_apart", [False, True])
def test_bar_assistant_s_steps_lose_their_numbers_and_its_substitutes_are_offered(ontology, names_apart):
    gin = {"_id": "1", "amount": 30, "amount_max": 45, "units": "ml", "substitutes": [{"_id": "vodka"}]}
    record = {
        "name": "A",
        "method": "Build",
        "instructions": "1. Stir.\n2. Strain.",
        "garnish": "Lemon twist",
    }
    record["ingredients"] = [gin if names_apart else gin | {"name": "Gin"}]
    document = {"recipe": record, "ingredients": [{"_id": "1", "name": "Gin"}]} if names_apart else record
    (recipe,) = read_recipes(json.dumps(document), ontology)
    (line,) = recipe.ingredients
    assert (line.food, line.quantity, line.most, line.alternatives) == ("Gin", 30, 45, ("Vodka",))
    assert (recipe.kind, recipe.steps) == ("drink", ("Stir.", "Strain.", "Garnish with lemon twist."))


def test_a_recipe_s_own_folder_does_not_give_its_kind(ontology):
    record = {"title": "Prawn Cocktail", "ingredients": ["200 g prawns"]}
    assert read_recipes(zipped({"prawn-cocktail/recipe.json": record}), ontology).kinds == ["snack"]


def test_a_bad_member_costs_no_other(ontology):
    found = read_recipes(zipped({"a.json": "{", "b.json": NEXTCLOUD, "c.pdf": ""}), ontology, "all.zip")
    assert (found.titles, [problem[:14] for problem in found.problems]) == (
        ["Flatbread"],
        ["all.zip/a.json", "all.zip/c.pdf:"],
    )


MEGABYTES = b" " * 2**22
REFUSED = {
    "expands to over 16 MB": zipped({f"{number}.json": MEGABYTES for number in range(5)}),
    "a.zip: expands to over": zipped({f"{n}.paprikarecipe": gzip.compress(MEGABYTES) for n in range(5)}),
    "nested over 3 deep": zipped({"b.zip": zipped({"c.zip": zipped({"d.zip": zipped({})})})}),
    "rare kind of compression": zipped({"a.json": NEXTCLOUD}, zipfile.ZIP_BZIP2),
    "damaged or cut short": FILES["mealie.zip"][:-30],
    "no file of recipes": zipped({"a.jpg": ""}),
    "Excel workbook; save it as CSV": zipped({"xl/workbook.xml": "<workbook/>"}),
    "found in this <mx2>": '<mx2><RcpE name="A"><IngR name="gin"/></RcpE></mx2>',
    "has the parts n, what": "<recipe><ingredients><x><n>2</n><what>eggs</what></x></ingredients></recipe>",
    "has no name": json.dumps({"title": "A", "ingredients": [{"quantity": 1, "what": "gin"}]}),
    "repeats too much": "---\na0: &a0 [gin]\n"
    + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
    + "ingredients: *a40\n---\n",
}


@pytest.mark.parametrize("message", REFUSED)
def test_what_cannot_be_read_rightly_is_refused_by_name(message, ontology):
    with pytest.raises(RecipeError, match=message):
        read_recipes(REFUSED[message], ontology, "a.zip")


@pytest.mark.parametrize(
    ("name", "recipes", "title", "line", "steps", "servings"),
    [
        ("copymethat.zip", 3, "Classic Stuffed Shells", ("Spinach", 225, "g"), 6, 6),
        ("mealie.zip", 3, "Old-Fashioned Beef Stew", ("Red wine", 1, "cup"), 3, 4),
        ("mealmaster.mmf", 5, "Almond Puff", ("Almond extract", 1, "tsp"), 6, 6),
        ("mealmaster_2_col.mmf", 1, "Chiles Rellenos de Queso", ("Egg", 1, ""), 5, 2),
        ("myrecipebox.csv", 10, "Apple Spinach Salad", ("Apple", 2, ""), 1, None),
        ("nextcloud.zip", 3, "Chicken Parmigiana", ("Egg", 1, ""), 3, 2),
        ("paprika.zip", 5, "Zucchinipuffer", ("Zucchini", 400, "g"), 1, 4),
        ("plantoeat.zip", 2, "Test Recipe", ("Two", 3, "package"), 2, 7),
        ("taaable_recipes.rdf.gz", 204, "Apple twists", ("Salt", 0.5, "tsp"), 0, None),
        ("tandoor.zip", 1, "“Texas Red” Chili", ("Chili powder", 0.5, "cup"), 3, 1),
    ],
)
def test_real_exports(shared_data, ontology, name, recipes, title, line, steps, servings):
    found = read_library(shared_data / "exports" / name, ontology)
    recipe = found[found.titles.index(title)]
    assert (len(found), len(recipe.steps), recipe.servings) == (recipes, steps, servings)
    assert (line[0].lower(), *line[1:]) in [
        (each.food.lower(), each.quantity, each.unit) for each in recipe.ingredients
    ]
