"""ADMM's steps, as passes over a span's variables or terms."""

from typing import NamedTuple

from psl.native import Floats, inner
from psl.solving.problem_kernels import (
    CONSTANT,
    HEAD,
    KIND,
    LEAST_DUAL,
    LENGTH,
    MOST_DUAL,
    OWNS_CONSTANT,
    SOFTNESS,
    WEIGHT,
    Problem,
    Span,
    height,
)
from psl.solving.program_kernels import HARD, dissatisfaction
from psl.solving.state_kernels import (
    AGE,
    DRIFT_X,
    DRIFT_Y,
    ENERGY,
    FARTHEST,
    IMBALANCE,
    LAG,
    LIGHTEST,
    LOWER_BOUND,
    MOVE_BOTH,
    MOVE_X,
    MOVE_Y,
    MOVED,
    NEXT_RHO,
    PHASE,
    PRICED_VIOLATION,
    RESUME,
    RHO,
    VIOLATION,
    State,
    taken_pull,
)

#: The share of a sum of doubles that rounding may have lost.
ROUNDING = 2e-16


class Pace(NamedTuple):
    """The weights of the new point and the old one in a step; the anchor has the rest."""

    of_new: float
    of_old: float
    rho: float


@inner
def lowest(problem: Problem, state: State, variable: int, pull: float, mass: float, centre: float) -> float:
    """The least x that minimises the variable's pieces + pull * x + mass * (x - centre)² / 2."""
    at, first, last = (
        int(state.piece[variable]),
        problem.piece_starts[variable],
        problem.piece_ends[variable] - 1,
    )
    pieces, knots, slope, was_at = problem.pieces, problem.knots, pull - mass * centre, at
    while at < last and pieces[at].real + slope + (pieces[at].imag + mass) * knots[at + 1] < 0:
        at += 1
    while at > first and pieces[at - 1].real + slope + (pieces[at - 1].imag + mass) * knots[at] >= 0:
        at -= 1
    if at != was_at:  # A page that is not written to need not go back to disk.
        state.piece[variable] = at
    free = -(pieces[at].real + slope) / max(pieces[at].imag + mass, 1e-200)
    return min(max(free, knots[at]), knots[at + 1] if at < last else problem.upper[variable])


@inner
def _next_dual(dual: float, step: float, distance: float, limits: tuple[float, float, float]) -> float:
    softness, least, most = limits
    return min(max((dual + step * distance) / (1 + step * softness), least), most)


@inner
def _limits(shapes: Floats, shape: int) -> tuple[float, float, float]:
    return shapes[shape + SOFTNESS], shapes[shape + LEAST_DUAL], shapes[shape + MOST_DUAL]


@inner
def try_variables(problem: Problem, state: State, rho: float, sums: Floats, span: Span) -> None:
    energy = move = drift = moved = farthest = 0.0
    for variable in range(span.low, span.high):
        old, mass = state.values[variable], state.masses[variable]
        state.held_pulls[variable] = taken_pull(state.pulls, variable)
        new = lowest(problem, state, variable, state.held_pulls[variable], rho * mass, old)
        state.trial[variable], state.ahead[variable] = new, 2 * new - old
        energy += height(problem, state.piece[variable], new)
        away = 0.0 if problem.is_copy[variable] else (new - state.anchors[variable]) ** 2
        move += 0.0 if problem.is_copy[variable] else mass * (new - old) ** 2
        drift, moved, farthest = drift + mass * away, moved + away, max(farthest, away)
    sums[ENERGY], sums[MOVE_X], sums[DRIFT_X], sums[MOVED] = energy, move, drift, moved
    sums[FARTHEST] = farthest**0.5


@inner
def try_terms(problem: Problem, state: State, rho: float, sums: Floats, span: Span, pulls: Floats) -> None:
    """A term's lag is how far its values are from those at which it would exert its new dual.

    Small lags add up along a chain. That shows as a dual that keeps going one way, so its way counts too.
    """
    shapes, variables, start, owned, per_rho = (
        problem.shapes,
        problem.variables,
        span.entry,
        span.owned,
        1 / rho,
    )
    energy = bound = violation = priced = move = both = drift = lag = 0.0
    for term in range(span.first, span.last):
        shape = int(problem.shape_of[term])
        length, kind = int(shapes[shape + LENGTH]), int(shapes[shape + KIND])
        constant = shapes[shape + CONSTANT]
        if shapes[shape + OWNS_CONSTANT]:
            constant, owned = problem.constants[owned], owned + 1
        distance, ahead, largest = constant, constant, 0.0
        for at in range(length):
            distance += shapes[shape + HEAD + at] * state.trial[variables[start + at]]
            ahead += shapes[shape + HEAD + at] * state.ahead[variables[start + at]]
            largest = max(largest, abs(shapes[shape + HEAD + at]))
        anchor, step = state.dual_anchors[term], float(state.steps[term])
        old = anchor + state.drifts[term]
        new = _next_dual(old, rho * step, ahead, _limits(shapes, shape))
        for at in range(length):
            pulls[variables[start + at]] += new * shapes[shape + HEAD + at]
        start += length

        amount, per_step = dissatisfaction(distance, kind), 1 / step
        if kind & HARD:
            violation, priced = max(violation, amount), priced + abs(new) * amount
        else:
            energy += shapes[shape + WEIGHT] * amount
        bound += new * (constant - new * shapes[shape + SOFTNESS] / 2)
        move += (new - old) ** 2 * per_step
        both += (new - old) * (ahead - distance)
        drift += (new - anchor) ** 2 * per_step
        behind = abs((new - old) * per_step * per_rho - (ahead - distance))
        behind = max(behind, abs(new - anchor) * per_step * per_rho / 4)
        if behind > lag * largest:
            lag = behind / largest
    sums[ENERGY] += energy
    sums[LOWER_BOUND], sums[VIOLATION], sums[PRICED_VIOLATION] = bound, violation, priced
    sums[MOVE_Y], sums[MOVE_BOTH], sums[DRIFT_Y], sums[LAG] = move, both, drift, lag


