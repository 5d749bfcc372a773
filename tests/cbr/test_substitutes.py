import pytest

from cbr import Query, Reasoner, Substitutes
from cbr.evaluation.ranking import FOLDS, folds_of, measure_ranking
from ontologies import UnknownFoodError


@pytest.fixture(scope="module")
def ranker(bundled):
    return Substitutes(bundled.knowledge)


def test_substitutes_do_the_same_job(ranker, foods):
    ranked = ranker.ranked(["lemon_juice", "GIN", "walnuts"], top=3)
    assert "Lime juice" in ranked["lemon_juice"][:2]
    assert all(foods.is_a(food, "Liquor") and not foods.is_a(food, "Gin") for food in ranked["GIN"])
    assert {"Almond", "Pecan"} & set(ranked["walnuts"])
    assert {len(names) for names in ranked.values()} == {3}


def test_an_unknown_name_alone_is_an_error_but_among_others_gets_nothing(ranker, caplog):
    with pytest.raises(UnknownFoodError, match="Vodka"):
        ranker.ranked(["vodak"])
    assert ranker.ranked(["vodak", "gin"])["vodak"] == []
    assert "vodak" in caplog.text


def test_known_pairs_come_first_by_their_count_and_keep_their_spelling(bundled):
    known = [("butter", "mashed_zork")] * 5 + [("Butter", "applesauce")] * 2
    among = ["margarine", "applesauce", "mashed_zork", "gin"]
    ranker = Substitutes(bundled.knowledge, known, among)
    assert ranker.ranked(["butter"]) == {"butter": ["mashed_zork", "applesauce", "margarine"]}
    assert ranker.ranked(["mashed zork"]) == {"mashed zork": []}
    assert "mashed_zork" in ranker.ranked(["unsalted butter"])["unsalted butter"]


def test_diets_hold(ranker, foods):
    names = ranker.ranked(["milk"], limits=Query(diets=("vegan", "nut-free")))["milk"]
    assert names
    assert all(foods.fits_diet(name, "vegan") and foods.fits_diet(name, "nut-free") for name in names)


def test_within_a_recipe_a_food_that_is_there_already_is_no_substitute(ranker):
    (best,) = ranker.ranked(["gin"], top=1)["gin"]
    assert best not in ranker.ranked(["gin"], top=5, within=["gin", best, "lime juice"])["gin"]


def test_the_papers_rules_rank_too(recipe, foods):
    library = [recipe("A", "drink", "4 cl gin; 9 cl cola"), recipe("B", "drink", "4 cl vodka; 9 cl cola")]
    assert Substitutes(Reasoner(library, foods, "paper").knowledge).ranked(["gin"], top=1) == {
        "gin": ["Vodka"]
    }


def test_cross_validation_never_knows_the_fold_that_it_tests(bundled, foods):
    pairs = [(f"old{number}", f"new{number}") for number in range(FOLDS)]
    among = [name for pair in pairs for name in pair]
    assert sorted(pair for fold in folds_of(pairs) for pair in fold) == pairs
    library = bundled.base.library
    assert measure_ranking("default", library, foods, pairs, among, [0, 1])["MRR with known pairs"] == 0
    assert measure_ranking("default", library, foods, pairs * 9, among, [0])["MRR with known pairs"] == 100
