"""The marks, the merging and the checks alone, on texts that a model might write."""

from dataclasses import replace

import pytest

from caselib import recipe_from_json
from generation import Request
from generation.brief import make_brief
from generation.merging import edited, reworded

ROAST = recipe_from_json(
    {
        "title": "Roast chicken",
        "ingredients": ["4 chicken thighs", "1 tbsp olive oil", "salt"],
        "steps": [
            "Preheat the oven to 200 °C.",
            "Rub the chicken with the oil and salt and bake for 40 min.",
        ],
    }
)
BEANS = [
    "Place the beans and water in a large skillet.",
    "Simmer for 20 minutes; drain.",
    "Stir in the butter.",
]
STEW = Request("Beans", ["1 cup beans", "2 cups water", "1 tbsp butter"], fallback=BEANS)


def faults(ontology, request, text):
    checks = make_brief(request, ontology).checks
    text = checks.listing.read([text])
    return "; ".join([*checks.food_faults(text), *checks.other_faults(text)])


def held(ontology, request, text, is_styled=False):
    brief = make_brief(request, ontology)
    old, new = (brief.checks.listing.read(steps) for steps in (brief.steps, [text]))
    steps = reworded(old, new) if is_styled else edited(brief.mending(brief.steps), new)
    return steps and " ".join(steps)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Season the chicken with salt and pepper. Bake for 40 minutes.", ""),
        ("Season the chicken with salt and pepper. Fry until no longer pink.", ""),
        ("Season the chicken with salt. Bake for 40 minutes.", "left out pepper"),
        (
            "Season the chicken with salt, pepper and thyme. Bake for 40 minutes.",
            "named thyme, which is not on the list",
        ),
        ("Season the chicken with salt and pepper and serve.", "left chicken breasts uncooked"),
        (
            "Season the chicken with salt and pepper. Bake for 10 minutes.",
            "cooked chicken breasts for less time than the case does",
        ),
        ("Season the chicken with salt, pepper and salt. Bake for 40 minutes.", "repeated itself"),
        (
            "Season the chicken with salt and pepper. Bake for 40 minutes. Bake for 40 minutes.",
            "repeated itself",
        ),
        ("Season the chicken with salt and pepper. Bake for 40 minutes and", "broke off"),
    ],
)
def test_a_text_from_the_list(ontology, text, fault):
    assert (
        faults(ontology, Request("Roast", ["2 chicken breasts", "salt and pepper"], case=ROAST), text)
        == fault
    )


@pytest.mark.parametrize(
    "meat", ["1 lb lamb shoulder arm chops", "4 bone-in, skin-on chicken thighs", "2 eggs"]
)
def test_any_cut_of_meat_has_to_be_cooked(ontology, meat):
    assert len(make_brief(Request("Stew", [meat, "salt"]), ontology).checks.to_cook) == 1


def test_a_drink_s_egg_may_stay_raw(ontology):
    sour = Request("Whiskey Sour", ["5 cl whiskey", "2 cl lemon juice", "1 egg white"])
    assert not faults(ontology, sour, "Shake the whiskey, lemon juice and egg white with ice.")


def test_bubbles_are_not_shaken(ontology):
    fizz = Request("Fizz", ["5 cl gin", "10 cl soda water"])
    assert faults(ontology, fizz, "Put the gin and soda water in a shaker. Shake.") == "shook a fizzy drink"
    assert not faults(ontology, fizz, "Shake the gin, then top with the soda water.")


def test_two_sugars_need_two_names(ontology):
    request = Request("Topping", ["white sugar", "brown sugar", "For the top:"])
    assert faults(ontology, request, "Sift the brown sugar.") == "left out white sugar"
    assert not faults(ontology, request, "Sift the sugar and brown sugar.")


def test_olive_oil_names_no_olives(ontology):
    request = Request("Salad", ["extra-virgin olive oil", "10 olives"])
    assert faults(ontology, request, "Pour the olive oil into a bowl.") == "left out olives"


def test_even_water_may_be_avoided(ontology):
    request = Request("Neat", ["5 cl gin"], avoid=["water"])
    assert "water" in faults(ontology, request, "Stir the gin with water.")


@pytest.mark.parametrize(
    ("old", "new", "step", "marked"),
    [
        (
            "chicken",
            "tofu",
            "Fry the tofu and onion until the tofu is no longer pink.",
            "Fry the<new> tofu and onion<gap>",
        ),
        (
            "chicken",
            "tofu",
            "Fry the tofu and onion until the onion is soft.",
            "Fry the<new> tofu and onion until the onion is soft.",
        ),
        ("chicken", "cod", "Slice the onion. Roast the cod for 80 minutes.", "Slice the onion.<gap>"),
        ("apples", "raspberries", "Peel and core the raspberries. Add the onion.", "<gap> Add the onion."),
        (
            "butter",
            "olive oil",
            "Heat the oil until hot and add the onion.",
            "Heat the oil until hot and add the onion.",
        ),
    ],
)
def test_a_gap_stands_where_the_old_food_s_method_is(ontology, old, new, step, marked):
    request = Request("Dish", [new, "1 onion"], fallback=[step], changes=[(old, new)])
    assert make_brief(request, ontology).refitting([step]).steps == (marked,)


def test_a_style_may_change_the_words(ontology):
    text = "In a large frying pan, put beans and water. Simmer 20 mins. Drain. Add butter."
    assert held(ontology, STEW, text, is_styled=True) == text
    assert held(ontology, STEW, text) == " ".join(BEANS)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (" and water", ""),
        ("20", "30"),
        ("skillet", "bowl"),
        ("; drain", ""),
        ("Simmer", "Fry"),
        ("large", "small"),
    ],
)
def test_a_style_may_change_nothing_else(ontology, old, new):
    assert held(ontology, STEW, " ".join(BEANS).replace(old, new), is_styled=True) == " ".join(BEANS)


def test_an_addition_changes_only_its_own_sentence_and_moves_no_other_food(ontology):
    request = replace(STEW, ingredients=[*STEW.ingredients, "1 leek"], changes=[("", "1 leek")])
    text = " ".join(BEANS).replace("beans and", "beans, leek and")
    assert held(ontology, request, text.replace("Stir in the butter", "Fry the butter")) == text
    assert held(ontology, request, text.replace("leek and water", "and leek")) is None
    assert held(ontology, request, text.replace("leek and", "leek, butter and")) is None
    assert held(ontology, request, text.replace("20", "10")) == text


@pytest.mark.parametrize(
    ("text", "tidied"),
    [
        (
            "Boil the pasta in lightly salted water. Add vanilla.",
            "Boil the penne in water. Add vanilla extract.",
        ),
        (
            "Put all the ingredients on a lightly floured tray.",
            "Put the penne and vanilla extract on a tray.",
        ),
    ],
)
def test_each_food_gets_its_own_name_and_no_other_is_implied(ontology, text, tidied):
    listing = make_brief(Request("Dish", ["1 lb penne", "1 tsp vanilla_extract"]), ontology).checks.listing
    assert listing.spelled_out(listing.read([text])) == (tidied,)
