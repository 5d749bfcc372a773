"""How much memory and disk this process has."""

import contextlib
import ctypes
import functools
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

_OWN_GROUPS, _GROUPS = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")


def free_memory() -> float:
    """The least of what the machine, the container and the process's own limit leave."""
    import psutil

    limits = [psutil.virtual_memory().available, *_group_rooms()]
    if sys.platform != "win32":
        import resource

        for kind, used in ((resource.RLIMIT_AS, _usage().vms), (resource.RLIMIT_DATA, private_memory())):
            if (limit := resource.getrlimit(kind)[0]) != resource.RLIM_INFINITY:
                limits.append(limit - used)
    return float(min(limits))


def resident_memory() -> int:
    return _usage().rss


def private_memory() -> int:
    """Without the pages of files, which the system can take back."""
    usage = _usage()
    return usage.rss - getattr(usage, "shared", 0)


def hand_back_memory() -> None:
    """glibc keeps what has been freed, which larger arrays then cannot use."""
    if sys.platform == "linux" and hasattr(library := ctypes.CDLL(None), "malloc_trim"):
        library.malloc_trim(0)


def scratch_folder() -> str:
    """/var/tmp before /tmp, as that is often held in memory."""
    import tempfile

    return os.environ.get("TMPDIR") or (
        "/var/tmp" if os.access("/var/tmp", os.W_OK) else tempfile.gettempdir()
    )


def free_disk() -> float:
    import shutil

    try:
        return shutil.disk_usage(scratch_folder()).free
    except OSError:
        return 0


def spell_bytes(count: float) -> str:
    return f"{count / 2**30:,.1f} GB" if count >= 2**30 else f"{count / 2**20:,.0f} MB"


def _usage() -> Any:
    return _process(os.getpid()).memory_info()


@functools.cache
def _process(number: int) -> Any:
    import psutil

    return psutil.Process(number)


def _group_rooms() -> Iterator[int]:
    """What the process's control group and the groups around it have left, in both versions' layouts."""
    with contextlib.suppress(OSError):
        for line in _OWN_GROUPS.read_text().splitlines():
            _, controllers, path = line.split(":", 2)
            if controllers not in ("", "memory"):
                continue
            own = Path(path.lstrip("/"))
            name, used = ("memory.limit_in_bytes", "total_rss") if controllers else ("memory.max", "anon")
            for group in (own, *own.parents):
                folder = _GROUPS / controllers / group
                with contextlib.suppress(OSError, ValueError):
                    limit, figures = (
                        int((folder / name).read_text()),
                        (folder / "memory.stat").read_text().split(),
                    )
                    yield limit - (
                        int(figures[figures.index(used) + 1]) if used in figures else private_memory()
                    )
