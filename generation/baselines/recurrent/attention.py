"""Scaled dot-product attention that also weighs counted facts. Shapes as in `model`."""

from typing import NamedTuple

import torch
from torch import Tensor

_IMPOSSIBLE = -1e9
#: So that a hard rule, such as never repeating the last food, is within a few updates' reach.
_FACT_SCALE = 3


class Attended(NamedTuple):
    """M items, with all that no query changes worked out once."""

    items: Tensor  # B, M, E
    keys: Tensor  # B, E, M
    bias: Tensor  # B, 1, M

    @classmethod
    def of(cls, items: Tensor, is_real: Tensor) -> "Attended":
        """Padding gets no attention."""
        return cls(items, items.mT * items.shape[-1] ** -0.5, (~is_real * _IMPOSSIBLE).unsqueeze(1))

    def attention(self, query: Tensor, facts: Tensor | None = None) -> Tensor:
        """B, T, M. What the query has beyond an item's width weighs the B, T, F, M facts."""
        if facts is None:
            return torch.baddbmm(self.bias, query, self.keys).float().softmax(-1)
        query, weights = query.split([self.items.shape[-1], facts.shape[-2]], -1)
        bias = self.bias.add((facts * weights.unsqueeze(-1)).sum(-2), alpha=_FACT_SCALE)
        return torch.baddbmm(bias, query, self.keys).float().softmax(-1)
