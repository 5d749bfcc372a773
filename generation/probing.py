"""The writer's model without its checks, for measuring it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from caselib import Recipe
from generation import perplexity
from generation.decoding import sample
from generation.figures import in_model_units
from generation.history import read_history
from generation.linking import link_steps
from generation.naming import as_named
from generation.rendering import render_steps
from generation.request import Request
from generation.writer import Writer

_BATCH_SIZE = 25


class Losses(NamedTuple):
    """A text's negative log-likelihood under each history, and its tokens, of which a food is one."""

    nats: list[float]
    tokens: int


def sample_freely(writer: Writer, requests: Sequence[Request], seed: int) -> list[tuple[str, ...]]:
    """Steps for each request by the paper's top-3 sampling, with no constraint."""
    briefs = [writer.brief(request) for request in requests]
    prompts = [brief.prompt for brief in briefs]
    texts = [
        text
        for at in range(0, len(prompts), _BATCH_SIZE)
        for text in sample(writer.model, writer.vocabulary, prompts[at : at + _BATCH_SIZE], seed + at)
    ]
    return [render_steps(text, brief) for text, brief in zip(texts, briefs, strict=True)]


def losses(
    writer: Writer, request: Request, steps: Sequence[str], histories: Sequence[Sequence[Recipe]]
) -> Losses:
    """How unlikely the steps are for the request, with each of the histories in place of its own."""
    brief = writer.brief(request)
    text = link_steps(in_model_units(steps)[0], as_named(brief.foods))
    prompts = (replace(brief.prompt, history=read_history(each, writer.vocabulary)) for each in histories)
    nats = perplexity.losses(writer.model, writer.vocabulary, [(prompt, text) for prompt in prompts])
    return Losses(nats, len(text) + 1)
