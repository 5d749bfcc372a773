"""`python -m benchmarks.writer`: how long `Chef` takes to edit or write steps, alone and in a batch."""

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

ALONE = 16
BATCH = 24
#: The first answers of a batch wait for its processes to start.
WARM_UP = 6
ADDED = "1/4 cup chopped hazelnuts"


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


def request_for(recipe: Recipe, history: list[Recipe]) -> Request:
    return Request(recipe.title, [line.text for line in recipe.ingredients], history=history)


def with_an_addition(recipe: Recipe, history: list[Recipe]) -> Request:
    """The slowest kind of edit: the model has to find a place for a food."""
    lines = [*(line.text for line in recipe.ingredients), ADDED]
    return Request(
        recipe.title, lines, history=history, case=recipe, fallback=recipe.steps, changes=[("", ADDED)]
    )


def main() -> None:
    """Time held-out drinks and dishes, each with a history of its own."""
    corpus, rng, chef = load_corpus(DATA), random.Random(1), Chef()
    entries = sorted((*corpus.splits["train"], *corpus.splits["validation"]), key=lambda entry: entry.title)
    held_out = {entry.id for entry in corpus.splits["validation"]}

    def recipe_at(at: int) -> Recipe:
        return as_recipe(entries[at])

    def history() -> list[Recipe]:
        return [recipe_at(at) for at in rng.sample(range(len(entries)), 20)]

    chef.write(request_for(recipe_at(0), []))
    places = [at for at, entry in enumerate(entries) if entry.id in held_out]
    dishes = rng.sample([at for at in places if entries[at].id in corpus.users], BATCH)
    drinks = [at for at in places if entries[at].is_drink]
    report("edits, no history", chef, [with_an_addition(recipe_at(at), []) for at in dishes])
    report("edits", chef, [with_an_addition(recipe_at(at), history()) for at in dishes])
    report("dishes, no history", chef, [request_for(recipe_at(at), []) for at in dishes])
    report("dishes", chef, [request_for(recipe_at(at), history()) for at in dishes])
    report("drinks", chef, [request_for(recipe_at(at), history()) for at in (drinks * 2)[:BATCH]])


if __name__ == "__main__":
    main()
