from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from caselib import RecipeError, parse_line
from caselib.lines import linewords
from caselib.lines.parsing import split_line
from caselib.lines.typed import typed_food
from ontologies import load_ontology


@pytest.fixture(scope="module")
def foods():
    return load_ontology()


@pytest.mark.parametrize(
    ("text", "quantity", "most", "unit", "food", "note"),
    [
        (
            "1 (8 ounce) package cream cheese, softened",
            1,
            None,
            "package",
            "Cream cheese",
            "8 ounce, softened",
        ),
        ("1½ oz gin", 1.5, None, "oz", "Gin", ""),
        ("1 1⁄2 Tbsp. sugar", 1.5, None, "tbsp", "Sugar", ""),
        ("11/2 cups milk", 1.5, None, "cup", "Milk", ""),
        ("2-3 dashes bitters", 2, 3, "dash", "Bitters", ""),
        ("1/2 to 3/4 tsp salt", 0.5, 0.75, "tsp", "Salt", ""),
        ("two or three eggs", 2, 3, "", "Egg", ""),
        ("0,5 l of water", 0.5, None, "l", "Water", ""),
        ("1,000 g flour", 1000, None, "g", "Flour", ""),
        ("200g/7oz butter", 200, None, "g", "Butter", ""),
        ("1 T honey", 1, None, "tbsp", "Honey", ""),
        ("1 t honey", 1, None, "tsp", "Honey", ""),
        ("1/4 cup plus 2 tablespoons oil", 0.375, None, "cup", "Oil", ""),
        ("1 lb 4 oz potatoes", 1.25, None, "lb", "Potato", ""),
        ("2 x 400g tins chickpeas", 2, None, "can", "Chickpea", "400g"),
        ("four 3- to 4-ounce trout fillets", 4, None, "", "Trout", "3- to 4-ounce, fillets"),
        ("9 inch pie crust", 1, None, "", "Pie pastry", "9 inch"),
        ("half a dozen eggs", 6, None, "", "Egg", ""),
        ("one and a half cups rice", 1.5, None, "cup", "Rice", ""),
        ("a heaping tablespoon of cocoa", 1, None, "tbsp", "Cocoa", "heaping"),
        ("juice of half a lime", 0.5, None, "", "Lime juice", ""),
        ("grated zest of 2 lemons", 2, None, "", "Lemon zest", "grated"),
        ("3 garlic cloves, minced", 3, None, "clove", "Garlic", "minced"),
        ("3 cloves garlic", 3, None, "clove", "Garlic", ""),
        ("3 cloves", 3, None, "", "Clove", ""),
        ("2 bay leaves", 2, None, "", "Bay", ""),
        ("Gin 4 cl", 4, None, "cl", "Gin", ""),
        ("flour (200 g)", 200, None, "g", "Flour", ""),
        ("eggs: 2", 2, None, "", "Egg", ""),
        ("Licor 43", None, None, "", "Licor 43", ""),
        ("7 up", None, None, "", "7'up", ""),
        ("1 pound cake", 1, None, "", "Pound cake", ""),
        ("1 cup half and half", 1, None, "cup", "Half-and-half", ""),
        ("2% milk", None, None, "", "Milk", "2%"),
        ("• pinch of salt", None, None, "pinch", "Salt", ""),
        ("Garnish: mint", None, None, "", "Mint", "Garnish"),
        ("Top up with ginger beer", None, None, "", "Ginger beer", "Top up with"),
        ("2 boneless, skinless chicken breasts", 2, None, "", "Chicken breast", "boneless, skinless"),
    ],
)
def test_amount_unit_food_and_note(foods, text, quantity, most, unit, food, note):
    line = parse_line(text, foods)
    assert (line.quantity, line.most, line.unit, line.food, line.note) == (quantity, most, unit, food, note)
    assert line.text == text.removeprefix("• ")


@pytest.mark.parametrize(
    ("text", "food", "also"),
    [
        ("peanut butter", "Peanut butter", ()),
        ("almond butter cookies", "Cookie", ("Almond butter",)),
        ("ginger ale", "Ginger ale", ()),
        ("Gruyère cheese", "Gruyere", ()),
        ("swordfish steaks", "Swordfish", ()),
        ("key lime juice", "Lime juice", ("Key lime",)),
        ("dried sweetened cranberries", "Dried cranberry", ()),
        ("Pepper, green", "Green bell pepper", ()),
        ("potatoes, mashed", "Potato", ("Butter", "Milk")),
        ("1 red pepper", "Red bell pepper", ()),
        ("1 pinch red pepper", "Cayenne pepper", ()),
        ("1 tsp vanilla", "Vanilla extract", ()),
        ("15 ml lime", "Lime", ()),
        ("1 twist of lime", "Lime peel", ()),
        ("pinapple juice", "Pineapple juice", ()),
        ("cherry liquor", "Cherry liqueur", ()),
        ("peasant bread", "Country bread", ()),
        ("Grey Goose", "Vodka", ()),
        ("Smirnoff Raspberry", "Vodka", ("Raspberry",)),
        ("gluten-free all-purpose flour", "Gluten-free flour", ()),
        ("sugar-free jam", "Jam", ()),
        ("tuna in olive oil", "Tuna", ("Olive oil",)),
        ("spinach and ricotta tortellini", "Tortellini", ("Spinach", "Ricotta cheese")),
        ("chocolate-covered almonds", "Almond", ("Chocolate",)),
        ("vegetables, such as red peppers", "Vegetable", ("Red bell pepper",)),
        ("oil for the cake", "Oil", ()),
        ("misri (sugar)", "Rock sugar", ()),
        ("zucchero (sugar)", "Sugar", ()),
    ],
)
def test_links_and_further_foods(foods, text, food, also):
    line = parse_line(text, foods)
    assert (line.food, line.also) == (food, also)


