import pytest

from caselib import Ingredient, Recipe
from generation import Request
from generation.linking import link_steps
from generation.naming import as_named
from generation.rendering import render_steps
from generation.restyling import restyled

FOODS = ["flour", "sugar", "butter"]
PAIRS = [
    ("Whisk the flour and sugar in a large bowl.", "In a large bowl, whisk the flour and sugar."),
    ("Bake for 5 minutes, until golden.", "Bake until golden, about 5 minutes."),
    ("Add the flour, sugar and butter.", "Add the flour, sugar, and butter."),
    ("Put the butter in a large bowl.", "Put the butter in large bowl."),
    ("Put the butter in a frying pan.", "Place the butter in a skillet."),
]


def history(*steps):
    return [Recipe("Cake", tuple(Ingredient(food, "") for food in FOODS), (step,)) for step in steps]


def in_style(writer, text, *steps):
    brief = writer.brief(Request("Cake", FOODS, history=history(*steps)))
    tokens = restyled(link_steps([text], as_named(brief.foods)), brief.prompt.history, writer.vocabulary)
    return " ".join(render_steps(tokens, brief))


@pytest.mark.parametrize(("one", "other"), [*PAIRS, *(pair[::-1] for pair in PAIRS)])
def test_a_cook_s_turn_of_phrase_replaces_the_other(writer, one, other):
    assert in_style(writer, f"Stir well. {one}", other, other) == f"Stir well. {other}"


@pytest.mark.parametrize(("one", "other"), PAIRS)
def test_one_use_or_a_mixed_history_is_no_habit(writer, one, other):
    assert in_style(writer, one, other) == in_style(writer, one, other, other, one, one) == one


def test_a_terse_cook_drops_articles_but_not_after_half(writer):
    text = "Beat the butter with half the sugar for 1 1/2 minutes."
    assert in_style(writer, text, "Add flour.", "Melt butter.") == text.replace("the butter", "butter")


def test_a_choice_of_time_or_sign_is_left_alone(writer):
    text = "Bake for 5 minutes, or until golden."
    assert in_style(writer, text, PAIRS[1][1], PAIRS[1][1]) == text


def test_edited_steps_take_each_cook_s_wording(writer):
    steps = ["Mix the flour, sugar and butter in a bowl.", "Bake at 400 F for 20 minutes."]
    own = "In a bowl, combine flour, sugar, and butter."
    written = writer.write(Request("Cake", FOODS, history=history(own, own, own), fallback=steps))
    assert written.steps[0] == own
