"""Write the kernels of some modules to stdout as an object file."""

import gc
import importlib
import sys
from collections.abc import Sequence

import llvmlite.binding as llvm

from psl.native import lowering
from psl.native.kernel import KERNELS


def object_code(module_names: Sequence[str]) -> bytes:
    """Machine code for this processor that exports each kernel of these modules."""
    for name in module_names:
        importlib.import_module(name)
    kernels = [each for each in KERNELS if each.function.__module__ in module_names]
    lowering.declare_functions()
    for each in kernels:
        lowering.lower_kernel(each)
    whole, *others = (llvm.parse_assembly(str(module)) for module in lowering.MODULES)
    for other in others:
        whole.link_in(other)
    # With all but the entry points internal, the paths that report exceptions are optimised away.
    exported = {each.symbol for each in kernels}
    for defined in (*whole.functions, *whole.global_variables):
        if not defined.is_declaration and defined.name not in exported:
            defined.linkage = "internal"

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


if __name__ == "__main__":
    gc.disable()
    sys.stdout.buffer.write(object_code(sys.argv[1:]))
