"""Link object files into this process. Each way gives a function from a symbol to its address."""

import contextlib
import ctypes
import functools
import itertools
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

#: llvmlite unloads code when one of these is collected.
_handles: list[Any] = []


def processor() -> str:
    """Text that differs between machines that cannot run each other's code."""
    with contextlib.suppress(OSError), Path("/proc/cpuinfo").open("rb") as lines:
        for line in itertools.takewhile(bytes.strip, lines):
            if line.startswith((b"flags", b"Features")):
                return f"{sys.platform} {os.uname().machine} {line!r}"
    import llvmlite.binding as llvm

    return f"{llvm.get_process_triple()} {llvm.get_host_cpu_features().flatten()}"


def shared_library(codes: list[bytes]) -> bytes | None:
    """None but on Linux with a linker installed."""
    import shutil

    if not hasattr(os, "memfd_create") or not (linker := shutil.which("ld")):
        return None
    import subprocess
    import tempfile

    with contextlib.suppress(OSError, subprocess.CalledProcessError), tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{at}.o") for at in range(len(codes))]
        for path, code in zip(paths, codes, strict=True):
            path.write_bytes(code)
        output = Path(folder, "kernels.so")
        command: list[str | Path] = [linker, "-shared", "-z", "noexecstack", "-o", output, *paths]
        subprocess.run(command, capture_output=True, check=True)
        return output.read_bytes()
    return None


def loaded(shared: bytes) -> Callable[[str], int]:
    """From memory, so that the file may be replaced meanwhile, or lie where nothing may be run."""
    # This stays open, as the loader would take another library at the same path for this one.
    descriptor = os.memfd_create("psl-kernels")
    with open(descriptor, "wb", closefd=False) as file:
        file.write(shared)
    library = ctypes.CDLL(f"/proc/self/fd/{descriptor}")
    return lambda symbol: ctypes.cast(library[symbol], ctypes.c_void_p).value or 0


def linked_by_llvm(name: str, codes: list[bytes]) -> Callable[[str], int]:
    import llvmlite.binding as llvm

    builder = llvm.JITLibraryBuilder().add_current_process()
    for code in codes:
        builder.add_object_img(code)
    _handles.append(builder.link(_linker(), name))

    def address_of(symbol: str) -> int:
        _handles.append(_linker().lookup(name, symbol))
        return _handles[-1][symbol]

    return address_of


@functools.cache
def _linker() -> Any:
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    # ARM64 and the small code model need constants near the code. The older linker aborts if they are not.
    is_near = sys.platform == "linux" or llvm.get_process_triple().startswith(("aarch64", "arm64"))
    return llvm.create_lljit_compiler(use_jit_link=is_near)
