"""The two learners that follow a gradient. Both move log weights, so that weights stay positive."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from psl.learning.task import Checkpoint, Task
from psl.native import Flags, Floats
from psl.solving.program import Program
from psl.solving.program_kernels import HARD, SQUARED

#: A weight moves by this factor at most, which keeps the program well conditioned.
_REACH = np.log(300)
_LOSS_STEP = 0.35
_PERCEPTRON_STEP = 2.0
#: The smoothing of linear programs, as a share of the typical weight.
_SMOOTHING = 0.5


def perceptron(task: Task, start: Floats, learnable: Flags, steps: int) -> Iterator[Checkpoint]:
    """Lower the weight of a rule that the truths break more than the optimum does, and raise the others.

    Latent targets take the values of least energy that go with the truths.
    """
    program = task.program
    pins = np.full(program.variable_count, np.nan)
    pins[task.variables] = task.truths
    with_latent = program.terms_with(np.isnan(pins))
    shift, inferred, completed = np.zeros(np.count_nonzero(learnable)), None, None
    for step in range(steps + 1):
        weights = _shifted(start, learnable, shift)
        inferred = task.solve(weights, inferred)
        yield Checkpoint(weights, task.score(inferred))
        if step == steps:
            return
        completed = task.solve(weights, completed, pins=pins, chosen=with_latent)
        by_truth, by_optimum = (
            program.dissatisfactions(each.values)[learnable] for each in (completed, inferred)
        )
        # Relative, so that a rule with many groundings takes no longer steps than one with few.
        shift -= (
            _PERCEPTRON_STEP / np.sqrt(step + 1) * (by_truth - by_optimum) / (by_truth + by_optimum + 1e-9)
        )
        shift = _centred(shift, learnable, start)


def minimise_loss(task: Task, start: Floats, learnable: Flags, steps: int) -> Iterator[Checkpoint]:
    """Adam on the loss's gradient through the optimum."""
    from psl.learning.sensitivity import ROUGH, Linearised

    program = _smoothed(task.program, float(np.exp(np.log(start[learnable]).mean())))
    terms, extra = program.matrix(), program.weights[len(start) :]
    shift, mean, square = np.zeros((3, np.count_nonzero(learnable)))
    solution = plain = None
    for step in range(1, steps + 2):
        weights = _shifted(start, learnable, shift)
        program = replace(program, weights=np.append(weights, extra))
        solution = task.solve(program.weights, solution, program)
        plain = task.solve(weights, plain) if len(extra) or task.compiled.integers is not None else solution
        yield Checkpoint(weights, task.score(plain))
        if step > steps:
            return

        by_weight = (
            Linearised(program, terms, solution.values, None, ROUGH).gradients(task.loss(solution)[1]).weights
        )
        gradient = by_weight[: len(start)][learnable] * weights[learnable]
        mean += 0.3 * (gradient - mean)
        square += 0.1 * (gradient**2 - square)
        sizes = np.sqrt(square / (1 - 0.9**step))
        # Adam alone would move a rule that hardly matters as far as any other, and so fit noise.
        move = mean / (1 - 0.7**step) / (sizes + 0.3 * sizes.mean() + 1e-30)
        shift = np.clip(shift - _LOSS_STEP * (1 - step / (steps + 2)) * move, -_REACH, _REACH)


def _shifted(start: Floats, learnable: Flags, shift: Floats) -> Floats:
    weights = start.copy()
    weights[learnable] *= np.exp(shift)
    return weights


def _centred(shift: Floats, learnable: Flags, start: Floats) -> Floats:
    """Scaling all weights changes nothing, so do not drift that way. A fixed weight sets the scale itself."""
    has_fixed = (np.isfinite(start) & (start > 0) & ~learnable).any()
    return np.clip(shift if has_fixed else shift - shift.mean(), -_REACH, _REACH)


def _smoothed(program: Program, typical_weight: float) -> Program:
    """With a pull towards ½ on each variable that is only in linear hinges.

    Such a variable jumps as weights change, and so has no gradient without it.
    """
    linear, squared = program.kinds & (SQUARED | HARD) == 0, program.kinds & SQUARED > 0
    flat = np.setdiff1d(program.variables_of(linear), program.variables_of(squared))
    return program.with_pulls(flat, 0.5, _SMOOTHING * typical_weight) if len(flat) else program
