"""One pool of worker threads for all kernels. Callers split work by size alone, never by the
number of cores, so that every machine adds up in the same order."""

import functools
import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Output = TypeVar("Output")


_MOST_AHEAD = 8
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


def map_ahead(function: Callable[[Item], Output], items: Sequence[Item]) -> Iterator[Output]:
    """As `parallel_map`, but only a few results wait at a time, so that they can be large."""
    pool, waiting = _pool(os.getpid(), core_count()), deque[Future[Output]]()
    for item in items:
        waiting.append(pool.submit(function, item))
        if len(waiting) > min(core_count(), _MOST_AHEAD):
            yield waiting.popleft().result()
    while waiting:
        yield waiting.popleft().result()


def together(function: Callable[[int, int], object], count: int) -> None:
    """Call `function(begin, end)` for a run of the numbers up to `count` on each core.

    The caller takes a run itself. That halves the time spent waking threads, which is most of a short call.
    """
    threads = min(core_count(), count)
    pool, bounds = _pool(os.getpid(), core_count()), [count * at // threads for at in range(threads + 1)]
    others = [pool.submit(function, *bounds[at : at + 2]) for at in range(1, threads)]
    function(0, bounds[1])
    for other in others:
        other.result()
