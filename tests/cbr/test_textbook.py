"""Adaptations that any cookery book gives, and the kinds of fault that a cook would notice."""

import pytest

from caselib import User
from cbr import NoAnswerError, Query, QueryError, Reasoner
from cbr.rules.roles import roles_of

RECIPES = {
    "Muffins": (
        "bread",
        "250 g flour; 2 tsp baking powder; 130 g sugar; 2 eggs; 240 ml buttermilk; 2 sticks butter, melted",
        "Butter a muffin tin. Mix the flour, baking powder and sugar.",
        "Whisk the eggs one at a time into the buttermilk and butter, and stir into the flour mixture.",
        "Bake at 190 C for 20 minutes.",
    ),
    "Custard Tart": (
        "dessert",
        "1 shortcrust pastry; 4 eggs; 400 ml milk; 100 g sugar",
        "Whisk the eggs, milk and sugar, and pour into the pastry. Bake for 35 minutes, until set.",
    ),
    "Meringues": (
        "dessert",
        "3 egg whites; 170 g sugar",
        "Whisk the egg whites to stiff peaks, and beat in the sugar. Bake at 110 C for 90 minutes.",
    ),
    "Milk Rolls": (
        "bread",
        "500 g bread flour; 7 g yeast; 300 ml water; 1 tsp salt; 1 egg",
        "Knead the flour, yeast, water and salt on a floured board, and leave to rise.",
        "Brush with the egg, and bake for 20 minutes.",
    ),
    "Breaded Chicken": (
        "main",
        "4 chicken breasts; 50 g flour; 2 eggs; 120 g breadcrumbs; 4 tbsp vegetable oil",
        "Dredge the chicken in the flour, dip it in the eggs and coat it in the breadcrumbs.",
        "Fry the chicken in the oil for 12 minutes, until no longer pink. A thermometer should read 165 F.",
    ),
    "Deviled Eggs": (
        "snack",
        "6 eggs; 3 tbsp mayonnaise",
        "Hard-boil the eggs, and fill with the mayonnaise.",
    ),
    "Beef Stew": (
        "main",
        "800 g beef chuck; 2 carrots; 250 ml red wine; 1 tbsp olive oil; 1 tbsp soy sauce",
        "Brown the beef in the oil. Add the carrots, wine and soy sauce, and simmer for 2 hours.",
    ),
    "Chicken Stir-Fry": (
        "main",
        "500 g chicken breast; 1 red bell pepper; 2 tbsp fish sauce; 2 tbsp vegetable oil; 1 lime",
        "Stir-fry the chicken in the oil for 8 minutes, until no longer pink.",
        "Add the bell pepper and fish sauce, and squeeze the lime over it.",
    ),
    "Roast Chicken": (
        "main",
        "1 whole chicken (1.6 kg); 30 g butter; 1 tsp salt",
        "Rub the chicken with the butter and salt.",
        "Roast the chicken at 200 C for 80 minutes. Carve the chicken.",
    ),
    "Apple Crumble": (
        "dessert",
        "900 g apples; 180 g flour; 120 g butter; 120 g sugar",
        "Peel, core and slice the apples. Put the apples in a dish.",
        "Rub the butter into the flour and sugar, scatter over the fruit and bake for 40 minutes.",
    ),
    "Panna Cotta": (
        "dessert",
        "500 ml heavy cream; 70 g sugar; 2 tsp gelatin",
        "Warm the cream with the sugar, and stir in the gelatin. Chill for 4 hours.",
    ),
    "My Lasagne": (
        "main",
        "12 lasagne sheets; 500 g ground beef; 100 g bacon; 800 g canned tomatoes; 60 g butter; 60 g flour; "
        "750 ml milk; 200 g mozzarella",
        "Fry the bacon, add the beef and brown it. Add the tomatoes and simmer for 1 hour.",
        "Melt the butter, stir in the flour, whisk in the milk and simmer until thick.",
        "Layer the lasagne sheets with the meat sauce, white sauce and mozzarella. Bake for 40 minutes.",
    ),
    "Banana Bread": (
        "bread",
        "3 bananas; 115 g butter; 150 g sugar; 2 eggs; 250 g flour; 1 tsp baking soda; 120 ml milk; "
        "80 g walnuts",
        "Mash the bananas and mix with the butter, sugar, eggs and milk.",
        "Fold in the flour, baking soda and walnuts. Bake for 60 minutes.",
    ),
    "Ginger Cookies": (
        "dessert",
        "250 g flour; 150 g butter; 150 g sugar; 2 tsp ground ginger",
        "Beat the butter and sugar, and mix in the flour and ginger. Shape the cookies.",
        "Bake for 12 minutes, and cool the cookies on a rack.",
    ),
    "Tomato Soup": (
        "soup",
        "1 onion; 800 g tomatoes; 600 ml vegetable stock; 2 tbsp olive oil; 1 tsp salt",
        "Fry the onion in the oil. Add the tomatoes, stock and salt, and simmer for 40 minutes.",
    ),
    "Scones": (
        "bread",
        "2 cups flour; 1 tbsp baking powder; 6 tbsp (3/4 stick) cold butter, cut into cubes; 3/4 cup milk",
        "Rub the butter into the flour and baking powder, stir in the milk and 1 1/2 tsp salt.",
        "Bake for 12 minutes.",
    ),
    "Braised Chicken": (
        "main",
        "1 kg bone-in chicken thighs; 2 cups low-salt chicken broth; 1 tbsp olive oil",
        "Brown the chicken in the oil. Add the broth and simmer for 30 minutes. Season with salt and pepper.",
    ),
    "Stuffed Chicken": (
        "main",
        "4 chicken breasts; 100 g spinach",
        "Cut a pocket in each chicken breast and fill it with the spinach. Bake for 30 minutes.",
    ),
    "Pulled Pork": (
        "main",
        "1 kg pork shoulder; 250 ml barbecue sauce",
        "Simmer the pork in the barbecue sauce for 3 hours. Shred the pork with two forks.",
    ),
    "Bacon Sandwich": (
        "sandwich",
        "4 slices bacon; 2 slices bread",
        "Fry the bacon until crisp, and put it between the slices of bread.",
    ),
    "Spaghetti Carbonara": (
        "main",
        "400 g spaghetti; 100 g pancetta; 2 eggs; 50 g parmesan",
        "Boil the spaghetti and fry the pancetta. Beat the eggs with the parmesan, and toss with the pasta.",
    ),
    "Turkey Meatloaf": (
        "main",
        "700 g ground turkey; 1 egg; 60 g breadcrumbs",
        "Beat the egg until frothy. Mix in the turkey and breadcrumbs, shape a loaf and bake for 1 hour.",
    ),
    "Thai Broth": (
        "soup",
        "2 stalks lemongrass; 400 ml coconut milk; 500 ml vegetable stock",
        "Simmer the lemongrass in the coconut milk and stock for 15 minutes.",
    ),
    "Lace Cookies": (
        "dessert",
        "115 g butter; 200 g white sugar; 100 g oats",
        "In a bowl, cream sugar and butter. Stir in the oats and bake for 10 minutes.",
    ),
    "Omelette": ("breakfast", "3 eggs; 10 g butter", "Beat the eggs, and cook them in the butter until set."),
}


