import pytest

from ontologies import OntologyError, load_ontology

#: What is avoided, what breaks that, and what does not.
AVOIDS = [
    ("mustard", "mustard seed, dry mustard, mayonnaise, Dijon, vinaigrette", "cumin, olive oil"),
    ("celery", "celeriac, celery salt, vegetable stock, stock", "carrot, fennel"),
    ("wheat", "gluten, seitan, flour, white bread, noodle", "barley, rice noodle, buckwheat"),
    ("beef", "veal, veal stock, gelatin, gravy, meat, stock", "pork, chicken stock"),
    ("pork", "wild boar, sausage, gravy, dripping", "beef, turkey bacon"),
    ("nuts", "peanut, peanut oil, almond, mixed nuts", "nutmeg, coconut"),
    ("almond", "mixed nuts, granola, nut butter, marzipan", "walnut, peanut butter"),
    ("coriander", "cilantro, coriander seed, guacamole", "parsley"),
    ("cilantro", "coriander, pico de gallo", "coriander seed"),
    ("egg white", "egg, meringue, egg noodle", "aquafaba"),
    ("shrimp", "seafood, shellfish, kimchi", "salmon, fish"),
    ("salmon", "fish, fish fillet, seafood, fish stock", "cod, anchovy"),
    ("chicken", "stock, bouillon, poultry, gravy", "vegetable stock, egg, turkey"),
    ("strawberry", "jam, mixed berries, sorbet, fruit", "apricot jam, lemon juice, lemon sorbet"),
    ("gin", "sloe gin, liquor", "vodka, vanilla extract"),
    ("cheddar", "cheese, cheese sauce", "butter, brie, milk"),
    ("goat's milk", "goat cheese, feta", "cheddar"),
    ("black pepper", "pepper, sausage", "bell pepper, white pepper"),
    ("liver", "chicken liver, pate", "chicken"),
    ("leek", "vegetable", "onion"),
    ("nightshades", "tomato, potato starch, paprika, ketchup", "sweet potato, black pepper"),
    ("lactose", "milk, butter, cheddar", "oat milk"),
]


@pytest.mark.parametrize(("avoided", "breaking", "free"), AVOIDS)
def test_an_avoid_covers_the_family_and_the_general_foods(ontology, avoided, breaking, free):
    names = f"{breaking}, {free}".split(", ")
    found = [name for name in names if ontology.require(name) in ontology.may_hold(avoided)]
    assert found == breaking.split(", ")


def test_an_unknown_food_may_hold_anything(bundled, wiki):
    for ontology in (bundled, wiki):
        assert "Grandma's goo" in ontology.with_foods(["Grandma's goo"]).may_hold("mint")
        assert "Gin" not in ontology.may_hold("mint")


def test_every_bundled_diet_names_known_foods(bundled):
    named = [food for diet in bundled.diets.values() for food in (*diet.rules_out, *diet.keeps_apart)]
    assert [food for food in named if food not in bundled.foods] == []


def test_kosher_keeps_meat_and_dairy_apart(bundled):
    assert bundled.kept_apart(["onion", "chicken stock", "butter"], "kosher") == ("chicken stock", "butter")
    assert bundled.kept_apart(["salmon", "butter"], "kosher") is None
    assert bundled.kept_apart(["beef", "butter"], "halal") is None


def test_a_user_adds_diets_and_families(tmp_path, turtle):
    path = tmp_path / "mine.toml"
    path.write_text('[jain]\nrules_out = ["meat", "onions"]\n[nut-free]\nrules_out = ["coconut"]')
    ontology = load_ontology([path, turtle(":Mango sc:family :Cashew .")]).with_foods(["goo"])
    assert [ontology.fits_diet(food, "Jain diet") for food in ("shallot", "rice")] == [False, True]
    assert not ontology.fitting("nut-free") & {"Coconut milk", "Almond"}
    assert "Cashew milk" in ontology.may_hold("mango")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[jain]\nrules_out = ["onoin"]', "nearest names are: Onion"),
        ('[jain]\nrule_out = ["onion"]', "only these keys"),
        ('[jain]\nrules_out = "onion"', "give a list"),
        ('[jain]\nkeeps_apart = ["meat"]', "two foods"),
        ("[jain", "not valid TOML"),
    ],
)
def test_a_slip_in_a_diet_is_an_error(tmp_path, text, message):
    (tmp_path / "diets.toml").write_text(text)
    with pytest.raises(OntologyError, match=message):
        load_ontology([tmp_path])
