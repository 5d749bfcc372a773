import pytest

from caselib import parse_line
from cbr import NoAnswerError, Query
from cbr.evaluation.checker import drink_levels
from cbr.reuse.refitting import refit


def texts(answer):
    return [line.text for line in answer.recipe.ingredients]


def pairs(answer):
    return [
        (old and old.food, new and new.food)
        for old, new, _ in answer.changes
        if not (old and new and old.food == new.food)
    ]


def titled(bundled, title):
    (case,) = (each for each in bundled.base.cases if each.recipe.title == title)
    return case


def adapted(bundled, title, **replacing):
    return bundled.adaptations(titled(bundled, title).recipe, Query(), replacing)[0]


@pytest.fixture(scope="module")
def sour(recipe):
    lines = "6 cl white rum; 3 cl lime juice; 2 cl simple syrup; 6 ice cubes"
    return recipe("Rum Sour", "drink", lines, "Shake the rum, lime juice and simple syrup with the ice.")


def test_a_substitute_does_the_same_job_and_the_title_follows(ask, sour):
    answer = ask(sour, want=["gin"])
    assert pairs(answer) == [("White rum", "Gin")]
    assert answer.recipe.title == "Gin Sour"
    assert answer.recipe.steps == ("Shake the gin, lime juice and simple syrup with the ice.",)


def test_one_swap_serves_a_want_and_an_avoid(ask, sour):
    assert pairs(ask(sour, want=["lemon juice"], avoid=["lime"])) == [("Lime juice", "Lemon juice")]


def test_that_one_swap_beats_two(ask, recipe):
    two = recipe("Mule", "drink", "5 cl vodka; 12 cl ginger beer; 1 cl lemon juice")
    one = recipe("Highball", "drink", "5 cl gin; 12 cl tonic water")
    assert ask(two, one, want=["vodka"], have=["vodka", "tonic water", "lime juice"]).case.title == "Highball"


def test_never_gin_for_ice(ask, recipe):
    answer = ask(recipe("Cooler", "drink", "20 cl apple juice; 6 ice cubes"), want=["gin"])
    assert pairs(answer) == [(None, "Gin")]


def test_the_case_that_adapts_better_wins(ask, recipe):
    juice = recipe("First", "drink", "5 cl gin; 12 cl apple juice")
    tonic = recipe("Second", "drink", "5 cl gin; 12 cl cola")
    assert ask(juice, tonic, want=["gin", "ginger ale"]).case.title == "Second"
    assert ask(tonic, juice, want=["gin", "pear juice"]).case.title == "First"


def test_no_campari_in_a_stew(ask, recipe):
    stew = recipe("Stew", "main", "500 g beef; 10 cl sherry; 2 onions", "Simmer the beef, sherry and onions.")
    with pytest.raises(NoAnswerError, match=r"nearest is 'Stew'.*for Campari"):
        ask(stew, want=["campari"])


@pytest.mark.parametrize("raw", ["chicken", "salmon", "egg", "egg white"])
def test_nothing_raw_goes_into_a_drink(ask, sour, raw):
    with pytest.raises(NoAnswerError):
        ask(sour, want=[raw])


def test_raw_meat_goes_only_where_the_steps_cook_it(ask, recipe):
    fried = recipe("Fry", "main", "400 g turkey; 2 tbsp olive oil", "Fry the turkey in the olive oil.")
    salad = recipe("Bowl", "salad", "100 g ham; 200 g lettuce", "Toss the ham and lettuce.")
    assert texts(ask(fried, want=["chicken"]))[0] == "400 g chicken breast"
    poached = ask(salad, want=["chicken"], avoid=["ham"]).recipe
    assert poached.steps[0].startswith("Poach the chicken breast in barely simmering water for 15 minutes")
    assert ask(salad, want=["egg"]).recipe.steps[0].startswith("Boil the eggs for 9 minutes")


