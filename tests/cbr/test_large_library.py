"""Kinds of silly answer that a library of every sort of recipe invites."""

import pytest

from caselib import Library, bundled_library
from caselib.kinds import guess_kind
from cbr import NoAnswerError, Query, Reasoner

BAKED = ("Mix the flour, butter and sugar. Shape into balls.", "Bake for 10 minutes.")


@pytest.fixture(scope="module")
def cookies(recipe):
    lines = "2 cups flour; 1 cup butter; 1 cup sugar; 2 eggs; 1 tsp baking powder; 1 cup walnuts"
    return recipe("Cookies", "dessert", lines, *BAKED)


@pytest.mark.parametrize(
    ("title", "kind", "lines"),
    [
        ("Vanilla Jar", "dessert", "1 cup sugar; 1 vanilla bean"),
        ("Pork Brine", "other", "1 cup sugar; 1 onion; 1 tsp thyme; 1 tsp sage; 1 lemon; 2 cloves garlic"),
        (
            "Puffs",
            "dessert",
            "2 cups flour; 1 cup butter; 1 cup sugar; 2 eggs; 1 cup milk; Lemon Cream Filling",
        ),
    ],
)
def test_a_dish_comes_before_a_part_of_one(ask, recipe, cookies, title, kind, lines):
    assert ask(recipe(title, kind, lines), cookies, want=["sugar"]).case.title == "Cookies"


def test_a_spice_goes_into_the_dough_and_not_on_the_baked_cookie(ask, cookies):
    steps = ask(cookies, want=["cinnamon"]).recipe.steps
    assert steps == ("Mix the flour, butter and sugar. Mix in the cinnamon. Shape into balls.", BAKED[1])


@pytest.mark.parametrize("food", ["1 onion", "1 graham cracker crust", "1 package corn muffin mix"])
def test_one_odd_recipe_does_not_make_its_food_an_addition_to_all(foods, recipe, cookies, food):
    odd = recipe("Odd Cake", "dessert", f"{food}; 1 cup honey", "Bake the honey until it is dark.")
    with pytest.raises(NoAnswerError):
        Reasoner([cookies, odd], foods).adaptations(cookies, Query(want=(odd.ingredients[0].food,)))


def test_a_fierce_spice_takes_a_quarter_and_a_like_food_keeps_its_cut(ask, recipe):
    stew = recipe("Stew", "main", "1 lb beef; 1 onion, finely chopped; 2 tsp black pepper", "Simmer it all.")
    answer = ask(stew, want=["cayenne pepper", "red onion"], avoid=["black pepper"])
    assert [line.text for line in answer.recipe.ingredients[1:]] == [
        "1 red onion, finely chopped",
        "1/2 tsp cayenne pepper",
    ]


def test_one_recipes_stray_line_is_no_food_in_the_steps_of_another(ask, recipe):
    odd = recipe("Odd", "dessert", "2 cups flour; 2 zorblax trays")
    plain = recipe("Chips", "side", "2 potatoes; 1 tbsp olive oil", "Place on zorblax trays.", "Bake.")
    assert ask(odd, plain, want=["potato"], diets=["vegan"]).recipe == plain


def test_what_is_baked_is_no_cocktail(recipe, foods):
    squares = recipe("Cocktail Squares", None, "4 cups cheddar; 6 eggs", "Bake for 30 minutes.")
    assert guess_kind(squares.title, squares.ingredients, foods, squares.steps) != "drink"


def test_a_swap_further_down_beats_an_addition_to_the_first_case(recipe, foods):
    plain = [recipe(f"Plain {at}", "drink", "5 cl vodka; 9 cl cola") for at in range(12)]
    minty = recipe("Minty", "drink", "5 cl vodka; 9 cl cola; 1 dash peach bitters")
    others = [recipe("Toast", "side", "1 slice bread; 1 tsp butter")] * 600
    reasoner = Reasoner(Library.of([*plain, minty, *others]) + bundled_library(foods), foods)
    (answer,) = reasoner.answers(Query(want=("vodka", "cola", "orange bitters")))
    assert answer.case.title == "Minty"


