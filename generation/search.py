"""Search for a likely text that passes the checks, with several beams in one batch."""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import torch

from generation.beam import Attempt, Beam, Row
from generation.brief import Brief
from generation.decoding import Decoder, Place
from generation.linking import Token, overlap
from generation.model import RecipeModel
from generation.natures import Nature, flesh_class
from generation.vocabulary import Vocabulary

_WITH_PLAN = (
    Attempt(1, 10, 0.3, 0.2, 2.5, 2.5),
    Attempt(1, 20, 0.6, 0.1, 5, 2.5),
    Attempt(1, 24, 0.9, 0, 9, 2.5),
)
#: The model first tries its own words for a drink that is only poured, stirred, shaken or blended.
_RETOLD = (*(Attempt(1, width, 0, 0.3, 2.5, 2.5, freedom=0.9) for width in (12, 24)), *_WITH_PLAN)
_WITHOUT_PLAN = (
    Attempt(10, 1, 0.05, 0.5, 2.5, 0),
    Attempt(10, 1, 0.25, 0.5, 2.5, 0),
    Attempt(12, 1, 0.4, 0.6, 3, 0.5),
    Attempt(4, 4, 0.3, 0.6, 3.5, 1),
    Attempt(2, 10, 0.5, 0.6, 4.5, 1.5),
)
#: The model learned how far to trust a history mostly from recipes that the cook did not write.
_EMPHASIS = 2
#: Once this share of the beams has a text, the rest are likely to be rambling.
_ENOUGH = 0.75
#: In the choice among finished texts, beside agreement, which goes from 0 to 1. Set on the validation split.
_CASE_WEIGHT = 0.5
_LENGTH_WEIGHT = 0.5
_MERIT_WEIGHT = 0.12
_LIKELIHOOD_WEIGHT = 0.4


class Outcome(NamedTuple):
    """The best text; or none, and the commonest fault."""

    tokens: tuple[Token, ...]
    fault: str = ""


@contextmanager
def _one_thread() -> Iterator[None]:
    """The products are too small to share out, and one thread adds up alike on any number of cores."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


@torch.inference_mode()
@_one_thread()
def search(
    model: RecipeModel, vocabulary: Vocabulary, brief: Brief, is_banned: Callable[[str], bool], seed: int
) -> Outcome:
    """Try ever wider, and ever closer to the case, until a text passes."""
    decoder = Decoder(model, vocabulary, [brief.prompt], _EMPHASIS)
    banned = cache(lambda token: isinstance(token, str) and is_banned(token))
    rng, faults = random.Random(seed), Counter[str]()
    for attempt in _attempts(brief):
        voices = [(decoder, 1 - attempt.freedom)]
        if attempt.freedom:
            blind = replace(brief.prompt, case=(), is_case_close=False)
            voices.append((Decoder(model, vocabulary, [blind], _EMPHASIS), attempt.freedom))
        beams = [Beam(brief, attempt, banned, rng) for _ in range(attempt.beams)]
        _run(voices, beams, attempt, rng)
        if finished := [beam.best for beam in beams if beam.best]:
            return Outcome(_most_agreed(finished, brief).draft.tokens)
        for beam in beams:
            faults += beam.faults
    return Outcome((), faults.most_common(1)[0][0] if faults else "did not come to an end")


def _attempts(brief: Brief) -> Sequence[Attempt]:
    if not brief.plan:
        # Far from the case, few drafts cook its meat for as long as it does.
        is_timed = any(
            brief.must_cook.get(food)
            for food in brief.having(Nature.RAW_FLESH)
            if flesh_class(brief.foods[food], brief.ontology) != "Egg"
        )
        return _WITHOUT_PLAN[is_timed:]
    actions = {need for stage in brief.plan for need in stage.needs if isinstance(need, str)}
    is_simple = brief.prompt.kind == "drink" and actions <= {"shake", "strain", "blend"}
    return _RETOLD if is_simple else _WITH_PLAN


def _run(
    voices: Sequence[tuple[Decoder, float]], beams: Sequence[Beam], attempt: Attempt, rng: random.Random
) -> None:
    """Advance the beams, by a weighted mixture of decoders, until nearly all have ended."""
    tokens = voices[0][0].tokens[0]
    symbols = {token: symbol for symbol, token in enumerate(tokens)}
    places = [decoder.start(attempt.lean) for decoder, _ in voices]
    while True:
        choices = _choices(places, [weight for _, weight in voices], tokens, attempt.patience)
        for beam in beams:
            if beam.rows:
                beam.advance(choices)
        going = [beam for beam in beams if beam.rows]
        if not going or sum(not beam.rows and bool(beam.best) for beam in beams) >= _ENOUGH * len(beams):
            return
        for beam in beams:
            if not beam.rows:
                beam.take_over(rng.choice(going))

        moves: dict[tuple[int, int], int] = {}
        for beam in beams:
            beam.places = [
                moves.setdefault((row.parent, symbols[row.token]), len(moves)) for row in beam.rows
            ]
        parents, chosen = torch.tensor(list(zip(*moves, strict=True)))
        places = [
            decoder.step(place, parents, chosen[None])
            for place, (decoder, _) in zip(places, voices, strict=True)
        ]


def _choices(
    places: Sequence[Place], weights: Sequence[float], tokens: Sequence[Token], patience: float
) -> list[dict[Token, float]]:
    """For each draft, the log-probabilities of the tokens that are not too far below its likeliest."""
    mixed = places[0].probabilities.numpy() * weights[0]
    for place, weight in zip(places[1:], weights[1:], strict=True):
        mixed[:, : place.probabilities.shape[1]] += weight * place.probabilities.numpy()
    (found,) = (mixed > mixed.max(1, keepdims=True) * math.exp(-patience)).ravel().nonzero()
    choices: list[dict[Token, float]] = [{} for _ in range(len(mixed))]
    for at, probability in zip(found.tolist(), mixed.take(found).tolist(), strict=True):
        row, symbol = divmod(at, mixed.shape[1])
        choices[row][tokens[symbol]] = math.log(probability)
    return choices


def _most_agreed(rows: Sequence[Row], brief: Brief) -> Row:
    """The one that is likely and shares most with the others and the case; a slip is seldom made twice."""
    runs = [_runs(row.draft.tokens) for row in rows]
    case = _runs(brief.prompt.case)
    support = [
        sum(overlap(own, other) for other in runs if other is not own) / len(runs)
        + _CASE_WEIGHT * overlap(own, case)
        + _LENGTH_WEIGHT * math.log(len(row.draft.tokens))
        + _MERIT_WEIGHT * row.draft.merit
        + _LIKELIHOOD_WEIGHT * row.score / len(row.draft.tokens)
        for own, row in zip(runs, rows, strict=True)
    ]
    return rows[support.index(max(support))]


def _runs(tokens: Sequence[Token]) -> set[tuple[Token, ...]]:
    return {tuple(tokens[at : at + size]) for size in (2, 3) for at in range(len(tokens) - size + 1)}
