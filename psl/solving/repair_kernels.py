"""Make a nearly feasible point feasible.

ADMM gets the energy right long before it meets the hard terms to five places. Projecting onto those
terms alone is far cheaper than the steps that this would take.
"""

from psl.native import Floats, inner
from psl.solving.problem_kernels import (
    FEASIBILITY,
    KIND,
    WEIGHT,
    Problem,
    Span,
    Term,
    before,
    coefficient,
    distance_of,
    following,
    height,
)
from psl.solving.program_kernels import HARD, TWO_SIDED, dissatisfaction
from psl.solving.state_kernels import State

_MOST_SWEEPS = 30
#: How readily a variable leaves a bound, where one half-way between its bounds has 0.25.
_AT_BOUND = 1e-3


@inner
def _project(problem: Problem, term: Term, distance: float, values: Floats) -> None:
    """Variables between their bounds move most, as those on one are held there by a force."""
    total = 1e-200
    for moves in range(2):
        for at in range(term.start, term.end):
            variable, scale = problem.variables[at], coefficient(problem.shapes, term, at)
            lower, upper = problem.knots[problem.piece_starts[variable]], problem.upper[variable]
            below, above = values[variable] - lower, upper - values[variable]
            give = below * above + _AT_BOUND if (below if scale * distance > 0 else above) > 0 else 0.0
            if moves:
                values[variable] = min(max(values[variable] - distance * scale * give / total, lower), upper)
            else:
                total += scale * scale * give


@inner
def repair(problem: Problem, state: State, most_energy: float, span: Span) -> bool:
    """Replace the trial by a feasible point near it, if one is found with no more than this energy."""
    values, shapes = state.ahead, problem.shapes
    for variable in range(span.low, span.high):
        values[variable] = state.trial[variable]
    # After the first sweep, the others go only from the first hard term to the last.
    first, last, start, is_feasible, sweeps = span.first, span.last, before(span), False, 0
    while not is_feasible:
        if sweeps == _MOST_SWEEPS:
            return False
        is_feasible, sweeps, term, hard_end = True, sweeps + 1, start, 0
        for number in range(first, last):
            term = following(problem, term, number)
            kind = int(shapes[term.shape + KIND])
            if kind & HARD:
                distance, hard_end = distance_of(problem, term, values), number + 1
                if dissatisfaction(distance, kind & TWO_SIDED) > FEASIBILITY / 2:
                    _project(problem, term, distance, values)
                    is_feasible = False
            elif hard_end == 0:
                first, start = number + 1, term
        last = hard_end

    energy, term = 0.0, before(span)
    for number in range(span.first, span.last):
        term = following(problem, term, number)
        kind = int(shapes[term.shape + KIND])
        if not kind & HARD:
            energy += shapes[term.shape + WEIGHT] * dissatisfaction(distance_of(problem, term, values), kind)
    for variable in range(span.low, span.high):
        at = int(problem.piece_starts[variable])
        while at + 1 < problem.piece_ends[variable] and problem.knots[at + 1] < values[variable]:
            at += 1
        energy += height(problem, at, values[variable])
    for variable in range(span.low, span.high if energy <= most_energy else span.low):
        state.trial[variable] = values[variable]
    return energy <= most_energy
