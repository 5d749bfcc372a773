"""Narrowing against the solve over all the cases, with the default rules and with edited ones."""

from dataclasses import replace

import numpy as np
import pytest

from caselib import Library, User, bundled_library
from cbr import NoAnswerError, Query, Reasoner
from cbr.cases import facts as casefacts
from cbr.cases.base import CaseBase
from cbr.evaluation.queries import seeded_queries
from cbr.knowledge import Knowledge
from cbr.retrieve.ranking import retrieve
from cbr.reuse.moves import Mover
from cbr.rules.rulebook import RULES_FOLDER

BOUNDED = [
    "",
    "50: IngInRecipe(R, 'Cola') -> Prospect(R)",
    "9: Share(R, I) & MustContain(I) -> Prospect(R) ^2\n3: Trait(R, 'cheap') -> !Prospect(R)",
    "2: IngInRecipe(R, I) & HealthyFood(I) & !Barred(I) -> Prospect(R) ^2",
    "7: MustContain(W) & IngGeneralizes(W, C) & Holds(R, C) & !Kind(R, 'drink') -> Prospect(R)",
    "Barred(I) & InTitle(R, I) -> !Prospect(R) .\n2: MustContain(W) & Minor(R, I) & I != W -> !Prospect(R)",
    "1: IngInRecipe(R, I) & Job(I, 'ice') -> Cold(R) ^2\n40: Cold(R) -> Prospect(R) ^2",
]
UNBOUNDED = [
    "Prospect(+R) <= 20 .",
    "1: Prospect(R) & InTitle(R, I) & InTitle(S, I) -> Prospect(S) ^2",
    "5: MustContain(W) & IngInRecipe(R, I) & TastesLike(W, I) -> Prospect(R)",
    "9: MustContain(W) -> Prospect('recipe 7')",
    "1: IngInRecipe(S, New) & Flawed(S) -> !Change(R, New, Old)",
    "1: Fits(R) & InTitle(R, I) -> Found(I) ^2\n1: Found(I) & IngInRecipe(R, I) -> Prospect(R) ^2",
]


@pytest.fixture(scope="module")
def library(foods):
    # A fifth of the recipes keeps the solves over all the cases quick.
    return Library.of(bundled_library(foods)[::5])


@pytest.fixture(scope="module")
def cook(library):
    ratings = tuple((recipe, 1 + at % 5) for at, recipe in enumerate(library[::15]))
    return User(name="ana", likes=("Lime",), dislikes=("Egg",), history=library[:3], ratings=ratings)


def both(library, foods, tmp_path, rule):
    rules = tmp_path / "own.psl"
    rules.write_text(f"{(RULES_FOLDER / 'default.psl').read_text()}\n{rule}\n")
    return [Reasoner(library, foods, rules, narrow=narrow) for narrow in (True, False)]


def outcome(reasoner, query, user=None):
    try:
        answers = reasoner.answers(query, user, top=2, explain=True)
    except NoAnswerError:
        return None
    return [(each.recipe, each.score, [force for _, force in each.why[0].forces]) for each in answers]


@pytest.mark.parametrize("rule", BOUNDED)
def test_no_score_passes_its_ceiling_and_the_order_is_that_of_the_whole_solve(
    library, foods, cook, tmp_path, rule
):
    narrowed, whole = both(library, foods, tmp_path, rule)
    assert narrowed.knowledge.narrows and not whole.knowledge.narrows
    for at, asked in enumerate(seeded_queries(library, foods, 10, 3)):
        user = cook if at % 3 == 1 else None
        constraints = whole.constraints(Query(**asked, prefer=("quick:0.7",) * (at % 2)))
        ours, theirs = (
            retrieve(each.knowledge, constraints, each.profiles.of(user), keep_all=True)
            for each in (narrowed, whole)
        )
        assert [case.position for case in ours.cases] == [case.position for case in theirs.cases]
        ceilings = narrowed.knowledge.bounds.ceilings(ours.facts, ours.profile.weights)
        gaps = ceilings - list(map(theirs.cases.score, whole.base.cases))
        assert gaps.min() > -1e-5
        assert rule or np.median(gaps) < 0.02


