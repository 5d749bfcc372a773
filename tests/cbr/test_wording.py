import pytest

from caselib.lines.measures import measurable
from cbr.cases.base import CaseBase
from cbr.reuse.cutting import cut


@pytest.mark.parametrize(
    ("sentence", "shorter"),
    [
        ("Add the mint, gin and rum.", "Add the gin and rum."),
        ("Add the gin, rum and mint.", "Add the gin and rum."),
        ("Stir the gin and garnish with a sprig of mint.", "Stir the gin."),
        ("Garnish with fresh mint.", ""),
        ("Serve in a tall glass with mint.", "Serve in a tall glass."),
        ("Mix gin, mint, and rum.", "Mix gin and rum."),
        ("Chop the mint and stir it into the gin.", ""),
        ("Shake the mint with the gin.", None),
    ],
)
def test_cutting_a_food_from_a_sentence(foods, recipe, sentence, shorter):
    case = CaseBase([recipe("Any", "drink", "5 cl gin; 2 cl rum; 1 sprig mint", sentence)], foods).cases[0]
    (step,) = case.reading.steps
    assert cut(case, step, [each.mention.food for each in step.foods].index("Mint")) == shorter


@pytest.mark.parametrize(
    ("exact", "measured"),
    [
        ((2.37, "cl"), (2.5, "cl")),
        ((0.01, "cl"), (0.25, "cl")),
        ((437, "g"), (425, "g")),
        ((0.33, "tbsp"), (1, "tsp")),
        ((24, "tsp"), (0.5, "cup")),
        ((30, "dash"), (5, "tsp")),
        ((2.2, "leaf"), (2, "leaf")),
    ],
)
def test_amounts_that_people_measure(exact, measured):
    assert measurable(*exact) == measured
