"""Time and memory as programs grow."""

import shutil
import time
from pathlib import Path

import numpy as np

import psl
from benchmarks.engine.generated import network
from benchmarks.engine.processes import print_header, print_row, run_ours, solved_by


def scaling(scratch: Path, java_limit: float) -> None:
    """One connected program, from files to files."""
    print_header("Terms", "Seconds", "Microseconds a term", "Peak MB", "Bytes a term", "Iterations")
    for size in (10**4, 10**5, 10**6, 10**7, 31 * 10**6, 103 * 10**6):
        config = network(size, np.random.default_rng(1)).write(scratch / "network")
        run = run_ours(config, scratch / "network" / "ours", repeats=3)
        terms, iterations = solved_by(run)
        print_row(
            f"{terms:,}",
            f"{run.seconds:.2f}",
            f"{1e6 * run.seconds / terms:.2f}",
            f"{run.megabytes:,.0f}",
            f"{run.megabytes * 2**20 / terms:,.0f}",
            iterations,
        )
        shutil.rmtree(scratch / "network")


def shapes(scratch: Path, java_limit: float) -> None:
    """Grounding alone, in a warm process, of shapes on which plain joins take quadratic time."""
    rules = {
        "Targets derived along a chain": "1: Link(A, B) & Reached(A) -> Reached(B)",
        "Means over neighbours": "1: Mood(A) = Mood(+B) / @Max[1, |B|] {B: Link(A, B)}",
        "Triangles around a hub": "1: Trusts(A, B) & Trusts(B, C) -> !Trusts(C, A)",
    }
    print_header("Shape", "Nodes", "Terms", "Seconds")
    for name, rule in rules.items():
        for count in (10**4, 10**5, 10**6):
            nodes, model = np.arange(1, count), psl.Model()
            links, spokes = np.column_stack([nodes, nodes + 1]), np.column_stack([nodes, 0 * nodes])
            model.predicate("Link", 2).observe(links)
            model.predicate("Reached", 1, derive=True).observe([1])
            model.predicate("Mood", 1).target(nodes)
            model.predicate("Trusts", 2).target(np.vstack([links, spokes, spokes[:, ::-1]]))
            model.add(rule)
            started = time.perf_counter()
            terms = model.compile().term_count
            print_row(name, f"{count:,}", f"{terms:,}", f"{time.perf_counter() - started:.2f}")
