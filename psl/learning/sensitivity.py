"""Derivatives through the optimum.

Near an optimum, the same terms stay active, the same variables stay at their bounds, and the same
hard terms and linear hinges stay at 0. The program is then a quadratic with equality constraints,
and one linear solve gives a loss's gradient for every weight and every pinned value.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg

from psl.native import Floats
from psl.solving.matrices import Matrix
from psl.solving.program import Program
from psl.solving.program_kernels import HARD, SQUARED, TWO_SIDED

_PENALTY = 30.0
_MOST_ROUNDS = 40


class Precision(NamedTuple):
    """Attributes:
    slack: How near 0 a distance is when its term counts as held there.
    residual: Where the linear solve stops.
    ridge: Curvature, as a share of a variable's own, that settles directions in which there is none.
    """

    slack: float
    residual: float
    ridge: float


EXACT = Precision(slack=1e-6, residual=1e-12, ridge=1e-10)
ROUGH = Precision(slack=1e-4, residual=1e-3, ridge=1e-3)


class Gradients(NamedTuple):
    """For each rule's weight, and for each variable's value were it pinned."""

    weights: Floats
    pins: Floats


class Linearised:
    def __init__(
        self, program: Program, terms: Matrix, values: Floats, pins: Floats | None, precision: Precision
    ) -> None:
        self._values, self._precision, self._rule_count = values, precision, len(program.weights)
        kinds, weights = program.kinds[terms.rules], program.weights[terms.rules]
        distances = terms.coefficients @ values + terms.constants
        is_held = (kinds & SQUARED == 0) & (weights > 0) & (np.abs(distances) <= precision.slack)
        presses = (kinds & HARD == 0) & ~is_held & ((distances > 0) | (kinds & TWO_SIDED > 0))

        self._held, self._held_distances = terms.coefficients[is_held], distances[is_held]
        self._pressing, self._rules = terms.coefficients[presses], terms.rules[presses]
        is_squared, self._weights = kinds[presses] & SQUARED > 0, weights[presses]
        self._slopes = np.where(is_squared, 2 * distances[presses], np.sign(distances[presses]))
        self._curves = 2 * self._weights * is_squared

        is_free = (values > 1e-9) & (values < 1 - 1e-9)
        self._free = np.flatnonzero(is_free if pins is None else is_free & np.isnan(pins))
        bent, self._constraints = self._pressing[:, self._free], self._held[:, self._free]
        hessian = bent.T @ sparse.diags_array(self._curves) @ bent
        curvature = hessian.diagonal()
        typical = np.median(curvature[curvature > 0]) if (curvature > 0).any() else 1.0
        curvature = np.where(curvature > 0, curvature, typical)
        squares = self._constraints.power(2)
        self._penalties = _PENALTY * (squares @ curvature) / np.maximum(squares.sum(axis=1) ** 2, 1e-100)
        self._stiff = sparse.csr_array(hessian + sparse.diags_array(precision.ridge * curvature))

    def polished(self) -> Floats:
        """The values after one Newton step, which is exact if the right terms are active."""
        pull = self._pressing.T @ (self._weights * self._slopes)
        step, _ = self._solve(-pull, -self._held_distances)
        is_near = np.abs(step).max(initial=0.0) <= 100 * self._precision.slack
        return np.clip(self._values + step, 0, 1) if is_near else self._values

    def gradients(self, by_value: Floats) -> Gradients:
        """From a loss's gradient by the values."""
        adjoint, multipliers = self._solve(by_value, np.zeros(len(self._held_distances)))
        along = self._pressing @ adjoint
        by_weight = -np.bincount(self._rules, self._slopes * along, self._rule_count).astype(float)
        by_pin = by_value - self._pressing.T @ (self._curves * along) - self._held.T @ multipliers
        return Gradients(by_weight, by_pin)

    def _solve(self, force: Floats, offsets: Floats) -> tuple[Floats, Floats]:
        """Solve H x + Cᵀ μ = force with C x = offsets, by the method of multipliers."""
        constraints, penalties, residual = self._constraints, self._penalties, self._precision.residual
        count = len(self._free)
        moved, multipliers = np.zeros(count), np.zeros(len(offsets))
        transposed = sparse.csr_array(constraints.T)
        # Never multiplied out: one long sum would make it dense.
        system = LinearOperator(
            (count, count),
            lambda x: self._stiff @ x + transposed @ (penalties * (constraints @ x)),
            dtype=float,
        )
        diagonal = self._stiff.diagonal() + transposed.power(2) @ penalties
        jacobi = LinearOperator((count, count), lambda x: x / diagonal, dtype=float)
        for _ in range(_MOST_ROUNDS if count else 0):
            push = force[self._free] - transposed @ (multipliers - penalties * offsets)
            moved, _ = cg(system, push, moved, rtol=residual, maxiter=2000, M=jacobi)
            change = penalties * (constraints @ moved - offsets)
            multipliers += change
            if np.linalg.norm(change) <= 30 * residual * np.linalg.norm(multipliers):
                break
        whole = np.zeros(len(force))
        whole[self._free] = moved
        return whole, multipliers
