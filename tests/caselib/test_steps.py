import pytest

from caselib import Recipe, parse_line
from caselib.steps import Reading, is_ready, lexicon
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
    assert minutes(text) == expected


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


BAKE = "200 g flour; 100 g butter; 50 g sugar; 1 egg; 300 ml milk"


@pytest.mark.parametrize(
    ("title", "lines", "step", "products"),
    [
        ("Ginger Snaps", BAKE, "Transfer the cookies to a rack.", ["cookies"]),
        ("Petticoat Tails", BAKE, "Cut the shortbread into wedges.", ["shortbread"]),
        ("Lasagne", BAKE, "Spread with white sauce.", ["white sauce"]),
        ("Brunch", BAKE, "Ladle in the batter, and flip the pancakes.", ["batter", "pancakes"]),
        ("Quiche", BAKE, "Pour the egg mixture into the crust.", ["egg mixture", "crust"]),
        ("Haluski II", BAKE, "Serve the haluski hot.", ["haluski"]),
        (
            "Curry",
            "1 cup yogurt; 1 cucumber",
            "For the raita: mix it all. Top with raita.",
            ["raita", "raita"],
        ),
        ("Peach Ice Cream", "2 peaches; 2 cups milk", "Spoon ice cream into bowls.", ["ice cream"]),
        ("Drops", BAKE, "Drop cookie dough onto the tray.", ["cookie dough"]),
    ],
)
def test_what_the_recipe_makes_is_no_food_that_a_step_adds(reading, title, lines, step, products):
    read = reading(lines, step, title=title)
    assert ([product.name for product in read.steps[0].products], read.added_by_steps) == (products, [])


@pytest.mark.parametrize(
    ("title", "lines", "step", "added"),
    [
        ("Stew", BAKE, "Serve with biscuits.", "Biscuit"),
        ("Crumble", BAKE, "Serve with custard.", "Custard"),
        ("Pesto Pasta", "1 bunch basil; 50 ml oil", "Boil the pasta.", "Pasta"),
        ("Syrup for Pancakes", "1 cup sugar; 1 cup water", "Pour over pancakes.", "pancakes"),
        ("Grilled Chicken", "1 lemon; 50 ml oil", "Grill the chicken.", "Chicken"),
        ("Curry with Tzatziki", "1 onion; 50 ml oil", "Serve with tzatziki.", "Tzatziki"),
        ("Satay", "2 tbsp peanut butter; 1 lime", "Mix the peanut butter. Brush with butter.", "Butter"),
        ("Dip", "2 tbsp rice vinegar; 1 lime", "Mix it all. Serve with rice.", "Rice"),
        ("Mousse", "200 g dark chocolate; 1 cup aquafaba", "Whisk the whites.", "Egg white"),
    ],
)
def test_what_it_neither_makes_nor_lists_is_added(reading, ontology, title, lines, step, added):
    assert reading(lines, step, title=title).added_by_steps == [ontology.find(added) or added.lower()]


@pytest.mark.parametrize(
    ("lines", "step", "listed", "form"),
    [
        ("3 eggs; 1 leek", "Whisk the whites.", "Egg", "part"),
        ("1 chicken; 1 onion", "Discard the bones.", "Chicken", "part"),
        ("1 chicken; 1 onion", "Pour off the drippings.", "Chicken", "part"),
        ("1 lemon; 1 onion", "Add the zest.", "Lemon", "part"),
        ("1 chicken; 1 onion", "Turn the bird.", "Chicken", "noun"),
        ("200 g farfalle; 1 onion", "Drain the noodles.", "Farfalle", "noun"),
        ("1 tsp baking soda; 1 onion", "Sift in the soda.", "Baking soda", "noun"),
    ],
)
def test_a_part_or_a_short_name_refers_to_its_listed_food(reading, lines, step, listed, form):
    assert [(each.listed, each.form) for each in reading(lines, step).steps[0].foods] == [((listed,), form)]


def test_the_word_lists_name_known_classes(ontology):
    parts = (part for entries in lexicon.PARTS.values() for part in entries)
    names = {name for part in parts for name in (*part.of, part.otherwise) if name}
    names |= {*lexicon.WORDS["never_made"], *lexicon.MEANINGS.values(), *lexicon.FOOD_VERBS.values()}
    assert [name for name in names if not ontology.find(name)] == []


@pytest.mark.parametrize(
    ("step", "added"),
    [
        ("Cook the rice, flooding the pan.", []),
        ("Add a spoonfull of the choped brocoli.", []),
        ("Stir until a cream forms, then add the cream to the rice.", []),
        ("Stir until a cream forms. Serve with cream.", ["Cream"]),
        ("Serve hit dan a large bowl.", []),
        ("Pile it onto damper.", ["damper"]),
        ("Beat until paler, then fold in the chosen onion.", []),
        ("Serve with all the fixings.", ["fixings"]),
        ("Top with crushed Crunch.", ["crunch"]),
        ("Serve with onion rings.", ["French fried onion"]),
        ("Top with onion rings.", []),
    ],
)
def test_ordinary_words_and_slips_add_no_food(reading, step, added):
    assert reading("1 cup rice; 1 onion; 1 head broccoli", step).added_by_steps == added


def test_the_dish_is_no_added_food_under_another_name(reading):
    steps = reading("2 cups flour; 1 cup milk", "Fry the doughnut holes.", title="Cider Doughnuts")
    assert steps.added_by_steps == []
