"""Worker processes for the server and for runs. A query is mostly Python, so threads would share a core."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor

import psutil

from psl.native.threads import core_count, use_threads

#: Python refuses a larger pool there.
_MOST_ON_WINDOWS = 61


def worker_count() -> int:
    """One for each core, as far as the free memory holds that many processes of this one's size."""
    room = psutil.virtual_memory().available // psutil.Process().memory_info().rss
    return max(1, min(core_count(), room))


def process_pool(size: int, prepare: Callable[[], object] | None = None) -> ProcessPoolExecutor:
    """Processes that start when first needed, use one thread each and never outlive their parent."""
    size = min(size, _MOST_ON_WINDOWS) if sys.platform == "win32" else size
    # A fork would copy locks that other threads hold.
    return ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _start, (prepare,))


def _start(prepare: Callable[[], object] | None) -> None:
    # Ctrl-C reaches the whole group, and it is the parent that decides how to stop.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    # torch reads this on import. On one thread it also adds up in the same order on any number of cores.
    os.environ["OMP_NUM_THREADS"] = "1"
    use_threads(1)
    # The parent has read the same files, and has given their warnings.
    logging.getLogger("softchef").setLevel(logging.ERROR)
    if prepare:
        prepare()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