@pytest.mark.parametrize(
    ("text", "avoided"),
    [
        ("coconut crumble", "coconut"),
        ("mango butter", None),
        ("walnut cream", "walnut"),
        ("pistachio milk", "nut"),
        ("mock chicken", None),
        ("honey powder", "honey"),
        ("lemon squeezies", "lemon"),
        ("3 Hungarian peppers", None),
    ],
)
def test_a_doubtful_link_is_not_made_but_its_words_count(foods, text, avoided):
    line = parse_line(text, foods)
    assert foods.find(line.food) is None
    if avoided:
        assert foods.with_foods([line.food]).contains(line.food, avoided)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("2 tbsp butter or oil", ["Butter", "Oil"]),
        ("chicken or vegetable broth", ["Chicken stock", "Vegetable stock"]),
        ("honey or maple syrup", ["Honey", "Maple syrup"]),
        ("tomatoes or tomato puree", ["Tomato", "Passata"]),
        ("vodka/gin", ["Vodka", "Gin"]),
        ("fresh or frozen peas", ["Pea"]),
        ("1 cup cream (or milk)", ["Cream", "Milk"]),
        ("1 tsp salt, or more to taste", ["Salt"]),
        ("pear or raspberry vinegar", ["Vinegar", "Raspberry vinegar"]),
    ],
)
def test_alternatives(foods, text, options):
    line = parse_line(text, foods)
    assert [line.food, *line.alternatives] == options
    assert all(food in line.also or foods.contains(line.food, food) for food in line.alternatives)


@pytest.mark.parametrize(
    ("text", "is_optional"),
    [("1 egg (optional)", True), ("Optional: mint", True), ("nuts, if desired", True), ("1 egg", False)],
)
def test_optional(foods, text, is_optional):
    assert parse_line(text, foods).optional is is_optional


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("salt and pepper to taste", ["salt to taste", "pepper to taste"]),
        ("Kosher salt, black pepper", ["Kosher salt", "black pepper"]),
        ("macaroni and cheese", None),
        ("lemon and lime juice", None),
        ("1 tsp salt and pepper", None),
        ("cheese, cheddar", None),
        ("For serving lime wedges", None),
        ("rice paper", None),
        ("For garnish: 1 lime", None),
        ("For the sauce:", []),
        ("For the sauce", []),
        ("-- FILLING --", []),
        ("Special equipment: a cookie cutter", []),
        ("12 bamboo skewers, soaked in water", []),
        ("", []),
    ],
)
def test_headings_equipment_and_lists(foods, text, parts):
    assert split_line(text, foods) == ([text] if parts is None else parts)


def test_a_user_s_own_name_links(foods):
    assert parse_line("2 tbsp Nana's goo", foods).food == "Nana's goo"
    assert parse_line("2 tbsp Nana's goo, warm", foods.with_names({"nana's goo": "jam"})).food == "Jam"


def test_every_name_of_the_ontology_links_to_its_food(foods):
    bought = [food for food in foods.foods if not foods.is_group(food) and "," not in food]
    assert [
        (food, line.food) for food in bought if (line := parse_line(f"100 g {food}", foods)).food != food
    ] == []


def test_too_long_a_line_is_refused():
    with pytest.raises(RecipeError, match="longer than 1000 characters"):
        parse_line("salt " * 300)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.integers(0, 99), st.integers(1, 7), st.sampled_from([" ", "-", " and "]))
def test_mixed_numbers_agree_with_fractions(whole, eighths, joint):
    part = Fraction(eighths, 8)
    assert parse_line(f"{whole}{joint}{part} cups rice").quantity == whole + part


PIECES = "1 1/2 ½ 0 1/0 - ( ) [ , : / * or and of for with cup oz juice lime salt pepper mix plus to é ® half"


@settings(max_examples=500, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([*PIECES.split(), " ", " ", " ", "\u0301", "²"]), max_size=12),
    st.sampled_from(["", " "]),
)
def test_any_text_is_read(foods, pieces, joint):
    for part in split_line(joint.join(pieces), foods):
        line = parse_line(part, foods)
        assert line.quantity is None or line.quantity >= 0
        assert line.most is None or line.most > line.quantity


