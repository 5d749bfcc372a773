"""One pool of worker threads for all kernels. Callers split work by size alone, never by the
number of cores, so that every machine adds up in the same order."""

import functools
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Output = TypeVar("Output")


_most_threads = 1024


def use_threads(most: int) -> None:
    """Limit the threads of all later grounding and solving in this process."""
    global _most_threads
    _most_threads = most


def core_count() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _most_threads)


@functools.cache
def _pool(process: int, threads: int) -> ThreadPoolExecutor:
    """Keyed by process, because a forked child inherits the pool but not its threads."""
    return ThreadPoolExecutor(threads, thread_name_prefix="psl")


def parallel_map(function: Callable[[Item], Output], items: Sequence[Item]) -> Iterator[Output]:
    """Results in the order of `items`. An exception or Ctrl-C cancels what has not started."""
    if len(items) < 2 or core_count() == 1:
        return map(function, items)
    return _pool(os.getpid(), core_count()).map(function, items)
