import math

import pytest

from generation.evaluation.intervals import estimate
from generation.evaluation.metrics import bleu, doubled_foods, repetition, rouge_l, share_used, unlisted_foods


def test_bleu_is_the_unsmoothed_mean_of_four_precisions():
    assert bleu(["Shake the gin with ice."], ["shake the gin", "with soda."]) == pytest.approx(
        100 * (5 / 6 * 3 / 5 * 2 / 4 * 1 / 3) ** 0.25
    )
    assert bleu(["Shake the gin well."], ["Shake the rum well."]) == 0


def test_bleu_1_has_the_brevity_penalty():
    assert bleu(["Shake the rum"], ["Shake the gin well"], 1) == pytest.approx(
        100 * 2 / 3 * math.exp(1 - 4 / 3)
    )


def test_rouge_l_is_the_f1_of_the_longest_common_subsequence():
    precision, recall = 3 / 4, 3 / 6
    assert rouge_l(["Gin, shake", "well"], ["shake a gin, and well"]) == pytest.approx(
        100 * 2 * precision * recall / (precision + recall)
    )
    assert rouge_l([], ["Stir."]) == bleu([], ["Stir."]) == 0


def test_repetition(ontology):
    assert repetition(["Stir it well.", "Stir it well."]) == pytest.approx(1 / 5)
    assert repetition(["Stir."]) == 0
    assert doubled_foods(["Stir in the tomatoes, corn, corn, and corn."], ontology) == 2
    assert doubled_foods(["Add the corn and stir the corn.", "Corn goes last."], ontology) == 0


def test_foods_left_out_and_brought_in(ontology):
    lines = ["4 cl gin", "1 lemon", "50 g cheddar", "1 tsp sugar"]
    steps = ["Shake the gin and lemon juice with ice, add mint and grate the cheddar. Melt the cheese."]
    assert share_used(steps, lines, ontology) == 0.75
    assert unlisted_foods(steps, "Sour", lines, ontology) == {"Mint"}


def test_the_margin_is_1_96_standard_errors():
    assert estimate([0, 0, 2, 2]) == (1, pytest.approx(1.96 * (4 / 3) ** 0.5 / 2, abs=1e-4))
