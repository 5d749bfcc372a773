"""The cases in the order of their scores. Of a large library, only those that can come next are scored."""

import heapq
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from cbr.cases.case import Case
from cbr.cases.tables import Dense, Flags, Floats, Sparse, case_key
from cbr.knowledge import Knowledge
from cbr.rules.predicates import Stage
from cbr.rules.scoring import DECIMALS, DECIMALS_WITH_FAINT_PRIOR, Facts, Solver

if TYPE_CHECKING:
    import psl

#: So many cases go to the engine at first, and then up to four times as many each time.
_FIRST_BATCH, _LARGEST_BATCH = 24, 4096
#: Far more than a ceiling's rounding error, and far less than a tie.
_MARGIN = 1e-8


class RankedCases(Sequence[Case]):
    """The `chosen` cases, best first. Ties keep the library's order."""

    def __init__(
        self,
        knowledge: Knowledge,
        facts: Facts,
        weights: Mapping["psl.Rule", float],
        chosen: Flags,
        solver: Solver,
    ) -> None:
        self._knowledge, self._facts, self._weights, self._solver = knowledge, facts, weights, solver
        is_faint = knowledge.ranked_by in knowledge.scorer.part(Stage.QUERY).faintly_held
        self._decimals = DECIMALS_WITH_FAINT_PRIOR if is_faint else DECIMALS
        self._chosen = np.flatnonzero(chosen)
        self._scores: dict[int, float] = {}
        self._results: dict[int, psl.Result] = {}
        self._ranked: list[Case] = []
        #: The engine's result over all the cases; None if they are narrowed.
        self.whole = None if knowledge.narrows else self._solve(None)
        self._order = self._sorted() if self.whole else self._narrowed()

    def __len__(self) -> int:
        return len(self._chosen)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[at] for at in range(len(self))[index]]
        index = range(len(self))[index]
        while len(self._ranked) <= index:
            self._ranked.append(self._knowledge.base.cases[next(self._order)])
        return self._ranked[index]

    def score(self, case: Case) -> float:
        return self._scores[case.position]

    def result(self, case: Case) -> "psl.Result":
        """The solve that gave this case its score."""
        return self.whole or self._results[case.position]

    def _sorted(self) -> Iterator[int]:
        return iter(sorted(self._chosen.tolist(), key=lambda position: -self._scores[position]))

    def _narrowed(self) -> Iterator[int]:
        """A case is given out once its score beats the ceiling of every case that has none yet."""
        count, size = len(self._knowledge.base.cases), _FIRST_BATCH
        is_few = len(self._chosen) <= size
        ceilings = np.ones(count) if is_few else self._knowledge.bounds.ceilings(self._facts, self._weights)
        waiting = self._turns(ceilings[self._chosen] + _MARGIN, self._chosen, count)
        scored: list[int] = []
        while len(waiting):
            if len(waiting) > size:
                waiting.partition(size)
            batch, waiting = waiting[:size] % count, waiting[size:]
            positions = batch.tolist()
            self._results |= dict.fromkeys(positions, self._solve(positions))
            scores = np.array([self._scores[position] for position in positions])
            for turn in self._turns(scores, batch, count).tolist():
                heapq.heappush(scored, turn)
            while scored and (not len(waiting) or scored[0] < waiting[0]):
                yield heapq.heappop(scored) % count
            size = min(4 * size, _LARGEST_BATCH)

    def _turns(self, scores: Floats, positions: Any, count: int) -> Any:
        """One whole number for score and position, lowest for the case that comes first."""
        return positions - np.rint(scores * 10**self._decimals).astype(np.int64) * count

    def _solve(self, positions: list[int] | None) -> "psl.Result":
        knowledge = self._knowledge
        facts = self._facts if positions is None else self._facts_for(positions)
        result = knowledge.scorer.solve(
            Stage.QUERY, facts, weights=self._weights, solver=self._solver, cases=positions
        )
        (keys,), values = result.columns(knowledge.ranked_by)
        scores = dict(zip(keys, values.round(self._decimals).tolist(), strict=True))
        self._scores |= {at: scores.get(case_key(at), 0.0) for at in positions or self._chosen.tolist()}
        return result

    @cached_property
    def _columns(self) -> Mapping[str, set[str] | None]:
        return self._knowledge.bounds.columns(self._facts)

    def _facts_for(self, positions: list[int]) -> Facts:
        """A pantry bars thousands of foods, of which these cases name few."""
        scorer, bounds = self._knowledge.scorer, self._knowledge.bounds
        facts = dict(self._facts)
        if bounds.hold:
            # Of all the classes that a case holds, the rules ask only for the wanted ones.
            for name in filter(scorer.is_tabled, scorer.part(Stage.QUERY).inputs):
                columns = self._columns.get(name, set())
                facts[name] = scorer.table(name).rows(positions, columns) if columns != set() else []
        facts |= scorer.case_rows(Stage.QUERY, facts, positions)
        named = {
            row[1]
            for name in scorer.locality.of_a_case & facts.keys()
            for row in _listed(facts[name])
            if row[1:]
        }
        for name in bounds.beside_a_case & facts.keys() - scorer.locality.of_a_case:
            facts[name] = [row for row in _listed(facts[name]) if row[0] in named]
        return facts


def _listed(rows: Any) -> Any:
    return [] if isinstance(rows, Dense | Sparse) else rows