@pytest.fixture(scope="module")
def book(recipe):
    return {title: recipe(title, *parts, servings=4) for title, parts in RECIPES.items()}


@pytest.fixture(scope="module")
def adapt(book, bundled):
    def adapted(title, replacing=None, top=None, **query):
        asked = Query(**{name: (value,) for name, value in query.items()})
        answers = bundled.adaptations(book[title], asked, replacing, top=top or 1)
        return answers if top else answers[0].recipe

    return adapted


def lines(recipe):
    return [line.text for line in recipe.ingredients]


def method(recipe):
    return " ".join(recipe.steps)


@pytest.mark.parametrize(
    ("title", "food", "role"),
    [
        ("Muffins", "Egg", "lifts"),
        ("Custard Tart", "Egg", "sets"),
        ("Meringues", "Egg white", "foams"),
        ("Milk Rolls", "Egg", "glazes"),
        ("Breaded Chicken", "Egg", "coats"),
        ("Deviled Eggs", "Egg", "stands"),
        ("Muffins", "Flour", "builds"),
        ("Milk Rolls", "Bread flour", "rises"),
        ("My Lasagne", "Flour", "thickens"),
        ("Breaded Chicken", "Flour", "dusts"),
        ("Beef Stew", "Beef chuck", "stews"),
        ("Ginger Cookies", "Butter", "creams"),
    ],
)
def test_the_rules_infer_what_a_food_does(bundled, book, title, food, role):
    one = bundled.knowledge.of_one(book[title])
    (line,) = one.base.cases[0].lines(food)
    assert roles_of(one.scorer, one.base.cases[0], [line])[line] == role


