import json

import pytest
from typer.testing import CliRunner

from cbr import NoAnswerError
from softchef import Chef
from softchef.cli import app

PASTED = """Flapjacks

Ingredients
250 g oats
125 g butter
125 g brown sugar
2 tbsp honey

Method
Melt the butter with the sugar and honey, and stir in the oats.
Press into a tin and bake at 180 C for 20 minutes.
"""


def adapted(softchef, *arguments):
    return json.loads(softchef("adapt", *arguments, "--format", "json").stdout)


def test_a_file_pasted_text_and_a_title_are_adapted_alike(softchef, tmp_path):
    (tmp_path / "flapjacks.txt").write_text(PASTED)
    from_file = adapted(softchef, "flapjacks.txt", "--diet", "vegan")
    assert from_file["title"] == "Vegan Flapjacks"
    assert from_file["ingredients"] == [
        "250 g oats",
        "125 g vegan butter",
        "125 g brown sugar",
        "2 tbsp maple syrup",
    ]
    piped = CliRunner().invoke(app, ["adapt", "-", "--diet", "vegan", "--format", "json"], input=PASTED)
    by_title = adapted(softchef, "flapjacks", "--library", "flapjacks.txt", "--diet", "vegan")
    assert json.loads(piped.stdout)["steps"] == by_title["steps"] == from_file["steps"]


def test_it_takes_the_options_of_ask_and_replaces_by_name(softchef, tmp_path):
    (tmp_path / "flapjacks.txt").write_text(PASTED)
    answer = adapted(softchef, "flapjacks.txt", "--replace", "honey=golden syrup", "--scale", "2")
    assert answer["ingredients"][3] == "4 tbsp golden syrup"
    ways = adapted(softchef, "flapjacks.txt", "--replace", "honey", "--top", "2")
    assert [way["changes"][0]["new"]["food"] for way in ways] == ["Maple syrup", "Agave syrup"]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["Banana Braed"], 2, "did you mean 'Banana Bread'"),
        (["book.jsonl"], 2, "holds 2 recipes; give it with --library"),
        (["Mojito", "--replace", "gin"], 2, "the recipe has no 'gin'"),
        (["Mojito", "--replace", "rum=gin", "--replace", "rum=vodka"], 2, "replaced twice"),
        (["Mojito", "--replace", "rum=zorblax"], 2, "zorblax"),
        (["Mojito", "--want", "lamb"], 3, "no place for lamb"),
    ],
)
def test_what_cannot_be_done_says_why(softchef, arguments, status, message):
    assert message in softchef("adapt", *arguments, status=status).stderr


def test_advice_has_been_tried_and_never_drops_a_diet(own_home):
    chef, asked = Chef(), {"have": ["egg", "flour", "lentil"], "diet": "vegan", "kind": "soup"}
    with pytest.raises(NoAnswerError, match="the available foods are not enough") as raised:
        chef.ask(**asked)
    buy, *others = raised.value.advice
    answer = chef.ask(**asked, missing=int(buy.value))
    assert (buy.field, buy.title, list(buy.to_buy)) == ("missing", answer.recipe.title, answer.shopping_list)
    assert {each.field for each in others} <= {"kind"}
    with pytest.raises(NoAnswerError):
        chef.ask(**asked, missing=int(buy.value) - 1)


def test_advice_drops_a_name_unless_that_would_ask_for_anything(own_home):
    def dropped(**asked):
        with pytest.raises(NoAnswerError) as raised:
            Chef().ask(want=["lamb"], diet="vegan", **asked)
        return [each.value for each in raised.value.advice]

    assert dropped() == []
    assert dropped(cuisine="italian") == dropped(kind="soup") == ["lamb"]
