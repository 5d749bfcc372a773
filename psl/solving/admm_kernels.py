"""Consensus ADMM, one connected component at a time.

A term's local copy only ever moves along its coefficients, so one number, its dual, stands for both
the copy and its multipliers. Steps are reflected and pulled towards an anchor that is reset now and
then (restarted Halpern iteration; Lu and Yang, 2024), and each reset retunes the penalty ρ. Every few
steps a trial step gives an energy and a lower bound on the optimum. Their gap says little about the values
where heavy rules inflate the energy, so a component stops only when its values have settled too.

A component is a state machine of phases, so that threads can share each phase of a large one.
"""

import math
from typing import NamedTuple

from psl.native import Floats, FloatTable, inner, kernel
from psl.solving.penalty_kernels import begin_duals, begin_penalties, retune_penalties
from psl.solving.presolve_kernels import FEASIBILITY, Problem
from psl.solving.repair_kernels import repair
from psl.solving.step_kernels import (
    AGE,
    DRIFT_X,
    DRIFT_Y,
    ENDING,
    ENERGY,
    ENERGY_ALLOWED,
    ERROR,
    FARTHEST,
    FIRST_RESIDUAL,
    FLOOR,
    IMBALANCE,
    LAG,
    LAST_RESIDUAL,
    LIGHTEST,
    LOWER_BOUND,
    MOVE_BOTH,
    MOVE_X,
    MOVE_Y,
    NEXT_RHO,
    NEXT_SCALING,
    NEXT_TRIAL,
    PHASE,
    PRICED_VIOLATION,
    RHO,
    ROUNDING,
    STEPS,
    VIOLATION,
    WORST,
    State,
    bound_optimum,
    lowest,
    move_terms,
    move_variables,
    try_terms,
    try_variables,
)

BEGIN, TRY_VARIABLES, TRY_TERMS, BOUND, RETUNE, MOVE_VARIABLES, MOVE_TERMS, SOLVED, EXHAUSTED = range(9)

#: The gap at which doubles have no more to give, and the error in the values that goes with it.
_EXACT, _EXACT_VALUES = 1e-14, 1e-6
#: Up to this many terms, and for this many steps, a component aims at this share of the tolerance.
_FEW_TERMS, _FEW_STEPS, _CLOSER = 64, 200, 1 / 30
#: Penalties are retuned at the first restart after this step, and again whenever the steps have so grown.
_FIRST_RETUNING, _RETUNING_GROWTH = 20, 1.5
#: The error is put at this many times the largest of its three signs, none of which is a bound alone.
_CAUTION = 3.0


class Limits(NamedTuple):
    """Attributes:
    tolerance: The relative gap that must be reached.
    accuracy: How near the optimum each value must be.
    patience: Steps for which a component goes on towards an exact answer after that.
    """

    tolerance: float
    accuracy: float
    patience: int
    most_steps: int


