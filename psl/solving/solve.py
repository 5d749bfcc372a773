"""Solve a ground program, from nothing or from the solution of a program that it was made from."""

from dataclasses import dataclass
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from psl.errors import PslError
from psl.native import Flags, Floats
from psl.progress import Report, silent
from psl.solving.admm import run_admm
from psl.solving.admm_kernels import Limits
from psl.solving.presolve import Clash, presolve
from psl.solving.presolve_kernels import FEASIBILITY
from psl.solving.program import Program
from psl.solving.program_kernels import Tally

OPTIMAL, ITERATION_LIMIT = "optimal", "iteration limit"

#: Entry updates, some milliseconds' worth, spent on going past the tolerance towards an exact answer.
_SPARE_WORK = 3_000_000
_MOST_PATIENCE = 2_000


@dataclass(frozen=True)
class Options:
    """Attributes:
    tolerance: The energy is proved to be within this share of the optimum, in each component.
    scheduler: A Dask client or a scheduler's address, to solve components on its workers.
    """

    solver: str = "admm"
    tolerance: float = 1e-4
    max_iterations: int = 50_000
    scheduler: Any = None
    report: Report = silent

    def __post_init__(self) -> None:
        if self.solver not in ("admm", "cvxpy"):
            raise PslError(f"Unknown solver {self.solver!r}.", "Choose admm or cvxpy.")
        if not isinstance(self.tolerance, Real) or not 0 < self.tolerance < 1:
            raise PslError(f"The tolerance {self.tolerance!r} is not between 0 and 1.", "Try 1e-4.")
        if not isinstance(self.max_iterations, int | np.integer) or not 0 < self.max_iterations < 2**53:
            raise PslError(f"The iteration limit {self.max_iterations!r} is not a whole number above 0.")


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
    if options.solver == "cvxpy":
        from psl.solving.exact import solve_exactly

        values, iterations, is_optimal = solve_exactly(program)
        tally = program.blank_tally()
        program.dissatisfactions(values, tally)
        status = OPTIMAL if is_optimal else ITERATION_LIMIT
        return Solution(
            np.where(tally.used, values, 0.0), np.zeros(program.dual_count), tally, status, iterations
        )

    values, duals, tally = (
        np.zeros(program.variable_count),
        np.zeros(program.dual_count),
        program.blank_tally(),
    )
    redone: Any = slice(None)
    if start is not None:
        for array, earlier in zip(
            (values, duals, *tally), (*start.solution[:2], *start.solution.tally), strict=True
        ):
            array[: len(earlier)] = earlier
        if start.touched is not None:
            redone, chosen = program.components_of(start.touched)
        for array in tally:
            array[redone] = 0
    chosen = program.alive if chosen is None else chosen

    presolved = presolve(program, chosen, pins, simplify)
    problem, order = presolved.problem, presolved.order
    is_stored = problem.origins >= 0
    origins, own_duals = problem.origins[is_stored], np.zeros(len(is_stored))
    own_duals[is_stored] = duals[origins]
    patience = min(_SPARE_WORK // max(program.entry_count, 1), _MOST_PATIENCE)
    limits = Limits(options.tolerance, patience, options.max_iterations)
    try:
        if options.scheduler is None:
            outcome = run_admm(problem, values[order], own_duals, limits, options.report)
        else:
            from psl.solving.cluster import run_admm_on_cluster

            outcome = run_admm_on_cluster(options.scheduler, problem, values[order], own_duals, limits)
    except Clash as clash:
        raise Clash(int(order[clash.variable])) from None

    values[redone] = presolved.expand(outcome.values)[redone]
    duals[origins] = outcome.duals[is_stored]
    program.dissatisfactions(values, tally, chosen)
    if len(outcome.unsolved) and tally.violations.max() > FEASIBILITY:
        from psl.solving.clashes import clashing_terms

        if len(clashing_terms(program, chosen, worst := int(tally.violations.argmax()), pins)):
            raise Clash(worst)
    return Solution(
        values, duals, tally, ITERATION_LIMIT if len(outcome.unsolved) else OPTIMAL, outcome.steps
    )
