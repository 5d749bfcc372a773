import json
import subprocess
import sys

import pytest
from lxml import etree

from generation.weights import SHIPPED_WEIGHTS

QUERY = "d=Strawberry%20syrup|Apple%20juice&u=Mint"


def answer(softchef, *arguments):
    return json.loads(softchef("ask", *arguments, "--format", "json").stdout)


def shape(element):
    """The paths of a document's elements, each with its attributes' names."""
    tree = element.getroottree()
    paths = ((tree.getpath(each), each) for each in element.iter(etree.Element))
    return list(dict.fromkeys((path.rstrip("[0123456789]"), tuple(each.attrib)) for path, each in paths))


@pytest.mark.parametrize("rules", ["paper", "default"])
def test_the_contests_query_gives_the_contests_document(softchef, shared_data, rules):
    ccc = shared_data / "ccc"
    data = [
        "--library",
        str(ccc / "ccc_cocktails.xml"),
        "--ontology",
        str(shared_data / "wikitaaable" / "food.rdf"),
    ]
    root = etree.fromstring(softchef("ask", QUERY, "--rules", rules, *data, "--format", "xml").stdout_bytes)
    etree.XMLSchema(etree.parse(ccc / "CccSystemOutput.xsd")).assertValid(root)
    assert shape(root) == shape(etree.parse(ccc / "example_answer.xml").getroot())
    assert root.findtext("query") == QUERY
    assert {"Strawberry syrup", "Apple juice"} <= set(root.xpath("reuse//ingredient/@food"))
    assert "mint" not in etree.tostring(root.find("reuse"), encoding="unicode").lower()


def test_a_query_means_the_same_in_each_spelling(softchef, tmp_path):
    xml = "<cccQuery><desired><ingredient>Gin</ingredient></desired><undesired><ingredient>Lime</ingredient>"
    (tmp_path / "query.xml").write_text(xml + "</undesired></cccQuery>")
    spellings = [
        ["d=Gin&u=Lime"],
        ["query.xml"],
        ["--want", "Gin", "--avoid", "Lime"],
        ["d=Gin", "--avoid", "Lime"],
    ]
    first, *others = (answer(softchef, *spelling) for spelling in spellings)
    assert others == [first] * 3
    assert (first["mode"], first["changes"]) == ("edited", [])


def test_text_marks_the_changes_and_says_why(softchef):
    text = softchef("ask", "--want", "vodka", "--library", "book.jsonl", "--explain").stdout
    assert "  - 5 cl vodka  (swapped in)\n" in text
    assert "1. Shake the vodka, rhubarb juice and honey with the ice." in text
    assert "Replace gin with vodka, because vodka is wanted" in text


def test_pantry_missing_servings_and_units(softchef, tmp_path):
    (tmp_path / "bar.txt").write_text("gin\nCampari\n")
    found = answer(
        softchef,
        "--want",
        "campari,gin",
        "--have",
        "bar.txt",
        "--missing",
        "2",
        "--servings",
        "2",
        "--units",
        "us",
    )
    assert found["case"]["title"] == "Negroni"
    assert "Sweet vermouth" in found["to_buy"]
    assert (found["servings"], found["ingredients"][0]) == (2, "2 fl oz gin")


def test_several_answers(softchef):
    assert len(answer(softchef, "--want", "rum", "--top", "3", "--prefer", "quick")) == 3
    root = etree.fromstring(softchef("ask", "d=Rum", "--top", "2", "--format", "xml").stdout_bytes)
    assert len(root.findall("cccAnswer")) == 2


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--want", "vodak"], 2, "Vodka"),
        (["--want", "gin", "--diet", "keto"], 2, "vegan"),
        (["--want", "gin", "--kind", "gadget"], 2, "drink"),
        (["--want", "gin", "--top", "0"], 2, "top is 0"),
        (["--want", "gin", "--rules", "nope.psl"], 2, "nope.psl"),
        (["--want", "gin", "--library", "nope.xml"], 2, "nope.xml"),
        (["--want", "gin", "--ontology", "nope.ttl=0.5"], 2, "nope.ttl:"),
        (["--have", "nope.txt"], 2, "nope.txt"),
        (["nope.xml"], 2, "neither a file nor a query"),
        ([], 2, "say what you would like"),
        (["d=Gin&u=Gin"], 3, "Gin is wanted, but it is to be avoided"),
        (["--want", "beef", "--kind", "drink"], 3, "no place for beef"),
    ],
)
def test_failures_have_a_status_and_a_message_on_stderr(softchef, arguments, status, message):
    result = softchef("ask", *arguments, status=status)
    assert (result.stdout, message in result.stderr) == ("", True)


