import pytest

from caselib import recipe_from_json
from caselib.cuisines import cuisines
from cbr import NoAnswerError, Query, QueryError, Reasoner
from cbr.cases.dish_names import dish_key, naming
from ontologies import load_ontology

RICE = ["300 g arborio rice", "1 onion", "1 l vegetable stock"]
SHEETS = ["250 g lasagne sheets", "400 g tomatoes"]
RECIPES = {
    "Risotto Cakes": (["300 g arborio rice", "1 egg"], {}),
    "Salmon with Risotto": (["300 g arborio rice", "2 salmon fillets"], {}),
    "Spring Risotto": ([*RICE, "2 leeks"], {}),
    "Easy Risotto II": ([*RICE, "50 g butter", "50 g Parmesan"], {}),
    "Lasagna Carbonara": ([*SHEETS, "100 g bacon"], {}),
    "Vegan Lasagna": ([*SHEETS, "2 zucchini"], {}),
    "Lasagne": ([*SHEETS, "500 g ground beef", "1 onion", "200 g mozzarella"], {}),
    "Negroni": (["3 cl gin", "3 cl Campari", "3 cl sweet vermouth"], {"cuisine": "Italian"}),
    "Tom Kha": (["400 ml coconut milk", "200 g chicken"], {"other_names": ["Coconut Chicken Soup"]}),
    "Weeknight Prawns": (["300 g shrimp", "1 tbsp fish sauce", "1 stalk lemongrass", "5 g galangal"], {}),
    "Thai Pizza": (["1 pizza crust", "200 g chicken"], {"cuisine": "American"}),
    "Noodles": (["200 g rice noodles", "1 lime"], {"tags": ["quick", "Thai"]}),
    "French Toast": (["2 slices bread", "1 egg"], {}),
    "Pesto": (["50 g basil", "30 g pine nuts"], {"cuisine": "Ligurian"}),
    "Pesto Toast": (["2 slices bread", "2 tbsp pesto"], {}),
}


@pytest.fixture(scope="module", params=[False, True], ids=["whole", "narrowed"])
def reasoner(request):
    ontology = load_ontology()
    records = (
        {"title": title, "ingredients": lines, "steps": ["Cook everything.", "Serve."], **more}
        for title, (lines, more) in RECIPES.items()
    )
    return Reasoner(
        [recipe_from_json(each, ontology) for each in records], ontology, keep=False, narrow=request.param
    )


def titles(reasoner, **query):
    return [answer.case.title for answer in reasoner.answers(Query(**query), top=20)]


@pytest.mark.parametrize(
    ("dish", "title", "expected"),
    [
        ("lasagne", "Lasagna", "plain"),
        ("mac and cheese", "Grandma's Best Macaroni 'n' Cheese III", "plain"),
        ("houmous", "Chickpea Dip (Hummus)", "plain"),
        ("margarita", "Margarita Cocktail", "plain"),
        ("pie", "Shepherd's Pie", "variation"),
        ("risotto", "Risotto alla Milanese", "variation"),
        ("chicken curry", "Curry with Chicken", "plain"),
        ("chocolate cake", "Chocolate Fudge Cake with Cream", "variation"),
        ("pizza", "Pizza Dough", "passing"),
        ("chilli", "Chili-Glazed Halibut", "passing"),
        ("old fashioned", "Old-Fashioned Apple Pie", "passing"),
        ("chicken salad", "Chicken with Green Salad", "passing"),
        ("tea", "Steak", None),
    ],
)
def test_how_a_title_names_a_dish(dish, title, expected):
    found = naming(dish_key(dish), title)
    assert expected == (
        found and ("passing" if found.in_passing else "variation" if found.extra >= 1 else "plain")
    )


def test_the_plain_dish_comes_first_and_a_mention_last(reasoner):
    found = titles(reasoner, dishes=("Risotto",))
    assert (found[0], set(found)) == ("Easy Risotto II", {title for title in RECIPES if "Risotto" in title})
    assert (
        reasoner.answers(Query(dishes=("risotto",), avoid=("butter", "Parmesan")))[0].case.title
        == "Spring Risotto"
    )


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ({"want": ("negroni",)}, "Negroni"),
        ({"want": ("risotto",)}, "Easy Risotto II"),
        ({"want": ("lasagne",)}, "Lasagne"),
        ({"want": ("pesto",)}, "Pesto Toast"),
        ({"want": ("risotto", "leek")}, "Spring Risotto"),
        ({"dishes": ("leek risotto",)}, "Spring Risotto"),
        ({"dishes": ("lasagne",), "diets": ("vegan",)}, "Vegan Lasagna"),
        ({"dishes": ("coconut soup",)}, "Tom Kha"),
        ({"dishes": ("paella", "negroni")}, "Negroni"),
        ({"cuisines": ("ligurian",)}, "Pesto"),
    ],
)
def test_a_name_finds_its_recipe(reasoner, query, title):
    assert titles(reasoner, **query)[0] == title


@pytest.mark.parametrize("field", ["want", "dishes"])
def test_a_diet_in_a_dish_s_name_holds(reasoner, field):
    for answer in reasoner.answers(Query(**{field: ("vegan risotto",)}), top=5):
        assert all(reasoner.base.ontology.fits_diet(line.food, "vegan") for line in answer.recipe.ingredients)


@pytest.mark.parametrize("cuisine", ["thai", "Thailand", "asian food"])
def test_a_cuisine_is_stated_tagged_or_shown_by_signs(reasoner, cuisine):
    assert set(titles(reasoner, cuisines=(cuisine,))) == {"Noodles", "Tom Kha", "Weeknight Prawns"}


@pytest.mark.parametrize(
    ("query", "error", "message"),
    [
        ({"dishes": ("negrni",)}, NoAnswerError, "did you mean 'Negroni'"),
        ({"dishes": ("pea risotto",)}, NoAnswerError, "the dish 'risotto' with pea as a want"),
        ({"cuisines": ("french",)}, NoAnswerError, "no recipe is French"),
        ({"dishes": ("negroni",), "kind": "soup"}, NoAnswerError, "a soup and called 'negroni'"),
        ({"cuisines": ("italain",)}, QueryError, "did you mean 'Italian'"),
        ({"want": ("negroni", "tom kha")}, QueryError, "ask for each in turn"),
    ],
)
def test_a_refusal_gives_its_cause(reasoner, query, error, message):
    with pytest.raises(error, match=message):
        titles(reasoner, **query)


def test_the_table_of_cuisines_names_only_known_foods_and_cuisines():
    ontology = load_ontology()
    for row in cuisines().values():
        assert all(map(ontology.find, row.foods))
        assert set(row.within) <= cuisines().keys()
