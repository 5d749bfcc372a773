import re
from itertools import chain
from pathlib import Path

import pytest

import psl
from cbr import NoAnswerError, QueryError
from cbr.cases.facts import CASE_FACTS
from cbr.rules.facts import FIXED_FACTS, FUNCTIONS
from cbr.rules.predicates import RESULTS, SUPPLIED, Stage
from cbr.rules.rulebook import RULES_FOLDER, Rulebook

DEFAULT = (RULES_FOLDER / "default.psl").read_text()


@pytest.fixture
def rules(tmp_path):
    def written(text):
        path = tmp_path / "own.psl"
        path.write_text(text)
        return path

    return written


@pytest.fixture(scope="module")
def drinks(recipe):
    return recipe("Short", "drink", "5 cl gin; 9 cl tonic water"), recipe(
        "Long", "drink", "5 cl gin; 9 cl cola; 1 cl lime juice"
    )


def test_a_rule_of_ones_own_changes_the_ranking(ask, rules, drinks):
    assert ask(*drinks, want=["gin"]).case.title == "Short"
    own = rules(DEFAULT + "\n#: it is brown\n5: IngInRecipe(R, 'Cola') -> Prospect(R)\n")
    answer = ask(*drinks, want=["gin"], rules=own, explain=True)
    assert answer.case.title == "Long"
    assert "For: it has gin; it is brown" in answer.explanation[0]


def test_a_hard_rule_forbids_a_change(ask, rules, drinks):
    assert ask(drinks[0], want=["vodka"]).changes[0].action == "replace"
    own = rules(DEFAULT + "\n!Change(R, New, 'Gin') .\n")
    assert ask(drinks[0], want=["vodka"], rules=own).changes[0].action == "add"
    with pytest.raises(NoAnswerError):
        ask(drinks[0], avoid=["gin"], rules=own)


def test_one_rule_is_a_whole_rule_file(ask, rules, drinks):
    own = rules("1: MustContain(I) & IngInRecipe(R, I) -> RecommendTarget(R) ^2")
    assert ask(*drinks, want=["cola"], rules=own).case.title == "Long"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1: Tasty(R) -> RecommendTarget(R)", "No rule concludes TASTY"),
        ("1: IngInRecipe(R) -> RecommendTarget(R)", "Give it 2"),
        ("1: Case(R) -> Good(R)", "no rule concludes RecommendTarget"),
        ("1: Case(R) -> RecommendTarget(R)\n1: Case(R) -> Flawed(R)", r"own.psl:2.*already settled"),
        ("1: Case(R) -> RecommendTarget(R)\n1: Case(L) -> Amount(L)", "CASE is not known where AMOUNT is"),
    ],
)
def test_a_faulty_rule_file_says_where_and_why(rules, text, message):
    with pytest.raises((psl.PslError, QueryError), match=message):
        Rulebook(rules(text))


def test_the_stages_follow_from_what_the_rules_name():
    paper, default = Rulebook("paper").stages, Rulebook().stages
    assert (paper["RECIPECLASSES"], paper["SWAP"]) == (Stage.FIXED, Stage.QUERY)
    assert (default["SWAP"], default["PROSPECT"], default["RECOMMENDTARGET"]) == (
        Stage.PAIRS,
        Stage.QUERY,
        Stage.PLAN,
    )


def test_every_fixed_predicate_has_rows_of_its_arity(bundled):
    fixed = {name for name, predicate in SUPPLIED.items() if predicate.stage is Stage.FIXED}
    assert fixed == CASE_FACTS | FIXED_FACTS.keys() | FUNCTIONS.keys()
    for name in (CASE_FACTS | FIXED_FACTS.keys()) - {"FLAWED", "ALSONAMES", "COMPONENT"}:
        values = bundled.scorer.values(name)
        assert {len(atom) for atom in values} == {SUPPLIED[name].arity}, name
        assert all(0 <= value <= 1 for value in values.values()), name


def test_the_jobs_name_only_jobs_that_exist(bundled):
    names = {job.name for job in bundled.base.jobs}
    assert {
        other for job in bundled.base.jobs for other in chain(job.replaces, *job.clashes.values())
    } <= names


def test_the_manual_lists_every_predicate():
    documented = set(re.findall(r"`(\w+)\(", (Path(__file__).parents[2] / "docs" / "rules.md").read_text()))
    assert {predicate.name for predicate in (SUPPLIED | RESULTS).values()} <= documented
