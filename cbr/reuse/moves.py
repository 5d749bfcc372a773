"""The moves that can be made in a case for one query: those that can be measured and worded.

Whether a move is a good one is not judged here. Each carries facts, which the rules weigh.
"""

from collections.abc import Iterator, Mapping
from itertools import combinations, islice

from caselib import Ingredient
from caselib.lines.wording import listed, plain_name
from cbr.cases.case import Case
from cbr.cases.quality import is_sweet
from cbr.cookery.substitutions import Part, Substitution
from cbr.errors import UnfitError
from cbr.knowledge import Knowledge
from cbr.retrieve.ranking import Ranking
from cbr.reuse import new_lines
from cbr.reuse.balance import upset
from cbr.reuse.cutting import can_spare
from cbr.reuse.edits import Edit, Move, Offer, Options, Slot
from cbr.reuse.orders import Orders
from cbr.reuse.refitting import IMPOSSIBLE, refit
from cbr.rules.predicates import NOTHING
from cbr.rules.roles import roles_of
from ontologies.names import name_key

#: Of the table's substitutes for one food, and again of the others, so many go to the engine.
_MOST_SUBSTITUTES = 4
#: A line is labelled with at most so many words, as in "vegan gluten-free pastry".
_MOST_LABELS = 3

Ways = Iterator[tuple[Move, Offer]]


