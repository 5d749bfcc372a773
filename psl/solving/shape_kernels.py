"""Store each shape of a term once."""

import math
from typing import NamedTuple

from psl.native import Floats, Indices, inner
from psl.solving.problem_kernels import (
    CONSTANT,
    HEAD,
    KIND,
    LEAST_DUAL,
    LENGTH,
    MOST_DUAL,
    OWNS_CONSTANT,
    SOFTNESS,
    WEIGHT,
)
from psl.solving.program_kernels import SQUARED, TWO_SIDED

_MOST_PROBES = 8


class Shape(NamedTuple):
    """All but its coefficients."""

    length: int
    kind: int
    weight: float
    owns_constant: int
    constant: float


@inner
def is_shape(shapes: Floats, at: int, shape: Shape, coefficients: Floats) -> bool:
    is_same = (shapes[at + LENGTH] == shape.length) & (shapes[at + CONSTANT] == shape.constant)
    is_same &= (shapes[at + KIND] == shape.kind) & (shapes[at + WEIGHT] == shape.weight)
    is_same &= shapes[at + OWNS_CONSTANT] == shape.owns_constant
    for entry in range(shape.length if is_same else 0):
        is_same &= shapes[at + HEAD + entry] == coefficients[entry]
    return is_same


@inner
def place_of(shapes: Floats, known: Indices, shape: Shape, coefficients: Floats) -> int:
    """Where the shape is, added if need be.

    `known` is a hash table of places plus 1, and then how much of `shapes` is filled. When crowded it
    forgets a shape, which is then merely stored twice.
    """
    mix = shape.length + 0.37 * shape.constant + 0.11 * shape.kind + 7.3 * min(shape.weight, 2.0)
    for entry in range(min(shape.length, 8)):
        mix = 1.618 * mix + coefficients[entry]
    key, mask = int(min(abs(mix) * 65536, 1e18)) * -7046029254386353131 >> 40, len(known) - 2
    for probe in range(_MOST_PROBES):
        slot = (key + probe) & mask
        if known[slot] == 0:
            break
        if is_shape(shapes, known[slot] - 1, shape, coefficients):
            return known[slot] - 1

    at, most = int(known[mask + 1]), math.inf if shape.kind & SQUARED else shape.weight
    known[slot], known[mask + 1] = at + 1, at + HEAD + shape.length
    shapes[at + LENGTH], shapes[at + KIND], shapes[at + WEIGHT] = shape.length, shape.kind, shape.weight
    shapes[at + OWNS_CONSTANT], shapes[at + CONSTANT] = shape.owns_constant, shape.constant
    shapes[at + SOFTNESS] = 0.5 / shape.weight if shape.kind & SQUARED else 0.0
    shapes[at + LEAST_DUAL], shapes[at + MOST_DUAL] = -most if shape.kind & TWO_SIDED else 0.0, most
    for entry in range(shape.length):
        shapes[at + HEAD + entry] = coefficients[entry]
    return at
