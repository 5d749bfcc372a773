"""Entry points that rebuild a kernel's arguments from flat numbers, by numba's public interface."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numba
from numba.extending import overload, register_jitable

from psl.native.kernel import INNER_FUNCTIONS, KERNELS, UNPACKERS, ArrayType, parameter_types

_SCALARS = {int: numba.int64, bool: numba.int64, float: numba.float64, None: numba.void}


class Entries:
    """`viewer` makes a compiled function from (address, *shape) to an array. Callees get `options`."""

    def __init__(self, viewer: Callable[[ArrayType], Any], options: dict[str, Any]) -> None:
        self._viewer, self._options, self._registered = viewer, options, set[Any]()

    def of(self, function: Callable[..., Any]) -> tuple[Callable[..., Any], Any]:
        """A kernel's entry point, yet to be compiled, and its signature."""
        self._register([*INNER_FUNCTIONS, *UNPACKERS, *(each.function for each in KERNELS)])
        numbers: list[Any] = []
        call = self._rebuilder(function, (f"p{at}" for at in itertools.count()), numbers)
        entry = _lambda(", ".join(f"p{at}" for at in range(len(numbers))), *call)
        return entry, _SCALARS[function.__annotations__["return"]](*numbers)

    def _register(self, callees: Iterable[Callable[..., Any]]) -> None:
        for callee in [each for each in callees if each not in self._registered]:
            self._registered.add(callee)
            if callee in UNPACKERS:
                self._register_unpacker(callee)
            else:
                register_jitable(**self._options)(callee)

    def _register_unpacker(self, callee: Callable[..., Any]) -> None:
        cells = (f"packed[row, {at}]" for at in itertools.count())
        unpack = _lambda("packed, row", *self._rebuilder(UNPACKERS[callee], cells, []))
        overload(callee, jit_options=self._options, strict=False)(lambda packed, row: unpack)

    def _rebuilder(
        self, owner: Any, sources: Iterator[str], numbers: list[Any]
    ) -> tuple[str, dict[str, Any]]:
        """The text and scope of a call of `owner` on arguments rebuilt from flat numbers.

        `sources` spells those numbers in turn, and `numbers` receives their types.
        """
        scope: dict[str, Any] = {"__name__": __name__}

        def number(numba_type: Any) -> str:
            numbers.append(numba_type)
            return next(sources)

        def rebuild(kind: Any) -> str:
            if kind in _SCALARS:
                return number(_SCALARS[kind])
            name = f"make{len(scope)}"
            if isinstance(kind, ArrayType):
                scope[name] = self._viewer(kind)
                return f"{name}(({', '.join(number(numba.int64) for _ in range(1 + kind.dimensions))}))"
            scope[name] = kind
            return f"{name}({', '.join(map(rebuild, parameter_types(kind)))})"

        return rebuild(owner), scope


def _lambda(parameters: str, body: str, scope: dict[str, Any]) -> Callable[..., Any]:
    return eval(f"lambda {parameters}: {body}", scope)
