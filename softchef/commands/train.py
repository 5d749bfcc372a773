"""`softchef train`: weights for the writer, or for one of the paper's models."""

import json
import math
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from softchef.commands.status import BAD_INPUT, exit_on_error, say

if TYPE_CHECKING:
    from generation.training.corpus import Corpus
    from generation.training.loop import Task

_MINUTES = 72.0
_PAPER = ("enc-dec", "prior-tech", "prior-recipe", "prior-name", "enc-dec-whole")
Model = StrEnum("Model", ["writer", "transformer", "recurrent", *_PAPER])  # type: ignore[misc]

Data = Annotated[
    Path,
    typer.Argument(
        metavar="DATA",
        envvar="SOFTCHEF_DATA",
        help="A folder with Food.com's RAW_recipes.csv and RAW_interactions.csv, with recipes.jsonl and "
        "interactions.csv, or with allrecipes/ and, if wanted, cocktails/.",
    ),
]
Threads = Annotated[int, typer.Option(min=1, max=1024, help="CPU threads for each process.")]
Seed = Annotated[
    int, typer.Option(callback=lambda seed: seed % 2**62, help="The same seed gives the same result.")
]


@contextmanager
def running(threads: int, seed: int) -> Iterator[None]:
    """Set torch up, and end with a message on bad input or an unusable file."""
    from generation.training.devices import running_torch

    try:
        with exit_on_error(), running_torch(threads, seed):
            yield
    except OSError as error:
        say(str(error))
        raise typer.Exit(BAD_INPUT) from error


def _above_zero(number: float | None) -> float | None:
    if number is not None and not 0 < number < math.inf:
        raise typer.BadParameter(f"{number}; give a number above 0")
    return number


def _amount(help_: str) -> object:
    return typer.Option(callback=_above_zero, help=help_)


def train(
    data: Data,
    model: Annotated[
        Model,
        typer.Option(
            case_sensitive=False,
            help="writer is --start's kind, or else the transformer on a GPU and the recurrent on a CPU.",
        ),
    ] = Model["writer"],
    out: Annotated[
        Path | None,
        typer.Option(dir_okay=False, help="The weights' file.  [default: runs/MODEL.safetensors]"),
    ] = None,
    minutes: Annotated[float | None, _amount(f"How long to train; {_MINUTES:g} without --steps.")] = None,
    steps: Annotated[int | None, _amount("How many batches each process trains on.")] = None,
    start: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="Weights to start from.")
    ] = None,
    rate: Annotated[
        float | None, _amount("The highest learning rate: 0.003, or 0.0002 for a transformer with --start.")
    ] = None,
    anneal: Annotated[
        bool, typer.Option(help="Lower the rate to 0; not if other runs start from this.")
    ] = True,
    paper_sizes: Annotated[
        bool, typer.Option("--paper-sizes", help="Give a new model of the paper its published sizes.")
    ] = False,
    checkpoint_minutes: Annotated[float, _amount("The time between checkpoints.")] = 5,
    threads: Threads = 1,
    seed: Seed = 0,
) -> None:
    """Train the writer, or one of the paper's models, on recipes and their users.

    \b
    softchef train DATA --minutes 30 --out writer.safetensors
    softchef train DATA --model prior-name --start runs/enc-dec.safetensors --steps 400
    torchrun --standalone --nproc-per-node 2 -m -- softchef train DATA

    Progress goes to stderr as JSON Lines. The same command goes on from its last checkpoint.
    """
    if paper_sizes and (start or model not in _PAPER):
        raise typer.BadParameter("--paper-sizes is for a model of the paper that has no --start")
    out = out or Path(f"runs/{model}.safetensors")
    with running(threads, seed):
        from generation.training import loop
        from generation.training.corpus import load_corpus
        from generation.training.devices import this_worker

        # An unwritable folder should show now, not at the first checkpoint.
        out.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=out.parent).close()
        limits = minutes or (math.inf if steps else _MINUTES), steps or math.inf
        with this_worker() as worker:
            has_gpu = worker.device.type == "cuda"
            task = _task(load_corpus(data), str(model), start, seed, has_gpu, paper_sizes)
            # The full rate would undo much of what a trained transformer knows.
            rate = rate or (2e-4 if start and task.name == "transformer" else 3e-3)
            schedule = loop.Schedule(*limits, peak_rate=rate, anneals=anneal, seed=seed)
            if not worker.rank:
                precision = "bfloat16" if worker.has_bfloat16 else "float32"
                resumed = ", from its checkpoint" if loop.checkpoint_of(out).exists() else ""
                where = f"{worker.count} x {worker.device.type}, {precision}"
                say(f"training {task.name} on {task.recipes} recipes ({where}) into {out}{resumed}")
            loop.train(task, out, schedule, worker, _report, checkpoint_minutes)


def _task(
    corpus: "Corpus", model: str, start: Path | None, seed: int, has_gpu: bool, has_paper_sizes: bool
) -> "Task":
    """A new transformer is hopeless on a CPU, so it has to be asked for by name there."""
    from generation.baselines.paper.model import PAPER_SIZES, Sizes
    from generation.baselines.paper.task import PaperTask
    from generation.baselines.recurrent.task import RecurrentTask
    from generation.decoding import TransformerModel
    from generation.errors import WriterError
    from generation.training.transformer import TransformerTask
    from generation.weights import load_weights

    if model in _PAPER:
        return PaperTask(corpus, model, PAPER_SIZES if has_paper_sizes else Sizes(), start, seed)
    loaded = load_weights(start) if start else None
    if isinstance(loaded, TransformerModel):
        if model != "recurrent":
            return TransformerTask(corpus, loaded, seed, has_gpu=has_gpu)
    elif not loaded and (model == "transformer" or (model == "writer" and has_gpu)):
        return TransformerTask(corpus, None, seed, has_gpu=has_gpu)
    elif model != "transformer":
        return RecurrentTask(corpus, loaded, seed)
    raise WriterError(f"{start}: these are not the {model} writer's weights; leave --model out")


def _report(figures: dict[str, float]) -> None:
    typer.echo(json.dumps(figures), err=True)
