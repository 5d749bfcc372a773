"""Consensus ADMM, one connected component at a time.

A term's local copy only ever moves along its coefficients, so one number, its dual, stands for both
the copy and its multipliers. Steps are reflected and pulled towards an anchor that is reset now and
then (restarted Halpern iteration; Lu and Yang, 2024), and each reset retunes the penalty ρ. Every few
steps a trial step gives an energy and a lower bound on the optimum. Their gap says little about the values
where heavy rules inflate the energy, so a component stops only when its values have settled too.

A component is a state machine of phases, so that threads, or machines, can share each phase of a large one.
"""

import math
from typing import NamedTuple

from psl.native import Floats, LongTable, inner, kernel
from psl.solving.penalty_kernels import push_duals, set_penalties, tend_variables
from psl.solving.problem_kernels import (
    ENTRY,
    FEASIBILITY,
    OWNED,
    TERM,
    Problem,
    Span,
    before,
    following,
    span_at,
)
from psl.solving.repair_kernels import repair
from psl.solving.state_kernels import (
    AGE,
    BEGIN_DUALS,
    BOUND,
    CLASHING,
    DRIFT_X,
    DRIFT_Y,
    ENDING,
    ENERGY,
    ENERGY_ALLOWED,
    ERROR,
    EXHAUSTED,
    FARTHEST,
    FIRST_RESIDUAL,
    FLOOR,
    GAUGE,
    IMBALANCE,
    LAG,
    LAST_RESIDUAL,
    LIGHTEST,
    LIGHTNESS,
    LONGEST_MOVE,
    LOWER_BOUND,
    MEAN_MOVE,
    MOVE_BOTH,
    MOVE_TERMS,
    MOVE_VARIABLES,
    MOVE_X,
    MOVE_Y,
    MOVED,
    NEXT_PROOF,
    NEXT_RHO,
    NEXT_SCALING,
    NEXT_TRIAL,
    PHASE,
    PRICED_VIOLATION,
    PROOF,
    PROOF_SIZE,
    PROVE_TERMS,
    PROVE_VARIABLES,
    REPAIR,
    RESUME,
    RETUNE,
    RHO,
    SOLVED,
    STEPS,
    STRENGTH,
    TERM_COUNT,
    TERMS,
    TRY_TERMS,
    TRY_VARIABLES,
    VARIABLE_COUNT,
    VARIABLES,
    VIOLATION,
    WEIGH_HARD,
    WEIGH_SOFT,
    WORST,
    State,
)
from psl.solving.step_kernels import (
    ROUNDING,
    bound_optimum,
    lowest,
    move_terms,
    move_variables,
    try_terms,
    try_variables,
)

_FIRST_RHO = 0.5
#: Hard terms that are still broken after this step, and after twice as many, are suspected of clashing.
_FIRST_PROOF = 400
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
def _judge(status: Floats, sums: Floats, limits: Limits) -> None:
    """After a trial step: stop, restart, or go on."""
    rho, steps = status[RHO], status[STEPS]
    gap = max(abs(sums[ENERGY] - max(sums[LOWER_BOUND], 0.0)), sums[PRICED_VIOLATION])
    scale = max(sums[ENERGY], status[FLOOR])
    aims_closer = status[TERM_COUNT] <= _FEW_TERMS and steps < min(_FEW_STEPS, limits.most_steps)
    allowed = limits.tolerance * scale * (_CLOSER if aims_closer else 1.0)
    status[ERROR] = error = _CAUTION * max(sums[IMBALANCE], sums[LAG], sums[FARTHEST] / 2)
    status[MEAN_MOVE], status[LONGEST_MOVE] = (
        1e-26 + sums[MOVED] / status[VARIABLE_COUNT],
        max(sums[FARTHEST], 1e-9),
    )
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


