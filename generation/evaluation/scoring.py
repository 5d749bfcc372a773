"""Train the learned scorers, test them on recipes that they have not seen, and score with those that pass."""

import json
import random
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, islice
from pathlib import Path

import torch
from numpy.typing import NDArray
from torch import Tensor

from generation.errors import WriterError
from generation.evaluation.intervals import Estimate, estimate
from generation.evaluation.scorers import Coherence, Entailment, Scorer, Vectors, fitted
from generation.training.corpus import Entry
from generation.training.corpus.limits import is_within_limits, sentences_of
from ontologies.cache import Arrays, cached_arrays, cached_json, content_hash

Text = Sequence[str]

_SCORERS: dict[str, Callable[[int], Scorer]] = {"Coherence": Coherence, "Entailment": Entailment}
_CODE = ("encoder.py", "scorers.py", "scoring.py", "../training/corpus/limits.py")
_MOST_TRAINED_ON, _MOST_TESTED_ON, _FEWEST_RECIPES = 2500, 300, 50
_SPOILED = ("shuffled", "foreign")


class Scorers:
    """Both scorers, made from a sample of the training split.

    Attributes:
        wins: For each scorer and way of spoiling steps, the share of unseen recipes whose real steps win.
        trusted: The scorers whose intervals of `wins` all lie above a half.
    """

    def __init__(self, entries: Sequence[Entry], encode: Callable[[Iterable[str]], Tensor], key: str) -> None:
        """`key` stands for the encoder in the caches."""
        shuffled = sorted(entries, key=lambda entry: content_hash("scorers", entry.id))
        chosen = islice(filter(is_within_limits, shuffled), _MOST_TRAINED_ON + _MOST_TESTED_ON)
        texts = [entry.steps for entry in chosen]
        if len(texts) < _FEWEST_RECIPES:
            raise WriterError(
                f"the scorers need {_FEWEST_RECIPES} training recipes, and there are {len(texts)}"
            )
        self._encode = encode
        code = ((Path(__file__).parent / name).read_bytes() for name in _CODE)
        self._key = content_hash(*code, key, repr(texts))
        self._stored = cached_arrays("measures", self._key, lambda: self._trained(texts))
        self.wins: dict[str, dict[str, Estimate]] = {
            name: {how: estimate(self._stored[f"{name} beats {how}"].tolist()) for how in _SPOILED}
            for name in _SCORERS
        }
        self.trusted = [
            name
            for name, wins in self.wins.items()
            if all(mean - margin > 0.5 for mean, margin in wins.values())
        ]

    def scores(self, texts: Sequence[Text], real: Sequence[Text]) -> dict[str, Estimate]:
        """The mean score by each trusted scorer."""

        @torch.no_grad()
        def compute() -> dict[str, list[float]]:
            vectors = self._vectors(texts), self._vectors(real)
            return {
                name: self._scorer(name, vectors[1][0].shape[1])(*vectors).tolist() for name in self.trusted
            }

        key = content_hash(self._key, json.dumps([texts, real]))
        return {name: estimate(scores) for name, scores in cached_json("measures", key, compute).items()}

    def _scorer(self, name: str, width: int) -> Scorer:
        scorer = _SCORERS[name](width)
        scorer.load_state_dict(
            {key: torch.tensor(self._stored[f"{name}.{key}"]) for key in scorer.state_dict()}
        )
        return scorer

    def _vectors(self, texts: Sequence[Text]) -> Vectors:
        recipes = [sentences_of(text) or [""] for text in texts]
        return self._encode(chain.from_iterable(recipes)).split([len(recipe) for recipe in recipes])

    def _trained(self, texts: Sequence[Text]) -> Arrays:
        recipes, unseen = self._vectors(texts), min(_MOST_TESTED_ON, len(texts) // 4)
        stored: dict[str, NDArray] = {}
        for name, make in _SCORERS.items():
            scorer = fitted(make, recipes[unseen:])
            stored |= {f"{name}.{key}": tensor.numpy() for key, tensor in scorer.state_dict().items()}
            stored |= {
                f"{name} beats {how}": _wins(scorer, recipes[:unseen], how).numpy() for how in _SPOILED
            }
        return stored


@torch.no_grad()
def _wins(scorer: Scorer, recipes: Vectors, how: str) -> Tensor:
    """For each recipe, 1 if it scores above its spoiled form, and a half for a tie."""
    rng, sentences = random.Random(0), torch.cat(list(recipes))
    spoiled = [
        steps[_another_order(len(steps), rng)]
        if how == "shuffled"
        else sentences[rng.sample(range(len(sentences)), len(steps))]
        for steps in recipes
    ]
    # Against their own selves the real steps would win by any weights, so another recipe is the reference.
    references = [*recipes[1:], recipes[0]]
    return ((scorer(recipes, references) - scorer(spoiled, references)).sign() + 1) / 2


def _another_order(count: int, rng: random.Random) -> list[int]:
    while (order := rng.sample(range(count), count)) == sorted(order):
        pass
    return order
