"""Keep the kernels' machine code on disk, and compile it when it is not there."""

import contextlib
import functools
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from psl import cache
from psl.errors import PslError
from psl.native import linking

_NATIVE = Path(__file__).parent
#: So many processes compile the kernels, each into one object file.
_SHARES = 2
#: Few programs need these, so they are compiled only when one does.
_ON_DEMAND = {"psl.integer.flip_kernels"}
mode = os.environ.get("PSL_KERNELS") or "stored"


def entry_of(function: Callable[..., Any], symbol: str, prototype: Any) -> Callable[..., Any]:
    """A kernel's entry point. Its library is compiled now if no sound copy is stored."""
    global mode
    if mode not in ("stored", "njit", "checked"):
        raise PslError(f"PSL_KERNELS is {mode!r}.", "Set it to stored, njit or checked.")
    if mode == "stored":
        try:
            address_of = _linked(function.__module__ if function.__module__ in _ON_DEMAND else "kernels")
            return prototype(address_of(symbol))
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
def _linked(library: str) -> Callable[[str], int]:
    """A shared library loads far sooner than llvmlite, which links where there can be none."""
    filename, codes = f"{library}.{_key()}.shared.o", None
    if not (shared := cache.stored(filename)):
        codes = _object_files(library)
        if shared := linking.shared_library(codes):
            cache.store(filename, shared)
    if shared:
        with contextlib.suppress(OSError):
            return linking.loaded(shared)
    return linking.linked_by_llvm(library, codes or _object_files(library))


def _sources() -> list[Path]:
    return sorted(_NATIVE.parent.glob("*/*_kernels.py"))


@functools.cache
def _key() -> str:
    own = [_NATIVE / f"{name}.py" for name in ("compiler", "lowering", "views", "ordinary", "kernel")]
    return cache.key_of([*_sources(), *own], linking.processor())


def _object_files(library: str = "kernels") -> list[bytes]:
    filenames = [f"{library}.{_key()}.{share}.o" for share in range(_SHARES)]
    codes = list(filter(None, map(cache.stored, filenames)))
    if len(codes) < len(filenames):
        modules = {f"psl.{source.parent.name}.{source.stem}" for source in _sources()} - _ON_DEMAND
        codes = _compiled([library] if library in _ON_DEMAND else sorted(modules))
        if not all(map(cache.store, filenames, codes)):
            _warn(
                "The compiled solver cannot be saved, so every run compiles it again. "
                "Set SOFTCHEF_HOME to a folder that can be written to."
            )
    return codes


def _compiled(modules: list[str]) -> list[bytes]:
    """In other processes, so that our settings of numba do not reach a program that uses it too."""
    import subprocess
    from concurrent.futures import ThreadPoolExecutor

    environment = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    environment["PYTHONPATH"] = os.pathsep.join([str(_NATIVE.parents[1]), *sys.path])
    environment["OPENBLAS_NUM_THREADS"] = environment["NUMBA_DISABLE_ERROR_MESSAGE_HIGHLIGHTING"] = "1"

    def compile_share(share: int) -> bytes:
        command = [sys.executable, "-P", "-m", "psl.native.compiler", str(share), str(_SHARES), *modules]
        done = subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, capture_output=True)
        if done.returncode:
            last_line = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise RuntimeError(last_line or f"the compiler ended with the status {done.returncode}")
        return done.stdout

    with ThreadPoolExecutor(_SHARES) as pool:
        return list(pool.map(compile_share, range(_SHARES)))
