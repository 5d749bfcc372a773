"""Solve one component exactly, by HiGHS's branch and bound."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint, milp

from psl.native import Flags, Floats
from psl.solving.matrices import Reduced
from psl.solving.program_kernels import HARD, SQUARED, TWO_SIDED

#: Limits count nodes and rounds, not seconds, so that every machine gives the same answer.
_MOST_NODES, _MOST_ROUNDS = 2_000, 40
_SOLVED, _INFEASIBLE = 0, 2
_FIRST_TANGENTS = (0.25, 0.5, 1.0)


class Branched(NamedTuple):
    """Attributes:
    values: None if none were found that meet the hard terms.
    bound: No values have less energy. It is infinite if none meet the hard terms.
    """

    values: Floats | None
    bound: float
    is_optimal: bool


def branch(
    terms: Reduced, is_integer: Flags, near: Floats, settle: Callable[[Floats], Floats], gap: float
) -> Branched:
    """`settle` gives the other variables their best values, and `near` shows where to begin.

    It stops once the bound is within the share `gap` of the energy.

    HiGHS takes no squares with integers, so each square is replaced by its tangents. More are added at
    each answer, until an answer comes again (outer approximation; Duran and Grossmann, 1986).
    """
    soft = terms.where(terms.kinds & HARD == 0)
    is_squared, is_two_sided = soft.kinds & SQUARED > 0, soft.kinds & TWO_SIDED > 0
    slacks, count = sparse.eye_array(len(soft.kinds), format="csr"), len(near)
    lightest = soft.weights.min(initial=np.inf) if len(soft.kinds) else 1.0

    def above(own: Any, slopes: Any, heights: Any) -> LinearConstraint:
        """The chosen terms' slacks are at least `slopes * distance + heights`."""
        slopes = np.broadcast_to(slopes, len(own))[own]
        rows = sparse.hstack(
            [sparse.diags_array(slopes, shape=(len(slopes),) * 2) @ soft.rows[own], -slacks[own]]
        )
        return LinearConstraint(
            rows, ub=-slopes * soft.constants[own] - np.broadcast_to(heights, len(own))[own]
        )

    def tangents(at: Floats) -> LinearConstraint:
        return above(is_squared & ((at > 0) | is_two_sided), 2 * at, -(at**2))

    constraints = [
        _hard(terms, len(soft.kinds)),
        above(~is_squared, 1.0, 0.0),
        above(~is_squared & is_two_sided, -1.0, 0.0),
        tangents(soft.distances(near)),
        *(tangents(np.full(len(is_squared), sign * at)) for at in _FIRST_TANGENTS for sign in (1, -1)),
    ]
    best, least, bound, seen = None, np.inf, 0.0, set()
    for _ in range(_MOST_ROUNDS):
        found = milp(
            np.append(np.zeros(count), soft.weights / lightest),
            integrality=np.append(is_integer, np.zeros(len(is_squared), bool)),
            bounds=Bounds(0, np.append(np.ones(count), np.full(len(is_squared), np.inf))),
            constraints=constraints,
            options={"mip_rel_gap": gap, "node_limit": _MOST_NODES},
        )
        if found.x is None:
            return Branched(best, np.inf if found.status == _INFEASIBLE and best is None else bound, False)
        bound = max(bound, found.mip_dual_bound * lightest)
        rough = np.where(is_integer, found.x[:count].round(), found.x[:count].clip(0, 1))
        is_proved = found.status == _SOLVED and not gap
        if (pattern := rough[is_integer].astype(bool).tobytes()) in seen:
            return Branched(best, bound, is_proved)
        seen.add(pattern)
        values = rough if is_integer.all() else settle(rough)
        if (energy := soft.energies(values).sum()) < least:
            best, least = values, energy
        if found.status != _SOLVED or (1 - gap) * least <= bound + 1e-6 * lightest:
            return Branched(best, bound, is_proved)
        constraints += [
            tangents(soft.distances(each)) for each in (values, rough)[: 1 + (values is not rough)]
        ]
    return Branched(best, bound, False)


def clash_among(terms: Reduced, is_integer: Flags, most_tried: int = 300) -> Any:
    """The numbers of hard terms that no whole values meet. If they are few, each is needed for that."""
    hard = terms.where(terms.kinds & HARD > 0)
    kept = np.ones(len(hard.kinds), bool)
    for at in range(len(kept) if len(kept) <= most_tried else 0):
        kept[at] = False
        found = milp(
            np.zeros(len(is_integer)),
            integrality=is_integer,
            bounds=Bounds(0, 1),
            constraints=_hard(hard.where(kept), 0),
            options={"node_limit": _MOST_NODES},
        )
        kept[at] = found.status != _INFEASIBLE
    return hard.numbers[kept]


def _hard(terms: Reduced, slacks: int) -> LinearConstraint:
    hard = terms.where(terms.kinds & HARD > 0)
    rows = sparse.hstack([hard.rows, sparse.csr_array((len(hard.kinds), slacks))])
    return LinearConstraint(rows, np.where(hard.kinds & TWO_SIDED, -hard.constants, -np.inf), -hard.constants)
