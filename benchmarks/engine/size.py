"""Programs that are too large for memory, or for one machine. These read Linux's /proc."""

import re
import time
from pathlib import Path

import numpy as np
import psutil

import psl
from benchmarks.engine.generated import network
from benchmarks.engine.processes import print_header, print_row, run_ours, solved_by

_LEFT_FREE = 8 << 30


def disk(scratch: Path, java_limit: float, size: int = 515_000_000) -> None:
    """One network from files to files, with default settings, while all but 8 GB of the memory is held.

    With `--memory 8G` alone, the rest of the machine's memory would cache the files.
    """
    config = network(size, np.random.default_rng(1)).write(scratch / "network")
    ballast = np.ones(max(psutil.virtual_memory().available - _LEFT_FREE, 0), np.uint8)
    before = psutil.disk_io_counters()
    run = run_ours(config, scratch / "ours", repeats=1)
    after, (terms, iterations) = psutil.disk_io_counters(), solved_by(run)
    del ballast
    print_header("Terms", "Minutes", "Iterations", "Peak MB", "GB read", "GB written")
    moved = after.read_bytes - before.read_bytes, after.write_bytes - before.write_bytes
    print_row(
        f"{terms:,}",
        f"{run.seconds / 60:.1f}",
        iterations,
        f"{run.megabytes:,.0f}",
        *(each >> 30 for each in moved),
    )


def billion(scratch: Path, java_limit: float) -> None:
    disk(scratch, java_limit, 1_030_000_000)


def cluster(scratch: Path, java_limit: float) -> None:
    """One network on Dask workers of this machine, each with one thread, beside one process."""
    from distributed import Client, LocalCluster

    ports = dict.fromkeys(("dashboard_address", "worker_dashboard_address"), "127.0.0.1:0")
    print_header(
        *("Terms", "Workers", "Seconds", "Iterations", "Largest MB", "Of one process"),
        *("Border", "Exchanged", "Largest difference"),
    )
    config = network(31_000_000, np.random.default_rng(1)).write(scratch / "network")
    alone, model = run_ours(config, scratch / "ours", repeats=1), psl.load(config)
    expected, (terms, iterations) = model.infer().values, solved_by(alone)
    print_row(f"{terms:,}", "none", f"{alone.seconds:.0f}", iterations, f"{alone.megabytes:,.0f}", *[""] * 4)
    for count in (2, 4, 8, 16):
        messages: list[str] = []
        model.progress = messages.append
        with (
            LocalCluster(
                n_workers=count,
                threads_per_worker=1,
                host="127.0.0.1",
                memory_limit=0,
                silence_logs=50,
                **ports,
            ) as workers,
            Client(workers) as client,
        ):
            started = time.perf_counter()
            result = model.infer(scheduler=client)
            seconds, peak = time.perf_counter() - started, max(client.run(_peak_megabytes).values())
        border = int(re.findall(r"([\d,]+) variables", "".join(messages))[0].replace(",", ""))
        traffic = re.findall(r"([\d,.]+ .B) exchanged", messages[-1])[0]
        print_row(
            *(
                "",
                count,
                f"{seconds:.0f}",
                result.iterations,
                f"{peak:,.0f}",
                f"{peak / alone.megabytes:.0%}",
            ),
            *(f"{border / len(expected):.1%}", traffic, f"{abs(result.values - expected).max():.0e}"),
        )


def _peak_megabytes() -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024