def test_the_search_goes_on_until_it_has_an_answer(recipe, foods):
    stuck = recipe("Stuck", "drink", "5 cl gin; 9 cl cola; 1 cl kung pao", "Stir the gin, cola and kung pao.")
    last = recipe("Last", "drink", "5 cl vodka; 9 cl tonic water; 1 cl honey", "Stir it all.")
    reasoner = Reasoner([*[stuck] * 7, last], foods, narrow=True)
    (answer,) = reasoner.answers(Query(want=("gin", "cola"), avoid=("bacon",)))
    assert answer.case.title == "Last"


def test_a_can_has_the_size_that_its_line_states_and_hands_it_on(ask, recipe):
    chili = recipe("Chili", "main", "2 (15 ounce) cans kidney beans; 1 onion", "Simmer it all.")
    answer = ask(chili, want=["black beans"], avoid=["kidney beans"], scale="2")
    assert answer.recipe.ingredients[0].text == "4 (15 ounce) cans of black beans"


def test_stated_sizes_count_in_a_drinks_balance(ask, recipe):
    punch = recipe("Punch", "drink", "1 750-ml bottle vodka; 2 (1.125 liter) bottles water")
    assert ask(punch).balance[0][0] == pytest.approx(10, abs=0.5)


def test_a_drink_that_cannot_keep_its_balance_says_so(ask, recipe):
    lemonade = recipe("Lemonade", "drink", "20 cl water; 3 cl lemon juice; 3 cl simple syrup")
    assert ask(lemonade, want=["vodka"]).adaptation.endswith("It comes out stronger than its source.")
    assert "comes out" not in ask(lemonade, want=["lime juice"], avoid=["lemon"]).adaptation


def test_quick_is_not_only_quick_for_its_kind(ask, recipe):
    lines = "1 chicken breast; 1 onion; 1 tomato; 1 tbsp olive oil; 1 lemon; 1 carrot"
    times = {"main": (80, 90, 120), "sandwich": (12, 13, 14)}
    dishes = [recipe(f"{kind} {time}", kind, lines, minutes=time) for kind in times for time in times[kind]]
    assert ask(*dishes, want=["chicken"], prefer=["quick"]).case.title == "sandwich 12"


def test_a_recipe_that_uses_the_pantry_comes_before_one_that_is_all_bought(ask, recipe):
    mimosa = recipe("Mimosa", "drink", "8 cl champagne; 8 cl orange juice")
    rice = recipe("Fried Rice", "main", "300 g rice; 2 eggs; 2 tbsp soy sauce; 100 g ham; 2 tbsp oil")
    assert ask(mimosa, rice, have=["rice", "egg"], missing=3).case.title == "Fried Rice"
    with pytest.raises(NoAnswerError, match=r"nearest is 'Fried Rice'.*"):
        ask(mimosa, rice, have=["rice", "egg"])


@pytest.mark.parametrize(
    ("step", "limit", "edited"),
    [
        ("Bake in a buttered dish.", {"diets": ["vegan"]}, "Bake in a greased dish."),
        ("Bake in an oiled dish.", {"avoid": ["oil"]}, "Bake in a greased dish."),
        ("Cut on a lightly floured board.", {"diets": ["gluten-free"]}, "Cut on a lightly dusted board."),
        ("Boil in well-salted water.", {"have": ["potato", "leek"]}, "Boil in water."),
        ("Serve the buttered potatoes.", {"avoid": ["dairy"]}, "Serve the potatoes."),
        ("Bake in a buttered dish.", {"avoid": ["mint"]}, "Bake in a buttered dish."),
    ],
)
def test_no_word_of_a_step_smuggles_a_food_in(ask, recipe, step, limit, edited):
    answer = ask(recipe("Bake", "main", "4 potatoes; 1 leek", step), **limit)
    assert (answer.recipe.steps, bool(answer.changes)) == ((edited,), step != edited)
