"""A model as a torch layer. This is the only module of `psl` that imports torch."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import torch

from psl.errors import DataError, NotSolvedError
from psl.learning.sensitivity import EXACT, Linearised
from psl.model import Model, Predicate
from psl.native import Floats
from psl.solving.solve import OPTIMAL, Options

Named = Predicate | str


class Layer(torch.nn.Module):
    """Values for some predicates' observations go in, and the inferred values of one predicate come out.

    The model is grounded once. An input has one value for each atom that its predicate lists, in the
    order listed (see `atoms`), and may have batch dimensions before that.

    Attributes:
        log_weights: A parameter for each soft rule, used where `forward` is given no weights.
    """

    def __init__(
        self, model: Model, inputs: Named | Sequence[Named], output: Named, *, tolerance: float = 1e-10
    ) -> None:
        super().__init__()
        self._inputs = [inputs] if isinstance(inputs, Named) else list(inputs)
        self._compiled, self._options = model.compile(pinned=self._inputs), Options(tolerance=tolerance)
        database, self._program = self._compiled.grounding.database, self._compiled.grounding.program
        for name in self._inputs:
            if database.schema(name).open or database.schema(name).function:
                problem = f"{database.schema(name).name} cannot be an input, as it is open or a function."
                raise DataError(problem, "Feed a closed predicate, and tie it to this one with a rule.")
        self._pinned, self._outputs = (
            [self._variables(name) for name in self._inputs],
            self._variables(output),
        )
        if not len(self._outputs):
            raise DataError(f"{database.schema(output).name} has no targets, so it cannot be the output.")
        self._all_pinned = np.concatenate([np.empty(0, np.int32), *self._pinned])

        is_target = np.ones(self._program.variable_count, bool)
        is_target[self._all_pinned] = False
        self._chosen = self._program.terms_with(is_target)
        self._terms = self._program.matrix(self._chosen)
        self._soft = np.isfinite(self._program.weights)
        self.log_weights = torch.nn.Parameter(torch.tensor(self._program.weights[self._soft]).log())

    def atoms(self, predicate: Named) -> list[tuple[Any, ...]]:
        """The arguments of the atoms of an input or the output, in the tensor's order."""
        database = self._compiled.grounding.database
        key = database.schema(predicate).key
        table = database.tables[key]
        return list(zip(*database.decode(key, table.arguments[table.variables >= 0]), strict=True))

    def forward(self, *observations: torch.Tensor, weights: torch.Tensor | None = None) -> torch.Tensor:
        """`weights` has one for each soft rule."""
        weights = self.log_weights.exp() if weights is None else weights
        if weights.shape != self.log_weights.shape or not bool((weights.isfinite() & (weights >= 0)).all()):
            raise DataError(
                f"The layer needs {len(self.log_weights)} weights of 0 or more, one for each soft rule."
            )
        sizes = [len(variables) for variables in self._pinned]
        if [each.shape[-1] if each.dim() else None for each in observations] != sizes:
            shapes = [tuple(each.shape) for each in observations]
            raise DataError(f"The layer takes tensors whose last sizes are {sizes}, not the shapes {shapes}.")
        batch = torch.broadcast_shapes(*(each.shape[:-1] for each in observations))
        pinned = torch.cat([each.expand(*batch, -1) for each in observations] or [weights[:0]], dim=-1)
        if not bool(((pinned >= 0) & (pinned <= 1)).all()):
            raise DataError("An input of the layer is outside [0, 1].", "Pass it through a sigmoid.")
        pinned = pinned if pinned.is_floating_point() else pinned.to(weights.dtype)
        rows = pinned.reshape(batch.numel(), sum(sizes))
        return torch.stack([_Optimum.apply(self, row, weights) for row in rows]).reshape(*batch, -1)

    def _variables(self, predicate: Named) -> Any:
        database = self._compiled.grounding.database
        variables = database.tables[database.schema(predicate).key].variables
        return variables[variables >= 0]

    def _solve(self, pinned: Floats, soft_weights: Floats) -> tuple[Floats, Linearised]:
        pins, weights = np.full(self._program.variable_count, np.nan), self._program.weights.copy()
        pins[self._all_pinned], weights[self._soft] = pinned, soft_weights
        program = replace(self._program, weights=weights)
        solution = self._compiled.solution(program, self._options, None, self._chosen, pins)
        if solution.status != OPTIMAL:
            raise NotSolvedError(
                "The layer's solve stopped short of the optimum.", "Give it a larger tolerance."
            )
        values = Linearised(program, self._terms, solution.values, pins, EXACT).polished()
        return values, Linearised(program, self._terms, values, pins, EXACT)


class _Optimum(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, layer: Layer, pinned: torch.Tensor, weights: torch.Tensor) -> torch.Tensor:
        values, context.linearised = layer._solve(_array(pinned), _array(weights))
        context.layer, context.like = layer, (pinned.new_empty(0), weights.new_empty(0))
        return pinned.new_tensor(values[layer._outputs])

    @staticmethod
    @torch.autograd.function.once_differentiable
    def backward(context: Any, by_output: torch.Tensor) -> tuple[None, torch.Tensor, torch.Tensor]:
        layer, (pinned, weights) = context.layer, context.like
        by_value = np.zeros(layer._program.variable_count)
        by_value[layer._outputs] = _array(by_output)
        by_weight, by_pin = context.linearised.gradients(by_value)
        return None, pinned.new_tensor(by_pin[layer._all_pinned]), weights.new_tensor(by_weight[layer._soft])


def _array(tensor: torch.Tensor) -> Floats:
    return tensor.detach().cpu().double().numpy()
