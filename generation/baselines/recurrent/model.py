"""The Prior Name encoder-decoder of Majumder et al. (2019), with a checklist and a case to copy from.

"Generating Personalized Recipes from Historical User Preferences", EMNLP 2019. docs/training.md lists the
departures. Shapes: B recipes, N foods, K prior recipes, T tokens, S tokens of the case,
E embedding size, H hidden size.
"""

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from caselib.nutrition import CALORIE_LEVELS
from generation.baselines.recurrent.attention import Attended
from generation.baselines.recurrent.batches import TRAIT_COUNT, Inputs, Steps
from generation.baselines.recurrent.habits import Habits, Tilts
from generation.baselines.recurrent.progress import CASE_FACTS, FOOD_FACTS, CaseIndex, Progress
from generation.baselines.recurrent.vocabulary import FOOD, PAD, TRIGRAM_BUCKETS, UNKNOWN

#: The checklist counts unnamed foods up to this many.
_MOST_LEFT = 8


@dataclass(frozen=True)
class Sizes:
    """The model's dimensions and its noise in training."""

    readable: int
    writable: int
    embedding: int = 128
    hidden: int = 256
    dropout: float = 0.05
    word_dropout: float = 0.06


class Encoded(NamedTuple):
    """What the decoder needs of a prompt."""

    foods: Attended
    is_food: Tensor  # B, 1, N
    priors: Attended
    lifts: Tensor  # see `Habits.lifts`
    case: Attended  # each token after START
    case_index: CaseIndex
    summary: Tensor  # B, 1, E
    state: Tensor  # 2, B, H


class Decoded(NamedTuple):
    """The decoder's output after each token."""

    fused: Tensor  # B, T, H
    foods: Tensor  # B, T, N: the ingredient attention
    copies: Tensor  # B, T, S: the attention on the case
    copying: Tensor  # B, T, 1: the share of the probability that goes by that attention
    tilts: Tilts
    state: Tensor  # 2, B, H


