"""How likely the model finds held-out steps, under the right user's history and under another's."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace

import torch

from generation.batches import batch_prompts, batch_steps
from generation.curriculum import Histories, Pair
from generation.devices import on_device
from generation.examples import HISTORY_LENGTH, Example
from generation.model import RecipeModel
from generation.neighbours import Neighbours, as_case, without_copies
from generation.vocabulary import Vocabulary

_BATCH_SIZE = 32


def with_cases(examples: Sequence[Example], neighbours: Neighbours) -> list[Example]:
    """The examples, each with its nearest training recipe as the case."""
    cases = (
        next((as_case(other, example) for other in without_copies(example, others)), ())
        for example, others in zip(examples, neighbours.nearest(examples), strict=True)
    )
    return [
        replace(example, prompt=replace(example.prompt, case=case))
        for example, case in zip(examples, cases, strict=True)
    ]


def with_histories(histories: Histories, examples: Sequence[Example]) -> list[Example]:
    """The examples that have users, each with the history of one of them, always the same."""
    rng = random.Random(0)
    return [
        replace(example, prompt=replace(example.prompt, history=history))
        for example in examples
        if (history := histories.draw(example.entry, HISTORY_LENGTH, rng))
    ]


def pairs_of(examples: Sequence[Example]) -> list[Pair]:
    """Each example's prompt and target."""
    return [(example.prompt, example.target) for example in examples]


def with_shuffled_histories(pairs: Sequence[Pair]) -> list[Pair]:
    """The control: the same histories, dealt at random."""
    histories = random.Random(0).sample([prompt.history for prompt, _ in pairs], len(pairs))
    return [
        (replace(prompt, history=history), target)
        for (prompt, target), history in zip(pairs, histories, strict=True)
    ]


def losses(model: RecipeModel, vocabulary: Vocabulary, pairs: Sequence[Pair]) -> list[float]:
    """Each target's negative log-likelihood."""
    order = sorted(range(len(pairs)), key=lambda at: len(pairs[at][1]))
    found: dict[int, float] = {}
    with torch.inference_mode():
        for start in range(0, len(order), _BATCH_SIZE):
            places = order[start : start + _BATCH_SIZE]
            prompts, targets = zip(*(pairs[at] for at in places), strict=True)
            tensors = batch_prompts(prompts, vocabulary), batch_steps(targets, prompts, vocabulary)
            loss = model(*on_device(tensors, model))
            found.update(zip(places, loss.sum(1).tolist(), strict=True))
    return [found[at] for at in range(len(pairs))]


def perplexity(found: Sequence[float], pairs: Sequence[Pair]) -> float:
    """exp(mean loss per token), where a food is one token and so is the end; NaN without pairs."""
    tokens = sum(len(target) + 1 for _, target in pairs)
    return math.exp(sum(found) / tokens) if tokens else math.nan
