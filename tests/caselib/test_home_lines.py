"""Lines as British, American and metric home cooks write them. Model-written and model-labelled."""

from pathlib import Path

import pytest

from caselib import format_quantity, parse_line
from caselib.lines.parsing import split_line

TABLE = (Path(__file__).parent / "home_lines.txt").read_text(encoding="utf-8")

BREAKING = {
    "vegetarian": "4 chicken skewers; beans with meat; 1 packet of jelly; 135g pack raspberry jelly cubes; "
    "100g black pudding; 2 tbsp pan juices; 1 jar meat sauce; 1 tbsp Gentleman's Relish; pasta with zorblax",
    "dairy-free": "oil for frying and butter for serving; 1 cup buttered peas; 2 cups creamed spinach; "
    "1 apple crumble; 4 cheese straws; Parmesan to serve:; 1 cup white coffee; 1 cup creamy tomato sauce",
    "gluten-free": "1 cup breaded mushrooms; tomatoes on toast; 1 banana loaf; 1 can French fried onions; "
    "2 battered onion rings; 1 vegetable cube; 1 vegetable pasty; 4 date squares",
    "egg-free": "**2 eggs**; # 2 eggs; -- 2 eggs; 100g royal icing; 2 cups fried rice",
    "nut-free": "[optional walnuts]; oil for frying such as peanut; 2 tbsp korma sauce; 4 satay skewers",
    "no alcohol": "1 hard lemonade; 1 cup Irish coffee; 1 cup spiked apple juice; 1 cup hard apple cider",
}
FITTING = (
    "creamy peanut butter; 1 can tomatoes with juice; 2 pears, with stems intact; 2 slices of coconut meat; "
    "1 cup hard winter squash; 100g vegetable suet; oil for the pan and the tin; ginger, grated with a rasp"
)


def read(text, ontology):
    return [parse_line(part, ontology) for part in split_line(text, ontology)]


def fits(text, diet, ontology):
    return all(
        ontology.fits_diet(food, diet) and not line.unknown
        for line in read(text, ontology)
        for food in (line.food, *line.also)
    )


def test_amounts_and_foods(ontology):
    def summary(line):
        amount = "-".join(filter(None, map(format_quantity, (line.quantity, line.most))))
        return " ".join(filter(None, (amount, line.unit, " + ".join([line.food, *line.also]))))

    expected = dict(row.split(" => ") for row in TABLE.splitlines())
    assert {text: "; ".join(map(summary, read(text, ontology))) or "-" for text in expected} == expected


@pytest.mark.parametrize("diet", BREAKING)
def test_no_line_that_breaks_a_diet_passes_for_it(ontology, diet):
    assert [text for text in BREAKING[diet].split("; ") if fits(text, diet, ontology)] == []


def test_harmless_words_cost_no_diet(ontology):
    assert [text for text in FITTING.split("; ") if not fits(text, "vegan", ontology)] == []
