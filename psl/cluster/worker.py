"""What a worker does with its share. It lives there as a Dask actor."""

import pickle
from contextlib import ExitStack
from dataclasses import replace
from typing import Any, NamedTuple

from distributed import get_worker

from psl import memory
from psl.grounding.grounder import Settings
from psl.native import Floats
from psl.regrounding import program_of_rules
from psl.solving.admm import Admm, Exchange, Outcome
from psl.solving.admm_kernels import Limits
from psl.solving.presolve import presolve
from psl.solving.program import blank_tally
from psl.solving.program_kernels import Tally

#: Dask pauses a worker at 80% of its own limit, and ends it at 95%.
_SHARE_OF_LIMIT = 0.7


class Order(NamedTuple):
    """Attributes:
    weights: The rules' own, and then those to solve with, which may lie closer together.
    """

    settings: Settings
    weights: tuple[Floats, Floats]
    limits: Limits


class Delivery(NamedTuple):
    """By the share's variables, but for each rule's number of terms."""

    values: Floats
    tally: Tally
    outcome: Outcome
    term_counts: Any


class Worker:
    def begin(self, pickled: bytes) -> Exchange | None:
        """From a `Share` and an `Order`: ground, solve what is this worker's alone, and start on the rest."""
        share, (settings, (weights, narrowed), limits) = pickle.loads(pickled)
        self._limited = ExitStack()
        given = settings.memory_limit, (get_worker().memory_manager.memory_limit or 0) * _SHARE_OF_LIMIT
        self._limited.enter_context(memory.limited(min(filter(None, given), default=None)))
        program = program_of_rules(share.forms, settings, share.database, share.within)
        self._program = replace(program, weights=weights)
        self._presolved = presolve(
            replace(program, weights=narrowed), program.alive, keeps_duals=False, border=share.border
        )
        program.forget_indexes()
        border = self._presolved.positions[share.border.variables]
        self._admm = Admm(self._presolved, limits, border, get_worker().state.nthreads)
        self._admm.run(settings.report)
        self._exchanges = self._admm.exchanges()
        return self._next()

    def advance(self, pulls: Floats, sums: Floats) -> Exchange | None:
        """Go on from all the workers' totals. None is the end."""
        self._exchange.pulls[:], self._exchange.sums[:] = pulls, sums
        return self._next()

    def finish(self) -> Delivery:
        with self._limited:
            outcome, values = self._admm.outcome(), self._presolved.values(self._admm.state.trial)
            del self._admm, self._presolved, self._exchanges
            self._program.dissatisfactions(values, tally := blank_tally(len(values)))
            return Delivery(values, tally, outcome, self._program.term_counts())

    def _next(self) -> Exchange | None:
        if (exchange := next(self._exchanges, None)) is not None:
            self._exchange = exchange
        return exchange
