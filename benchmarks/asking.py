"""Queries on the contest's cocktails: warm, from a cold process, and the paper's rules in Java PSL."""

import json
import statistics
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks import DATA
from benchmarks.engine.processes import energy_of, print_header, print_row, run_java, timed
from cbr import NoAnswerError, Query, Reasoner
from cbr.evaluation.queries import seeded_queries
from cbr.retrieve.ranking import retrieve
from cbr.rules.predicates import Stage
from softchef import Chef

LIBRARY = DATA / "ccc" / "ccc_cocktails.xml"
ONTOLOGY = DATA / "wikitaaable" / "food.rdf"
QUERIES, WARM_UP, JAVA_QUERIES, JAVA_LIMIT = 500, 50, 5, 15
SEED = 2000


def warm(chef: Chef, name: str, queries: list[dict[str, Any]]) -> None:
    """The queries that warm it up are not among those timed."""
    seconds: dict[str, list[float]] = {"all": [], "case fits": [], "adapted": []}
    for number, query in enumerate(queries):
        started, changes = time.perf_counter(), None
        with suppress(NoAnswerError):
            changes = chef.ask(Query(**query)).changes
        for group in ("all", *(() if changes is None else ["adapted" if changes else "case fits"])):
            seconds[group] += [time.perf_counter() - started] * (number >= WARM_UP)
    for group, times in seconds.items():
        print_row(name, group, len(times), *(f"{1000 * each:.1f}" for each in np.percentile(times, [50, 99])))


def beside_java(reasoner: Reasoner, queries: list[dict[str, Any]], scratch: Path) -> None:
    """Java gets the query's stage alone: the fixed predicates solved, and the targets listed."""
    scorer, part = reasoner.scorer, reasoner.scorer.part(Stage.QUERY)
    ours, java, gaps = [], [], []
    for number, query in enumerate(queries):
        constraints = reasoner.constraints(Query(**query))
        started = time.perf_counter()
        result = (ranking := retrieve(reasoner.knowledge, constraints)).cases.whole
        ours.append(time.perf_counter() - started)
        facts = ranking.facts
        folder = scratch / str(number)
        folder.mkdir()
        predicates = {}
        for name in part.named:
            rows = list(result[name]) if name in part.inferred else facts.get(name, scorer.rows(name))
            (folder / f"{name}.txt").write_text("".join("\t".join(map(str, row)) + "\n" for row in rows))
            partition = "targets" if name in part.inferred else "observations"
            predicates[f"{name}/{scorer.rulebook.arities[name]}"] = {partition: [f"{name}.txt"]}
        config = folder / "query.json"
        # Java would ask for targets even where the body is too weak to raise them above 0.
        document = {
            "rules": list(map(str, part.rules)),
            "predicates": predicates,
            "options": {"pam.throw": False},
        }
        config.write_text(json.dumps(document))
        run = run_java(config, folder / "java", JAVA_LIMIT, repeats=1)
        java.append(run.seconds)
        if run.finished:
            gaps.append(energy_of(result, folder / "java")[0] / result.energy - 1)
    print_header(
        "Paper's rules, scoring alone", "Ours, warm, ms", "Java, whole process, ms", "Java's extra energy"
    )
    medians = (f"{1000 * statistics.median(times):.1f}" for times in (ours, java))
    print_row(f"median of {len(queries)} queries", *medians, f"{statistics.median(gaps or [np.nan]):.1%}")


def cold() -> None:
    command = [Path(sys.executable).with_name("softchef"), "ask", "--want", "gin", "--want", "apple juice"]
    print_header("Whole process, warm caches", "Seconds", "MB")
    for name, more in (("bundled", []), ("contest", ["--library", LIBRARY, "--ontology", ONTOLOGY])):
        run = timed([*command, *more], repeats=5)
        print_row(f"softchef ask, {name}", f"{run.seconds:.2f}", f"{run.megabytes:.0f}")


def main() -> None:
    chefs = {rules: Chef(LIBRARY, ONTOLOGY, rules=rules) for rules in ("default", "paper")}
    library, ontology = chefs["default"].reasoner.base.library, chefs["default"].ontology
    queries = list(seeded_queries(library, ontology, WARM_UP + QUERIES, SEED))
    print_header("Rules", "Queries", "Count", "Median ms", "99th percentile ms")
    for name, chef in chefs.items():
        warm(chef, name, queries)
    with tempfile.TemporaryDirectory() as scratch:
        beside_java(chefs["paper"].reasoner, queries[WARM_UP:][:JAVA_QUERIES], Path(scratch))
    cold()


if __name__ == "__main__":
    main()