@inner
def _judge(status: Floats, sums: Floats, limits: Limits, terms: int) -> None:
    """After a trial step: stop, restart, or go on."""
    rho, steps = status[RHO], status[STEPS]
    gap = max(abs(sums[ENERGY] - max(sums[LOWER_BOUND], 0.0)), sums[PRICED_VIOLATION])
    scale = max(sums[ENERGY], status[FLOOR])
    aims_closer = terms <= _FEW_TERMS and steps < min(_FEW_STEPS, limits.most_steps)
    allowed = limits.tolerance * scale * (_CLOSER if aims_closer else 1.0)
    status[ERROR] = error = _CAUTION * max(sums[IMBALANCE], sums[LAG], sums[FARTHEST] / 2)
    is_settled = error <= limits.accuracy
    is_good = gap <= allowed and sums[VIOLATION] <= FEASIBILITY and is_settled
    is_exact = gap <= max(_EXACT * scale, 1e-7 * status[FLOOR]) and sums[VIOLATION] <= 1e-9
    is_exact &= error <= _EXACT_VALUES
    status[WORST], status[NEXT_TRIAL] = (
        sums[VIOLATION],
        min(steps + 6 + min(steps // 10, 34), limits.most_steps),
    )
    if (is_good and (is_exact or steps >= limits.patience)) or steps >= limits.most_steps:
        status[ENDING], status[NEXT_RHO] = SOLVED if is_good else EXHAUSTED, rho
        return

    if sums[VIOLATION] > FEASIBILITY and steps >= limits.patience and gap <= 2 * allowed and is_settled:
        status[ENERGY_ALLOWED] = max(sums[LOWER_BOUND], 0.0) + allowed

    residual = rho * sums[MOVE_X] + sums[MOVE_Y] / rho - 2 * sums[MOVE_BOTH]
    first, has_risen = status[FIRST_RESIDUAL], residual > status[LAST_RESIDUAL]
    status[LAST_RESIDUAL] = residual
    if residual <= 0.04 * first or (residual <= 0.64 * first and has_risen) or status[AGE] >= 0.36 * steps:
        if status[AGE] > 0:
            balance = math.sqrt((sums[DRIFT_Y] + 1e-60) / (sums[DRIFT_X] + 1e-60))
            rho = min(max(rho * math.sqrt(min(max(balance / rho, 0.02), 50.0)), 1e-8), 1e8)
        status[NEXT_RHO] = rho
        status[FIRST_RESIDUAL] = rho * sums[MOVE_X] + sums[MOVE_Y] / rho - 2 * sums[MOVE_BOTH]


@inner
def _advance(status: Floats, sums: FloatTable, limits: Limits, terms: int) -> None:
    """Choose the next phase. `sums` has a row for each part."""
    if status[PHASE] == BOUND:
        for part in range(1, len(sums)):
            for column in range(VIOLATION):
                sums[0, column] += sums[part, column]
            for column in range(VIOLATION, IMBALANCE + 1):
                sums[0, column] = max(sums[0, column], sums[part, column])
        _judge(status, sums[0], limits, terms)
        is_due = status[STEPS] >= max(status[NEXT_SCALING], _FIRST_RETUNING) and status[ENDING] == 0
        status[PHASE] = RETUNE if is_due and status[NEXT_RHO] > 0 else MOVE_VARIABLES
    elif status[PHASE] == BEGIN or status[PHASE] == RETUNE:
        status[NEXT_SCALING], status[FIRST_RESIDUAL] = _RETUNING_GROWTH * status[STEPS], math.inf
        status[PHASE] += 1
    elif status[PHASE] != MOVE_TERMS:
        status[PHASE] += 1
    elif status[ENDING] > 0:
        status[PHASE] = status[ENDING]
    else:
        status[STEPS] += 1
        status[AGE] += 1
        status[PHASE] = TRY_VARIABLES if status[STEPS] >= status[NEXT_TRIAL] else MOVE_VARIABLES
        if status[NEXT_RHO] > 0:
            status[RHO], status[NEXT_RHO], status[AGE] = status[NEXT_RHO], 0.0, 0.0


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
            is_sound = ROUNDING * problem.stiffness[low] <= limits.accuracy * problem.lightest[low]
            state.piece[low], status[PHASE] = problem.piece_starts[low], SOLVED if is_sound else EXHAUSTED
            state.trial[low] = lowest(problem, state, low, 0.0, 0.0, 0.0)
        phase = int(status[PHASE])
        own, shares = (part, parts) if part >= 0 else (0, 1)
        low, high = low + variables * own // shares, low + variables * (own + 1) // shares
        first, last = first + terms * own // shares, first + terms * (own + 1) // shares
        is_alone = shares == 1
        while phase < SOLVED and status[STEPS] < until:
            if phase == BEGIN:
                if is_alone:
                    begin_duals(problem, state, low, high, first, last)
                    begin_penalties(problem, state, status, low, high, first, last)
            elif phase == RETUNE:
                if is_alone:
                    retune_penalties(problem, state, status, low, high, first, last)
            elif part < 0:
                pass
            elif phase == MOVE_VARIABLES:
                move_variables(problem, state, status, low, high, parts)
            elif phase == MOVE_TERMS:
                move_terms(problem, state, status, first, last, state.pulls[part])
            elif phase == TRY_VARIABLES:
                try_variables(problem, state, status[RHO], sums, low, high, parts)
            elif phase == TRY_TERMS:
                try_terms(problem, state, status[RHO], sums, first, last, state.pulls[part])
            else:
                bound_optimum(problem, state, status[LIGHTEST], sums, low, high, parts)
            if is_alone:
                _advance(status, state.sums[:parts], limits, terms)
                if status[ENERGY_ALLOWED] > 0:
                    if repair(problem, state, status[ENERGY_ALLOWED], low, high, first, last):
                        status[ENDING], status[NEXT_RHO] = SOLVED, status[RHO]
                    status[ENERGY_ALLOWED] = 0.0
                phase = int(status[PHASE])
            if parts > 1:
                break
    return phase
