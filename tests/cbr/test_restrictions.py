"""A food passes an avoid or a diet only if it is known to be free."""

import json
from pathlib import Path

import pytest

from caselib import parse_line
from caselib.draft import Draft, Line
from caselib.recipelinker import RecipeLinker
from cbr import NoAnswerError, Query
from cbr.evaluation.checker import broken_promises
from cbr.query.constraints import constrain

DATA = Path(__file__).parent / "data"


def faults(foods, lines=(), step="Stir.", **query):
    draft = Draft("Plain", tuple(map(Line, ("1 cup water", *lines, "1 tsp salt"))), ("Boil the water.", step))
    return list(constrain(Query(**query), foods).faults(RecipeLinker(foods).recipe(draft)))


def test_the_labelled_lines_and_steps(foods):
    cases = map(json.loads, (DATA / "allergens.jsonl").read_text(encoding="utf-8").splitlines())
    wrong = [
        case
        for case in cases
        if case["fits"]
        == bool(
            faults(foods, filter(None, [case.get("line")]), case.get("step", "Stir."), diets=(case["diet"],))
        )
    ]
    assert wrong == []


def test_hard_lines(foods):
    _, *rows = (DATA / "hard_lines.txt").read_text(encoding="utf-8").splitlines()
    wrong = []
    for heading, lines in zip(rows[::2], rows[1::2], strict=True):
        _, label, diet = heading.split(" ", 2)
        wrong += [
            (line, diet)
            for line in lines.split(" | ")
            if bool(faults(foods, [line], diets=(diet,))) != (label == "breaks")
        ]
    assert wrong == []


@pytest.mark.parametrize(
    "line",
    [
        "2 (14 ounce) cans diced tomatoes, drained (about 3 cups)",
        "oil for frying, plus more as needed",
        "juice and zest of 1 large lemon",
        "2 eggs, whites only",
        "For the sauce: 1 cup chicken or vegetable broth",
        "Garnish: 3 sprigs fresh mint [optional]",
    ],
)
@pytest.mark.parametrize("word", ["walnuts", "zorblax"])
def test_no_part_of_a_line_is_dropped(foods, line, word):
    assert faults(foods, [line], diets=("nut-free",)) == []
    words = line.split()
    changed = [" ".join([*words[:at], word, *words[at:]]) for at in range(len(words) + 1)]
    assert [text for text in changed if not faults(foods, [text], diets=("nut-free",))] == []


@pytest.mark.parametrize(
    ("avoided", "line"),
    [
        ("mustard", "1 tsp mustard seeds"),
        ("mustard", "2 tbsp mayonnaise"),
        ("celery", "1 celeriac"),
        ("wheat", "1 tbsp gluten"),
        ("beef", "200 g veal"),
        ("nuts", "50 g peanuts"),
        ("coriander", "1 bunch cilantro"),
        ("egg white", "2 eggs"),
        ("lemon juice", "1 lemon"),
        ("bread", "2 pitas"),
        ("almonds", "1 cup mixed nuts"),
        ("shrimp", "200 g seafood"),
        ("mint", "1 cup zorblax"),
        ("mint", "1 cup zorblax potatoes"),
        ("spaghetti", "200 g gluten-free spaghetti"),
        ("egg", "200 g gluten-free egg noodles"),
        ("peanuts", "1 cup tree-nut-free trail mix"),
        ("soy", "200 g vegan chicken"),
    ],
)
def test_a_line_that_may_hold_an_avoided_food(foods, avoided, line):
    assert faults(foods, [line], avoid=(avoided,))


@pytest.mark.parametrize(
    ("query", "line"),
    [
        ({"avoid": ("wheat",), "want": ("spaghetti",)}, "200 g gluten-free spaghetti"),
        ({"avoid": ("chicken",)}, "1 cup vegan stock"),
        ({"avoid": ("milk",)}, "50 g dairy-free chocolate"),
        ({"diets": ("egg-free", "dairy-free", "pescatarian")}, "1 slice vegan zorblax"),
        ({"diets": ("no alcohol",), "want": ("gin",)}, "5 cl non-alcoholic gin"),
        ({"want": ("oil",)}, "1 tbsp zorblax oil"),
        ({"avoid": ("citrus",), "want": ("lime",)}, "1 lime"),
        ({"have": ("lemons", "salt")}, "2 tbsp lemon juice"),
        (
            {"have": ("gluten-free spaghetti", "salt"), "diets": ("gluten-free",)},
            "80 g gluten-free spaghetti",
        ),
    ],
)
def test_a_line_that_passes(foods, query, line):
    assert faults(foods, [line], **query) == []


@pytest.mark.parametrize(("wanted", "avoided"), [("noodle", "egg"), ("bread", "wheat"), ("stock", "chicken")])
def test_a_want_never_cancels_an_avoid(bundled, foods, wanted, avoided):
    query = {"want": (wanted,), "avoid": (avoided,)}
    assert broken_promises(bundled.answers(Query(**query))[0].recipe, query, foods) == []


def test_a_wanted_food_that_holds_an_avoided_one_is_refused(foods):
    with pytest.raises(NoAnswerError, match="counts as Lemon"):
        constrain(Query(want=("limoncello",), avoid=("lemon",)), foods).require_consistent()


def test_a_refusal_names_the_word_and_one_declaration_mends_it(foods):
    lines, nut_free = ["2 tbsp Zorb oil", "200 g kung fu chicken"], {"diets": ("nut-free",)}
    first, second = faults(foods, lines, **nut_free)
    assert "softchef library declare Zorb --holds FOOD, or with --harmless" in first
    assert "softchef library declare 'kung fu' --holds FOOD" in second
    declared = foods.with_declared({"zorb": [], "kung fu": ["soy sauce"]})
    assert faults(declared, lines, **nut_free) == []
    assert faults(declared, lines, diets=("soy-free",))
    assert faults(foods.with_declared({"zorb": [], "kung fu": ["no such food"]}), lines, **nut_free)


def test_a_declaration_takes_nothing_away(foods):
    declared = foods.with_declared({"pesto": ["basil"]})
    assert constrain(Query(diets=("nut-free",)), declared).line_objection(parse_line("1 cup pesto", declared))


def test_a_footnote_is_kept_only_for_a_food_that_no_line_holds(foods):
    def kept(*lines):
        return len(RecipeLinker(foods).recipe(Draft("Plain", tuple(map(Line, lines)), ())).ingredients)

    assert kept("2 tbsp mirin", "*Mirin is available at Asian markets.") == 1
    assert kept("2 tbsp sugar", "*Mirin is available at Asian markets.") == 2
