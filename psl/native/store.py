"""Keep kernels' machine code on disk, and link it into this process."""

import contextlib
import functools
import hashlib
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import llvmlite
import llvmlite.binding as llvm

_NATIVE = Path(__file__).parent
_CHECKSUM_BYTES = 32
_libraries: list[Any] = []  # Code is unloaded when its library object is collected.


def address_of(function: Callable[..., Any]) -> int:
    """The entry point of a kernel, which is compiled now if no sound copy is stored."""
    source = Path(function.__code__.co_filename)
    symbol = f"{source.stem}_{function.__name__}"
    filename = f"{symbol}.{_fingerprint()}.o"
    code = _stored(filename)
    if code is None:
        from psl.native.compiler import object_code

        code = object_code(function, symbol)
        _store(filename, code)
    builder = llvm.JITLibraryBuilder().add_object_img(code).add_current_process().export_symbol(symbol)
    _libraries.append(builder.link(_linker(), symbol))
    return _libraries[-1][symbol]


@functools.cache
def _linker() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return llvm.create_lljit_compiler()


@functools.cache
def _fingerprint() -> str:
    """A hash of all that the machine code depends on."""
    _linker()
    host = (llvmlite.__version__, llvm.get_process_triple(), llvm.get_host_cpu_features().flatten())
    digest = hashlib.sha256(repr(host).encode())
    for source in (*sorted(_NATIVE.parent.glob("*/*_kernels.py")), _NATIVE / "compiler.py"):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


def _folders() -> Iterator[Path]:
    """Beside the bytecode or, for a read-only install, among the user's caches."""
    yield _NATIVE / "__pycache__"
    import platformdirs

    home = os.environ.get("SOFTCHEF_HOME")
    yield (Path(home, "cache") if home else platformdirs.user_cache_path("softchef")) / "kernels"


def _stored(filename: str) -> bytes | None:
    for folder in _folders():
        with contextlib.suppress(OSError):
            content = (folder / filename).read_bytes()
            checksum, code = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
            if hashlib.sha256(code).digest() == checksum:
                return code
    return None


def _store(filename: str, code: bytes) -> None:
    # A write cut short, or read half-way, fails its checksum and is compiled again.
    for folder in _folders():
        with contextlib.suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            (folder / filename).write_bytes(hashlib.sha256(code).digest() + code)
            return
