"""One move at a time: what it would do to the lines, and the facts by which the rules will judge it."""

from collections.abc import Iterator, Mapping, Sequence

from caselib import Ingredient
from caselib.lines.wording import plain_name
from cbr.cases.case import Case
from cbr.cases.quality import is_sweet
from cbr.cookery.substitutions import Part, Substitution
from cbr.knowledge import Knowledge
from cbr.retrieve.profile import Profile
from cbr.reuse import new_lines
from cbr.reuse.admission import Admission
from cbr.reuse.balance import upset
from cbr.reuse.cutting import can_spare
from cbr.reuse.edits import Edit, Move, Offer, Slot
from cbr.reuse.refitting import A_VERB, IMPOSSIBLE, refit
from cbr.rules.predicates import NOTHING

#: Each method gives the moves of its sort that can be measured and worded: often one, or none.
Ways = Iterator[tuple[Move, Offer]]
#: For each line of a slot, the lines that take its place.
NewLines = Sequence[tuple[Ingredient, ...]]
#: A food that is this much of a dish, by weight, shapes its method.
_BULK = 0.2


class Offers:
    def __init__(self, knowledge: Knowledge, admission: Admission, profile: Profile) -> None:
        self._knowledge, self._admission, self._profile = knowledge, admission, profile
        self._cookery = knowledge.base.cookery

    def removal(self, case: Case, slot: Slot) -> Ways:
        if can_spare(case, slot.food):
            yield Move(NOTHING, slot.name), self._offer(case, slot, [()] * len(slot.lines), {})

    def free_form(self, case: Case, slot: Slot) -> Ways:
        """The same food as shops sell it without what is barred: gluten-free spaghetti."""
        freed = [each for line in slot.lines if (each := self._admission.freed(case, line))]
        if len(freed) == len(slot.lines):
            (line, works), lines = freed[0], [(each.line,) for each in freed]
            yield (
                Move(" ".join([*line.claims, line.food]), slot.name),
                self._offer(case, slot, lines, {"WORKS": works}),
            )

    def from_table(self, case: Case, slot: Slot, wanted: str = "") -> Ways:
        """The line's own alternatives and the entries for its role: all, or those that bring `wanted`."""
        own = (Ingredient(plain_name(food), food) for food in slot.lines[0].alternatives)
        entries = (
            *(Substitution(1.0, (Part(line, 1.0),)) for line in own),
            *self._cookery.substitutions.of(slot.food),
        )
        offered = {slot.food, *(new for new, old in self._profile.refused if old == slot.food)}
        for entry in entries:
            name = entry.parts[0].line.food if entry.parts else NOTHING
            is_of_use = not wanted or name in self._cookery.ontology.kinds(wanted)
            if name not in offered and is_of_use and entry.serves(slot.role):
                for way in self._entry(case, slot, entry, wanted):
                    offered.add(name)
                    yield way

    def ordered(self, case: Case, slot: Slot, new: Ingredient) -> Ways:
        """The cook has chosen the food, so only its amount and method are left to find. Best first."""
        chosen, own = {"WORKS": 1.0}, Substitution(1.0, (Part(new, 1.0),))
        if new.quantity is not None:
            lines = [(new,), *[()] * (len(slot.lines) - 1)]
            yield Move(new.food, slot.name), self._offer(case, slot, lines, chosen, own)
        for move, offer in self.from_table(case, slot, new.food):
            yield move, offer._replace(facts={**offer.facts, **chosen})
        worded = [(line,) for old in slot.lines if (line := new_lines.as_ordered(case, old, new))]
        if len(worded) == len(slot.lines):
            yield Move(new.food, slot.name), self._offer(case, slot, worded, chosen, own)
        yield from self._entry(case, slot, own, new.food)

    def swap(self, case: Case, slot: Slot, food: str) -> Ways:
        """A food that the table does not give, but that does the same job or one near it."""
        if food in case.foods:
            return
        cookery, converts = self._cookery, self._knowledge.adjusts_amounts
        is_wanted = self._admission.is_wanted(food)
        swapped = (new_lines.swapped(case, old, food, converts, is_wanted) for old in slot.lines)
        lines = [(each.line,) for line in swapped if line and (each := self._admission.admitted(case, line))]
        if len(lines) < len(slot.lines) or refit(case, slot.lines[0], lines[0][0]).alters >= IMPOSSIBLE:
            return
        facts = {}
        if (food, slot.food) not in self._profile.listed:
            is_a_variety = cookery.substitutions.are_varieties(food, slot.food)
            is_exacting = slot.role in cookery.table("signs")["exacting"] and not is_a_variety
            facts = {"UNTRIED": 1.0 * (not is_a_variety), "EXACTING": 1.0 * is_exacting}
            if case.job(food) != case.job(slot.food):
                facts |= {"FOREIGN": 1.0, **self._evidence(case, food, slot.food)}
            elif not is_a_variety and self._is_bold(case, slot.food, food):
                facts |= {**self._evidence(case, food, slot.food), "CUSTOMARY": 0.0}
            elif self._met(lines[0]):
                # It could take this job in many recipes, and is best in one like those that have it.
                facts |= {**self._evidence(case, food, slot.food), "CUSTOMARY": 1.0}
        yield Move(food, slot.name), self._offer(case, slot, lines, facts)

    def addition(self, case: Case, food: str) -> Ways:
        cookery, precedents = self._cookery, self._knowledge.precedents
        usual = None if cookery.is_in("base", food) else precedents.usual(food, case.kind)
        if not (admitted := usual and self._admission.admitted(case, new_lines.added(case, usual))):
            return
        lines, is_raw = (admitted.line,), case.is_raw(admitted.line)
        if not is_raw or (cookery.method(food).alone and cookery.course(case.kind).cooks):
            edits = (Edit(None, lines, precedent=precedents.nearest(case, food)),)
            facts = {"PRECOOKED": 1.0 * is_raw, "UPSETS": upset(case, edits), **self._evidence(case, food)}
            yield Move(food, NOTHING), Offer(edits, facts, self._met(lines), self._bought(lines))

    def _entry(self, case: Case, slot: Slot, entry: Substitution, wanted: str) -> Ways:
        if not entry.parts:
            yield from (
                (move, offer._replace(facts={**offer.facts, "WORKS": entry.works}))
                for move, offer in self.removal(case, slot)
            )
            return
        # Nobody buys a substitute that they did not ask for.
        unasked = (
            part.line for part in entry.parts if not (wanted and self._admission.meets(part.line, wanted))
        )
        if self._admission.constraints.have is not None and any(map(self._admission.objection, unasked)):
            return
        lines, works = [], entry.works
        for old in slot.lines:
            admitted = [self._admission.admitted(case, line) for line in new_lines.tabled(case, old, entry)]
            if not (admitted and admitted[0] and all(admitted)):
                return
            lines.append(tuple(each.line for each in admitted if each))
            # A substitute that must itself be bought in a free form is only as good as that form.
            works = round(entry.works * admitted[0].works, 2)
        yield (
            Move(entry.parts[0].line.food, slot.name),
            self._offer(case, slot, lines, {"WORKS": works}, entry),
        )

    def _is_bold(self, case: Case, old: str, new: str) -> bool:
        """Whether the method rests on the old food, as a cheesecake's does on its cheese."""
        cookery = self._cookery
        # The method of a raw food is refitted to it, and one fruit behaves much like another.
        is_foreseen = cookery.jobs.of(new).raw or cookery.is_in("fruit", new)
        return case.shares[old] >= _BULK and not (cookery.course(case.kind).heap or is_foreseen)

    def _evidence(self, case: Case, food: str, old: str = "") -> dict[str, float]:
        """What speaks for a food that the recipe has no like of."""
        cookery, precedent = self._cookery, self._knowledge.precedents.nearest(case, food)
        takes_extras = cookery.is_in("mix-in", food) and bool(case.foods_in("flour")) and is_sweet(case)
        # Any dish can take one vegetable for another, but only a heap can take one more.
        cooks_alike = bool(old) and cookery.jobs.of(food).cooks_as == cookery.jobs.of(old).cooks_as != ""
        is_exchange = bool(old) and not any(cookery.is_in("centrepiece", each) for each in (food, old))
        is_another_main = not old and cookery.jobs.of(food).raw and cookery.is_in("centrepiece", food)
        has_room = is_exchange or (cookery.course(case.kind).heap and not is_another_main)
        is_customary = takes_extras or (has_room and case.kind in cookery.jobs.of(food).add)
        return {
            "BELONGS": precedent.likeness if precedent else 0.0,
            "CUSTOMARY": is_customary * (1.0 if cooks_alike else cookery.course(case.kind).latitude),
        }

    def _offer(
        self,
        case: Case,
        slot: Slot,
        lines: NewLines,
        facts: Mapping[str, float],
        how: Substitution | None = None,
    ) -> Offer:
        edits = tuple(Edit(old, new, how) for old, new in zip(slot.lines, lines, strict=True))
        found = {**facts, "UPSETS": upset(case, edits)}
        for main in lines[0][:1]:
            fit = refit(case, slot.lines[0], main)
            # The table vouches for the verbs that its food does not take, but not for a time that cannot be.
            is_vouched = how is not None and fit.main is None and not fit.needs_own_step
            found["ALTERS"] = min(fit.alters, A_VERB) if is_vouched else fit.alters
            found["PRECOOKED"] = 1.0 * fit.needs_own_step
            found["REPEATS"] = 1.0 * (main.food != slot.food and main.food in case.foods)
            found["STRAINED"] = 1.0 * (slot.food in case.strained_out)
        return Offer(edits, found, self._met(lines[0][:1]), self._bought(lines[0]), slot.role)

    def _met(self, lines: Sequence[Ingredient]) -> tuple[str, ...]:
        needs, meets = self._admission.constraints.needs, self._admission.meets
        return tuple(wanted for wanted in needs if any(meets(line, wanted) for line in lines))

    def _bought(self, lines: Sequence[Ingredient]) -> tuple[str, ...]:
        return tuple(line.food for line in lines if self._admission.objection(line))
