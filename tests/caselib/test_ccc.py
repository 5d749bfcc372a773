import pytest
from lxml import etree

from caselib import RecipeError, read_library, write_recipes
from ontologies import load_ontology


def library(ingredients, steps="<step>Stir.</step>", title="Test"):
    return (
        f"<recipes><recipe><title>{title}</title><ingredients>{ingredients}</ingredients>"
        f"<preparation>{steps}</preparation></recipe></recipes>"
    )


GIN = '<ingredient quantity="4" unit="cl" food="gin">4 cl gin</ingredient>'


@pytest.mark.parametrize(
    ("attributes", "text", "food", "quantity", "unit"),
    [
        ('quantity="0" unit="" food="rum"', "6 cl rum", "rum", 6, "cl"),
        ('quantity="2" unit="l" food="vodka"', "5 cl gin", "gin", 5, "cl"),
        ('quantity="5" unit="cl" food="white rum"', "rum", "white rum", 5, "cl"),
        ('quantity="2" unit="cl" food="syrup"', "2 cl maple syrup", "maple syrup", 2, "cl"),
        ('quantity="1" unit="tbsp" food="butter"', "1 tbsp peanut butter", "peanut butter", 1, "tbsp"),
        ('quantity="" unit="unit" food="Ham"', "ham", "ham", None, ""),
        ('quantity="3" unit="cl"', "gin", "gin", 3, "cl"),
        ('quantity="0,5" unit="l" food="milk"', "", "milk", 0.5, "l"),
        ('ingredient="omato" quantity="9" unit="blsp"', "2 tb Tomato paste", "tomato paste", 2, "tbsp"),
    ],
)
def test_the_text_wins_and_attributes_fill_its_gaps(read, ontology, attributes, text, food, quantity, unit):
    (line,) = read("a.xml", library(f"<ingredient {attributes}>{text}</ingredient>"))[0].ingredients
    assert (line.food, line.quantity, line.unit) == (ontology.require(food), quantity, unit)


def test_steps_lose_their_markup_and_broken_sentences_are_joined(read):
    steps = "<step>1. Mix the gin</step><step>with the ice.</step><step/><step>Serve.}}</step>"
    assert read("a.xml", library(GIN, steps))[0].steps == ("Mix the gin with the ice.", "Serve.")


def test_a_line_broken_in_two_is_one_line(read):
    lines = "<ingredient>1 c Butter</ingredient><ingredient>Or margarine</ingredient>"
    assert [line.text for line in read("a.xml", library(lines))[0].ingredients] == ["1 c Butter or margarine"]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: b"\xef\xbb\xbf" + text.encode(),
        lambda text: ('<?xml version="1.0" encoding="ISO-8859-1"?>\r\n' + text).encode("latin-1"),
        lambda text: ('<?xml version="1.0" encoding="UTF-16"?>' + text).encode("utf-16"),
        lambda text: '\n\n<?xml version="1.0"?>' + text,
        lambda text: '\ufeff\n<?xml version="1.0"?>' + text,
        lambda text: text.replace("<recipes>", '<recipes xmlns="urn:x"><!-- note -->'),
        lambda text: text.replace("recipe>", "RECIPE>").replace("food=", "Food="),
        lambda text: text.replace("é", "e\u0301"),
    ],
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(read, saved):
    text = library(GIN, title="Café gin")
    assert list(read("a.xml", saved(text))) == list(read("a.xml", text))


def test_a_bad_recipe_is_reported_with_its_line_and_the_rest_are_read(read):
    good = f"<recipe><title>Good</title>{GIN}</recipe>"
    found = read(
        "a.xml", f"<recipes>\n<recipe><title>Empty</title></recipe>\n{good}\n<recipe>{GIN}</recipe></recipes>"
    )
    assert [recipe.title for recipe in found] == ["Good"]
    assert "a.xml, line 2: 'Empty' has no ingredients" in found.problems[0]
    assert "a.xml, line 4: this recipe has no title" in found.problems[1]


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (library(GIN)[:-15], "not well-formed"),
        ("\n\n" + library(GIN, title="Gin & Tonic"), "line 3: not well-formed.*&amp;"),
        ("<menu/>", "no <recipe> found"),
        ("<a>" * 5000 + "</a>" * 5000, "nested too deeply"),
        (f'<!DOCTYPE r [<!ENTITY e0 "ha">{LAUGHS}]>' + library(GIN, title="&e9;"), "entities or texts"),
    ],
    ids=["cut short", "bare ampersand", "no recipe", "deep", "entity expansion"],
)
def test_a_file_that_does_not_parse_is_an_error(read, text, message):
    with pytest.raises(RecipeError, match=message):
        read("a.xml", text)


