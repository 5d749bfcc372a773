"""Print the engine's tables of docs/benchmarks.md. Java 17 must be installed."""

import argparse
import compileall
import tempfile
from pathlib import Path

import psl
from benchmarks.engine.inference import accuracy, compiling, examples, generated, integers, solvers
from benchmarks.engine.learning import changes, layer, learning
from benchmarks.engine.processes import JAVA_LIMIT_SECONDS
from benchmarks.engine.scaling import scaling, shapes
from benchmarks.engine.size import billion, cluster, disk

PARTS = {
    part.__name__: part
    for part in (
        compiling,
        examples,
        solvers,
        accuracy,
        integers,
        generated,
        scaling,
        shapes,
        learning,
        layer,
        changes,
        cluster,
    )
}
#: These take long, and tens of gigabytes of disk.
ON_REQUEST = {"disk": disk, "billion": billion}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.engine", description=__doc__)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)} (the default), {', '.join(ON_REQUEST)}"
    )
    parser.add_argument("--java-limit", type=float, default=JAVA_LIMIT_SECONDS, metavar="SECONDS")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - {*PARTS, *ON_REQUEST}:
        parser.error(f"unknown part {unknown.pop()}")

    compileall.compile_dir(Path(psl.__file__).parent, quiet=1)  # As pip does when it installs.
    for name in arguments.parts or PARTS:
        with tempfile.TemporaryDirectory() as scratch:
            (PARTS | ON_REQUEST)[name](Path(scratch), arguments.java_limit)


if __name__ == "__main__":
    main()