@pytest.mark.parametrize(
    ("title", "query", "brought"),
    [
        ("Muffins", {"diets": "egg-free"}, ["2 tbsp ground flaxseed", "6 tbsp water"]),
        ("Muffins", {"diets": "dairy-free"}, ["240 ml unsweetened soy milk", "1 tbsp lemon juice"]),
        ("Muffins", {"diets": "gluten-free"}, ["250 g gluten-free flour blend with xanthan gum"]),
        ("Custard Tart", {"diets": "egg-free"}, ["240 g silken tofu"]),
        ("Meringues", {"diets": "vegan"}, ["6 tbsp aquafaba"]),
        ("Milk Rolls", {"diets": "egg-free"}, ["2 tbsp milk"]),
        ("Breaded Chicken", {"diets": "gluten-free"}, ["50 g rice flour", "120 g gluten-free breadcrumbs"]),
        ("Beef Stew", {"diets": "gluten-free"}, ["1 tbsp tamari"]),
        ("Beef Stew", {"diets": "no alcohol"}, ["1 tbsp red wine vinegar"]),
        ("Chicken Stir-Fry", {"diets": "fish-free"}, ["2 tbsp soy sauce"]),
        ("Chicken Stir-Fry", {"avoid": "lime"}, ["1 lemon"]),
        ("Panna Cotta", {"diets": "vegetarian"}, ["1 tsp agar powder"]),
        ("My Lasagne", {"diets": "gluten-free"}, ["12 gluten-free lasagne sheets", "60 g rice flour"]),
        ("My Lasagne", {"diets": "vegan"}, ["500 g plant-based mince", "200 g vegan mozzarella"]),
        ("Banana Bread", {"diets": "nut-free"}, ["80 g pumpkin seeds"]),
        ("Ginger Cookies", {"diets": "dairy-free"}, ["150 g vegan butter"]),
        ("Scones", {"diets": "dairy-free"}, ["6 tbsp vegan butter, cold and cut into cubes"]),
        ("Braised Chicken", {"diets": "vegan"}, ["475 g extra-firm tofu, pressed and cut into large pieces"]),
        ("Pulled Pork", {"diets": "vegetarian"}, ["700 g canned young jackfruit, drained"]),
        ("Bacon Sandwich", {"diets": "vegetarian"}, ["4 slices of vegan bacon"]),
        ("Spaghetti Carbonara", {"diets": "egg-free"}, ["6 tbsp heavy cream"]),
    ],
)
def test_the_textbook_substitute_in_the_textbook_amount(adapt, title, query, brought):
    assert set(brought) <= set(lines(adapt(title, **query)))


def test_two_sticks_of_butter_keep_their_weight(adapt, bundled):
    (line,) = (line for line in adapt("Muffins", diets="vegan").ingredients if line.food == "Vegan butter")
    assert bundled.base.scales.grams(line, "bread") == pytest.approx(227, rel=0.05)


