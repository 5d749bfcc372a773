"""A model of the paper with its lexicon: it scores steps, writes them, and is kept in one file."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

import torch
from torch import Tensor

from generation.baselines.paper.batches import Batcher, Prompt
from generation.baselines.paper.lexicon import END, PAD, START, Lexicon
from generation.baselines.paper.model import Encoded, PaperModel, Sizes
from generation.baselines.paper.variants import VARIANTS
from generation.errors import WriterError
from generation.tensorfiles import READ_ERRORS, read_tensors, write_tensors
from generation.training.batching import by_length, padded
from generation.training.devices import on_device

#: A prompt and the pieces to write for it.
Pair = tuple[Prompt, Sequence[int]]

_FORMAT = "1"
_TOP_K = 3
#: Room for the 256 words and marks of the longest recipe.
_MOST_PIECES = 384
#: In pieces, and in recipes.
_SCORED_AT_ONCE, _WRITTEN_AT_ONCE = 3000, 100


class Baseline:
    """One of `VARIANTS`, by its name."""

    def __init__(self, name: str, sizes: Sizes, lexicon: Lexicon) -> None:
        self.name, self.sizes, self.lexicon = name, sizes, lexicon
        self.model = PaperModel(VARIANTS[name], sizes, lexicon)
        self._batcher = Batcher(lexicon, VARIANTS[name])

    @classmethod
    def load(cls, path: Path) -> "Baseline":
        try:
            tensors, metadata = read_tensors(path)
            if metadata.get("softchef_paper") != _FORMAT:
                raise ValueError(f"not of format {_FORMAT}")
            sizes, lexicon = Sizes(**json.loads(metadata["sizes"])), Lexicon.from_json(metadata["lexicon"])
            baseline = cls(metadata["model"], sizes, lexicon)
            baseline.model.load_state_dict(tensors)
        except READ_ERRORS as error:
            raise WriterError(
                f"{path}: cannot read it as one of the paper's models ({error}); "
                "give a file made by `softchef train --model enc-dec` or the like"
            ) from error
        return baseline

    def save(self, path: Path, run: Mapping[str, float]) -> None:
        """`run` records how it was trained."""
        metadata = {
            "softchef_paper": _FORMAT,
            "model": self.name,
            "sizes": json.dumps(asdict(self.sizes)),
            "lexicon": self.lexicon.to_json(),
            "run": json.dumps(run),
        }
        write_tensors(path, self.model.state_dict(), metadata)

    def as_variant(self, name: str) -> "Baseline":
        """Another model, with every weight that it has in common with this one."""
        other, weights = Baseline(name, self.sizes, self.lexicon), self.model.state_dict()
        if VARIANTS[name].prior != VARIANTS[self.name].prior:
            weights = {key: tensor for key, tensor in weights.items() if not key.startswith("user.")}
        other.model.load_state_dict(weights, strict=False)
        return other

    def batch_losses(self, pairs: Sequence[Pair]) -> Tensor:
        """Each text's negative log-likelihood, in one pass that can be differentiated."""
        prompts, texts = zip(*pairs, strict=True)
        return self.model(*on_device((self._batcher.inputs(prompts), padded(texts)), self.model)).sum(1)

    @torch.no_grad()
    def losses(self, pairs: Sequence[Pair]) -> list[float]:
        """Each text's negative log-likelihood, for any number of them."""
        found: dict[int, float] = {}
        for places in by_length(range(len(pairs)), lambda at: len(pairs[at][1]), _SCORED_AT_ONCE):
            found.update(zip(places, self.batch_losses([pairs[at] for at in places]).tolist(), strict=True))
        return [found[at] for at in range(len(pairs))]

    def write(self, prompts: Sequence[Prompt], seed: int) -> list[tuple[str, ...]]:
        """Steps for each prompt, by top-3 sampling."""
        generator = torch.Generator().manual_seed(seed)
        return [
            self.lexicon.decode_steps(text)
            for start in range(0, len(prompts), _WRITTEN_AT_ONCE)
            for text in self._sample(prompts[start : start + _WRITTEN_AT_ONCE], generator)
        ]

    @torch.no_grad()
    def _sample(self, prompts: Sequence[Prompt], generator: torch.Generator) -> list[list[int]]:
        encoded, state = self.model.encode(self._batcher.inputs(prompts))
        texts: list[list[int]] = [[] for _ in prompts]
        unfinished, read = torch.arange(len(prompts)), torch.full((len(prompts), 1), START)
        for _ in range(_MOST_PIECES):
            logits, state = self.model.decode(encoded, read, state)
            logits[..., [PAD, START]] = -torch.inf
            best, pieces = logits[:, 0].topk(_TOP_K)
            read = pieces.gather(1, torch.multinomial(best.softmax(-1), 1, generator=generator))
            if not (goes_on := read[:, 0] != END).all():
                unfinished, read, state = unfinished[goes_on], read[goes_on], state[:, goes_on]
                encoded = Encoded(*(part[goes_on] for part in encoded))
            if not len(unfinished):
                break
            for at, piece in zip(unfinished.tolist(), read[:, 0].tolist(), strict=True):
                texts[at].append(piece)
        return texts
