"""Kernels by numba's ordinary `njit`, for where the stored machine code fails, and to check their indices.

Only numba's public interface is used. Nothing is stored, so every process compiles the kernels that it calls.
"""

import functools
import itertools
from collections.abc import Callable, Iterator
from types import FunctionType
from typing import Any

import numba
from numba.extending import intrinsic, overload

from psl.native.kernel import INNER_FUNCTIONS, KERNELS, UNPACKERS, ArrayType, flat_types, parameter_types

SCALARS = {int: numba.int64, bool: numba.int64, float: numba.float64, None: numba.void}


def jitted(function: Callable[..., Any], is_checked: bool) -> Callable[..., Any]:
    """A kernel's entry point. With `is_checked`, an index out of bounds raises IndexError."""
    for callee in (*INNER_FUNCTIONS, *UNPACKERS, *(each.function for each in KERNELS)):
        _register(callee, is_checked)
    flat = [SCALARS[kind] for kind in flat_types(function)]
    names = [f"p{at}" for at in range(len(flat))]
    signature = SCALARS[function.__annotations__["return"]](*flat)
    entry = _caller(function, ", ".join(names), iter(names))
    return numba.njit(signature, nogil=True, **_options(is_checked))(entry)


def widened(function: Callable[..., Any]) -> Callable[..., Any]:
    """A copy in which `int` always gives 64 bits. numba's would leave a narrow or unsigned type as it is."""
    return FunctionType(function.__code__, function.__globals__ | {"int": numba.int64})


def _options(is_checked: bool) -> dict[str, Any]:
    return {"error_model": "numpy", "boundscheck": is_checked}


@functools.cache
def _register(callee: Callable[..., Any], is_checked: bool) -> None:
    cells = (f"packed[row, {at}]" for at in itertools.count())
    body = _caller(UNPACKERS[callee], "packed, row", cells) if callee in UNPACKERS else widened(callee)
    overload(callee, jit_options=_options(is_checked), strict=False)(lambda *arguments: body)


def _caller(owner: Any, parameters: str, numbers: Iterator[str]) -> Callable[..., Any]:
    """A function that calls `owner` on arguments rebuilt from the flat numbers that `numbers` spells."""
    scope: dict[str, Any] = {"__name__": __name__}

    def rebuild(kind: Any) -> str:
        if kind in SCALARS:
            return next(numbers)
        name = f"make{len(scope)}"
        if isinstance(kind, ArrayType):
            scope[name] = _viewer(kind)
            return f"{name}(({', '.join(itertools.islice(numbers, 1 + kind.dimensions))}))"
        scope[name] = kind
        return f"{name}({', '.join(map(rebuild, parameter_types(kind)))})"

    return eval(f"lambda {parameters}: {rebuild(owner)}", scope)


@intrinsic
def _pointer(context: Any, address: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], context.get_value_type(numba.types.voidptr))

    return numba.types.voidptr(address), generate


@functools.cache
def _viewer(kind: ArrayType) -> Any:
    item = kind.dtype.type
    return numba.njit(lambda numbers: numba.carray(_pointer(numbers[0]), numbers[1:], item))
