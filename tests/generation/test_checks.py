"""The checks alone, on texts that a model might write."""

import pytest

from caselib import recipe_from_json
from generation import Request
from generation.draft import Draft
from generation.figures import in_model_units
from generation.linking import link_steps
from generation.naming import as_named
from generation.rendering import render_steps

ROAST = {
    "title": "Roast chicken",
    "ingredients": ["4 chicken thighs", "1 tbsp olive oil", "salt"],
    "steps": ["Preheat the oven to 200 °C.", "Rub the chicken with the oil and salt and bake for 40 min."],
}
FRENCH_75 = Request(
    "French 75",
    ["gin", "lemon juice", "champagne", "ice"],
    fallback=[
        "Shake the gin and lemon juice with the ice for 10 seconds.",
        "Strain into a flute and add champagne.",
    ],
)


def judged(writer, request, text):
    """The text as it would be given out, or the fault."""
    brief = writer.brief(request)
    draft = Draft(brief)
    for token in link_steps(in_model_units([text])[0], as_named(brief.foods)):
        draft = draft.plus(token)
        if isinstance(draft, str):
            return draft
    draft = draft.ended()
    return draft if isinstance(draft, str) else " ".join(render_steps(draft.tokens, brief))


def roast(meat="2 chicken breasts", **case):
    return Request("Roast", [meat, "salt"], case=recipe_from_json(ROAST | case))


def test_edited_steps_may_be_put_in_other_words(writer):
    text = (
        "Combine the gin, lemon juice and ice in a cocktail shaker. Shake vigorously for 10 seconds. "
        "Strain into a flute. Add the champagne."
    )
    assert judged(writer, FRENCH_75, text) == text


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Shake the gin, lemon juice, champagne and ice for 10 seconds.", "strayed"),
        ("Blend the gin, lemon juice and ice for 10 seconds.", "strayed"),
        ("Shake the gin, lemon juice and ice. Strain into a flute.", "skipped"),
        ("Shake the gin and ice for 10 seconds. Add the lemon juice.", "skipped"),
        ("Shake the gin, lemon juice and ice for 10 minutes.", "strayed"),
        ("Shake the gin, lemon juice and ice for 10 seconds. Strain into a flute.", "left out champagne"),
    ],
)
def test_edited_steps_fix_what_is_done_and_when(writer, text, fault):
    assert fault in judged(writer, FRENCH_75, text)


def test_a_retelling_leaves_nothing_aside(writer):
    steps = ["Cut up the banana.", "Blend it with the milk in a blender."]
    request = Request("Smoothie", ["banana", "milk"], fallback=steps)
    assert judged(writer, request, "Cut the banana. In a blender, blend the milk.") == "left something aside"


def test_the_model_s_figures_give_way_to_the_case_s(writer):
    text = "Preheat oven to 350 F. Season the chicken with salt. Bake for 25 minutes. Cool for 5 minutes."
    assert judged(writer, roast(), text) == (
        "Preheat oven to 200 °C. Season the chicken breasts with salt. Bake for 40 minutes. Cool."
    )


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Season the chicken with salt and serve.", "left chicken breasts uncooked"),
        ("Season the chicken with salt. Fry in a skillet for 40 minutes.", "less than the case does"),
        ("Season the chicken with salt. Fry in a skillet until golden.", "less than the case does"),
    ],
)
def test_meat_is_never_cooked_less_than_in_the_case(writer, text, fault):
    assert fault in judged(writer, roast(), text)


@pytest.mark.parametrize(
    ("text", "mended"),
    [
        (
            "Preheat oven to 350 F. Season the chicken with salt. Bake until golden.",
            "golden, about 40 minutes.",
        ),
        ("Season the chicken with salt. Bake for 40 minutes.", "Preheat the oven to 200 °C. Season"),
        ("Season the chicken with salt. Bake in the prepared dish for 40 minutes.", "Bake in the dish for"),
    ],
)
def test_what_a_text_forgot_is_taken_from_the_case(writer, text, mended):
    assert mended in judged(writer, roast(), text)


def test_an_oven_that_is_never_used_is_not_heated(writer):
    text = "Preheat oven to 350 F. Mix the milk and leeks in a bowl."
    assert judged(writer, Request("Soup", ["milk", "leeks"]), text) == "Mix the milk and leeks in a bowl."


def test_a_time_that_is_struck_out_takes_its_or_along(writer):
    text = "Rub the chicken with salt. Bake at 400 F for 40 min. Chill for 2 hours in a bowl, or until set."
    assert judged(writer, roast(), text).endswith("Chill in a bowl until set.")


@pytest.mark.parametrize("meat", ["1 lb lamb shoulder arm chops", "4 bone-in, skin-on chicken thighs"])
def test_any_cut_of_meat_has_to_be_cooked(writer, meat):
    assert list(writer.brief(Request("Stew", [meat, "salt"])).must_cook) == [0]


def test_yolks_are_timed_as_eggs(writer):
    case = {
        "title": "Custard",
        "ingredients": ["2 eggs", "milk"],
        "steps": ["Bake the eggs and milk for 30 min."],
    }
    brief = writer.brief(Request("Custard", ["3 egg yolks", "milk"], case=recipe_from_json(case)))
    assert brief.must_cook == {0: 30} and not brief.untimed


