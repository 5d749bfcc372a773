import pytest

from caselib.lines.measures import measurable
from cbr.revise.cutting import cut


@pytest.mark.parametrize(
    ("sentence", "shorter"),
    [
        ("Add the mint, gin and rum.", "Add the gin and rum."),
        ("Add the gin, rum and mint.", "Add the gin and rum."),
        ("Stir the gin and garnish with a sprig of mint.", "Stir the gin."),
        ("Garnish with fresh mint.", ""),
        ("Serve in a tall glass with mint.", "Serve in a tall glass."),
        ("Steep the mint in the gin.", None),
    ],
)
def test_cutting_a_food_from_a_sentence(foods, sentence, shorter):
    spans = {mention.food: mention[1:] for mention in foods.mentions(sentence)}
    assert cut(sentence, spans.pop("Mint"), list(spans.values())) == shorter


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
