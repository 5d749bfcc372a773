"""The phases between ADMM's steps: where duals start, how strongly each term is tied to the consensus, and
whether hard terms clash.

A penalty starts at its term's weight, and a hard term's at the weights around it. Later it moves towards
the ratio of how far its dual and its values went since the last restart. A heavy term that is slack, or
whose dual has settled, would hold back the light ones beside it, so a penalty is also capped by the changes
of force around it.

Where hard terms clash, their duals grow along a direction that proves it (Farkas' lemma).
"""

import math

from psl.native import Floats, inner
from psl.solving.problem_kernels import (
    KIND,
    LEAST_DUAL,
    SOFTNESS,
    WEIGHT,
    Problem,
    Span,
    Term,
    before,
    coefficient,
    distance_of,
    following,
)
from psl.solving.program_kernels import HARD, SQUARED
from psl.solving.state_kernels import (
    BEGIN,
    BEGIN_DUALS,
    GAUGE,
    LIGHTEST,
    LIGHTNESS,
    LONGEST_MOVE,
    MEAN_MOVE,
    PHASE,
    PROOF,
    PROOF_SIZE,
    PROVE_VARIABLES,
    RETUNE,
    RHO,
    STRENGTH,
    TAKE_FORCES,
    TAKE_HARD,
    TERMS,
    VARIABLES,
    WEIGH_HARD,
    WEIGH_SOFT,
    State,
    taken_pull,
)

#: How much of the mean move is added to each term's own, so that small moves do not steer its penalty.
_SHARE_OF_MEAN = 0.3
#: A penalty's cap, as a multiple of the change in its dual and this share of the changes beside it.
_FORCE_CAP, _SHARE_SEEN = 30.0, 0.3


@inner
def tend_variables(problem: Problem, state: State, phase: int, sums: Floats, span: Span) -> None:
    """While penalties are retuned, `masses` holds the largest change of force, and `ahead` the moves."""
    if phase == BEGIN:
        strength = lightness = count = 0.0
        for variable in range(span.low, span.high):
            state.piece[variable] = problem.piece_starts[variable]
            state.anchors[variable] = state.values[variable]
            strength, count = strength + problem.stiffness[variable], count + (not problem.is_copy[variable])
            lightness = max(lightness, problem.lightness[variable])
        sums[STRENGTH], sums[LIGHTNESS], sums[VARIABLES] = strength, lightness, count
        sums[TERMS] = span.last - span.first
    elif phase == TAKE_FORCES:
        for variable in range(span.low, span.high):
            force = 0.0
            for part in range(len(state.pulls)):
                force, state.pulls[part, variable] = max(force, state.pulls[part, variable]), 0.0
            state.masses[variable] = force
            state.ahead[variable] = (state.trial[variable] - state.anchors[variable]) ** 2
    else:
        for variable in range(span.low, span.high):
            pull = taken_pull(state.pulls, variable)
            if phase != PROVE_VARIABLES:
                state.masses[variable] = pull + (state.masses[variable] if phase == TAKE_HARD else 0.0)
            elif not problem.is_copy[variable]:
                lower = problem.knots[problem.piece_starts[variable]]
                sums[PROOF] += min(pull * lower, pull * problem.upper[variable])


@inner
def _retuned(problem: Problem, state: State, status: Floats, number: int, term: Term, size: float) -> float:
    moved = seen = 0.0
    for at in range(term.start, term.end):
        moved += abs(coefficient(problem.shapes, term, at)) * state.ahead[problem.variables[at]]
        seen += state.masses[problem.variables[at]]
    step, change, per_size = float(state.steps[number]), abs(float(state.drifts[number])), 1 / size
    usual, light = _SHARE_OF_MEAN * status[MEAN_MOVE] * size**2, status[LIGHTEST] * per_size**2
    ratio = ((change / (status[RHO] * step)) ** 2 + usual) / (size * moved + usual)
    step = max(step * math.sqrt(math.sqrt(min(max(ratio, 1e-4), 1e4))), light * 0.01)
    cap = _FORCE_CAP * (change + _SHARE_SEEN * seen * per_size) * per_size / status[LONGEST_MOVE] + light
    return math.sqrt(step * cap) if cap < step else step


@inner
def set_penalties(
    problem: Problem, state: State, status: Floats, sums: Floats, span: Span, pulls: Floats
) -> None:
    """And add them to the masses of the terms' variables."""
    phase, shapes, term = int(status[PHASE]), problem.shapes, before(span)
    strength, lightness = sums[STRENGTH], sums[LIGHTNESS]
    for number in range(span.first, span.last):
        term = following(problem, term, number)
        kind = int(shapes[term.shape + KIND])
        if phase != RETUNE and (kind & HARD > 0) != (phase == WEIGH_HARD):
            continue
        size = beside = 0.0
        for at in range(term.start, term.end):
            size += abs(coefficient(shapes, term, at))
        if phase == WEIGH_SOFT:
            scale = shapes[term.shape + WEIGHT] * (size if kind & SQUARED else 1.0)
            lightness = max(lightness, (term.end - term.start) / (scale * size))
            step, strength = scale / size, strength + scale * size
        elif phase == WEIGH_HARD:
            for at in range(term.start, term.end):
                beside += problem.stiffness[problem.variables[at]] + state.masses[problem.variables[at]]
            step = (beside if beside > 0 else status[LIGHTEST]) / size**2
        else:
            step = _retuned(problem, state, status, number, term, size)
        state.steps[number] = min(max(step, 1e-37), 1e37)
        for at in range(term.start, term.end):
            pulls[problem.variables[at]] += state.steps[number] * size * abs(coefficient(shapes, term, at))
    sums[STRENGTH], sums[LIGHTNESS] = strength, lightness


@inner
def push_duals(problem: Problem, state: State, phase: int, sums: Floats, span: Span, pulls: Floats) -> None:
    """All to begin with, the largest of their changes to gauge forces, or the hard ones as a proof."""
    shapes, term, proof, size = problem.shapes, before(span), 0.0, 0.0
    for number in range(span.first, span.last):
        term = following(problem, term, number)
        kind, least = int(shapes[term.shape + KIND]), shapes[term.shape + LEAST_DUAL]
        if phase == GAUGE:
            for at in range(term.start, term.end):
                force = abs(state.drifts[number] * coefficient(shapes, term, at))
                pulls[problem.variables[at]] = max(pulls[problem.variables[at]], force)
            continue
        if phase == BEGIN_DUALS and kind & SQUARED:
            # A squared term's dual follows from the values. The others' are given.
            pressing = distance_of(problem, term, state.values) / shapes[term.shape + SOFTNESS]
            state.dual_anchors[number] = max(pressing, least)
        dual = state.dual_anchors[number] + state.drifts[number]
        if phase != BEGIN_DUALS:
            dual = max(dual, least) if kind & HARD else 0.0
            proof, size = proof + dual * term.constant, size + abs(dual)
        for at in range(term.start, term.end):
            pulls[problem.variables[at]] += dual * coefficient(shapes, term, at)
    sums[PROOF], sums[PROOF_SIZE] = proof, size