@inner
def bound_optimum(problem: Problem, state: State, status: Floats, sums: Floats, span: Span) -> None:
    """A variable's imbalance is how far the forces left on it would move it against the lightest rule."""
    bound, imbalance, lightest = 0.0, 0.0, status[LIGHTEST]
    for variable in range(span.low, span.high):
        pull, trial = taken_pull(state.pulls, variable), state.trial[variable]
        moved = abs(lowest(problem, state, variable, pull, lightest, trial) - trial)
        imbalance = max(imbalance, moved + ROUNDING * problem.stiffness[variable] / lightest)
        value = lowest(problem, state, variable, pull, 0.0, 0.0)
        if not problem.is_copy[variable]:
            bound += height(problem, state.piece[variable], value) + pull * value
    sums[LOWER_BOUND] += bound
    sums[IMBALANCE] = imbalance


@inner
def _pace(status: Floats) -> Pace:
    if status[NEXT_RHO] > 0:
        return Pace(1.0, 0.0, status[RHO])
    kept = (status[AGE] + 1) / (status[AGE] + 2)
    return Pace(2 * kept, -kept, status[RHO])


@inner
def move_variables(problem: Problem, state: State, status: Floats, span: Span) -> None:
    (of_new, of_old, rho), resumes = _pace(status), status[PHASE] == RESUME
    for variable in range(span.low, span.high):
        old = state.values[variable]
        pull = state.held_pulls[variable] if resumes else taken_pull(state.pulls, variable)
        new = lowest(problem, state, variable, pull, rho * state.masses[variable], old)
        state.ahead[variable] = 2 * new - old
        state.values[variable] = of_new * new + of_old * old + (1 - of_new - of_old) * state.anchors[variable]
        if of_old == 0:
            state.anchors[variable] = new


@inner
def _moved_dual(
    state: State, term: int, distance: float, limits: tuple[float, float, float], pace: Pace
) -> float:
    anchor, drift = state.dual_anchors[term], float(state.drifts[term])
    new = _next_dual(anchor + drift, pace.rho * state.steps[term], distance, limits)
    if pace.of_old == 0:
        state.dual_anchors[term], state.drifts[term] = new, 0.0
        return new
    state.drifts[term] = pace.of_new * (new - anchor) + pace.of_old * drift
    return anchor + state.drifts[term]


@inner
def move_terms(problem: Problem, state: State, status: Floats, span: Span, pulls: Floats) -> None:
    """Runs of two-variable and three-variable terms of one shape, the commonest, get loops of their own."""
    shapes, shape_of, variables, ahead = problem.shapes, problem.shape_of, problem.variables, state.ahead
    term, start, owned, pace = span.first, span.entry, span.owned, _pace(status)
    while term < span.last:
        shape = int(shape_of[term])
        length, owns = int(shapes[shape + LENGTH]), int(shapes[shape + OWNS_CONSTANT])
        limits, constant = _limits(shapes, shape), shapes[shape + CONSTANT]
        if length == 2:
            a, b = shapes[shape + HEAD], shapes[shape + HEAD + 1]
            while term < span.last and shape_of[term] == shape:
                x, y = variables[start], variables[start + 1]
                distance = (problem.constants[owned] if owns else constant) + a * ahead[x] + b * ahead[y]
                dual = _moved_dual(state, term, distance, limits, pace)
                pulls[x] += dual * a
                pulls[y] += dual * b
                term, start, owned = term + 1, start + 2, owned + owns
        elif length == 3:
            a, b, c = shapes[shape + HEAD], shapes[shape + HEAD + 1], shapes[shape + HEAD + 2]
            while term < span.last and shape_of[term] == shape:
                x, y, z = variables[start], variables[start + 1], variables[start + 2]
                distance = (problem.constants[owned] if owns else constant) + a * ahead[x] + b * ahead[y]
                dual = _moved_dual(state, term, distance + c * ahead[z], limits, pace)
                pulls[x] += dual * a
                pulls[y] += dual * b
                pulls[z] += dual * c
                term, start, owned = term + 1, start + 3, owned + owns
        else:
            distance = problem.constants[owned] if owns else constant
            for at in range(length):
                distance += shapes[shape + HEAD + at] * ahead[variables[start + at]]
            dual = _moved_dual(state, term, distance, limits, pace)
            for at in range(length):
                pulls[variables[start + at]] += dual * shapes[shape + HEAD + at]
            term, start, owned = term + 1, start + length, owned + owns
