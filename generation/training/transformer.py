"""Training the transformer."""

import os
import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path

from tokenizers import Tokenizer
from torch import Tensor
from torch.utils.data import DataLoader

from generation.decoding import TransformerModel
from generation.errors import WriterError
from generation.model import Sizes, Transformer
from generation.prompt import END, LONGEST_PROMPT, LONGEST_TEXT, MARKS, PAD, START, clean
from generation.training.batching import by_length, padded
from generation.training.corpus import Corpus, Entry
from generation.training.devices import on_device
from generation.training.examples import Examples
from generation.training.pieces import learn_pieces
from generation.weights import save_weights
from ontologies import load_ontology

#: Prompts and their texts, padded.
Batch = tuple[Tensor, Tensor]

_VALIDATION_SIZE = 200


class TransformerTask:
    """A new model of `sizes`, or `start` with its tokenizer, on the training split."""

    name = "transformer"

    def __init__(
        self,
        corpus: Corpus,
        start: TransformerModel | None,
        seed: int,
        *,
        has_gpu: bool,
        sizes: Sizes | None = None,
    ) -> None:
        self._entries, self._seed, self._has_gpu = corpus.splits["train"], seed, has_gpu
        self.recipes, self.batch_tokens = len(self._entries), 32_000 if has_gpu else 1000
        if not self.recipes:
            raise WriterError("the corpus has no recipe to train on; each needs ingredients and steps")
        sizes = sizes or Sizes()
        texts = (" " + clean(" ".join((one.title, *one.ingredients, *one.steps))) for one in self._entries)
        self._tokenizer: Tokenizer = start.tokenizer if start else learn_pieces(texts, sizes.tokens, MARKS)
        self.model = start.network if start else Transformer(sizes)
        self._examples = Examples(corpus, load_ontology())
        self._validation = corpus.splits["validation"][:_VALIDATION_SIZE]

    def __getitem__(self, number: int) -> list[Batch]:
        """A pool of batches. It depends only on the seed and its number, so any process may make it."""
        rng = random.Random(f"{self._seed} {number}")
        return self._batched(rng.choices(self._entries, k=max(32, self.batch_tokens // 8)), rng)

    def batches(self) -> Iterator[Batch]:
        # One process cannot make examples as fast as a GPU learns from them.
        workers = max(1, (os.cpu_count() or 1) - 2) if self._has_gpu else 0
        for pool in DataLoader(self, None, sampler=count(), num_workers=workers):  # type: ignore[arg-type]
            if not pool:
                raise WriterError(f"the recipes are too long; {LONGEST_TEXT} pieces is the most for steps")
            yield from pool

    def loss(self, batch: Batch) -> tuple[Tensor, int]:
        return self.model(*on_device(batch, self.model)).sum(), int((batch[1][:, 1:] != PAD).sum())

    def held_out(self) -> list[Batch]:
        return self._batched(self._validation, random.Random(0))

    def save(self, path: Path, run: Mapping[str, float]) -> None:
        save_weights(path, self.model, self._tokenizer, run)

    def _batched(self, entries: Sequence[Entry], rng: random.Random) -> list[Batch]:
        """Examples of like length together, in a random order. Those that are too long are left out."""
        coded = (map(self._tokenizer.encode, pair) for pair in self._examples.of(entries, rng))
        pairs = [(prompt.ids, [START, *text.ids, END]) for prompt, text in coded]
        pairs = [pair for pair in pairs if len(pair[0]) <= LONGEST_PROMPT and len(pair[1]) <= LONGEST_TEXT]
        groups = by_length(pairs, lambda pair: len(pair[1]), self.batch_tokens)
        batches = [(padded([one for one, _ in own]), padded([text for _, text in own])) for own in groups]
        return rng.sample(batches, len(batches))
