"""A competition run, and the command's start: `python -m benchmarks.runs [QUERIES]`.

Each figure is a whole process with warm caches. The queries are seeded ones, 1,000 by default, on the
contest's cocktails and wikiTaaable.
"""

import csv
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks import DATA
from benchmarks.engine.processes import print_header, print_row, timed
from caselib import read_library
from cbr import Query
from cbr.evaluation.queries import seeded_queries
from softchef.commands.status import NO_ANSWER
from softchef.foods import load_foods

LIBRARY = DATA / "ccc" / "ccc_cocktails.xml"
ONTOLOGY = DATA / "wikitaaable" / "food.rdf"
CONTEST: list[str | Path] = ["--library", LIBRARY, "--ontology", ONTOLOGY]
SOFTCHEF = Path(sys.executable).with_name("softchef")
SEED = 3000


def contest_queries(count: int) -> list[str]:
    foods = load_foods([ONTOLOGY])
    return [str(Query(**each)) for each in seeded_queries(read_library(LIBRARY, foods), foods, count, SEED)]


def main() -> None:
    count = int(sys.argv[1]) if sys.argv[1:] else 1000
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["SOFTCHEF_HOME"] = scratch
        queries, made = Path(scratch, "queries.txt"), []
        queries.write_text("\n".join(contest_queries(count)))
        ask: list[str | Path] = [SOFTCHEF, "ask", "--want", "gin", "--want", "strawberry", "--avoid", "lemon"]
        print_header("Whole process", "Seconds", "Answered")
        for name, command in (
            ("--help", [SOFTCHEF, "--help"]),
            ("ask", ask),
            ("ask, contest", ask + CONTEST),
        ):
            timed(command)
            print_row(name, f"{timed(command, repeats=5).seconds:.2f}", "")
        for name, jobs in (("all cores", []), ("all cores, again", []), ("one process", ["--jobs", "1"])):
            out = Path(scratch, name)
            began = time.perf_counter()
            done = subprocess.run(
                [SOFTCHEF, "run", queries, "--out", out, *CONTEST, *jobs], capture_output=True
            )
            seconds = time.perf_counter() - began
            if done.returncode not in (0, NO_ANSWER):
                raise SystemExit(done.stderr.decode()[-2000:])
            with (out / "summary.csv").open(encoding="utf-8") as summary:
                answered = sum(row["status"] == "answered" for row in csv.DictReader(summary))
            print_row(f"run, {count:,} queries, {name}", f"{seconds:.1f}", answered)
            made.append({path.name: path.read_bytes() for path in out.iterdir() if path.suffix != ".csv"})
        print(f"\nThe runs' answers and manifests {'are the same' if made[1:] == made[:-1] else 'DIFFER'}.")


if __name__ == "__main__":
    main()
