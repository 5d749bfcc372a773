"""Find a few hard terms that cannot all hold."""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.optimize import linprog

from psl.native import Flags, Floats
from psl.solving.program import Program
from psl.solving.program_kernels import HARD, TWO_SIDED

#: Terms that can all hold to within this much do not clash.
_SLACK = 1e-7
#: In a clash of up to so many terms, each is left out in turn.
_MOST_TRIED = 50


def clashing_terms(program: Program, chosen: Flags, near: int, pins: Floats | None = None) -> Any:
    """The numbers of hard terms that clash, though any fewer of them would not; or none.

    Only the component of the variable `near` is searched, unless that is -1.
    """
    if near >= 0:
        chosen = chosen & program.components_of([near])[1]
    terms = program.matrix(chosen & program.terms_of_rules(program.kinds & HARD > 0))
    rows, constants = terms.coefficients, terms.constants
    if pins is not None:
        constants, rows = constants + rows @ np.nan_to_num(pins), rows[:, np.flatnonzero(np.isnan(pins))]
    rows = rows[:, np.unique(rows.indices)]
    both_ways = np.flatnonzero(program.kinds[terms.rules] & TWO_SIDED)
    rows = sparse.vstack([rows, -rows[both_ways]], format="csr")
    constants = np.concatenate([constants, -constants[both_ways]])
    numbers = np.concatenate([terms.numbers, terms.numbers[both_ways]])
    used = _proof(rows, constants)
    # That proof counts the variables' bounds as terms too, so one with other bounds may need fewer terms.
    for number in np.unique(numbers[used]) if len(used) <= _MOST_TRIED else ():
        rest = used[numbers[used] != number]
        if len(rest) < len(used) and len(fewer := _proof(rows[rest], constants[rest])):
            used = rest[fewer]
    return np.unique(numbers[used])


def _proof(rows: Any, constants: Floats) -> Any:
    """Some rows that cannot all be at most 0; or none."""
    if not len(constants):
        return np.empty(0, int)
    # A proof weighs the terms so that their sum is above 0 throughout the unit box. At a vertex of
    # the set of proofs, the terms with weight are an irreducible clash (Gleeson and Ryan, 1990).
    count, width = rows.shape
    proof = linprog(
        np.append(np.ones(count), np.full(width, 1e-6)),
        A_ub=sparse.block_array(
            [[-rows.T, -sparse.eye_array(width)], [(_SLACK - constants)[None], np.ones((1, width))]]
        ),
        b_ub=np.append(np.zeros(width), -1.0),
        method="highs-ds",
    )
    return np.flatnonzero(proof.x[:count] > 1e-9 if proof.success else [])