def test_a_mixture_is_made_before_it_is_used(adapt):
    steps = adapt("Muffins", diets="vegan").steps
    assert steps[0].startswith("Grease a muffin tin.")
    assert "Stir the flaxseed into the water" in steps[1]
    assert steps[2].startswith("Whisk the flax mixture a little at a time into the soured soy milk")


def test_agar_must_boil(adapt):
    assert "Agar must boil" in method(adapt("Panna Cotta", diets="vegan"))


def test_a_board_is_dusted_with_the_new_flour(adapt):
    assert "on a board dusted with gluten-free flour" in method(adapt("Milk Rolls", diets="gluten-free"))


def test_tofu_is_never_pink_and_needs_no_thermometer(adapt):
    said = method(adapt("Breaded Chicken", {"chicken": "firm tofu"}))
    assert said.endswith("Fry the tofu in the oil for 12 minutes, until golden.")


def test_salt_is_not_the_low_salt_broth(adapt):
    assert method(adapt("Braised Chicken", diets="vegan")).endswith("Season with salt and pepper.")


def test_flax_is_not_beaten_until_frothy(adapt):
    assert "Beat the flax mixture until well mixed." in method(adapt("Turkey Meatloaf", diets="egg-free"))


def test_a_pot_still_simmers_without_its_seasoning(adapt):
    assert (
        method(adapt("Thai Broth", {"lemongrass": ""})) == "Simmer the coconut milk and stock for 15 minutes."
    )


def test_creaming_is_not_taken_for_cream(adapt):
    assert method(adapt("Lace Cookies", diets="vegan")).startswith("In a bowl, cream sugar and vegan butter.")


def test_a_mixed_number_survives_a_renaming(adapt):
    assert "soy milk and 1 1/2 tsp salt" in method(adapt("Scones", diets="vegan"))


def test_tofu_cannot_be_stuffed(adapt):
    with pytest.raises(NoAnswerError, match="chicken breast"):
        adapt("Stuffed Chicken", diets="vegan")


def test_raspberries_are_not_peeled(adapt):
    recipe = adapt("Apple Crumble", {"apples": "raspberries"})
    assert (recipe.title, recipe.steps[0]) == ("Raspberry Crumble", "Put the raspberries in a dish.")


def test_thighs_take_their_own_time(adapt):
    said = method(adapt("Roast Chicken", {"chicken": "chicken thighs"}))
    assert "for 35 to 45 minutes" in said
    assert "Carve" not in said


def test_meat_is_never_left_undercooked(adapt):
    assert "for 20 to 30 minutes" in method(adapt("Chicken Stir-Fry", {"chicken": "chicken drumsticks"}))
    with pytest.raises(NoAnswerError):
        adapt("Chicken Stir-Fry", {"chicken": "beef chuck"})


def test_mushrooms_are_not_stewed_for_hours(adapt):
    assert "simmer for 40 minutes" in method(adapt("Beef Stew", diets="vegan"))


def test_what_the_recipe_makes_is_no_ingredient(adapt):
    assert "white sauce" in method(adapt("My Lasagne", diets="gluten-free"))
    assert method(adapt("Ginger Cookies", diets="dairy-free")).endswith("cool the cookies on a rack.")


def test_an_addition_goes_in_where_its_like_does(adapt):
    recipe = adapt("Banana Bread", want="chocolate chips")
    assert recipe.title == "Banana Bread with Chocolate Chips"
    assert "chocolate chips and walnuts" in method(recipe)


def test_an_addition_is_cooked_for_as_long_as_it_needs(adapt):
    assert "Add the zucchini for the last 3 minutes." in method(adapt("Tomato Soup", want="zucchini"))


@pytest.mark.parametrize(
    ("title", "food"), [("Omelette", "lamb"), ("Banana Bread", "shrimp"), ("Beef Stew", "cod")]
)
def test_food_is_not_tacked_on(adapt, title, food):
    with pytest.raises(NoAnswerError, match=food):
        adapt(title, want=food)


