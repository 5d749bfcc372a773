"""Run the model one token at a time, and sample from it as the paper does, with no constraint."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional as F

from generation.batches import batch_prompts, own_symbols
from generation.examples import MOST_TOKENS, Prompt
from generation.linking import Token
from generation.model import RecipeModel
from generation.progress import Progress
from generation.vocabulary import END, FOOD, START, UNKNOWN, Vocabulary

#: The paper's k for sampling.
TOP_K = 3


class Place(NamedTuple):
    """The decoder's state in R drafts for each of B prompts, having read a token."""

    progress: Progress
    state: Tensor  # 2, B * R, H
    probabilities: Tensor  # B * R, symbols: those of the next one
    #: The share of the model's own choice that is handed to the case.
    lean: float


class Decoder:
    """Writes any number of drafts for each prompt. Use it in inference mode.

    `emphasis` is the power to which the factors of the cook's habits are raised.
    """

    def __init__(
        self, model: RecipeModel, vocabulary: Vocabulary, prompts: Sequence[Prompt], emphasis: int = 1
    ) -> None:
        self._emphasis = emphasis
        self._model, inputs = model, batch_prompts(prompts, vocabulary)
        self._encoded, self._case_words = model.encode(inputs), inputs.case.words[:, None, 1:]
        words = vocabulary.words[: vocabulary.writable]
        #: For each prompt, the token of each symbol.
        self.tokens: list[list[Token]] = [[*words, *own_symbols(prompt, vocabulary)] for prompt in prompts]
        size, foods = max(map(len, self.tokens)), self._encoded.is_food
        self._rare = size - len(words) - foods.shape[-1]
        # The last stands for any rare word, also of another decoder's case.
        own = F.pad(foods[:, 0], (0, 1))
        self._words = torch.cat(
            [torch.arange(len(words)).expand(len(own), -1), torch.where(own, FOOD, UNKNOWN)], 1
        )
        self._food_symbols = torch.where(foods, len(words) + torch.arange(foods.shape[-1]), -1)
        self._is_writable = ((torch.arange(size) >= END) & (torch.arange(size) != FOOD)).float()

    def start(self, lean: float = 0.0) -> Place:
        """The place before the first word, of one draft for each prompt."""
        symbols = torch.full((len(self.tokens), 1), START)
        is_named = symbols.unsqueeze(-1) == self._food_symbols
        progress = Progress.along(symbols, is_named, self._encoded.case_index)
        return self._decode(symbols, is_named, progress, self._encoded.state, lean)

    def step(self, place: Place, rows: Tensor, symbols: Tensor) -> Place:
        """The place of R of each prompt's drafts, after B, R symbols."""
        is_named = symbols.unsqueeze(-1) == self._food_symbols
        progress = Progress(*(part.index_select(1, rows) for part in place.progress))
        progress = progress.after(symbols, is_named, self._encoded.case_index)
        state = place.state.unflatten(1, (len(symbols), -1)).index_select(2, rows).flatten(1, 2)
        return self._decode(symbols, is_named, progress, state, place.lean)

    def _decode(
        self, symbols: Tensor, is_named: Tensor, progress: Progress, state: Tensor, lean: float
    ) -> Place:
        fused, foods, copies, copying, tilts, state = self._model.decode(
            self._encoded,
            self._words.gather(1, symbols.clamp(max=self._words.shape[1] - 1)),
            is_named,
            progress,
            state,
        )
        words, own_share = self._model.word_scores(fused).softmax(-1), (1 - copying) * (1 - lean)
        factors = torch.ones_like(words).scatter_add_(-1, *tilts).pow_(self._emphasis)
        words = words.mul_(factors).mul_(own_share)
        copies = copies * factors.gather(-1, self._case_words.expand_as(copies)) * (1 - own_share)
        total = words.sum(-1, keepdim=True) + copies.sum(-1, keepdim=True)
        mixed = torch.cat([words, F.pad(foods * words[..., FOOD, None], (0, self._rare))], -1)
        mixed.scatter_add_(-1, self._encoded.case_index.symbols.expand_as(copies), copies)
        return Place(progress, state, mixed.mul_(self._is_writable).div_(total).flatten(0, 1), lean)


@torch.inference_mode()
def sample(
    model: RecipeModel, vocabulary: Vocabulary, prompts: Sequence[Prompt], seed: int
) -> list[list[Token]]:
    """A text for each prompt, by top-k sampling."""
    decoder, generator = Decoder(model, vocabulary, prompts), torch.Generator().manual_seed(seed)
    place, rows = decoder.start(), torch.tensor([0])
    texts: list[list[Token]] = [[] for _ in prompts]
    going = set(range(len(prompts)))
    for _ in range(MOST_TOKENS):
        top = place.probabilities.topk(TOP_K)
        symbols = top.indices.gather(1, torch.multinomial(top.values, 1, generator=generator))
        chosen = symbols[:, 0].tolist()
        going = {row for row in going if chosen[row] != END}
        if not going:
            break
        for row in going:
            texts[row].append(decoder.tokens[row][chosen[row]])
        place = decoder.step(place, rows, symbols)
    return texts
