import json
import random
from dataclasses import replace
from pathlib import Path

import pytest

from caselib import Recipe, bundled_library, parse_line
from caselib.lines.linewords import is_any
from caselib.lines.measures import Scales
from caselib.lines.quantities import measures_in
from caselib.lines.rounding import closely
from caselib.lines.units import MILLILITRES, SCANT, WEIGHED
from caselib.lines.wording import restated
from caselib.scaling import Scaler, scaled, yield_of
from caselib.scaling.tables import UNSPLIT
from ontologies.jobs import Jobs

PINCH = MILLILITRES["pinch"]


@pytest.fixture(scope="module")
def scales(ontology):
    return Scales(ontology, Jobs(ontology))


@pytest.fixture
def scale(ontology, scales):
    def of(lines, *steps, by=1.0, units=None, kind="main", glasses=1):
        recipe = Recipe("Dish", tuple(parse_line(line, ontology) for line in lines.split("; ")), steps, kind)
        return scaled(recipe, Scaler(recipe, scales, by, units), glasses)

    return of


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("20g/¾oz butter", [("main", "20g"), ("same", "¾oz")]),
        ("2 (14 oz) cans tomatoes", [("main", "2"), ("package", "14 oz")]),
        ("2 tbsp sugar, plus 1 tbsp for dusting", [("main", "2 tbsp"), ("extra", "1 tbsp")]),
        ("1 tsp dried or 1 tbsp fresh thyme", [("main", "1 tsp"), ("alternative", "1 tbsp")]),
        ("3 tbsp oil, 1 tbsp kept back", [("main", "3 tbsp"), ("part", "1 tbsp")]),
        ("1 cup plus 2 tbsp 2% milk, at 110 degrees", [("main", "1 cup plus 2 tbsp")]),
        ("1 onion, cut into 8 (1-inch) wedges", [("main", "1")]),
    ],
)
def test_a_line_is_all_of_its_amounts(text, expected):
    assert [(each.meaning, text[each.start : each.end]) for each in measures_in(text)] == expected


@pytest.mark.parametrize(
    ("text", "grams"),
    [
        ("20g/¾oz butter", 20),
        ("2 sticks butter", 226),
        ("12 lasagne sheets", 240),
        ("1 (14 oz) can tomatoes", 397),
        ("2 x 150 g salmon fillets", 300),
        ("1 cup (150 g) flour", 150),
        ("1 imperial pint water", 568),
        ("1 Australian tablespoon water", 20),
    ],
)
def test_what_a_line_weighs(ontology, scales, text, grams):
    assert scales.grams(parse_line(text, ontology), "main") == pytest.approx(grams, abs=1)


@pytest.mark.parametrize(
    ("text", "by", "units", "expected"),
    [
        ("1 cup (125 g) flour", 2, None, "2 cups (250 g) flour"),
        ("1 cup (125 g) flour", 1, "metric", "125 g flour"),
        ("20g/¾oz butter", 1, "us", "3/4 oz butter"),
        ("2-3 tomatoes", 2, None, "4-6 tomatoes"),
        ("2 tbsp sugar, plus 1 tbsp for dusting", 2, None, "4 tbsp sugar, plus 2 tbsp for dusting"),
        ("1 tsp dried thyme or 1 tbsp fresh", 2, None, "2 tsp dried thyme or 2 tbsp fresh"),
        ("60 ml lemon juice (from 1 lemon)", 2, None, "120 ml lemon juice (from 2 lemons)"),
        ("1 (14 oz) can tomatoes", 2, "metric", "2 (400 g) cans tomatoes"),
        ("400g tin tomatoes", 2, None, "800 g canned tomatoes"),
        ("1/8 tsp salt", 3, None, "3/8 tsp salt"),
        ("1/8 tsp salt", 0.25, None, "1 pinch of salt"),
        ("1.125 kg beef", 2, None, "2.25 kg beef"),
        ("half an onion", 1.5, None, "3/4 onion"),
        ("1 garlic clove", 3, None, "3 garlic cloves"),
        ("Juice of 1 lemon", 2, None, "Juice of 2 lemons"),
        ("1 stick butter", 1, "metric", "115 g butter"),
        ("1 imperial pint milk", 1, "metric", "570 ml milk"),
        ("1 Australian tablespoon oil", 1, "metric", "20 ml oil"),
        ("4 tbsp oil", 4, "metric", "16 tbsp oil"),
        ("1 lb beef, in 1-inch cubes", 1, "metric", "450 g beef, in 2.5 cm cubes"),
    ],
)
def test_lines(scale, text, by, units, expected):
    assert scale(text, by=by, units=units).ingredients[0].text == expected


