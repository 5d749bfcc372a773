import ast
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from cbr import NoAnswerError, Query, Reasoner
from cbr.evaluation import allergens, checker
from cbr.evaluation.checker import broken_promises
from cbr.evaluation.hiding import measure_hiding
from cbr.evaluation.queries import seeded_queries


def foods_of(answer):
    return [line.food for line in answer.recipe.ingredients]


def outcome(reasoner, query):
    try:
        return reasoner.answers(Query(**query))[0]
    except NoAnswerError:
        return None


def test_the_checker_shares_no_code_with_the_adapter():
    def imports(module):
        nodes = ast.walk(ast.parse(Path(module.__file__).read_text()))
        return {node.module for node in nodes if isinstance(node, ast.ImportFrom)}

    assert {name for name in imports(checker) if name.startswith("cbr")} == {allergens.__name__}
    assert {name.split(".")[0] for name in imports(allergens)} <= sys.stdlib_module_names


@pytest.mark.parametrize(
    ("query", "problem"),
    [
        ({"want": ["rum"]}, "lacks rum"),
        ({"avoid": ["lemon"]}, "limoncello breaks avoid lemon"),
        ({"avoid": ["mint"]}, "mint breaks avoid mint"),
        ({"diets": ["vegan"]}, "cream breaks vegan"),
        ({"have": ["gin", "limoncello"], "missing": 1}, "not in the pantry: Mint, Whipped cream"),
        ({"kind": "soup"}, "is a drink"),
    ],
)
def test_the_checker_finds_each_broken_promise(recipe, foods, query, problem):
    drink = recipe("Cloud", "drink", "4 cl gin; 2 cl limoncello", "Top with whipped cream and mint.")
    assert broken_promises(drink, query, foods) == [problem]


@pytest.mark.parametrize("library", ["bundled", "cocktails", "sandwich", "salad"])
def test_seeded_queries_break_no_promise(request, library):
    reasoner = (
        request.getfixturevalue("bundled")
        if library == "bundled"
        else request.getfixturevalue("contest")(library)
    )
    ontology, adapted = reasoner.base.linked_with, 0
    for query in seeded_queries(reasoner.base.library, ontology, 40, seed=7):
        if answer := outcome(reasoner, query):
            assert broken_promises(answer.recipe, query, ontology) == [], query
            adapted += bool(answer.changes)
    assert adapted >= 8


def test_no_answer_depends_on_earlier_queries_or_threads(bundled, foods):
    queries = list(seeded_queries(bundled.base.library, foods, 20, seed=8))
    expected = [outcome(bundled, query) for query in queries]
    fresh = Reasoner(bundled.base.library, foods)
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda query: outcome(fresh, query), reversed(queries))) == expected[::-1]


def test_every_case_that_fits_comes_back_unchanged(bundled):
    for case in bundled.base.cases[::6]:
        (answer,) = bundled.answers(Query(want=case.foods[:3]))
        assert (answer.changes, answer.recipe) == ((), answer.case)


def test_ties_keep_the_librarys_order(ask, recipe):
    first, second = (recipe(title, "drink", "4 cl gin; 9 cl tonic water") for title in ("B", "A"))
    assert ask(first, second, want=["gin"]).case.title == "B"


@pytest.mark.parametrize(
    ("diet", "line", "gone"),
    [
        ("nut-free", "1 cl orgeat", True),
        ("fish-free", "2 dashes Worcestershire sauce", True),
        ("vegan", "1 tsp honey", True),
        ("dairy-free", "2 cl coconut milk", False),
        ("dairy-free", "1 tsp peanut butter", False),
    ],
)
def test_hidden_sources(ask, recipe, diet, line, gone):
    case = recipe("Odd", "drink", f"5 cl rum; 9 cl pineapple juice; {line}")
    assert (case.ingredients[-1] not in ask(case, diets=[diet]).recipe.ingredients) == gone


