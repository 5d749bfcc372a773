"""Prompts and targets as padded tensors. B recipes, N foods, K prior recipes, S and T tokens."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from caselib.nutrition import CALORIE_LEVELS
from generation.baselines.recurrent.examples import Cooked, Prompt
from generation.baselines.recurrent.linking import ABSENT, Token
from generation.baselines.recurrent.traits import KINDS
from generation.baselines.recurrent.vocabulary import END, PAD, START, UNKNOWN, Vocabulary, trigrams
from generation.baselines.words import METHODS
from generation.training.batching import padded, padded_twice

#: Kind, whether all foods are named, whether the methods are given, each method, and five facts of the case.
TRAIT_COUNT = len(KINDS) + 2 + len(METHODS) + 5


class Steps(NamedTuple):
    """A batch of steps, from START to END."""

    words: Tensor  # B, T
    foods: Tensor  # B, T; a place on the list where the word is FOOD, else -1
    symbols: Tensor  # B, T; see `own_symbols`


class Inputs(NamedTuple):
    """A batch of prompts; 0 pads every tensor of ids."""

    title: Tensor  # B, words
    food_words: Tensor  # B, N, words; the last word, which is the noun, comes first
    food_trigrams: Tensor  # B, N, trigrams
    food_details: Tensor  # B, N, words
    history: Tensor  # B, K, words: the titles
    history_steps: Tensor  # B, words: one recipe after another
    calories: Tensor  # B
    traits: Tensor  # B, TRAIT_COUNT
    case: Steps


def batch_prompts(prompts: Sequence[Prompt], vocabulary: Vocabulary) -> Inputs:
    """The model's input."""
    read = vocabulary.read
    return Inputs(
        padded([read(prompt.title) or [UNKNOWN] for prompt in prompts]),
        padded_twice([[read(food.name[::-1]) for food in prompt.foods] for prompt in prompts]),
        padded_twice([[trigrams(food.name) for food in prompt.foods] for prompt in prompts]),
        padded_twice([[read(food.details) for food in prompt.foods] for prompt in prompts]),
        padded_twice([[read(cooked.title) for cooked in prompt.history] for prompt in prompts]),
        padded([_joined(prompt.history) for prompt in prompts]),
        torch.tensor([CALORIE_LEVELS.index(prompt.calories) for prompt in prompts]),
        torch.tensor([_traits(prompt) for prompt in prompts], dtype=torch.float32),
        batch_steps([prompt.case for prompt in prompts], prompts, vocabulary),
    )


def batch_steps(texts: Sequence[Sequence[Token]], prompts: Sequence[Prompt], vocabulary: Vocabulary) -> Steps:
    """A text for each prompt: its case, or what the model should write."""
    words = [[START, *map(vocabulary.write, text), END] for text in texts]
    foods = [[-1, *(token if isinstance(token, int) else -1 for token in text), -1] for text in texts]
    symbols = []
    for text, ids, prompt in zip(texts, words, prompts, strict=True):
        own = {token: at for at, token in enumerate(own_symbols(prompt, vocabulary), vocabulary.writable)}
        symbols.append([START, *map(own.get, text, ids[1:]), END])
    return Steps(padded(words), padded(foods, -1), padded(symbols))


def own_symbols(prompt: Prompt, vocabulary: Vocabulary) -> list[Token]:
    """The prompt's foods and its case's rare words, which are numbered on from the writable words."""
    rare = (token for token in dict.fromkeys(prompt.case) if vocabulary.write(token) == UNKNOWN)
    return [*range(len(prompt.foods)), *rare]


def _joined(history: Sequence[Cooked]) -> NDArray[np.int16]:
    return np.concatenate([*(cooked.steps for cooked in history), np.full(2, PAD, np.int16)])


def _traits(prompt: Prompt) -> list[float]:
    methods = [method in (prompt.methods or ()) for method in METHODS]
    shared = len({token for token in prompt.case if isinstance(token, int)}) / len(prompt.foods)
    absent = min(prompt.case.count(ABSENT), 10) / 5
    case = [bool(prompt.case), prompt.is_case_close, shared, absent, min(len(prompt.case), 300) / 100]
    kinds = [kind == prompt.kind for kind in KINDS]
    return [*kinds, prompt.names_all, prompt.methods is not None, *methods, *case]