def test_no_sausage_in_a_fudge_sauce(ask, recipe):
    fudge = recipe("Fudge", "sauce", "200 g chocolate; 100 g sugar; 10 cl milk")
    with pytest.raises(NoAnswerError, match="sausage"):
        ask(fudge, want=["sausage", "chocolate"])


def test_a_main_course_does_not_get_a_second_meat(ask, recipe):
    roast = recipe("Roast", "main", "1 kg chicken; 800 g potatoes", "Roast the chicken and potatoes.")
    stew = recipe("Stew", "main", "600 g beef; 400 g turnips", "Simmer the beef and turnips.")
    (beef, lamb), roots = pairs(ask(roast, stew, want=["lamb", "potato"]))
    assert (beef, lamb.split()[0], roots) == ("Beef", "Lamb", ("Turnip", "Potato"))


def test_a_vegetable_is_cooked_by_the_steps_that_cooked_another(ask, recipe):
    case = recipe("Wok", "main", "300 g broccoli; 1 tbsp olive oil", "Fry the broccoli in the olive oil.")
    assert texts(ask(case, want=["mushroom"], avoid=["broccoli"]))[0] == "300 g mushrooms"


def test_scaled_steps_are_in_the_right_number(ask, recipe):
    case = recipe("Ade", "drink", "1 lime; 20 cl water", "Squeeze the lime into the water.")
    assert ask(case, servings=3).recipe.steps == ("Squeeze the limes into the water.",)


def test_a_step_that_spells_its_amount_is_scaled_too(ask, recipe):
    case = recipe(
        "Jug", "drink", "1 l apple juice; 10 cl rum", "Add a liter of apple juice to the rum.", servings=4
    )
    assert ask(case, servings=8).recipe.steps == ("Add 2 liters of apple juice to the rum.",)


def test_greens_are_not_rinsed_in_stock(ask, recipe):
    case = recipe(
        "Greens", "salad", "1 l water; 300 g spinach", "Boil the spinach in the water and drain it."
    )
    with pytest.raises(NoAnswerError):
        ask(case, want=["spinach", "chicken stock"])


def test_nobody_peels_tofu(ask, recipe):
    case = recipe(
        "Roll", "sandwich", "1 baguette; 100 g shrimp", "Peel the shrimp and put them in the baguette."
    )
    assert ("Shrimp", "Tofu") not in pairs(ask(case, want=["tofu"]))


def test_a_meatless_soup_stays_meatless(ask, recipe, foods):
    case = recipe(
        "Soup", "soup", "3 leeks; 100 cl vegetable stock", "Simmer the leeks in the vegetable stock."
    )
    assert foods.fits_diet(ask(case, avoid=["vegetable stock"]).recipe.ingredients[1].food, "vegetarian")


def test_a_class_is_no_way_to_avoid_its_kind(ask, recipe):
    case = recipe("Bowl", "main", "300 g jasmine rice; 1 tsp salt", "Boil the jasmine rice with the salt.")
    assert pairs(ask(case, avoid=["jasmine rice"])) != [("Jasmine rice", "Rice")]


def test_a_lime_in_the_pantry_gives_lime_juice(ask, sour):
    assert ask(sour, have=["white rum", "lime", "simple syrup"]).recipe.ingredients == sour.ingredients


def test_sugar_for_syrup(ask, sour, foods):
    answer = ask(sour, have=["white rum", "lime juice", "sugar"])
    assert texts(answer)[2] in ("3 tsp sugar", "2 1/2 tsp sugar")
    assert drink_levels(answer.recipe, foods) == pytest.approx(drink_levels(sour, foods), rel=0.15)


@pytest.mark.parametrize("wanted", ["cachaça", "honey", "orange juice", "triple sec"])
def test_the_amounts_keep_a_drinks_balance(ask, sour, foods, wanted):
    answer = ask(sour, want=[wanted])
    assert drink_levels(answer.recipe, foods) == pytest.approx(drink_levels(sour, foods), rel=0.15)
    assert all(line.quantity * 4 % 1 == 0 for line in answer.recipe.ingredients)


