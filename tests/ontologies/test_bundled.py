import pytest

from caselib import bundled_library, read_library
from ontologies import DIETS, Properties, UnknownFoodError, load_ontology


def test_it_is_one_large_tree_with_every_food_described(bundled):
    assert len(bundled.foods) >= 3000
    assert all(bundled.is_a(food, "Food") for food in bundled.foods)
    assert all(food not in bundled.ancestors(parent) for food, parent, _ in bundled.generalizations())
    assert not bundled.disputes.claims
    assert not bundled.unknown


def test_no_two_foods_share_a_name(bundled):
    names = [(food.name, [food.name, *food.synonyms, *food.hidden_names]) for food in bundled._foods.values()]
    assert [(food, name) for food, each in names for name in each if bundled.find(name) != food] == []


def test_it_has_every_food_of_the_libraries(ontology, shared_data):
    libraries = [read_library(path, ontology) for path in (shared_data / "ccc").glob("ccc_*.xml")]
    assert len(libraries) == 3
    recipes = [recipe for library in (*libraries, bundled_library(ontology)) for recipe in library]
    assert [
        line.text for recipe in recipes for line in recipe.ingredients if not ontology.find(line.food)
    ] == []


BREAKS = {
    "vegan": "honey, Benedictine, Drambuie, margarine, gelatin, egg noodle, Baileys, milk chocolate, pesto",
    "vegetarian": "Worcestershire sauce, marshmallow, Caesar dressing, dashi, lard, stock, Parmesan, kimchi",
    "no alcohol": "Angostura bitters, vanilla extract, mirin, hard cider, kombucha, Get 27, teriyaki sauce",
    "gluten-free": "soy sauce, beer, seitan, couscous, flour, malt vinegar, bulgur, oats, surimi, spelt",
    "nut-free": "orgeat, amaretto, marzipan, pesto, falernum, mortadella, Nutella, peanut butter",
    "peanut-free": "peanut butter, peanut oil, satay sauce, mixed nuts",
    "dairy-free": "butter, ghee, Baileys, whey, ranch dressing, brioche, white chocolate, goat cheese",
    "egg-free": "mayonnaise, advocaat, aioli, eggnog, meringue, ladyfinger, hollandaise, egg white",
    "fish-free": "Worcestershire sauce, fish sauce, tapenade, Bloody Mary mix, surimi, caviar",
    "shellfish-free": "oyster sauce, Clamato, shrimp paste, red curry paste, squid, escargot",
    "soy-free": "tofu, miso, tamari, edamame, soy milk, hoisin sauce, tempeh",
    "sesame-free": "tahini, hummus, sesame oil, za'atar, halva",
    "tree-nut-free": "almond, pesto, mixed nuts, granola, praline",
    "wheat-free": "gluten, seitan, spelt, soy sauce, couscous, semolina",
    "crustacean-free": "prawn, shrimp paste, seafood, fish stock, surimi",
    "mollusc-free": "oyster sauce, squid, escargot, shellfish, Clamato",
    "celery-free": "celeriac, celery salt, chicken stock, ketchup, Old Bay, bouillon",
    "mustard-free": "mayonnaise, dry mustard, vinaigrette, curry powder, mustard greens, dill pickle",
    "lupin-free": "lupini beans, lupin flour",
    "sulphite-free": "white wine, dried apricot, sultana, balsamic vinegar, maraschino cherry",
    "pescatarian": "chicken stock, gelatin, lard, Parmesan",
    "halal": "bacon, gelatin, wine, vanilla extract, black pudding, wild boar, sausage",
    "kosher": "ham, shrimp, catfish, lard, oyster sauce, marshmallow",
}
FITS = {
    "vegan": "coconut milk, peanut butter, vegetable broth, aquafaba, agar, Campari, creme de cacao, tofu",
    "vegetarian": "vegetable stock, vegetable broth, egg, cheddar, honey, agar, oyster mushroom, kidney bean",
    "no alcohol": "ginger beer, ginger ale, root beer, wine vinegar, apple cider, grenadine, tonic water",
    "gluten-free": "buckwheat, tamari, rice flour, corn tortilla, Scotch, gluten-free bread, glutinous rice",
    "nut-free": "nutmeg, coconut, water chestnut, butternut squash, sunflower seed butter",
    "peanut-free": "almond, almond flour, amaretto, pea",
    "dairy-free": "coconut milk, coconut cream, peanut butter, cocoa butter, egg, creme de cassis",
    "egg-free": "eggplant, vegan mayonnaise, spaghetti",
    "fish-free": "shrimp, soy sauce",
    "shellfish-free": "oyster mushroom, salmon",
    "soy-free": "coconut aminos, chickpea",
    "sesame-free": "poppy seed, olive oil",
    "tree-nut-free": "peanut, peanut butter, coconut",
    "wheat-free": "barley, rye flour, oats, buckwheat, tamari",
    "crustacean-free": "clam, salmon",
    "mollusc-free": "shrimp, oyster mushroom",
    "celery-free": "fennel, carrot, dashi",
    "mustard-free": "cumin, olive oil",
    "lupin-free": "chickpea, flour",
    "sulphite-free": "grape, apricot, gin",
    "pescatarian": "salmon, fish sauce, shrimp, egg, cheddar",
    "halal": "lamb, chicken, beef stock, shrimp",
    "kosher": "beef, salmon, cod, butter, egg",
}


