"""Round a few integers at a time, and let all the other variables follow before rounding more."""

import math

import numpy as np

from psl.native import Flags, Floats
from psl.solving.presolve import Clash
from psl.solving.program import Program
from psl.solving.solve import OPTIMAL, Options, Solution, Start, solve

_MOST_SOLVES, _SHARE, _WHOLE = 60, 0.2, 0.01
_ROUGH = Options(tolerance=1e-3, nearness=10.0, max_iterations=3_000)


def dive(program: Program, chosen: Flags, is_integer: Flags, solution: Solution) -> Floats:
    """Values with the flagged variables rounded. They need not meet the hard terms.

    The most nearly whole go first. After a clash fewer are taken, and a single one goes the other way.
    """
    pins, share = np.full(len(is_integer), np.nan), _SHARE
    for _ in range(_MOST_SOLVES):
        nearest = solution.values.round()
        offsets = np.where(is_integer, np.abs(solution.values - nearest), 0.0)
        if not len(fractional := np.flatnonzero(offsets > _WHOLE)):
            break
        taken = fractional[np.argsort(offsets[fractional], kind="stable")][
            : math.ceil(share * len(fractional))
        ]
        for values in (nearest, 1 - nearest)[: 1 + (len(taken) == 1)]:
            tried = pins.copy()
            tried[taken] = values[taken]
            try:
                found = solve(program, _ROUGH, Start(solution), chosen, tried)
            except Clash:
                continue
            if found.status == OPTIMAL:
                pins, solution, share = tried, found, min(2 * share, _SHARE)
                break
        else:
            if len(taken) == 1:
                break
            share /= 4
    return np.where(is_integer, solution.values.round(), solution.values)
