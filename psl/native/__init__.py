"""Hot loops: plain Python, compiled by numba once and loaded as machine code ever after."""

from psl.native.kernel import (
    Bytes,
    Flags,
    Floats,
    FloatTable,
    Indices,
    Ints,
    IntTable,
    LongTable,
    Packed,
    Pairs,
    Singles,
    flatten,
    inner,
    kernel,
    unpacker,
)
from psl.native.threads import map_ahead, parallel_map, together

__all__ = [
    "Bytes",
    "Flags",
    "FloatTable",
    "Floats",
    "Indices",
    "IntTable",
    "Ints",
    "LongTable",
    "Packed",
    "Pairs",
    "Singles",
    "flatten",
    "inner",
    "kernel",
    "map_ahead",
    "parallel_map",
    "together",
    "unpacker",
]
