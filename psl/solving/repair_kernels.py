"""Make a nearly feasible point feasible.

ADMM gets the energy right long before it meets the hard terms to five places. Projecting onto those
terms alone is far cheaper than the steps that this would take.
"""

from psl.native import Floats, inner
from psl.solving.presolve_kernels import FEASIBILITY, Problem
from psl.solving.program_kernels import HARD, TWO_SIDED, dissatisfaction
from psl.solving.step_kernels import State, distance_of, height

_MOST_SWEEPS = 30
#: How readily a variable leaves a bound, where one half-way between its bounds has 0.25.
_AT_BOUND = 1e-3


@inner
def _give(problem: Problem, variable: int, value: float, goes_down: bool) -> float:
    """Variables between their bounds move most, as those on one are held there by a force."""
    below, above = value - problem.knots[problem.piece_starts[variable]], problem.upper[variable] - value
    return below * above + _AT_BOUND if (below if goes_down else above) > 0 else 0.0


@inner
def _project(problem: Problem, term: int, distance: float, values: Floats) -> None:
    total = 1e-200
    for at in range(problem.starts[term], problem.starts[term + 1]):
        variable, scale = problem.variables[at], problem.coefficients[at]
        total += scale * scale * _give(problem, variable, values[variable], scale * distance > 0)
    for at in range(problem.starts[term], problem.starts[term + 1]):
        variable, scale = problem.variables[at], problem.coefficients[at]
        give = _give(problem, variable, values[variable], scale * distance > 0)
        moved = values[variable] - distance * scale * give / total
        values[variable] = min(
            max(moved, problem.knots[problem.piece_starts[variable]]), problem.upper[variable]
        )


@inner
def repair(
    problem: Problem, state: State, most_energy: float, low: int, high: int, first: int, last: int
) -> bool:
    """Replace the trial by a feasible point near it, if one is found with no more than this energy."""
    values = state.ahead
    for variable in range(low, high):
        values[variable] = state.trial[variable]
    is_feasible, sweeps = False, 0
    while not is_feasible:
        if sweeps == _MOST_SWEEPS:
            return False
        is_feasible, sweeps = True, sweeps + 1
        for term in range(first, last):
            if problem.kinds[term] & HARD:
                distance = distance_of(problem, term, values)
                if dissatisfaction(distance, problem.kinds[term] & TWO_SIDED) > FEASIBILITY / 2:
                    _project(problem, term, distance, values)
                    is_feasible = False

    energy = 0.0
    for term in range(first, last):
        if not problem.kinds[term] & HARD:
            energy += problem.weights[term] * dissatisfaction(
                distance_of(problem, term, values), problem.kinds[term]
            )
    for variable in range(low, high):
        at = int(problem.piece_starts[variable])
        while at + 1 < problem.piece_ends[variable] and problem.knots[at + 1] < values[variable]:
            at += 1
        energy += height(problem, at, values[variable])
    for variable in range(low, high if energy <= most_energy else low):
        state.trial[variable] = values[variable]
    return energy <= most_energy