@pytest.mark.parametrize("diet", DIETS)
def test_diets_see_hidden_sources_and_false_friends(ontology, diet):
    def fitting(names):
        return [name for name in names.split(", ") if ontology.fits_diet(ontology.require(name), diet)]

    assert fitting(BREAKS[diet]) == []
    assert fitting(FITS[diet]) == FITS[diet].split(", ")


@pytest.mark.parametrize("diet", DIETS)
def test_wikitaaable_clears_no_name_for_a_diet_and_bars_few(bundled, joined, diet):
    names = [name for food in bundled._foods.values() for name in (food.name, *food.synonyms)]
    changed = [name for name in names if bundled.fits_diet(name, diet) != joined.fits_diet(name, diet)]
    assert [name for name in changed if joined.fits_diet(name, diet)] == []
    # wikiTaaable counts sesame among the spices, and capers among the pickles.
    assert len(set(map(bundled.find, changed))) <= 8


def test_it_has_no_dispute_with_wikitaaable(joined):
    assert not joined.disputes.claims


def test_a_group_fits_only_if_all_its_kinds_do(ontology):
    assert ontology.fits_diet("citrus fruit", "vegan")
    assert ontology.fits_diet("vegetable", "vegan")
    assert not ontology.fits_diet("sauce", "vegetarian")


def test_a_food_of_unknown_status_fits_nothing(ontology):
    extended = ontology.with_foods(["Grandma's lemon goo"])
    assert not any(extended.fits_diet("Grandma's lemon goo", diet) for diet in DIETS)
    assert extended.contains("Grandma's lemon goo", "citrus fruit")


@pytest.mark.parametrize(
    ("food", "other", "is_a", "contains"),
    [
        ("white rum", "rum", True, True),
        ("rum", "white rum", False, False),
        ("lemon juice", "lemon", False, True),
        ("lemon zest", "lemon", False, True),
        ("limoncello", "lemon", False, True),
        ("Cointreau", "orange", False, True),
        ("Get 27", "mint", False, True),
        ("creme de cacao", "chocolate", False, True),
        ("lime", "lemon", False, False),
        ("lemongrass", "lemon", False, False),
        ("peanut butter", "butter", False, False),
        ("coconut milk", "milk", False, False),
        ("ginger ale", "ale", False, False),
        ("tonic water", "water", False, False),
        ("green pepper", "pepper", False, False),
        ("scallion", "green onion", True, True),
        ("green onion", "scallion", True, True),
    ],
)
def test_wants_and_avoids(ontology, food, other, is_a, contains):
    assert (ontology.is_a(food, other), ontology.contains(food, other)) == (is_a, contains)


