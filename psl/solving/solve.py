"""Solve a ground program, from nothing or from the solution of a program that it was made from."""

from dataclasses import dataclass
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from psl.errors import PslError, needing
from psl.native import Flags, Floats
from psl.progress import Report, silent
from psl.solving.admm import Outcome, Point, run_admm
from psl.solving.admm_kernels import Limits
from psl.solving.presolve import Clash, presolve
from psl.solving.presolve_kernels import FEASIBILITY, Problem
from psl.solving.program import Program
from psl.solving.program_kernels import SQUARED, Tally
from psl.solving.spread import narrowed

OPTIMAL, ROUNDED, ITERATION_LIMIT = "optimal", "rounded", "iteration limit"

#: Entry updates, some milliseconds' worth, spent on going past the tolerance towards an exact answer.
_SPARE_WORK = 3_000_000
_MOST_PATIENCE = 2_000
_MOST_STEPS = 20_000
_MOST_TERMS_TO_FINISH = 500_000
#: A program that is too large for the interior-point method gets this many times the steps.
_MORE_STEPS = 10
_FINEST_ACCURACY = 1e-6


@dataclass(frozen=True)
class Options:
    """Attributes:
    tolerance: The energy is proved to be within this share of the optimum, in each component.
    scheduler: A Dask client or a scheduler's address, to solve components on its workers.
    nearness: How near the optimum the values must be, if not ten times the tolerance.
    """

    solver: str = "admm"
    tolerance: float = 1e-4
    max_iterations: int | None = None
    scheduler: Any = None
    report: Report = silent
    nearness: float | None = None

    def __post_init__(self) -> None:
        if self.solver not in ("admm", "cvxpy"):
            raise PslError(f"Unknown solver {self.solver!r}.", "Choose admm or cvxpy.")
        if not isinstance(self.tolerance, Real) or not 0 < self.tolerance < 1:
            raise PslError(f"The tolerance {self.tolerance!r} is not between 0 and 1.", "Try 1e-4.")
        limit = self.max_iterations
        if limit is not None and not (isinstance(limit, int | np.integer) and 0 < limit < 2**53):
            raise PslError(f"The iteration limit {limit!r} is not a whole number above 0.")

    @property
    def accuracy(self) -> float:
        """How near the optimum each value must be."""
        return self.nearness or max(10 * self.tolerance, _FINEST_ACCURACY)


class Solution(NamedTuple):
    """Attributes:
    error: An estimate of the most that a value is off.
    gap: How much less energy other whole values could have.
    """

    values: Floats
    duals: Floats
    tally: Tally
    status: str
    iterations: int
    error: float
    gap: float = 0.0

    @property
    def energy(self) -> float:
        return float(self.tally.energies.sum())

    @property
    def violation(self) -> float:
        return float(self.tally.violations.max(initial=0.0))


class Start(NamedTuple):
    """An earlier solution, and the variables whose terms have changed since; None for all of them."""

    solution: Solution
    touched: Any = None


def solve(
    program: Program,
    options: Options,
    start: Start | None = None,
    chosen: Flags | None = None,
    pins: Floats | None = None,
    simplify: bool = True,
) -> Solution:
    """Raises `Clash` if the hard rules cannot all hold. See `presolve` for `pins` and `simplify`."""
    tally = program.blank_tally()
    values, duals = np.zeros(program.variable_count), np.zeros(program.dual_count)
    redone: Any = slice(None)
    given, program, first_steps, kept_error = program, narrowed(program), 0, 0.0
    if options.solver == "cvxpy":
        with needing("This solver"):
            from psl.solving.exact import solve_exactly

        # Its own stop is relative to the whole energy, so its answer too must pass ours.
        (values, duals), first_steps = solve_exactly(program)
    elif start is not None:
        earlier = (*start.solution[:2], *start.solution.tally)
        for array, known in zip((values, duals, *tally), earlier, strict=True):
            array[: len(known)] = known
        if start.touched is not None:
            (redone, chosen), kept_error = given.components_of(start.touched), start.solution.error
        for array in tally:
            array[redone] = 0
    chosen = program.alive if chosen is None else chosen

    presolved = presolve(program, chosen, pins, simplify)
    problem, order = presolved.problem, presolved.order
    stored = np.flatnonzero(presolved.dual_places >= 0)
    point = Point(values[order], np.zeros(len(problem.constants)))
    point.duals[presolved.dual_places[stored]] = duals[stored]
    patience = min(_SPARE_WORK // max(program.entry_count, 1), _MOST_PATIENCE)
    most_steps = _MOST_STEPS * (_MORE_STEPS if len(problem.constants) > _MOST_TERMS_TO_FINISH else 1)
    limits = Limits(options.tolerance, options.accuracy, patience, options.max_iterations or most_steps)
    try:
        point, steps, is_solved, error = _run(problem, point, limits, options)
    except Clash as clash:
        raise Clash(int(order[clash.variable])) from None

    values[redone] = presolved.expand(point.values)[redone]
    if isinstance(redone, slice):
        duals[:] = 0.0  # Those of the terms that presolve took away are from another solve.
    duals[stored] = point.duals[presolved.dual_places[stored]]
    unsolved = order[problem.components[:-1, 0][~is_solved]]
    if len(unsolved):
        error = max(error, _finish(program, chosen, pins, unsolved, Point(values, duals), options))
    is_optimal = error <= options.accuracy
    values += 0.0  # A zero has no sign.
    given.dissatisfactions(values, tally, chosen)
    if tally.violations.max(initial=0.0) > FEASIBILITY and not is_optimal:
        from psl.solving.clashes import clashing_terms

        if len(clashing_terms(program, chosen, worst := int(tally.violations.argmax()), pins)):
            raise Clash(worst)
    status = OPTIMAL if is_optimal else ITERATION_LIMIT
    return Solution(values, duals, tally, status, first_steps + steps, max(error, kept_error))


def _finish(
    program: Program, chosen: Flags, pins: Floats | None, unsolved: Any, point: Point, options: Options
) -> float:
    """Solve some components again by the interior-point method, and return their error.

    ADMM needs many steps to cross a long chain, which is just what that method does well.
    """
    chosen = chosen & program.components_of(unsolved)[1]
    if options.max_iterations or np.count_nonzero(chosen) > _MOST_TERMS_TO_FINISH:
        return np.inf
    from psl.solving.interior import interior_point

    terms = program.reduced(chosen, pins)
    values, duals, error = interior_point(terms, min(options.accuracy, 1e-3), options.report)
    if error <= options.accuracy:
        is_stored = terms.kinds & SQUARED == 0
        point.values[terms.variables] = values
        point.duals[program.dual_places(terms.numbers[is_stored])] = duals[is_stored]
    return error


def _run(problem: Problem, start: Point, limits: Limits, options: Options) -> Outcome:
    if options.scheduler is None or not len(start.values):
        return run_admm(problem, start, limits, options.report)
    from psl.solving.cluster import run_admm_on_cluster

    return run_admm_on_cluster(options.scheduler, problem, start, limits)
