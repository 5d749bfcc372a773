import pytest

from caselib import Recipe, parse_line
from caselib.steps import Reading, is_ready
from caselib.steps.figures import figures, minutes


@pytest.fixture
def reading(ontology):
    def of(lines, *steps, title="Dinner"):
        ingredients = tuple(parse_line(line, ontology) for line in lines.split("; "))
        return Reading(Recipe(title, ingredients, steps), ontology)

    return of


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Peel, core and slice the apples.", "peel:apples core:apples slice:apples"),
        ("Peel the apples, then slice them thinly.", "peel:apples slice:apples"),
        ("Stir in the flour and cook until thick and brown.", "stir:flour cook:flour"),
        ("Mix flour, butter and sugar.", "mix:flour,butter,sugar"),
        ("Butter a tin and flour the board.", "butter: flour:"),
        ("Grease and flour a tin.", "grease: flour:"),
        ("Cream the butter with the sugar.", "cream:butter"),
        ("Add a slice of apple to the baking dish.", "add:apple"),
        (
            "Sauté the apples, stirring often; bring to a boil.",
            "saute:apples stir:apples bring:apples boil:apples",
        ),
    ],
)
def test_actions_and_their_objects(reading, text, expected):
    step = reading("2 apples; 1 cup flour; 1 cup sugar; 50 g butter", text).steps[0]
    said = (
        f"{action.verb}:{','.join(text[slice(*step.foods[index].span)] for index in action.objects)}"
        for action in step.actions
    )
    assert " ".join(said) == expected


def test_a_food_as_a_verb_or_a_participle(reading):
    step = reading(
        "2 slices bread; 1 cup flour", "Butter a tin, flour the board and add the buttered bread."
    ).steps[0]
    assert [(each.mention.food, each.form, bool(each.listed)) for each in step.foods] == [
        ("Butter", "verb", False),
        ("Flour", "verb", True),
        ("Butter", "participle", False),
        ("Bread", "noun", True),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Simmer for 1.5 hours.", 90),
        ("Simmer 1 hr.", 60),
        ("Simmer 1 1/2 hours.", 90),
        ("Simmer 1h30.", 90),
        ("Simmer for an hour and a half.", 90),
        ("Rest for half an hour.", 30),
        ("Bake 1 hour 15 minutes, basting every 10 minutes.", 75),
        ("Bake 50 minutes to 1 hour.", 50),
        ("Chill 4 hours or overnight.", 240),
        ("Grill 3-4 mins per side.", 6),
        ("Rest 10 minutes before slicing. Can be made 2 days ahead.", 10),
        ("Beat for 30 seconds in a second bowl.", 0.5),
    ],
)
def test_durations(text, expected):
    assert minutes(figures(text)) == expected


@pytest.mark.parametrize(
    ("text", "written", "expected"),
    [
        (
            "Preheat to 350 degrees F (175 degrees C).",
            "350 degrees F (175 degrees C)",
            ("oven", 350, None, "F"),
        ),
        ("Heat the oven to 200C/180C fan/gas 6.", "200C/180C fan/gas 6", ("oven", 200, None, "C")),
        ("Bake at 350 F.", "350 F", ("oven", 350, None, "F")),
        ("Roast until a thermometer reads 165°F.", "165°F", ("internal", 165, None, "F")),
        ("Heat the oil to 180 °C.", "180 °C", ("temperature", 180, None, "C")),
        ("Cut into 3 cm cubes.", "3 cm", ("length", 3, None, "cm")),
        ("Grease a 9x13 inch baking dish.", "9x13 inch", ("tin", 9, None, "inch")),
        ("Use a 2-quart casserole.", "2-quart", ("tin", 2, None, "quart")),
        ("Spoon 5 cl over it.", "5 cl", ("amount", 5, None, "cl")),
        ("Add 2 to 3 cups.", "2 to 3 cups", ("amount", 2, 3, "cup")),
        ("Make two sandwiches.", "two", ("amount", 2, None, "")),
    ],
)
def test_figures(text, written, expected):
    (figure,) = figures(text)
    assert (text[slice(*figure.span)], figure[:4]) == (written, expected)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("1 (3 pound) beef chuck roast", False),
        ("1 rotisserie chicken", True),
        ("200 g roast beef", True),
        ("4 rashers smoked bacon", False),
        ("2 cups cooked rice", True),
        ("1 cup uncooked rice", False),
        ("1 can chickpeas", True),
        ("1 lettuce", True),
    ],
)
def test_ready_or_raw(ontology, line, expected):
    assert is_ready(parse_line(line, ontology), ontology) == expected


def test_a_food_is_cooked_alone_or_in_the_mixture_that_it_joined(reading):
    cake = reading(
        "2 eggs; 1 cup flour; 1 cup milk; 1 cup cream; 6 strawberries",
        "Beat the eggs with the milk. Stir in the flour.",
        "Pour the batter into a tin and bake for 20 minutes. Let cool.",
        "Whip the cream. Top the cake with the cream and strawberries.",
    )
    assert [food for food in cake.foods if cake.cooks(food)] == list(cake.foods[:3])
    salad = reading(
        "200 g pasta; 1 cucumber", "Slice the cucumber.", "Boil the pasta, drain and add the cucumber."
    )
    assert [salad.cooks(food) for food in salad.foods] == [True, False]
