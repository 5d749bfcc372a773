"""A small corpus within the paper's limits, in which only a user's history tells how a dish is cooked."""

import json
import random
from dataclasses import replace

import torch

from generation.baselines.paper.model import Sizes
from generation.baselines.paper.task import PaperTask
from generation.baselines.paper.variants import VARIANTS
from generation.training.devices import Worker
from generation.training.loop import Schedule, train

CPU = Worker(torch.device("cpu"), has_bfloat16=False)
TINY = Sizes(pieces=400, embedding=32, encoder=16, hidden=32, prior=16)
VEGETABLES = ["leek", "carrot", "onion", "potato", "turnip", "celery"]
HERBS = ["thyme", "parsley", "dill", "sage"]
STYLES = {
    "Pot": ["Chop the {0}.", "Boil it with the {1}.", "Drain and add the {2}.", "Serve hot ({3})."],
    "Tray": ["Slice the {0}.", "Roast it with the {1}.", "Toss with the {2}.", "Leave to cool ({3})."],
}


def write_cooks(folder):
    rng, recipes, reviews = random.Random(0), [], ["user_id,recipe_id"]
    for number in range(400):
        style, foods = rng.choice(sorted(STYLES)), [*rng.sample(VEGETABLES, 2), rng.choice(HERBS)]
        recipe = {
            "id": number,
            "title": f"{foods[0]} {style}",
            "ingredients": [f"{number + 1} g {food}" for food in (*foods, "salt", "butter", "oil")],
            "steps": [step.format(*foods, number) for step in STYLES[style]],
        }
        recipes.append(json.dumps(recipe))
        reviews.append(f"{style}{rng.randrange(12)},{number}")
    (folder / "recipes.jsonl").write_text("\n".join(recipes))
    (folder / "interactions.csv").write_text("\n".join(reviews))
    return folder


def train_paper_models(corpus, folder):
    """Enc-Dec, then the others from it. They never see the titles of the recipes that they write."""
    torch.set_num_threads(1)
    torch.manual_seed(0)
    untitled = [replace(entry, title="dish") for entry in corpus.splits["train"]]
    corpus = replace(corpus, splits=corpus.splits | {"train": untitled})
    for name in VARIANTS:
        start = None if name == "enc-dec" else folder / "enc-dec.safetensors"
        task = PaperTask(corpus, name, TINY, start, 0)
        task.batch_tokens = 600
        schedule = Schedule(steps=1 if name == "enc-dec-whole" else 60, peak_rate=0.03)
        train(task, folder / f"{name}.safetensors", schedule, CPU, print)
    return folder