def test_the_papers_rules_lose_a_balance_that_the_default_ones_keep(ask, recipe, foods):
    case = recipe("Tall", "drink", "6 cl white rum; 12 cl soda water")
    paper, default = (
        drink_levels(ask(case, want=["overproof rum"], rules=rules).recipe, foods)[0]
        for rules in ("paper", "default")
    )
    assert default == pytest.approx(drink_levels(case, foods)[0], rel=0.15)
    assert paper > 1.3 * default


def test_a_dish_keeps_its_proportions(ask, recipe):
    case = recipe("Bowl", "salad", "400 g lettuce; 60 g pecans; 3 tbsp olive oil")
    nuts = [
        line
        for line in ask(case, want=["pecan", "walnut"]).recipe.ingredients
        if line.food in ("Pecan", "Walnut")
    ]
    assert len(nuts) == 2
    assert sum(line.quantity for line in nuts) == pytest.approx(60, rel=0.15)


def test_an_amount_in_a_step_follows_the_list(ask, recipe):
    case = recipe(
        "Tall", "drink", "6 cl white rum; 12 cl soda water", "Pour 6 cl white rum over the soda water."
    )
    answer = ask(case, want=["overproof rum"])
    assert answer.recipe.ingredients[0].quantity < 6
    assert answer.recipe.steps[0].startswith(
        f"Pour {answer.recipe.ingredients[0].quantity:g} cl overproof rum"
    )


def test_crushed_ice_is_not_counted(ask, sour):
    assert texts(ask(sour, avoid=["ice cube"]))[-1].endswith("of crushed ice")


def test_an_added_liquid_is_shaken_with_the_others(ask, sour):
    (step,) = ask(sour, want=["white rum", "orange juice"]).recipe.steps
    assert step == "Shake the rum, orange juice, lime juice and simple syrup with the ice."


def test_steps_that_name_no_food_come_to_name_the_new_one(ask, recipe):
    case = recipe("Plain", "drink", "4 cl gin; 9 cl apple juice", "Put all the ingredients in a glass.")
    assert ask(case, want=["vodka"]).recipe.steps == (
        "Put all the ingredients, including the vodka, in a glass.",
    )


def test_a_filling_goes_in_before_the_sandwich_is_closed(ask, recipe):
    case = recipe(
        "Plain", "sandwich", "2 slices bread; 2 slices ham", "Lay the ham on the bread.", "Close it."
    )
    assert ask(case, want=["ham", "mustard"]).recipe.steps[1:] == (
        "Add the mustard to the filling.",
        "Close it.",
    )


def test_plurals_and_garnishes_follow(ask, recipe):
    step = "Crush the raspberries in the gin and garnish with a slice of lemon."
    answer = ask(
        recipe("Raspberry Smash", "drink", "6 raspberries; 5 cl gin", step),
        want=["blackberry"],
        avoid=["lemon", "raspberry"],
    )
    assert (answer.recipe.title, texts(answer)[0].split()[1]) == ("Blackberry Smash", "blackberries")
    assert answer.recipe.steps == ("Crush the blackberries in the gin.",)


def test_a_title_never_names_what_is_avoided(ask, recipe):
    assert (
        "mint"
        not in ask(
            recipe("Mint Dream", "drink", "4 cl gin; 9 cl tonic water"), avoid=["mint"]
        ).recipe.title.lower()
    )


def test_servings_and_units(ask, recipe):
    lines = "2 cups milk; 1 lb potatoes, peeled; 1 egg; 1 (8 ounce) can tomatoes; 1/2 tsp salt; pepper"
    case = recipe(
        "Bake", "main", lines, "Pour 1 cup milk over the potatoes and bake at 350 degrees F.", servings=2
    )
    answer = ask(case, servings=4, units="metric")
    assert texts(answer) == [
        "950 ml milk",
        "900 g potatoes, peeled",
        "2 eggs",
        "2 (225 g) cans tomatoes",
        "1 tsp salt",
        "pepper",
    ]
    assert answer.recipe.steps == ("Pour 480 ml milk over the potatoes and bake at 180 °C.",)
    assert answer.adaptation == "Scale it from 2 to 4 servings. Convert it to metric units."


