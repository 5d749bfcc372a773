"""ADMM's state, and its passes over a run of variables or of terms."""

import math
from typing import NamedTuple

from psl.native import Floats, FloatTable, Indices, Singles, inner
from psl.solving.presolve_kernels import Problem
from psl.solving.program_kernels import HARD, SQUARED, TWO_SIDED, dissatisfaction

# Columns of `State.status`. NEXT_RHO is set by a restart, and ENDING to the last phase by a stop.
PHASE, STEPS, AGE, NEXT_TRIAL, NEXT_SCALING, RHO, NEXT_RHO, ENDING = range(8)
FIRST_RESIDUAL, LAST_RESIDUAL, FLOOR, LIGHTEST, WORST, ENERGY_ALLOWED, ERROR, STATUS_COLUMNS = range(8, 16)
# Columns of `State.sums`: what a trial step adds up, and then what it keeps the largest of.
ENERGY, LOWER_BOUND, PRICED_VIOLATION, MOVE_X, MOVE_Y, MOVE_BOTH, DRIFT_X, DRIFT_Y = range(8)
VIOLATION, FARTHEST, LAG, IMBALANCE = range(8, 12)
#: Wider than the sums, so that threads do not share a cache line.
SUM_COLUMNS = 16

#: The share of a sum of doubles that rounding may have lost.
ROUNDING = 2e-16

#: A variable and its coefficient, twice. Most terms have just two, and go twice as fast without loops.
Pair = tuple[int, float, int, float]


class State(NamedTuple):
    """Attributes:
    ahead: Each value, extrapolated for the terms' update.
    trial: Each value after a plain step. The solution is the last of these.
    masses: The sum of the penalties on each variable, before ρ.
    pulls: For each part of the terms, the force of their duals on each variable.
    piece: Where in its piecewise quadratic each variable was last.
    steps: Each dual's step size, before ρ.
    """

    values: Floats
    anchors: Floats
    ahead: Floats
    trial: Floats
    masses: Floats
    held_pulls: Floats
    piece: Indices
    duals: Floats
    dual_anchors: Floats
    steps: Singles
    pulls: FloatTable
    status: FloatTable
    sums: FloatTable


@inner
def lowest(problem: Problem, state: State, variable: int, pull: float, mass: float, centre: float) -> float:
    """The least x that minimises the variable's pieces + pull * x + mass * (x - centre)² / 2."""
    at, first, last = (
        int(state.piece[variable]),
        problem.piece_starts[variable],
        problem.piece_ends[variable] - 1,
    )
    pieces, knots, slope = problem.pieces, problem.knots, pull - mass * centre
    while at < last and pieces[at].real + slope + (pieces[at].imag + mass) * knots[at + 1] < 0:
        at += 1
    while at > first and pieces[at - 1].real + slope + (pieces[at - 1].imag + mass) * knots[at] >= 0:
        at -= 1
    state.piece[variable] = at
    free = -(pieces[at].real + slope) / max(pieces[at].imag + mass, 1e-200)
    return min(max(free, knots[at]), knots[at + 1] if at < last else problem.upper[variable])


@inner
def height(problem: Problem, at: int, value: float) -> float:
    """A variable's one-variable terms, at a value that lies in the piece `at`."""
    return problem.offsets[at] + value * (problem.pieces[at].real + value * problem.pieces[at].imag / 2)


@inner
def _taken_pull(state: State, variable: int, parts: int) -> float:
    pull = 0.0
    for part in range(parts):
        pull += state.pulls[part, variable]
        state.pulls[part, variable] = 0.0
    return pull


@inner
def _next_dual(dual: float, step: float, distance: float, weight: float, kind: int) -> float:
    dual += step * distance
    if kind & SQUARED:
        dual, weight = dual * weight / (weight + step / 2), math.inf
    return min(max(dual, -weight if kind & TWO_SIDED else 0.0), weight)


