"""How many real recipes can be made to fit a diet, how fast, and with whose foods.

    python -m benchmarks.adapting [SEED]

The checker that judges the answers shares no word list with the adapter.
"""

import gzip
import json
import random
import re
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from benchmarks import DATA
from caselib import Recipe, recipe_from_json
from cbr import Answer, NoAnswerError
from cbr.evaluation.checker import broken_promises
from softchef import Chef

SAMPLE = 400
DIETS = ("gluten-free", "dairy-free", "egg-free", "vegan")
PREFIXES = {"vegan": "vegan", "vegetarian": "vegetarian", "eggless": "egg-free"} | {
    diet: diet for diet in DIETS
}
PREFIXED = re.compile(rf"({'|'.join(prefix.replace('-', '[- ]') for prefix in PREFIXES)}) (.+)")

Record = dict[str, Any]


def records() -> list[Record]:
    with gzip.open(DATA / "allrecipes" / "recipes.jsonl.gz", "rt") as file:
        return list(map(json.loads, file))


def shares(chef: Chef, sample: list[Record]) -> None:
    print(f"Of {len(sample)} recipes: fit already; made to fit, of the rest; flagged by the checker")
    seconds = []
    for diet in DIETS:
        tally: Counter[str] = Counter()
        for record in sample:
            recipe, started = recipe_from_json(record, chef.ontology), time.perf_counter()
            with suppress(NoAnswerError):
                answer = chef.adapt(recipe, diet=diet)
                seconds += [time.perf_counter() - started] * bool(answer.changes)
                tally["adapted" if answer.changes else "fits"] += 1
                tally["flagged"] += bool(broken_promises(answer.recipe, {"diets": [diet]}, chef.ontology))
        made = tally["adapted"] / (len(sample) - tally["fits"])
        print(f"{diet:12} {tally['fits']:4} {made:6.1%} {tally['flagged']:3}")
    median, slow = statistics.median(seconds), statistics.quantiles(seconds, n=20)[-1]
    print(f"Adapting a new recipe: median {1000 * median:.1f} ms, 95% within {1000 * slow:.0f}")


def pairs(everything: list[Record]) -> Iterator[tuple[str, Record, Record]]:
    """A diet, a recipe such as "Brownies", and the one that somebody wrote for it: "Vegan Brownies"."""
    by_title = {record["title"].lower(): record for record in reversed(everything)}
    for title, theirs in by_title.items():
        if (found := PREFIXED.fullmatch(title)) and found[2] in by_title:
            yield PREFIXES[found[1].replace(" ", "-")], by_title[found[2]], theirs


def agreement(chef: Chef, everything: list[Record], adapt: Callable[[Recipe, str], Answer]) -> None:
    """How often a food that we bring in is one that people used. Water does not count."""
    ontology, tally = chef.ontology, Counter[str]()
    for diet, source, theirs in pairs(everything):
        recipe, used = recipe_from_json(source, ontology), recipe_from_json(theirs, ontology).ingredients
        tally["pairs"] += 1
        with suppress(NoAnswerError):
            changes = adapt(recipe, diet).changes
            tally["adapted"] += bool(changes)
            for old, new, _ in changes:
                if (
                    new
                    and new.food != "Water"
                    and not (old and old.food == new.food and ontology.fits_diet(old.food, diet))
                ):
                    classes = {new.food, *ontology.ancestors(new.food)[:1]}
                    tally["brought"] += 1
                    tally["same"] += any(
                        ontology.is_a(line.food, new.food) or ontology.is_a(new.food, line.food)
                        for line in used
                    )
                    tally["near"] += any(
                        not classes.isdisjoint((line.food, *ontology.ancestors(line.food)[:1]))
                        for line in used
                    )
    same, near = (tally[name] / tally["brought"] for name in ("same", "near"))
    print(
        f"{tally['pairs']} pairs of titles, {tally['adapted']} adapted, {tally['brought']} foods brought in."
    )
    print(f"People used {same:.0%} of those foods, and one of the same class for {near:.0%}.")


def main() -> None:
    chef, everything = Chef(), records()
    agreement(chef, everything, lambda recipe, diet: chef.adapt(recipe, diet=diet))
    shares(chef, random.Random(int(sys.argv[1]) if sys.argv[1:] else 0).sample(everything, SAMPLE))


if __name__ == "__main__":
    main()
