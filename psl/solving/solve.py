"""Solve a ground program, from nothing or from the solution of a program that it was made from."""

from dataclasses import dataclass
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from psl import memory
from psl.errors import PslError, needing
from psl.native import Flags, Floats
from psl.progress import Report, silent
from psl.solving.admm import Admm, Outcome
from psl.solving.admm_kernels import Limits
from psl.solving.presolve import NOTHING, Clash, Presolved, presolve
from psl.solving.problem_kernels import FEASIBILITY
from psl.solving.program import Point, Program, blank_tally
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
    nearness: How near the optimum the values must be, if not ten times the tolerance.
    """

    solver: str = "admm"
    tolerance: float = 1e-4
    max_iterations: int | None = None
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

    def can_finish(self, terms: int) -> bool:
        """Whether the interior-point method takes over so many terms, where ADMM stops short."""
        return not self.max_iterations and terms <= _MOST_TERMS_TO_FINISH

    def limits(self, terms: int, entries: int) -> Limits:
        """For a program of this size."""
        patience = min(_SPARE_WORK // max(entries, 1), _MOST_PATIENCE)
        most_steps = _MOST_STEPS * (_MORE_STEPS if terms > _MOST_TERMS_TO_FINISH else 1)
        return Limits(self.tolerance, self.accuracy, patience, self.max_iterations or most_steps)


class Solution(NamedTuple):
    """Attributes:
    duals: Empty if the program is not held, as only a later solve would use them.
    error: An estimate of the most that a value is off.
    gap: How much less energy other whole values could have.
    term_counts: Each rule's, if workers grounded them.
    """

    values: Floats
    duals: Floats
    tally: Tally
    status: str
    iterations: int
    error: float
    gap: float = 0.0
    term_counts: Any = None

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
    given, program, first_steps, kept_error = program, narrowed(program), 0, 0.0
    keeps_duals = program.is_held or not simplify
    begun, tally = None, None
    redone: Any = slice(None)
    if options.solver == "cvxpy":
        with needing("This solver"):
            from psl.solving.exact import solve_exactly

        # Its own stop is relative to the whole energy, so its answer too must pass ours.
        begun, first_steps = solve_exactly(program)
    elif start is not None:
        begun = Point(memory.zeros(program.variable_count), memory.zeros(program.dual_count))
        tally, earlier = blank_tally(program.variable_count), (*start.solution[:2], *start.solution.tally)
        for array, known in zip((*begun, *tally), earlier, strict=True):
            array[: len(known)] = known
        if start.touched is not None:
            (redone, chosen), kept_error = given.components_of(start.touched), start.solution.error
        for array in tally:
            array[redone] = 0
    chosen = program.alive if chosen is None else chosen

    presolved = presolve(program, chosen, pins, simplify, keeps_duals)
    program.forget_indexes()
    own, (steps, unsolved, error) = _run(presolved, begun, options, program.entry_count)
    values, unsolved = presolved.values(own.values), presolved.variables_at(unsolved)
    presolved = presolved._replace(problem=NOTHING)
    # After a whole solve, no dual stays of a term that presolve took away.
    duals = memory.zeros(program.dual_count * keeps_duals)
    if begun is not None and not isinstance(redone, slice):
        values, duals = np.where(redone, values, begun.values), begun.duals
    presolved.carry_duals(own.duals, duals)
    del presolved, own

    if len(unsolved) and options.max_iterations:
        error = np.inf
    elif len(unsolved):
        error = max(error, _finish(program, chosen, pins, unsolved, Point(values, duals), options))
    tally = tally or blank_tally(program.variable_count)
    is_optimal = error <= options.accuracy
    values += 0.0  # A zero has no sign.
    given.dissatisfactions(values, tally, chosen)
    # In a larger program this search would take far longer than the solve that was cut short.
    is_doubtful = not is_optimal and len(chosen) <= _MOST_TERMS_TO_FINISH
    if is_doubtful and tally.violations.max(initial=0.0) > FEASIBILITY:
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
    if not options.can_finish(int(np.count_nonzero(chosen))):
        return np.inf
    from psl.solving.interior import interior_point

    terms = program.reduced(chosen, pins)
    values, duals, error = interior_point(terms, min(options.accuracy, 1e-3), options.report)
    if error <= options.accuracy:
        is_stored = (terms.kinds & SQUARED == 0) & (len(point.duals) > 0)
        point.values[terms.variables] = values
        point.duals[program.dual_places(terms.numbers[is_stored])] = duals[is_stored]
    return error


def _run(presolved: Presolved, begun: Point | None, options: Options, entries: int) -> tuple[Point, Outcome]:
    """The problem's own values and duals. The rest of ADMM's state ends with this call."""
    admm = Admm(presolved, options.limits(len(presolved.problem.shape_of), entries))
    if begun is not None:
        presolved.carry_in(*begun, admm.state.values, admm.state.dual_anchors)
    admm.run(options.report)
    return Point(admm.state.trial, admm.state.dual_anchors), admm.outcome()
