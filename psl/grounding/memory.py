"""How much memory a grounding may take."""

import contextlib
import sys
from pathlib import Path

#: What a term and each of its entries cost, grounded and solved.
BYTES_PER_TERM = 76
BYTES_PER_ENTRY = 28
BYTES_PER_TARGET = 200
#: Below this, nothing is refused, and the system is not asked.
ALWAYS_FITS = 256 << 20

_CGROUP_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def available_bytes() -> float:
    """The least of the machine's free memory, the container's limit and the process's limit."""
    import psutil

    used = psutil.Process().memory_info()
    limits = [psutil.virtual_memory().available]
    for path in _CGROUP_LIMITS:
        with contextlib.suppress(OSError, ValueError):
            limits.append(int(Path(path).read_text()) - used.rss)
    if sys.platform != "win32":
        import resource

        address_space = resource.getrlimit(resource.RLIMIT_AS)[0]
        if address_space != resource.RLIM_INFINITY:
            limits.append(address_space - used.vms)
    return float(min(limits))


def spell_bytes(count: float) -> str:
    return f"{count / 2**30:,.1f} GB" if count >= 2**30 else f"{count / 2**20:,.0f} MB"
