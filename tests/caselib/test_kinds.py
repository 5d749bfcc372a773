import pytest

from caselib import find_kind, recipe_from_json
from caselib.kinds import _CLASSES, kind_of_collection


@pytest.mark.parametrize(
    ("title", "foods", "more", "kind"),
    [
        ("Negroni", "gin, Campari, vermouth", {}, "drink"),
        ("Grandma's Secret", "rum, lime juice, sugar", {}, "drink"),
        ("Apple Pie", "vodka, apple juice, cinnamon, sugar", {"steps": ["Strain into a glass."]}, "drink"),
        ("Apple Pie", "apples, flour, butter, sugar", {}, "dessert"),
        ("Fish Pie", "cod, potatoes, onion, milk", {}, "main"),
        ("Crab Cocktail", "crab, ketchup, lemon juice", {}, "main"),
        ("Coffee Cake II", "flour, sugar, coffee, eggs", {}, "dessert"),
        ("Chicken Salad Sandwiches", "chicken, mayonnaise, bread", {}, "sandwich"),
        ("Pork Chops with Celery Salad", "pork chops, celery", {}, "main"),
        ("Pork Chops and Gravy", "pork chops, flour, milk", {}, "main"),
        ("Harira (Moroccan Soup)", "lentils, lamb, tomato", {}, "soup"),
        ("Sunday Special", "flour, water, yeast, salt", {}, "bread"),
        ("Sunday Special", "carrots, butter, salt", {}, "side"),
        ("Sunday Special", "zorblax", {}, "other"),
        ("Sunday Special", "carrots, butter", {"tags": ["easy", "main-dish", "soups-stews"]}, "soup"),
        ("Leek Soup", "leeks, water", {"category": "Dinner"}, "soup"),
        ("Leek Soup", "leeks, water", {"kind": "Side Dishes"}, "side"),
        ("Leek Soup", "leeks, water", {"kind": "Baby food"}, "baby food"),
    ],
)
def test_kind(ontology, title, foods, more, kind):
    assert recipe_from_json({"title": title, "ingredients": foods.split(", ")} | more, ontology).kind == kind


def test_names_of_kinds():
    names = ("Cocktails", "MAIN-DISH", "Soup Recipes", "sandwiches", "chicken")
    assert list(map(find_kind, names)) == ["drink", "main", "soup", "sandwich", None]


def test_only_a_telling_name_of_a_file_or_folder_gives_a_kind():
    names = ("ccc_cocktails", "My Desserts", "soups and more", "main", "sweet potatoes", "recipes")
    assert list(map(kind_of_collection, names)) == ["drink", "dessert", None, None, None, None]


def test_the_ontology_has_every_class_that_the_guess_relies_on(ontology):
    assert [
        name for names in _CLASSES.values() for name in names.split(", ") if not ontology.find(name)
    ] == []


@pytest.mark.parametrize(("step", "is_a_drink"), [("Stir.", True), ("Whip it to soft peaks.", False)])
def test_liquids_that_are_made_solid_are_no_drink(ontology, step, is_a_drink):
    recipe = recipe_from_json({"ingredients": ["cream", "sugar", "bourbon"], "steps": [step]}, ontology)
    assert (recipe.kind == "drink") is is_a_drink
