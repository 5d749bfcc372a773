"""What is wrong with a case for one query, and every move that could mend it.

This is the one place that decides whether a move is possible: its food is allowed, its amount can be
measured, and the steps can be worded. Whether it is a good move is for the rules to judge.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice

from caselib import Ingredient
from caselib.lines.wording import listed, plain_name
from cbr.cases.case import Case
from cbr.cookery.substitutions import DRINK
from cbr.errors import UnfitError
from cbr.knowledge import Knowledge
from cbr.retrieve.ranking import Ranking
from cbr.reuse.admission import Admission
from cbr.reuse.edits import Edit, Move, Offer, Options, Slot
from cbr.reuse.offers import Offers, Ways
from cbr.reuse.orders import Orders
from cbr.rules.roles import roles_of

#: Of the table's substitutes for one food, and again of the others, so many go to the engine.
_MOST_SUBSTITUTES = 3


class Mover:
    def __init__(self, knowledge: Knowledge, ranking: Ranking, orders: Orders) -> None:
        self._knowledge, self._orders = knowledge, orders
        self._constraints, self._candidates = ranking.constraints, ranking.candidates
        self._admission = Admission(knowledge.base.cookery, ranking.constraints, orders)
        self._offers = Offers(knowledge, self._admission, ranking.profile)
        #: The paper's rules only swap: nothing is added, removed or taken from the table.
        self._swaps_only = not knowledge.plans_changes

    def options(self, case: Case) -> Options:
        """Raises `UnfitError` if something is wrong that no move mends."""
        constraints, admission, lines = self._constraints, self._admission, case.recipe.ingredients
        faults = {line: fault for line in lines if (fault := admission.objection(line))}
        plain = {line: new for line in faults if (new := admission.without_remarks(case, line))}
        faults = {line: fault for line, fault in faults.items() if line not in plain}
        staying = [line for line in lines if line not in faults or admission.can_be_had(line)]
        lacks = [
            want for want in constraints.needs if not any(admission.meets(line, want) for line in staying)
        ]
        must_go = {slot.name: slot for slot in self._slots(case, faults)}
        for food in case.reading.added_by_steps:
            if fault := constraints.objection(food):
                must_go.setdefault(food, Slot(food, (Ingredient(plain_name(food), food),), "", fault))
        moves: dict[Move, Offer] = {}
        for wanted in lacks:
            if not (ways := dict(self._ways_in(case, wanted, must_go))):
                raise UnfitError(f"it has no place for {plain_name(wanted)}")
            moves |= ways
        for slot in must_go.values():
            moves |= self._ways_out(case, slot)
            if all(move.old != slot.name for move in moves) and not admission.is_only_missing(slot.lines[0]):
                raise UnfitError(_irreplaceable(slot))
        replaced = {move.old for move in moves if move.new != move.old}
        needed = list(dict.fromkeys(slot.food for name, slot in must_go.items() if name not in replaced))
        if len(needed) > constraints.missing:
            raise UnfitError(f"it also needs {listed(list(map(plain_name, needed)))}")
        return Options(case, lacks, must_go, moves, tuple(Edit(old, (new,)) for old, new in plain.items()))

    def _slots(self, case: Case, faults: Mapping[Ingredient, str]) -> Iterator[Slot]:
        roles = roles_of(self._knowledge.scorer, case, faults)
        grouped: dict[str, dict[str, list[Ingredient]]] = {}
        for line in faults:
            grouped.setdefault(line.food or line.text, {}).setdefault(roles[line], []).append(line)
        for food, by_role in grouped.items():
            for at, (role, lines) in enumerate(by_role.items()):
                yield Slot(f"{food} ({role})" if at else food, tuple(lines), role, faults[lines[0]])

    def _ways_out(self, case: Case, slot: Slot) -> dict[Move, Offer]:
        offers, order, first = self._offers, self._orders.get(slot.food), slot.lines[0]
        if order is not None:
            ordered = (
                offers.ordered(case, slot, order)
                if isinstance(order, Ingredient)
                else offers.removal(case, slot)
            )
            return dict(islice(ordered, 1))
        ways: dict[Move, Offer] = {}
        if self._admission.can_be_had(first):
            ways[Move(slot.name, slot.name)] = Offer((), {}, buys=(slot.food,))
            if self._admission.is_wanted(slot.food):
                return ways
        is_listed = slot.food in case.foods
        is_a_remark = first.quantity is None and not case.scales.ontology.ancestors(slot.food)
        if not is_listed or is_a_remark or (not self._swaps_only and slot.food in case.dispensable):
            ways |= offers.removal(case, slot)
        if ways and not is_listed:
            return ways
        tabled = chain(offers.free_form(case, slot), offers.from_table(case, slot))
        tested = {} if self._swaps_only else dict(islice(tabled, _MOST_SUBSTITUTES))
        # Untested foods are a last resort, unless they come from the pantry or the cook's own list.
        if not tested or self._constraints.have is not None or self._candidates.has_own(slot.food):
            untested: Iterable[str] = self._candidates.stand_ins(slot.food)
        else:
            untested = self._varieties(case, slot, [move.new for move in tested])
        swaps = (way for food in untested if is_listed for way in offers.swap(case, slot, food))
        return dict(islice(swaps, _MOST_SUBSTITUTES)) | ways | tested

    def _varieties(self, case: Case, slot: Slot, tested: list[str]) -> list[str]:
        """Basmati for an avoided jasmine rice, where the table would only give another sort of food."""
        cookery = case.cookery
        is_free = slot.food in self._constraints.avoid and slot.role not in cookery.table("signs")["exacting"]
        if not is_free or case.job(slot.food) in map(case.job, tested):
            return []
        stand_ins = self._candidates.stand_ins(slot.food)
        return [food for food in stand_ins if cookery.substitutions.are_varieties(food, slot.food)]

    def _ways_in(self, case: Case, wanted: str, must_go: Mapping[str, Slot]) -> Ways:
        candidates, offers = self._candidates, self._offers
        places, foods = candidates.places_for(wanted), candidates.ways_to_meet(wanted)
        taken = {slot.food for slot in must_go.values()}
        free = (
            food
            for food in case.foods
            if food in places and food not in taken and not self._admission.is_wanted(food)
        )
        # A food that is listed twice, as red and as golden beets, cannot become one other.
        singles = {lines[0]: "" for lines in map(case.lines, free) if len(lines) == 1}
        for slot in (*must_go.values(), *self._slots(case, singles)):
            if slot.food not in case.foods or self._orders.get(slot.food) is not None:
                continue
            for food in filter(candidates.swaps.get(slot.food, {}).__contains__, foods):
                yield from offers.swap(case, slot, food)
            if not self._swaps_only:
                yield from offers.from_table(case, slot, wanted)
                yield from (way for way in offers.free_form(case, slot) if wanted in way[1].meets)
        for food in () if self._swaps_only else foods:
            yield from offers.addition(case, food)


def _irreplaceable(slot: Slot) -> str:
    text = slot.lines[0].text
    here = f' as it is used here ("{text}")' if slot.role not in ("", DRINK) else ""
    return f"{plain_name(slot.food) or repr(text)} {slot.objection}, and nothing can replace it{here}"
