"""The `kernel` decorator: call a numba-compiled function without importing numba.

Importing numba and opening its own cache takes longer than most programs take to solve. So a
kernel's machine code is stored, and later processes link it with llvmlite alone. Calls go through
ctypes and so release the GIL.

A kernel takes numbers, the array types below and named tuples of them, and returns one number. It
allocates nothing, raises nothing, and calls only `inner` functions. Kernels and inner functions
live in files named `*_kernels.py`, whose text keys the stored code.
"""

import ctypes
import functools
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any, Generic, NamedTuple, ParamSpec, TypeVar, get_origin

import numpy as np
from numpy.typing import NDArray


class ArrayType(NamedTuple):
    dtype: np.dtype[Any]
    dimensions: int


Flags = Annotated[NDArray[np.bool_], ArrayType(np.dtype(np.bool_), 1)]
Bytes = Annotated[NDArray[np.uint8], ArrayType(np.dtype(np.uint8), 1)]
Ints = Annotated[NDArray[np.int32], ArrayType(np.dtype(np.int32), 1)]
#: Unsigned, so that compiled code need not allow for negative indices.
Indices = Annotated[NDArray[np.uint32], ArrayType(np.dtype(np.uint32), 1)]
Singles = Annotated[NDArray[np.float32], ArrayType(np.dtype(np.float32), 1)]
Floats = Annotated[NDArray[np.float64], ArrayType(np.dtype(np.float64), 1)]
#: Two floats that are added and moved together, as the parts of a complex number.
Pairs = Annotated[NDArray[np.complex128], ArrayType(np.dtype(np.complex128), 1)]
IntTable = Annotated[NDArray[np.int32], ArrayType(np.dtype(np.int32), 2)]
FloatTable = Annotated[NDArray[np.float64], ArrayType(np.dtype(np.float64), 2)]
#: A list of named tuples as a kernel takes it: one row of `flatten`'s numbers for each.
Packed = Annotated[NDArray[np.int64], ArrayType(np.dtype(np.int64), 2)]

Parameters = ParamSpec("Parameters")
Returned = TypeVar("Returned")
Function = TypeVar("Function", bound=Callable[..., Any])
Record = TypeVar("Record")

INNER_FUNCTIONS: list[Callable[..., Any]] = []
UNPACKERS: dict[Callable[..., Any], type] = {}
_C_TYPES = {int: ctypes.c_int64, bool: ctypes.c_int64, float: ctypes.c_double, None: None}
_LINKING = threading.Lock()
# numpy's C interface has an array's address straight after its object header. Reading it there is ten
# times as quick as `array.ctypes`, and small changes to a model are mostly such reads.
_DATA_OFFSET = object.__basicsize__
_pointer_at = ctypes.c_ssize_t.from_address


def inner(function: Function) -> Function:
    """Mark a function that kernels call."""
    INNER_FUNCTIONS.append(function)
    return function


def unpacker(record: type[Record]) -> Callable[[Packed, int], Record]:
    """An inner function that reads one row of a `Packed` list of `record`, which holds no floats."""

    def unpack(packed: Packed, row: int) -> Record:
        raise TypeError("Only kernels can unpack.")

    UNPACKERS[unpack] = record
    return unpack


def flatten(record: tuple[Any, ...]) -> list[Any]:
    """A row of a `Packed` list. It holds addresses, so it is good only while `record` lives."""
    return _flatten(record, _leaves(type(record)))


def parameter_types(owner: Any) -> list[Any]:
    """The types of a function's parameters or a named tuple's fields."""
    return [
        annotation.__metadata__[0] if get_origin(annotation) is Annotated else annotation
        for name, annotation in owner.__annotations__.items()
        if name != "return"
    ]


@functools.cache
def _leaves(owner: Any) -> list[Any]:
    def walk() -> Iterator[Any]:
        for kind in parameter_types(owner):
            yield from (kind,) if isinstance(kind, ArrayType) or kind in _C_TYPES else _leaves(kind)

    return list(walk())


def _flatten(arguments: Sequence[Any], leaves: list[Any]) -> list[Any]:
    """Each array becomes its address and shape."""
    values: list[Any] = []
    for argument in arguments:
        values += argument if isinstance(argument, tuple) else (argument,)
    flat = []
    for value, kind in zip(values, leaves, strict=False):
        if type(kind) is not ArrayType:
            flat.append(value)
        elif value.dtype == kind.dtype and value.ndim == kind.dimensions and value.flags.c_contiguous:
            flat.append(_pointer_at(id(value) + _DATA_OFFSET).value)
            flat += value.shape
        else:
            raise TypeError(f"A kernel needs a contiguous {kind}, not {value!r}")
    return flat


class Kernel(Generic[Parameters, Returned]):
    def __init__(self, function: Callable[Parameters, Returned]) -> None:
        self.function, self.symbol = function, f"psl_{function.__name__}"
        self._leaves = _leaves(function)
        self._entry: Callable[..., Returned] | None = None

    def __call__(self, *arguments: Parameters.args, **_: Parameters.kwargs) -> Returned:
        return (self._entry or self._link())(*_flatten(arguments, self._leaves))

    def bind(self, *arguments: Any) -> Callable[..., Returned]:
        """Fix the leading arguments of a call that is made many times. The rest must be numbers."""
        call = functools.partial(self._entry or self._link(), *_flatten(arguments, self._leaves))
        call.__dict__["keep_alive"] = arguments
        return call

    def _link(self) -> Callable[..., Returned]:
        from psl.native.store import address_of

        c_types: list[Any] = []
        for kind in self._leaves:
            is_array = isinstance(kind, ArrayType)
            c_types += [ctypes.c_int64] * (1 + kind.dimensions) if is_array else [_C_TYPES[kind]]
        prototype = ctypes.CFUNCTYPE(_C_TYPES[self.function.__annotations__["return"]], *c_types)
        with _LINKING:
            if self._entry is None:
                self._entry = prototype(address_of(self.symbol))
        return self._entry


kernel = Kernel
