"""cbrkit's retrieval, timed for `benchmarks.library`. It runs under cbrkit's own Python, without softchef."""

import functools
import json
import sys
import time
from importlib.metadata import version
from pathlib import Path

import cbrkit


def main() -> None:
    given = json.loads(Path(sys.argv[1]).read_text())
    taxonomy = cbrkit.sim.taxonomy
    tree = taxonomy.SerializedTaxonomyNode.model_validate(given["taxonomy"])
    similarity = taxonomy.build(tree, taxonomy.wu_palmer())
    caches = {
        "its own cache": cbrkit.helpers.unbatchify_sim(cbrkit.sim.cache(similarity)),
        "functools.cache": functools.cache(lambda first, second: similarity(first, second)),
    }
    cases, seconds = dict(enumerate(given["cases"])), {}
    for name, cached in caches.items():
        scorer = cbrkit.retrieval.build(cbrkit.sim.collections.isolated_mapping(cached))
        retriever = cbrkit.retrieval.dropout(scorer, limit=10)
        # Every similarity that the queries need is in the cache before the clock starts.
        for wanted in {food for query in given["queries"] for food in query}:
            for food in {food for case in cases.values() for food in case}:
                cached(wanted, food)
        for query in given["queries"]:
            started = time.perf_counter()
            cbrkit.retrieval.apply_query(cases, query, retriever)
            seconds.setdefault(name, []).append(time.perf_counter() - started)
    print(json.dumps({"version": version("cbrkit"), "seconds": seconds}))


if __name__ == "__main__":
    main()
