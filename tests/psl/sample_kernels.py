"""A kernel that does each thing that kernels may do to arrays and named tuples."""

import math
from typing import NamedTuple

from psl.native import Flags, Floats, FloatTable, Indices, Pairs, Singles, inner, kernel


class Arrays(NamedTuple):
    numbers: Indices
    flags: Flags
    singles: Singles
    pairs: Pairs
    table: FloatTable


class Tally(NamedTuple):
    last: int
    total: float


@inner
def _added(tally: Tally, numbers: Indices, at: int, row: Floats) -> Tally:
    row[len(row) - 1] = math.log(row[0])
    return Tally(int(numbers[at]), tally.total + (int(numbers[at]) - tally.last) / 2**32 + row[1])


@kernel
def mix(arrays: Arrays, start: int, stop: int, scale: float) -> float:
    tally, table, flags = Tally(0, 0.0), arrays.table[start:stop], arrays.flags[start:]
    for at in range(len(table)):
        tally = _added(tally, arrays.numbers[:stop], at, table[at])
        flags[at] = not flags[at]
        arrays.singles[at] += table[at, table.shape[1] - 1]
        arrays.pairs[at] *= complex(scale, arrays.pairs[at].real)
        scale += 1
    return tally.total + scale + 10 * len(flags)
