"""Recipes and histories as the tensors that a model of the paper reads."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from caselib.nutrition import CALORIE_LEVELS
from generation.baselines.foods import foods_in_list
from generation.baselines.paper.lexicon import PAD, Lexicon, food_names
from generation.baselines.paper.techniques import TECHNIQUES, techniques_in
from generation.baselines.paper.variants import Variant
from generation.baselines.recurrent.traits import estimate_calories
from generation.prompt import HISTORY_LENGTH
from generation.training.batching import padded, padded_twice
from generation.training.corpus import Entry

#: The paper gives a model the first 3 to 5 foods of the list.
FEWEST_GIVEN, MOST_GIVEN = 3, 5
_MOST_NAME_PIECES = 16


class Prompt(NamedTuple):
    """A recipe to write, of whose foods the first `given` are shown, and a user's recipes, newest last."""

    entry: Entry
    history: Sequence[Entry] = ()
    given: int = MOST_GIVEN


class Inputs(NamedTuple):
    """B prompts of N foods and K priors, padded with 0. A name has up to P pieces."""

    name: Tensor  # B, P
    foods: Tensor  # B, N
    food_pieces: Tensor  # B, N, P
    calories: Tensor  # B
    priors: Tensor  # B, K, P: names' pieces; or B, K, 1: recipes or techniques, from 1
    preferences: Tensor  # B, K: the paper's rho for techniques, else 0


class Batcher:
    """Makes a variant's inputs, and remembers what it has read of each recipe."""

    def __init__(self, lexicon: Lexicon, variant: Variant) -> None:
        self._lexicon, self._variant = lexicon, variant
        self._pieces = cache(lambda name: lexicon.encode(name)[:_MOST_NAME_PIECES])
        self._techniques = cache(techniques_in)

    def inputs(self, prompts: Sequence[Prompt]) -> Inputs:
        is_whole = self._variant.is_list_whole
        lists = [food_names(entry)[: None if is_whole else given] for entry, _, given in prompts]
        priors, preferences = zip(*(self._priors(prompt.history) for prompt in prompts), strict=True)
        return Inputs(
            padded([self._pieces(prompt.entry.title) for prompt in prompts]),
            padded([[self._lexicon.foods.get(name, 0) for name in names] for names in lists]),
            padded_twice([[self._pieces(name) for name in names] for names in lists]),
            torch.tensor([CALORIE_LEVELS.index(calorie_level(prompt.entry)) for prompt in prompts]),
            padded_twice(priors),
            padded(preferences, kind=np.float32),
        )

    def _priors(self, history: Sequence[Entry]) -> tuple[list[list[int]], list[float]]:
        """Techniques are counted over the whole history; recipes and names are the latest k."""
        priors: list[list[int]] = []
        match self._variant.prior:
            case "techniques":
                counts = sum((self._techniques(entry.steps) for entry in history), np.zeros(len(TECHNIQUES)))
                seen = np.flatnonzero(counts)
                return (seen[:, None] + 1).tolist(), (counts[seen] / max(1, counts.sum())).tolist()
            case "recipes":
                priors = [[self._lexicon.recipes.get(entry.id, PAD)] for entry in history[-HISTORY_LENGTH:]]
            case "names":
                priors = [self._pieces(entry.title) for entry in history[-HISTORY_LENGTH:]]
        return priors, [0.0] * len(priors)


def calorie_level(entry: Entry) -> str:
    """The corpus's, or else an estimate from the foods."""
    return entry.calories or estimate_calories(foods_in_list(entry.ingredients))
