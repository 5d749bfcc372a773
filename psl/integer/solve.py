"""Solve a program in which some variables must be 0 or 1: exactly where a component is small."""

from dataclasses import replace
from typing import Any

import numpy as np

from psl.errors import NotSolvedError
from psl.integer.diving import dive
from psl.integer.flip_kernels import Board, Sparse, improve, try_all
from psl.integer.tightening import tightened
from psl.native import Flags, Floats
from psl.solving.matrices import Reduced
from psl.solving.presolve import Clash, WholeClash
from psl.solving.problem_kernels import FEASIBILITY
from psl.solving.program import Program, program_of
from psl.solving.program_kernels import HARD
from psl.solving.solve import OPTIMAL, ROUNDED, Options, Solution, Start, solve
from psl.solving.spread import narrowed

#: Up to this many integers with nothing beside them, trying all values is quicker than starting HiGHS.
_MOST_TRIED = 14
#: The largest component that HiGHS is given while the local search has an answer.
_MOST_INTEGERS, _MOST_TERMS = 200, 5_000
_LONGEST_CHAIN, _MOST_SWEEPS, _MOST_TURNS = 6, 30, 3
#: The share of the energy that a large component's bound may leave open before more work is spent on it.
_GOOD_GAP = 0.02
_FLIPS_PER_CALL = 20_000


def solve_whole(
    program: Program, options: Options, is_integer: Flags, chosen: Flags | None, pins: Floats | None
) -> Solution:
    """The status is `ROUNDED` unless every component is proved optimal. Raises `Clash` or `WholeClash`."""
    terms = narrowed(program).reduced(chosen, pins)
    pins = np.full(program.variable_count, np.nan) if pins is None else pins.copy()
    pins[is_integer & np.isnan(pins)] = 0.0
    if not (is_integer := is_integer[terms.variables]).any():
        return solve(program, options, None, chosen, pins)
    try:
        search = _Search(tightened(terms, is_integer), is_integer, options)
    except Clash as clash:
        raise Clash(int(terms.variables[clash.variable])) from None
    search.run()

    pins[terms.variables[is_integer]] = search.values[is_integer]
    solution = solve(program, replace(options, solver="admm"), None, chosen, pins)
    solution = solution._replace(iterations=solution.iterations + search.relaxed.iterations)
    if solution.status != OPTIMAL:
        return solution
    # What the bound leaves open in the unproved components is all that better values could gain.
    energies = search.by_component(search.terms.energies(solution.values[terms.variables]))
    gap = np.maximum(energies - search.bounds, 0)[~search.is_optimal].sum()
    return solution._replace(status=ROUNDED, gap=float(gap)) if gap else solution


