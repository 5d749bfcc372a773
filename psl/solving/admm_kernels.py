"""Consensus ADMM, one connected component at a time.

A term's local copy only ever moves along its coefficients, so one number, its dual, stands for both
the copy and its multipliers. Steps are reflected and pulled towards an anchor that is reset now and
then (restarted Halpern iteration; Lu and Yang, 2024), and each reset retunes the penalty ρ. Every few
steps a trial step gives an energy and a lower bound on the optimum, and their gap decides when to stop.

A component is a state machine of phases, so that threads can share each phase of a large one.
"""

import math
from typing import NamedTuple

from psl.native import Floats, FloatTable, Indices, Singles, inner, kernel
from psl.solving.presolve_kernels import FEASIBILITY, Problem
from psl.solving.program_kernels import HARD, SQUARED, TWO_SIDED, dissatisfaction

PREPARE, TRY_VARIABLES, TRY_TERMS, BOUND, MOVE_VARIABLES, MOVE_TERMS, SOLVED, EXHAUSTED = range(8)
# Columns of `State.status`. NEXT_RHO is set by a restart, and ENDING to the last phase by a stop.
PHASE, STEPS, AGE, NEXT_TRIAL, RHO, NEXT_RHO, ENDING, FIRST_RESIDUAL, LAST_RESIDUAL, FLOOR, WORST = range(11)
# Columns of `State.sums`: what a trial step adds up.
ENERGY, LOWER_BOUND, VIOLATION, PRICED_VIOLATION, MOVE_X, MOVE_Y, MOVE_BOTH, DRIFT_X, DRIFT_Y = range(9)

STATUS_COLUMNS = 11
#: Wider than the sums, so that threads do not share a cache line.
SUM_COLUMNS = 16
#: The gap at which doubles have no more to give.
_EXACT = 1e-14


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


class Limits(NamedTuple):
    """Attributes:
    tolerance: The relative gap that must be reached.
    patience: Steps for which a component goes on towards an exact answer after that.
    """

    tolerance: float
    patience: int
    most_steps: int


@inner
def _lowest(problem: Problem, state: State, variable: int, pull: float, mass: float, centre: float) -> float:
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
def _height(problem: Problem, state: State, variable: int, value: float) -> float:
    """The variable's pieces at the value that `_lowest` has just given."""
    at = state.piece[variable]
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
def _distance(problem: Problem, term: int, values: Floats) -> float:
    distance = problem.constants[term]
    for at in range(problem.starts[term], problem.starts[term + 1]):
        distance += problem.coefficients[at] * values[problem.variables[at]]
    return distance


@inner
def _push(problem: Problem, term: int, dual: float, pulls: Floats) -> None:
    for at in range(problem.starts[term], problem.starts[term + 1]):
        pulls[problem.variables[at]] += dual * problem.coefficients[at]


@inner
def _prepare(
    problem: Problem, state: State, status: Floats, low: int, high: int, first: int, last: int
) -> None:
    """Scale each term's penalty to its weight, and a hard term's to the weights around it."""
    lightest, total = math.inf, 0.0
    for variable in range(low, high):
        state.piece[variable], state.masses[variable] = problem.piece_starts[variable], 0.0
        state.anchors[variable] = state.values[variable]
        state.held_pulls[variable] = problem.stiffness[variable]
        total += problem.stiffness[variable]
        if problem.stiffness[variable] > 0:
            lightest = min(lightest, problem.stiffness[variable])
    for hard in (0, HARD):
        for term in range(first, last):
            kind, weight = problem.kinds[term], problem.weights[term]
            if kind & HARD != hard:
                continue
            size = around = 0.0
            for at in range(problem.starts[term], problem.starts[term + 1]):
                size += abs(problem.coefficients[at])
                around += state.held_pulls[problem.variables[at]]
            if hard:
                scale = (around if around > 0 else lightest if total > 0 else 1.0) / size
            else:
                scale = weight * size if kind & SQUARED else weight
                lightest, total = min(lightest, scale * size), total + scale * size
            state.steps[term] = min(max(scale / size, 1e-37), 1e37)
            for at in range(problem.starts[term], problem.starts[term + 1]):
                mass = state.steps[term] * size * abs(problem.coefficients[at])
                state.masses[problem.variables[at]] += mass
                state.held_pulls[problem.variables[at]] += 0.0 if hard else mass
            if kind & SQUARED:
                distance = _distance(problem, term, state.values)
                state.duals[term] = 2 * weight * (distance if kind & TWO_SIDED else max(distance, 0.0))
            state.dual_anchors[term] = state.duals[term]
            _push(problem, term, state.duals[term], state.pulls[0])
    # An optimum near 0 is judged against this, as no relative gap can be reached there.
    status[FLOOR] = max(1e-4 * lightest, 1e-9 * total) if total > 0 else 1.0
    status[RHO], status[FIRST_RESIDUAL] = 0.5, math.inf


