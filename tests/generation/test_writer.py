"""The guarantees, with the shipped weights, judged from the text alone."""

import random
import re
from dataclasses import replace

import pytest

from caselib import Recipe, bundled_library
from generation import Request, Writer, WriterError
from generation.metrics import share_used, unlisted_foods
from generation.model import RecipeModel

GIMLET = Request("Gimlet", ["6 cl gin", "2 cl lime juice", "1 cl simple syrup"])
FIGURE = re.compile(r"\d+(?: to \d+)? (?:second|minute|hour)|\d+ ?(?:°|degrees)")


@pytest.fixture(scope="module")
def library(ontology):
    return list(bundled_library(ontology))


def lines_of(recipe):
    return [line.text for line in recipe.ingredients]


def history(*titles):
    return [Recipe(title, (), ()) for title in titles]


def assert_guarantees(request, steps, ontology):
    text = " ".join(steps)
    assert share_used(steps, request.ingredients, ontology) == 1, text
    assert not unlisted_foods(steps, request.title, request.ingredients, ontology), text
    named = [mention.food for mention in ontology.mentions(text)]
    assert not [food for food in named for other in request.avoid if ontology.contains(food, other)], text
    sentences = text.lower().removesuffix(".").split(". ")
    assert len(set(sentences)) == len(sentences), text
    assert set(FIGURE.findall(text)) <= set(FIGURE.findall(" ".join(request.case.steps))), text


def test_edited_steps_keep_their_foods_and_figures(writer, library, ontology):
    for recipe in random.Random(0).sample(library, 16):
        request = Request(recipe.title, lines_of(recipe), case=recipe, fallback=recipe.steps)
        written = writer.write(request)
        assert written.mode == "neural", (recipe.title, written.reason)
        assert_guarantees(request, written.steps, ontology)
        assert FIGURE.findall(" ".join(written.steps)) == FIGURE.findall(" ".join(recipe.steps))


def test_any_list_with_any_case_keeps_the_guarantees(writer, library, ontology):
    rng, neural = random.Random(1), 0
    for _ in range(12):
        recipe, case = rng.sample(library, 2)
        lines = [*lines_of(recipe), rng.choice(lines_of(rng.choice(library)))]
        held = [name.food for line in lines for name in ontology.names_in(line)]
        unwanted = ("Water", "Ice", "Salt", *(line.food for line in case.ingredients))
        avoid = [food for food in unwanted if not any(ontology.contains(own, food) for own in held)]
        request = Request(recipe.title, lines, case=case, avoid=avoid, seed=rng.randrange(100))
        written = writer.write(request)
        if written.mode == "neural":
            neural += 1
            assert_guarantees(request, written.steps, ontology)
    assert neural >= 8


def test_a_model_that_cannot_write_gives_way_to_the_edited_steps(writer, ontology):
    untrained = RecipeModel(replace(writer.model.sizes, embedding=8, hidden=8)).eval()
    steps = ("Shake the gin.", "Warm it gently.")
    for weights in untrained.parameters():
        weights.data.zero_()
    untrained.word_bias.data[writer.vocabulary.ids["the"]] = 1000
    untrained.copying.bias.data[:] = -1000
    written = Writer(untrained, writer.vocabulary, ontology).write(replace(GIMLET, fallback=steps))
    assert (written.steps, written.mode) == (steps, "edited")
    assert "no neural sample passed the checks; most left out lime juice, simple syrup" in written.reason


def test_an_avoided_garnish_in_the_edited_steps_is_dropped(writer):
    steps = [
        "Shake the gin, lime juice and simple syrup with ice.",
        "Strain into a glass.",
        "Garnish with mint.",
    ]
    written = writer.write(replace(GIMLET, fallback=steps, avoid=["mint"]))
    assert written.mode == "neural" and "mint" not in " ".join(written.steps).lower()


def test_a_seed_fixes_the_text(writer):
    texts = [writer.write(replace(GIMLET, seed=seed)).steps for seed in (5, 5, -1, 10**30, 2, 3)]
    assert texts[0] == texts[1] and len(set(texts)) > 1


def test_a_cook_with_no_recipes_or_three_gets_steps_of_their_own(writer):
    histories = [(), history("Mojito", "Negroni", "Daiquiri"), history("Banana Smoothie", "Milkshake", "Ξ")]
    salad = Request("Bean salad", ["green beans", "red onion", "olive oil", "vinegar", "salt"])
    answers = [[writer.write(replace(each, history=own)) for each in (GIMLET, salad)] for own in histories]
    assert {written.mode for pair in answers for written in pair} == {"neural"}
    assert len({tuple(pair) for pair in answers}) > 1


def test_unknown_foods_are_named_as_given(writer):
    written = writer.write(Request("Cocktail", ["4 cl gin", "2 cl Zubrowka"], foods=["gin", "Żubrówka <b>"]))
    assert "Żubrówka <b>" in " ".join(written.steps)


def test_requests_beyond_the_model_s_reach_keep_the_edited_steps(writer, ontology):
    many = Request("Stew", sorted(ontology.kinds("Vegetable"))[:60], fallback=["Boil."])
    written = writer.write(many)
    assert (written.steps, written.mode) == (("Boil.",), "edited") and "takes 30 at most" in written.reason
    assert (
        "takes 512 at most" in writer.write(replace(GIMLET, fallback=["Shake the gin again."] * 150)).reason
    )


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        (replace(GIMLET, avoid=["Gin"]), "take it out of one"),
        (Request("Air", ["For the sauce:"]), "names no food"),
    ],
)
def test_requests_that_make_no_sense(writer, request_, message):
    with pytest.raises(WriterError, match=message):
        writer.write(request_)


@pytest.mark.parametrize(
    ("lines", "avoid", "names"),
    [
        (["1 cup all-purpose flour", "1 cup white sugar"], [], ["flour", "sugar"]),
        (["1 cup white sugar", "1 cup brown sugar"], [], ["white sugar", "brown sugar"]),
        (["1 cup all-purpose flour", "1 cup rye flour"], [], ["all-purpose flour", "rye flour"]),
        (["1 cup heavy whipping cream", "1 cup pecan halves"], [], ["cream", "pecans"]),
        (["1 cup almond milk"], ["milk"], ["almond milk"]),
    ],
)
def test_foods_are_named_as_cooks_name_them_and_never_ambiguously(writer, lines, avoid, names):
    assert [first for first, _ in writer.brief(Request("Cake", lines, avoid=avoid)).names] == names


def test_a_food_on_two_lines_may_go_in_twice(writer):
    brief = writer.brief(Request("Cake", ["butter", "flour", "For the frosting:", "butter", "sugar"]))
    assert [food.details for food in brief.prompt.foods] == [("divided", "frosting"), (), ("frosting",)]