@pytest.mark.parametrize(
    ("text", "by", "expected"),
    [
        ("2 eggs", 2 / 3, "1 egg"),
        ("4 egg yolks", 2 / 3, "3 egg yolks"),
        ("1 egg", 1.5, "1 1/2 eggs"),
        ("1 egg", 1 / 3, "1/2 egg"),
        ("2-3 bay leaves", 1.3, "3-4 bay leaves"),
    ],
)
def test_what_is_not_split_is_counted_in_wholes_or_halves(scale, text, by, expected):
    assert scale(text, by=by).ingredients[0].text == expected


def test_another_unit_takes_no_stale_amount_along(ontology):
    assert (
        restated(parse_line("1 cup (125 g) flour, sifted", ontology), 2, "tbsp").text
        == "2 tbsp flour, sifted"
    )


@pytest.mark.parametrize(
    ("step", "by", "units", "expected"),
    [
        ("Beat 2 of the eggs.", 2, None, "Beat 4 of the eggs."),
        ("Make two sandwiches.", 2, None, "Make 4 sandwiches."),
        ("Spoon 5 cl over it.", 2, None, "Spoon 10 cl over it."),
        ("Spoon 6 cl over it.", 1, "us", "Spoon 1/4 cup over it."),
        ("Add 1 cup (240 ml) water.", 2, None, "Add 2 cups (480 ml) water."),
        ("Add 1 cup (250 ml) water.", 1, "metric", "Add 250 ml water."),
        ("Add 1 tsp each salt and pepper.", 2, None, "Add 2 tsp each salt and pepper."),
        ("Reserve 1 cup egg cooking liquid.", 1, "metric", "Reserve 240 ml egg cooking liquid."),
        ("Makes 24.", 2, None, "Makes 48."),
        ("Bake at 350 F.", 2, "metric", "Bake at 180 °C."),
        ("Bake at 200C/180C fan/gas 6.", 1, "us", "Bake at 400 °F."),
        ("Roast until a thermometer reads 165°F.", 1, "metric", "Roast until a thermometer reads 74 °C."),
        ("Cut into 3 cm cubes.", 2, "us", "Cut into 1 1/4 inch cubes."),
        ("Bake in a 20 cm tin for 30 minutes.", 2, None, "Bake in a 28 cm tin for 30 minutes."),
        ("Grease an 8x8-inch pan.", 1.5, None, "Grease a 10 x 10 inch pan."),
        ("Grease two 9-inch pans.", 2, None, "Grease four 9-inch pans."),
        ("Grease a 9x13 inch dish.", 4, None, "Grease two 13 x 18 inch dishes."),
        ("Butter a 2-quart dish.", 2, None, "Butter a 4 quart dish."),
    ],
)
def test_figures_in_steps(scale, step, by, units, expected):
    assert scale("4 eggs; 2 cups water", step, by=by, units=units).steps == (expected,)


@pytest.mark.parametrize(
    "step",
    [
        "Put 2 tbsp on each plate.",
        "Ladle 1/4 cup batter into the pan.",
        "Add 1/2 of the eggs, 1 at a time, in 2 batches.",
        "Fold it 3 times and rest for 10 minutes.",
        "Cut into 2-inch squares.",
        "Pour into a 10-ounce glass.",
        "Put 2 oz. flour and 1 oz. egg on each slice.",
    ],
)
def test_figures_that_do_not_grow(scale, step):
    assert scale("4 eggs; 2 cups flour", step, by=2).steps == (step,)


