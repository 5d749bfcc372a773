"""Find a few hard terms that cannot all hold."""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.optimize import linprog
from scipy.sparse.csgraph import connected_components

from psl.native import Flags, Floats
from psl.solving.program import Program
from psl.solving.program_kernels import HARD, TWO_SIDED

#: Terms that can all hold to within this much do not clash.
_SLACK = 1e-7
#: In a clash of up to so many terms, each is left out in turn.
_MOST_TRIED = 50
_BATCH = 2_000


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
    both_ways = np.flatnonzero(program.kinds[terms.rules] & TWO_SIDED)
    rows = sparse.vstack([rows, -rows[both_ways]], format="csr")
    constants = np.concatenate([constants, -constants[both_ways]])
    numbers = np.concatenate([terms.numbers, terms.numbers[both_ways]])
    proofs = (batch[_proof(rows[batch], constants[batch])] for batch in _batches(rows))
    used = next(filter(len, proofs), np.empty(0, int))
    # That proof counts the variables' bounds as terms too, so one with other bounds may need fewer terms.
    for number in np.unique(numbers[used]) if len(used) <= _MOST_TRIED else ():
        rest = used[numbers[used] != number]
        if len(rest) < len(used) and len(fewer := _proof(rows[rest], constants[rest])):
            used = rest[fewer]
    return np.unique(numbers[used])


def _batches(rows: Any) -> list[Any]:
    """Rows that share no variable with another batch's, as one large linear program is far slower."""
    links = sparse.block_array([[None, rows], [rows.T, None]])
    labels = connected_components(links, directed=False)[1][: rows.shape[0]]
    order = np.argsort(labels, kind="stable")
    cuts = np.searchsorted(labels[order], labels[order[_BATCH::_BATCH]])
    return np.split(order, np.unique(cuts))


def _proof(rows: Any, constants: Floats) -> Any:
    """Some rows that cannot all be at most 0; or none."""
    if not len(constants):
        return np.empty(0, int)
    variables, columns = np.unique_inverse(rows.indices)
    rows = sparse.csr_array((rows.data, columns, rows.indptr), (len(constants), len(variables)))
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