def test_the_answers_are_those_of_the_whole_solve(library, foods, cook):
    narrowed, whole = (Reasoner(library, foods, narrow=narrow) for narrow in (True, False))
    for at, asked in enumerate(seeded_queries(library, foods, 60, 4)):
        user = cook if at % 4 == 1 else None
        assert outcome(narrowed, Query(**asked), user) == outcome(whole, Query(**asked), user), asked


def test_few_cases_go_to_the_engine(library, foods):
    narrowed = Reasoner(library, foods, narrow=True)
    search = retrieve(narrowed.knowledge, narrowed.constraints(Query(want=("Gin",), avoid=("Lemon",))))
    assert len(search.cases.result(search.cases[0])["PROSPECT"]) <= 24 < len(search.cases)


@pytest.mark.parametrize("rule", UNBOUNDED)
def test_rules_that_give_no_ceiling_are_solved_over_all_the_cases(library, foods, tmp_path, rule):
    assert not both(library, foods, tmp_path, rule)[0].knowledge.narrows


def test_the_papers_rules_are_solved_over_all_the_cases(library, foods):
    assert not Reasoner(library, foods, "paper", narrow=True).knowledge.narrows


def test_with_no_hopeful_case_the_message_names_the_nearest(library, foods):
    with pytest.raises(NoAnswerError, match=r"none of the \d+ recipes .* the nearest is .* it also needs"):
        Reasoner(library, foods, narrow=True).answers(Query(have=("Saffron",), kind="main"))


def test_a_new_recipe_is_the_only_one_that_is_read(library, foods, recipe, monkeypatch):
    Reasoner(library, foods).answers(Query(want=("Gin",)))
    read = []
    monkeypatch.setitem(casefacts._READ, "FLAWED", lambda case: read.append(case.recipe.title) or {})
    new = recipe("Zorblax Fizz", "drink", "5 cl gin; 1 cl zorblax", "Stir the gin with the zorblax.")
    (answer,) = Reasoner(library + Library.of([new]), foods, narrow=True).answers(Query(want=("zorblax",)))
    assert (answer.recipe.title, read) == ("Zorblax Fizz", ["Zorblax Fizz"])


def test_one_more_recipe_leaves_a_large_librarys_counts_as_they_are(library, foods):
    large = sum([library] * (17_000 // len(library)), Library())
    one, many = (large + Library.of(more) for more in ([replace(library[0], title="New")], library))
    counts = [CaseBase(each, foods).cooccurrence.digest for each in (large, one, large + many)]
    assert counts[0] == counts[1] != counts[2]


def test_a_refusal_names_the_same_case_as_the_whole_solve(library, foods):
    messages = set()
    for narrow in (True, False):
        with pytest.raises(NoAnswerError) as caught:
            Reasoner(library, foods, narrow=narrow).answers(Query(want=("Grape leaf", "Gin", "Oxtail")))
        messages.add(str(caught.value))
    assert len(messages) == 1


def test_planning_only_the_cases_that_can_win_changes_no_answer(library, foods, monkeypatch):
    reasoner, read, options = Reasoner(library, foods), [], Mover.options
    monkeypatch.setattr(Mover, "options", lambda mover, case: read.append(case) or options(mover, case))
    queries = [Query(**each) for each in seeded_queries(library, foods, 25, 3)]
    ours, count = [outcome(reasoner, query) for query in queries], len(read)
    monkeypatch.setattr(Knowledge, "changes_only_cost", property(lambda _: False))
    assert [outcome(reasoner, query) for query in queries] == ours
    assert count < len(read) - count


@pytest.mark.parametrize(
    ("rule", "only_charges"),
    [
        ("", True),
        ("1: Change(R, New, Old) <= CheapFood(New)", True),
        ("1: Likes(New) & Untried(R, New, Old) -> Change(R, New, Old)", False),
        ("1: Shortlisted(R) & Sweet(R) -> RecommendTarget(R)", False),
        ("1: Change(R, New, Old) >= CheapFood(New)", False),
        ("1: CheapFood(New) - Change(R, New, Old) <= 0", False),
        ("Change(R, New, Old) = Works(R, New, Old) .", False),
    ],
)
def test_rules_that_reward_a_plan_have_whole_shortlists_planned(library, foods, tmp_path, rule, only_charges):
    assert both(library, foods, tmp_path, rule)[0].knowledge.changes_only_cost is only_charges