@inner
def _try_variables(
    problem: Problem, state: State, rho: float, sums: Floats, low: int, high: int, parts: int
) -> None:
    energy = move = drift = 0.0
    for variable in range(low, high):
        old, mass = state.values[variable], state.masses[variable]
        state.held_pulls[variable] = _taken_pull(state, variable, parts)
        new = _lowest(problem, state, variable, state.held_pulls[variable], rho * mass, old)
        state.trial[variable], state.ahead[variable] = new, 2 * new - old
        energy += _height(problem, state, variable, new)
        move += mass * (new - old) ** 2
        drift += mass * (new - state.anchors[variable]) ** 2
    sums[ENERGY], sums[MOVE_X], sums[DRIFT_X] = energy, move, drift


@inner
def _try_terms(
    problem: Problem, state: State, rho: float, sums: Floats, first: int, last: int, pulls: Floats
) -> None:
    energy = bound = violation = priced = move = both = drift = 0.0
    for term in range(first, last):
        kind, weight, step, old = (
            problem.kinds[term],
            problem.weights[term],
            state.steps[term],
            state.duals[term],
        )
        distance, ahead = _distance(problem, term, state.trial), _distance(problem, term, state.ahead)
        new = _next_dual(old, rho * step, ahead, weight, kind)
        _push(problem, term, new, pulls)
        amount = dissatisfaction(distance, kind)
        if kind & HARD:
            violation, priced = max(violation, amount), priced + abs(new) * amount
        else:
            energy += weight * amount
        bound += new * (problem.constants[term] - (new / (4 * weight) if kind & SQUARED else 0.0))
        move += (new - old) ** 2 / step
        both += (new - old) * (ahead - distance)
        drift += (new - state.dual_anchors[term]) ** 2 / step
    sums[ENERGY] += energy
    sums[LOWER_BOUND], sums[VIOLATION], sums[PRICED_VIOLATION] = bound, violation, priced
    sums[MOVE_Y], sums[MOVE_BOTH], sums[DRIFT_Y] = move, both, drift


@inner
def _bound(problem: Problem, state: State, sums: Floats, low: int, high: int, parts: int) -> None:
    bound = 0.0
    for variable in range(low, high):
        pull = _taken_pull(state, variable, parts)
        value = _lowest(problem, state, variable, pull, 0.0, 0.0)
        bound += _height(problem, state, variable, value) + pull * value
        state.pulls[0, variable] = state.held_pulls[variable]
    sums[LOWER_BOUND] += bound


@inner
def _blend(status: Floats) -> tuple[float, float]:
    """The weights of the new point and the old one in a step; the anchor has the rest."""
    if status[NEXT_RHO] > 0:
        return 1.0, 0.0
    kept = (status[AGE] + 1) / (status[AGE] + 2)
    return 2 * kept, -kept


@inner
def _move_variables(problem: Problem, state: State, status: Floats, low: int, high: int, parts: int) -> None:
    (of_new, of_old), rho = _blend(status), status[RHO]
    for variable in range(low, high):
        old, pull = state.values[variable], _taken_pull(state, variable, parts)
        new = _lowest(problem, state, variable, pull, rho * state.masses[variable], old)
        state.ahead[variable] = 2 * new - old
        state.values[variable] = of_new * new + of_old * old + (1 - of_new - of_old) * state.anchors[variable]
        if of_old == 0:
            state.anchors[variable] = new


@inner
def _move_terms(problem: Problem, state: State, status: Floats, first: int, last: int, pulls: Floats) -> None:
    (of_new, of_old), rho = _blend(status), status[RHO]
    for term in range(first, last):
        old, distance = state.duals[term], _distance(problem, term, state.ahead)
        new = _next_dual(old, rho * state.steps[term], distance, problem.weights[term], problem.kinds[term])
        state.duals[term] = dual = (
            of_new * new + of_old * old + (1 - of_new - of_old) * state.dual_anchors[term]
        )
        if of_old == 0:
            state.dual_anchors[term] = new
        _push(problem, term, dual, pulls)


