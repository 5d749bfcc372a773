"""The Prior Name encoder-decoder of Majumder et al. (2019), with food pointers and a checklist.

"Generating Personalized Recipes from Historical User Preferences", EMNLP 2019. docs/writer.md lists the
departures. Shapes: B recipes, N foods, K prior recipes, T tokens, E embedding size, H hidden size.
"""

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from generation.batches import TRAIT_COUNT, Inputs, Targets
from generation.traits import CALORIE_LEVELS
from generation.vocabulary import PAD, TRIGRAM_BUCKETS, UNKNOWN

_IMPOSSIBLE = -1e9
#: The checklist counts unnamed foods up to this many.
_MOST_LEFT = 8
#: Named once, named twice, first unnamed, next after the last named, last named, named in the last 12 tokens.
_CHECKS = 6
_RECENT = 12


@dataclass(frozen=True)
class Sizes:
    """The model's dimensions and its noise in training."""

    readable: int
    writable: int
    embedding: int = 128
    hidden: int = 256
    dropout: float = 0.1
    word_dropout: float = 0.06


class Encoded(NamedTuple):
    """What the decoder needs of a prompt."""

    foods: Tensor  # B, N, E
    is_food: Tensor  # B, N
    priors: Tensor  # B, 1 + K, E
    is_prior: Tensor  # B, 1 + K
    summary: Tensor  # B, E
    state: Tensor  # 2, B, H


class Checklist(NamedTuple):
    """Where the text stands with each food, after each token."""

    count: Tensor  # B, T, N: times named
    age: Tensor  # B, T, N: tokens since it was last named; meaningless while count is 0

    @classmethod
    def along(cls, pointers: Tensor, foods: int) -> "Checklist":
        """From B, T places on the list, -1 for a word."""
        is_named = pointers[..., None] == torch.arange(foods)
        time = torch.arange(pointers.shape[1])[:, None]
        return cls(is_named.cumsum(1), time - (is_named * time).cummax(1).values)

    def after(self, pointers: Tensor) -> "Checklist":
        """One token on, for T = 1."""
        is_named = pointers[..., None] == torch.arange(self.count.shape[2])
        return Checklist(self.count + is_named, (self.age + 1) * ~is_named)


class Decoded(NamedTuple):
    """The decoder's output after each token."""

    fused: Tensor  # B, T, H
    food_scores: Tensor  # B, T, N: the ingredient attention before its softmax
    state: Tensor  # 2, B, H


