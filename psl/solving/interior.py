"""An interior-point method that finishes the components on which ADMM is slow.

General solvers stop on a gap relative to the whole energy, which hides the light rules behind the
heavy ones. This one goes on until the forces balance at the scale of the lightest rule.

A term's energy is the most that `dual * distance - dual² / (4 weight)` can be for a dual within its
limits, with the last part left out unless it is squared. So the optimum is a saddle point over a box
of values and duals, which Mehrotra's predictor-corrector method approaches from within.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import qdldl
from scipy import sparse

from psl.native import Floats
from psl.progress import Report, silent
from psl.solving.matrices import Reduced
from psl.solving.program_kernels import HARD, SQUARED, TWO_SIDED

_MOST_STEPS = 150
#: A term with more entries than this would make the normal equations dense, so it keeps its own row.
_LONG = 40
#: No term is stiffer in a step than this many times the scale at work, or rounding would hide that scale.
_STIFFEST = 1e11
#: How far the terms' distances may be from what their duals call for.
_FEASIBILITY = 1e-6


class Saddle(NamedTuple):
    """Attributes:
    error: An estimate of the most that a value is off; infinite if the method failed.
    """

    values: Floats
    duals: Floats
    error: float


@np.errstate(all="ignore")
def interior_point(terms: Reduced, accuracy: float, report: Report = silent) -> Saddle:
    """Values within `accuracy` of an optimum. Among several optima, it finds the one in the middle."""
    sizes = np.maximum.reduceat(np.abs(terms.rows.data), terms.rows.indptr[:-1])
    rows, constants = sparse.csr_array(sparse.diags_array(1 / sizes) @ terms.rows), terms.constants / sizes
    is_squared, is_hard = terms.kinds & SQUARED > 0, terms.kinds & HARD > 0
    weights = terms.weights * np.where(is_squared, sizes**2, sizes)
    lightest = float(weights[~is_hard].min(initial=np.inf)) if not is_hard.all() else 1.0
    weights, count = weights / lightest, rows.shape[1]
    barrier = heaviest = float(weights[~is_hard].max(initial=1.0))

    softness = np.where(is_squared, 0.5 / weights, 0.0)
    highest = np.where(is_squared, np.inf, weights)
    limits = np.array(
        [
            np.append(np.zeros(count), np.where(terms.kinds & TWO_SIDED, -highest, 0.0)),
            np.append(np.ones(count), highest),
        ]
    )
    is_limited, sides = np.isfinite(limits), np.array([[1.0], [-1.0]])
    duals = np.where(terms.kinds & TWO_SIDED, 0.0, np.where(is_hard, heaviest, weights / 2))
    duals = np.where(is_squared & (duals > 0), np.sqrt(weights * heaviest), duals)
    point = np.append(np.full(count, 0.5), duals)
    # The room to each limit is kept apart from the point, as it ends far below the point's last digit.
    room = np.where(is_limited, sides * (point - limits), 1.0)
    pressure = is_limited * barrier / room
    system, best = _Newton(rows), Saddle(point[:count], duals, np.inf)

    def direction(wanted: Any) -> tuple[Floats, Any, float]:
        """The steps of the point and of the pressures, and how far along them all stay above 0."""
        step = solve((sides * wanted / room).sum(axis=0) - imbalance)
        change = is_limited * ((wanted - pressure * sides * step) / room - pressure)
        falls = np.where(is_limited, np.minimum(sides * step / room, change / (pressure + ~is_limited)), 0)
        return step, change, 1 / max(-falls.min(), 1.0)

    for number in range(_MOST_STEPS):
        report(f"Solving: interior-point step {number}")
        values, duals = point[:count], point[count:]
        imbalance = np.append(rows.T @ duals, softness * duals - rows @ values - constants)
        barrier, damping = (room * pressure).sum() / is_limited.sum(), (pressure / room).sum(axis=0)
        least = 1 / (_STIFFEST * max(barrier, 1.0))
        try:
            solve = system.factorised(damping[:count], np.maximum(damping[count:] + softness, least))
        except (RuntimeError, ValueError):
            break
        step, change, length = direction(0.0)
        left = np.abs(imbalance - (sides * pressure).sum(axis=0))
        signs = 3 * np.abs(step[:count]).max(), left[:count].max(), np.sqrt(barrier)
        error = float(np.max([*signs, left[count:].max() * accuracy / _FEASIBILITY]))
        if error < best.error:
            at_limits = room[:, :count] < 1e-9
            best = Saddle(
                np.select(at_limits, [0.0, 1.0], values).clip(0, 1), duals * lightest / sizes, error
            )
        if not error > accuracy / 100:
            break
        reached = ((room + length * sides * step) * (pressure + length * change)).sum() / is_limited.sum()
        aim = max(barrier * max((reached / barrier) ** 3, 1e-3), (accuracy / 1000) ** 2)
        step, change, length = direction(is_limited * (aim - length * sides * step * change))
        point += 0.99 * length * step
        room += 0.99 * length * is_limited * sides * step
        pressure += 0.99 * length * change
    return best


class _Newton:
    """Solves `stiffness * x + rowsᵀ y = f` with `softness * y - rows x = g`."""

    def __init__(self, rows: Any) -> None:
        self._is_long = np.diff(rows.indptr) > _LONG
        self._long, self._short = rows[self._is_long], rows[~self._is_long]

    def factorised(self, stiffness: Floats, softness: Floats) -> Callable[[Floats], Floats]:
        is_long, short, count = self._is_long, self._short, len(stiffness)
        normal = short.T @ (sparse.diags_array(1 / softness[~is_long]) @ short)
        normal += sparse.diags_array(stiffness + 1e-15 * normal.diagonal())
        whole = sparse.block_array([[normal, self._long.T], [None, sparse.diags_array(-softness[is_long])]])
        factors = qdldl.Solver(sparse.triu(whole, format="csc"), upper=True)

        def solve(both: Floats) -> Floats:
            forces, duals = both[:count], both[count:] / softness
            found = factors.solve(np.append(forces - short.T @ duals[~is_long], -both[count:][is_long]))
            duals[~is_long] += short @ found[:count] / softness[~is_long]
            duals[is_long] = found[count:]
            return np.append(found[:count], duals)

        return solve