@inner
def distance_of(problem: Problem, term: int, values: Floats) -> float:
    distance = problem.constants[term]
    for at in range(problem.starts[term], problem.starts[term + 1]):
        distance += problem.coefficients[at] * values[problem.variables[at]]
    return distance


@inner
def push(problem: Problem, term: int, dual: float, pulls: Floats) -> None:
    for at in range(problem.starts[term], problem.starts[term + 1]):
        pulls[problem.variables[at]] += dual * problem.coefficients[at]


@inner
def _pair(problem: Problem, term: int) -> Pair:
    at = problem.starts[term]
    return (
        problem.variables[at],
        problem.coefficients[at],
        problem.variables[at + 1],
        problem.coefficients[at + 1],
    )


@inner
def _pair_sum(pair: Pair, values: Floats) -> float:
    return pair[1] * values[pair[0]] + pair[3] * values[pair[2]]


@inner
def _push_pair(pair: Pair, dual: float, pulls: Floats) -> None:
    pulls[pair[0]] += dual * pair[1]
    pulls[pair[2]] += dual * pair[3]


@inner
def try_variables(
    problem: Problem, state: State, rho: float, sums: Floats, low: int, high: int, parts: int
) -> None:
    energy = move = drift = farthest = 0.0
    for variable in range(low, high):
        old, mass = state.values[variable], state.masses[variable]
        state.held_pulls[variable] = _taken_pull(state, variable, parts)
        new = lowest(problem, state, variable, state.held_pulls[variable], rho * mass, old)
        state.trial[variable], state.ahead[variable] = new, 2 * new - old
        energy += height(problem, state.piece[variable], new)
        move += mass * (new - old) ** 2
        drift += mass * (new - state.anchors[variable]) ** 2
        farthest = max(farthest, abs(new - state.anchors[variable]))
    sums[ENERGY], sums[MOVE_X], sums[DRIFT_X], sums[FARTHEST] = energy, move, drift, farthest


@inner
def try_terms(
    problem: Problem, state: State, rho: float, sums: Floats, first: int, last: int, pulls: Floats
) -> None:
    """A term's lag is how far its values are from those at which it would exert its new dual.

    Small lags add up along a chain. That shows as a dual that keeps going one way, so its way counts too.
    """
    energy = bound = violation = priced = move = both = drift = lag = 0.0
    for term in range(first, last):
        kind, weight, step, old = (
            problem.kinds[term],
            problem.weights[term],
            state.steps[term],
            state.duals[term],
        )
        if problem.starts[term + 1] - problem.starts[term] == 2:
            pair, constant = _pair(problem, term), problem.constants[term]
            distance, ahead = constant + _pair_sum(pair, state.trial), constant + _pair_sum(pair, state.ahead)
            new = _next_dual(old, rho * step, ahead, weight, kind)
            _push_pair(pair, new, pulls)
            largest = max(abs(pair[1]), abs(pair[3]))
        else:
            distance, ahead = distance_of(problem, term, state.trial), distance_of(problem, term, state.ahead)
            new = _next_dual(old, rho * step, ahead, weight, kind)
            largest = 0.0
            for at in range(problem.starts[term], problem.starts[term + 1]):
                pulls[problem.variables[at]] += new * problem.coefficients[at]
                largest = max(largest, abs(problem.coefficients[at]))
        amount, per_step = dissatisfaction(distance, kind), 1 / step
        if kind & HARD:
            violation, priced = max(violation, amount), priced + abs(new) * amount
        else:
            energy += weight * amount
        bound += new * (problem.constants[term] - (new / (4 * weight) if kind & SQUARED else 0.0))
        move += (new - old) ** 2 * per_step
        both += (new - old) * (ahead - distance)
        drift += (new - state.dual_anchors[term]) ** 2 * per_step
        behind = abs((new - old) * per_step / rho - (ahead - distance))
        behind = max(behind, abs(new - state.dual_anchors[term]) * per_step / (4 * rho))
        if behind > lag * largest:
            lag = behind / largest
    sums[ENERGY] += energy
    sums[LOWER_BOUND], sums[VIOLATION], sums[PRICED_VIOLATION] = bound, violation, priced
    sums[MOVE_Y], sums[MOVE_BOTH], sums[DRIFT_Y], sums[LAG] = move, both, drift, lag


