"""Solve a ground program, from nothing or from the solution of a program that it was made from."""

from dataclasses import dataclass
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from psl.errors import PslError
from psl.native import Flags, Floats
from psl.progress import Report, silent
from psl.solving.admm import Outcome, Point, run_admm
from psl.solving.admm_kernels import Limits
from psl.solving.presolve import Clash, presolve
from psl.solving.presolve_kernels import FEASIBILITY, Problem
from psl.solving.program import Program
from psl.solving.program_kernels import Tally

OPTIMAL, ITERATION_LIMIT = "optimal", "iteration limit"

#: Entry updates, some milliseconds' worth, spent on going past the tolerance towards an exact answer.
_SPARE_WORK = 3_000_000
_MOST_PATIENCE = 2_000
_MOST_STEPS = 20_000
_MOST_TERMS_TO_FINISH = 500_000


@dataclass(frozen=True)
class Options:
    """Attributes:
    tolerance: The energy is proved to be within this share of the optimum, in each component.
    scheduler: A Dask client or a scheduler's address, to solve components on its workers.
    """

    solver: str = "admm"
    tolerance: float = 1e-4
    max_iterations: int | None = None
    scheduler: Any = None
    report: Report = silent

    def __post_init__(self) -> None:
        if self.solver not in ("admm", "cvxpy"):
            raise PslError(f"Unknown solver {self.solver!r}.", "Choose admm or cvxpy.")
        if not isinstance(self.tolerance, Real) or not 0 < self.tolerance < 1:
            raise PslError(f"The tolerance {self.tolerance!r} is not between 0 and 1.", "Try 1e-4.")
        limit = self.max_iterations
        if limit is not None and not (isinstance(limit, int | np.integer) and 0 < limit < 2**53):
            raise PslError(f"The iteration limit {limit!r} is not a whole number above 0.")


class Solution(NamedTuple):
    values: Floats
    duals: Floats
    tally: Tally
    status: str
    iterations: int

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
    if options.solver == "cvxpy":
        from psl.solving.exact import solve_exactly

        values, _, iterations, is_optimal = solve_exactly(program)
        program.dissatisfactions(values, tally)
        return Solution(values, duals, tally, OPTIMAL if is_optimal else ITERATION_LIMIT, iterations)

    redone: Any = slice(None)
    if start is not None:
        earlier = (*start.solution[:2], *start.solution.tally)
        for array, known in zip((values, duals, *tally), earlier, strict=True):
            array[: len(known)] = known
        if start.touched is not None:
            redone, chosen = program.components_of(start.touched)
        for array in tally:
            array[redone] = 0
    chosen = program.alive if chosen is None else chosen

    presolved = presolve(program, chosen, pins, simplify)
    problem, order = presolved.problem, presolved.order
    stored = np.flatnonzero(presolved.dual_places >= 0)
    point = Point(values[order], np.zeros(len(problem.constants)))
    point.duals[presolved.dual_places[stored]] = duals[stored]
    patience = min(_SPARE_WORK // max(program.entry_count, 1), _MOST_PATIENCE)
    try:
        point, steps, is_solved = _run(
            problem,
            point,
            Limits(options.tolerance, patience, options.max_iterations or _MOST_STEPS),
            options,
        )
    except Clash as clash:
        raise Clash(int(order[clash.variable])) from None

    values[redone] = presolved.expand(point.values)[redone]
    duals[stored] = point.duals[presolved.dual_places[stored]]
    unsolved = order[problem.components[:-1, 0][~is_solved]]
    is_optimal = not len(unsolved)
    if not is_optimal and options.max_iterations is None:
        is_optimal = _finish_exactly(program, chosen, pins, unsolved, Point(values, duals))
    program.dissatisfactions(values, tally, chosen)
    if tally.violations.max(initial=0.0) > FEASIBILITY and not is_optimal:
        from psl.solving.clashes import clashing_terms

        if len(clashing_terms(program, chosen, worst := int(tally.violations.argmax()), pins)):
            raise Clash(worst)
    return Solution(values, duals, tally, OPTIMAL if is_optimal else ITERATION_LIMIT, steps)


def _finish_exactly(
    program: Program, chosen: Flags, pins: Floats | None, unsolved: Any, point: Point
) -> bool:
    """ADMM needs many steps to cross a long chain, which is just what an interior-point method does well."""
    variables, terms = program.components_of(unsolved)
    if np.count_nonzero(terms & chosen) > _MOST_TERMS_TO_FINISH:
        return False
    from psl.solving.exact import solve_exactly

    exact = solve_exactly(program, chosen=terms & chosen, pins=pins)
    if exact.is_optimal:
        np.copyto(point.values, exact.values, where=variables)
        np.copyto(point.duals, exact.duals, where=~np.isnan(exact.duals))
    return exact.is_optimal


def _run(problem: Problem, start: Point, limits: Limits, options: Options) -> Outcome:
    if options.scheduler is None or not len(start.values):
        return run_admm(problem, start, limits, options.report)
    from psl.solving.cluster import run_admm_on_cluster

    return run_admm_on_cluster(options.scheduler, problem, start, limits)
