"""What a step adds counts against a diet, whether the ontology knows it or not."""

from pathlib import Path

import pytest

from caselib import Recipe, parse_line
from cbr import NoAnswerError, Query
from cbr.query.constraints import constrain
from softchef import Chef

OURS = Path(__file__).with_name("step_additions.txt").read_text(encoding="utf-8").splitlines()
CASES = [line.split(" | ") for line in OURS if not line.startswith("#")]


@pytest.mark.parametrize(("verdict", "diet", "step"), CASES)
def test_what_a_step_adds(foods, verdict, diet, step):
    lines = tuple(parse_line(line, foods) for line in ("200 g rice", "2 carrots", "1 tbsp olive oil"))
    recipe = Recipe("Carrot Rice", lines, ("Fry the carrots in the oil, add the rice and cook.", step))
    faults = list(constrain(Query(diets=(diet,)), foods).faults(recipe))
    assert (not faults) == (verdict == "fits"), faults


def test_an_unknown_word_never_costs_the_handling_of_a_listed_food(foods):
    def adapted(step):
        recipe = Recipe(
            "Sour", tuple(parse_line(line, foods) for line in ("4 cl gin", "2 cl lime juice")), (step,)
        )
        return " ".join(Chef().adapt(recipe, diet="gluten-free").recipe.steps)

    assert adapted("Shake the gin and lime juice. Top the gin with zorb.") == "Shake the gin and lime juice."
    with pytest.raises(NoAnswerError):
        adapted("Gin and lime juice go first, and pour zorb.")


@pytest.mark.parametrize(
    ("diet", "lines", "step", "gone"),
    [
        (
            "vegan",
            "4 slices bacon; 1 onion; 2 cups rice",
            "Fry the bacon. Cook the onion and rice in the bacon fat.",
            "bacon fat",
        ),
        (
            "gluten-free",
            "1 sheet puff pastry; 2 apples",
            "Wrap the apples in the pastry and bake.",
            "the pastry",
        ),
        (
            "gluten-free",
            "1 cup oats; 1 cup milk; 1 banana",
            "Blend the milk, ground oats and banana.",
            ", ground",
        ),
    ],
)
def test_edited_steps_are_not_refused_for_their_own_words(foods, diet, lines, step, gone):
    recipe = Recipe("Supper", tuple(parse_line(line, foods) for line in lines.split("; ")), (step,))
    assert gone not in " ".join(Chef().adapt(recipe, diet=diet).recipe.steps)
