"""`python -m benchmarks.writer`: how long the loaded writer takes for a recipe, on one thread."""

import random
import resource
import time
from statistics import median, quantiles

import torch

from caselib import Recipe, bundled_library
from generation import Request, Writer
from ontologies import load_ontology

RECIPES = 30


def report(name: str, writer: Writer, requests: list[Request]) -> None:
    """Print the median and the 90th percentile, in wall time, and the rate over all the requests."""
    seconds, neural = [], 0
    for request in requests:
        started = time.perf_counter()
        neural += writer.write(request).mode == "neural"
        seconds.append(time.perf_counter() - started)
    print(
        f"{name:28} median {median(seconds):.3f} s   90% {quantiles(seconds, n=10)[-1]:.3f} s   "
        f"{len(seconds) / sum(seconds):.1f} recipes/s   {neural}/{len(seconds)} neural"
    )


def request_for(recipe: Recipe, history: list[Recipe], *, is_edited: bool) -> Request:
    """The recipe as its own case, to be followed or only to go by."""
    lines = [line.text for line in recipe.ingredients]
    return Request(
        recipe.title, lines, history=history, case=recipe, fallback=recipe.steps if is_edited else ()
    )


def main() -> None:
    """Time drinks and dishes of the bundled library, with edited steps and without."""
    torch.set_num_threads(1)
    ontology = load_ontology()
    recipes = list(bundled_library(ontology))
    random.Random(0).shuffle(recipes)
    history = recipes[:20]

    started = time.perf_counter()
    writer = Writer.load(ontology)
    writer.write(request_for(recipes[-1], history, is_edited=True))
    print(f"load and first recipe, torch already imported: {time.perf_counter() - started:.2f} s")
    for kind, is_drink in (("drinks", True), ("dishes", False)):
        chosen = [recipe for recipe in recipes if (recipe.kind == "drink") == is_drink][:RECIPES]
        for way, is_edited in (("edited steps", True), ("a case only", False)):
            report(
                f"{kind}, {way}", writer, [request_for(each, history, is_edited=is_edited) for each in chosen]
            )
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main()
