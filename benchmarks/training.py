"""`python -m benchmarks.training`: each model's tokens a second in training, on one thread."""

import tempfile
import time
from dataclasses import replace
from pathlib import Path

import torch

from benchmarks import DATA
from generation.baselines.paper.model import PAPER_SIZES, Sizes
from generation.baselines.paper.task import PaperTask
from generation.baselines.paper.variants import VARIANTS
from generation.baselines.recurrent.task import RecurrentTask
from generation.training.corpus import load_corpus
from generation.training.devices import this_worker
from generation.training.loop import Schedule, Task, train
from generation.training.transformer import TransformerTask

STEPS = 8


def report(name: str, task: Task, steps: int = STEPS) -> None:
    """Print the speed of whole steps, the optimiser's part included."""
    runs: list[dict[str, float]] = []
    times = []
    batches = task.batches
    task.batches = lambda: (times.append(time.perf_counter()) or batch for batch in batches())
    with tempfile.TemporaryDirectory() as folder, this_worker() as worker:
        train(task, Path(folder, "weights"), Schedule(steps=steps), worker, runs.append)
    speed = runs[-1]["tokens"] / (times[-1] - times[0])
    size = sum(weights.numel() for weights in task.model.parameters())
    print(f"{name:28} {speed:6.0f} tokens/s   {size / 1e6:.1f} M parameters")


def main() -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    corpus = load_corpus(DATA)
    # An eighth of the recipes fills the smaller vocabularies, and is soon read.
    corpus = replace(corpus, splits={"train": corpus.splits["train"][::8], "validation": [], "test": []})
    report("transformer", TransformerTask(corpus, None, 0, has_gpu=False))
    report("recurrent", RecurrentTask(corpus, None, 0))
    for name in VARIANTS:
        report(name, PaperTask(corpus, name, Sizes(), None, 0))
    report("prior-name --paper-sizes", PaperTask(corpus, "prior-name", PAPER_SIZES, None, 0), 3)


if __name__ == "__main__":
    main()
