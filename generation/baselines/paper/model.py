"""Enc-Dec and its three personalised forms, in one network. docs/generation-paper.md lists the departures.

Shapes: B recipes, N foods, K priors, T pieces, E embedding size, H hidden size, C an encoder's output size.
"""

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from caselib.nutrition import CALORIE_LEVELS
from generation.baselines.paper.batches import Inputs
from generation.baselines.paper.lexicon import PAD, START, Lexicon
from generation.baselines.paper.techniques import TECHNIQUES
from generation.baselines.paper.variants import Variant

_IMPOSSIBLE = -1e9


@dataclass(frozen=True)
class Sizes:
    """The dimensions. The first three are cut down for a CPU; the others are the paper's."""

    pieces: int = 2000
    embedding: int = 128
    encoder: int = 64
    hidden: int = 256
    food: int = 10
    prior: int = 50
    calories: int = 5


PAPER_SIZES = Sizes(pieces=15_000, embedding=300, encoder=256)


class Encoded(NamedTuple):
    """What the decoder attends to."""

    foods: Tensor  # B, N, C
    is_food: Tensor  # B, N
    priors: Tensor  # B, K, any
    is_prior: Tensor  # B, K
    preferences: Tensor  # B, K


class PriorAttention(nn.Module):
    """The user's context, sum over priors of (attention + rho) * prior, as a term of the fusion layer."""

    def __init__(self, count: int | None, width: int, hidden: int) -> None:
        super().__init__()
        self.table = None if count is None else nn.Embedding(count + 1, width)
        self.query = nn.Linear(hidden, width)
        self.fusion = nn.Linear(width, hidden, bias=False)
        # So that a model that starts from Enc-Dec starts as Enc-Dec.
        nn.init.zeros_(self.fusion.weight)
        if self.table is not None:
            nn.init.normal_(self.table.weight, std=0.1)

    def forward(self, states: Tensor, encoded: Encoded) -> Tensor:
        attention = _attention(self.query(states), encoded.priors, encoded.is_prior)
        return self.fusion((attention + encoded.preferences[:, None]) @ encoded.priors)


class PaperModel(nn.Module):
    """P(piece) = softmax(W_P ReLU(W_f [last piece; decoder's output; foods' context; user's context]))."""

    def __init__(self, variant: Variant, sizes: Sizes, lexicon: Lexicon) -> None:
        super().__init__()
        width, hidden, context = sizes.embedding, sizes.hidden, 2 * sizes.encoder
        self.pieces = nn.Embedding(lexicon.pieces, width)
        self.foods = nn.Embedding(len(lexicon.foods) + 1, sizes.food)
        self.calories = nn.Sequential(
            nn.Embedding(len(CALORIE_LEVELS), sizes.calories), nn.Linear(sizes.calories, context)
        )
        self.name_encoder = nn.GRU(width, sizes.encoder, 2, batch_first=True, bidirectional=True)
        self.food_encoder = nn.GRU(width + sizes.food, sizes.encoder, 2, batch_first=True, bidirectional=True)
        self.food_shortcut = nn.Linear(width + sizes.food, context, bias=False)
        self.first_state = nn.Linear(3 * context, 2 * hidden)
        self.lower = nn.GRU(width, hidden, batch_first=True)
        self.upper = nn.GRU(hidden + context, hidden, batch_first=True)
        self.lower_query, self.upper_query = nn.Linear(hidden, context), nn.Linear(hidden, context)
        self.fusion = nn.Linear(width + hidden + context, hidden)
        self.output = nn.Sequential(nn.Linear(hidden, width), nn.LayerNorm(width))
        self.piece_bias = nn.Parameter(torch.zeros(lexicon.pieces))
        for table in (self.pieces, self.foods):
            nn.init.normal_(table.weight, std=0.1)
        counts = {"techniques": len(TECHNIQUES), "recipes": len(lexicon.recipes)}
        self.user = None
        if variant.prior:
            count = counts.get(variant.prior)
            self.user = PriorAttention(count, width if count is None else sizes.prior, hidden)

    def encode(self, inputs: Inputs) -> tuple[Encoded, Tensor]:
        """What to attend to, and the decoder's first state: 2, B, H."""
        foods = torch.cat([_mean(self.pieces, inputs.food_pieces), self.foods(inputs.foods)], -1)
        is_food = inputs.food_pieces[..., 0] != PAD
        in_list, whole_list = _run_encoder(self.food_encoder, foods, is_food)
        _, name = _run_encoder(self.name_encoder, _normed(self.pieces(inputs.name)), inputs.name != PAD)
        state = self.first_state(torch.cat([name, whole_list, self.calories(inputs.calories)], -1))
        priors = _mean(self.user.table if self.user and self.user.table else self.pieces, inputs.priors)
        is_prior = inputs.priors[..., 0] != PAD
        encoded = Encoded(in_list + self.food_shortcut(foods), is_food, priors, is_prior, inputs.preferences)
        return encoded, state.unflatten(-1, (2, -1)).transpose(0, 1).contiguous()

    def decode(self, encoded: Encoded, read: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
        """After each of B, T pieces, the next one's logits; and the last state.

        The foods' context enters between the two layers, so that each runs over all T pieces in one call.
        """
        foods, is_food, pieces = encoded.foods, encoded.is_food, _normed(self.pieces(read))
        lower, lower_state = self.lower(pieces, state[:1])
        context = _attention(self.lower_query(lower), foods, is_food) @ foods
        upper, upper_state = self.upper(torch.cat([lower, context], -1), state[1:])
        states = lower + upper
        context = _attention(self.upper_query(states), foods, is_food) @ foods
        fused = self.fusion(torch.cat([pieces, states, context], -1))
        if self.user:
            fused = fused + self.user(states, encoded)
        logits = F.linear(self.output(fused.relu()), self.pieces.weight, self.piece_bias)
        return logits, torch.cat([lower_state, upper_state])

    def forward(self, inputs: Inputs, targets: Tensor) -> Tensor:
        """The negative log-likelihood of each of B, T pieces; 0 for padding."""
        encoded, state = self.encode(inputs)
        logits, _ = self.decode(encoded, F.pad(targets[:, :-1], (1, 0), value=START), state)
        losses = F.cross_entropy(logits.flatten(0, 1), targets.flatten(), ignore_index=PAD, reduction="none")
        return losses.view_as(targets)


def _attention(queries: Tensor, keys: Tensor, is_key: Tensor) -> Tensor:
    """B, T, K weights, all 0 where there is no key."""
    scores = queries @ keys.transpose(1, 2) / keys.shape[-1] ** 0.5
    return scores.float().masked_fill(~is_key[:, None], _IMPOSSIBLE).softmax(-1) * is_key[:, None]


def _run_encoder(encoder: nn.GRU, items: Tensor, is_item: Tensor) -> tuple[Tensor, Tensor]:
    """Each item's output, and the top layer's last states of both directions."""
    lengths = is_item.sum(1).clamp(min=1).cpu()
    outputs, last = encoder(pack_padded_sequence(items, lengths, batch_first=True, enforce_sorted=False))
    each, _ = pad_packed_sequence(outputs, batch_first=True, total_length=items.shape[1])
    return each, torch.cat([last[-2], last[-1]], -1)


def _mean(table: nn.Embedding, numbers: Tensor) -> Tensor:
    """The mean embedding over the last dimension, which the norm makes the same as the sum."""
    return _normed((table(numbers) * (numbers != PAD)[..., None]).sum(-2))


def _normed(vectors: Tensor) -> Tensor:
    return F.layer_norm(vectors, vectors.shape[-1:])
