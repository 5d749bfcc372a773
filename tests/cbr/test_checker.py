import pytest

from cbr.evaluation.allergens import breaking_avoid, breaking_diet
from ontologies import DIETS


@pytest.mark.parametrize(
    ("diet", "lines", "prose", "found"),
    [
        (
            "vegan",
            ["2 anchovies", "1 cup oat milk"],
            ["Warm the milk, and add honey."],
            ["anchovies", "honey"],
        ),
        ("gluten-free", ["200 g gluten-free spaghetti"], ["Drain the spaghetti."], []),
        ("gluten-free", ["soy sauce (gluten-free)"], [], []),
        ("gluten-free", ["gluten-free pasta with breadcrumbs"], [], ["breadcrumbs"]),
        ("dairy-free", ["1 tbsp peanut butter", "Crème fraîche"], [], ["creme fraiche"]),
        ("no alcohol", ["1 cup ginger beer"], ["Add a splash of rum."], ["rum"]),
    ],
)
def test_words_that_break_a_diet(diet, lines, prose, found):
    assert breaking_diet(diet, lines, prose) == found


def test_an_avoid_covers_its_family_or_else_its_name():
    assert breaking_avoid("Nut", ["50 g peanuts", "nutmeg"], []) == ["peanuts"]
    assert breaking_avoid("Apple", ["1 pineapple", "2 apples"], []) == ["apples"]


@pytest.mark.parametrize("diet", DIETS)
def test_every_diet_has_its_words(diet):
    everything = "pork, shrimp, cod, mussels, milk, egg, flour, peanuts, almonds, tofu"
    assert breaking_diet(diet, [everything, "tahini, celery, mustard, lupin, wine"], [])
