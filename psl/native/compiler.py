"""Turn a kernel into a self-contained object file. The only module that imports numba."""

import itertools
from collections.abc import Callable, Iterator
from typing import Any

import llvmlite.binding as llvm
import numba
from numba.extending import intrinsic, overload, register_jitable
from numba.np.arrayobj import make_array, populate_array

from psl.native.kernel import INNER_FUNCTIONS, UNPACKERS, ArrayType, parameter_types

# With no reference counts and no division checks, compiled code needs nothing of numba's runtime.
_OPTIONS = {"error_model": "numpy", "no_cpython_wrapper": True, "_nrt": False}
_INLINED = {**_OPTIONS, "forceinline": True, "no_cfunc_wrapper": True}
_SCALARS = {int: numba.int64, bool: numba.int64, float: numba.float64, None: numba.void}
_registered: set[Callable[..., Any]] = set()


def object_code(function: Callable[..., Any], symbol: str) -> bytes:
    """Machine code for this processor that exports `function`, flattened, as `symbol`."""
    for callee in {function, *INNER_FUNCTIONS, *UNPACKERS} - _registered:
        _register(callee)
    numbers: list[Any] = []
    rebuild = _rebuilder(function, (f"p{at}" for at in itertools.count()), numbers)
    entry = _lambda(", ".join(f"p{at}" for at in range(len(numbers))), *rebuild)
    compiled = numba.cfunc(_SCALARS[function.__annotations__["return"]](*numbers), **_OPTIONS)(entry)

    module = llvm.parse_assembly(compiled.inspect_llvm())
    for defined in (*module.functions, *module.global_variables):
        if not defined.is_declaration and defined.name != compiled.native_name:
            defined.linkage = "internal"
    module.get_function(compiled.native_name).name = symbol

    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(
        cpu=llvm.get_host_cpu_name(), features=llvm.get_host_cpu_features().flatten(), opt=3, reloc="pic"
    )
    # With everything else internal, this pass removes the paths that would report exceptions.
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=1))
    passes.getModulePassManager().run(module, passes)
    if any(each.name.startswith(("numba_", "NRT_")) for each in module.functions):
        raise TypeError(f"The kernel {symbol} can raise or allocate.")
    return machine.emit_object(module)


def _register(callee: Callable[..., Any]) -> None:
    if callee in UNPACKERS:
        cells = (f"packed[row, {at}]" for at in itertools.count())
        unpack = _lambda("packed, row", *_rebuilder(UNPACKERS[callee], cells, []))
        overload(callee, jit_options=_INLINED, strict=False)(lambda packed, row: unpack)
    else:
        register_jitable(**_INLINED)(callee)
    _registered.add(callee)


def _rebuilder(owner: Any, sources: Iterator[str], numbers: list[Any]) -> tuple[str, dict[str, Any]]:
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
            scope[name] = _viewer(kind)
            return f"{name}(({', '.join(number(numba.int64) for _ in range(1 + kind.dimensions))}))"
        scope[name] = kind
        return f"{name}({', '.join(map(rebuild, parameter_types(kind)))})"

    return rebuild(owner), scope


def _lambda(parameters: str, body: str, scope: dict[str, Any]) -> Callable[..., Any]:
    return eval(f"lambda {parameters}: {body}", scope)


def _viewer(kind: ArrayType) -> Any:
    """An intrinsic from (address, *shape) to an array. It compiles far sooner than `numba.carray`."""
    array_type = numba.types.Array(numba.from_dtype(kind.dtype), kind.dimensions, "C")

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address, *shape = (builder.extract_value(arguments[0], at) for at in range(1 + kind.dimensions))
        item = context.get_constant(numba.intp, kind.dtype.itemsize)
        strides = [builder.mul(item, width) for width in shape[1:]] + [item]
        array = make_array(array_type)(context, builder)
        data = builder.inttoptr(address, array.data.type)
        populate_array(array, data=data, shape=shape, strides=strides, itemsize=item, meminfo=None)
        return array._getvalue()

    return intrinsic(lambda context, numbers: (array_type(numbers), generate))