@kernel
def conclude(status: Floats, sums: Floats, limits: Limits) -> int:
    """End a phase, given the sums over all parts, and return the next."""
    phase, steps = int(status[PHASE]), status[STEPS]
    after = phase + 1
    if phase == WEIGH_SOFT:
        # An optimum near 0 is judged against the floor, as no relative gap can be reached there.
        status[LIGHTEST] = 1 / sums[LIGHTNESS] if sums[STRENGTH] > 0 else 1.0
        status[FLOOR] = max(1e-4 * status[LIGHTEST], 1e-9 * sums[STRENGTH]) if sums[STRENGTH] > 0 else 1.0
        status[RHO], status[FIRST_RESIDUAL] = _FIRST_RHO, math.inf
        status[VARIABLE_COUNT], status[TERM_COUNT] = sums[VARIABLES], sums[TERMS]
    elif phase == PROVE_VARIABLES and sums[PROOF] > FEASIBILITY * sums[PROOF_SIZE]:
        after = CLASHING
    elif phase == BOUND or phase == REPAIR or phase == PROVE_VARIABLES:
        if phase == BOUND:
            _judge(status, sums, limits)
        if phase == BOUND and status[ENERGY_ALLOWED] > 0:
            after = REPAIR
        elif status[ENDING] > 0:
            after = RESUME
        elif status[WORST] > FEASIBILITY and steps >= max(status[NEXT_PROOF], _FIRST_PROOF):
            after, status[NEXT_PROOF] = PROVE_TERMS, 2 * steps
        elif status[NEXT_RHO] > 0 and steps >= max(status[NEXT_SCALING], _FIRST_RETUNING):
            after, status[NEXT_SCALING], status[FIRST_RESIDUAL] = GAUGE, _RETUNING_GROWTH * steps, math.inf
        else:
            after = RESUME
        status[ENERGY_ALLOWED] *= after == REPAIR
    elif phase == MOVE_VARIABLES:
        after = MOVE_TERMS
    elif phase == MOVE_TERMS and status[ENDING] > 0:
        after = int(status[ENDING])
    elif phase == MOVE_TERMS:
        status[STEPS], status[AGE] = steps + 1, status[AGE] + 1
        after = TRY_VARIABLES if steps + 1 >= status[NEXT_TRIAL] else MOVE_VARIABLES
        if status[NEXT_RHO] > 0:
            status[RHO], status[NEXT_RHO], status[AGE] = status[NEXT_RHO], 0.0, 0.0
    status[PHASE] = after
    return after


_conclude = conclude.function


@inner
def _do_phase(problem: Problem, state: State, status: Floats, span: Span, part: int) -> None:
    phase, sums, pulls = int(status[PHASE]), state.sums[part], state.pulls[part]
    if phase == MOVE_TERMS:
        move_terms(problem, state, status, span, pulls)
    elif phase == MOVE_VARIABLES or phase == RESUME:
        move_variables(problem, state, status, span)
    elif phase == TRY_VARIABLES:
        try_variables(problem, state, status[RHO], sums, span)
    elif phase == TRY_TERMS:
        try_terms(problem, state, status[RHO], sums, span, pulls)
    elif phase == BOUND:
        bound_optimum(problem, state, status, sums, span)
    elif phase == REPAIR:
        if repair(problem, state, status[ENERGY_ALLOWED], span):
            status[ENDING], status[NEXT_RHO] = SOLVED, status[RHO]
    elif phase == WEIGH_SOFT or phase == WEIGH_HARD or phase == RETUNE:
        set_penalties(problem, state, status, sums, span, pulls)
    elif phase == BEGIN_DUALS or phase == GAUGE or phase == PROVE_TERMS:
        push_duals(problem, state, phase, sums, span, pulls)
    else:
        tend_variables(problem, state, phase, sums, span)


@kernel
def iterate(
    problem: Problem, state: State, limits: Limits, bounds: LongTable, begin: int, end: int, until: int
) -> None:
    """Run the components `begin` to `end` of `bounds` until they stop or have taken `until` steps.

    With `until` 0 they are the parts of one component, and each does its share of that one's phase.
    """
    for row in range(begin, end):
        span, status = span_at(bounds, row), state.status[row if until else 0]
        if until and span.first == span.last:
            low = span.low
            is_sound = ROUNDING * problem.stiffness[low] * problem.lightness[low] <= limits.accuracy
            state.piece[low], status[PHASE] = problem.piece_starts[low], SOLVED if is_sound else EXHAUSTED
            state.trial[low] = lowest(problem, state, low, 0.0, 0.0, 0.0)
        while status[PHASE] < SOLVED and (status[STEPS] < until or not until):
            _do_phase(problem, state, status, span, 0 if until else row)
            if not until:
                break
            _conclude(status, state.sums[0], limits)


@kernel
def cut_terms(problem: Problem, cuts: LongTable) -> None:
    """Share the terms between the first row and the last evenly among the rows, by their entries."""
    parts, row = len(cuts) - 1, 1
    term, entries = before(span_at(cuts, 0)), cuts[parts, ENTRY] - cuts[0, ENTRY]
    for number in range(cuts[0, TERM], cuts[parts, TERM]):
        term = following(problem, term, number)
        while row < parts and (term.end - cuts[0, ENTRY]) * parts >= entries * row:
            cuts[row, TERM], cuts[row, ENTRY], cuts[row, OWNED] = number + 1, term.end, term.owned
            row += 1
