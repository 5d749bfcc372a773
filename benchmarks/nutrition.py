"""A serving's nutrients beside those that recipe sites state: `python -m benchmarks.nutrition`.

The sites' figures are estimates too. Only the pages at even positions were looked at while the estimate was
written, so the others are a test set: change nothing to suit them.
"""

import gzip
import json
import re
import statistics
from collections.abc import Iterator

from benchmarks import DATA
from caselib import Recipe, RecipeError, read_library
from caselib.lines.measures import Scales
from caselib.nutrition import LEAST_COVERED, calorie_level, nutrition
from ontologies import Ontology, load_ontology
from ontologies.jobs import Jobs

#: Each nutrient's property in schema.org, and the least stated amount that is compared.
_STATED = {
    "energy": ("calories", 20),
    "protein": ("proteinContent", 2),
    "fat": ("fatContent", 2),
    "carbohydrate": ("carbohydrateContent", 2),
    "fiber": ("fiberContent", 1),
    "sodium": ("sodiumContent", 0.05),
}


def stated(page: str) -> dict[str, float]:
    """The figures in a page's markup. Sodium is in milligrams unless it says grams."""
    found = {}
    for name, (field, _) in _STATED.items():
        if match := re.search(rf'"{field}"\s*:\s*"?(\d[\d,]*\.?\d*)\s*(g\b|gram)?', page):
            found[name] = float(match[1].replace(",", "")) / (
                1000 if name == "sodium" and not match[2] else 1
            )
    return found


def pages(ontology: Ontology) -> Iterator[tuple[Recipe, dict[str, float]]]:
    """The English pages that state their servings and energy."""
    listed = map(json.loads, (DATA / "pages" / "expected.jsonl").read_text(encoding="utf-8").splitlines())
    paths = [DATA / "pages" / page["file"] for page in listed if (page["language"] or "en").startswith("en")]
    for path in (*paths, *sorted((DATA / "formats" / "jsonld").glob("*.json"))):
        data = path.read_bytes()
        figures = stated((gzip.decompress(data) if path.suffix == ".gz" else data).decode(errors="replace"))
        try:
            recipe = read_library(path, ontology)[0] if figures.get("energy") else None
        except RecipeError:
            continue
        if recipe and recipe.servings:
            yield recipe, figures


def main() -> None:
    ontology = load_ontology()
    scales = Scales(ontology, Jobs(ontology))
    found = [(nutrition(recipe, scales), figures) for recipe, figures in pages(ontology)]
    for title, part in (("all pages", found), ("test set", found[1::2])):
        shown = [(ours, theirs) for ours, theirs in part if ours.covered >= LEAST_COVERED]
        same_level = sum(ours.level == calorie_level(theirs["energy"]) for ours, theirs in shown)
        print(f"{title}: {len(shown)} of {len(part)} are covered; {same_level} have the stated level")
        for name, (_, least) in _STATED.items():
            pairs = [(getattr(ours, name), theirs.get(name, 0)) for ours, theirs in shown]
            errors = [abs(ours - theirs) / theirs for ours, theirs in pairs if theirs >= least]
            median, close = statistics.median(errors), sum(error <= 0.25 for error in errors)
            print(f"  {name:13} median error {median:4.0%}, within 25%: {close}/{len(errors)}")


if __name__ == "__main__":
    main()
