"""What ADMM keeps between its phases."""

from typing import NamedTuple

from psl.native import Floats, FloatTable, Indices, Singles, inner

# A phase is a pass over terms, which add to the pulls on their variables, or over variables, which take them.
BEGIN, WEIGH_SOFT, TAKE_SOFT, WEIGH_HARD, TAKE_HARD, BEGIN_DUALS = range(6)
TRY_VARIABLES, TRY_TERMS, BOUND, REPAIR, PROVE_TERMS, PROVE_VARIABLES = range(6, 12)
GAUGE, TAKE_FORCES, RETUNE, TAKE_MASSES, RESUME, MOVE_TERMS, MOVE_VARIABLES = range(12, 19)
SOLVED, EXHAUSTED, CLASHING = range(19, 22)
TERM_PHASES = (WEIGH_SOFT, WEIGH_HARD, BEGIN_DUALS, TRY_TERMS, PROVE_TERMS, GAUGE, RETUNE, MOVE_TERMS)
#: What comes after these depends on the sums.
DECIDING_PHASES = (WEIGH_SOFT, BOUND, PROVE_VARIABLES)

# Columns of `State.status`. NEXT_RHO is set by a restart, and ENDING to the last phase by a stop.
PHASE, STEPS, AGE, NEXT_TRIAL, NEXT_SCALING, NEXT_PROOF, RHO, NEXT_RHO, ENDING = range(9)
FIRST_RESIDUAL, LAST_RESIDUAL, FLOOR, LIGHTEST, WORST, ENERGY_ALLOWED, ERROR = range(9, 16)
MEAN_MOVE, LONGEST_MOVE, VARIABLE_COUNT, TERM_COUNT, STATUS_COLUMNS = range(16, 21)

# Columns of `State.sums`: what the phases add up, and from VIOLATION on what they keep the largest of.
ENERGY, LOWER_BOUND, PRICED_VIOLATION, MOVE_X, MOVE_Y, MOVE_BOTH, DRIFT_X, DRIFT_Y = range(8)
MOVED, VARIABLES, TERMS, STRENGTH, PROOF, PROOF_SIZE = range(8, 14)
VIOLATION, FARTHEST, LAG, IMBALANCE, LIGHTNESS = range(14, 19)
#: Wider than the sums, so that threads do not share a cache line.
SUM_COLUMNS = 32


class State(NamedTuple):
    """A dual is its anchor plus its drift. The drift shrinks as the solve ends, so 32 bits lose nothing.

    Attributes:
        ahead: Each value, extrapolated for the terms' update.
        trial: Each value after a plain step. The solution is the last of these.
        masses: The sum of the penalties on each variable, before ρ.
        held_pulls: The pulls of the duals, kept aside from a trial step until the steps resume.
        piece: Where in its piecewise quadratic each variable was last.
        steps: Each dual's step size, before ρ.
        pulls: For each part of the terms, the force of their duals on each variable.
        status: A row for each component.
        sums: A row for each part.
    """

    values: Floats
    anchors: Floats
    ahead: Floats
    trial: Floats
    masses: Floats
    held_pulls: Floats
    piece: Indices
    dual_anchors: Floats
    drifts: Singles
    steps: Singles
    pulls: FloatTable
    status: FloatTable
    sums: FloatTable


@inner
def taken_pull(pulls: FloatTable, variable: int) -> float:
    pull = 0.0
    for part in range(len(pulls)):
        pull += pulls[part, variable]
        pulls[part, variable] = 0.0
    return pull
