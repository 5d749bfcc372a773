"""Time and memory as one connected program grows."""

import shutil
from pathlib import Path

import numpy as np

from benchmarks.engine.generated import network
from benchmarks.engine.processes import print_header, print_row, run_ours


def scaling(scratch: Path, java_limit: float) -> None:
    """From files to files."""
    print_header("Terms", "Seconds", "Microseconds a term", "Peak MB", "Iterations")
    for size in (10**4, 10**5, 10**6, 10**7, 52 * 10**6):
        config = network(size, np.random.default_rng(1)).write(scratch / "network")
        run = run_ours(config, scratch / "network" / "ours", repeats=3)
        summary = next(line for line in run.output.splitlines() if line.startswith("Solved")).split()
        terms, iterations = int(summary[1].replace(",", "")), summary[summary.index("iterations,") - 1]
        print_row(
            f"{terms:,}",
            f"{run.seconds:.2f}",
            f"{1e6 * run.seconds / terms:.2f}",
            f"{run.megabytes:,.0f}",
            iterations,
        )
        shutil.rmtree(scratch / "network")
