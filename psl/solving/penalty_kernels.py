"""Where ADMM's duals start, and how strongly each term is tied to the consensus."""

import math

from psl.native import Floats, inner
from psl.solving.presolve_kernels import Problem
from psl.solving.program_kernels import HARD, SQUARED, TWO_SIDED
from psl.solving.step_kernels import FLOOR, LIGHTEST, RHO, State, distance_of, push

_FIRST_RHO = 0.5
#: How much of the mean move is added to each term's own, so that small moves do not steer its penalty.
_SHARE_OF_MEAN = 0.3
#: A penalty's cap, as a multiple of the change in its dual and this share of the changes beside it.
_FORCE_CAP, _SHARE_SEEN = 30.0, 0.3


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
def _set_penalty(problem: Problem, state: State, term: int, step: float, size: float) -> None:
    state.steps[term] = min(max(step, 1e-37), 1e37)
    for at in range(problem.starts[term], problem.starts[term + 1]):
        state.masses[problem.variables[at]] += state.steps[term] * size * abs(problem.coefficients[at])


@inner
def begin_penalties(
    problem: Problem, state: State, status: Floats, low: int, high: int, first: int, last: int
) -> None:
    """Set each term's penalty by its weight, and a hard term's by the weights around it."""
    around, lightest, total = state.held_pulls, math.inf, 0.0
    for variable in range(low, high):
        state.masses[variable], total = 0.0, total + problem.stiffness[variable]
        lightest = min(lightest, problem.lightest[variable])
    for hard in (0, HARD):
        for variable in range(low, high):
            around[variable] = problem.stiffness[variable] + state.masses[variable]
        for term in range(first, last):
            kind, weight = problem.kinds[term], problem.weights[term]
            if kind & HARD != hard:
                continue
            size = beside = 0.0
            for at in range(problem.starts[term], problem.starts[term + 1]):
                size += abs(problem.coefficients[at])
                beside += around[problem.variables[at]]
            if hard:
                scale = (beside if beside > 0 else lightest if total > 0 else 1.0) / size
            else:
                scale = weight * size if kind & SQUARED else weight
                length = problem.starts[term + 1] - problem.starts[term]
                lightest, total = min(lightest, scale * size / length), total + scale * size
            _set_penalty(problem, state, term, scale / size, size)
    # An optimum near 0 is judged against this, as no relative gap can be reached there.
    status[FLOOR] = max(1e-4 * lightest, 1e-9 * total) if total > 0 else 1.0
    status[LIGHTEST], status[RHO] = lightest if total > 0 else 1.0, _FIRST_RHO


@inner
def retune_penalties(
    problem: Problem, state: State, status: Floats, low: int, high: int, first: int, last: int
) -> None:
    """Move each penalty towards the ratio of how far its dual and its values went since the last restart.

    Weights say little about this. A heavy term that is slack, or whose dual has settled, would hold back
    the light ones beside it, so a penalty is also capped by the changes of force around it.
    """
    moves, forces, lightest = state.ahead, state.held_pulls, status[LIGHTEST]
    mean, farthest = 1e-26, 1e-18
    for variable in range(low, high):
        moves[variable] = (state.trial[variable] - state.anchors[variable]) ** 2
        mean, farthest = mean + moves[variable] / (high - low), max(farthest, moves[variable])
        forces[variable] = state.masses[variable] = 0.0
    for term in range(first, last):
        change = abs(state.duals[term] - state.dual_anchors[term])
        for at in range(problem.starts[term], problem.starts[term + 1] if change > 0 else 0):
            force = change * abs(problem.coefficients[at])
            forces[problem.variables[at]] = max(forces[problem.variables[at]], force)
    per_move = _FORCE_CAP / math.sqrt(farthest)
    for term in range(first, last):
        size = moved = seen = 0.0
        for at in range(problem.starts[term], problem.starts[term + 1]):
            size += abs(problem.coefficients[at])
            moved += abs(problem.coefficients[at]) * moves[problem.variables[at]]
            seen += forces[problem.variables[at]]
        step, change = float(state.steps[term]), abs(state.duals[term] - state.dual_anchors[term])
        usual, light = _SHARE_OF_MEAN * mean * size**2, lightest / size**2
        ratio = ((change / (status[RHO] * step)) ** 2 + usual) / (size * moved + usual)
        step = max(step * math.sqrt(math.sqrt(min(max(ratio, 1e-4), 1e4))), light / 100)
        cap = per_move * (change + _SHARE_SEEN * seen / size) / size + light
        _set_penalty(problem, state, term, math.sqrt(step * min(step, cap)), size)
