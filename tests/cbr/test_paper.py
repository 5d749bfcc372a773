import pytest

from caselib import read_library
from cbr import Query, Reasoner
from cbr.evaluation.checker import broken_promises
from cbr.retrieve.ranking import retrieve
from cbr.reuse.edits import Plan
from cbr.reuse.planner import plan
from cbr.rules.rulebook import Rulebook
from ontologies import load_ontology


def test_the_paper_has_nine_rules():
    assert len(Rulebook("paper").rules) == 9


def test_recipes_that_tie_in_the_paper_keep_the_librarys_order(contest):
    reasoner = contest("cocktails", "paper")
    search = retrieve(reasoner.knowledge, reasoner.constraints(Query(want=("Apple juice",))))
    best = [case.position for case in search.cases if search.cases.score(case) == 1]
    assert len(best) >= 10
    assert best == reasoner.base.stock["Apple juice"].tolist()


def test_generalizations_with_wikitaaable_alone(shared_data):
    ontology = load_ontology([shared_data / "wikitaaable" / "food.rdf"], bundled=False)
    reasoner = Reasoner(read_library(shared_data / "ccc" / "ccc_cocktails.xml", ontology), ontology, "paper")
    printed = {("Game", "Meat"): 0.748, ("Pork_side_cuts", "Pork"): 0.968, ("Fresh_bean", "Vegetable"): 0.422}
    for pair, value in printed.items():
        assert reasoner.generalization(*pair) == pytest.approx(value, abs=0.001)

    assert ("Veal leg cut", "Meat") not in {row[:2] for row in ontology.generalizations()}
    through_veal = (
        reasoner.generalization("Veal_leg_cut", "Veal") + reasoner.generalization("Veal", "Meat") - 1
    )
    assert through_veal > 0
    assert reasoner.generalization("Veal_leg_cut", "Meat") == pytest.approx(through_veal, abs=0.02)
    assert reasoner.generalization("Meat", "Veal_leg_cut") == 0


@pytest.mark.parametrize("rules", ["paper", "default"])
def test_admm_finds_cvxpys_energy_on_the_real_data(contest, rules):
    reasoner = contest("cocktails", rules)
    constraints = reasoner.constraints(Query(want=("Apple juice", "Gin"), avoid=("Mint",)))
    ours, exact = (retrieve(reasoner.knowledge, constraints, solver=solver) for solver in ("admm", "cvxpy"))
    assert exact.cases.whole.energy > 1
    assert ours.cases.whole.energy == pytest.approx(exact.cases.whole.energy, rel=1e-3)
    ours_plan, exact_plan = (
        next(found for found in plan(reasoner.knowledge, each) if isinstance(found, Plan))
        for each in (ours, exact)
    )
    assert ours_plan.score == pytest.approx(exact_plan.score, abs=2e-3)


@pytest.mark.parametrize(
    ("library", "query"),
    [
        ("cocktails", {"want": ("Strawberry syrup", "Apple juice"), "avoid": ("Mint",)}),
        ("cocktails", {"want": ("Apple juice", "Gin"), "avoid": ("Mint",)}),
        ("cocktails", {"avoid": ("Rum",)}),
        ("sandwich", {"want": ("Ham", "Cucumber"), "avoid": ("Mayonnaise",)}),
        ("salad", {"want": ("Potato", "Celery"), "avoid": ("Dill",)}),
    ],
)
def test_the_papers_rules_answer_each_library(contest, library, query):
    reasoner = contest(library, "paper")
    (answer,) = reasoner.answers(Query(**query))
    assert broken_promises(answer.recipe, query, reasoner.base.linked_with) == []


def test_a_swap_keeps_amount_and_unit_and_the_steps_name_the_new_food(ask, recipe):
    case = recipe("Sunny", "drink", "4 cl gin; 12 cl orange juice", "Pour the gin over the orange juice.")
    answer = ask(case, rules="paper", want=["gin", "apple juice"])
    assert [line.text for line in answer.recipe.ingredients] == ["4 cl gin", "12 cl apple juice"]
    assert answer.recipe.steps == ("Pour the gin over the apple juice.",)
    assert list(map(str, answer.changes)) == ["Replace orange juice (12 cl) with apple juice (12 cl)."]


@pytest.mark.parametrize("predicate", ["INGGENERALIZES", "RECIPECLASSES"])
def test_admm_finds_cvxpys_energy_where_no_query_is_asked(contest, predicate):
    scorer = contest("cocktails", "paper").scorer
    compiled = scorer.model(scorer.rulebook.fixed_part(predicate)).compile()
    assert compiled.solve().energy == pytest.approx(compiled.solve("cvxpy").energy, rel=1e-3)