class Mover:
    def __init__(self, knowledge: Knowledge, ranking: Ranking, orders: Orders) -> None:
        self._knowledge, self._ranking, self._orders = knowledge, ranking, orders
        self._constraints, self._candidates = ranking.constraints, ranking.candidates
        self._cookery = knowledge.base.cookery
        #: The paper's rules only swap: nothing is added, removed or taken from the table.
        self._swaps_only = not knowledge.plans_changes

    def options(self, case: Case) -> Options:
        """Raises `UnfitError` if something is wrong that no move mends."""
        constraints, lines = self._constraints, case.recipe.ingredients
        faulty = {line: fault for line in lines if (fault := self._objection(line))}
        forced = tuple(Edit(line, (plain,)) for line in faulty if (plain := self._plain(case, line)))
        faulty = {line: fault for line, fault in faulty.items() if all(edit.old != line for edit in forced)}
        good = [line for line in lines if line not in faulty or self._can_be_bought(line)]
        lacks = [want for want in constraints.needs if not any(self._is_a(line, want) for line in good)]
        must_go = {slot.name: slot for slot in self._slots(case, faulty)}
        for food in case.reading.added_by_steps:
            if fault := constraints.objection(food):
                must_go.setdefault(food, Slot(food, (Ingredient(plain_name(food), food),), "", fault))
        moves: dict[Move, Offer] = {}
        for slot in must_go.values():
            moves |= self._ways_out(case, slot)
        for wanted in lacks:
            moves = dict(self._ways_in(case, wanted, must_go)) | moves
            if not any(wanted in offer.meets for offer in moves.values()):
                raise UnfitError(f"it has no place for {plain_name(wanted)}")
        self._require_ways_out(must_go, moves)
        return Options(case, lacks, must_go, moves, forced)

    def _require_ways_out(self, must_go: Mapping[str, Slot], moves: Mapping[Move, Offer]) -> None:
        stuck = [slot for name, slot in must_go.items() if all(move.old != name for move in moves)]
        for slot in stuck:
            if not self._can_be_bought(slot.lines[0], allowed=True):
                raise UnfitError(irreplaceable(slot))
        replaced = {move.old for move in moves if move.new != move.old}
        needed = list(dict.fromkeys(slot.food for name, slot in must_go.items() if name not in replaced))
        if stuck or len(needed) > self._constraints.missing:
            raise UnfitError(f"it also needs {listed(list(map(plain_name, needed)))}")

    def _objection(self, line: Ingredient) -> str:
        return "is to be replaced" if line.food in self._orders else self._constraints.line_objection(line)

    def _can_be_bought(self, line: Ingredient, allowed: bool = False) -> bool:
        constraints = self._constraints
        if constraints.have is None or not (constraints.missing or allowed) or line.food in self._orders:
            return False
        return not constraints.buying([line.food]).line_objection(line)

    def _is_a(self, line: Ingredient, wanted: str) -> bool:
        return line.food in self._cookery.ontology.kinds(wanted)

    def _plain(self, case: Case, line: Ingredient) -> Ingredient | None:
        """The line without its other words, if the fault lies only in those."""
        if not (line.also or line.unknown) or not self._cookery.ontology.find(line.food):
            return None
        if self._constraints.objection(line.food) and not line.claims:
            return None
        freed = self._freed(case, line)
        # A general name is no line: without its unknown word, "Vietnamese dipping sauce" is only "sauce".
        bare = None if self._cookery.ontology.is_group(line.food) else new_lines.plainer(case, line)
        plainer = (new_lines.trimmed(case, line), freed and freed[0], bare)
        return next((each for each in plainer if each and not self._objection(each)), None)

    def _slots(self, case: Case, lines: Mapping[Ingredient, str]) -> Iterator[Slot]:
        roles, grouped = (
            roles_of(self._knowledge.scorer, case, lines),
            dict[tuple[str, str], list[Ingredient]](),
        )
        for line in lines:
            grouped.setdefault((line.food or line.text, roles[line]), []).append(line)
        for at, ((food, role), own) in enumerate(grouped.items()):
            is_second = any(other == food for other, _ in list(grouped)[:at])
            yield Slot(f"{food} ({role})" if is_second else food, tuple(own), role, lines[own[0]])

    def _ways_out(self, case: Case, slot: Slot) -> dict[Move, Offer]:
        order, is_listed = self._orders.get(slot.food), slot.food in case.foods
        if isinstance(order, Ingredient):
            return dict(islice(self._ordered(case, slot, order), 1))
        ways: dict[Move, Offer] = {}
        if self._can_be_bought(slot.lines[0]):
            ways[Move(slot.name, slot.name)] = Offer((), {}, buys=(slot.food,))
            if self._is_wanted(slot.food):
                return ways
        is_a_remark = slot.lines[0].quantity is None and not self._cookery.ontology.ancestors(slot.food)
        may_go = (
            order == ""
            or not is_listed
            or is_a_remark
            or (not self._swaps_only and slot.food in case.dispensable)
        )
        if may_go and can_spare(case, slot.food):
            ways[Move(NOTHING, slot.name)] = self._offer(case, slot, [()] * len(slot.lines))
        if order == "" or (ways and not is_listed):
            return ways
        ways |= islice(self._by_table(case, slot), _MOST_SUBSTITUTES + 1)
        swaps = (
            way for food in self._candidates.stand_ins(slot.food) for way in self._swap(case, slot, food)
        )
        return dict(islice(swaps, _MOST_SUBSTITUTES)) | ways

    def _ways_in(self, case: Case, wanted: str, must_go: Mapping[str, Slot]) -> Ways:
        places, foods = self._candidates.places_for(wanted), self._candidates.ways_to_meet(wanted)
        leaving = {slot.food for slot in must_go.values()}
        # A food that is listed twice, as red and as golden beets, cannot become one other.
        singles = [
            line
            for food in case.foods
            if food in places and food not in leaving
            for line in case.lines(food)
            if len(case.lines(food)) == 1 and not self._is_wanted(food)
        ]
        for slot in (*must_go.values(), *self._slots(case, dict.fromkeys(singles, ""))):
            if slot.food in case.foods and self._orders.get(slot.food) is None:
                for food in foods:
                    yield from (
                        self._swap(case, slot, food)
                        if food in self._candidates.swaps.get(slot.food, ())
                        else ()
                    )
                yield from self._by_table(case, slot, wanted)
        for food in () if self._swaps_only else foods:
            yield from self._addition(case, food)

    def _ordered(self, case: Case, slot: Slot, new: Ingredient) -> Ways:
        """The cook has chosen the food, so only its amount and its method are left to find."""
        if new.quantity is None:
            yield from self._by_table(case, slot, new.food, is_ordered=True)
        own = Substitution(1.0, (Part(new, 1.0),))
        for lines in (
            [(new,)] if new.quantity else [],
            [(line,) if (line := new_lines.swapped(case, old, new.food)) else None for old in slot.lines]
            if new.text.lower() == plain_name(new.food).lower()
            else [],
            [new_lines.tabled(case, old, own) for old in slot.lines],
        ):
            if len(lines) == len(slot.lines) and all(lines):
                yield (
                    Move(new.food, slot.name),
                    self._offer(case, slot, list(filter(None, lines)), own, WORKS=1.0),
                )

    def _by_table(self, case: Case, slot: Slot, wanted: str = "", is_ordered: bool = False) -> Ways:
        """The food's free form, the line's own alternatives, and the table's entries for its role."""
        if self._swaps_only:
            return
        first, table, seen = slot.lines[0], self._cookery.substitutions, set[str]()
        if slot.objection and (not wanted or self._is_a(first, wanted)) and slot.food not in self._orders:
            freed = [self._freed(case, line) for line in slot.lines]
            if (found := freed[0]) and all(freed):
                name = " ".join([*found[0].claims, found[0].food])
                yield (
                    Move(name, slot.name),
                    self._offer(case, slot, [(each[0],) for each in freed if each], WORKS=found[1]),
                )
        offered = (
            Substitution(1.0, (Part(Ingredient(plain_name(food), food), 1.0),)) for food in first.alternatives
        )
        for entry in (*offered, *table.of(slot.food)):
            main = entry.parts[0].line if entry.parts else None
            name = main.food if main else NOTHING
            if (
                name in seen
                or not entry.serves(slot.role)
                or (wanted and not (main and self._is_a(main, wanted)))
            ):
                continue
            if (name, slot.food) in self._ranking.profile.refused or name == slot.food:
                continue
            if not (main or can_spare(case, slot.food)) or not all(
                self._may_come(part.line, wanted) for part in entry.parts
            ):
                continue
            lines = [self._fitted(case, new_lines.tabled(case, old, entry)) for old in slot.lines]
            if all(each is not None for each in lines):
                seen.add(name)
                # A substitute that must itself be bought in a free form is only as good as that form.
                plain = new_lines.tabled(case, first, entry)
                form = (
                    plain and plain[0].claims != (lines[0] or plain)[0].claims and self._freed(case, plain[0])
                )
                works = 1.0 if is_ordered else round(entry.works * (form[1] if form else 1), 2)
                yield (
                    Move(name, slot.name),
                    self._offer(case, slot, [each for each in lines if each is not None], entry, WORKS=works),
                )

    def _may_come(self, line: Ingredient, wanted: str) -> bool:
        """A quick test by the food alone. Nobody buys a substitute that they did not ask for."""
        constraints = self._constraints
        if constraints.have is not None and not (wanted and self._is_a(line, wanted)):
            return not constraints.objection(line.food)
        return bool(
            line.claims or constraints.permits(line.food) or self._cookery.substitutions.forms(line.food)
        )

    def _swap(self, case: Case, slot: Slot, food: str) -> Ways:
        if food in case.foods or slot.food not in case.foods:
            return
        converts = self._knowledge.adjusts_amounts
        lines = [
            self._fitted(case, (line,)) if (line := new_lines.swapped(case, old, food, converts)) else None
            for old in slot.lines
        ]
        if not all(lines):
            return
        facts = {}
        if (food, slot.food) not in self._ranking.profile.listed:
            is_foreign = case.job(food) != case.job(slot.food)
            facts = {
                "UNTRIED": 1.0,
                **({"FOREIGN": 1.0, **self._evidence(case, food, slot.food)} if is_foreign else {}),
            }
        offer = self._offer(case, slot, list(filter(None, lines)), None, **facts)
        if offer.facts["ALTERS"] < IMPOSSIBLE:
            yield Move(food, slot.name), offer

    def _addition(self, case: Case, food: str) -> Ways:
        precedents, method = self._knowledge.precedents, self._cookery.method(food)
        usual = None if self._cookery.is_in("base", food) else precedents.usual(food, case.kind)
        lines = self._fitted(case, (new_lines.added(case, usual),)) if usual else None
        if not lines:
            return
        is_raw = case.is_raw(lines[0])
        if is_raw and (not method.alone or case.kind in ("drink", "dessert", "bread")):
            return
        edit = Edit(None, lines, precedent=precedents.nearest(case, food))
        facts = {"PRECOOKED": 1.0 * is_raw, "UPSETS": upset(case, (edit,)), **self._evidence(case, food)}
        yield Move(food, NOTHING), Offer((edit,), facts, self._met(lines), self._bought(lines))

    def _evidence(self, case: Case, food: str, old: str = "") -> dict[str, float]:
        precedent = self._knowledge.precedents.nearest(case, food)
        cookery = self._cookery
        takes_extras = cookery.is_in("mix-in", food) and bool(case.foods_in("flour")) and is_sweet(case)
        # Any dish can take one vegetable for another, but only a heap can take one more.
        is_exchange = bool(old) and not any(cookery.is_in("centrepiece", each) for each in (food, old))
        has_room = is_exchange or cookery.course(case.kind).heap
        is_customary = takes_extras or (has_room and case.kind in cookery.jobs.of(food).add)
        return {"BELONGS": precedent.likeness if precedent else 0.0, "CUSTOMARY": 1.0 * is_customary}

    def _offer(
        self,
        case: Case,
        slot: Slot,
        lines: list[tuple[Ingredient, ...]],
        how: Substitution | None = None,
        **facts: float,
    ) -> Offer:
        edits = tuple(Edit(old, new, how) for old, new in zip(slot.lines, lines, strict=True))
        if lines[0]:
            main = lines[0][0]
            fit = refit(case, slot.lines[0], main)
            # The table vouches for the verbs that its food does not take, but not for a time that cannot be.
            is_vouched = how is not None and fit.main is None and not fit.needs_own_step
            facts |= {
                "ALTERS": min(fit.alters, 0.1) if is_vouched else fit.alters,
                "PRECOOKED": 1.0 * fit.needs_own_step,
            }
            facts["REPEATS"] = 1.0 * (main.food != slot.food and main.food in case.foods)
        facts["UPSETS"] = upset(case, edits)
        return Offer(edits, facts, self._met(lines[0][:1]), self._bought(lines[0]), slot.role)

    def _met(self, lines: tuple[Ingredient, ...]) -> tuple[str, ...]:
        return tuple(
            want for want in self._constraints.needs if any(self._is_a(line, want) for line in lines)
        )

    def _bought(self, lines: tuple[Ingredient, ...]) -> tuple[str, ...]:
        return tuple(line.food for line in lines if self._constraints.line_objection(line))

    def _fitted(self, case: Case, lines: tuple[Ingredient, ...] | None) -> tuple[Ingredient, ...] | None:
        """The lines, each in a free form if it needs one; None if one of them may not be used at all."""
        fitted = []
        for line in lines or ():
            if self._objection(line) and not self._can_be_bought(line):
                if not (freed := self._freed(case, line)):
                    return None
                line = freed[0]
            fitted.append(line)
        return None if lines is None else tuple(fitted)

    def _freed(self, case: Case, line: Ingredient) -> tuple[Ingredient, float] | None:
        """The line under the fewest words that make it fit, the query's own first, and how well it works."""
        forms, diets = self._cookery.substitutions.forms(line.food), self._constraints.diets
        # Nobody sells sesame-free sesame sauce, and whoever avoids cheese does not mean only that of milk.
        named = set(name_key(line.food).split())
        avoid, is_a = self._constraints.avoid, self._cookery.ontology.is_a
        is_the_food = any(is_a(line.food, food) or name_key(food).split()[0] in named for food in avoid)
        usable = (word for word in forms if not is_the_food and name_key(word).split()[0] not in named)
        words = sorted(usable, key=lambda word: word not in diets)
        for labels in (each for count in range(_MOST_LABELS) for each in combinations(words, count + 1)):
            for each in dict.fromkeys([line, new_lines.trimmed(case, line), new_lines.plainer(case, line)]):
                if not self._objection(freed := new_lines.labelled(case, each, labels)):
                    return freed, min(map(forms.__getitem__, labels))
        return None

    def _is_wanted(self, food: str) -> bool:
        return any(self._constraints.meets(food, wanted) for wanted in self._constraints.want)


def irreplaceable(slot: Slot) -> str:
    """Why a case that has this slot cannot be used, as the end of a sentence."""
    here = f' as it is used here ("{slot.lines[0].text}")' if slot.role and slot.role != "drink" else ""
    name = plain_name(slot.food) or repr(slot.lines[0].text)
    return f"{name} {slot.objection}, and nothing can replace it{here}"
