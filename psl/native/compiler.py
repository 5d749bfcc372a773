"""Write the kernels of some modules to stdout as an object file.

This is the only module that relies on numba's internals.
"""

import importlib
import sys
from collections.abc import Sequence
from typing import Any

import llvmlite.binding as llvm
import numba
from numba.cpython import slicing
from numba.extending import intrinsic
from numba.np.arrayobj import make_array, populate_array

from psl.native.entries import Entries
from psl.native.kernel import ArrayType, Kernel

# With no reference counts and no division checks, compiled code needs nothing of numba's runtime.
_OPTIONS = {
    "error_model": "numpy",
    "no_cpython_wrapper": True,
    "_nrt": False,
    "fastmath": {"nnan", "nsz", "contract"},
}
_INLINED = {**_OPTIONS, "forceinline": True, "no_cfunc_wrapper": True}


def object_code(module_names: Sequence[str]) -> bytes:
    """Machine code for this processor that exports each kernel of these modules."""
    # Allowing for negative indices, which no kernel uses, would be half the instructions of a hot loop.
    slicing.fix_index = lambda builder, index, size: index
    modules = list(map(importlib.import_module, module_names))
    kernels = [
        each
        for module in modules
        for each in vars(module).values()
        if isinstance(each, Kernel) and each.function.__module__ == module.__name__
    ]
    entries = Entries(_viewer, _INLINED)
    whole, *others = (_intermediate_code(each, entries) for each in kernels)
    for other in others:
        whole.link_in(other)

    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(
        cpu=llvm.get_host_cpu_name(), features=llvm.get_host_cpu_features().flatten(), opt=2, reloc="pic"
    )
    tuning = llvm.create_pipeline_tuning_options(speed_level=2)
    # Most loops run over a term's two or three entries, where these only add a prologue.
    tuning.loop_vectorization = tuning.loop_unrolling = tuning.loop_interleaving = False
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(whole, passes)
    if any(each.name.startswith(("numba_", "NRT_")) for each in whole.functions):
        raise TypeError("A kernel can raise or allocate.")
    return machine.emit_object(whole)


def _intermediate_code(kernel: Kernel[..., Any], entries: Entries) -> llvm.ModuleRef:
    """With all but the entry point internal, so that the paths that report exceptions are optimised away."""
    entry, signature = entries.of(kernel.function)
    compiled = numba.cfunc(signature, **_OPTIONS)(entry)
    module = llvm.parse_assembly(compiled.inspect_llvm().replace("{ noinline }", "{ alwaysinline }"))
    for defined in (*module.functions, *module.global_variables):
        if not defined.is_declaration and defined.name != compiled.native_name:
            defined.linkage = "internal"
    module.get_function(compiled.native_name).name = kernel.symbol
    return module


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


if __name__ == "__main__":
    sys.stdout.buffer.write(object_code(sys.argv[1:]))
