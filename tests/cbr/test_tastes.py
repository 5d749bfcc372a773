import pytest

from caselib import User
from cbr import Query
from cbr.cases.traits import minutes


@pytest.fixture(scope="module")
def dinners(recipe):
    return (
        recipe("Rich", "main", "400 g rice; 200 g bacon; 200 g butter", minutes=60),
        recipe("Green", "main", "400 g rice; 300 g asparagus; 300 g spinach", minutes=50),
        recipe("Fast", "main", "400 g rice; 300 g lobster; 30 cl heavy cream", minutes=10),
        recipe("Thrifty", "main", "400 g rice; 300 g potatoes; 100 g flour", minutes=70),
    )


@pytest.mark.parametrize(("taste", "title"), [("healthy", "Green"), ("quick", "Fast"), ("cheap", "Thrifty")])
def test_a_preference_picks_among_cases_that_fit(ask, dinners, taste, title):
    assert ask(*dinners, want=["rice"], prefer=[taste]).case.title == title


def test_no_taste_outweighs_a_case_that_fits(ask, dinners):
    user = User(name="ada", dislikes=("Butter",), likes=("Spinach",))
    answer = ask(*dinners, want=["bacon"], prefer=["healthy", "quick", "cheap"], user=user)
    assert (answer.case.title, answer.changes) == ("Rich", ())


def test_likes_dislikes_and_history(ask, dinners):
    def chosen(**tastes):
        return ask(*dinners, want=["rice"], user=User(name="ada", **tastes)).case.title

    usual = chosen()
    assert chosen(likes=("Shellfish",)) == "Fast" != usual
    assert chosen(history=(dinners[3],)) == "Thrifty" != usual
    assert (
        chosen(dislikes=(next(each for each in dinners if each.title == usual).ingredients[1].food,)) != usual
    )


def test_a_users_substitutions_work_one_way_or_both(ask, recipe):
    def replacement(line, *substitution):
        case = recipe("Cake", "dessert", f"200 g flour; {line}")
        user = User(name="ada", substitutions=(substitution,))
        return ask(case, avoid=[case.ingredients[1].food], user=user).recipe.ingredients[1].food

    assert replacement("100 g butter", "Butter", "Applesauce", False) == "Applesauce"
    assert replacement("100 g applesauce", "Butter", "Applesauce", False) != "Butter"
    assert replacement("100 g applesauce", "Butter", "Applesauce", True) == "Butter"


@pytest.mark.parametrize(
    ("likes_strong", "wording"), [(True, "strong drinks higher"), (False, "strong drinks lower")]
)
def test_weights_are_learned_from_ratings(bundled, likes_strong, wording):
    drinks = sorted(
        (case for case in bundled.base.cases if case.kind == "drink"), key=lambda case: case.mix.levels()[0]
    )
    weak, strong = drinks[:36:3], drinks[-36::3]
    ratings = tuple((case.recipe, 5 if (case in strong) == likes_strong else 1) for case in weak + strong)
    user = User(name="ada", ratings=ratings)
    weights = bundled.profiles.tastes.weights(user)
    assert bundled.scorer.rulebook.wordings[max(weights, key=weights.get)].endswith(wording)

    def strength(user):
        titles = {answer.case.title for answer in bundled.answers(Query(kind="drink"), user, top=8)}
        return sum(case.mix.levels()[0] for case in drinks if case.recipe.title in titles)

    assert (strength(user) > strength(None)) == likes_strong


def test_a_recipes_time_is_read_from_its_steps(bundled):
    cases = {case.recipe.title: case for case in bundled.base.cases}
    assert minutes(cases["Roast Chicken"]) > 60 > 20 > minutes(cases["Caprese Salad"])