def test_what_the_steps_add_counts(ask, recipe):
    case = recipe(
        "Hot",
        "drink",
        "4 cl whiskey; 12 cl coffee",
        "Stir the whiskey into the coffee. Top with whipped cream.",
    )
    answer = ask(case, diets=["vegan"])
    assert answer.recipe.steps == ("Stir the whiskey into the coffee.",)
    assert answer.adaptation == "Remove whipped cream."


def test_the_more_specific_wish_wins(ask, recipe):
    case = recipe("Two", "drink", "5 cl gin; 1 lime; 1 slice of orange; 9 cl tonic water")
    assert foods_of(ask(case, want=["lime"], avoid=["citrus fruit"])) == ["Gin", "Lime", "Tonic water"]


def test_a_contradiction_has_no_answer(bundled):
    with pytest.raises(NoAnswerError, match=r"Gin is wanted, but.*no alcohol"):
        bundled.answers(Query(want=("gin",), diets=("no alcohol",)))


def test_a_specific_food_meets_a_general_line_and_water_is_free(ask, recipe):
    case = recipe("Grog", "drink", "5 cl rum; 9 cl water; 3 ice cubes")
    assert ask(case, have=["white rum"]).changes == ()


@pytest.mark.parametrize("said", ["dark rum", "amber rum"])
def test_a_step_that_misnames_a_listed_food_asks_for_nothing_more(ask, recipe, said):
    case = recipe("Grog", "drink", "5 cl rum; 9 cl water", f"Stir the {said} into the water.")
    assert ask(case, have=["rum"]).recipe.steps == ("Stir the rum into the water.",)


def test_missing_foods_are_listed_to_buy(ask, recipe):
    case = recipe("Negroni", "drink", "3 cl gin; 3 cl Campari; 3 cl sweet vermouth")
    with pytest.raises(NoAnswerError, match=r"Negroni.*also needs Campari and sweet vermouth"):
        ask(case, have=["gin"], missing=1)
    answer = ask(case, have=["gin"], missing=2)
    assert (answer.changes, set(answer.to_buy)) == ((), {"Campari", "Sweet vermouth"})


def test_a_wanted_food_may_be_bought(ask, recipe):
    case = recipe("Highball", "drink", "5 cl gin; 12 cl tonic water")
    with pytest.raises(NoAnswerError, match="Vodka is wanted, but it is not among the available"):
        ask(case, want=["vodka"], have=["tonic water"])
    assert ask(case, want=["vodka"], have=["tonic water"], missing=1).to_buy == ("Vodka",)


def test_two_substitutes_for_one_food_never_hide_a_second(ask, recipe):
    case = recipe("Highball", "drink", "5 cl gin; 12 cl tonic water")
    with pytest.raises(NoAnswerError, match="tonic water"):
        ask(case, have=["vodka", "white rum"])


def test_one_substitute_never_fills_two_lines(ask, recipe):
    case = recipe("Punch", "drink", "5 cl gin; 5 cl tequila")
    with pytest.raises(NoAnswerError):
        ask(case, have=["vodka"])


def test_alternatives_are_varied(bundled):
    answers = bundled.answers(Query(want=("gin",)), top=5)
    lists = [set(foods_of(answer)) for answer in answers]
    assert len(lists) == 5
    assert answers[0] == bundled.answers(Query(want=("gin",)))[0]
    assert all(2 * len(a & b) <= len(a | b) for at, a in enumerate(lists) for b in lists[:at])


def test_a_hidden_recipe_is_never_its_own_answer(recipe, foods):
    library = [
        recipe("A", "drink", "4 cl gin; 1 cl honey; 9 cl cola"),
        recipe("B", "drink", "4 cl rum; 1 cl grenadine; 9 cl ginger ale"),
    ]
    # Two foods are asked for, and the rest are the other recipe's own.
    measured = measure_hiding("default", library, foods, 2, seed=1)
    assert (measured["queries"], measured["overlap of the foods not asked for"]) == (4, 0)
    assert 0.4 <= measured["overlap"] <= 0.5


def test_a_hundred_alternatives(bundled):
    assert len({answer.case for answer in bundled.answers(Query(), top=100)}) == 100
