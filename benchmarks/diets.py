"""The share of real recipes that fit each diet as they stand: `python -m benchmarks.diets`.

It takes every 20th recipe of Allrecipes.
"""

import gzip
import tempfile
from itertools import islice
from pathlib import Path

from benchmarks import DATA
from caselib import Library, read_library
from cbr import Query, Reasoner
from ontologies import DIETS, Ontology, load_ontology

STEP = 20


def sample(ontology: Ontology) -> Library:
    with gzip.open(DATA / "allrecipes" / "recipes.jsonl.gz") as file, tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "sample.jsonl"
        path.write_bytes(b"".join(islice(file, 0, None, STEP)))
        return read_library(path, ontology, warn=False)


def main() -> None:
    ontology = load_ontology()
    library = sample(ontology)
    reasoner = Reasoner(library, ontology)
    asked = {diet: reasoner.constraints(Query(diets=(diet,))) for diet in DIETS}
    by_lines, whole = dict.fromkeys(DIETS, 0), dict.fromkeys(DIETS, 0)
    for recipe in library:
        for diet, constraints in asked.items():
            if not any(map(constraints.line_objection, recipe.ingredients)):
                by_lines[diet] += 1
                whole[diet] += not any(constraints.faults(recipe))
    print(f"Of {len(library):,} recipes, those that fit: by their lines; with their steps and title too")
    for diet in DIETS:
        print(f"{diet:16} {by_lines[diet] / len(library):6.1%} {whole[diet] / len(library):6.1%}")


if __name__ == "__main__":
    main()
