"""Keep the kernels' machine code on disk, and link it into this process."""

import functools
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import llvmlite
import llvmlite.binding as llvm

from psl import cache
from psl.errors import PslError

_NATIVE = Path(__file__).parent
#: Two processes compile the kernels, each into one object file. These are about half of the work.
_FIRST_SHARE = {
    "psl.solving.admm_kernels",
    "psl.solving.program_kernels",
    "psl.files.line_kernels",
    "psl.files.field_kernels",
}
#: Few programs need these, so they are compiled only when one does.
_ON_DEMAND = {"psl.integer.flip_kernels"}
#: Code is unloaded when one of these is collected.
_handles: list[Any] = []
mode = os.environ.get("PSL_KERNELS") or "stored"


def entry_of(function: Callable[..., Any], symbol: str, prototype: Any) -> Callable[..., Any]:
    """A kernel's entry point. Its library is compiled now if no sound copy is stored."""
    global mode
    if mode not in ("stored", "njit", "checked"):
        raise PslError(f"PSL_KERNELS is {mode!r}.", "Set it to stored, njit or checked.")
    if mode == "stored":
        try:
            library = _linked(function.__module__ if function.__module__ in _ON_DEMAND else "kernels")
            _handles.append(_linker().lookup(library, symbol))
            return prototype(_handles[-1][symbol])
        except (RuntimeError, OSError, AttributeError, TypeError) as error:
            mode = "njit"
            _warn(
                "The solver's machine code could not be built, so every run compiles what it needs. "
                f"Install the numba and llvmlite of constraints.txt. The cause: {error}"
            )
    try:
        from psl.native.ordinary import jitted
    except ImportError as error:
        raise PslError(f"The solver cannot be compiled: {error}", "Reinstall numba.") from None
    return jitted(function, is_checked=mode == "checked")


def _warn(message: str) -> None:
    import logging

    logging.getLogger("psl").warning(message)


@functools.cache
def _linked(library: str) -> str:
    builder = llvm.JITLibraryBuilder().add_current_process()
    for code in _object_files(library):
        builder.add_object_img(code)
    _handles.append(builder.link(_linker(), library))
    return library


@functools.cache
def _linker() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    # On ARM64 the older linker aborts the process if constants land over 4 GiB from the code.
    return llvm.create_lljit_compiler(use_jit_link=llvm.get_process_triple().startswith(("aarch64", "arm64")))


def _object_files(library: str = "kernels") -> list[bytes]:
    _linker()
    sources = sorted(_NATIVE.parent.glob("*/*_kernels.py"))
    host = (llvmlite.__version__, llvm.get_process_triple(), llvm.get_host_cpu_features().flatten())
    key = cache.key_of(
        [*sources, *(_NATIVE / f"{name}.py" for name in ("compiler", "lowering", "views", "kernel"))], *host
    )
    modules = {f"psl.{source.parent.name}.{source.stem}" for source in sources} - _ON_DEMAND
    shares = [[library]] if library in _ON_DEMAND else [sorted(_FIRST_SHARE), sorted(modules - _FIRST_SHARE)]
    filenames = [f"{library}.{key}.{share}.o" for share in range(len(shares))]
    codes = list(filter(None, map(cache.stored, filenames)))
    if len(codes) < len(filenames):
        codes = _compiled(shares)
        if not all(map(cache.store, filenames, codes)):
            _warn(
                "The compiled solver cannot be saved, so every run compiles it again. "
                "Set SOFTCHEF_HOME to a folder that can be written to."
            )
    return codes


def _compiled(shares: list[list[str]]) -> list[bytes]:
    """In other processes, so that our settings of numba do not reach a program that uses it too."""
    import subprocess
    from concurrent.futures import ThreadPoolExecutor

    environment = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    environment |= {"NUMBA_OPT": "0", "PYTHONPATH": os.pathsep.join([str(_NATIVE.parents[1]), *sys.path])}

    def compile_share(modules: list[str]) -> bytes:
        command = [sys.executable, "-P", "-m", "psl.native.compiler", *modules]
        done = subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, capture_output=True)
        if done.returncode:
            last_line = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise RuntimeError(last_line or f"the compiler ended with the status {done.returncode}")
        return done.stdout

    with ThreadPoolExecutor(len(shares)) as pool:
        return list(pool.map(compile_share, shares))
