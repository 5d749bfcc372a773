"""Keep the kernels' machine code on disk, and link it into this process."""

import functools
import os
import sys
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


def address_of(module: str, symbol: str) -> int:
    """The entry point of a kernel. Its library is compiled now if no sound copy is stored."""
    _handles.append(_linker().lookup(_linked(module if module in _ON_DEMAND else "kernels"), symbol))
    return _handles[-1][symbol]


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
    return llvm.create_lljit_compiler()


def _object_files(library: str = "kernels") -> list[bytes]:
    _linker()
    sources = sorted(_NATIVE.parent.glob("*/*_kernels.py"))
    host = (llvmlite.__version__, llvm.get_process_triple(), llvm.get_host_cpu_features().flatten())
    key = cache.key_of([*sources, _NATIVE / "compiler.py", _NATIVE / "kernel.py"], *host)
    modules = {f"psl.{source.parent.name}.{source.stem}" for source in sources} - _ON_DEMAND
    shares = [[library]] if library in _ON_DEMAND else [sorted(_FIRST_SHARE), sorted(modules - _FIRST_SHARE)]
    filenames = [f"{library}.{key}.{share}.o" for share in range(len(shares))]
    codes = list(filter(None, map(cache.stored, filenames)))
    if len(codes) < len(filenames):
        codes = _compiled(shares)
        if not all(map(cache.store, filenames, codes)):
            import logging

            logging.getLogger("psl").warning(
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
            reason = done.stderr.decode(errors="replace")[-3000:]
            raise PslError(f"The solver could not be compiled:\n{reason}", "Reinstall numba.")
        return done.stdout

    with ThreadPoolExecutor(len(shares)) as pool:
        return list(pool.map(compile_share, shares))
