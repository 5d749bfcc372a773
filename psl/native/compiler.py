"""`python -m psl.native.compiler SHARE SHARES MODULE...` writes a share of the kernels as an object file."""

import functools
import gc
import importlib
import sys
from collections.abc import Callable, Sequence
from typing import Any

import llvmlite.binding as llvm

from psl.native import lowering
from psl.native.kernel import INNER_FUNCTIONS, KERNELS, Kernel


def shares_of(module_names: Sequence[str], count: int) -> list[list[Kernel[..., Any]]]:
    """The kernels of these modules, dealt so that each share has about as much bytecode to compile."""
    for name in module_names:
        importlib.import_module(name)
    shares: list[list[Kernel[..., Any]]] = [[] for _ in range(count)]
    kernels = [each for each in KERNELS if each.function.__module__ in module_names]
    for each in sorted(kernels, key=lambda each: -_work([each])):
        min(shares, key=lambda share: _work([*share, each])).append(each)
    return shares


def _work(kernels: Sequence[Kernel[..., Any]]) -> int:
    """A function is lowered once, and optimised again wherever it is inlined."""
    inlined = [function for each in kernels for function in _reached(each.function)]
    return sum(len(each.__code__.co_code) for each in (*inlined, *set(inlined), *set(inlined)))


@functools.cache
def _reached(function: Callable[..., Any]) -> list[Callable[..., Any]]:
    compiled = {id(each) for each in (*INNER_FUNCTIONS, *(kernel.function for kernel in KERNELS))}
    named = map(function.__globals__.get, function.__code__.co_names)
    callees = [each for each in named if id(each) in compiled]
    return [function, *(each for callee in callees for each in _reached(callee))]


def object_code(kernels: Sequence[Kernel[..., Any]]) -> bytes:
    """Machine code for this processor that exports these kernels."""
    lowering.declare_functions()
    for each in kernels:
        lowering.lower_kernel(each)
    whole = llvm.parse_assembly("")
    for module in lowering.MODULES:
        whole.link_in(llvm.parse_assembly(str(module)))
    # With all but the entry points internal, the paths that report exceptions are optimised away.
    exported = {each.symbol for each in kernels}
    for defined in (*whole.functions, *whole.global_variables):
        if not defined.is_declaration and defined.name not in exported:
            defined.linkage = "internal"

    # The hot loops are short of registers, which strength reduction and the large code model use up.
    llvm.set_option("psl", "-disable-lsr")
    model = "small" if sys.platform == "linux" else "jitdefault"
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(
        cpu=llvm.get_host_cpu_name(),
        features=llvm.get_host_cpu_features().flatten(),
        opt=2,
        reloc="pic",
        codemodel=model,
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
    sys.stdout.buffer.write(object_code(shares_of(sys.argv[3:], int(sys.argv[2]))[int(sys.argv[1])]))
    gc.freeze()