def test_time_is_not_made_up_by_cooking_twice_as_long(writer):
    steps = ["Brown the chicken in a skillet for 12 minutes.", "Bake at 400 F for 20 minutes."]
    text = "Season the chicken with salt. Bake at 400 F for 20 minutes."
    assert "less than the case does" in judged(writer, roast(steps=steps), text)


def test_another_dish_s_figures_do_not_carry_over(writer):
    steps = ["Mix the cocoa, butter and flour.", "Bake at 450 F for 28 minutes."]
    case = recipe_from_json(
        {"title": "Brownies", "ingredients": ["cocoa", "butter", "flour"], "steps": steps}
    )
    request = Request("Oat Cookies", ["oats", "butter", "flour", "honey"], case=case)
    text = "Preheat oven to 350 F. Mix the oats, butter, flour and honey. Bake for 10 minutes, until golden."
    said = judged(writer, request, text)
    assert "a moderate temperature" in said and "until golden" in said and "28" not in said


@pytest.mark.parametrize(
    ("time", "minutes"),
    [
        ("1 hour to 1 hour 15 minutes", 60),
        ("1 hour 15 minutes", 75),
        ("45 minutes to 1 hour", 45),
        ("40 minutes, basting every 10 minutes", 40),
        ("40 minutes, uncovered for the last 10 minutes", 40),
    ],
)
def test_a_case_s_least_time_is_read_as_a_cook_reads_it(writer, time, minutes):
    assert writer.brief(roast(steps=[f"Bake the chicken for {time}."])).must_cook == {0: minutes}


def test_cookies_are_not_timed_by_a_cake_of_the_same_flavour(writer):
    lines = ["rum", "eggs", "flour"]
    steps = ["Mix the rum, eggs and flour in a tube pan.", "Bake at 325 F for 1 hour."]
    case = recipe_from_json({"title": "Rum Cake", "ingredients": lines, "steps": steps})
    cookies, cake = (writer.brief(Request(title, lines, case=case)) for title in ("Rum Cookies", "Rum Cake"))
    assert (cookies.prompt.case, cookies.must_cook[1], cake.must_cook[1]) == ((), 0, 60)


def test_a_little_missing_time_is_made_up(writer):
    steps = ["Brown the chicken in a skillet for 5 minutes.", "Bake at 400 F for 30 minutes."]
    text = "Season the chicken with salt. Bake at 400 F for 30 minutes."
    assert judged(writer, roast(steps=steps), text).endswith("for 30 minutes. Bake for 5 minutes more.")


def test_meat_that_the_case_does_not_time_gets_a_test_of_doneness(writer):
    text = "Season the pork with salt. Bake at 400 F for 30 minutes. Serve."
    assert "Make sure that the pork is cooked through. Serve." in judged(writer, roast("500 g pork"), text)


@pytest.mark.parametrize(
    ("foods", "text", "fault"),
    [
        ("gin, cola, ice", "Shake the gin, cola and ice in a shaker.", "shook a fizzy drink"),
        ("gin, lime juice", "Shake the gin and lime juice in a shaker.", "without ice"),
        ("gin, lime juice", "Pour the gin into a glass. Garnish with lime juice.", "would garnish"),
        ("gin, lime juice", "Stir the gin and lime juice.", "never poured"),
        ("milk, leeks", "Chop the milk and leeks.", "would chop milk"),
        ("milk, leeks", "Mix the milk and leeks in a bowl. Simmer until tender.", "takes no heat"),
        ("milk, leeks", "Cook the leeks in a pan until no longer pink.", "wrong foods"),
        ("milk, leeks", "Mix the milk and leeks. Add the milk.", "added milk twice"),
        ("milk, leeks", "Mix the milk and leeks. Stir well. Stir well.", "repeated itself"),
        ("milk, leeks", "Put the milk and leeks in the bag.", "never brought out"),
        ("milk, leeks", "Mix the milk and leeks. Chill overnight. Chill well.", "the same thing twice"),
        ("milk, leeks", "Cook the milk and leeks until thick and very thick.", "one sign twice"),
        ("leeks, water", "Chop the leeks. Serve with water.", "served water"),
        ("leeks, rice", "Marinate the leeks and rice.", "marinated a grain"),
        ("milk, leeks", "Grease a pan. Put the milk and leeks in an ungreased pan.", "pan is greased"),
        ("milk, leeks", "Cook the milk and leeks in a pan until the milk is tender.", "wrong foods"),
        (
            "beef, cheddar",
            "Cook the cheddar and beef in a pan until the cheddar is no longer pink.",
            "wrong foods",
        ),
        ("gin, ice cubes", "Pour the gin into a glass. Add a twist of the ice cubes.", "that it is not"),
        ("milk, leeks", "Bake the milk and leeks. Remove foil.", "too early"),
        ("milk, leeks", "Grease a pan. Put the milk and leeks in the prepared muffin cups.", "used another"),
        ("cream, sugar", "Mix the sugar with sour cream.", "not on the list"),
    ],
)
def test_a_cook_s_objections(writer, foods, text, fault):
    title = "Cocktail" if "gin" in foods else "Soup"
    assert fault in judged(writer, Request(title, foods.split(", ")), text)


def test_a_food_that_is_not_listed_does_not_salt_the_water(writer):
    request = Request("Pasta", ["spaghetti", "butter"])
    text = "Boil the spaghetti in a pot of lightly salted water. Drain and toss with the butter."
    assert judged(writer, request, text) == text.replace("lightly salted ", "")
