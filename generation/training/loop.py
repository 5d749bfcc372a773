"""The training loop of every model: for a set time or number of steps, and on from a checkpoint."""

import json
import math
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path
from typing import Any, Protocol

import torch
from torch import Tensor, nn

from generation.errors import WriterError
from generation.tensorfiles import READ_ERRORS, read_tensors, write_tensors
from generation.training.devices import Worker
from generation.training.optimiser import Optimiser

Report = Callable[[dict[str, float]], None]

_FORMAT = "1"
_SECONDS_A_REPORT = 15


class Task(Protocol):
    """A model and what it learns from. The same arguments must give the same task, to resume it.

    Attributes:
        name: The model's, as `softchef train --model` takes it.
        recipes: How many it trains on.
        batch_tokens: About how many tokens a batch has.
    """

    name: str
    recipes: int
    batch_tokens: int

    @property
    def model(self) -> nn.Module: ...

    def batches(self) -> Iterator[Any]:
        """An endless stream, seeded apart from torch."""

    def loss(self, batch: Any) -> tuple[Tensor, int]:
        """The sum of the batch's negative log-likelihoods, and the number of its tokens."""

    def held_out(self) -> Iterable[Any]:
        """Batches of the validation split."""

    def save(self, path: Path, run: Mapping[str, float]) -> None:
        """Write the weights, with `run` as the record of their training."""


@dataclass(frozen=True)
class Schedule:
    """How long and how fast to train. It ends at the first of its limits that is reached."""

    minutes: float = math.inf
    steps: float = math.inf
    peak_rate: float = 3e-3
    anneals: bool = True
    seed: int = 0

    def rate(self, progress: float) -> float:
        """The learning rate at a share of the run: a short warm-up, a plateau, then a line down to 0."""
        falling = (1 - progress) / 0.7 if self.anneals else 1.0
        return self.peak_rate * max(0.0, min(0.02 + progress / 0.01, 1.0, falling))


@dataclass
class _Done:
    steps: int = 0
    tokens: int = 0
    minutes: float = 0.0
    cpu_minutes: float = 0.0

    def share_of(self, schedule: Schedule) -> float:
        return max(self.minutes / schedule.minutes, self.steps / schedule.steps)

    def figures(self) -> dict[str, float]:
        return {name: round(value, 1) for name, value in asdict(self).items()}


def checkpoint_of(out: Path) -> Path:
    """The file that lies beside the weights until their run ends."""
    return out.with_name(out.name + ".checkpoint")


def train(
    task: Task, out: Path, schedule: Schedule, worker: Worker, report: Report, checkpoint_minutes: float = 5
) -> None:
    """Train, from the checkpoint if there is one. The first process saves and reports."""
    run = _Run(task, schedule, worker)
    checkpoint = checkpoint_of(out)
    if checkpoint.exists():
        run.resume(checkpoint)
    done = run.done
    saved_at, reported, nats = done.minutes, _Done(**asdict(done)), 0.0
    for nats_of_step in run.steps():
        nats += nats_of_step
        if worker.rank:
            continue
        if done.share_of(schedule) >= 1 or done.minutes >= saved_at + checkpoint_minutes:
            figures = {"recipes": task.recipes} | done.figures() | run.validation()
            task.save(out, figures)
            if done.share_of(schedule) < 1:
                run.save(checkpoint)
            report(figures)
            saved_at = done.minutes
        elif (seconds := 60 * (done.minutes - reported.minutes)) >= _SECONDS_A_REPORT:
            tokens = done.tokens - reported.tokens
            speed = {"loss": round(nats / tokens, 3), "tokens_a_second": round(tokens / seconds)}
            report({"percent": int(100 * done.share_of(schedule))} | done.figures() | speed)
            reported, nats = _Done(**asdict(done)), 0.0
    if not worker.rank:
        checkpoint.unlink(missing_ok=True)


