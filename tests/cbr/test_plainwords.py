import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from caselib.lines.typed import require_food, typed_food
from cbr import QueryError
from cbr.query.plainwords import understand
from cbr.query.vocabulary import Vocabulary
from ontologies import UnknownFoodError

TITLES = ("Gin and Tonic", "Vegan Lasagna", "No Egg Cake", "Spaghetti Carbonara", "Quick Chicken", "Lasagna")


@pytest.fixture(scope="module")
def vocabulary(foods):
    return Vocabulary(foods, TITLES)


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        (
            "something quick with chicken and no dairy, for 2",
            "want Chicken; avoid Dairy; prefer quick; servings 2",
        ),
        ("I don't want anything containing eggs or milk", "avoid Egg, Milk"),
        ("I've got 6 large eggs and bread and can buy 2 things", "have Egg, Bread; missing 2"),
        ("can I have salmon?", "want Salmon"),
        ("I have no eggs", "avoid Egg"),
        ("I have nut and shellfish allergies", "diet nut-free, shellfish-free"),
        ("gluten- and dairy-free muffins", "dish muffins; diet gluten-free, dairy-free"),
        ("pasta with fish, gluten free", "want Pasta, Fish; diet gluten-free"),
        ("onion and garlic free soup", "avoid Onion, Garlic; kind soup"),
        ("no eggs, a salad", "avoid Egg; kind salad"),
        ("gluten-free bread", "diet gluten-free; kind bread"),
        ("soup with bread", "want Bread; kind soup"),
        (
            "thai or indian beef curry in 20 minutes",
            "dish curry; cuisine thai, indian; want Beef; prefer quick",
        ),
        ("a gin and tonic for six", "dish gin and tonic; servings 6"),
        ("carbonara", "dish carbonara"),
        ("vegan lasagna", "dish lasagna; diet vegan"),
        ("quick chicken", "want Chicken; prefer quick"),
        ("NO PEPPERS!", "avoid Bell pepper"),
    ],
)
def test_plain_words(vocabulary, text, meaning):
    parts = understand(text, vocabulary).parts()
    assert "; ".join(f"{name} {', '.join(values)}" for name, values in parts.items()) == meaning


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("chicken, no zorblax", "'zorblax'"),
        ("spicy chicken", "'spicy'"),
        ("chicken 🥜", "'🥜'"),
        ("chiken soup", "Chicken"),
        ("chicken or fish", "'or fish'"),
        ("not vegan", "'vegan'"),
        ("no nuts except almonds", "'except'"),
        ("can't live without chocolate", "'live'"),
        ("no nuts, chicken soup", "'chicken soup'"),
        ("no egg cake", "'egg cake'"),
        ("peanuts are a no", "'no'"),
        ("with egg and gluten free", "'egg'"),
        ("dinner in 90 minutes", "'90'"),
        ("rice and tuna in my cupboard", "I have"),
        ("please", "asks for nothing"),
        ("egg " * 1000, "too long"),
    ],
)
def test_what_is_not_surely_understood_is_named(vocabulary, text, named):
    with pytest.raises(QueryError) as error:
        understand(text, vocabulary)
    assert named in str(error.value)


WORDS = (
    "no with and or , . free allergy have for 2 a soup vegan thai curry fresh but except egg rice - ( minutes"
)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(WORDS.split()), max_size=7), st.lists(st.sampled_from(WORDS.split()), max_size=4)
)
def test_a_food_after_without_is_never_wanted_or_lost(vocabulary, before, after):
    try:
        query = understand(" ".join([*before, "without kiwi", *after]), vocabulary)
    except QueryError:
        return
    assert "Kiwi fruit" in query.avoid
    assert "Kiwi fruit" not in (*query.want, *(query.have or ()))


@pytest.mark.parametrize(
    ("name", "food"),
    [
        ("fresh basil", "Basil"),
        ("frozen peas", "Pea"),
        ("6 large eggs", "Egg"),
        ("2 lbs ground beef", "Ground beef"),
        ("peppers", "Bell pepper"),
    ],
)
def test_everyday_names(foods, name, food):
    assert typed_food(name, foods) == food


@pytest.mark.parametrize(
    ("name", "guess"),
    [
        ("pinapple juice", "Pineapple juice"),
        ("zorb potatoes", "Potato"),
        ("no nuts", "Nut"),
        ("butter or oil", "Butter"),
        ("vegan duck", "Duck"),
        ("soft fish", "Fish"),
    ],
)
def test_a_guess_is_offered_and_never_taken(foods, name, guess):
    with pytest.raises(UnknownFoodError) as error:
        require_food(name, foods)
    assert guess in error.value.nearest