@inner
def _judge(status: Floats, sums: Floats, limits: Limits) -> None:
    """After a trial step: stop, restart, or go on."""
    rho, steps = status[RHO], status[STEPS]
    gap = max(abs(sums[ENERGY] - max(sums[LOWER_BOUND], 0.0)), sums[PRICED_VIOLATION])
    scale = max(sums[ENERGY], status[FLOOR])
    is_good = gap <= limits.tolerance * scale and sums[VIOLATION] <= FEASIBILITY
    is_exact = gap <= max(_EXACT * scale, 1e-7 * status[FLOOR]) and sums[VIOLATION] <= 1e-9
    status[WORST], status[NEXT_TRIAL] = (
        sums[VIOLATION],
        min(steps + 6 + min(steps // 10, 34), limits.most_steps),
    )
    if (is_good and (is_exact or steps >= limits.patience)) or steps >= limits.most_steps:
        status[ENDING], status[NEXT_RHO] = SOLVED if is_good else EXHAUSTED, rho
        return

    residual = rho * sums[MOVE_X] + sums[MOVE_Y] / rho - 2 * sums[MOVE_BOTH]
    first, has_risen = status[FIRST_RESIDUAL], residual > status[LAST_RESIDUAL]
    status[LAST_RESIDUAL] = residual
    if residual <= 0.04 * first or (residual <= 0.64 * first and has_risen) or status[AGE] >= 0.36 * steps:
        if steps > 0:
            balance = math.sqrt((sums[DRIFT_Y] + 1e-60) / (sums[DRIFT_X] + 1e-60))
            rho = min(max(rho * math.sqrt(min(max(balance / rho, 0.02), 50.0)), 1e-8), 1e8)
        status[NEXT_RHO] = rho
        status[FIRST_RESIDUAL] = rho * sums[MOVE_X] + sums[MOVE_Y] / rho - 2 * sums[MOVE_BOTH]


@inner
def _advance(status: Floats, sums: FloatTable, limits: Limits) -> None:
    """Choose the next phase. `sums` has a row for each part."""
    if status[PHASE] == BOUND:
        for part in range(1, len(sums)):
            worst = max(sums[0, VIOLATION], sums[part, VIOLATION])
            for column in range(DRIFT_Y + 1):
                sums[0, column] += sums[part, column]
            sums[0, VIOLATION] = worst
        _judge(status, sums[0], limits)
    if status[PHASE] != MOVE_TERMS:
        status[PHASE] += 1
    elif status[ENDING] > 0:
        status[PHASE] = status[ENDING]
    else:
        status[STEPS] += 1
        status[AGE] += 1
        if status[NEXT_RHO] > 0:
            status[RHO], status[NEXT_RHO], status[AGE] = status[NEXT_RHO], 0.0, 0.0
        status[PHASE] = TRY_VARIABLES if status[STEPS] >= status[NEXT_TRIAL] else MOVE_VARIABLES


@kernel
def iterate(
    problem: Problem, state: State, limits: Limits, begin: int, end: int, part: int, parts: int, until: int
) -> int:
    """With one part, run components `begin` to `end` until they stop or have taken `until` steps.

    With several, do one part of the current phase of component `begin`; part -1 then ends the phase.
    Returns the phase of the last component.
    """
    phase = SOLVED
    for component in range(begin, end):
        status, sums = state.status[component], state.sums[max(part, 0)]
        low, first = int(problem.components[component, 0]), int(problem.components[component, 1])
        variables, terms = (
            problem.components[component + 1, 0] - low,
            problem.components[component + 1, 1] - first,
        )
        if terms == 0:
            state.piece[low], status[PHASE] = problem.piece_starts[low], SOLVED
            state.trial[low] = _lowest(problem, state, low, 0.0, 0.0, 0.0)
        phase = int(status[PHASE])
        if phase == PREPARE:
            _prepare(problem, state, status, low, low + variables, first, first + terms)
            status[PHASE] = phase = TRY_VARIABLES
            if parts > 1:
                break
        # Unsigned bounds spare the loops the handling of negative indices.
        low, high = (low + variables * part // parts) & 0xFFFFFFFF, low + variables * (part + 1) // parts
        first, last = (first + terms * part // parts) & 0xFFFFFFFF, first + terms * (part + 1) // parts
        while phase < SOLVED and status[STEPS] < until:
            if part < 0:
                pass
            elif phase == MOVE_VARIABLES:
                _move_variables(problem, state, status, low, high, parts)
            elif phase == MOVE_TERMS:
                _move_terms(problem, state, status, first, last, state.pulls[part])
            elif phase == TRY_VARIABLES:
                _try_variables(problem, state, status[RHO], sums, low, high, parts)
            elif phase == TRY_TERMS:
                _try_terms(problem, state, status[RHO], sums, first, last, state.pulls[part])
            else:
                _bound(problem, state, sums, low, high, parts)
            if parts == 1 or part < 0:
                _advance(status, state.sums[:parts], limits)
                phase = int(status[PHASE])
            if parts > 1:
                break
    return phase
