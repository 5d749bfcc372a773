"""Each user's own weights for the rules that name `Cook`, learned from their ratings by the engine."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from caselib import Recipe, User
from cbr.cases.base import CaseBase
from cbr.cases.facts import CASE_FACTS, CaseFacts
from cbr.cases.tables import Fact
from cbr.cases.traits import trait_measures, trait_places
from cbr.rules.predicates import Stage
from cbr.rules.rulebook import Part
from cbr.rules.scoring import Scorer

if TYPE_CHECKING:
    from psl import Rule

#: The `Prospect` that five stars stand for, and how much less each star fewer does.
_BEST, _STAR = 0.9, 0.02
#: With this many ratings the learned weights count half.
_HALF_TRUSTED = 5
#: All of a user's weights together stay under what one change costs, so tastes never force a change.
_LARGEST_TOTAL = 3.5
_FIRST_WEIGHT = 0.3
_MOST_RATINGS = 500

Ratings = tuple[tuple[Recipe, int], ...]


class Tastes:
    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer
        self._learned = lru_cache(maxsize=256)(self._learn)

    def weights(self, user: User) -> Mapping["Rule", float]:
        """Nothing for a user whose ratings are all alike."""
        ratings = user.ratings[-_MOST_RATINGS:]
        return self._learned(ratings) if len({stars for _, stars in ratings}) > 1 else {}

    def _learn(self, ratings: Ratings) -> Mapping["Rule", float]:
        scorer = self._scorer
        rules = scorer.part(Stage.QUERY).rules
        personal = [rule for rule in rules if {"COOK", "PROSPECT"} <= rule.predicates and not rule.hard]
        if not personal:
            return {}
        anchors = [rule for rule in rules if rule.predicates <= {"CASE", "PROSPECT"}]
        part = Part((*(replace(rule, weight=_FIRST_WEIGHT) for rule in personal), *anchors), ("PROSPECT",))
        rated = CaseBase([recipe for recipe, _ in ratings], scorer.base.ontology)
        read, everyone = CaseFacts(rated, keep=False), range(len(ratings))
        tables = {name: read.table(name) for name in CASE_FACTS.intersection(part.inputs) - {"TRAIT"}}
        library = (scorer.case_facts.measures, scorer.base.kind_table)
        tables["TRAIT"] = trait_places(trait_measures(rated.cases), rated.kind_table, *library)
        facts: dict[str, list[Fact]] = {
            name: [] for name in part.inputs if name in scorer.locality.of_a_case
        } | {name: table.rows(everyone) for name, table in tables.items()}
        stars = [given for _, given in ratings]

        def learn() -> list[float]:
            model = scorer.model(part, facts | {"COOK": [("user",)]})
            truths = zip(rated.cases, stars, strict=True)
            model["PROSPECT"].truth({(case.key,): _BEST - _STAR * (5 - given) for case, given in truths})
            # The bare prior is learned too, and then dropped: it takes up how harshly this user rates.
            learned = model.learn(fixed=[rule for rule in anchors if "CASE" in rule.predicates], steps=60)
            return [weight or 0.0 for weight in learned.weights[: len(personal)]]

        evidence = repr((sorted(facts.items()), stars))
        others = [name for name in part.inputs if name not in facts and name != "COOK"]
        weights = scorer.cached(
            "tastes", learn, scorer.rulebook.text, evidence, given=["CASE"] if others else []
        )
        trust = len(ratings) / (len(ratings) + _HALF_TRUSTED) / max(1.0, sum(weights) / _LARGEST_TOTAL)
        return {rule: round(weight * trust, 2) for rule, weight in zip(personal, weights, strict=True)}
