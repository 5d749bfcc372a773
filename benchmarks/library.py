"""Warm queries over Allrecipes and ten times as many cases: `python -m benchmarks.library [--cbrkit PYTHON]`.

Each size runs in a process of its own. The larger library is the same file opened ten times, so it shares no
memory, but each case has nine twins. PYTHON is an interpreter with cbrkit 1.7, which needs Python 3.13.
The first run in a home also links and reads the recipes, which takes two or three minutes more.
"""

import argparse
import json
import multiprocessing
import resource
import subprocess
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks import DATA
from benchmarks.engine.processes import print_header, print_row
from caselib import Library, read_library
from cbr import NoAnswerError, Query
from cbr.evaluation.queries import seeded_queries
from softchef import Chef
from softchef.foods import load_foods

RECIPES = DATA / "allrecipes" / "recipes.jsonl.gz"
QUERIES, QUERIES_AT_TEN, WARM_UP, PEER_QUERIES, SEED = 500, 120, 20, 7, 2000

Asked = dict[str, Any]


def measure(copies: int, queries: list[Asked]) -> dict[str, Any]:
    started = time.perf_counter()
    foods = load_foods()
    library = sum((read_library(RECIPES, foods, warn=False) for _ in range(copies)), Library())
    chef = Chef(library, foods)
    chef.ask(Query(want=("Egg",), avoid=("Milk",)))
    first, timed = time.perf_counter() - started, []
    for query in queries:
        started, changes = time.perf_counter(), ()
        with suppress(NoAnswerError):
            changes = chef.ask(Query(**query)).changes
        timed.append((time.perf_counter() - started, bool(changes)))
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    started = time.perf_counter()
    chef = Chef(library + Library.of([replace(library[0], title=f"New at {time.time()}")]), foods)
    chef.ask(Query(want=("Egg",), avoid=("Milk",)))
    added = time.perf_counter() - started
    return {"cases": len(library), "first": first, "timed": timed, "megabytes": megabytes, "added": added}


def prepare(peer_file: Path) -> list[Asked]:
    """Queries made of every tenth recipe. The file gets the cases, the hierarchy and the wanted foods."""
    foods = load_foods()
    library = read_library(RECIPES, foods, warn=False)
    queries = list(seeded_queries(library[::10], foods, WARM_UP + QUERIES, SEED))
    base = Chef(library, foods).reasoner.base
    nodes: dict[str, Any] = {name: {"name": name, "children": []} for name in ("", *base.ontology.foods)}
    for food in base.ontology.foods:
        nodes[next(iter(base.ontology.ancestors(food)), "")]["children"].append(nodes[food])
    cases = [base.foods.of_case(position) for position in range(len(library))]
    wanted = [queries[at]["want"] for at in _for_the_peer(queries)]
    peer_file.write_text(json.dumps({"taxonomy": nodes[""], "cases": cases, "queries": wanted}))
    return queries


def _sort(query: Asked) -> str:
    return "pantry" if "have" in query else "diet" if "diets" in query else "want and avoid"


def _for_the_peer(queries: list[Asked]) -> list[int]:
    return [at for at in range(WARM_UP, len(queries)) if _sort(queries[at]) == "want and avoid"][
        :PEER_QUERIES
    ]


def _apart(function: Any, *arguments: Any) -> Any:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def report(runs: list[dict[str, Any]], queries: list[Asked]) -> None:
    print_header("Cases", "Queries", "Count", "Median, ms", "90th percentile, ms", "Slowest, ms")
    for run in runs:
        groups: dict[str, list[float]] = {"all": []}
        for query, (seconds, is_adapted) in list(zip(queries, run["timed"], strict=False))[WARM_UP:]:
            for group in ("all", _sort(query), *["those adapted"] * is_adapted):
                groups.setdefault(group, []).append(1000 * seconds)
        for group, times in sorted(groups.items()):
            figures = (f"{each:.0f}" for each in np.percentile(times, [50, 90, 100]))
            print_row(f"{run['cases']:,}", group, len(times), *figures)
    print_header("Cases", "Peak memory, MB", "To the first answer, s", "To one after adding a recipe, s")
    for run in runs:
        print_row(
            f"{run['cases']:,}", f"{run['megabytes']:.0f}", f"{run['first']:.1f}", f"{run['added']:.1f}"
        )


def beside_cbrkit(python: str, peer_file: Path, ours: float) -> None:
    """cbrkit only ranks by the wanted foods; softchef also keeps out the avoided ones, and adapts."""
    command = [python, "-P", str(Path(__file__).with_name("cbrkit_peer.py")), str(peer_file)]
    peer = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    print_header(f"The same {PEER_QUERIES} queries", "Median, ms", "Times as long")
    print_row("softchef", f"{1000 * ours:.0f}", 1)
    for name, seconds in peer["seconds"].items():
        median = np.median(seconds)
        print_row(f"cbrkit {peer['version']}, {name}", f"{1000 * median:.0f}", f"{median / ours:.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cbrkit", metavar="PYTHON")
    python = parser.parse_args().cbrkit
    with tempfile.TemporaryDirectory() as folder:
        peer_file = Path(folder) / "peer.json"
        queries = _apart(prepare, peer_file)
        runs = [_apart(measure, 1, queries), _apart(measure, 10, queries[: WARM_UP + QUERIES_AT_TEN])]
        report(runs, queries)
        if python:
            ours = float(np.median([runs[0]["timed"][at][0] for at in _for_the_peer(queries)]))
            beside_cbrkit(python, peer_file, ours)


if __name__ == "__main__":
    main()