def test_us_units_for_a_drink(ask, sour):
    assert texts(ask(sour, units="us"))[:3] == [
        "2 fl oz white rum",
        "1 fl oz lime juice",
        "2/3 fl oz simple syrup",
    ]


def test_the_explanation_comes_from_the_rules_that_push(ask, sour):
    case, change, balance = ask(sour, want=["gin"], avoid=["rum"], explain=True).explanation
    assert "it cannot keep its white rum" in case
    assert change.startswith("Replace white rum with gin, because gin is wanted and white rum counts as Rum")
    assert "For: both do the job of spirit" in change
    assert balance.startswith("Its strength goes from")


def test_every_change_of_the_bundled_library_can_be_explained(bundled):
    query = Query(want=("vodka", "mint"), have=("vodka", "mint", "lime", "sugar"), missing=1)
    for answer in bundled.answers(query, top=4, explain=True):
        assert len(answer.explanation) > len(pairs(answer))
        assert "{" not in "".join(answer.explanation)


def test_the_sauce_that_a_recipe_makes_is_not_its_soy_sauce(ask, recipe):
    steps = ("Boil the soy sauce and sugar for 5 minutes.", "Grill the leeks and brush with the sauce.")
    answer = ask(
        recipe("Leeks", "side", "4 leeks; 4 tbsp soy sauce; 1 tbsp sugar", *steps), diets=["gluten-free"]
    )
    assert answer.recipe.steps == ("Boil the tamari and sugar for 5 minutes.", steps[1])


def test_an_avoided_variety_gives_way_to_another(ask, recipe):
    case = recipe(
        "Plain", "side", "300 g jasmine rice; 1 tsp salt", "Boil the rice with the salt for 12 minutes."
    )
    assert texts(ask(case, avoid=["jasmine rice"]))[0].endswith(" rice")


def test_a_coffee_keeps_its_coffee(ask, recipe):
    lines = "2 tsp instant coffee; 2 tsp sugar; 15 cl milk"
    case = recipe("Frappé", "drink", lines, "Shake the instant coffee, sugar and milk.")
    with pytest.raises(NoAnswerError):
        ask(case, have=["sugar", "milk"])


def test_a_pulp_takes_the_place_of_a_pulp(ask, recipe):
    case = recipe(
        "Pie",
        "dessert",
        "400 g pumpkin puree; 2 eggs; 100 g sugar",
        "Whisk the pumpkin, eggs and sugar.",
        "Bake for 45 minutes.",
    )
    answer = ask(case, want=["butternut squash"], avoid=["pumpkin"])
    assert texts(answer)[0] == "400 g mashed cooked butternut squash"


def test_diced_meat_keeps_its_time_in_another_cut(ask, recipe):
    case = recipe(
        "Wok", "main", "400 g chicken breast, diced; 1 tbsp oil", "Fry the chicken in the oil for 7 minutes."
    )
    assert "for 7 minutes" in ask(case, want=["chicken thigh"]).recipe.steps[0]


def test_a_line_that_fits_once_it_is_shorter_gets_no_label(ask, recipe):
    case = recipe("Broth", "soup", "1 l mushroom or chicken stock; 2 leeks", "Simmer the leeks in the stock.")
    assert texts(ask(case, diets=["vegan"]))[0] == "1 l mushroom stock"


def test_a_label_in_a_step_names_no_food(ask, recipe):
    case = recipe(
        "Toast", "side", "1 baguette loaf; 1 tbsp olive oil", "Brush slices of baguette bread with the oil."
    )
    assert "gluten-free" in ask(case, diets=["gluten-free"]).recipe.steps[0]


