"""Muon (Jordan et al., 2024) in single precision: torch's own uses bfloat16, which many CPUs only emulate."""

from collections import defaultdict
from collections.abc import Mapping

import torch
from torch import Tensor, nn

_MOMENTUM = 0.95
_DECAY = 0.1
_NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)


class Optimiser:
    """Orthogonalised momentum for the hidden layers' matrices, and AdamW for the rest."""

    def __init__(self, model: nn.Module) -> None:
        tables = {id(module.weight) for module in model.modules() if isinstance(module, nn.Embedding)}
        matrices: list[Tensor] = []
        others: list[Tensor] = []
        for weights in model.parameters():
            is_hidden = weights.dim() == 2 and min(weights.shape) >= 32 and id(weights) not in tables
            (matrices if is_hidden else others).append(weights)
        self._matrices = matrices
        self._velocities = [torch.zeros_like(weights) for weights in matrices]
        self._adam = torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.01, fused=True)

    def state(self) -> dict[str, Tensor]:
        """All that it has learned of the gradients."""
        adam = self._adam.state_dict()["state"]
        return {f"velocity.{at}": velocity for at, velocity in enumerate(self._velocities)} | {
            f"adam.{at}.{name}": tensor for at, moments in adam.items() for name, tensor in moments.items()
        }

    def restore(self, state: Mapping[str, Tensor]) -> None:
        """Go on from what `state` gave."""
        adam: dict[int, dict[str, Tensor]] = defaultdict(dict)
        for key, tensor in state.items():
            match key.split("."):
                case "velocity", at:
                    self._velocities[int(at)].copy_(tensor)
                case "adam", at, name:
                    adam[int(at)][name] = tensor
        self._adam.load_state_dict(self._adam.state_dict() | {"state": adam})

    @torch.no_grad()
    def step(self, rate: float) -> None:
        """Apply the gradients at this learning rate."""
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        for weights, velocity in zip(self._matrices, self._velocities, strict=True):
            assert weights.grad is not None
            velocity.lerp_(weights.grad, 1 - _MOMENTUM)
            update = _orthogonalised(weights.grad.lerp(velocity, _MOMENTUM))
            # Scaled to the size of an AdamW update, so that one rate serves both.
            weights.mul_(1 - rate * _DECAY).sub_(update, alpha=rate * 0.2 * max(weights.shape) ** 0.5)


def _orthogonalised(matrix: Tensor) -> Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonalised(matrix.T).T
    first, second, third = _NEWTON_SCHULZ
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = torch.addmm(
            matrix, torch.addmm(gram, gram, gram, beta=second, alpha=third), matrix, beta=first
        )
    return matrix