def test_names_ignore_case_accents_number_and_underscores(ontology):
    assert ontology.find("CRÈME_de cassis") == "Creme de cassis"
    assert ontology.find("strawberries") == "Strawberry"
    assert ontology.find("courgettes") == "Zucchini"
    assert ontology.find("any") is None


def test_an_unknown_food_gets_the_nearest_names(bundled):
    with pytest.raises(UnknownFoodError, match="the nearest names are: Tequila"):
        bundled.require("tekila")


def test_a_user_s_own_names_win(bundled):
    own = bundled.with_names({"Nana's sauce": "hot sauce", "coriander": "cilantro", "x": "no such food"})
    assert (own.find("nanas sauce"), own.find("coriander"), own.find("x")) == (
        "Hot pepper sauce",
        "Cilantro",
        None,
    )
    assert [mention.food for mention in own.mentions("Add Nana's sauce.")] == ["Hot pepper sauce"]
    assert own.digest != bundled.digest
    assert bundled.with_names({}) is bundled


@pytest.mark.parametrize(
    ("text", "foods"),
    [
        ("Spread the peanut butter, then fry it.", ["Peanut butter"]),
        ("Strain into a wine glass and top with whipped cream.", ["Whipped cream"]),
        ("Cream the butter. Roll into walnut-sized balls on a cookie sheet.", ["Butter"]),
        ("Dip the bread in egg.", ["Bread", "Egg"]),
    ],
)
def test_mentions_in_steps(ontology, text, foods):
    assert [mention.food for mention in ontology.mentions(text)] == foods


def test_properties_come_from_the_nearest_class(ontology):
    gin, syrup, lime = map(ontology.properties, ("London dry gin", "simple syrup", "lime juice"))
    assert (gin.abv, gin.sugar, syrup.abv, syrup.sugar) == (42, 0, 0, 50)
    assert 5 < lime.acid < 7
    assert ontology.properties("no such food") == Properties()


def test_every_drink_ingredient_has_its_numbers(bundled):
    poured = (
        bundled.kinds("Alcohol") | bundled.kinds("Juice") | bundled.kinds("Syrup") | bundled.kinds("Fruit")
    )
    for food in poured - {"Alcohol"}:
        numbers = bundled.properties(food)
        assert None not in (numbers.abv, numbers.sugar, numbers.acid, numbers.density), food
        assert (numbers.abv > 0) == bundled.is_a(food, "Alcohol"), food


def test_the_numbers_agree_with_the_usda(bundled, shared_data):
    measured = load_ontology([shared_data / "usda"], bundled=False)
    for name in ("lime juice", "orange juice", "honey", "banana", "apple", "maple syrup", "strawberry"):
        food = measured.require(name)
        assert bundled.properties(name).sugar == pytest.approx(measured.properties(food).sugar, rel=0.3), name


@pytest.mark.parametrize(
    ("name", "diet", "fits"),
    [
        ("brandied cherries", "no alcohol", False),
        ("suet", "gluten-free", False),
        ("pralines", "dairy-free", False),
        ("demi-glace", "gluten-free", False),
        ("Comté", "vegetarian", False),
        ("arachis oil", "peanut-free", False),
        ("gianduja", "nut-free", False),
        ("tamari soy sauce", "gluten-free", True),
        ("fettuccine", "vegan", True),
        ("fresh fettuccine", "vegan", False),
        ("shochu", "gluten-free", True),
        ("argan oil", "peanut-free", True),
    ],
)
def test_foods_that_are_easily_got_wrong(ontology, name, diet, fits):
    assert ontology.fits_diet(ontology.require(name), diet) is fits


def test_no_name_is_a_common_word_of_prose(bundled):
    text = "Simmer sauce til crisp, crunchy, frosty or brittle. Fry many, and lay a mound as a side dish."
    assert [text[start:end] for _, start, end in bundled.mentions(text)] == []
