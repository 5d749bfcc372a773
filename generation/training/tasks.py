"""Which model a run trains."""

from pathlib import Path

import torch

from generation.baselines.paper.model import PAPER_SIZES, Sizes
from generation.baselines.paper.task import PaperTask
from generation.baselines.paper.variants import VARIANTS
from generation.baselines.recurrent.task import RecurrentTask
from generation.decoding import TransformerModel
from generation.errors import WriterError
from generation.training.corpus import Corpus
from generation.training.devices import Worker
from generation.training.loop import Task
from generation.training.transformer import TransformerTask
from generation.weights import load_weights


def task_for(
    corpus: Corpus,
    model: str,
    start: Path | None,
    worker: Worker,
    seed: int,
    *,
    has_paper_sizes: bool = False,
) -> Task:
    """`model` is as `softchef train --model` takes it. A new transformer is hopeless on a CPU."""
    torch.manual_seed(seed)
    if model in VARIANTS:
        return PaperTask(corpus, model, PAPER_SIZES if has_paper_sizes else Sizes(), start, seed)
    loaded, has_gpu = load_weights(start) if start else None, worker.device.type == "cuda"
    if isinstance(loaded, TransformerModel):
        if model != "recurrent":
            return TransformerTask(corpus, loaded, seed, has_gpu=has_gpu)
    elif not loaded and (model == "transformer" or (model == "writer" and has_gpu)):
        return TransformerTask(corpus, None, seed, has_gpu=has_gpu)
    elif model != "transformer":
        return RecurrentTask(corpus, loaded, seed)
    raise WriterError(f"{start}: these are not the {model} writer's weights; leave --model out")