def test_markup_in_a_recipe_stays_text(softchef, tmp_path):
    title = "<b>Gin</b> & \x1b[31m ]]> --"
    (tmp_path / "odd.json").write_text(
        json.dumps({"title": title, "ingredients": ["4 cl gin", "9 cl cola"], "steps": ["Mix."]})
    )
    root = etree.fromstring(softchef("ask", "d=Gin", "--library", "odd.json", "--format", "xml").stdout_bytes)
    assert len(root.find("reuse/recipe/title")) == 0
    assert "\x1b" not in softchef("ask", "d=Gin", "--library", "odd.json").stdout


def test_substitutes(softchef, tmp_path):
    (tmp_path / "pairs.csv").write_text("source,target\nbutter,apple_sauce\nbutter,apple_sauce\n")
    (tmp_path / "names.txt").write_text("apple_sauce\nmargarine\nvodka\n")
    files = ["--known", "pairs.csv", "--among", "names.txt"]
    ranked = json.loads(softchef("substitutes", "Butter", "zork", *files, "--format", "json").stdout)
    assert ranked == {"Butter": ["apple_sauce", "margarine"], "zork": []}
    assert softchef("substitutes", "campari", "--in", "negroni", "--top", "1").stdout == "campari: aperol\n"
    assert "Vodka" in softchef("substitutes", "vodak", status=2).stderr


def test_help_loads_neither_the_engine_nor_the_writer():
    code = "import sys, softchef.cli; print({'numpy', 'psl', 'torch'} & sys.modules.keys())"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


@pytest.mark.skipif(not SHIPPED_WEIGHTS.exists(), reason="needs the writer's weights")
def test_the_demo_and_write_with_the_real_writer(softchef, tmp_path):
    found = answer(softchef, "--want", "gin", "--want", "apple juice", "--avoid", "mint", "--user", "sample")
    steps = " ".join(found["steps"]).lower()
    assert found["mode"] == "neural"
    assert ("gin" in steps, "apple juice" in steps, "mint" in steps) == (True, True, False)

    (tmp_path / "requests.jsonl").write_text(
        '{"title": "Gimlet", "ingredients": ["6 cl gin", "2 cl lime juice"]}\n'
    )
    (line,) = softchef("write", "requests.jsonl").stdout.splitlines()
    assert "lime juice" in " ".join(json.loads(line)["steps"])


def test_a_recipes_title_in_place_of_a_food_gets_the_recipe(softchef):
    assert (
        "From Harbour Light." in softchef("ask", "--want", "harbour light", "--library", "book.jsonl").stdout
    )


def test_processes_write_a_batch_as_one_does(softchef, tmp_path):
    spirits = ("gin", "vodka", "rum", "tequila")
    lines = [
        json.dumps({"title": "Cocktail", "ingredients": [f"5 cl {spirit}", f"2 cl {juice} juice"], "seed": 3})
        for spirit in spirits
        for juice in ("lime", "apple")
    ]
    clash = json.dumps({"title": "Gin", "ingredients": ["gin"], "avoid": ["gin"]})
    (tmp_path / "requests").write_text("\n".join([*lines, clash]))
    one, two = (softchef("write", "requests", "--jobs", jobs, status=2) for jobs in "12")
    assert (one.stdout, one.stderr) == (two.stdout, two.stderr)
    assert len(set(two.stdout.splitlines())) == 8 and "request 9" in two.stderr
