"""How likely the model finds held-out steps, under the right user's history and under another's."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace

import torch

from generation.batches import batch_prompts, batch_targets
from generation.corpus import Corpus
from generation.curriculum import Histories, Pair
from generation.examples import HISTORY_LENGTH, Example
from generation.model import RecipeModel
from generation.vocabulary import Vocabulary

_BATCH_SIZE = 32


def with_histories(corpus: Corpus, examples: Sequence[Example]) -> list[Pair]:
    """The examples that have users, each with the history of one of them, always the same."""
    histories, rng = Histories(corpus), random.Random(0)
    return [
        (replace(example.prompt, history=history), example.target)
        for example in examples
        if (history := histories.draw(example.entry.id, HISTORY_LENGTH, rng))
    ]


def with_shuffled_histories(pairs: Sequence[Pair], seed: int = 0) -> list[Pair]:
    """The control: the same histories, dealt at random."""
    histories = random.Random(seed).sample([prompt.history for prompt, _ in pairs], len(pairs))
    return [
        (replace(prompt, history=history), target)
        for (prompt, target), history in zip(pairs, histories, strict=True)
    ]


def perplexity(model: RecipeModel, vocabulary: Vocabulary, pairs: Sequence[Pair]) -> float:
    """exp(mean loss per token), where a food is one token; NaN without pairs."""
    ordered = sorted(pairs, key=lambda pair: len(pair[1]))
    total, tokens = 0.0, 0
    with torch.inference_mode():
        for start in range(0, len(ordered), _BATCH_SIZE):
            prompts, targets = zip(*ordered[start : start + _BATCH_SIZE], strict=True)
            loss, count = model(batch_prompts(prompts, vocabulary), batch_targets(targets, vocabulary))
            total, tokens = total + float(loss), tokens + count
    return math.exp(total / tokens) if tokens else math.nan