class RecipeModel(nn.Module):
    """P(token) = (1 - copying) * P_own(token) + copying * the attention on the token's places in the case.

    P_own(word) = softmax(W_P fused), and P_own(food j) = P_own(FOOD) * the ingredient attention on j.
    The cook's habits then scale each word's probability, and the whole is made to sum to 1 again.
    """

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
        self.case_food = nn.Linear(width, width, bias=False)
        self.case_encoder = nn.ModuleList(nn.Linear(3 * width, width) for _ in range(2))
        self.food_in_case = nn.Linear(width, width, bias=False)
        self.first_state = nn.Linear(5 * width, 2 * hidden)
        self.summary = nn.Linear(5 * width, width)
        # Always there to attend to, so that a user with no history needs no special case.
        self.no_prior = nn.Parameter(torch.zeros(1, 1, width))

        self.named_food = nn.Linear(width, width, bias=False)
        self.foods_left = nn.Linear(width, width, bias=False)
        self.count_left = nn.Embedding(_MOST_LEFT + 1, width)
        self.decoder = nn.GRU(width, hidden, 2, batch_first=True)
        self.queries = nn.Linear(hidden, 2 * width + CASE_FACTS)
        self.food_query = nn.Linear(hidden + width + CASE_FACTS, width + FOOD_FACTS)
        self.fusion = nn.Linear(4 * width + hidden + CASE_FACTS, hidden)
        self.refiner = nn.Sequential(
            nn.LayerNorm(hidden), nn.Linear(hidden, 2 * hidden), nn.ReLU(), nn.Linear(2 * hidden, hidden)
        )
        self.habits = Habits(width, hidden)
        self.copying = nn.Linear(hidden, 1)
        self.output = nn.Sequential(nn.Linear(hidden, width), nn.LayerNorm(width))
        self.word_bias = nn.Parameter(torch.zeros(sizes.writable))
        self.dropout = nn.Dropout(sizes.dropout)
        for table in (self.words, self.trigrams, self.count_left):
            nn.init.normal_(table.weight, std=0.1)
        for weights in self.refiner[-1].parameters():
            nn.init.zeros_(weights)

    def encode(self, inputs: Inputs) -> Encoded:
        """Run the name, ingredient, calorie and case encoders, and embed the prior recipes' names."""
        title, food_words = self._blur(inputs.title), self._blur(inputs.food_words)
        parts = [
            self.words(food_words[..., 0]),
            _mean(self.words, food_words),
            _mean(self.trigrams, inputs.food_trigrams),
            _mean(self.words, inputs.food_details),
        ]
        foods = self.dropout(self.food(torch.cat(parts, -1)))  # B, N, E
        is_food = food_words[..., 0] != PAD
        case, in_case, whole_case = self._encode_case(inputs.case, foods)
        foods = foods + self.food_in_case(in_case)
        in_context, all_foods = _run_encoder(self.food_encoder, foods, is_food)
        _, name = _run_encoder(self.name_encoder, self._embed(title), title != PAD)
        given = [self.calories(inputs.calories), self.traits(inputs.traits)]
        whole = torch.cat([name, all_foods, whole_case, *given], -1)
        state = torch.tanh(self.first_state(whole)).unflatten(-1, (2, -1)).transpose(0, 1).contiguous()

        priors = F.layer_norm(_mean(self.words, inputs.history), (self.sizes.embedding,))
        priors = torch.cat([self.no_prior.expand(len(priors), -1, -1), priors], 1)
        is_prior = F.pad(inputs.history[..., 0] != PAD, (1, 0), value=True)
        lifts = self.habits.lifts(inputs.history_steps)
        summary = self.summary(whole) + self.habits.summary(lifts)
        return Encoded(
            Attended.of(foods + in_context, is_food),
            is_food[:, None],
            Attended.of(priors, is_prior),
            lifts,
            Attended.of(case, inputs.case.words[:, 1:] != PAD),
            CaseIndex.of(inputs.case, foods.shape[1]),
            summary[:, None],
            state,
        )

    def decode(
        self, encoded: Encoded, words: Tensor, is_named: Tensor, progress: Progress, state: Tensor
    ) -> Decoded:
        """Read B, T words. No attention is fed back, so all of them go through the GRU in one call.

        With a state for each of the B * T words, they are the latest of T drafts, and not one text.
        """
        foods, width = encoded.foods.items, self.sizes.embedding
        is_left = (encoded.is_food > progress.named).float()  # B, T, N
        left = is_left.sum(-1, keepdim=True)
        tokens = (
            self._embed(words)
            + self.named_food(is_named.float() @ foods)
            + self.foods_left((is_left / left.clamp(min=1)) @ foods)
            + self.count_left(left.squeeze(-1).long().clamp(max=_MOST_LEFT))
            + encoded.summary
        )
        outputs, state = self.decoder(tokens.view(state.shape[1], -1, width), state)
        outputs = self.dropout(outputs.reshape(*words.shape, -1))
        prior_query, case_query = self.queries(outputs).split([width, width + CASE_FACTS], -1)

        facts = progress.case_facts(encoded.case_index, is_left)
        copies = encoded.case.attention(case_query, facts)
        seen = torch.cat([outputs, copies @ encoded.case.items, (facts * copies.unsqueeze(2)).sum(-1)], -1)
        named = encoded.foods.attention(self.food_query(seen), progress.food_facts(is_left))
        priors = encoded.priors.attention(prior_query) @ encoded.priors.items

        fused = self.fusion(
            torch.cat([tokens, outputs, named @ foods, priors, seen[..., self.sizes.hidden :]], -1)
        ).relu()
        fused = fused + self.refiner(fused)
        tilts = self.habits.tilts(encoded.lifts, progress.trail, fused, self.sizes.writable)
        return Decoded(fused, named, copies, self.copying(fused).float().sigmoid(), tilts, state)

    def word_scores(self, fused: Tensor) -> Tensor:
        """Logits over the writable words, whose embeddings serve as the output weights."""
        return F.linear(self.output(fused), self.words.weight[: self.sizes.writable], self.word_bias)

    def forward(self, inputs: Inputs, targets: Steps) -> Tensor:
        """B, T: the negative log-likelihood of each token under teacher forcing; 0 for padding."""
        encoded = self.encode(inputs)
        read, wanted = Steps(*(part[:, :-1] for part in targets)), Steps(*(part[:, 1:] for part in targets))
        is_named = _one_hot(read.foods, encoded.foods.items).bool()
        progress = Progress.along(read.symbols, is_named, encoded.case_index)
        fused, foods, copies, copying, (favoured, gains), _ = self.decode(
            encoded, read.words, is_named, progress, encoded.state
        )

        words, word = self.word_scores(fused).float().softmax(-1), wanted.words[..., None]
        food = torch.where(word == FOOD, foods.gather(-1, wanted.foods.clamp(min=0)[..., None]), 1)
        copied = (copies * (wanted.symbols[..., None] == encoded.case_index.symbols)).sum(-1, keepdim=True)
        mixed = torch.lerp(words.gather(-1, word) * food, copied, copying)[..., 0]

        # Habits touch only a few words, so the new total is found from those alone.
        case_words = inputs.case.words[:, None, 1:].expand_as(copies)
        in_case = torch.zeros_like(words).scatter_add_(-1, case_words, copies)
        total = 1 + (
            torch.lerp(words.gather(-1, favoured), in_case.gather(-1, favoured), copying) * gains
        ).sum(-1)
        factor = 1 + (gains * (favoured == word)).sum(-1)
        return -(mixed * factor / total + 1e-12).log() * (wanted.words != PAD)

    def _encode_case(self, case: Steps, foods: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Each token among its neighbours; their mean at each food's mentions; their mean over the case."""
        is_real, is_food = (case.words != PAD)[..., None], _one_hot(case.foods, foods)
        states = (self._embed(case.words) + is_food @ self.case_food(foods)) * is_real
        for reach, layer in enumerate(self.case_encoder, 1):
            padded = F.pad(states, (0, 0, reach, reach))
            window = torch.cat([padded[:, : -2 * reach], states, padded[:, 2 * reach :]], -1)
            states = (states + F.relu(layer(window))) * is_real
        states = F.layer_norm(states, states.shape[-1:])
        at_foods = is_food.mT @ states / is_food.sum(1).clamp(min=1)[..., None]
        return states[:, 1:], at_foods, states.sum(1) / is_real.sum(1)

    def _embed(self, words: Tensor) -> Tensor:
        # The table's scale suits the output layer; the GRUs want larger inputs.
        return self.words(words) * 4

    def _blur(self, words: Tensor) -> Tensor:
        """Hide some input words in training, so that the model learns to cope with unknown ones."""
        if not self.training:
            return words
        return words.masked_fill(
            (torch.rand(words.shape, device=words.device) < self.sizes.word_dropout) & (words != PAD), UNKNOWN
        )


def _one_hot(places: Tensor, foods: Tensor) -> Tensor:
    return (places[..., None] == torch.arange(foods.shape[1], device=places.device)).float()


def _mean(table: nn.Embedding, ids: Tensor) -> Tensor:
    """The mean embedding along the last axis, padding aside."""
    means = F.embedding_bag(ids.flatten(0, -2), table.weight, mode="mean", padding_idx=PAD)
    return means.unflatten(0, ids.shape[:-1])


def _run_encoder(encoder: nn.GRU, items: Tensor, is_real: Tensor) -> tuple[Tensor, Tensor]:
    """Each item's state, and the top layer's last states in both directions."""
    packed = pack_padded_sequence(items, is_real.sum(1).cpu(), batch_first=True, enforce_sorted=False)
    states, last = encoder(packed)
    return pad_packed_sequence(states, batch_first=True)[0], torch.cat([last[-2], last[-1]], -1)