def test_an_egg_that_is_the_dish_has_no_substitute(adapt):
    with pytest.raises(NoAnswerError, match="nothing can replace it as it is used here"):
        adapt("Deviled Eggs", diets="vegan")


def test_a_bake_gives_up_butter_for_cream(adapt):
    recipe = adapt("Banana Bread", {"milk": "120 ml heavy cream"})
    fat = {"Butter": 0.81, "Heavy cream": 0.33}
    assert sum(line.quantity * fat.get(line.food, 0) for line in recipe.ingredients) < 1.2 * 115 * 0.81


@pytest.mark.parametrize(
    ("title", "diet", "adapted"),
    [
        ("Banana Bread", "gluten-free", "Gluten-Free Banana Bread"),
        ("My Lasagne", "vegan", "My Lasagne (Vegan)"),
        ("Chicken Stir-Fry", "vegan", "Vegan Tofu Stir-Fry"),
        ("Turkey Meatloaf", "vegan", "Vegan Meatloaf"),
        ("Bacon Sandwich", "vegetarian", "Vegetarian Bacon Sandwich"),
        ("Tomato Soup", "vegan", "Tomato Soup"),
    ],
)
def test_titles(adapt, title, diet, adapted):
    assert adapt(title, diets=diet).title == adapted


def test_other_ways_differ_in_their_substitutes(adapt):
    ways = adapt("Muffins", diets="egg-free", top=3)
    assert len({way.changes[0].new.food for way in ways}) == 3


def test_a_food_can_be_left_out_or_left_to_the_rules(adapt):
    assert "walnut" not in str(adapt("Banana Bread", {"walnuts": ""})).lower()
    assert "80 g pecans" in lines(adapt("Banana Bread", {"walnuts": None}))


def test_a_replacement_keeps_to_the_query_and_to_the_recipe(adapt):
    with pytest.raises(NoAnswerError, match="cannot replace"):
        adapt("Banana Bread", {"butter": "lard"}, diets="vegetarian")
    with pytest.raises(QueryError, match="the recipe has no 'saffron'"):
        adapt("Banana Bread", {"saffron": None})


def test_a_small_library_makes_no_swap_worse(book, foods, bundled):
    alone = Reasoner([book["Omelette"]], foods)
    for query in (Query(diets=("vegan",)), Query(want=("chocolate chips",)), Query(avoid=("walnut",))):
        ours, theirs = (each.adaptations(book["Banana Bread"], query)[0].recipe for each in (alone, bundled))
        assert ours == theirs


def test_a_wanted_food_comes_in_its_free_form(bundled):
    (answer,) = bundled.answers(Query(want=("spaghetti",), diets=("gluten-free",)))
    assert any(line.text.endswith("gluten-free spaghetti") for line in answer.recipe.ingredients)


def test_a_pantrys_answer_uses_the_pantry(bundled):
    have = ("Flour", "Sugar", "Butter", "Egg", "Cocoa")
    (answer,) = bundled.answers(Query(have=have))
    assert len({line.food for line in answer.recipe.ingredients} & set(have)) >= 3


@pytest.mark.parametrize("line", ["0.25 cl gin", "$ 2 cl gin"])
def test_a_case_with_broken_amounts_is_passed_over(ask, recipe, line):
    broken = recipe("Broken", "drink", f"{line}; 12 cl tonic water", "Stir the gin and tonic water.")
    sound = recipe("Sound", "drink", "5 cl gin; 12 cl cola; 1 cl lime juice", "Stir it all.")
    assert ask(broken, sound, want=["gin"]).case.title == "Sound"


def test_high_ratings_lift_their_like(bundled):
    def rum_drinks(user):
        answers = bundled.answers(Query(kind="drink"), user, top=10)
        return sum(any("rum" in line.food.lower() for line in each.recipe.ingredients) for each in answers)

    library = bundled.base.library
    rated = tuple((library[library.titles.index(title)], 5) for title in ("Mojito", "Daiquiri", "Mai Tai"))
    assert rum_drinks(User(name="ana", ratings=rated)) >= max(5, rum_drinks(None) + 1)
