"""Drive numba from Python to LLVM's intermediate code, with none of its steps that kernels do not need.

Importing this changes numba for the whole process.
"""

import functools
import itertools
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import codegen, compiler, cpu, lowering, typed_passes, untyped_passes
from numba.core.compiler_machinery import PassManager, register_pass
from numba.core.registry import cpu_target
from numba.core.typing import npydecl
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.cpython import builtins, iterators, mathimpl, numbers, rangeobj, slicing, tupleobj  # noqa: F401
from numba.extending import lower_builtin

from psl.native.kernel import INNER_FUNCTIONS, KERNELS, UNPACKERS, Kernel, flat_types, parameter_types
from psl.native.ordinary import SCALARS, widened
from psl.native.views import WORD, numba_type, place, rebuilt

#: The code of each function lowered so far, which includes numba's own helpers.
MODULES: list[ir.Module] = []


class _Library(codegen.CodeLibrary):
    """Only keeps the code. numba's own would optimise, link and machine-compile every function."""

    def add_ir_module(self, module: ir.Module) -> None:
        MODULES.append(module)

    def _skip(self, *_: Any) -> int:
        return 0

    add_linking_library = finalize = get_pointer_to_function = get_function = _skip
    get_llvm_str = get_asm_str = _skip


class _Lower(lowering.Lower):
    def init(self) -> None:
        """Arguments stay off the stack, where LLVM would split each use of a named tuple into its fields."""
        super().init()
        definitions = self.func_ir._definitions
        self._singly_assigned_vars |= {name for name in self.func_ir.arg_names if len(definitions[name]) == 1}


@register_pass(mutates_CFG=False, analysis_only=False)
class _Lowering(typed_passes.NativeLowering):
    _name, lowering_class = "psl_lowering", _Lower


class _Pipeline(compiler.CompilerBase):
    def define_pipelines(self) -> list[PassManager]:
        passes = PassManager("kernel")
        for step in (
            untyped_passes.TranslateByteCode,
            untyped_passes.FixupArgs,
            untyped_passes.IRProcessing,
            untyped_passes.GenericRewrites,
            untyped_passes.ReconstructSSA,
            typed_passes.NopythonTypeInference,
            typed_passes.PreLowerStripPhis,
            _Lowering,
            typed_passes.NoPythonBackend,
        ):
            passes.add_pass(step)
        passes.finalize()
        return [passes]


_TARGET, _TYPING = cpu_target.target_context, cpu_target.typing_context
_TARGET.codegen()._library_class, _TARGET.codegen().set_env = _Library, lambda *_: None
# Kernels need no runtime, only the implementations imported above, and no operators on arrays.
cpu.rtsys = SimpleNamespace(library=None)
cpu.CPUContext.load_additional_registries = lambda context: context.install_registry(mathimpl.registry)
npydecl.NumpyRulesArrayOperator.generic = npydecl.NumpyRulesInplaceArrayOperator.generic = lambda *_: None

# With no reference counts and no division checks, compiled code needs nothing of numba's runtime.
_FLAGS = compiler.Flags()
_FLAGS.error_model, _FLAGS.fastmath = "numpy", cpu.FastMathOptions({"nnan", "nsz", "contract"})
_FLAGS.no_compile = _FLAGS.no_cpython_wrapper = _FLAGS.no_cfunc_wrapper = _FLAGS.forceinline = True


@functools.cache
def _lowered(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    body = widened(function)
    return compiler.compile_extra(_TYPING, _TARGET, body, arguments, None, _FLAGS, {}, None, _Pipeline)


def _declare(function: Callable[..., Any], signature_for: Any, generate: Any) -> None:
    def generic(_: Any, arguments: Any, keywords: Any) -> Any:
        return None if keywords else signature_for(*map(types.unliteral, arguments))

    template = type(function.__name__, (AbstractTemplate,), {"key": function, "generic": generic})
    infer_global(function, types.Function(template))
    lower_builtin(function, types.VarArg(types.Any))(generate)


def _declare_inner(function: Callable[..., Any]) -> None:
    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return context.call_internal(builder, _lowered(function, signature.args).fndesc, signature, arguments)

    _declare(function, lambda *arguments: _lowered(function, arguments).signature, call)


def _declare_unpacker(function: Callable[..., Any], record: Any) -> None:
    def unpack(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        row = place(builder, *arguments)
        cells = (builder.load(builder.gep(row, [WORD(at)])) for at in itertools.count())
        return rebuilt(context, builder, record, cells)

    _declare(function, lambda packed, row: record(packed, types.int64), unpack)


def declare_functions() -> None:
    """Let kernels call the functions of every module that has been imported."""
    for function in (*INNER_FUNCTIONS, *(each.function for each in KERNELS)):
        _declare_inner(function)
    for function, record in UNPACKERS.items():
        _declare_unpacker(function, numba_type(record))


def lower_kernel(kernel: Kernel[..., Any]) -> None:
    """Add its code to `MODULES`, with a C function that calls it on arguments rebuilt from flat numbers."""
    kinds = tuple(map(numba_type, parameter_types(kernel.function)))
    lowered, returned = _lowered(kernel.function, kinds), SCALARS[kernel.function.__annotations__["return"]]
    flat = [_TARGET.get_value_type(SCALARS[kind]) for kind in flat_types(kernel.function)]
    MODULES.append(module := _TARGET.create_module(kernel.symbol))
    entry = ir.Function(module, ir.FunctionType(_TARGET.get_value_type(returned), flat), kernel.symbol)
    builder, given = ir.IRBuilder(entry.append_basic_block()), iter(entry.args)
    arguments = [rebuilt(_TARGET, builder, kind, given) for kind in kinds]
    status, result = _TARGET.call_internal_no_propagate(builder, lowered.fndesc, lowered.signature, arguments)
    with builder.if_then(status.is_error):
        # If optimising leaves this call, the kernel can raise, and is refused.
        builder.call(ir.Function(module, ir.FunctionType(ir.VoidType(), []), "numba_raised"), [])
    builder.ret(_TARGET.cast(builder, result, lowered.signature.return_type, returned))
