"""Kinds of silly answer that a library of every sort of recipe invites."""

import pytest

from caselib import Library, bundled_library
from caselib.kinds import guess_kind
from cbr import Query, Reasoner
from cbr.cutting import cut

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
    reasoner, name = Reasoner([cookies, odd], foods), odd.ingredients[0].food
    assert reasoner.portions.usual(name, "dessert")
    assert reasoner.portions.added(reasoner.base.cases[0], name) is None


def test_a_fierce_spice_takes_a_quarter_and_a_like_food_keeps_its_cut(ask, recipe):
    stew = recipe("Stew", "main", "1 lb beef; 1 onion, finely chopped; 2 tsp black pepper", "Simmer it all.")
    answer = ask(stew, want=["cayenne pepper", "red onion"], avoid=["black pepper"])
    assert [line.text for line in answer.recipe.ingredients[1:]] == [
        "1 red onion, finely chopped",
        "1/2 tsp cayenne pepper",
    ]


def test_two_foods_left_of_a_list_lose_their_comma():
    assert cut("Mix gin, salt, and rum.", (9, 13), [(4, 7), (19, 22)]) == "Mix gin and rum."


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
    assert (answer.case.title, answer.rank > 8) == ("Minty", True)
