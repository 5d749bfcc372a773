import json

import pytest

from caselib import recipe_from_json
from cbr.formats import from_json, to_json
from generation import Written
from ontologies import load_ontology
from softchef import Chef
from softchef.display import to_text


def recipe(title, *lines):
    steps = ["Boil the potatoes, and mash them with the rest."]
    fields = {"title": title, "kind": "main", "servings": 2, "ingredients": lines, "steps": steps}
    return recipe_from_json(fields, load_ontology())


@pytest.fixture
def rich():
    return recipe("Rich Mash", "400 g potatoes", "100 g butter", "200 g cheddar", "1 tsp salt")


def test_an_answer_gives_a_serving_before_and_after(rich):
    chef = Chef([rich])
    answer = chef.adapt(rich, avoid="cheese", servings=6)
    figures = to_json(answer)["nutrition"]
    # A serving has 200 g of potato at 77 kcal in 100 g, 50 g of butter at 717 and 100 g of Cheddar at 406.
    assert figures["before"]["energy"] == pytest.approx(919, rel=0.02)
    assert figures["after"]["energy"] < 900 and figures["after"]["servings"] == 6
    assert "Nutrition of a serving" in to_text(answer) and "kcal (was 91" in " ".join(to_text(answer).split())
    stored = {key: value for key, value in to_json(answer).items() if key != "nutrition"}
    assert from_json(json.dumps(stored), chef.ontology, "old.json").recipe.title == answer.recipe.title


def test_figures_that_cover_too_little_are_not_shown():
    answer = Chef([recipe("Mash", "400 g potatoes", "400 g zorp")]).ask(want="potato")
    assert to_json(answer)["nutrition"] == {"before": None, "after": None}
    assert "Nutrition" not in to_text(answer)


def test_prefer_healthy_goes_by_the_amounts(rich):
    light = recipe("Light Mash", "400 g potatoes", "10 g butter", "20 g cheddar", "1 pinch salt")
    for library in ([rich, light], [light, rich]):
        assert Chef(library).ask(want="potato", prefer="healthy").case.title == "Light Mash"


def test_the_writer_is_told_the_calorie_level(rich):
    class Listening:
        def write(self, request):
            levels.append(request.calories)
            return Written(tuple(request.fallback), "neural", "")

    levels = []
    Chef([rich], writer=Listening()).ask(want="potato", steps="neural")
    assert levels == ["high"]
