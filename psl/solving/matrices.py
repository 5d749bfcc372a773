"""Terms as sparse matrices, for the methods that use linear algebra."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from psl.native import Bytes, Floats, Ints
from psl.solving.program_kernels import HARD, SQUARED, TWO_SIDED


class Matrix(NamedTuple):
    """Terms as rows: their distances are `coefficients @ values + constants`."""

    coefficients: Any
    constants: Floats
    rules: Ints
    numbers: Any


class Reduced(NamedTuple):
    """Terms as rows over the variables that are free to move, with each term's weight and kind."""

    rows: Any
    constants: Floats
    weights: Floats
    kinds: Bytes
    variables: Any
    numbers: Any

    def where(self, kept: Any) -> Reduced:
        rows, constants, weights, kinds = (each[kept] for each in self[:4])
        return Reduced(rows, constants, weights, kinds, self.variables, self.numbers[kept])

    def distances(self, values: Floats) -> Floats:
        return self.rows @ values + self.constants

    def amounts(self, values: Floats) -> Floats:
        return dissatisfactions_of(self.distances(values), self.kinds)

    def energies(self, values: Floats) -> Floats:
        return np.where(self.kinds & HARD, 0.0, self.weights) * self.amounts(values)


def dissatisfactions_of(distances: Floats, kinds: Bytes) -> Floats:
    amounts = np.where(kinds & TWO_SIDED, np.abs(distances), np.maximum(distances, 0))
    return np.where(kinds & SQUARED, amounts**2, amounts)