@pytest.mark.parametrize("vessel", ["a greased and floured pan", "a floured tray"])
def test_a_floured_pan_is_not_gluten_free(ask, recipe, vessel):
    case = recipe(
        "Bake", "side", "4 potatoes; 1 leek", f"Put the potatoes and leek in {vessel}.", "Bake for 1 hour."
    )
    assert "floured" not in ask(case, diets=["gluten-free"]).recipe.steps[0]


def test_a_cheesecake_is_not_made_of_just_any_cheese(bundled):
    (cake,) = (each for each in bundled.base.library if each.title == "Basque Cheesecake")
    with pytest.raises(NoAnswerError):
        bundled.adaptations(cake, Query(want=("paneer",)))


@pytest.mark.parametrize("line", ["1 red bell pepper", "1/4 teaspoon dried crushed red pepper"])
def test_salt_and_pepper_is_the_spice_beside_another_pepper(ask, recipe, line):
    steps = ("Fry the leeks and red pepper.", "Season with salt and pepper.")
    answer = ask(recipe("Leeks", "side", f"2 leeks; {line}", *steps), avoid=["black pepper"])
    assert answer.recipe.steps[-1] == "Season with salt."


@pytest.mark.parametrize(
    ("cut", "wanted", "line"),
    [
        ("thickly sliced", "lamb chop", "600 g lamb chops"),
        ("cut into 8 medallions", "veal cutlet", "600 g veal cutlets"),
        ("cut into strips", "flank steak", "600 g flank steaks, cut into strips"),
        ("thickly sliced", "beef tenderloin", "600 g beef tenderloin, thickly sliced"),
    ],
)
def test_a_portion_is_not_cut_into_portions(ask, recipe, cut, wanted, line):
    case = recipe(
        "Supper",
        "main",
        f"600 g pork tenderloin, {cut}; 30 g butter",
        "Fry the pork in the butter for 8 minutes.",
    )
    assert texts(ask(case, want=[wanted]))[0] == line


def test_a_wanted_food_can_be_tasted(ask, recipe):
    shake = recipe("Shake", "drink", "20 cl milk; 1 banana", "Blend the milk and banana.")
    assert texts(ask(shake, want=["cocoa"]))[-1] == "2 tsp cocoa"
    assert texts(ask(shake, want=["cinnamon"]))[-1] == "1 pinch of cinnamon"
    dusted = recipe("Shake", "drink", "20 cl milk; 1 pinch of coconut", "Blend the milk and coconut.")
    assert texts(ask(dusted, want=["cocoa"], avoid=["coconut"]))[-1] == "2 tsp cocoa"


def test_a_method_that_cannot_be_kept_alters_by_no_more_than_the_whole(bundled, recipe, foods):
    dip = recipe("Dip", "main", "100 g butter; 2 leeks", "Melt the butter.", "Serve with the leeks.")
    case = bundled.knowledge.of_one(dip).base.cases[0]
    assert refit(case, dip.ingredients[0], parse_line("100 g shrimp", foods)).alters == 1


def test_an_avoided_food_inside_a_longer_name_is_not_served(ask, recipe):
    lines = "500 g ground turkey sausage; 1 onion; 1 tbsp olive oil"
    hash_ = recipe("Hash", "main", lines, "Fry the sausage and onion in the oil for 12 minutes.")
    assert "ground turkey" not in " ".join(texts(ask(hash_, avoid=["ground turkey"])))


def test_a_wanted_vegetable_is_eaten_and_not_strained_out(ask, recipe):
    lines, fry = "4 pork chops; 1 onion; 20 cl chicken stock", "Fry the pork and onion for 12 minutes."
    strained = recipe("Chops A", "main", lines, fry, "Simmer the stock in the pan. Strain it over the pork.")
    whole = recipe("Chops B", "main", lines, fry, "Simmer the stock in the pan. Pour it over the pork.")
    assert ask(strained, whole, want=["onion"]).case.title == "Chops A"
    assert ask(strained, whole, want=["leek"]).case.title == "Chops B"


