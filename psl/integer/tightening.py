"""Rewrite terms so that they are the same at whole values, and as high as can be between them."""

import numpy as np
from scipy import sparse

from psl.native import Flags
from psl.solving.matrices import Reduced
from psl.solving.program_kernels import HARD, SQUARED, TWO_SIDED


def tightened(terms: Reduced, is_integer: Flags) -> Reduced:
    """A soft hinge that only one choice of its integers breaks, as a clause's does, becomes a linear one.

    That has the hinge's energy at this corner, and falls to 0 at the corners next to it. The relaxation
    then gives a far better bound, and is often whole by itself.
    """
    is_whole = (terms.kinds & HARD == 0) & (abs(terms.rows) @ ~is_integer == 0)
    is_split = is_whole & (terms.kinds & TWO_SIDED > 0)
    own = np.append(np.arange(len(is_whole)), np.flatnonzero(is_split))
    signs = np.where(np.arange(len(own)) < len(is_whole), 1.0, -1.0)
    rows, constants = terms.rows[own], signs * terms.constants[own]
    kinds, lengths = np.where(is_split, terms.kinds & SQUARED, terms.kinds)[own], np.diff(rows.indptr)
    coefficients, firsts = rows.data * np.repeat(signs, lengths), rows.indptr[:-1]

    tops = constants + np.add.reduceat(np.maximum(coefficients, 0), firsts)
    is_clause = is_whole[own] & (tops <= np.minimum.reduceat(np.abs(coefficients), firsts) + 1e-12)
    weights = terms.weights[own]
    weights[is_clause] *= np.maximum(tops, 0)[is_clause] ** (1 + (kinds[is_clause] & SQUARED))
    constants[is_clause] = 1 - np.add.reduceat(coefficients > 0, firsts, dtype=float)[is_clause]
    coefficients = np.where(np.repeat(is_clause, lengths), np.sign(coefficients), coefficients)
    rows = sparse.csr_array((coefficients, rows.indices, rows.indptr), shape=rows.shape)
    kinds = np.where(is_clause, 0, kinds).astype(np.uint8)
    tight = Reduced(rows, constants, weights, kinds, terms.variables, terms.numbers[own])
    return tight.where(~is_clause | (tops > 1e-9))