def test_external_entities_are_never_read_but_internal_ones_are(read, tmp_path):
    (tmp_path / "private.txt").write_text("private words")
    (tmp_path / "names.dtd").write_text('<!ENTITY name "private words">')
    body = library(GIN, title="A &name;")
    for doctype in (
        f'[<!ENTITY name SYSTEM "{(tmp_path / "private.txt").as_uri()}">]',
        f'SYSTEM "{(tmp_path / "names.dtd").as_uri()}"',
    ):
        with pytest.raises(RecipeError, match="not well-formed"):
            read("a.xml", f"<!DOCTYPE recipes {doctype}>{body}")
    assert read("a.xml", f'<!DOCTYPE recipes [<!ENTITY name "Gimlet">]>{body}')[0].title == "A Gimlet"


@pytest.fixture(scope="module")
def contest(shared_data):
    foods = load_ontology([shared_data / "wikitaaable" / "food.rdf"])
    names = ("cocktails", "sandwich", "salad")
    return foods, {name: read_library(shared_data / "ccc" / f"ccc_{name}.xml", foods) for name in names}


@pytest.mark.parametrize(
    ("name", "count", "kind"),
    [("cocktails", 108, "drink"), ("sandwich", 21, "sandwich"), ("salad", 68, "salad")],
)
def test_each_contest_library_is_read_whole(contest, shared_data, name, count, kind):
    foods, recipes = contest[0], contest[1][name]
    source = etree.parse(shared_data / "ccc" / f"ccc_{name}.xml")
    assert [recipe.title for recipe in recipes] == [
        " ".join(title.text.split()) for title in source.iter("title")
    ]
    assert (len(recipes), set(recipes.kinds), recipes.problems) == (count, {kind}, [])
    assert not any("}}" in step for recipe in recipes for step in recipe.steps)
    assert sum(not recipe.steps for recipe in recipes) == (2 if name == "cocktails" else 0)
    lines = [line for recipe in recipes for line in recipe.ingredients]
    assert len(lines) == pytest.approx(len(list(source.iter("ingredient"))), rel=0.03)
    # A few lines of the salads are remarks, and name no food.
    assert sum(foods.find(line.food) is None for line in lines) <= (5 if name == "salad" else 0)


def test_the_contest_s_damaged_attributes_give_way_to_the_text(contest, shared_data):
    foods, libraries = contest
    for name, damage, holds in (
        (
            "cocktails",
            "[@quantity='0'][contains(., ' cl ')]",
            lambda line: line.quantity and line.unit == "cl",
        ),
        ("salad", "[@ingredient='arlic']", lambda line: foods.contains(line.food, "garlic")),
        ("salad", "[@unit='blsp'][contains(., ' tb ')]", lambda line: line.unit == "tbsp"),
    ):
        source = etree.parse(shared_data / "ccc" / f"ccc_{name}.xml")
        texts = {" ".join(element.text.split()) for element in source.xpath(f"//ingredient{damage}")}
        lines = [line for recipe in libraries[name] for line in recipe.ingredients if line.text in texts]
        assert lines
        assert [line for line in lines if not holds(line)] == []


def test_written_recipes_are_valid_under_the_contest_s_schema(contest, shared_data):
    schema = etree.XMLSchema(etree.parse(shared_data / "ccc" / "CccRecipe.xsd"))
    written = etree.fromstring("".join(write_recipes(contest[1]["salad"], "ccc", contest[0])).encode())
    assert len(written) == 68
    for recipe in written:
        schema.assertValid(recipe)


@pytest.mark.parametrize(
    "body",
    [
        "<ingredients>2 cl gin\n1 lime</ingredients><method>Shake.<br/>Strain.</method>",
        "<ingredient><amount>2</amount><unit>cl</unit><name><b>g</b>in</name></ingredient>"
        '<ingredient amount="1" name="lime"/><directions><p>Shake.</p><p>Strain.</p></directions>',
    ],
)
def test_xml_typed_in_another_way_loses_nothing(read, body):
    (recipe,) = read("a.xml", f"<recipe><title>A</title>{body}</recipe>")
    assert [line.text for line in recipe.ingredients] == ["2 cl gin", "1 lime"]
    assert recipe.steps == ("Shake.", "Strain.")


def test_a_recipe_inside_another_is_refused(read):
    with pytest.raises(RecipeError, match="line 2: a <recipe> inside another"):
        read("a.xml", "<recipe>\n" * 200 + "</recipe>" * 200)
