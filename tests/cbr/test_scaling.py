import pytest

from cbr import Query, QueryError, parse_query


@pytest.fixture
def pasta(recipe):
    return recipe(
        "Pasta", "main", "400 g penne; 20g/¾oz butter; 2 cloves garlic", "Boil the penne.", servings=4
    )


@pytest.mark.parametrize(
    ("scale", "first", "said"),
    [
        ("1.5", "600 g penne", "Scale it by 1.5."),
        ("x1/2", "200 g penne", "Scale it by 0.5."),
        ("120 g penne", "120 g penne", "Scale it by 0.3, to use 120 g penne."),
        ("1 kg pasta", "1 kg penne", "Scale it by 2.5, to use 1 kg pasta."),
        ("1 garlic clove", "200 g penne", "Scale it by 0.5, to use 1 garlic clove."),
    ],
)
def test_scaling_by_a_factor_or_to_what_the_cook_has(ask, pasta, scale, first, said):
    answer = ask(pasta, scale=scale)
    assert (answer.recipe.ingredients[0].text, answer.adaptation) == (first, said)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"scale": "lots"}, "give a factor"),
        ({"scale": "0"}, "from 0.01 to 100"),
        ({"scale": "900 kg penne"}, "from 0.01 to 100"),
        ({"scale": "2", "servings": 2}, "keep one"),
        ({"scale": "100 g rice"}, "no amount of rice"),
    ],
)
def test_a_scale_that_cannot_be_met_says_why(ask, pasta, query, message):
    with pytest.raises(QueryError, match=message):
        ask(pasta, **query)


def test_a_scale_is_part_of_a_querys_spelling():
    query = Query(want=("penne",), scale="120 g penne")
    assert parse_query(str(query)) == query


def test_the_changes_give_the_amounts_that_are_shown(ask, pasta):
    answer = ask(pasta, diets=["vegan"], servings=8)
    (change,) = answer.changes
    assert change.new in answer.recipe.ingredients
    assert "butter (40 g)" in answer.adaptation


def test_a_yield_that_counts_things(ask, recipe):
    answer = ask(recipe("Cookies", "dessert", "200 g oats; 100 g butter", makes="24 cookies"), servings=48)
    assert (answer.recipe.ingredients[0].text, answer.recipe.makes) == ("400 g oats", "48 cookies")
    assert answer.adaptation == "Scale it from 24 to 48 cookies."


def test_a_yield_that_is_not_known_is_estimated_aloud(ask, recipe):
    answer = ask(recipe("Stew", "main", "2 kg beef; 2 kg carrots"), servings=4)
    assert answer.recipe.ingredients[0].text == "1 kg beef"
    assert answer.adaptation.startswith("The recipe gives no yield. Its weight suggests 8 servings")
