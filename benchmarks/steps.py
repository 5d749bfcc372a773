"""How often real recipes' steps are read as adding a food: python benchmarks/steps.py LIBRARY [SAMPLE]."""

import random
import sys
import time

from caselib import read_library
from caselib.steps import Reading
from ontologies import load_ontology


def main(path: str, size: str = "2000") -> None:
    ontology = load_ontology()
    library = read_library(path, ontology, warn=False)
    places = random.Random(0).sample(range(len(library)), min(int(size), len(library)))
    recipes = [library[place] for place in places]
    started = time.process_time()
    added = [Reading(recipe, ontology).added_by_steps for recipe in recipes]
    print(f"{1000 * (time.process_time() - started) / len(recipes):.2f} ms a recipe, of {len(recipes)}")
    print(f"an unknown word: {sum(not all(map(ontology.find, foods)) for foods in added) / len(added):.1%}")
    for diet in ("gluten-free", "dairy-free", "vegan"):
        barred = sum(not all(ontology.fits_diet(food, diet) for food in foods) for foods in added)
        print(f"a food that is not {diet}: {barred / len(added):.1%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
