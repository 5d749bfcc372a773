"""Constraints to a ranking: the cases that could answer a query, the most promising first."""

from dataclasses import dataclass

from cbr.knowledge import Knowledge
from cbr.query.constraints import Constraints
from cbr.retrieve.by_name import select
from cbr.retrieve.candidates import Candidates
from cbr.retrieve.facts import query_facts
from cbr.retrieve.profile import ANYONE, Profile
from cbr.retrieve.ranked_cases import RankedCases
from cbr.rules.predicates import Stage
from cbr.rules.scoring import Facts, Solver, rounded
from cbr.rules.swaps import Swaps, by_old_food, rows_of, without


@dataclass(frozen=True)
class Ranking:
    """Attributes:
    cases: Those of the right kind that the cook has not rejected, best first. Where they are narrowed,
        those that plainly cannot fit are left out.
    count: How many cases are of the right kind, dish and cuisine.
    is_hopeless: No case can fit, so `cases` serves only to name the nearest.
    facts: What the engine was told of the query.
    """

    constraints: Constraints
    profile: Profile
    cases: RankedCases
    count: int
    is_hopeless: bool
    candidates: Candidates
    facts: Facts
    solver: Solver


def retrieve(
    knowledge: Knowledge,
    constraints: Constraints,
    profile: Profile = ANYONE,
    solver: Solver = "admm",
    *,
    keep_all: bool = False,
) -> Ranking:
    """With `keep_all`, the cases that plainly cannot fit are ranked too."""
    base, scorer = knowledge.base, knowledge.scorer
    chosen = select(base, constraints)
    facts = query_facts(knowledge, constraints, profile)
    swaps: Swaps = {}
    if scorer.infers("SWAP") is Stage.PAIRS:
        swaps = without(knowledge.swaps.of(base.foods.names, profile.listed), profile.refused)
        if "SWAP" in scorer.part(Stage.QUERY).inputs:
            facts["SWAP"] = rows_of(swaps)
    candidates = Candidates(knowledge, constraints, swaps, profile.listed)
    count, is_hopeless = int(chosen.sum()), False
    chosen[list(profile.rejected)] = False
    if knowledge.narrows and count > 1 and not keep_all:
        hopeful = chosen & candidates.hopeful()
        chosen, is_hopeless = (hopeful, False) if hopeful.any() else (chosen, True)
    cases = RankedCases(knowledge, facts, profile.weights, chosen, solver)
    if scorer.infers("SWAP") is Stage.QUERY and cases.whole:
        swaps = without(by_old_food(rounded(cases.whole["SWAP"])), profile.refused)
        candidates = Candidates(knowledge, constraints, swaps, profile.listed)
    return Ranking(constraints, profile, cases, count, is_hopeless, candidates, facts, solver)
