import re

import pytest

from caselib import RecipeError, read_recipes
from caselib.formats import gather_files, read_drafts

LINES = ["2 eggs", "100 g flour", "salt"]
STEPS = ("Whisk the eggs, flour and salt.", "Fry in a hot pan.")
LAYOUTS = {
    "headings": "Pancakes\n\nIngredients\n2 eggs\n100 g flour\nsalt\n\nMethod\n{0}\n{1}",
    "no headings": "Pancakes\n\n2 eggs\n100 g flour\nsalt\n\n{0}\n{1}",
    "no gaps": "Pancakes\n2 eggs\n100 g flour\nsalt\n{0}\n{1}",
    "all gaps": "Pancakes\n\n2 eggs\n\n100 g flour\n\nsalt\n\n{0}\n\n{1}",
    "shouted": "Pancakes\r\nINGREDIENTS:\r\n• 2 eggs\r\n• 100 g flour\r\n• salt\r\n"
    "DIRECTIONS:\r\n1) {0}\r\n2) {1}",
    "one heading": "Pancakes\nYou'll need:\n-2 eggs\n-100 g flour\n-salt\n{0}\n{1}",
    "only a method": "Pancakes\n2 eggs\n100 g flour\nsalt\nMethod: {0}\n{1}",
    "run in": "Title: Pancakes\nIngredients: 2 eggs, 100 g flour, salt.\nSteps:\n1. {0}\n2. {1}",
    "a page's copy": "Pancakes\nOur family has made these every Sunday for years.\nAuthor: Jo\nIngredients\n"
    "▢\n2 eggs\n▢\n100 g flour\n▢\nsalt\nInstructions\nStep 1\n{0}\nStep 2\n{1}\nNotes\nThey freeze well.",
    "markdown": "# Pancakes\n![](a.png)\n\n## Ingredients\n\n- [ ] **2** eggs\n- [x] 100 g [flour](f.md)\n"
    "- [[Spices|salt]]\n\nVary these as you like, for nothing here is strict.\n\n## Directions\n\n"
    "1. Whisk the eggs,\n   flour and salt.\n1. {1}\n\n## Equipment\n- 1 pan",
    "front matter": "---\ntitle: Pancakes\n---\n**Ingredients**\n* 2 eggs\n* 100 g flour\n* salt\n\n"
    "**Method**\n### Step 1\n{0}\n### Step 2\n{1}",
    "all in front matter": "---\ntitle: Pancakes\ningredients: [2 eggs, 100 g flour, salt]\n"
    "directions:\n- {0}\n- {1}\n---\n",
    "underlined": "Pancakes\n========\n\n1. 2 eggs\n2. 100 g flour\n3. salt\n\n---\n\n1. {0}\n2. {1}",
    "table": "# Pancakes\n| Ingredient | Amount |\n|---|---|\n| eggs | 2 |\n| flour | 100 g |\n| salt | |\n\n"
    "{0}\n\n{1}",
    "two systems": "# Pancakes\n## Ingredients\n__Metric__\n- 2 eggs\n- 100 g flour\n- salt\n\n__Imperial__\n"
    "- 2 eggs\n- 4 oz flour\n- salt\n## Method\n- {0}\n- {1}",
    "method first": "Pancakes\n\nMethod\n{0}\n{1}\n\nIngredients\n2 eggs\n100 g flour\nsalt",
    "numbered after a bare list": "\n\nPancakes\nBy Jo\n2 eggs\n100 g flour\nsalt\n1. {0}\n2. {1}",
    "another word": "# Pancakes\n## Ingredients\n- 2 eggs\n- 100 g flour\n- salt\n## Go\n- {0}\n- {1}",
    "a greeting": "Here it is!\n\n**Pancakes**\n\n**Ingredients:**\n* 2 eggs\n* 100 g flour\n"
    "* salt\n\n{0}\n{1}",
    "german": "Pancakes\n\nZutaten für 4\n2 eggs\n100 g flour\nsalt\n\nZubereitung\n{0}\n{1}",
}


def texts(recipe):
    return [line.text for line in recipe.ingredients]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_recipe(layout, ontology):
    (recipe,) = read_recipes(LAYOUTS[layout].format(*STEPS), ontology)
    assert (recipe.title, texts(recipe), recipe.steps) == ("Pancakes", LINES, STEPS)


@pytest.mark.parametrize(
    "details",
    [
        "Serves 4\nPrep time: 10 min\nCook time: 20 min",
        "- 🍽️  Servings: 4\n- ⏲️ Total time: ~30 minutes",
        "**Serves:** 4 | **Prep:** 10 mins | **Cook:** 20 mins",
        "Serves four\nTime: 30 min",
        "4 servings\nReady in 30 minutes",
    ],
)
def test_servings_and_times_are_no_ingredients(details, ontology):
    (recipe,) = read_recipes(f"Eggs\n{details}\n\n2 eggs\nsalt\n\nCook 10 minutes.", ontology)
    assert (recipe.servings, recipe.minutes) == (4, 30)
    assert (texts(recipe), recipe.steps) == (["2 eggs", "salt"], ("Cook 10 minutes.",))