@pytest.mark.parametrize(
    ("text", "food", "unknown", "claims"),
    [
        ("2 large russet potatoes, peeled", "Russet potato", (), ()),
        ("2 tbsp zorb quux oil", "Oil", ("zorb quux",), ()),
        ("1 cup rice or zorblax", "Rice", ("zorblax",), ()),
        ("1 lb lavender chicken", "Chicken", ("lavender chicken",), ()),
        ("1 cup coffee with a shot", "Coffee", ("with a shot",), ()),
        ("2 slices walnut or Italian country bread", "Walnut bread", (), ()),
        ("2 slices pecan or Italian country bread", "Bread", (), ()),
        ("200 g gluten- and dairy-free ravioli", "Ravioli", (), ("gluten-free", "dairy-free")),
        ("200 g spaghetti (gluten-free)", "Spaghetti", (), ("gluten-free",)),
        ("200 g spaghetti (gluten-free if needed)", "Spaghetti", (), ()),
        ("5 cl non-alcoholic gin", "Gin", (), ("no alcohol",)),
        ("1 tsp kosher salt", "Kosher salt", (), ()),
    ],
)
def test_unknown_words_and_claims(foods, text, food, unknown, claims):
    line = parse_line(text, foods)
    assert (line.food, line.unknown, line.claims) == (foods.find(food), unknown, claims)


def test_the_word_lists_name_only_known_foods(foods):
    rules = [rule for rules in linewords.IMPLYING.values() for rule in rules]
    lists = [*linewords.SORTS.values(), *linewords.SOLD_AS.values(), *linewords.STAND_INS.values()]
    lists += [*linewords.STAND_INS, *linewords._harmless()[1], *(rule.foods + rule.beside for rule in rules)]
    assert [name for names in lists for name in names if not foods.find(name)] == []


@pytest.mark.parametrize(
    ("text", "food"),
    [
        ("1 cup paler sugar", "Sugar"),
        ("7 pears (you could argue for riper ones)", "Pear"),
        ("1 broccli", "Broccoli"),
        ("2 choped onions", "Onion"),
        ("10 tomatoes of any variety", "Tomato"),
        ("1 onion that is easy to peel", "Onion"),
        ("1 packet unflavored, unsweetened gelatin", "Gelatin"),
        ("4 Anjou, Bartlett or Comice pears", "Pear"),
        ("1 box penne rigati", "Penne"),
        ("2% sea salt by cabbage weight", "Salt"),
        ("4 wraps", "Flour tortilla"),
        ("2 cups chili", "Chili con carne"),
        ("1/4 cup chopped chili", "Chili pepper"),
        ("1 wild turkey", "Turkey"),
        ("2 oz Wild Turkey", "Wild Turkey"),
    ],
)
def test_ordinary_english_hides_no_food(ontology, text, food):
    line = parse_line(text, ontology)
    assert ontology.is_a(line.food, food) and not line.unknown


@pytest.mark.parametrize(
    "text",
    [
        "1 tbsp penut oil",
        "100 g zorblax, dark chocolate",
        "2 cups dirty rice",
        "rice, made the dirty way",
        "potatoes, smothered and covered",
        "1 cup oat milk, or the conventional sort",
        "1 cup rice (the sort that has zorblax)",
    ],
)
def test_a_word_that_may_be_a_food_stays_unknown(ontology, text):
    assert parse_line(text, ontology).unknown


@pytest.mark.parametrize(
    ("text", "food", "also"),
    [
        ("ground turkey sausage", "Turkey sausage", ("Ground turkey",)),
        ("sweet potato chips", "Potato chip", ("Sweet potato",)),
        ("fresh Meyer lemon juice", "Lemon juice", ("Meyer lemon",)),
        ("brown rice flour", "Rice flour", ("Brown rice",)),
        ("red grape tomatoes", "Grape tomato", ()),
        ("low-salt beef broth", "Beef stock", ()),
    ],
)
def test_a_name_that_runs_into_the_food_s_own_is_held(ontology, text, food, also):
    line = parse_line(f"1 cup {text}", ontology)
    assert (line.food, line.also) == (food, also)
    assert typed_food(text, ontology) == food


@pytest.mark.parametrize(
    ("text", "held"),
    [
        ("chocolate sprinkles", "Cocoa"),
        ("chocolate sprinkles", "Milk"),
        ("mushroom gravy", "Mushroom"),
        ("cream cheese frosting", "Cream cheese"),
        ("raisin bran", "Raisin"),
        ("chana dal", "Chickpea"),
        ("peanut butter chips", "Peanut butter"),
        ("milk chocolate chips", "Milk chocolate"),
    ],
)
def test_a_product_s_name_hides_no_food_that_it_names(ontology, text, held):
    assert parse_line(f"1 cup {text}", ontology).food in ontology.may_hold(held)
