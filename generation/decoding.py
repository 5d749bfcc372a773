"""Run the model one token at a time, and sample from it as the paper does, with no constraint."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from generation.batches import Steps, batch_prompts, own_symbols
from generation.examples import MOST_TOKENS, Prompt
from generation.linking import Token
from generation.model import RecipeModel
from generation.progress import Progress
from generation.vocabulary import END, FOOD, START, UNKNOWN, Vocabulary

#: The paper's k for sampling.
TOP_K = 3


class Place(NamedTuple):
    """The decoder's state in each of B texts, having read a token."""

    progress: Progress
    state: Tensor
    own: Tensor  # B, symbols: the probabilities of the next one, by the model's own choice
    copied: Tensor  # B, symbols: the same, by its attention on the case
    copying: Tensor  # B, 1: how it would mix the two

    def probabilities(self, lean: float = 0.0) -> Tensor:
        """B, symbols. `lean` is the share of the model's own choice that is handed to the case."""
        return torch.lerp(self.own, self.copied, self.copying + lean * (1 - self.copying))


class Decoder:
    """Writes one text for each prompt, or any number for a single prompt. Use it in inference mode."""

    def __init__(self, model: RecipeModel, vocabulary: Vocabulary, prompts: Sequence[Prompt]) -> None:
        self._model, self._writable = model, vocabulary.writable
        self._encoded = model.encode(batch_prompts(prompts, vocabulary))
        self._foods = torch.tensor([len(prompt.foods) for prompt in prompts])[:, None]
        words = vocabulary.words[: vocabulary.writable]
        #: For each prompt, the token of each symbol.
        self.tokens: list[list[Token]] = [[*words, *own_symbols(prompt, vocabulary)] for prompt in prompts]
        self._size = max(map(len, self.tokens))

    def start(self) -> Place:
        """The place before the first word."""
        read = self._steps(torch.full_like(self._foods, START))
        progress = Progress.along(read, self._encoded.case_steps, self._encoded.foods.shape[1])
        return self._decode(read, progress, self._encoded.state)

    def step(self, place: Place, rows: Tensor, symbols: Tensor) -> Place:
        """The place of these rows, each one symbol on."""
        read = self._steps(symbols[:, None])
        progress = Progress(*(part[rows] for part in place.progress)).after(read, self._encoded.case_steps)
        return self._decode(read, progress, place.state[:, rows])

    def _steps(self, symbols: Tensor) -> Steps:
        own = symbols - self._writable
        is_food = (own >= 0) & (own < self._foods)
        words = torch.where(own < 0, symbols, torch.where(is_food, FOOD, UNKNOWN))
        return Steps(words, torch.where(is_food, own, -1), symbols)

    def _decode(self, read: Steps, progress: Progress, state: Tensor) -> Place:
        decoded = self._model.decode(self._encoded, read, progress, state)
        words = self._model.word_scores(decoded.fused[:, 0]).softmax(-1)
        factors = torch.ones_like(words).scatter_add_(1, decoded.tilts.words[:, 0], decoded.tilts.gains[:, 0])
        case = Steps(*(part[:, 1:].expand(len(words), -1) for part in self._encoded.case_steps))
        words, copies = words * factors, decoded.copies[:, 0] * factors.gather(1, case.words)
        total = torch.lerp(words.sum(1, keepdim=True), copies.sum(1, keepdim=True), decoded.copying)
        words, copies = words / total, copies / total
        foods = decoded.food_scores[:, 0].softmax(-1) * words[:, FOOD, None]
        rare = words.new_zeros(len(words), self._size - self._writable - foods.shape[1])
        own = torch.cat([words, foods, rare], -1)
        copied = torch.zeros_like(own).scatter_add_(1, case.symbols, copies)
        for probabilities in (own, copied):
            probabilities[:, :END] = probabilities[:, FOOD] = 0
        return Place(progress, decoded.state, own, copied, decoded.copying)


@torch.inference_mode()
def sample(
    model: RecipeModel, vocabulary: Vocabulary, prompts: Sequence[Prompt], seed: int
) -> list[list[Token]]:
    """A text for each prompt, by top-k sampling."""
    decoder, generator = Decoder(model, vocabulary, prompts), torch.Generator().manual_seed(seed)
    place, rows = decoder.start(), torch.arange(len(prompts))
    texts: list[list[Token]] = [[] for _ in prompts]
    going = set(range(len(prompts)))
    for _ in range(MOST_TOKENS):
        top = place.probabilities().topk(TOP_K)
        symbols = top.indices.gather(1, torch.multinomial(top.values, 1, generator=generator))[:, 0]
        chosen = symbols.tolist()
        going = {row for row in going if chosen[row] != END}
        if not going:
            break
        for row in going:
            texts[row].append(decoder.tokens[row][chosen[row]])
        place = decoder.step(place, rows, symbols)
    return texts
