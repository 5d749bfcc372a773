"""`python -m benchmarks.writer`: how long `Chef` takes to write a recipe, alone and in a batch."""

import random
import time
from itertools import islice
from statistics import median, quantiles

from benchmarks import DATA
from caselib import Recipe
from generation import Request
from generation.evaluation.rows import as_recipe
from generation.training.corpus import load_corpus
from softchef import Chef
from softchef.workers import worker_count

ALONE = 30
BATCH = 120
#: The first answers of a batch wait for its processes to start.
WARM_UP = 10


def report(name: str, chef: Chef, requests: list[Request]) -> None:
    """Print the median and the 90th percentile of single requests, then the rate of a batch."""
    seconds = []
    for request in requests[:ALONE]:
        started = time.perf_counter()
        chef.write(request)
        seconds.append(time.perf_counter() - started)
    answers = chef.write_all(requests, worker_count())
    modes = [written.mode for written in islice(answers, WARM_UP)]
    started = time.perf_counter()
    modes += [written.mode for written in answers]
    print(
        f"{name:20} median {median(seconds):.2f} s   90% {quantiles(seconds, n=10)[-1]:.2f} s   "
        f"batch {(len(modes) - WARM_UP) / (time.perf_counter() - started):.1f} a second   "
        f"{modes.count('neural')}/{len(modes)} neural"
    )


def request_for(recipe: Recipe, case: Recipe | None, history: list[Recipe]) -> Request:
    return Request(recipe.title, [line.text for line in recipe.ingredients], history=history, case=case)


def main() -> None:
    """Time held-out drinks and dishes, each with a history of its own."""
    corpus, rng, chef = load_corpus(DATA), random.Random(1), Chef()
    entries = sorted((*corpus.splits["train"], *corpus.splits["validation"]), key=lambda entry: entry.title)
    held_out = {entry.id for entry in corpus.splits["validation"]}

    def recipe_at(at: int) -> Recipe:
        return as_recipe(entries[at])

    def history() -> list[Recipe]:
        return [recipe_at(at) for at in rng.sample(range(len(entries)), 20)]

    chef.write(request_for(recipe_at(0), None, []))
    places = [at for at, entry in enumerate(entries) if entry.id in held_out]
    dishes = rng.sample([at for at in places if entries[at].id in corpus.users], BATCH)
    drinks = [at for at in places if entries[at].is_drink]
    # The recipe before it in the alphabet stands for a caller's own case.
    report(
        "dishes, a case", chef, [request_for(recipe_at(at), recipe_at(at - 1), history()) for at in dishes]
    )
    report("dishes, no case", chef, [request_for(recipe_at(at), None, history()) for at in dishes])
    report("drinks, no case", chef, [request_for(recipe_at(at), None, history()) for at in drinks * 4])


if __name__ == "__main__":
    main()
