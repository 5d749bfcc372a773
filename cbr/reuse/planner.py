"""One query's way through the library: rank the cases, then plan the most promising few together."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice, takewhile
from typing import TYPE_CHECKING, NamedTuple

from caselib import User
from cbr.cases.base import Case
from cbr.errors import UnfitError
from cbr.query.constraints import Constraints
from cbr.retain.verdicts import evidence_of
from cbr.retrieve.facts import query_facts
from cbr.retrieve.ranking import Ranking
from cbr.retrieve.swaps import Swaps, by_old_food, rows_of, without
from cbr.reuse.balance import upset
from cbr.reuse.moves import Move, Mover, Options
from cbr.reuse.rounding import whole_moves
from cbr.rules.facts import singles
from cbr.rules.predicates import NOTHING, Row, Stage
from cbr.rules.scoring import DECIMALS, Facts, Solver, rounded

if TYPE_CHECKING:
    import psl
    from cbr.reasoner import Reasoner

#: So many cases are planned together at first, and twice as many each time that more are needed.
SHORTLIST, _LONGEST_SHORTLIST = 8, 256
#: In a large library, so many of the first cases may be planned beside the first shortlist.
_MOST_RIVALS, _RIVALS_AMONG = 16, 120
#: Cases are read in runs of so many. The search ends with the first run that has an answer.
_RUN = 1000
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
    cases: Those of the right kind that the user has not rejected, best first. Where they are narrowed,
        those that plainly cannot fit are left out, unless all are such or they are wanted `as_they_are`.
    count: How many are of the right kind.
    rejected: Why each case that was tried, and failed, cannot be made to fit.
    """

    def __init__(
        self,
        reasoner: "Reasoner",
        constraints: Constraints,
        user: User | None,
        solver: Solver = "admm",
        *,
        as_they_are: bool = False,
    ) -> None:
        self.reasoner, self.constraints, self._solver = reasoner, constraints, solver
        base, scorer = reasoner.base, reasoner.scorer
        self.listed = reasoner.swap_table.listed_by(user)
        self._plans_together = scorer.infers("CHANGE") is Stage.PLAN
        self._tried: set[Case] = set()
        self._refused = reasoner.swap_table.refused_by(user)
        self._facts = query_facts(reasoner, constraints, user)
        if "SWAP" in scorer.part(Stage.QUERY).inputs:
            self._facts["SWAP"] = rows_of(self.swaps)
        weights = reasoner.tastes.weights(user) if user else {}
        chosen = base.is_of_kind(constraints.kind)
        self.count = int(chosen.sum())
        chosen &= ~reasoner.are_named(evidence_of(user).rejected)
        self._most: int | None = None
        if reasoner.narrows and not as_they_are:
            hopeful = chosen & self._mover.hopeful(scorer.case_facts.read("DISPENSABLE"))
            chosen, self._most = (hopeful, None) if hopeful.any() else (chosen, 1)
        self.cases = Ranking(reasoner, self._facts, weights, chosen, solver)
        self.score = self.cases.score
        self.rejected: dict[Case, str] = {}

    @cached_property
    def swaps(self) -> Swaps:
        stage = self.reasoner.scorer.infers("SWAP")
        if stage is Stage.PAIRS:
            return without(self.reasoner.swap_table.with_listed(self.listed), self._refused)
        whole = self.cases.whole if stage is Stage.QUERY else None
        return without(by_old_food(rounded(whole["SWAP"])), self._refused) if whole else {}

    @cached_property
    def _mover(self) -> Mover:
        reasoner = self.reasoner
        swaps_only = not self._plans_together
        return Mover(reasoner.base, reasoner.portions, self.constraints, self.swaps, self.listed, swaps_only)

    def plans(self) -> Iterator[Plan]:
        """The cases that can be made to fit, best first."""
        cases = islice(self.cases, self._most)
        for _ in range(0, self._most or len(self.cases), _RUN):
            yield from self._plans_among(islice(cases, _RUN))
            # The caller adds to `rejected` the plans that it cannot use.
            if len(self._tried) > len(self.rejected):
                return

    def _plans_among(self, cases: Iterable[Case]) -> Iterator[Plan]:
        reasoner = self.reasoner
        mendable, size = self._mendable(cases), reasoner.shortlist
        while shortlist := _take(mendable, size if self._plans_together else 1):
            plans = self._whole(shortlist)
            if reasoner.is_large and self._plans_together and size == reasoner.shortlist:
                plans = iter(self._with_rivals(list(plans)))
            yield from plans
            size = min(2 * size, _LONGEST_SHORTLIST)

    def _whole(self, shortlist: Sequence[Options]) -> Iterator[Plan]:
        has_choice = self._plans_together and any(options.moves for options in shortlist)
        for options, values, score, result in (self._planned if has_choice else self._as_ranked)(shortlist):
            try:
                moves = whole_moves(options, values, self.constraints)
            except UnfitError as error:
                self.rejected[options.case] = str(error)
            else:
                yield Plan(options, {move: values[move] for move in moves}, score, result)

    def _with_rivals(self, plans: list[Plan]) -> list[Plan]:
        """Among many like cases, one a little further down may swap in what the best plan must add."""
        additions = sum(move.old == NOTHING for plan in plans[:1] for move in plan.moves)
        if not additions:
            return plans
        ahead = takewhile(lambda case: self.score(case) > plans[0].score, islice(self.cases, _RIVALS_AMONG))
        rivals = self._mendable(case for case in ahead if self._mover.additions(case) < additions)
        shortlist = list(islice(rivals, _MOST_RIVALS))
        return sorted([*plans, *self._whole(shortlist)], key=lambda plan: -plan.score)

    def _mendable(self, cases: Iterable[Case]) -> Iterator[Options]:
        """Each case is tried once."""
        for case in cases:
            if case not in self._tried:
                self._tried.add(case)
                try:
                    yield self._mover.options(case)
                except UnfitError as error:
                    self.rejected[case] = str(error)

    def _as_ranked(self, shortlist: Sequence[Options]) -> Iterator[Plan]:
        """For a case that fits, and for the paper's rules: each in its turn takes its best `Swap`s."""
        for options in shortlist:
            # Buying a food, or cutting a garnish from a step, needs no support from a swap.
            values = {move: self.swaps.get(move.old, {}).get(move.new, 1.0) for move in options.moves}
            yield Plan(options, values, self.score(options.case), self.cases.result(options.case))

    def _planned(self, shortlist: Sequence[Options]) -> list[Plan]:
        """The engine chooses among these cases and their possible changes in one solve."""
        changes = [(options.case.key, *move) for options in shortlist for move in options.moves]
        facts = self._plan_facts(shortlist)
        cases = [options.case.position for options in shortlist] if self.reasoner.narrows else None
        result = self.reasoner.scorer.solve(
            Stage.PLAN, facts, {"CHANGE": changes}, solver=self._solver, cases=cases
        )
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

    def _plan_facts(self, shortlist: Sequence[Options]) -> Facts:
        constraints, scorer = self.constraints, self.reasoner.scorer
        facts: dict[str, list[Row]] = defaultdict(list)
        for name in {*scorer.part(Stage.QUERY).inferred} & {*scorer.part(Stage.PLAN).inputs} - {"PROSPECT"}:
            results = dict.fromkeys(self.cases.result(options.case) for options in shortlist)
            facts[name] = [(*atom, value) for each in results for atom, value in rounded(each[name]).items()]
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
            (food, need) for food in entering for need in constraints.needs if constraints.meets(food, need)
        ]
        facts["TOBUY"] = singles(filter(constraints.objection, entering))
        facts["SPARE"] = singles(map(str, range(constraints.missing)))
        return {**self._facts, **facts}


def _take(mendable: Iterator[Options], most: int) -> list[Options]:
    """The next cases, up to the first that fits as it is: changes cannot lift a later one above it."""
    taken = []
    for options in islice(mendable, most):
        taken.append(options)
        if not options.moves:
            break
    return taken