class RecipeModel(nn.Module):
    """P(word) = softmax(W_P fused); P(food j) = P(FOOD) * the ingredient attention on j."""

    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.sizes = sizes
        width, hidden = sizes.embedding, sizes.hidden
        self.words = nn.Embedding(sizes.readable, width)
        self.trigrams = nn.Embedding(TRIGRAM_BUCKETS, width)
        self.calories = nn.Sequential(nn.Embedding(len(CALORIE_LEVELS), 5), nn.Linear(5, width))
        self.traits = nn.Linear(TRAIT_COUNT, width)
        self.food = nn.Sequential(nn.Linear(4 * width, width), nn.LayerNorm(width))
        self.name_encoder = nn.GRU(width, width // 2, 2, batch_first=True, bidirectional=True)
        self.food_encoder = nn.GRU(width, width // 2, 2, batch_first=True, bidirectional=True)
        self.first_state = nn.Linear(4 * width, 2 * hidden)
        self.summary = nn.Linear(4 * width, width)
        # Always there to attend to, so that a user with no history needs no special case.
        self.no_prior = nn.Parameter(torch.zeros(1, 1, width))

        self.named_food = nn.Linear(width, width, bias=False)
        self.foods_left = nn.Linear(width, width, bias=False)
        self.count_left = nn.Embedding(_MOST_LEFT + 1, width)
        self.decoder = nn.GRU(width, hidden, 2, batch_first=True)
        self.queries = nn.Linear(hidden, 2 * width + _CHECKS)
        self.fusion = nn.Linear(3 * width + hidden, hidden)
        self.output = nn.Sequential(nn.Linear(hidden, width), nn.LayerNorm(width))
        self.word_bias = nn.Parameter(torch.zeros(sizes.writable))
        self.dropout = nn.Dropout(sizes.dropout)
        for table in (self.words, self.trigrams, self.count_left):
            nn.init.normal_(table.weight, std=0.1)

    def encode(self, inputs: Inputs) -> Encoded:
        """Run the name, ingredient and calorie encoders, and embed the prior recipes' names."""
        title, food_words = self._blur(inputs.title), self._blur(inputs.food_words)
        parts = [
            self.words(food_words[..., 0]),
            _mean(self.words, food_words),
            _mean(self.trigrams, inputs.food_trigrams),
            _mean(self.words, inputs.food_details),
        ]
        foods = self.dropout(self.food(torch.cat(parts, -1)))  # B, N, E
        is_food = food_words[..., 0] != PAD
        in_context, all_foods = _run_encoder(self.food_encoder, foods, is_food)
        _, name = _run_encoder(self.name_encoder, self._embed(title), title != PAD)
        whole = torch.cat([name, all_foods, self.calories(inputs.calories), self.traits(inputs.traits)], -1)
        state = torch.tanh(self.first_state(whole)).unflatten(-1, (2, -1)).transpose(0, 1).contiguous()

        priors = F.layer_norm(_mean(self.words, inputs.history), (self.sizes.embedding,))
        priors = torch.cat([self.no_prior.expand(len(priors), -1, -1), priors], 1)
        is_prior = F.pad(inputs.history[..., 0] != PAD, (1, 0), value=True)
        return Encoded(foods + in_context, is_food, priors, is_prior, self.summary(whole), state)

    def decode(
        self, encoded: Encoded, words: Tensor, pointers: Tensor, checklist: Checklist, state: Tensor
    ) -> Decoded:
        """Read B, T tokens. No attention is fed back, so all of them go through the GRU in one call."""
        foods, width = encoded.foods, self.sizes.embedding
        is_left = ((checklist.count == 0) & encoded.is_food[:, None]).float()  # B, T, N
        left = is_left.sum(-1, keepdim=True)
        is_named = (pointers[..., None] == torch.arange(foods.shape[1])).float()
        tokens = (
            self._embed(words)
            + is_named @ self.named_food(foods)
            + (is_left / left.clamp(min=1)) @ self.foods_left(foods)
            + self.count_left(left[..., 0].long().clamp(max=_MOST_LEFT))
            + encoded.summary[:, None]
        )
        outputs, state = self.decoder(tokens, state)
        outputs = self.dropout(outputs)

        food_query, prior_query, check_query = self.queries(outputs).split([width, width, _CHECKS], -1)
        food_scores = food_query @ foods.mT * width**-0.5
        food_scores = food_scores + (_checks(checklist, is_left) * check_query[:, :, None]).sum(-1)
        food_scores = food_scores.masked_fill(~encoded.is_food[:, None], _IMPOSSIBLE)
        prior_scores = prior_query @ encoded.priors.mT * width**-0.5
        prior_scores = prior_scores.masked_fill(~encoded.is_prior[:, None], _IMPOSSIBLE)

        contexts = [food_scores.softmax(-1) @ foods, prior_scores.softmax(-1) @ encoded.priors]
        fused = F.relu(self.fusion(torch.cat([tokens, outputs, *contexts], -1)))
        return Decoded(fused, food_scores, state)

    def word_scores(self, fused: Tensor) -> Tensor:
        """Logits over the writable words, whose embeddings serve as the output weights."""
        return F.linear(self.output(fused), self.words.weight[: self.sizes.writable], self.word_bias)

    def forward(self, inputs: Inputs, targets: Targets) -> tuple[Tensor, int]:
        """The summed negative log-likelihood of the targets under teacher forcing, and their token count."""
        encoded = self.encode(inputs)
        words, pointers = targets.words[:, :-1], targets.foods[:, :-1]
        checklist = Checklist.along(pointers, encoded.foods.shape[1])
        decoded = self.decode(encoded, words, pointers, checklist, encoded.state)

        next_words, next_foods = targets.words[:, 1:], targets.foods[:, 1:]
        is_real, is_food = next_words != PAD, next_foods >= 0
        loss = F.cross_entropy(self.word_scores(decoded.fused[is_real]), next_words[is_real], reduction="sum")
        loss = loss + F.cross_entropy(decoded.food_scores[is_food], next_foods[is_food], reduction="sum")
        return loss, int(is_real.sum())

    def _embed(self, words: Tensor) -> Tensor:
        # The table's scale suits the output layer; the GRUs want larger inputs.
        return self.words(words) * 4

    def _blur(self, words: Tensor) -> Tensor:
        """Hide some input words in training, so that the model learns to cope with unknown ones."""
        if not self.training:
            return words
        return words.masked_fill(
            (torch.rand(words.shape) < self.sizes.word_dropout) & (words != PAD), UNKNOWN
        )


def _mean(table: nn.Embedding, ids: Tensor) -> Tensor:
    """The mean embedding along the last axis, padding aside."""
    means = F.embedding_bag(ids.flatten(0, -2), table.weight, mode="mean", padding_idx=PAD)
    return means.unflatten(0, ids.shape[:-1])


def _run_encoder(encoder: nn.GRU, items: Tensor, is_real: Tensor) -> tuple[Tensor, Tensor]:
    """Each item's state, and the top layer's last states in both directions."""
    packed = pack_padded_sequence(items, is_real.sum(1), batch_first=True, enforce_sorted=False)
    states, last = encoder(packed)
    return pad_packed_sequence(states, batch_first=True)[0], torch.cat([last[-2], last[-1]], -1)


def _checks(checklist: Checklist, is_left: Tensor) -> Tensor:
    """B, T, N, _CHECKS facts about each food. Cooks tend to name foods once, in the order of the list."""
    is_named = checklist.count > 0
    age = checklist.age.masked_fill(~is_named, torch.iinfo(torch.int64).max)
    is_last = is_named & (age == age.amin(-1, keepdim=True))
    is_first_left = (is_left.cumsum(-1) == 1) & (is_left > 0)
    is_next = F.pad(is_last[..., :-1], (1, 0))
    facts = [is_named, checklist.count > 1, is_first_left, is_next, is_last, age < _RECENT]
    # Scaled so that a hard rule, such as never repeating the last food, is within a few steps' reach.
    return torch.stack(facts, -1) * 3.0
