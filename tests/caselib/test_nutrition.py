import pytest

from caselib import recipe_from_json
from caselib.lines.measures import Scales
from caselib.nutrition import _rules, nutrition
from ontologies import load_ontology
from ontologies.jobs import Jobs


@pytest.fixture(scope="module")
def foods():
    return load_ontology()


@pytest.fixture(scope="module")
def of(foods):
    scales = Scales(foods, Jobs(foods))

    def of(*lines, servings=None):
        recipe = {"title": "Test", "ingredients": list(lines), "steps": ["Mix."], "servings": servings}
        return nutrition(recipe_from_json(recipe, foods), scales)

    return of


def test_a_serving_adds_up_the_usda_s_figures(of):
    # Butter has 717 kcal, 81.1 g of fat and 643 mg of sodium in 100 g; sugar has 387 kcal.
    found = of(
        "100 g butter", "200 g sugar", "1 l water", "pepper, to taste", "50 g nuts (optional)", servings=4
    )
    assert (found.energy, found.fat, found.sodium) == pytest.approx((372.75, 20.3, 0.17), rel=0.01)
    assert (found.covered, found.level) == (1, "medium")


@pytest.mark.parametrize(
    ("line", "kilocalories"),
    [
        ("100 g rice", 365),
        ("100 g rice, cooked", 365),
        ("100 g cooked rice", 130),
        ("100 g cooked spaghetti", 158),
        ("100 g dried kidney beans", 333),
        ("2 eggs", 143),
        ("1-3 eggs", 143),
        ("100 g boneless chicken breast", 120),
    ],
)
def test_a_line_s_state_counts(of, line, kilocalories):
    assert of(line).energy == pytest.approx(kilocalories, rel=0.1)


def test_frying_oil_and_bones_are_not_all_eaten(of):
    assert of("1 l oil, for frying").energy < of("1 l oil").energy / 3
    assert of("1 kg chicken wings").energy < of("1 kg boneless chicken wings").energy


def test_what_has_no_figures_or_no_amount_is_not_covered(of):
    found = of("100 g flour", "300 g zorp", "1 l water", servings=2)
    assert (found.covered, found.level) == (0.25, None)
    assert of("bread", "cheese").covered == 0


def test_beans_and_greens_are_healthier_than_cake(of):
    salad, stew, cake = (
        of("200 g spinach", "200 g chickpeas", "1 tbsp olive oil"),
        of("500 g sausages", "200 g potatoes", "2 tsp salt"),
        of("200 g flour", "200 g butter", "200 g sugar"),
    )
    assert salad.healthiness > stew.healthiness > cake.healthiness


def test_the_rules_name_known_foods(foods):
    assert [name for rule in _rules() for name in rule.factors if name not in foods.foods] == []


def test_every_food_s_energy_agrees_with_its_other_nutrients(foods):
    """Atwater's factors, with room for fibre. Alcohol, acids and leavens have their own energy."""
    apart = foods.holders("alcohol") | foods.kinds("leaven") | foods.kinds("extract") | foods.kinds("vanilla")
    for food in set(foods.foods) - apart:
        if (known := foods.properties(food)).energy is not None:
            most = 4 * known.protein + 9 * known.fat + 4 * known.carbohydrate
            assert 0.75 * (most - 4 * known.fiber) - 20 <= known.energy <= 1.25 * most + 20, food
