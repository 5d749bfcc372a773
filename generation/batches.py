"""Prompts and targets as padded tensors. B recipes, N foods, K prior recipes, T tokens."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from generation.examples import HISTORY_LENGTH, Prompt
from generation.linking import Token
from generation.traits import CALORIE_LEVELS, KINDS, METHODS
from generation.vocabulary import END, PAD, START, UNKNOWN, Vocabulary, trigrams

#: Kind, whether all foods are named, whether the methods are given, and each method.
TRAIT_COUNT = len(KINDS) + 2 + len(METHODS)


class Inputs(NamedTuple):
    """A batch of prompts; 0 pads every tensor of ids."""

    title: Tensor  # B, words
    food_words: Tensor  # B, N, words; the last word, which is the noun, comes first
    food_trigrams: Tensor  # B, N, trigrams
    food_details: Tensor  # B, N, words
    history: Tensor  # B, K, words
    calories: Tensor  # B
    traits: Tensor  # B, TRAIT_COUNT


class Targets(NamedTuple):
    """A batch of steps, from START to END."""

    words: Tensor  # B, T
    foods: Tensor  # B, T; a place on the list where the word is FOOD, else -1


def batch_prompts(prompts: Sequence[Prompt], vocabulary: Vocabulary) -> Inputs:
    """The model's input."""
    read = vocabulary.read
    return Inputs(
        _padded([[read(prompt.title) or [UNKNOWN] for prompt in prompts]])[0],
        _padded([[read(food.name[::-1]) for food in prompt.foods] for prompt in prompts]),
        _padded([[trigrams(food.name) for food in prompt.foods] for prompt in prompts]),
        _padded([[read(food.details) for food in prompt.foods] for prompt in prompts]),
        _padded([[read(title) for title in prompt.history[-HISTORY_LENGTH:]] for prompt in prompts]),
        torch.tensor([CALORIE_LEVELS.index(prompt.calories) for prompt in prompts]),
        torch.tensor([_traits(prompt) for prompt in prompts], dtype=torch.float32),
    )


def batch_targets(targets: Sequence[Sequence[Token]], vocabulary: Vocabulary) -> Targets:
    """What the model should write."""
    words = [[START, *map(vocabulary.write, target), END] for target in targets]
    foods = [[-1, *(token if isinstance(token, int) else -1 for token in target), -1] for target in targets]
    return Targets(_padded([words])[0], _padded([foods], -1)[0])


def _traits(prompt: Prompt) -> list[bool]:
    methods = [method in (prompt.methods or ()) for method in METHODS]
    return [*(kind == prompt.kind for kind in KINDS), prompt.names_all, prompt.methods is not None, *methods]


def _padded(tables: Sequence[Sequence[Sequence[int]]], padding: int = PAD) -> Tensor:
    height = max(1, *map(len, tables))
    width = max([1, *(len(row) for table in tables for row in table)])
    padded = np.full((len(tables), height, width), padding, dtype=np.int64)
    for place, table in enumerate(tables):
        for line, row in enumerate(table):
            padded[place, line, : len(row)] = row
    return torch.from_numpy(padded)