@pytest.mark.parametrize(
    "text",
    [
        "Pie\n\nFor the crust\n200 g flour\n100 g butter\nRub together.\n\n"
        "Filling\n3 apples\nsugar\nBake it all.",
        "# Pie\n## Crust\n### Ingredients\n- 200 g flour\n- 100 g butter\n### Method\n1. Rub together.\n"
        "## Apple filling\n### Ingredients\n- 3 apples\n- sugar\n### Method\n1. Bake it all.",
        "# Pie\n## Ingredients\n- Shortcrust\n  - 200 g flour\n  - 100 g butter\n\nInside\n"
        "- 3 apples\n- sugar\n"
        "  - I find that the brown kind works best here.\n## Method\nRub together.\n\nBake it all.",
    ],
)
def test_the_parts_of_a_recipe_stay_one_recipe(text, ontology):
    (recipe,) = read_recipes(text, ontology)
    assert (recipe.title, texts(recipe)) == ("Pie", ["200 g flour", "100 g butter", "3 apples", "sugar"])
    assert recipe.steps == ("Rub together.", "Bake it all.")


@pytest.mark.parametrize(
    "text",
    [
        "Toast\n2 slices bread\nbutter\nToast and spread.\n\nTea\n1 tea bag\n200 ml water\nSteep.",
        "# Mine\n## Toast\n### Ingredients\n- 2 slices bread\n- butter\n### Method\nToast and spread.\n"
        "## Tea\nThe best thing on a cold day.\n"
        "### Ingredients\n- 1 tea bag\n- 200 ml water\n### Method\nSteep.",
        "Toast\nIngredients:\n2 slices bread\nbutter\nMethod:\nToast and spread.\n-----\n"
        "Tea\nServes 1\nIngredients:\n1 tea bag\n200 ml water\nMethod:\nSteep.",
    ],
)
def test_a_text_may_hold_several_recipes(text, ontology):
    assert [(each.title, texts(each), each.steps) for each in read_recipes(text, ontology)] == [
        ("Toast", ["2 slices bread", "butter"], ("Toast and spread.",)),
        ("Tea", ["1 tea bag", "200 ml water"], ("Steep.",)),
    ]


def test_a_recipe_with_no_title_takes_its_file_s_name(ontology):
    text = "2 eggs\nsalt\nBeat and fry"
    assert read_recipes(text.encode(), ontology, "plain-omelette.txt").titles == ["plain omelette"]
    assert read_recipes(text, ontology).titles == ["Your recipe"]


@pytest.mark.parametrize("title", ["3 Bean Salad", "A Different Salad", "Mix and Go Salad!", "salad"])
def test_the_first_line_is_the_title_whatever_it_looks_like(title, ontology):
    (recipe,) = read_recipes(f"{title}\nolive oil\n1 can beans\nToss well.", ontology)
    assert (recipe.title, texts(recipe)) == (title, ["olive oil", "1 can beans"])


def test_lines_with_no_amounts_are_ingredients(ontology):
    (recipe,) = read_recipes(
        "Toast\n\nbread\nbutter\nmixed herbs\n\ntoast the bread, then butter it.", ontology
    )
    assert (recipe.title, texts(recipe)) == ("Toast", ["bread", "butter", "mixed herbs"])


def test_prose_is_refused_with_a_remedy(ontology):
    with pytest.raises(RecipeError, match="one to a line"):
        read_recipes("Dear diary\n\nToday I ate two eggs, and they were good.", ontology)


def test_an_upload_in_another_format_is_read_and_nothing_is_cached(ontology, tmp_path, monkeypatch):
    monkeypatch.setenv("SOFTCHEF_HOME", str(tmp_path))
    found = read_recipes('{"title": "A", "ingredients": ["gin"]}\n{"title": "B"}\n', ontology)
    assert (found.titles, len(found.problems), list(tmp_path.iterdir())) == (["A"], 1, [])


def test_a_site_s_markdown_gives_each_measured_item_and_each_numbered_step(shared_data):
    def letters(text):
        return "".join(filter(str.isalpha, re.sub(r"\]\(\S+\)", "", text)))

    for path in sorted((shared_data / "markdown").glob("*.md")):
        _, *parts = re.split(r"^## +(\w+).*", path.read_text("utf-8"), flags=re.MULTILINE)
        sections = dict(zip(parts[::2], parts[1::2], strict=True))
        (draft,), _ = read_drafts(gather_files(path))
        listed = sections["Ingredients"].partition("__Metric__")[0]
        for item in re.findall(r"^\s*[-*]\s+(\d.*)", listed, re.MULTILINE):
            assert letters(item) in letters("".join(line.text for line in draft.lines)), path.name
        for step in re.findall(r"^\d+\.\s+([^!\n]*\.)$", sections["Directions"], re.MULTILINE):
            assert letters(step) in letters("".join(draft.steps)), path.name
