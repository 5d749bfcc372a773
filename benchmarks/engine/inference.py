"""Inference from files to files, beside Java PSL; and the solve alone, beside exact solvers."""

import json
import shutil
import statistics
import sys
import time
from pathlib import Path

import numpy as np

import psl
from benchmarks.engine.generated import KINDS
from benchmarks.engine.processes import (
    EXAMPLES,
    energy_of,
    print_header,
    print_row,
    run_java,
    run_ours,
    timed,
)
from psl.solving.exact import solve_exactly
from psl.solving.program import blank_tally

_LARGE = ("jester", "drug-drug-interaction", "entity-resolution")
_MIDDLING = ("epinions", "citeseer", "cora")
_SMALL = ("smokers", "simple-acquaintances", "stance-4forums")
_COLUMNS = (
    "Program",
    "Terms",
    "Ours s",
    "Java s",
    "Times",
    "Ours MB",
    "Java MB",
    "Our excess",
    "Java's",
    "Our violation",
)


def compiling(scratch: Path, java_limit: float) -> None:
    """A first run, in a copy of the package with no machine code stored."""
    shutil.copytree(Path(psl.__file__).parent, scratch / "psl", ignore=shutil.ignore_patterns("*.o"))
    command = ["env", "-C", scratch, f"SOFTCHEF_HOME={scratch}", sys.executable, "-m", "psl", "--config"]
    run = timed([*command, EXAMPLES / "smokers" / "smokers.json"])
    print(f"\nFirst run, with compiling: {run.seconds:.1f} s")


def examples(scratch: Path, java_limit: float) -> None:
    optima = json.loads((EXAMPLES / "expected.json").read_text())
    print_header(*_COLUMNS)
    ratios = {}
    for name in (*_SMALL, *_MIDDLING, *_LARGE):
        shutil.copytree(EXAMPLES / name, scratch / name, copy_function=shutil.copyfile)
        (scratch / name).chmod(0o755)
        ratios[name] = _compare(name, scratch / name / f"{name}.json", optima[name]["energy"], java_limit)
    for group in (_MIDDLING, _LARGE):
        mean = statistics.geometric_mean(ratios[name] for name in group)
        print(f"\nGeometric mean of {', '.join(group)}: {mean:.1f} times")


def generated(scratch: Path, java_limit: float) -> None:
    """Programs of 500,000 terms. The excess is over our own solve at a tenth of the tolerance."""
    print_header(*_COLUMNS)
    for name, kind in KINDS.items():
        config = kind(500_000, np.random.default_rng(1)).write(scratch / name)
        _compare(name, config, psl.load(config).infer(tolerance=1e-5).energy, java_limit)


def solvers(scratch: Path, java_limit: float) -> None:
    """The same ground program through cvxpy. The generated ones have 20,000 terms, which it can finish."""
    models = {name: psl.load(EXAMPLES / name / f"{name}.json") for name in _MIDDLING}
    models |= {name: kind(20_000, np.random.default_rng(1)).model() for name, kind in KINDS.items()}
    solve_exactly(psl.load(EXAMPLES / "smokers" / "smokers.json").compile().grounding.program)
    print_header("Program", "Terms", "ADMM s", "Iterations", "Peer", "Peer s", "Times", "Our excess")
    for name, model in models.items():
        compiled = model.compile()
        program, ours = (
            compiled.grounding.program,
            sorted((compiled.solve() for _ in range(3)), key=lambda r: r.seconds)[1],
        )
        for peer in ("Clarabel", "HiGHS")[: 1 if any(rule.squared for rule in model.rules) else 2]:
            started = time.perf_counter()
            values = solve_exactly(program, peer.upper())[0].values
            seconds, tally = time.perf_counter() - started, blank_tally(len(values))
            program.dissatisfactions(values, tally)
            times = (
                f"{ours.seconds:.3f}",
                ours.iterations,
                peer,
                f"{seconds:.2f}",
                f"{seconds / ours.seconds:.0f}",
            )
            print_row(
                name, f"{compiled.term_count:,}", *times, f"{ours.energy / tally.energies.sum() - 1:.0e}"
            )


def accuracy(scratch: Path, java_limit: float) -> None:
    """The default values beside those of a solve at a tolerance of 1e-9."""
    print_header("Program", "Iterations", "Estimated error", "Largest error")
    for name in (*_MIDDLING, *_LARGE):
        compiled = psl.load(EXAMPLES / name / f"{name}.json").compile()
        result, tight = compiled.solve(), compiled.solve(tolerance=1e-9)
        print_row(
            name, result.iterations, f"{result.error:.0e}", f"{abs(result.values - tight.values).max():.0e}"
        )


def integers(scratch: Path, java_limit: float) -> None:
    """The generated programs with every target 0 or 1."""
    print_header("Program", "Terms", "Status", "Energy over the bound", "Seconds")
    for name, kind in KINDS.items():
        result = kind(100_000, np.random.default_rng(1)).model(integer=True).infer()
        gap = result.energy / result.bound - 1
        print_row(name, f"{result.term_count:,}", result.status, f"{gap:.2%}", f"{result.seconds:.2f}")


def _compare(name: str, config: Path, optimum: float, java_limit: float) -> float:
    compiled, folder = psl.load(config).compile(), config.parent
    ours, java = run_ours(config, folder / "ours"), run_java(config, folder / "java", java_limit)
    energy, violation = energy_of(compiled, folder / "ours")
    if abs(energy / optimum - 1) > 1e-3 or violation > 1e-4:
        raise RuntimeError(f"{name} does not count: energy {energy} against {optimum}, violation {violation}")
    java_excess = (
        f"{energy_of(compiled, folder / 'java')[0] / optimum - 1:.0e}" if java.finished else "stopped"
    )
    over = "" if java.finished else "> "
    print_row(
        name,
        f"{compiled.term_count:,}",
        *(f"{ours.seconds:.2f}", f"{over}{java.seconds:.1f}", f"{over}{java.seconds / ours.seconds:.1f}"),
        *(f"{ours.megabytes:.0f}", f"{java.megabytes:.0f}"),
        *(f"{energy / optimum - 1:.0e}", java_excess, f"{violation:.0e}"),
    )
    return java.seconds / ours.seconds
