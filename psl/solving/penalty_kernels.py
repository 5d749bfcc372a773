"""Where ADMM's duals start, and how strongly each term is tied to the consensus."""

import math

from psl.native import Floats, inner
from psl.solving.presolve_kernels import Problem
from psl.solving.program_kernels import HARD, SQUARED, TWO_SIDED
from psl.solving.step_kernels import (
    FIRST_RESIDUAL,
    FLOOR,
    LIGHTEST,
    NEXT_SCALING,
    RHO,
    STEPS,
    State,
    distance_of,
    push,
)

_FIRST_RHO = 0.5
#: Most components are solved well before this step, and rescaling would only slow them.
_FIRST_RESCALING = 500
_FORCE_CAP = 10.0
_SHARE_SEEN = 0.3


@inner
def begin_duals(problem: Problem, state: State, low: int, high: int, first: int, last: int) -> None:
    """A squared term's dual follows from the values. The others' are given."""
    for variable in range(low, high):
        state.piece[variable], state.anchors[variable] = (
            problem.piece_starts[variable],
            state.values[variable],
        )
    for term in range(first, last):
        if problem.kinds[term] & SQUARED:
            distance = distance_of(problem, term, state.values)
            pressing = distance if problem.kinds[term] & TWO_SIDED else max(distance, 0.0)
            state.duals[term] = 2 * problem.weights[term] * pressing
        state.dual_anchors[term] = state.duals[term]
        push(problem, term, state.duals[term], state.pulls[0])


@inner
def scale_penalties(
    problem: Problem, state: State, status: Floats, low: int, high: int, first: int, last: int
) -> None:
    """Set each term's penalty by its weight, and a hard term's by the weights around it.

    A heavy term that exerts little force would then hold back the light ones beside it. So when a
    component is slow, penalties are set again, and move half-way to a cap of a few times the forces seen.
    """
    around, forces, is_again = state.held_pulls, state.ahead, status[STEPS] > 0
    lightest, total = math.inf, 0.0
    for variable in range(low, high):
        stiffness, forces[variable] = problem.stiffness[variable], 0.0
        state.masses[variable], around[variable], total = 0.0, stiffness, total + stiffness
        lightest = min(lightest, stiffness if stiffness > 0 else math.inf)
    for term in range(first, last if is_again else first):
        for at in range(problem.starts[term], problem.starts[term + 1]):
            force = abs(state.duals[term] * problem.coefficients[at])
            forces[problem.variables[at]] = max(forces[problem.variables[at]], force)
    for hard in (0, HARD):
        for term in range(first, last):
            kind, weight = problem.kinds[term], problem.weights[term]
            if kind & HARD != hard:
                continue
            size = beside = seen = 0.0
            for at in range(problem.starts[term], problem.starts[term + 1]):
                size += abs(problem.coefficients[at])
                beside += around[problem.variables[at]]
                seen += forces[problem.variables[at]]
            if hard:
                scale = (beside if beside > 0 else lightest if total > 0 else 1.0) / size
            else:
                scale = weight * size if kind & SQUARED else weight
                lightest, total = min(lightest, scale * size), total + scale * size
            if is_again:
                cap = (
                    _FORCE_CAP * (abs(state.duals[term]) + _SHARE_SEEN * seen / size)
                    + status[LIGHTEST] / size
                )
                scale = math.sqrt((cap if hard else min(scale, cap)) * state.steps[term] * size)
            state.steps[term] = min(max(scale / size, 1e-37), 1e37)
            for at in range(problem.starts[term], problem.starts[term + 1]):
                mass = state.steps[term] * size * abs(problem.coefficients[at])
                state.masses[problem.variables[at]] += mass
                around[problem.variables[at]] += 0.0 if hard else mass
    # An optimum near 0 is judged against this, as no relative gap can be reached there.
    status[FLOOR] = max(1e-4 * lightest, 1e-9 * total) if total > 0 else 1.0
    status[LIGHTEST], status[FIRST_RESIDUAL] = lightest if total > 0 else 1.0, math.inf
    if not is_again:
        status[RHO] = _FIRST_RHO
    status[NEXT_SCALING] = max(_FIRST_RESCALING, 2 * status[STEPS])
