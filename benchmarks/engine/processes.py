"""Time whole processes, ours and Java PSL's, and check what they wrote."""

import functools
import json
import re
import statistics
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
import platformdirs

import psl
from benchmarks import DATA
from psl.files.data import read_data
from psl.files.documents import parse_document
from psl.files.text import read_text
from psl.solving.program import blank_tally

JAVA_LIMIT_SECONDS = 200
EXAMPLES = DATA / "psl"

# A child's peak memory starts at its parent's, so a small process stands between.
_LAUNCHER = """
import resource, subprocess, sys, time
started = time.perf_counter()
try:
    status = subprocess.call(sys.argv[2:], stdout=sys.stderr, timeout=float(sys.argv[1]) or None)
except subprocess.TimeoutExpired:
    status = -1
print(status, time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


class Run(NamedTuple):
    finished: bool
    seconds: float
    megabytes: float
    output: str


def timed(command: list[str | Path], limit: float = 0, repeats: int = 1) -> Run:
    """The run of median time. One that takes over 10 s is not repeated."""
    runs: list[Run] = []
    while len(runs) < repeats and not (runs and runs[0].seconds > 10):
        launcher = [sys.executable, "-S", "-c", _LAUNCHER, str(limit)]
        done = subprocess.run([*launcher, *command], capture_output=True, text=True, check=True)
        status, seconds, megabytes = map(float, done.stdout.split())
        if status > 0:
            raise RuntimeError(f"{command} failed:\n{done.stderr[-2000:]}")
        runs.append(Run(status == 0, seconds, megabytes, done.stderr))
    median = statistics.median_high(run.seconds for run in runs)
    return next(run for run in runs if run.seconds == median)


def run_ours(config: Path, output: Path, learn: bool = False, repeats: int = 5) -> Run:
    command = [Path(sys.executable).with_name("psl"), "--config", config, "--infer", "--output", output]
    return timed([*command, *["--learn"] * learn], repeats=repeats)


def solved_by(run: Run) -> tuple[int, int]:
    """The terms and iterations in our summary."""
    found = re.findall(r"Solved ([\d,]+) terms.* ([\d,]+) iterations", run.output)[0]
    terms, iterations = (int(each.replace(",", "")) for each in found)
    return terms, iterations


def run_java(config: Path, output: Path, limit: float, learn: bool = False, repeats: int = 3) -> Run:
    """With its defaults. `config` is in a folder that may be written to."""
    document = parse_document(read_text(config), config, is_json=True)
    document["options"] = document.get("options", {}) | {
        "runtime.learn": learn,
        "runtime.inference": True,
        "runtime.inference.output.results.dir": str(output),
    }
    own = config.with_name("java.json")
    own.write_text(json.dumps(document))
    return timed(["java", "-jar", _jar(), own], limit, repeats)


@functools.cache
def _jar() -> Path:
    folder = platformdirs.user_cache_path("softchef") / "java-psl"
    if not (jar := folder / "pslpython" / "psl-runtime.jar").exists():
        install = ["install", "--quiet", "--no-deps", "--target", str(folder), "pslpython==2.4.1"]
        subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    return jar


def energy_of(compiled: psl.Compiled, output: Path) -> tuple[float, float]:
    """The energy and the worst violation of the values in a folder of results."""
    database, program = compiled.grounding.database, compiled.grounding.program
    values = np.full(program.variable_count, np.nan)
    for key, schema in database.schemas.items():
        if schema.open:
            written, table = read_data(output / f"{key}.txt", schema), database.tables[key]
            ids = list(map(database.symbols.add_column, written.arguments, schema.types))
            values[table.variables[table.find(np.column_stack(ids))]] = list(map(float, written.values))
    if np.isnan(values).any():
        raise RuntimeError(f"{output} lacks some targets")
    tally = blank_tally(len(values))
    program.dissatisfactions(values, tally)
    return float(tally.energies.sum()), float(tally.violations.max())


def print_header(*titles: str) -> None:
    print()
    print_row(*titles)
    print_row(*["---"] * len(titles))


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
