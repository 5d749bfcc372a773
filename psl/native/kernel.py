"""The `kernel` decorator: call a numba-compiled function without importing numba.

Importing numba and opening its own cache takes longer than most programs take to solve. So a
kernel's machine code is stored, and later processes only link it. Calls go through
ctypes and so release the GIL.

A kernel takes numbers, the array types below and named tuples of them, and returns one number. It
allocates nothing, raises nothing, and calls only `inner` functions, `math` and Python's own functions of
numbers. Of an array it may use `len`, `shape`, items, rows and `[start:stop]`, with no negative index.
Kernels and inner functions live in files named `*_kernels.py`, whose text keys the stored code.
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
Indices = Annotated[NDArray[np.uint32], ArrayType(np.dtype(np.uint32), 1)]
Singles = Annotated[NDArray[np.float32], ArrayType(np.dtype(np.float32), 1)]
Floats = Annotated[NDArray[np.float64], ArrayType(np.dtype(np.float64), 1)]
#: Two floats that are added and moved together, as the parts of a complex number.
Pairs = Annotated[NDArray[np.complex128], ArrayType(np.dtype(np.complex128), 1)]
IntTable = Annotated[NDArray[np.int32], ArrayType(np.dtype(np.int32), 2)]
FloatTable = Annotated[NDArray[np.float64], ArrayType(np.dtype(np.float64), 2)]
LongTable = Annotated[NDArray[np.int64], ArrayType(np.dtype(np.int64), 2)]
#: A list of named tuples as a kernel takes it: one row of `flatten`'s numbers for each.
Packed = LongTable

Parameters = ParamSpec("Parameters")
Returned = TypeVar("Returned")
Function = TypeVar("Function", bound=Callable[..., Any])
Record = TypeVar("Record")

INNER_FUNCTIONS: list[Callable[..., Any]] = []
KERNELS: list["Kernel[..., Any]"] = []
UNPACKERS: dict[Callable[..., Any], type] = {}
_C_TYPES = {int: ctypes.c_int64, bool: ctypes.c_int64, float: ctypes.c_double, None: None}
_LINKING = threading.Lock()
# numpy's C interface has an array's address straight after its object header. Reading it there is ten
# times as quick as `array.ctypes`.
_ADDRESSES = ctypes.cast(object.__basicsize__, ctypes.POINTER(ctypes.c_int64))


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


def flatten(record: tuple[Any, ...]) -> tuple[Any, ...]:
    """A row of a `Packed` list. It holds addresses, so it is good only while `record` lives."""
    return _flattener(type(record), len(record))(record)


def parameter_types(owner: Any) -> list[Any]:
    """The types of a function's parameters or a named tuple's fields."""
    return [
        annotation.__metadata__[0] if get_origin(annotation) is Annotated else annotation
        for name, annotation in owner.__annotations__.items()
        if name != "return"
    ]


def flat_types(owner: Any) -> Iterator[Any]:
    """The type of each number that a function's arguments, or a named tuple, are flattened to."""
    for kind in parameter_types(owner):
        if isinstance(kind, ArrayType):
            yield from [int] * (1 + kind.dimensions)
        else:
            yield from [kind] if kind in _C_TYPES else flat_types(kind)


@functools.cache
def _flattener(owner: Any, count: int) -> Callable[[Sequence[Any]], tuple[Any, ...]]:
    """A function that turns the first arguments of `owner` into numbers: an array's address and shape.

    It is written out with no loop, because small changes to a model are mostly such calls.
    """
    scope: dict[str, Any] = {"addresses": _ADDRESSES, "refuse": _refuse}
    numbers = []
    for at, kind in enumerate(parameter_types(owner)[:count]):
        text = f"given[{at}]"
        if isinstance(kind, ArrayType):
            scope[f"type{at}"] = kind.dtype
            fits = f"(array := {text}).dtype == type{at} and array.flags.c_contiguous"
            shape = "len(array)" if kind.dimensions == 1 else "len(array), array.shape[1]"
            text = f"addresses[id(array) >> 3] if {fits} else refuse(array), {shape}"
        elif kind not in _C_TYPES:
            scope[f"flatten{at}"], text = _flattener(kind, len(kind._fields)), f"*flatten{at}({text})"
        numbers.append(text)
    return eval(f"lambda given: ({', '.join(numbers)},)", scope)


def _refuse(array: NDArray[Any]) -> None:
    raise TypeError(f"A kernel was given an array of the wrong type, or not contiguous: {array!r}")


class Kernel(Generic[Parameters, Returned]):
    def __init__(self, function: Callable[Parameters, Returned]) -> None:
        self.function, self.symbol = function, f"psl_{function.__name__}"
        self._entry: Callable[..., Returned] | None = None
        KERNELS.append(self)

    def __call__(self, *arguments: Parameters.args, **_: Parameters.kwargs) -> Returned:
        return (self._entry or self._link())(*_flattener(self.function, len(arguments))(arguments))

    def bind(self, *arguments: Any) -> Callable[..., Returned]:
        """Fix the leading arguments of a call that is made many times. The rest must be numbers."""
        call = functools.partial(
            self._entry or self._link(), *_flattener(self.function, len(arguments))(arguments)
        )
        call.__dict__["keep_alive"] = arguments
        return call

    def _link(self) -> Callable[..., Returned]:
        from psl.native.store import entry_of

        c_types: list[Any] = [_C_TYPES[kind] for kind in flat_types(self.function)]
        prototype = ctypes.CFUNCTYPE(_C_TYPES[self.function.__annotations__["return"]], *c_types)
        with _LINKING:
            if self._entry is None:
                self._entry = entry_of(self.function, self.symbol, prototype)
        return self._entry


kernel = Kernel
