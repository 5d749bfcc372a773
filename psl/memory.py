"""Keep large arrays within a budget of memory, by putting what does not fit on disk.

An array on disk is a mapped file, so no kernel knows where its arrays lie. The files have no names: the
system takes them back when the last array goes, or the process ends in whatever way.
"""

import contextlib
import math
import mmap
import os
import threading
import time
import weakref
from collections.abc import Iterator
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from psl import machine
from psl.errors import PslError, TooLargeError
from psl.machine import spell_bytes

#: The share of the budget that may be in use before an array goes to disk, by how it is read: seldom, from
#: end to end, or at random. The rest is for constants, passing arrays and the pages of files.
SELDOM, IN_ORDER, AT_RANDOM = 0.2, 0.55, 0.7
#: With no limit given, so much is taken without asking the system.
ALWAYS_FITS = 256 << 20

_LEAST_SPILLED = 128 << 10
#: Smaller arrays share files, as a process can have only so many open.
_FILES_PER_BUDGET, _LEAST_FILE, _LARGEST_SHARED_FILE = 8, 16 << 20, 256 << 20
#: Above this share of a given limit, the pages of files are handed back to the system.
_MOST_RESIDENT = 0.85
_WATCH_SECONDS, _ASKING_SECONDS = 0.002, 0.05


class _Budget:
    """Memory belongs to the process, so all its models share one budget: the least that any is given.

    Attributes:
        held: The bytes of the large arrays that are in memory.
        limits: For each piece of work that was given a limit: the limit, and the memory in use before it.
    """

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.held = 0
        self.limits: list[tuple[float, float]] = []
        self._free = self._before = self._asked = 0.0
        self.files = weakref.WeakSet[mmap.mmap]()
        self._shared: tuple[Any, int] = (lambda: None), 0

    def limit(self) -> tuple[float, float]:
        """Others may take memory meanwhile, as workers on one machine do, so the system is asked again."""
        if time.monotonic() > self._asked + _ASKING_SECONDS:
            free, private = machine.free_memory(), machine.private_memory()
            if self.held < ALWAYS_FITS or not self._asked:
                self._before = private - self.held
            self._free, self._asked = free + private - self._before, time.monotonic()
        return min([(self._free, self._before), *self.limits])

    def fits(self, size: float, share: float) -> bool:
        """Where there is no disk to go to, an array may take more than its share."""
        if not self.limits and self.held + size < ALWAYS_FITS:
            return True
        limit, before = self.limit()
        used = (max(self.held, machine.private_memory() - before) + size) / max(limit, 1)
        return used <= share or (
            used <= _MOST_RESIDENT and machine.free_disk() < max(size, _LARGEST_SHARED_FILE)
        )

    def hold(self, array: NDArray[Any]) -> NDArray[Any]:
        self._count(array.nbytes)
        weakref.finalize(array, self._count, -array.nbytes).atexit = False
        return array

    def on_disk(self, shape: Any, dtype: Any, size: int) -> NDArray[Any]:
        """Filled with zeros."""
        usual = int(min(max(self.limit()[0] / _FILES_PER_BUDGET, _LEAST_FILE), _LARGEST_SHARED_FILE))
        file, start = self._shared[0](), self._shared[1]
        if file is None or start + size > len(file):
            file, start = _mapped_file(max(size, usual)), 0
            self.files.add(file)
        if size < usual:
            self._shared = weakref.ref(file), start + size + -size % 64
        return np.ndarray(shape, dtype, file, start)

    def _count(self, size: int) -> None:
        with self.lock:
            self.held += size


_budget = _Budget()


def zeros(shape: int | tuple[int, ...], dtype: Any = np.float64, use: float = IN_ORDER) -> NDArray[Any]:
    """In memory if the budget has room for an array of this `use`, and otherwise on disk."""
    count = math.prod(shape) if isinstance(shape, tuple) else shape
    if 16 * count < _LEAST_SPILLED or (size := count * np.dtype(dtype).itemsize) < _LEAST_SPILLED:
        return np.zeros(shape, dtype)
    with _budget.lock:
        if _budget.fits(size, use):
            return _budget.hold(np.zeros(shape, dtype))
        return _budget.on_disk(shape, dtype, size)


def full(count: int, value: Any, dtype: Any = np.float64, use: float = IN_ORDER) -> NDArray[Any]:
    array = zeros(count, dtype, use)
    array[:] = value
    return array


def kept(array: NDArray[Any], use: float = SELDOM) -> NDArray[Any]:
    """A new array that is to last: itself, or a copy on disk."""
    if array.nbytes < _LEAST_SPILLED or not array.flags.owndata:
        return array
    with _budget.lock:
        if _budget.fits(array.nbytes, use):
            return _budget.hold(array)
        copy = _budget.on_disk(array.shape, array.dtype, array.nbytes)
    copy[...] = array
    return copy


def room(need: float) -> tuple[float, float]:
    """The bytes that arrays may still take in memory, and on disk. A small need is not looked into."""
    with _budget.lock:
        if not _budget.limits and _budget.held + need < ALWAYS_FITS:
            return math.inf, math.inf
        return max(AT_RANDOM * _budget.limit()[0] - _budget.held, 0), machine.free_disk()


@contextlib.contextmanager
def limited(limit: float | None) -> Iterator[None]:
    """Meanwhile the process grows by no more than `limit` bytes. With None, the limit is what is free."""
    if limit is None:
        yield
        return
    if not isinstance(limit, Real) or not limit > 0:
        raise PslError(f"The memory limit {limit!r} is not a number of bytes above 0.", "Try 8e9, or None.")
    own, ended = (limit, machine.private_memory() - _budget.held), threading.Event()
    most = machine.resident_memory() - _budget.held + _MOST_RESIDENT * limit
    watcher = threading.Thread(target=_watch, args=(most, ended), name="psl memory", daemon=True)
    _budget.limits.append(own)
    watcher.start()
    try:
        yield
    finally:
        _budget.limits.remove(own)
        ended.set()


def _watch(most: float, ended: threading.Event) -> None:
    """The system would leave a file's pages in the process for as long as the machine has room."""
    while hasattr(mmap, "MADV_DONTNEED") and not ended.wait(_WATCH_SECONDS):
        if _budget.files and machine.resident_memory() > most:
            with _budget.lock:
                files = list(_budget.files)
            while files:
                files.pop().madvise(mmap.MADV_DONTNEED)


def _mapped_file(size: int) -> mmap.mmap:
    """The space is claimed first: a page that found the disk full would end the process with no message."""
    import tempfile

    folder = machine.scratch_folder()
    try:
        with tempfile.TemporaryFile(dir=folder) as file:
            if machine.free_disk() < size:
                raise OSError(0, "the disk is full")
            if hasattr(os, "posix_fallocate"):
                os.posix_fallocate(file.fileno(), 0, size)
            file.truncate(size)
            return mmap.mmap(file.fileno(), size)
    except OSError as error:
        problem = (
            f"The program does not fit in memory, and {spell_bytes(size)} more cannot be put in {folder}"
        )
        remedy = "Free some space, set TMPDIR to a larger disk, or allow more memory."
        raise TooLargeError(f"{problem}: {error.strerror}.", remedy) from None
