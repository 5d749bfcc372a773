"""Which foods could come into a recipe for one query, judged food by food, before any case is read."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from cbr.cases.tables import Flags
from cbr.knowledge import Knowledge
from cbr.query.constraints import Constraints
from cbr.rules.swaps import Pairs, Swaps

#: Of the foods that could meet one want, so many go to the engine.
_MOST_WAYS = 5


class Candidates:
    """Attributes:
    ways_to_meet: For a wanted food, the foods that could be brought in for it.
    places_for: For a wanted food, the library's foods that meet it or that it could replace.
    """

    def __init__(self, knowledge: Knowledge, constraints: Constraints, swaps: Swaps, listed: Pairs) -> None:
        self._knowledge, self._base, self._constraints, self.swaps = (
            knowledge,
            knowledge.base,
            constraints,
            swaps,
        )
        self._own = {old for _, old in listed}
        self.ways_to_meet, self.places_for = cache(self._ways_to_meet), cache(self._places_for)

    def has_own(self, old: str) -> bool:
        """Whether the cook lists a substitute for it."""
        return old in self._own

    def stand_ins(self, old: str) -> Iterator[str]:
        """The foods that may take this one's place unasked, best first: the pantry's, if there is one."""
        constraints, scores = self._constraints, self.swaps.get(old, {})
        if constraints.have is not None:
            return (food for food in scores if food in constraints.have and not constraints.harm(food))
        # Plain "rice" is no way to avoid long-grain rice.
        return (food for food in scores if self._is_usable(food) and not self._base.ontology.is_a(old, food))

    def hopeful(self) -> Flags:
        """The cases that may be made to fit. It can be wrong only in saying yes."""
        base, constraints, read = self._base, self._constraints, self._knowledge.scorer.case_facts.read
        listed, dispensable = read("ORDINARY"), read("DISPENSABLE")
        entering = {
            *(constraints.at_hand or ()),
            *(food for want in constraints.needs for food in self.ways_to_meet(want)),
        }
        stuck = [old for old in constraints.barred(base.foods.names) if not self._can_go(old, entering)]
        hopeful = listed.count(stuck) - dispensable.count(stuck) <= constraints.missing
        if constraints.missing and (harmful := list(filter(constraints.harm, stuck))):
            hopeful &= listed.count(harmful) <= dispensable.count(harmful)
        for wanted in constraints.needs:
            addable = [food for food in self.ways_to_meet(wanted) if not base.cookery.is_in("base", food)]
            known = base.experience
            uses = known.kind_table.totals(known.foods.count(addable))
            kinds = {kind for food in addable for kind in base.jobs.of(food).add}
            kinds.update(known.kind_table.names[code] for code in np.flatnonzero(uses).tolist())
            hopeful &= base.foods.any_of(self.places_for(wanted)) | base.kind_table.any_of(kinds)
        return hopeful

    def _can_go(self, old: str, entering: set[str]) -> bool:
        constraints, table = self._constraints, self._base.cookery.substitutions
        swaps, tabled = self.swaps.get(old, {}), self._knowledge.tabled[old]
        if constraints.have is not None:
            return "" in tabled or not (swaps.keys().isdisjoint(entering) and entering.isdisjoint(tabled))
        return bool(tabled or table.forms(old)) or any(map(constraints.permits, swaps))

    def _places_for(self, wanted: str) -> frozenset[str]:
        base, ways, swaps = self._base, self.ways_to_meet(wanted), self.swaps
        swapped = [old for food in ways for old in base.foods.names if food in swaps.get(old, ())]
        tabled = (old for food in ways for old in self._knowledge.tabled_for.get(food, ()))
        return base.ontology.kinds(wanted).union(swapped, tabled)

    def _ways_to_meet(self, wanted: str) -> list[str]:
        constraints, cookery = self._constraints, self._base.cookery
        if at_hand := [food for food in constraints.have or () if constraints.meets(food, wanted)]:
            return at_hand[:_MOST_WAYS]
        is_meat = cookery.is_in("flesh", wanted)
        if self._is_usable(wanted) and not is_meat:
            return [wanted]
        uses = self._base.experience.foods.holders
        kinds = sorted(
            filter(self._is_usable, cookery.ontology.kinds(wanted)), key=lambda food: (-len(uses(food)), food)
        )
        if is_meat:
            # A recipe calls for a cut, so "lamb" is met by the commonest cut for each way of cooking.
            cuts = [
                food for food in kinds if food != wanted and cookery.is_in("flesh", food) and len(uses(food))
            ]
            by_method = {cookery.method(food): food for food in reversed(cuts)}
            kinds = [food for food in cuts if food in by_method.values()]
            kinds += [wanted] * (cookery.method(wanted) not in by_method and self._is_usable(wanted))
        # Nobody can buy "citrus fruit", so its commonest kinds stand in. A barred food may have a free form.
        return kinds[:_MOST_WAYS] or [wanted]

    def _is_usable(self, food: str) -> bool:
        ontology = self._base.ontology
        return self._constraints.permits(food) and ontology.find(food) == food and not ontology.is_group(food)
