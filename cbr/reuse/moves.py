"""The changes that could be made to a case for one query. Which of them are made is the rules' choice."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import filterfalse, islice
from typing import NamedTuple

import numpy as np

from caselib import Ingredient
from caselib.lines.wording import listed, plain_name
from cbr.cases.base import Case, CaseBase
from cbr.cases.tables import Flags, Sparse
from cbr.errors import UnfitError
from cbr.query.constraints import Constraints
from cbr.retrieve.swaps import Pairs, Swaps
from cbr.reuse.portions import Portions
from cbr.reuse.techniques import takes_the_steps
from cbr.revise.editing import can_spare
from cbr.rules.predicates import NOTHING

#: Of the foods that could replace one, or meet one wish, so many go to the engine.
_MOST_SUBSTITUTES = 4


class Move(NamedTuple):
    """One food in and one out. Either may be `NOTHING`; if they are the same, the food is kept and bought."""

    new: str
    old: str


class Options(NamedTuple):
    """What is wrong with a case, and the moves that may mend it, each with the lines that it brings."""

    case: Case
    lacks: list[str]
    must_go: list[str]
    moves: Mapping[Move, tuple[Ingredient, ...]]


class Mover:
    """With `swaps_only`, as for the paper's rules, nothing is added or removed."""

    def __init__(
        self,
        base: CaseBase,
        portions: Portions,
        constraints: Constraints,
        swaps: Swaps,
        own: Pairs,
        swaps_only: bool,
    ) -> None:
        self._base, self._portions, self._constraints = base, portions, constraints
        self._swaps, self._own, self._swaps_only = swaps, own, swaps_only
        self._ways_to_meet = cache(self._find_ways_to_meet)
        self._places_for = cache(self._find_places_for)
        self._offered = cache(self._find_offered)

    def options(self, case: Case) -> Options:
        """Raises `UnfitError` if something is wrong that no move mends."""
        constraints = self._constraints
        if constraints.objection("") and any(not line.food for line in case.recipe.ingredients):
            raise UnfitError("one of its lines names no known food")
        lacks = constraints.lacking(case.foods)
        must_go = [
            food for food in (*case.foods, *case.reading.added_by_steps) if constraints.objection(food)
        ]
        moves: dict[Move, tuple[Ingredient, ...]] = {}
        for wanted in lacks:
            ways = dict(way for food in self._ways_to_meet(wanted) for way in self._ways_in(case, food))
            if not ways:
                raise UnfitError(f"it has no place for {plain_name(wanted)}")
            moves |= ways
        for food in must_go:
            moves |= self._ways_out(case, food)
        if stuck := [food for food in must_go if all(move.old != food for move in moves)]:
            if any(map(constraints.harm, stuck)):
                food = next(filter(constraints.harm, stuck))
                raise UnfitError(f"{plain_name(food)} {constraints.harm(food)}, and nothing can replace it")
            raise _needing(stuck)
        replaced = {move.old for move in moves if move.new != move.old}
        if len(bought := [food for food in must_go if food not in replaced]) > constraints.missing:
            raise _needing(bought)
        return Options(case, lacks, must_go, moves)

    def hopeful(self, dispensable: Sparse) -> Flags:
        """The cases for which `options` may succeed, found without reading any."""
        base, constraints, swaps = self._base, self._constraints, self._swaps
        barred = constraints.barred(base.foods.names)
        ways = {wanted: self._ways_to_meet(wanted) for wanted in constraints.needs}
        entering = {*(constraints.have or ()), *(food for foods in ways.values() for food in foods)}
        stuck = [old for old in barred if old not in swaps or swaps[old].keys().isdisjoint(entering)]
        if constraints.have is None:
            stuck = [old for old in stuck if not any(map(constraints.permits, swaps.get(old, ())))]
        hopeful = base.foods.count(stuck) - dispensable.count(stuck) <= constraints.missing
        if constraints.missing and (harmful := list(filter(constraints.harm, stuck))):
            hopeful &= base.foods.count(harmful) == dispensable.count(harmful)
        for wanted, foods in ways.items():
            has_place = base.foods.any_of(self._places_for(wanted))
            addable = list(filterfalse(self._portions.is_a_base, foods))
            kinds = {kind for food in addable for kind in base.jobs.of(food).add}
            uses = base.kind_table.totals(base.foods.count(addable))
            kinds.update(base.kind_table.names[code] for code in np.flatnonzero(uses).tolist())
            hopeful &= has_place | base.kind_table.any_of(kinds)
        return hopeful

    def additions(self, case: Case) -> int:
        """How many of the wanted foods can only be added to the case, judged without reading it."""
        return sum(self._places_for(wanted).isdisjoint(case.foods) for wanted in self._constraints.needs)

    def _find_places_for(self, wanted: str) -> frozenset[str]:
        """The foods that meet a wish, or that a food which meets it can replace."""
        ways, swaps = self._ways_to_meet(wanted), self._swaps
        return self._base.ontology.kinds(wanted) | {
            old for food in ways for old in swaps if food in swaps[old]
        }

    def _ways_in(self, case: Case, food: str) -> Iterator[tuple[Move, tuple[Ingredient, ...]]]:
        for old in case.foods:
            # A food that is listed twice, as red and as golden beets, cannot become one other.
            is_single = len(case.lines(old)) == 1 or self._constraints.objection(old)
            if food in self._swaps.get(old, ()) and is_single and not self._is_wanted(old):
                yield from self._swap(case, food, old)
        if not self._swaps_only and (line := self._portions.added(case, food)):
            yield Move(food, NOTHING), (line,)

    def _ways_out(self, case: Case, old: str) -> dict[Move, tuple[Ingredient, ...]]:
        ways: dict[Move, tuple[Ingredient, ...]] = {}
        if self._constraints.permits(old):
            ways[Move(old, old)] = ()
            if self._is_wanted(old):
                return ways
        is_listed = old in case.foods
        if is_listed:
            swaps = (way for new in self._offered(old) for way in self._swap(case, new, old))
            ways |= islice(swaps, _MOST_SUBSTITUTES)
        may_go = not is_listed or (not self._swaps_only and old in case.dispensable)
        if may_go and can_spare(case, old):
            ways[Move(NOTHING, old)] = ()
        return ways

    def _swap(self, case: Case, new: str, old: str) -> Iterator[tuple[Move, tuple[Ingredient, ...]]]:
        if new in case.foods:
            return
        # Campari can stand in for sherry in a drink, but has no place in a stew.
        is_alike = case.job(new) == case.job(old) or (new, old) in self._own
        if not (self._swaps_only or is_alike or self._portions.usual(new, case.kind)):
            return
        if case.job(new) != case.job(old) and not takes_the_steps(case, old, new):
            return
        lines = [self._portions.swapped(case, line, new) for line in case.lines(old)]
        if all(lines):
            yield Move(new, old), tuple(filter(None, lines))

    def _is_wanted(self, food: str) -> bool:
        return any(self._constraints.meets(food, wanted) for wanted in self._constraints.want)

    def _find_offered(self, old: str) -> list[str]:
        """The foods that may take this one's place unasked, best first: the pantry's, if there is one."""
        base, constraints = self._base, self._constraints
        scores = self._swaps.get(old, {})
        if constraints.have is not None:
            return [food for food in scores if food in constraints.have and not constraints.harm(food)]
        # Plain "rice" is no way to avoid long-grain rice.
        return [food for food in scores if self._is_usable(food) and not base.ontology.is_a(old, food)]

    def _find_ways_to_meet(self, wanted: str) -> list[str]:
        constraints, stock = self._constraints, self._base.stock
        at_hand = [food for food in constraints.have or () if constraints.meets(food, wanted)]
        if at_hand:
            return at_hand[:_MOST_SUBSTITUTES]
        if self._is_usable(wanted):
            return [wanted]
        # Nobody can buy "citrus fruit", so a common kind of it stands in.
        kinds = filter(self._is_usable, sorted(self._base.ontology.kinds(wanted)))
        common = sorted(kinds, key=lambda food: -len(stock.get(food, ())))[:_MOST_SUBSTITUTES]
        return common or [wanted] * constraints.permits(wanted)

    def _is_usable(self, food: str) -> bool:
        ontology = self._base.ontology
        return self._constraints.permits(food) and ontology.find(food) == food and not ontology.is_group(food)


def _needing(foods: list[str]) -> UnfitError:
    return UnfitError(f"it also needs {listed(list(map(plain_name, foods)))}; try --missing {len(foods)}")