@inner
def bound_optimum(
    problem: Problem, state: State, lightest: float, sums: Floats, low: int, high: int, parts: int
) -> None:
    """A variable's imbalance is how far the forces left on it would move it against the lightest rule."""
    bound = imbalance = 0.0
    for variable in range(low, high):
        pull, trial = _taken_pull(state, variable, parts), state.trial[variable]
        moved = abs(lowest(problem, state, variable, pull, lightest, trial) - trial)
        imbalance = max(imbalance, moved + ROUNDING * problem.stiffness[variable] / lightest)
        value = lowest(problem, state, variable, pull, 0.0, 0.0)
        bound += height(problem, state.piece[variable], value) + pull * value
        state.pulls[0, variable] = state.held_pulls[variable]
    sums[LOWER_BOUND] += bound
    sums[IMBALANCE] = imbalance


@inner
def _blend(status: Floats) -> tuple[float, float]:
    """The weights of the new point and the old one in a step; the anchor has the rest."""
    if status[NEXT_RHO] > 0:
        return 1.0, 0.0
    kept = (status[AGE] + 1) / (status[AGE] + 2)
    return 2 * kept, -kept


@inner
def move_variables(problem: Problem, state: State, status: Floats, low: int, high: int, parts: int) -> None:
    (of_new, of_old), rho = _blend(status), status[RHO]
    for variable in range(low, high):
        old, pull = state.values[variable], _taken_pull(state, variable, parts)
        new = lowest(problem, state, variable, pull, rho * state.masses[variable], old)
        state.ahead[variable] = 2 * new - old
        state.values[variable] = of_new * new + of_old * old + (1 - of_new - of_old) * state.anchors[variable]
        if of_old == 0:
            state.anchors[variable] = new


@inner
def _moved_dual(
    problem: Problem, state: State, term: int, kind: int, distance: float, pace: tuple[float, float, float]
) -> float:
    (of_new, of_old, rho), old = pace, state.duals[term]
    new = _next_dual(old, rho * state.steps[term], distance, problem.weights[term], kind)
    state.duals[term] = dual = of_new * new + (
        of_old * old + (1 - of_new - of_old) * state.dual_anchors[term]
    )
    return dual


@inner
def _move_pairs(
    problem: Problem,
    state: State,
    term: int,
    last: int,
    kind: int,
    pace: tuple[float, float, float],
    pulls: Floats,
) -> int:
    """Move a run of two-variable terms of one kind, and return the term after it."""
    while (
        term < last and problem.kinds[term] == kind and problem.starts[term + 1] - problem.starts[term] == 2
    ):
        pair = _pair(problem, term)
        distance = problem.constants[term] + _pair_sum(pair, state.ahead)
        _push_pair(pair, _moved_dual(problem, state, term, kind, distance, pace), pulls)
        term += 1
    return term


@inner
def move_terms(problem: Problem, state: State, status: Floats, first: int, last: int, pulls: Floats) -> None:
    (of_new, of_old), term = _blend(status), first
    pace = of_new, of_old, status[RHO]
    while term < last:
        kind, is_pair = problem.kinds[term], problem.starts[term + 1] - problem.starts[term] == 2
        # With the kind a constant, each of the two commonest gets a loop without branches.
        if is_pair and kind == 0:
            term = _move_pairs(problem, state, term, last, 0, pace, pulls)
        elif is_pair and kind == SQUARED:
            term = _move_pairs(problem, state, term, last, SQUARED, pace, pulls)
        else:
            distance = distance_of(problem, term, state.ahead)
            push(problem, term, _moved_dual(problem, state, term, kind, distance, pace), pulls)
            term += 1
    for term in range(first, last if of_old == 0 else first):
        state.dual_anchors[term] = state.duals[term]
