"""The guarantees, with the shipped weights, judged from the text alone."""

import random
import re
from dataclasses import replace

import pytest

from caselib import Recipe, bundled_library
from generation import Request, Writer, WriterError
from generation.evaluation.metrics import share_used, unlisted_foods
from generation.prompt import Sample

GIMLET = Request("Gimlet", ["6 cl gin", "2 cl lime juice", "1 cl simple syrup"])
FIGURE = re.compile(r"\d+")
TERSE = [
    Recipe(
        "Cake", (), ("Combine flour, sugar, and butter in large bowl. Bake until golden, about 30 minutes.",)
    ),
    Recipe("Soup", (), ("Heat oil in large pot. Add onion; saute until soft. Add stock; bring to boil.",)),
]
CHATTY = [
    Recipe(
        "Cake", (), ("In a large bowl, mix the flour, sugar and butter. Bake for 30 minutes, until golden.",)
    ),
    Recipe(
        "Soup", (), ("In a large pot, heat the oil. Add the onion and fry until soft. Pour in the stock.",)
    ),
]
SOUP = Request(
    "Carrot soup",
    ["1 onion, chopped", "2 tbsp olive oil", "4 carrots, sliced", "1 l vegetable stock", "salt"],
    fallback=[
        "Heat the oil in a large pot and fry the onion for 5 minutes.",
        "Add the carrots and the stock, and simmer for 25 minutes.",
        "Season with the salt and serve.",
    ],
)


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
    # The measure knows rolls only as bought bread. Which text is drawn differs between processors.
    shaped = {"Roll"} if re.search(r"Roll (?:the )?dough.* the rolls", text) else set()
    assert unlisted_foods(steps, request.title, request.ingredients, ontology) <= shaped, text
    named = [mention.food for mention in ontology.mentions(text)]
    assert not [food for food in named for other in request.avoid if ontology.contains(food, other)], text
    sentences = text.lower().removesuffix(".").split(". ")
    assert len(set(sentences)) == len(sentences), text


def test_edited_steps_keep_their_foods_and_figures(writer, library, ontology):
    for recipe in random.Random(0).sample(library, 10):
        request = Request(recipe.title, lines_of(recipe), history=TERSE, case=recipe, fallback=recipe.steps)
        written = writer.write(request)
        assert written.mode == "neural", (recipe.title, written.reason)
        # Without its "the", a word such as "sole" is not taken for a food in prose.
        before = {one.food for one in ontology.mentions(" ".join(recipe.steps))}
        assert before <= {one.food for one in ontology.names_in(" ".join(written.steps))}
        assert FIGURE.findall(" ".join(written.steps)) == FIGURE.findall(" ".join(recipe.steps))


def test_any_list_with_any_case_keeps_the_guarantees(writer, library, ontology):
    rng, neural = random.Random(1), 0
    for _ in range(8):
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
    assert neural >= 6


def test_a_model_that_cannot_write_gives_way_to_the_edited_steps(ontology):
    class Parrot:
        def sample(self, prompt, temperatures, rng):
            return [Sample(("Shake the gin.",), 0.0, 4)]

    steps = ("Shake the gin.", "Warm it gently.")
    written = Writer(Parrot(), ontology).write(replace(GIMLET, fallback=steps))
    assert (written.steps, written.mode) == (steps, "edited")
    assert "no neural sample passed the checks; most left out lime juice" in written.reason


def test_an_unchanged_recipe_without_a_history_keeps_its_own_words(writer):
    steps = ("Shake the gin™, lime juice & simple syrup <hard> for ½ minute!", "strain")
    assert writer.write(replace(GIMLET, fallback=steps)).steps == steps


def test_an_added_food_goes_in_where_it_is_cooked(writer):
    lines, steps = [*SOUP.ingredients, "1 cup red lentils"], [*SOUP.fallback, "Top with the lentils."]
    first, second, last = writer.write(
        replace(SOUP, ingredients=lines, fallback=steps, changes=[("", lines[-1])])
    ).steps
    assert (first, last) == (SOUP.fallback[0], SOUP.fallback[2])
    assert "lentils" in second and "25 minutes" in second


def test_a_new_food_loses_the_old_one_s_doneness(writer):
    steps = ["Heat the oil in a skillet.", "Fry the tofu until no longer pink.", "Stir in the soy sauce."]
    lines = ["1 lb firm tofu, cubed", "2 tbsp oil", "2 tbsp soy sauce"]
    written = writer.write(
        Request("Stir-fry", lines, fallback=steps, changes=[("1 lb chicken breast", lines[0])])
    )
    text = " ".join(written.steps)
    assert written.mode == "neural" and "pink" not in text and "Fry the tofu" in text
    assert text.startswith(steps[0]) and text.endswith(steps[2])


def test_a_cook_s_history_sets_the_wording(writer):
    request = replace(SOUP, fallback=[step.replace(" the ", " ") for step in SOUP.fallback])
    terse, chatty = (" ".join(writer.write(replace(request, history=own)).steps) for own in (TERSE, CHATTY))
    assert terse.count(" the ") == 0 and chatty.count(" the ") >= 3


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


def test_a_long_recipe_is_reworded_in_parts(ontology):
    class Chatty:
        def sample(self, prompt, temperatures, rng):
            assert len(" ".join(prompt.draft).split()) < 250
            return [Sample(tuple(step.replace("Add", "Add the") for step in prompt.draft), 0.0, 1)]

    steps = [f"Add carrots and simmer for {number} minutes." for number in range(2, 100)]
    written = Writer(Chatty(), ontology).write(Request("Soup", ["carrots"], history=CHATTY, fallback=steps))
    assert written.steps == tuple(step.replace("Add", "Add the") for step in steps)


def test_a_history_may_be_empty_or_have_only_titles(writer):
    histories = [(), history("Mojito", "Negroni", "Daiquiri"), history("Banana Smoothie", "Milkshake", "Ξ")]
    salad = Request("Bean salad", ["green beans", "red onion", "olive oil", "vinegar", "salt"])
    answers = [[writer.write(replace(each, history=own)) for each in (GIMLET, salad)] for own in histories]
    assert {written.mode for pair in answers for written in pair} == {"neural"}


def test_unknown_foods_are_named_as_given(writer):
    written = writer.write(Request("Cocktail", ["4 cl gin", "2 cl Żubrówka"]))
    assert "Żubrówka" in " ".join(written.steps)


def test_requests_beyond_the_model_s_reach_keep_the_edited_steps(writer, ontology):
    many = Request("Stew", sorted(ontology.kinds("Vegetable"))[:60], fallback=["Boil."])
    written = writer.write(many)
    assert (written.steps, written.mode) == (("Boil.",), "edited") and "takes 30 at most" in written.reason
    assert (
        "takes 1500 at most" in writer.write(replace(GIMLET, fallback=["Shake the gin again."] * 400)).reason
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


def test_a_short_name_that_is_avoided_is_not_used(writer):
    text = " ".join(
        writer.write(Request("Smoothie", ["1 cup almond milk", "1 banana"], avoid=["milk"])).steps
    )
    assert text.count("almond milk") == text.count("milk") > 0
