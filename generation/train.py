"""`softchef train`, which is also `python -m generation.train`."""

import json
import math
import tempfile
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from generation.commandline import Data, Seed, Threads, new_app, running_torch, say
from generation.corpus import load_corpus
from generation.paper.variants import VARIANTS

if TYPE_CHECKING:
    from generation.training import Task

_MINUTES = 72.0
Model = StrEnum("Model", ["writer", *VARIANTS])  # type: ignore[misc]

app = new_app()


def _above_zero(number: float | None) -> float | None:
    if number is not None and not 0 < number < math.inf:
        raise typer.BadParameter(f"{number}; give a number above 0")
    return number


def _amount(help_: str) -> object:
    return typer.Option(callback=_above_zero, help=help_)


@app.command()
def train(
    data: Data,
    model: Annotated[
        Model, typer.Option(case_sensitive=False, help="softchef's own, or one of the paper's.")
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
    rate: Annotated[float, _amount("The highest learning rate.")] = 3e-3,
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
    torchrun --standalone --nproc-per-node 2 -m -- generation.train DATA

    Progress goes to stderr as JSON Lines. The same command goes on from its last checkpoint.
    """
    if paper_sizes and (start or model not in VARIANTS):
        raise typer.BadParameter("--paper-sizes is for a model of the paper that has no --start")
    out = out or Path(f"runs/{model}.safetensors")
    with running_torch(threads):
        from generation import training
        from generation.devices import this_worker

        # An unwritable folder should show now, not at the first checkpoint.
        out.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=out.parent).close()
        limits = minutes or (math.inf if steps else _MINUTES), steps or math.inf
        schedule = training.Schedule(*limits, peak_rate=rate, anneals=anneal, seed=seed)
        with this_worker() as worker:
            task = _task(data, model, start, paper_sizes, seed)
            if not worker.rank:
                precision = "bfloat16" if worker.has_bfloat16 else "float32"
                resumed = ", from its checkpoint" if training.checkpoint_of(out).exists() else ""
                where = f"{worker.count} x {worker.device.type}, {precision}"
                say(f"training {model} on {task.recipes} recipes ({where}) into {out}{resumed}")
            training.train(task, out, schedule, worker, _report, checkpoint_minutes)


def _task(data: Path, model: str, start: Path | None, has_paper_sizes: bool, seed: int) -> "Task":
    import torch

    from generation.paper.model import PAPER_SIZES, Sizes
    from generation.paper.task import PaperTask
    from generation.writer_task import WriterTask

    corpus = load_corpus(data)
    torch.manual_seed(seed)
    if model in VARIANTS:
        return PaperTask(corpus, str(model), PAPER_SIZES if has_paper_sizes else Sizes(), start, seed)
    return WriterTask(corpus, start, seed)


def _report(figures: dict[str, float]) -> None:
    typer.echo(json.dumps(figures), err=True)


if __name__ == "__main__":
    app(prog_name="python -m generation.train")
