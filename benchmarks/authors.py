"""`python -m benchmarks.authors`: does the shipped writer find steps likelier given their author's others?

It takes Food.com, which names authors and which the shipped weights have not seen, so every split serves.
"""

import random
from collections import defaultdict

import torch

from benchmarks import DATA
from generation import Writer
from generation.baselines.recurrent.examples import make_examples
from generation.evaluation.intervals import estimate
from generation.evaluation.rows import request_for, scores
from generation.evaluation.trials import BY_TITLE_AND_FOODS, nearest_recipes
from generation.training.corpus import load_corpus
from ontologies import load_ontology

LEAST_OTHERS = 3


def main() -> None:
    torch.set_num_threads(1)
    entries = [entry for split in load_corpus(DATA / "foodcom").splits.values() for entry in split]
    by_author = defaultdict(list)
    for example in make_examples(entries):
        by_author[example.entry.author].append(example.entry)
    # One recipe of each author, so that the figures are independent and no history holds a scored recipe.
    rng = random.Random(0)
    drawn = (rng.sample(own, len(own)) for own in by_author.values() if len(own) > LEAST_OTHERS)
    asked, histories = zip(*((entry, others) for entry, *others in drawn), strict=True)
    cases = nearest_recipes(sorted(set(entries) - set(asked), key=lambda entry: entry.id), asked)
    writer, gains = Writer.load(load_ontology()), []
    for at, (entry, case) in enumerate(zip(asked, cases[BY_TITLE_AND_FOODS], strict=True)):
        # Each history serves once as the author's own, and once as the next author's rival.
        own, other = scores(
            writer, request_for(entry, (), case), entry.steps, (histories[at], histories[at - 1])
        )
        gains.append(other.nats - own.nats)
    gain = estimate(gains)
    print(f"{len(asked)} authors: {gain.mean:.2f} ± {gain.margin:.2f} nats a recipe over another's history")


if __name__ == "__main__":
    main()
