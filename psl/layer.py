"""A model as a torch layer."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from numbers import Real
from typing import Any

import numpy as np
import torch

from psl.compiled import Compiled
from psl.errors import DataError, PslError
from psl.facts.batch import as_values
from psl.learning.batches import Batches, Solved
from psl.model import Model
from psl.native import Floats
from psl.predicate import Predicate

Named = Predicate | str

#: Tolerances for tensors of doubles, and for all that hold less.
_FINE, _COARSE = 1e-10, 1e-5


class Layer(torch.nn.Module):
    """Values for some predicates' observations go in, and the inferred values of others come out.

    The model is grounded once. A tensor has one value for each atom that its predicate lists, in the
    order listed (see `atoms`), and may have batch dimensions before that. Integer predicates are relaxed.

    Args:
        output: One predicate, or a list of them for a tuple of tensors.
        regulariser: A target with no squared prior gets one, of this share of the lightest weight.
            That makes the optimum unique.
        tolerance: As for a solve. By default it follows the precision of the inputs.

    Attributes:
        log_weights: A parameter for each soft rule, used where a call is given no weights.
    """

    log_weights: torch.nn.Parameter
    compiled: Compiled
    _batches: Batches
    _tolerance: float | None
    _inputs: list[Any]
    _outputs: list[Any]
    _is_single: bool
    _pinned: Any
    _soft: Any

    def __init__(
        self,
        model: Model,
        inputs: Named | Sequence[Named],
        output: Named | Sequence[Named] = (),
        *,
        regulariser: float = 1e-3,
        tolerance: float | None = None,
    ) -> None:
        super().__init__()
        if not isinstance(regulariser, Real) or not 0 <= regulariser < np.inf:
            raise PslError(f"The regulariser {regulariser!r} is not a number of 0 or more.", "Try 0.001.")
        inputs = [inputs] if isinstance(inputs, Named) else list(inputs)
        self.compiled, self._tolerance = model.compile(pinned=inputs), tolerance
        database = self.compiled.grounding.database
        for schema in map(database.schema, inputs):
            if schema.open or schema.function:
                problem = f"{schema.name} cannot be an input, as it is open or a function."
                raise DataError(problem, "Feed a closed predicate, and tie it to this one with a rule.")
        self._inputs, self._is_single = list(map(self._variables, inputs)), isinstance(output, Named)
        self._outputs = list(map(self._targets, [output] if isinstance(output, Named) else output))
        self._pinned = np.concatenate([np.empty(0, np.int32), *self._inputs])

        is_input = np.zeros(database.variable_count, bool)
        is_input[self._pinned] = True
        self._batches = Batches(self.compiled, is_input, regulariser)
        self._soft = np.flatnonzero(np.isfinite(self.compiled.grounding.program.weights))
        self.log_weights = torch.nn.Parameter(torch.tensor(self._batches.weights[self._soft]).log())

    def atoms(self, predicate: Named) -> list[tuple[Any, ...]]:
        """The arguments of an input's atoms, or of a predicate's targets, in the tensor's order."""
        database = self.compiled.grounding.database
        key = database.schema(predicate).key
        table = database.tables[key]
        return list(zip(*database.decode(key, table.arguments[table.variables >= 0]), strict=True))

    def forward(self, *observations: torch.Tensor, weights: torch.Tensor | None = None) -> Any:
        """The outputs at the optimum. `weights` has one for each soft rule."""
        values = self._solved(self._batches.optima, observations, {}, weights)
        outputs = tuple(values[..., variables] for variables in self._outputs)
        return outputs[0] if self._is_single else outputs

    def energy(
        self,
        *observations: torch.Tensor,
        labels: Mapping[Named, torch.Tensor] | None = None,
        weights: torch.Tensor | None = None,
    ) -> torch.Tensor:
        """Each example's least energy, with the targets of some predicates held at their labels.

        The other targets, and those whose label is NaN, are solved for. This is NeuPSL's energy loss. It has
        a gradient wherever the inputs and the labels break a rule, even if no output would move.
        """
        return self._solved(self._batches.energies, observations, labels or {}, weights)[..., 0]

    def _solved(
        self,
        solve: Callable[[Floats, Floats, float], Solved],
        observations: Sequence[torch.Tensor],
        labels: Mapping[Named, torch.Tensor],
        weights: torch.Tensor | None,
    ) -> torch.Tensor:
        weights = self.log_weights.exp() if weights is None else weights
        all_weights = self._batches.weights.copy()
        if weights.shape != self._soft.shape or not bool((weights.isfinite() & (weights >= 0)).all()):
            raise DataError(
                f"The layer needs {len(self._soft)} weights of 0 or more, one for each soft rule."
            )
        all_weights[self._soft] = _array(weights)

        tensors, places = [*observations, *labels.values()], [*self._inputs, *map(self._targets, labels)]
        sizes, shapes = list(map(len, places)), [tuple(each.shape) for each in tensors]
        if [shape[-1:] for shape in shapes] != [(size,) for size in sizes]:
            raise DataError(f"The layer takes tensors whose last sizes are {sizes}, not the shapes {shapes}.")
        try:
            batch = np.broadcast_shapes(*(shape[:-1] for shape in shapes))
        except ValueError:
            raise DataError(f"The shapes {shapes} differ in their batch dimensions.") from None
        pins: Any = np.full((*batch, self.compiled.grounding.database.variable_count), np.nan)
        for variables, tensor in zip(places, tensors, strict=True):
            pins[..., variables] = as_values(_array(tensor))
        if (pins < 0).any() or (pins > 1).any() or np.isnan(pins[..., self._pinned]).any():
            raise DataError(
                "An input or a label of the layer is outside [0, 1].", "Pass it through a sigmoid."
            )

        given = torch.cat([each.expand(*batch, -1) for each in observations] or [weights[:0]], dim=-1)
        given = given if given.is_floating_point() else given.to(weights.dtype)
        tolerance = self._tolerance or (_FINE if given.dtype == torch.float64 else _COARSE)
        rows, backward = solve(pins.reshape(-1, pins.shape[-1]), all_weights, tolerance)
        return _Known.apply(
            given, weights, rows.reshape(*batch, rows.shape[1]), partial(self._gradients, backward)
        )

    def _gradients(self, backward: Callable[..., Any], by_result: Floats) -> tuple[Floats, Floats]:
        by_pin, by_weight = backward(by_result.reshape(-1, by_result.shape[-1]))
        return by_pin[:, self._pinned].reshape(*by_result.shape[:-1], len(self._pinned)), by_weight[
            self._soft
        ]

    def _variables(self, predicate: Named) -> Any:
        database = self.compiled.grounding.database
        variables = database.tables[database.schema(predicate).key].variables
        return variables[variables >= 0]

    def _targets(self, predicate: Named) -> Any:
        schema, variables = self.compiled.grounding.database.schema(predicate), self._variables(predicate)
        if not (schema.open and len(variables)):
            raise DataError(f"{schema.name} has no targets, so it is no output and takes no labels.")
        return variables


class _Known(torch.autograd.Function):
    """Puts a result that has been worked out, and its gradients, into torch's graph."""

    @staticmethod
    def forward(
        context: Any, given: torch.Tensor, weights: torch.Tensor, result: Floats, gradients: Any
    ) -> Any:
        context.gradients, context.like = gradients, (given.new_empty(0), weights.new_empty(0))
        return given.new_tensor(result)

    @staticmethod
    @torch.autograd.function.once_differentiable
    def backward(context: Any, by_result: torch.Tensor) -> tuple[Any, ...]:
        (given, weights), (by_given, by_weight) = context.like, context.gradients(_array(by_result))
        return given.new_tensor(by_given), weights.new_tensor(by_weight), None, None


def _array(tensor: torch.Tensor) -> Floats:
    return tensor.detach().cpu().double().numpy()
