"""One pool of worker threads for all kernels. Callers split work by size alone, never by the
number of cores, so that every machine adds up in the same order."""

import functools
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Output = TypeVar("Output")


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@functools.cache
def _pool(process: int) -> ThreadPoolExecutor:
    """Keyed by process, because a forked child inherits the pool but not its threads."""
    return ThreadPoolExecutor(core_count(), thread_name_prefix="psl")


def parallel_map(function: Callable[[Item], Output], items: Sequence[Item]) -> Iterator[Output]:
    """Results in the order of `items`. An exception or Ctrl-C cancels what has not started."""
    if len(items) < 2 or core_count() == 1:
        return map(function, items)
    return _pool(os.getpid()).map(function, items)
