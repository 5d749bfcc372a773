"""What a step adds counts against a diet, whether the ontology knows it or not."""

from pathlib import Path

import pytest

from caselib import Recipe, parse_line
from caselib.steps import Reading

OURS = Path(__file__).with_name("step_additions.txt").read_text(encoding="utf-8").splitlines()
CASES = [line.split(" | ") for line in OURS if not line.startswith("#")]


@pytest.mark.parametrize(("verdict", "diet", "step"), CASES)
def test_what_a_step_adds(ontology, verdict, diet, step):
    lines = tuple(parse_line(line, ontology) for line in ("200 g rice", "2 carrots", "1 tbsp olive oil"))
    recipe = Recipe("Carrot Rice", lines, ("Fry the carrots in the oil, add the rice and cook.", step))
    added = Reading(recipe, ontology).added_by_steps
    assert all(ontology.fits_diet(food, diet) for food in added) == (verdict == "fits"), added
