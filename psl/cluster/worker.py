"""What a worker does with its share. It lives there as a Dask actor."""

import pickle
from contextlib import ExitStack
from dataclasses import replace
from typing import Any, NamedTuple

from psl import memory
from psl.cluster.shares import Share
from psl.grounding.grounder import Settings
from psl.native import Floats
from psl.regrounding import program_of_rules
from psl.solving.admm import Admm, Exchange, Outcome
from psl.solving.admm_kernels import Limits
from psl.solving.presolve import presolve
from psl.solving.program_kernels import Tally


class Order(NamedTuple):
    """Attributes:
    weights: The rules' own, and then those to solve with, which may lie closer together.
    threads: The worker's.
    """

    share: Share
    settings: Settings
    weights: tuple[Floats, Floats]
    limits: Limits
    threads: int


class Delivery(NamedTuple):
    """By the share's variables, but for each rule's number of terms."""

    values: Floats
    tally: Tally
    outcome: Outcome
    term_counts: Any


class Worker:
    def begin(self, pickled: bytes) -> Exchange | None:
        """Ground, solve the components that no other worker has a part of, and start on the rest."""
        share, settings, (weights, narrowed), limits, threads = pickle.loads(pickled)
        self._limited = ExitStack()
        self._limited.enter_context(memory.limited(settings.memory_limit))
        program = program_of_rules(share.forms, settings, share.database, share.within)
        self._program = replace(program, weights=weights)
        self._presolved = presolve(
            replace(program, weights=narrowed), program.alive, keeps_duals=False, border=share.border
        )
        program.forget_indexes()
        self._admm = Admm(self._presolved, limits, self._presolved.positions[share.border.variables], threads)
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
            self._program.dissatisfactions(values, tally := self._program.blank_tally())
            return Delivery(values, tally, outcome, self._program.term_counts())

    def _next(self) -> Exchange | None:
        if (exchange := next(self._exchanges, None)) is not None:
            self._exchange = exchange
        return exchange
