"""Asking for dishes by name, and how well cuisines are inferred: `python -m benchmarks.dishes [LIBRARY]`.

The 100 names in `data/dishes.csv` are model-written, and were listed before any was tried. An answer is
right if its case's title holds the name, or the pattern beside the name where titles may differ from it.
"""

import csv
import re
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np

from benchmarks import DATA
from caselib import Library
from caselib.cuisines import find_cuisine, narrower
from caselib.formats import gather_files, read_drafts
from caselib.recipelinker import RecipeLinker
from cbr import NoAnswerError, Query, QueryError
from cbr.cases.base import CaseBase
from ontologies import Ontology, UnknownFoodError
from ontologies.names import fold
from softchef import Chef

_CUISINES = (
    "Italian",
    "Mexican",
    "Indian",
    "Chinese",
    "Thai",
    "Japanese",
    "Greek",
    "French",
    "Middle Eastern",
)


def by_name(chef: Chef) -> None:
    with (Path(__file__).parent / "data" / "dishes.csv").open(encoding="utf-8") as file:
        rows = [
            (row["typed"], row["title"] or re.escape(row["typed"].lower())) for row in csv.DictReader(file)
        ]
    ways: dict[str, Callable[[str], Query | str]] = {
        "--dish": lambda name: Query(dishes=(name,)),
        "--want": lambda name: Query(want=(name,)),
        "plain words": str,
    }
    for way, query in ways.items():
        missed = []
        for name, pattern in rows:
            try:
                title = chef.ask(query(name)).case.title
            except (NoAnswerError, QueryError, UnknownFoodError):
                title = "no answer"
            if not re.search(pattern, fold(title)):
                missed.append(f"{name} ({title})")
        print(f"{way}: {len(rows) - len(missed)} of {len(rows)} found. Not: {'; '.join(missed)}", flush=True)


def cuisines_against_tags(ontology: Ontology) -> None:
    """Of the Food.com recipes whose authors tagged a cuisine. The odd rows were not in view for the signs."""
    drafts = read_drafts(gather_files(DATA / "foodcom" / "RAW_recipes.csv.gz"))[0][1::2]
    # Many authors tag where they live.
    tagged = [
        (each, set(map(find_cuisine, each.tags)) - {None, "Canadian", *narrower("American")})
        for each in drafts
    ]
    tagged, linker = [pair for pair in tagged if pair[1]], RecipeLinker(ontology)
    dishes = CaseBase(
        Library.of(linker.recipe(each._replace(tags=())) for each, _ in tagged), ontology
    ).dishes
    inferred = np.array([dishes.of_cuisine(name) > 0 for name in _CUISINES])
    stated = np.array([[not tags.isdisjoint(narrower(name)) for _, tags in tagged] for name in _CUISINES])
    both = (inferred & stated).sum()
    print(
        f"cuisines: {both} of {inferred.sum()} inferred are so tagged; {both} of {stated.sum()} tagged found"
    )


if __name__ == "__main__":
    cook = Chef(library=sys.argv[1:] or None)
    by_name(cook)
    cuisines_against_tags(cook.ontology)
