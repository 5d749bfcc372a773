"""Kernels by numba's ordinary `njit`, for where the stored machine code fails, and to check their indices.

Nothing is stored, so every process compiles the kernels that it calls.
"""

import functools
from collections.abc import Callable
from typing import Any

import numba
from numba.extending import intrinsic

from psl.native.entries import Entries
from psl.native.kernel import ArrayType


def jitted(function: Callable[..., Any], is_checked: bool) -> Callable[..., Any]:
    """With `is_checked`, an index out of bounds raises IndexError."""
    entry, signature = _entries(is_checked).of(function)
    return numba.njit(signature, nogil=True, **_options(is_checked))(entry)


def _options(is_checked: bool) -> dict[str, Any]:
    return {"error_model": "numpy", "boundscheck": is_checked}


@functools.cache
def _entries(is_checked: bool) -> Entries:
    return Entries(_viewer, _options(is_checked))


@intrinsic
def _pointer(context: Any, address: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], context.get_value_type(numba.types.voidptr))

    return numba.types.voidptr(address), generate


@functools.cache
def _viewer(kind: ArrayType) -> Any:
    item = kind.dtype.type
    return numba.njit(lambda numbers: numba.carray(_pointer(numbers[0]), numbers[1:], item))