class _Search:
    """Attributes:
    bounds: The least energy that each component can have.
    is_optimal: For each component.
    """

    def __init__(self, terms: Reduced, is_integer: Flags, options: Options) -> None:
        self.terms, self.is_integer, self.options = terms, is_integer, options
        self.program = program_of(terms)
        self.labels = np.unique(self.program.labels, return_inverse=True)[1]
        self.term_labels = self.labels[terms.rows.indices[terms.rows.indptr[:-1]]]
        # Values of the relaxation are slow to settle, and prove something only where they come out whole.
        relaxed = solve(self.program, replace(options, nearness=10.0))
        is_promising = np.bincount(self.labels, is_integer & (np.abs(relaxed.values - 0.5) < 0.4)) == 0
        if relaxed.status == OPTIMAL:
            start = Start(relaxed._replace(error=0.0), np.flatnonzero(is_promising[self.labels]))
            relaxed = solve(self.program, replace(options, solver="admm"), start)._replace(
                iterations=relaxed.iterations
            )
        self.relaxed = relaxed
        self.values = np.where(is_integer, relaxed.values.round(), relaxed.values)

        is_solved = relaxed.status == OPTIMAL
        self.bounds = self.by_component(terms.energies(relaxed.values)) * (1 - options.tolerance) * is_solved
        is_off = np.abs(self.values - relaxed.values) > min(2 * relaxed.error + 1e-9, 0.01)
        self.is_optimal = (np.bincount(self.labels, is_off) == 0) & is_solved & is_promising
        self.is_optimal &= ~self._is_broken() | (np.bincount(self.labels, is_integer) == 0)

    def by_component(self, of_terms: Any) -> Floats:
        return np.bincount(self.term_labels, of_terms, self.labels.max() + 1).astype(float)

    def run(self) -> None:
        sizes, integers = np.bincount(self.labels), np.bincount(self.labels, self.is_integer)
        is_tried = (sizes == integers) & (sizes <= _MOST_TRIED)
        members: Any = np.flatnonzero(is_tried[self.labels])
        members = members[np.argsort(self.labels[members], kind="stable")].astype(np.int32)
        starts, board = np.append(0, sizes[is_tried].cumsum()).astype(np.int32), self._board()
        for first in range(0, len(starts) - 1, 100):
            try_all(board, members, starts[first : first + 101])
        self.is_optimal |= (is_tried & ~self._is_broken()) | (integers == 0)

        is_small = (integers <= _MOST_INTEGERS) & (
            np.bincount(self.term_labels, minlength=len(sizes)) <= _MOST_TERMS
        )
        is_mixed = ~self.is_optimal & ~is_small & (sizes > integers)
        self._improve(is_mixed)
        self._dive(is_mixed & (self._is_broken() | (self._energies() > (1 + _GOOD_GAP) * self.bounds)))
        is_broken = self._is_broken()
        left = np.flatnonzero(~self.is_optimal & (is_small | is_broken))
        variables, terms = (_members(labels, len(sizes)) for labels in (self.labels, self.term_labels))
        for done, component in enumerate(left.tolist()):
            self.options.report(f"Branching: {len(left) - done:,} component(s) left")
            self._branch(
                component, variables(component), terms(component), is_broken[component], is_small[component]
            )

    def _dive(self, is_poor: Flags) -> None:
        """Flips hold the other variables still, and so fail where hard terms tie those to the integers."""
        if not is_poor.any():
            return
        self.options.report("Rounding: a few integers at a time")
        earlier, energies, was_broken = self.values.copy(), self._energies(), self._is_broken()
        own = is_poor[self.labels]
        self.values[own] = dive(
            self.program, self.program.terms_with(own), self.is_integer & own, self.relaxed
        )[own]
        self._settle_others(is_poor.copy())
        is_better = ~self._is_broken() & (was_broken | (self._energies() < energies))
        np.copyto(self.values, earlier, where=~is_better[self.labels])

    def _energies(self) -> Floats:
        return self.by_component(self.terms.energies(self.values))

    def _is_broken(self) -> Flags:
        """For each component, whether a hard term is."""
        amounts = self.terms.amounts(self.values)
        return self.by_component((self.terms.kinds & HARD > 0) & (amounts > 2 * FEASIBILITY)) > 0

    def _board(self) -> Board:
        terms = self.terms
        sides = (
            Sparse(rows.indptr.astype(np.int32), rows.indices.astype(np.int32), rows.data)
            for rows in (terms.rows.tocsc(), terms.rows)
        )
        weights = terms.weights / min(terms.weights.min(initial=np.inf), 1e300)
        return Board(
            next(sides),
            next(sides),
            weights,
            terms.kinds,
            self.is_integer,
            self.values,
            terms.distances(self.values),
        )

    def _improve(self, is_mixed: Flags) -> None:
        """Local search among the integers, in turns with solving for the rest of the mixed components."""
        flipped: Any = np.flatnonzero(self.is_integer & ~self.is_optimal[self.labels])
        # Where a sum lacks its one true atom, the likeliest is tried first.
        flipped = flipped[np.argsort(-self.relaxed.values[flipped], kind="stable")].astype(np.int32)
        chain = np.empty(_LONGEST_CHAIN, np.int32)
        for _ in range(_MOST_TURNS if is_mixed.any() else 1):
            board = self._board()
            for sweep in range(_MOST_SWEEPS):
                self.options.report(f"Rounding: sweep {sweep + 1}")
                shares = range(0, len(flipped), _FLIPS_PER_CALL)
                if not sum(improve(board, flipped[at : at + _FLIPS_PER_CALL], chain, sweep) for at in shares):
                    break
            self._settle_others(is_mixed.copy())

    def _settle_others(self, is_open: Flags) -> None:
        """In each component whose integers leave the hard terms a way to hold."""
        while is_open.any():
            is_free = is_open[self.labels]
            chosen = self.program.terms_with(is_free)
            try:
                self.values[is_free] = _settled(self.program, self.is_integer, self.values, chosen)[is_free]
                return
            except Clash as clash:
                is_open[self.labels[clash.variable]] = False

    def _branch(self, component: int, variables: Any, numbers: Any, is_broken: bool, is_small: bool) -> None:
        from psl.integer.branching import branch, clash_among

        own, is_integer = self.terms.where(numbers), self.is_integer[variables]
        own = own._replace(rows=own.rows[:, variables], variables=variables)
        program = program_of(own)
        values, bound, is_optimal = branch(
            own,
            is_integer,
            self.relaxed.values[variables],
            lambda rough: _settled(program, is_integer, rough),
            0.0 if is_small else _GOOD_GAP,
        )
        if bound == np.inf:
            raise WholeClash(clash_among(own, is_integer))
        if values is None and is_broken:
            problem = "No whole values were found that meet the hard rules, though there may be some."
            raise NotSolvedError(problem, "Give some of those rules weights.")
        if values is not None and (
            is_broken or own.energies(values).sum() < own.energies(self.values[variables]).sum()
        ):
            self.values[variables] = values
        self.bounds[component], self.is_optimal[component] = max(self.bounds[component], bound), is_optimal


def _settled(program: Program, is_integer: Flags, values: Floats, chosen: Flags | None = None) -> Floats:
    return solve(program, Options(), None, chosen, np.where(is_integer, values, np.nan)).values


def _members(labels: Any, count: int) -> Any:
    """A function from a label to the places that have it."""
    order, starts = (
        np.argsort(labels, kind="stable"),
        np.append(0, np.bincount(labels, minlength=count).cumsum()),
    )
    return lambda label: order[starts[label] : starts[label + 1]]