def test_a_slower_vegetable_does_not_overcook_the_fish_beside_it(bundled, foods):
    case = titled(bundled, "Baked Salmon")
    (asparagus,) = case.lines("Asparagus")
    assert refit(case, asparagus, parse_line("400 g potatoes", foods)).alters == 1
    assert refit(case, asparagus, parse_line("400 g green beans", foods)).minutes is None


def test_a_verb_without_its_object_follows_the_new_food(bundled):
    answer = adapted(bundled, "Avgolemono", chicken="chickpeas")
    assert answer.case.steps[0].endswith("Lift out and shred.") and answer.recipe.steps[0].endswith(
        "Lift out."
    )


@pytest.mark.parametrize(
    ("wanted", "line"),
    [("broccoli", "200 g broccoli, cut into pieces"), ("snow peas", "200 g snow peas, halved")],
)
def test_only_a_food_in_pieces_is_halved(ask, recipe, wanted, line):
    lines = "200 g green beans, halved; 20 g butter"
    side = recipe("Greens", "side", lines, "Boil the green beans for 4 minutes, and toss with the butter.")
    assert texts(ask(side, want=[wanted], avoid=["green beans"]))[0] == line


@pytest.mark.parametrize("food", ["Tamarind", "Green papaya"])
def test_a_fruit_that_is_cooked_as_something_else_takes_no_sweet_fruit(bundled, food):
    assert not {"Banana", "Passionfruit"} & bundled.knowledge.swaps.of([food])[food].keys()


def test_fresh_fish_is_weighed_and_is_never_salt_cod(bundled, ask, recipe):
    case = recipe(
        "Supper", "main", "4 trout fillets; 20 g butter", "Fry the trout in the butter for 6 minutes."
    )
    assert texts(ask(case, want=["cod"]))[0] == "675 g cod"
    assert "Salt cod" not in bundled.knowledge.swaps.of(["Haddock"])["Haddock"]


def test_tofu_is_neither_probed_nor_carved(bundled):
    *_, roast, rest = adapted(bundled, "Roast Chicken", chicken="tofu").recipe.steps
    assert roast.endswith("until golden.") and rest == "Rest for 15 minutes."


def test_a_shrimp_has_no_claws(bundled):
    with pytest.raises(NoAnswerError):
        adapted(bundled, "Lobster Thermidor", lobster="shrimp")


def test_fish_that_is_eaten_raw_stays_very_fresh(bundled):
    assert texts(adapted(bundled, "Sashimi", salmon="sea bass"))[0] == "200 g sea bass, very fresh"


@pytest.mark.parametrize(
    ("title", "old", "new", "line"),
    [
        ("Lamb Biryani", "lamb", "goat", "900 g goat, cubed"),
        ("Fish Cakes", "potatoes", "pumpkin", "500 g pumpkin, peeled and cut into pieces"),
    ],
)
def test_a_part_of_one_thing_is_singular(bundled, title, old, new, line):
    assert line in texts(adapted(bundled, title, **{old: new}))


def test_a_title_s_first_food_is_an_adjective(bundled):
    answer = adapted(bundled, "Sweet Potato and Chickpea Curry", **{"sweet potatoes": "potatoes"})
    assert answer.recipe.title == "Potato and Chickpea Curry"


def test_pasta_is_not_blended_nor_added_to_pasta(bundled):
    soup, spaghetti = (
        titled(bundled, title).recipe for title in ("Carrot and Ginger Soup", "Spaghetti Aglio e Olio")
    )
    steps = bundled.adaptations(soup, Query(want=("pasta",)))[0].recipe.steps
    assert [step for step in steps if "pasta" in step] == [steps[0], steps[-1]]
    with pytest.raises(NoAnswerError):
        bundled.adaptations(spaghetti, Query(want=("spaghetti", "penne")))


def test_the_next_sentence_s_pronoun_follows_the_new_food(ask, recipe):
    step = "Season the pork with the salt. Fry it for 12 minutes."
    (step,) = ask(recipe("Supper", "main", "600 g pork loin; salt", step), want=["pork chop"]).recipe.steps
    assert step.startswith("Season the pork chops with the salt. Fry them for")
