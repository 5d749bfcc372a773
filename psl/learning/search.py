"""Search for the weights that score best on any metric, with Optuna's Parzen estimator."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from functools import partial
from typing import Any

import numpy as np
import optuna

from psl.learning.task import Checkpoint, Task
from psl.native import Flags, Floats
from psl.workers import on_cluster

#: Trials are asked for in batches of this size wherever they run, so a cluster changes no result.
_BATCH = 4
_REACH = 20.0


def search(
    task: Task,
    start: Floats,
    learnable: Flags,
    trials: int,
    seed: int,
    grid: Sequence[float],
    scheduler: Any,
) -> Iterator[Checkpoint]:
    """Each weight comes from `grid`, or else from within a factor of 20 of where it starts."""
    base = task.solve(start)
    first = task.score(base)
    yield Checkpoint(start, first)

    def score(weights: Floats) -> float:
        return task.score(task.solve(weights, base))

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=seed))
    ranges = optuna.distributions
    space: dict[str, Any] = {
        str(rule): ranges.IntDistribution(0, len(grid) - 1)
        if grid
        else ranges.FloatDistribution(start[rule] / _REACH, start[rule] * _REACH, log=True)
        for rule in np.flatnonzero(learnable)
    }
    if not grid:
        given = dict(zip(space, start[learnable].tolist(), strict=True))
        study.add_trial(optuna.trial.create_trial(params=given, distributions=space, value=first))

    def weights_of(trial: Any) -> Floats:
        weights, chosen = start.copy(), [trial.params[name] for name in space]
        weights[learnable] = np.sort(grid)[chosen] if grid else chosen
        return weights

    with nullcontext(partial(map, score)) if scheduler is None else on_cluster(scheduler, score) as run:
        for done in range(0, trials, _BATCH):
            batch = [study.ask(space) for _ in range(min(_BATCH, trials - done))]
            candidates = [weights_of(trial) for trial in batch]
            for trial, weights, outcome in zip(batch, candidates, run(candidates), strict=True):
                study.tell(trial, outcome)
                yield Checkpoint(weights, outcome)
