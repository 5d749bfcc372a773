"""All that is known before any query: the cases, the foods, the cooking tables and the rules."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from caselib import Recipe
from cbr.cases.base import CaseBase
from cbr.cases.precedents import Precedents
from cbr.rules.bounds import Bounds
from cbr.rules.costs import only_charges
from cbr.rules.predicates import Stage
from cbr.rules.rulebook import Rulebook
from cbr.rules.scoring import Scorer
from cbr.rules.swaps import SwapTable
from ontologies import Ontology

#: Up to this size, one solve over all the cases is as quick as narrowing them.
NARROW_ABOVE = 300


@dataclass(frozen=True)
class Knowledge:
    """Threads may share it. Its parts work things out when first asked, and no query changes them.

    Attributes:
        narrows: Whether the engine hears only of the cases that can win.
        shortlist: How many cases are planned together at first.
    """

    base: CaseBase
    scorer: Scorer
    bounds: Bounds
    swaps: SwapTable
    precedents: Precedents
    narrows: bool
    shortlist: int = 8

    @property
    def ranked_by(self) -> str:
        """The predicate that orders the cases before any change is weighed."""
        return self.bounds.ranked_by

    @property
    def plans_changes(self) -> bool:
        """Whether the rules choose a case and its changes together. The paper's only score swaps."""
        return self.scorer.infers("CHANGE") is Stage.PLAN

    @cached_property
    def changes_only_cost(self) -> bool:
        return only_charges(self.scorer.part(Stage.PLAN))

    @property
    def adjusts_amounts(self) -> bool:
        return {"AMOUNT", "LEVEL"} <= self.scorer.rulebook.inferred

    @cached_property
    def named_foods(self) -> list[str]:
        """Those that the cases list, or name in passing."""
        return list(dict.fromkeys([*self.base.foods.names, *self.scorer.case_facts.read("ALSONAMES").names]))

    @cached_property
    def tabled(self) -> dict[str, frozenset[str]]:
        """The table's substitutes for each of the cases' foods. Reading all their entries is slow."""
        foods, substitutes = self.base.foods.names, self.base.cookery.substitutions.substitutes
        listed = self.scorer.cached("tabled", lambda: [sorted(substitutes(food)) for food in foods])
        return dict(zip(foods, map(frozenset, listed), strict=True))

    @cached_property
    def tabled_for(self) -> dict[str, list[str]]:
        """The same by the substitute."""
        foods: dict[str, list[str]] = {}
        for food, substitutes in self.tabled.items():
            for substitute in substitutes:
                foods.setdefault(substitute, []).append(food)
        return foods

    def of_one(self, recipe: Recipe) -> "Knowledge":
        """The same knowledge of foods and of what is usual, with this recipe as the only case."""
        base = CaseBase([recipe], self.base.linked_with, self.base)
        scorer = Scorer(base, self.scorer.rulebook, keep=False, host=self.scorer)
        return replace(self, base=base, scorer=scorer, narrows=scorer.locality.is_by_case)


def learn(
    recipes: Sequence[Recipe], ontology: Ontology, rulebook: Rulebook, keep: bool, narrow: bool | None
) -> Knowledge:
    base = CaseBase(recipes, ontology)
    scorer = Scorer(base, rulebook, keep)
    bounds = Bounds(scorer, "PROSPECT" if scorer.infers("PROSPECT") else "RECOMMENDTARGET")
    narrows = bounds.hold and (len(base.cases) > NARROW_ABOVE if narrow is None else narrow)
    return Knowledge(base, scorer, bounds, SwapTable(scorer), Precedents(base), narrows)
