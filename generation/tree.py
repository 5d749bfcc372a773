"""The transformer's key-value cache for one prompt, as a tree of texts.

Texts that begin alike share their nodes, and one pass of the network reads any number of new tokens on any
number of branches. So a guess at the next words is checked at once, and a wrong one is only a dead branch.
"""

from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np
import torch
from torch import Tensor

from generation.model import HEAD, Transformer
from generation.prompt import START

#: The likeliest tokens that are kept after each node.
_CHOICES = 8
_FIRST_ROOM = 512
#: The contrast between two unlikely tokens is noise, so it counts only this many nats below the likeliest.
_PLAUSIBLE = 8

Memories = list[tuple[Tensor, Tensor]]


class Tree:
    """Node 0 is the start of every text. Use it in inference mode.

    Attributes:
        choices: For each node, the likeliest next tokens with their log-probabilities, best first.
    """

    def __init__(self, network: Transformer, memories: Memories) -> None:
        self._network, self._memories = network, memories
        self._cache = torch.empty(len(memories), 2, 1, network.sizes.width // HEAD, _FIRST_ROOM, HEAD)
        self._children: dict[tuple[int, int], int] = {}
        #: For each node, the nodes from the start to it.
        self._paths = [np.zeros(1, np.intp)]
        self.choices: list[dict[int, float]] = []
        self._read([START])

    def child(self, node: int, token: int) -> int | None:
        """None if the network has not read the token there."""
        return self._children.get((node, token))

    def grow(self, branches: Iterable[tuple[int, Sequence[int]]]) -> None:
        """Read each run of tokens after its node, all in one pass."""
        new = []
        for node, tokens in branches:
            for token in tokens:
                if (node, token) not in self._children:
                    self._children[node, token] = len(self._paths)
                    self._paths.append(np.append(self._paths[node], len(self._paths)))
                    new.append(token)
                node = self._children[node, token]
        if new:
            self._read(new)

    def _read(self, tokens: list[int]) -> None:
        first, size = len(self.choices), len(self._paths)
        while size > self._cache.shape[-2]:
            self._cache = torch.cat([self._cache, torch.empty_like(self._cache)], -2)
        bias = np.full((len(tokens), size), -np.inf, np.float32)
        for row, path in zip(bias, self._paths[first:], strict=True):
            row[path] = 0
        mask, places = torch.from_numpy(bias), torch.tensor([len(path) - 1 for path in self._paths[first:]])

        def extended(layer: Tensor, keys: Tensor, values: Tensor) -> tuple[Tensor, Tensor, Tensor]:
            all_keys, all_values = layer
            all_keys[:, :, first:], all_values[:, :, first:] = keys, values
            return all_keys, all_values, mask

        caches: list = [partial(extended, layer) for layer in self._cache[..., :size, :]]
        logits = self._network.decode(torch.tensor([tokens]), places, self._memories, caches)[0]
        best = logits.log_softmax(-1).topk(_CHOICES)
        self.choices += map(dict, map(zip, best.indices.tolist(), best.values.tolist()))


class ContrastingTree(Tree):
    """Favours the tokens that its prompt makes likelier than a plainer one does: classifier-free guidance."""

    def __init__(self, network: Transformer, memories: Memories, plain: Memories, strength: float) -> None:
        self._plain, self._strength = Tree(network, plain), strength
        super().__init__(network, memories)

    def grow(self, branches: Iterable[tuple[int, Sequence[int]]]) -> None:
        branches = list(branches)
        self._plain.grow(branches)
        super().grow(branches)

    def _read(self, tokens: list[int]) -> None:
        super()._read(tokens)
        for node in range(len(self.choices) - len(tokens), len(self.choices)):
            own, plain = self.choices[node], self._plain.choices[node]
            self.choices[node] = {
                token: score + self._strength * (score - plain.get(token, min(plain.values())))
                for token, score in own.items()
                if score > max(own.values()) - _PLAUSIBLE
            }