class _Run:
    """One process's part in training. All of them hold the same weights after each step."""

    def __init__(self, task: Task, schedule: Schedule, worker: Worker) -> None:
        self._task, self._schedule, self._worker = task, schedule, worker
        self._model = task.model.to(worker.device).train()
        self._optimiser = Optimiser(self._model)
        self.done = _Done()
        settings = {"model": task.name, "recipes": task.recipes, "processes": worker.count}
        self._settings = json.dumps(settings | asdict(schedule))

    def steps(self) -> Iterator[float]:
        """Take steps until the schedule ends, and give the summed loss of each."""
        done, worker = self.done, self._worker
        batches = islice(self._task.batches(), done.steps * worker.count + worker.rank, None, worker.count)
        batch = next(batches)
        started, cpu_started = (
            time.monotonic() - 60 * done.minutes,
            time.process_time() - 60 * done.cpu_minutes,
        )
        while done.share_of(self._schedule) < 1:
            loss, tokens = self._step(batch)
            # Summed, so that every process has the same clock and ends at the same step.
            seconds, cpu_seconds = time.monotonic() - started, time.process_time() - cpu_started
            sums = torch.tensor([loss, tokens, seconds, cpu_seconds], device=worker.device)
            worker.add_up([sums])
            loss, all_tokens, seconds, cpu_seconds = sums.tolist()
            if not math.isfinite(loss):
                raise WriterError(
                    f"training diverged at step {done.steps + 1}; start again at a lower --rate"
                )
            done.steps, done.tokens = done.steps + 1, done.tokens + round(all_tokens)
            done.minutes, done.cpu_minutes = seconds / worker.count / 60, cpu_seconds / 60
            yield loss
            batch = next(batches)

    @torch.no_grad()
    def validation(self) -> dict[str, float]:
        self._model.eval()
        sums = [self._task.loss(batch) for batch in self._task.held_out()]
        self._model.train()
        nats, tokens = sum(nats for nats, _ in sums), sum(tokens for _, tokens in sums)
        return {"validation_perplexity": round(math.exp(nats / tokens), 3)} if tokens else {}

    def save(self, path: Path) -> None:
        tensors = {f"model.{name}": tensor for name, tensor in self._model.state_dict().items()}
        done = json.dumps(asdict(self.done))
        metadata = {"softchef_checkpoint": _FORMAT, "settings": self._settings, "done": done}
        write_tensors(path, tensors | self._optimiser.state(), metadata)

    def resume(self, path: Path) -> None:
        try:
            tensors, metadata = read_tensors(path)
            if metadata.get("softchef_checkpoint") != _FORMAT:
                raise ValueError(f"not a checkpoint of format {_FORMAT}")
            if metadata["settings"] != self._settings:
                raise ValueError(f"it is of another run, with {metadata['settings']}")
            self._model.load_state_dict({name: tensors[f"model.{name}"] for name in self._model.state_dict()})
            self._optimiser.restore(tensors)
            self.done = _Done(**json.loads(metadata["done"]))
        except READ_ERRORS as error:
            raise WriterError(
                f"{path}: cannot resume ({error}); repeat that run's command, choose another --out, "
                "or delete this file to start again"
            ) from error

    def _step(self, batch: Any) -> tuple[float, int]:
        schedule, worker, weights = self._schedule, self._worker, list(self._model.parameters())
        # Each step's noise has its own seed, so a checkpoint needs no generator's state.
        torch.manual_seed(hash((schedule.seed, self.done.steps, worker.rank)))
        with torch.autocast(worker.device.type, torch.bfloat16, enabled=worker.has_bfloat16):
            loss, tokens = self._task.loss(batch)
        gradients = torch.autograd.grad(
            loss / (self._task.batch_tokens * worker.count), weights, materialize_grads=True
        )
        for one, gradient in zip(weights, gradients, strict=True):
            one.grad = gradient.clone(memory_format=torch.contiguous_format)
        worker.add_up([one.grad for one in weights if one.grad is not None])
        nn.utils.clip_grad_norm_(weights, 1.0)
        self._optimiser.step(schedule.rate(self.done.share_of(schedule)))
        return loss.item(), tokens
