"""Learn a model's weights."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from psl.compiled import Compiled, places_of
from psl.errors import PslError, needing, suggest
from psl.language.rules import MAX_WEIGHT, MIN_WEIGHT, Rule
from psl.learning.descent import minimise_loss, perceptron
from psl.learning.losses import LOSSES
from psl.learning.task import Checkpoint, Metric, Task
from psl.native import Flags, Floats

_DEFAULT_STEPS = {"loss": 30, "perceptron": 50, "search": 80}
#: A weight of 0 has no logarithm, so it starts at this share of the largest.
_ZERO_START = 1e-3


@dataclass(frozen=True)
class Learned:
    """Prints as a `.psl` file.

    Attributes:
        before: The metric, or with none the loss, under the given weights.
        after: The same under the learned ones. Both are on the validation data if there is any.
    """

    rules: tuple[Rule, ...]
    before: float
    after: float

    @property
    def weights(self) -> list[float | None]:
        return [rule.weight for rule in self.rules]

    def __str__(self) -> str:
        return "".join(f"{rule}\n" for rule in self.rules)


def learn(
    compiled: Compiled,
    method: str = "loss",
    *,
    loss: str | None = None,
    metric: Metric | None = None,
    steps: int | None = None,
    fixed: Iterable[Rule | int] = (),
    validation: Compiled | None = None,
    seed: int = 0,
    grid: Sequence[float] | None = None,
    scheduler: Any = None,
    hidden: Flags | None = None,
) -> Learned:
    """The best weights that a learner comes across, the given ones included.

    Args:
        method: "loss" differentiates through the optimum, "perceptron" is the structured perceptron,
            and "search" tries weights.
        loss: "squared", "cross-entropy" or "ranking". The default is squared, or ranking for
            an area or a rank.
        metric: What "best" means: an `Evaluation`, or a function of a `Result` that is to be high.
            The default is the least loss.
        steps: Gradient steps, or trials of the search.
        fixed: Rules whose weights stay as they are.
        validation: The same rules over other data, on which the best is chosen.
        grid: The weights that the search may give a rule.
        scheduler: A Dask client or a scheduler's address, to run the search's trials on its workers.
        hidden: Flags the variables that must not be learned from, as true or as false.
    """
    _check_name("learner", method, _DEFAULT_STEPS)
    loss, steps = checked_settings(loss, metric, _DEFAULT_STEPS[method] if steps is None else steps)
    grid = [] if grid is None else list(grid)
    if not all(0 <= weight < math.inf for weight in grid):
        raise PslError("A grid lists weights that are 0 or more.")
    task = Task(compiled, LOSSES[loss], metric, hidden)
    if method != "search" or metric is None:
        task.require_truths()

    given = task.program.weights
    learnable = np.isfinite(given) & (task.program.term_counts() > 0)
    learnable[[at for rule in fixed for at in places_of(compiled.rules, rule)]] = False
    start = np.where(learnable & (given == 0), _ZERO_START * (given[learnable].max(initial=0) or 1), given)
    checkpoints = [Checkpoint(given, task.score(task.solve(given)))]
    if method == "search":
        with needing("The search"):
            from psl.learning.search import search

        tried = search(task, start, learnable, steps, seed % 2**32, grid, scheduler)
    else:
        tried = (perceptron if method == "perceptron" else minimise_loss)(task, start, learnable, steps)
    for step, checkpoint in enumerate(tried if learnable.any() else ()):
        if checkpoint.score > checkpoints[-1].score:
            checkpoints.append(checkpoint)
        best = task.signed(checkpoints[-1].score)
        compiled.grounding.settings.report(f"Learning: step {step} of {steps}, best score {best:.6g}")

    if validation is not None:
        checkpoints = _rescored(checkpoints, compiled, Task(validation, LOSSES[loss], metric), metric is None)
    elif len(checkpoints) > 1:
        # Among several optima, one that was reached from the last step's need not be inference's.
        weights = checkpoints[-1].weights
        checkpoints[1:] = [Checkpoint(weights, task.score(task.solve(weights)))]
    chosen = max(checkpoints, key=lambda each: each.score)
    rules = _reweighted(compiled.rules, chosen.weights)
    return Learned(rules, task.signed(checkpoints[0].score), task.signed(chosen.score))


def checked_settings(loss: str | None, metric: Metric | None, steps: int) -> tuple[str, int]:
    loss = loss or ("ranking" if getattr(metric, "evaluator", "") in ("auc", "rank") else "squared")
    _check_name("loss", loss, LOSSES)
    if not isinstance(steps, int | np.integer) or steps < 1:
        raise PslError("Learning needs 1 step or more.")
    return loss, steps


def _check_name(what: str, name: str, known: Iterable[str]) -> None:
    if name not in known:
        remedy = suggest(str(name), known, f"Choose from {', '.join(known)}.")
        raise PslError(f"Unknown {what} {name!r}.", remedy)


def tidy(weight: float) -> float:
    return weight and min(max(float(f"{weight:.6g}"), MIN_WEIGHT), MAX_WEIGHT)


def _reweighted(rules: tuple[Rule, ...], weights: Floats) -> tuple[Rule, ...]:
    return tuple(
        rule if weight == rule.weight or rule.hard else replace(rule, weight=tidy(weight))
        for rule, weight in zip(rules, weights.tolist(), strict=True)
    )


def _rescored(
    checkpoints: list[Checkpoint], compiled: Compiled, task: Task, by_loss: bool
) -> list[Checkpoint]:
    """Scored on other data, whose model may have rules of its own beside the learned ones."""
    if by_loss:
        task.require_truths()
    return [
        Checkpoint(
            each.weights, task.score(task.solve(task.weights_from(_reweighted(compiled.rules, each.weights))))
        )
        for each in checkpoints
    ]