def test_a_drink_for_many_is_made_in_a_jug_or_strained_into_many_glasses(scale):
    def steps(*given):
        return scale("5 cl tequila; 1 lime", *given, by=8, kind="drink", glasses=8).steps

    assert steps("Stir the tequila in a tall glass.", "Garnish.") == (
        "Stir the tequila in a large jug.",
        "Pour into 8 tall glasses.",
        "Garnish.",
    )
    assert steps("Stir in a shaker.", "Strain into a coupe.")[1] == "Strain into 8 coupes."


def test_a_fixed_amount_of_cooklang_stays(read, scales):
    (recipe,) = read("rice.cook", "Boil @rice{200%g} with @salt{=1%tsp}.")
    assert [line.quantity for line in scaled(recipe, Scaler(recipe, scales, 2)).ingredients] == [400, 1]
    assert not recipe.ingredients[1].unknown


@pytest.mark.parametrize(
    ("stated", "step", "expected"),
    [
        ("24 cookies", "Bake.", (24, "cookies", False)),
        ("Makes 2 dozen", "Bake.", (24, "pieces", False)),
        ("One 9-inch pie (8 servings)", "Bake.", (8, "servings", False)),
        ("", "Divide among 6 warm bowls.", (6, "servings", False)),
        ("", "Bake. Makes 12 scones.", (12, "scones", False)),
        ("1 loaf", "Bake.", (8, "servings", True)),
    ],
)
def test_yields(read, scales, stated, step, expected):
    record = {
        "title": "Bake",
        "kind": "bread",
        "ingredients": ["1 kg flour"],
        "steps": [step],
        "yield": stated,
    }
    (recipe,) = read("bake.json", json.dumps(record))
    assert yield_of(recipe, scales) == expected


def _size(quantity, unit):
    return quantity * (MILLILITRES.get(unit) or WEIGHED.get(unit) or 1)


def test_any_amount_is_rounded_by_five_percent_or_a_pinch_at_most():
    chance = random.Random(0)
    for _ in range(3000):
        unit = chance.choice(
            ["", "tsp", "tbsp", "cup", "g", "kg", "ml", "cl", "l", "oz", "lb", "pint", "can"]
        )
        quantity = 10 ** chance.uniform(-1.3, 2.5)
        slack = PINCH if unit in ("tsp", "tbsp", "cup") else 0
        assert _size(*closely(quantity, unit)) == pytest.approx(_size(quantity, unit), rel=0.0501, abs=slack)


def test_scaling_or_converting_there_and_back_stays_within_rounding(ontology, scales):
    """The text is read again each time, so this holds for what the cook sees."""
    texts = Path(__file__).with_name("home_lines.txt").read_text(encoding="utf-8").splitlines()
    lines = {line for recipe in bundled_library(ontology) for line in recipe.ingredients}
    lines |= {parse_line(text.partition(" => ")[0], ontology) for text in texts if not text.startswith("#")}
    chance, tried = random.Random(0), 0

    def through(line, factor, units):
        new = Scaler(Recipe("", (line,), (), "main"), scales, factor, units).line(line)
        return replace(parse_line(new.text, ontology), food=line.food)

    for line in sorted(lines, key=lambda line: line.text):
        if not line.quantity or line.unit in SCANT or scales.jobs.of(line.food).name == "ice":
            continue
        factor, tried = chance.choice([1.5, 2, 3, 0.5, 0.75, 7 / 4]), tried + 1
        there_and_back = through(through(line, factor, None), 1 / factor, None)
        converted = through(through(line, 1, "us"), 1, "metric")
        if not line.unit and is_any(line.food, UNSPLIT, ontology):
            assert there_and_back.quantity == pytest.approx(line.quantity, abs=0.5 / factor + 0.5), line.text
            continue
        for back in (there_and_back, converted) if len(measures_in(line.text)) == 1 else (there_and_back,):
            assert scales.grams(back, "main") == pytest.approx(
                scales.grams(line, "main"), rel=0.11, abs=1.5
            ), line.text
    assert tried > 500
