"""An encoder-decoder transformer. Shapes: B prompts, S tokens of a prompt, T of a text, D width, H heads."""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from generation.prompt import LONGEST_PROMPT, PAD

HEAD = 64
#: Takes the keys and values of new tokens. It gives all that they may attend to, with a mask.
Cache = Callable[[Tensor, Tensor], tuple[Tensor, Tensor, Tensor]]


@dataclass(frozen=True)
class Sizes:
    """The model's dimensions, and its noise in training."""

    tokens: int = 8192
    width: int = 384
    layers: int = 6
    dropout: float = 0.18


class EncoderLayer(nn.Module):
    """Self-attention with rotary positions and normalised queries and keys, then a feed-forward network."""

    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        width, self.dropout = sizes.width, sizes.dropout
        self.own_in, self.own_out = _linear(width, 3 * width), _linear(width, width, is_zero=True)
        self.own_sharpness = nn.Parameter(torch.full((width // HEAD, 1, 1), 1.5))
        self.up, self.down = _linear(width, 4 * width), _linear(4 * width, width, is_zero=True)

    def forward(self, x: Tensor, turns: Tensor, mask: Tensor | None) -> Tensor:
        return self._feed(self._add(x, self.own_out(_attend(*self._own(x, turns), mask))))

    def _own(self, x: Tensor, turns: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        heads, count = _heads(self.own_in(_norm(x))), len(self.own_sharpness)
        both = _norm(heads[:, : 2 * count])
        queries, keys = torch.addcmul(both * turns[0], both.roll(HEAD // 2, -1), turns[1]).chunk(2, 1)
        return queries * self.own_sharpness, keys, heads[:, 2 * count :]

    def _feed(self, x: Tensor) -> Tensor:
        return self._add(x, self.down(F.gelu(self.up(_norm(x)))))

    def _add(self, x: Tensor, change: Tensor) -> Tensor:
        return x + (F.dropout(change, self.dropout) if self.training else change)


class DecoderLayer(EncoderLayer):
    """The same, with attention on the prompt between the two."""

    def __init__(self, sizes: Sizes) -> None:
        super().__init__(sizes)
        width = sizes.width
        self.cross_query, self.cross_memory = _linear(width, width), _linear(width, 2 * width)
        self.cross_out = _linear(width, width, is_zero=True)
        self.cross_sharpness = nn.Parameter(torch.full((width // HEAD, 1, 1), 1.5))

    def memory(self, encoded: Tensor) -> tuple[Tensor, Tensor]:
        """The prompt's keys and values, each B, H, S, HEAD."""
        keys, values = _heads(self.cross_memory(encoded)).chunk(2, 1)
        return _norm(keys).contiguous(), values.contiguous()

    def forward(  # type: ignore[override]
        self, x: Tensor, turns: Tensor, memory: tuple[Tensor, ...], cache: Cache | None = None
    ) -> Tensor:
        queries, *own = self._own(x, turns)
        seen = _attend(queries, *cache(*own)) if cache else _attend(queries, *own, is_causal=True)
        x = self._add(x, self.own_out(seen))
        queries = _norm(_heads(self.cross_query(_norm(x)))) * self.cross_sharpness
        return self._feed(self._add(x, self.cross_out(_attend(queries, *memory))))


class Transformer(nn.Module):
    """One table of embeddings serves the prompt, the text and the output."""

    turns: Tensor  # 2, positions, HEAD: the cosines and the signed sines

    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.sizes = sizes
        self.embedding = nn.Embedding.from_pretrained(0.05 * torch.randn(sizes.tokens, sizes.width), False)
        self.encoder = nn.ModuleList(EncoderLayer(sizes) for _ in range(sizes.layers))
        self.decoder = nn.ModuleList(DecoderLayer(sizes) for _ in range(sizes.layers))
        self.gain = nn.Parameter(torch.zeros(sizes.width))
        self._output: Callable[[Tensor], Tensor] | None = None
        angles = torch.arange(LONGEST_PROMPT)[:, None] * 10_000 ** -torch.linspace(0, 1, HEAD // 2)
        turns = [angles.cos().repeat(1, 2), torch.cat([-angles.sin(), angles.sin()], 1)]
        self.register_buffer("turns", torch.stack(turns), persistent=False)

    def encode(self, prompt: Tensor, mask: Tensor | None = None) -> list[tuple[Tensor, Tensor]]:
        """What each layer of the decoder attends to, for B, S tokens."""
        x = self._embed(prompt)
        for layer in self.encoder:
            x = layer(x, self.turns[:, : prompt.shape[1]], mask)
        x = _norm(x)
        return [layer.memory(x) for layer in self.decoder]  # type: ignore[operator]

    def decode(
        self, text: Tensor, places: Tensor, memories: list, caches: list[Cache] | None = None
    ) -> Tensor:
        """B, T, tokens: the logits after each token. Without caches, a token sees those before it."""
        x, turns = self._embed(text), self.turns[:, places]
        for at, layer in enumerate(self.decoder):
            x = layer(x, turns, memories[at], caches and caches[at])
        x = _norm(x) * (0.3 + self.gain)
        return (self._output(x) if self._output else F.linear(x, self.embedding.weight)).float()

    def forward(self, prompt: Tensor, text: Tensor) -> Tensor:
        """B, T - 1: each token's negative log-likelihood; 0 for padding. A text begins with START."""
        mask = (prompt != PAD)[:, None, None]
        memories = [(*memory, mask) for memory in self.encode(prompt, mask)]
        logits = self.decode(text[:, :-1], torch.arange(text.shape[1] - 1, device=text.device), memories)
        losses = F.cross_entropy(logits.flatten(0, 1), text[:, 1:].flatten(), None, None, PAD, None, "none")
        return losses.view(len(text), -1)

    def for_writing(self) -> "Transformer":
        """Multiply in 8 bits from now on, if the CPU can. Others emulate it, far slower than floats."""
        if torch.cpu._is_vnni_supported():
            self._output = _Quantised(self.embedding.weight)
            for layer in (*self.encoder, *self.decoder):
                for name, linear in list(layer.named_children()):
                    delattr(layer, name)
                    setattr(layer, name, _Quantised(linear.weight))
        return self.eval()

    def _embed(self, tokens: Tensor) -> Tensor:
        return F.dropout(_norm(self.embedding(tokens)), self.sizes.dropout, self.training)


def quantise(rows: Tensor) -> tuple[Tensor, Tensor]:
    """A matrix as 8-bit integers, and a scale for each of its rows."""
    scales = rows.abs().amax(1, keepdim=True).clamp_(min=1e-12).div_(127)
    return rows.div(scales).round_().to(torch.int8), scales


class _Quantised:
    """A linear layer in 8 bits. Each token has its own scale, so its result does not depend on its batch."""

    def __init__(self, weights: Tensor) -> None:
        self._weights, self._scales = (part.T for part in quantise(weights.detach()))

    def __call__(self, x: Tensor) -> Tensor:
        rows, scales = quantise(x.flatten(0, 1))
        product = torch._int_mm(rows, self._weights).float().mul_(scales).mul_(self._scales)
        return product.view(*x.shape[:2], -1)


def _linear(inputs: int, outputs: int, *, is_zero: bool = False) -> nn.Linear:
    layer = nn.Linear(inputs, outputs, bias=False)
    if is_zero:
        nn.init.zeros_(layer.weight)
    return layer


def _norm(x: Tensor) -> Tensor:
    return torch.rms_norm(x, x.shape[-1:], eps=1e-6)


def _heads(x: Tensor) -> Tensor:
    return x.view(*x.shape[:2], -1, HEAD).transpose(1, 2)


def _attend(
    queries: Tensor, keys: Tensor, values: Tensor, mask: Tensor | None = None, *, is_causal: bool = False
) -> Tensor:
    seen = F.scaled_dot_product_attention(queries, keys, values, mask, is_causal=is_causal)
    return seen.transpose(1, 2).flatten(2)
