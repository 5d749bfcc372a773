"""Hot loops: plain Python, compiled by numba once and loaded as machine code ever after."""

from psl.native.kernel import (
    Bytes,
    Flags,
    Floats,
    FloatTable,
    Indices,
    Ints,
    IntTable,
    Packed,
    Pairs,
    Singles,
    flatten,
    inner,
    kernel,
    unpacker,
)
from psl.native.threads import parallel_map

__all__ = [
    "Bytes",
    "Flags",
    "FloatTable",
    "Floats",
    "Indices",
    "IntTable",
    "Ints",
    "Packed",
    "Pairs",
    "Singles",
    "flatten",
    "inner",
    "kernel",
    "parallel_map",
    "unpacker",
]
