import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from caselib import RecipeError, bundled_library, read_library, write_recipes
from caselib.draft import make_draft
from caselib.formats import SUFFIXES, RecipeFile, read_drafts
from caselib.recipelinker import RecipeLinker

formats = pytest.mark.parametrize("format", SUFFIXES)

MARKUP = [
    "<b>",
    "</script>",
    "&amp;",
    "]]>",
    "--",
    "---",
    "[-",
    "-]",
    "}}",
    ">>",
    "\n",
    "1. ",
    " gin",
    " a",
    " B.",
]
TEXT = st.lists(st.sampled_from([*MARKUP, *"@#~{}()%\\=>|:,'\"é🍋 "]), max_size=8).map("".join)


def essence(recipe):
    lines = [
        (
            line.food,
            round(line.quantity or 0, 3),
            line.unit,
            set(line.also),
            line.optional,
            round(line.most or 0, 3),
        )
        for line in recipe.ingredients
    ]
    return recipe.title, recipe.kind, recipe.servings, recipe.minutes, lines, recipe.steps


def read_bytes(data, name, tmp_path_factory):
    return read_drafts([RecipeFile(tmp_path_factory.getbasetemp() / name, data)])


def assert_round_trip(recipes, format, read, ontology):
    back = read(f"back{SUFFIXES[format]}", "".join(write_recipes(recipes, format, ontology)))
    assert list(map(essence, back)) == list(map(essence, recipes))


@formats
def test_the_bundled_library(read, ontology, format):
    assert_round_trip(bundled_library(ontology), format, read, ontology)


@formats
@pytest.mark.parametrize(
    "source",
    [
        "ccc/ccc_cocktails.xml",
        "ccc/ccc_sandwich.xml",
        "ccc/ccc_salad.xml",
        "cocktails/iba_web.json",
        "cocktails/opendrinks.jsonl.gz",
        "formats/jsonld",
        "formats/cooklang",
    ],
)
def test_real_files(shared_data, read, ontology, source, format):
    assert_round_trip(read_library(shared_data / source, ontology)[:150], format, read, ontology)


@formats
def test_what_only_attributes_say_and_a_kind_of_one_s_own(read, ontology, format):
    source = read(
        "a.xml",
        '<recipe kind="nightcap" servings="2" minutes="7.5"><title>Rum</title>'
        '<ingredient quantity="5" unit="cl" food="white rum">rum</ingredient>'
        "<ingredient>2-3 dashes bitters (optional)</ingredient>"
        "<ingredient>salt and pepper</ingredient></recipe>",
    )
    assert (source[0].kind, source[0].ingredients[0].food) == ("nightcap", ontology.require("white rum"))
    assert_round_trip(source, format, read, ontology)


@formats
@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(title=TEXT, steps=st.lists(TEXT, max_size=3), note=TEXT)
def test_text_stays_text(tmp_path_factory, ontology, format, title, steps, note):
    draft = make_draft(f"{title}A{title}", [f"4 cl gin, {note}", "1 lime"], steps)
    written = "".join(write_recipes([draft, draft], format, ontology))
    back, problems = read_bytes(written.encode(), f"a{SUFFIXES[format]}", tmp_path_factory)
    linker = RecipeLinker(ontology)
    assert ([essence(linker.recipe(each)) for each in back], problems) == (
        [essence(linker.recipe(draft))] * 2,
        [],
    )
    assert "</script>" not in written or format in ("cooklang", "jsonl")


@pytest.fixture(scope="module")
def samples(ontology):
    recipes = bundled_library(ontology)[:2]
    written = {
        suffix: "".join(write_recipes(recipes, format, ontology)) for format, suffix in SUFFIXES.items()
    }
    return written | {".csv": "title,ingredients,steps\nA,\"['1 lime', 'gin']\",Stir.\nB,\"gin\nice\",Sip.\n"}


@pytest.mark.parametrize("suffix", [*SUFFIXES.values(), ".csv"])
@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(edits=st.lists(st.tuples(st.floats(0, 1), st.integers(0, 30), TEXT | st.text(max_size=2)), max_size=4))
def test_a_damaged_file_gives_recipes_or_a_message_with_its_name(tmp_path_factory, samples, suffix, edits):
    text = samples[suffix]
    for share, length, insert in edits:
        at = int(share * len(text))
        text = text[:at] + insert + text[at + length :]
    try:
        _, messages = read_bytes(text.encode(), f"damaged{suffix}", tmp_path_factory)
    except RecipeError as error:
        messages = [str(error)]
    assert all(f"damaged{suffix}" in message for message in messages)


def test_json_ld_is_one_node_for_one_recipe_and_a_graph_for_more(ontology):
    recipes = sorted(bundled_library(ontology), key=lambda recipe: recipe.title != "Greek Salad")
    one, many = (json.loads("".join(write_recipes(recipes[:size], "jsonld", ontology))) for size in (1, 3))
    assert one == {"@context": "https://schema.org"} | many["@graph"][0]
    assert (one["@type"], one["name"], one["recipeIngredient"][0]) == ("Recipe", "Greek Salad", "4 tomatoes")


@pytest.mark.parametrize("format", ["jsonl", "jsonld"])
def test_cuisine_and_other_names(read, ontology, format):
    sheet = read("a.csv", 'Title,Cuisine,Also called,Ingredients\nDal,Indian,"Dhal, Daal",200 g lentils\n')
    (back,) = read(f"back.{format}", "".join(write_recipes(sheet, format, ontology)))
    assert (back.cuisine, back.other_names) == ("Indian", ("Dhal", "Daal"))
