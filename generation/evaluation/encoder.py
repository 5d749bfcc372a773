"""Sentences as vectors, by a pretrained encoder that is never trained further."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional as F

from generation.errors import WriterError
from ontologies.cache import content_hash

_AT_ONCE = 64
_MOST_TOKENS = 64


class Encoder:
    """The mean of a transformer's outputs, by its name on the Hugging Face Hub or its folder."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._known: dict[str, Tensor] = {}
        files = sorted(path for path in Path(name).glob("*") if path.is_file())
        self.digest = content_hash(name, *(path.read_bytes() for path in files))

    @torch.no_grad()
    def __call__(self, sentences: Iterable[str]) -> Tensor:
        """A row for each sentence, whose numbers have a mean square of 1."""
        asked = [sentence.lower() for sentence in sentences]
        new = sorted((one for one in dict.fromkeys(asked) if one not in self._known), key=len)
        for start in range(0, len(new), _AT_ONCE):
            tokenizer, model = self._loaded
            batch = new[start : start + _AT_ONCE]
            tokens = tokenizer(
                batch, padding=True, truncation=True, max_length=_MOST_TOKENS, return_tensors="pt"
            )
            sums = (model(**tokens).last_hidden_state * tokens["attention_mask"][..., None]).sum(1)
            self._known.update(zip(batch, F.normalize(sums) * sums.shape[1] ** 0.5, strict=True))
        return torch.stack([self._known[sentence] for sentence in asked])

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        try:
            import transformers
        except ImportError as error:
            raise WriterError(
                "the scorers need transformers; run pip install '.[scorers]' in softchef's folder"
            ) from error
        transformers.logging.disable_progress_bar()
        try:
            model = transformers.AutoModel.from_pretrained(self._name)
            return transformers.AutoTokenizer.from_pretrained(self._name), model
        except (OSError, ValueError) as error:
            raise WriterError(
                f"cannot load the encoder {self._name} ({str(error).splitlines()[0]}); "
                "give --encoder a model of the Hugging Face Hub, or a folder with one"
            ) from error
