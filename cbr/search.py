"""One query's way through the library: score every case, then plan the most promising few together."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from caselib import User
from cbr.asked import query_facts
from cbr.balance import upset
from cbr.cases import Case
from cbr.errors import UnfitError
from cbr.facts import singles
from cbr.moves import Move, Mover, Options
from cbr.predicates import NOTHING, Row, Stage
from cbr.rounding import whole_moves
from cbr.scoring import DECIMALS, DECIMALS_WITH_FAINT_PRIOR, Solver, rounded
from cbr.swaps import Swaps, by_old_food, rows_of
from cbr.wishes import Wishes

if TYPE_CHECKING:
    import psl
    from cbr.reasoner import Reasoner

#: So many cases are planned together at first, and twice as many each time that more are needed.
SHORTLIST, _LONGEST_SHORTLIST = 8, 256
#: A change with a lower value than this part of its case's is the solver's noise.
_LEAST_PART = 0.02


class Plan(NamedTuple):
    """A case with the moves that make it fit, each with its value, and the result that chose them."""

    options: Options
    moves: Mapping[Move, float]
    score: float
    result: "psl.Result"


class Search:
    """Attributes:
    result: The engine's result for the query, over all the cases.
    cases: Those of the right kind, best first. Ties keep the library's order.
    rejected: Why each case that was tried, and failed, cannot be made to fit.
    """

    def __init__(
        self, reasoner: "Reasoner", wishes: Wishes, user: User | None, solver: Solver = "admm"
    ) -> None:
        self.reasoner, self.wishes, self._solver = reasoner, wishes, solver
        base, scorer = reasoner.base, reasoner.scorer
        self.listed = reasoner.swap_table.listed_by(user)
        self._facts = query_facts(reasoner, wishes, user)
        if "SWAP" in scorer.part(Stage.QUERY).inputs:
            self._facts["SWAP"] = rows_of(self.swaps)
        weights = reasoner.tastes.weights(user) if user else None
        self.result = scorer.solve(Stage.QUERY, self._facts, weights=weights, solver=solver)
        self.ranked_by = "PROSPECT" if scorer.infers("PROSPECT") else "RECOMMENDTARGET"
        is_faint = self.ranked_by in scorer.part(Stage.QUERY).faintly_held
        self._scores = rounded(
            self.result[self.ranked_by], DECIMALS_WITH_FAINT_PRIOR if is_faint else DECIMALS
        )
        self.cases = sorted(base.of_kind(wishes.kind), key=lambda case: -self.score(case))
        self.rejected: dict[Case, str] = {}

    def score(self, case: Case) -> float:
        return self._scores.get((case.key,), 0.0)

    @cached_property
    def swaps(self) -> Swaps:
        stage = self.reasoner.scorer.infers("SWAP")
        if stage is Stage.PAIRS:
            return self.reasoner.swap_table.with_listed(self.listed)
        return by_old_food(rounded(self.result["SWAP"])) if stage is Stage.QUERY else {}

    def plans(self) -> Iterator[Plan]:
        """The cases that can be made to fit, best first."""
        plans_together = self.reasoner.scorer.infers("CHANGE") is Stage.PLAN
        mendable, size = self._mendable(swaps_only=not plans_together), SHORTLIST
        while shortlist := _take(mendable, size if plans_together else 1):
            has_choice = plans_together and any(options.moves for options in shortlist)
            for options, values, score, result in (self._planned if has_choice else self._as_ranked)(
                shortlist
            ):
                try:
                    moves = whole_moves(options, values, self.wishes)
                except UnfitError as error:
                    self.rejected[options.case] = str(error)
                else:
                    yield Plan(options, {move: values[move] for move in moves}, score, result)
            size = min(2 * size, _LONGEST_SHORTLIST)

    def _mendable(self, swaps_only: bool) -> Iterator[Options]:
        reasoner = self.reasoner
        mover = Mover(reasoner.base, reasoner.portions, self.wishes, self.swaps, self.listed, swaps_only)
        for case in self.cases:
            try:
                yield mover.options(case)
            except UnfitError as error:
                self.rejected[case] = str(error)

    def _as_ranked(self, shortlist: Sequence[Options]) -> Iterator[Plan]:
        """For a case that fits, and for the paper's rules: each in its turn takes its best `Swap`s."""
        for options in shortlist:
            # Buying a food, or cutting a garnish from a step, needs no support from a swap.
            values = {move: self.swaps.get(move.old, {}).get(move.new, 1.0) for move in options.moves}
            yield Plan(options, values, self.score(options.case), self.result)

    def _planned(self, shortlist: Sequence[Options]) -> list[Plan]:
        """The engine chooses among these cases and their possible changes in one solve."""
        changes = [(options.case.key, *move) for options in shortlist for move in options.moves]
        facts = self._plan_facts(shortlist)
        result = self.reasoner.scorer.solve(Stage.PLAN, facts, {"CHANGE": changes}, solver=self._solver)
        scores, chosen, plans = result["RECOMMENDTARGET"], result["CHANGE"], []
        for options in shortlist:
            key = options.case.key
            score = round(scores.get((key,), 0.0), DECIMALS - 1)
            parts = (
                (move, chosen.get((key, *move), 0.0) / score) for move in options.moves if score > _LEAST_PART
            )
            values = {move: round(min(part, 1.0), 2) for move, part in parts if part >= _LEAST_PART}
            plans.append(Plan(options, values, score, result))
        return sorted(plans, key=lambda plan: -plan.score)

    def _plan_facts(self, shortlist: Sequence[Options]) -> Mapping[str, Iterable[Row]]:
        wishes, scorer = self.wishes, self.reasoner.scorer
        facts: dict[str, list[Row]] = defaultdict(list, self._facts)
        for name in {*scorer.part(Stage.QUERY).inferred} & {*scorer.part(Stage.PLAN).inputs} - {"PROSPECT"}:
            facts[name] = [(*atom, value) for atom, value in rounded(self.result[name]).items()]
        for case, lacks, must_go, moves in shortlist:
            facts["SHORTLISTED"].append((case.key,))
            facts["PROSPECT"].append((case.key, self.score(case)))
            facts["LACKS"] += [(case.key, wanted) for wanted in lacks]
            facts["MUSTGO"] += [(case.key, food) for food in must_go]
            for (new, old), lines in moves.items():
                if new != old and (shift := upset(case, old, lines)):
                    facts["UPSETS"].append((case.key, new, old, shift))
                if lines and case.scales.jobs.of(new).raw and not case.is_raw(lines[0]):
                    facts["PRECOOKED"].append((case.key, new, old))
        pairs = dict.fromkeys(move for options in shortlist for move in options.moves)
        entering = dict.fromkeys(move.new for move in pairs if move.new != NOTHING)
        facts["SWAP"] = [
            (new, old, score) for new, old in pairs if (score := self.swaps.get(old, {}).get(new))
        ]
        facts["MEETS"] = [
            (food, need) for food in entering for need in wishes.needs if wishes.meets(food, need)
        ]
        facts["TOBUY"] = singles(filter(wishes.objection, entering))
        facts["SPARE"] = singles(map(str, range(wishes.missing)))
        return facts


def _take(mendable: Iterator[Options], most: int) -> list[Options]:
    """The next cases, up to the first that fits as it is: changes cannot lift a later one above it."""
    taken = []
    for options in islice(mendable, most):
        taken.append(options)
        if not options.moves:
            break
    return taken
