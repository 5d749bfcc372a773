"""Search for a likely text that passes the checks, with several beams in one batch."""

import math
import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import torch

from generation.beam import Attempt, Beam, Row
from generation.brief import Brief
from generation.decoding import Decoder
from generation.linking import Token, overlap
from generation.model import RecipeModel
from generation.vocabulary import Vocabulary

_WITH_PLAN = (
    Attempt(1, 10, 0.3, 0.2, 2.5, 2.5),
    Attempt(1, 20, 0.6, 0.1, 5, 2.5),
    Attempt(1, 24, 0.9, 0, 9, 2.5),
)
#: The model first tries its own words for a drink that is only poured, stirred, shaken or blended.
_RETOLD = (*(Attempt(1, width, 0, 0.3, 2.5, 2.5, freedom=0.9) for width in (12, 24)), *_WITH_PLAN)
_WITHOUT_PLAN = (
    Attempt(16, 1, 0.05, 0.5, 2.5, 0),
    Attempt(24, 1, 0.3, 0.6, 3, 0.5),
    Attempt(8, 4, 0.3, 0.6, 3.5, 1),
    Attempt(3, 12, 0.5, 0.6, 4.5, 1.5),
)
#: In the choice among finished texts, beside agreement, which goes from 0 to 1. Set on the validation split.
_CASE_WEIGHT = 0.5
_LENGTH_WEIGHT = 0.15
_MERIT_WEIGHT = 0.06
_LIKELIHOOD_WEIGHT = 0.2


class Outcome(NamedTuple):
    """The best text; or none, and the commonest fault."""

    tokens: tuple[Token, ...]
    fault: str = ""


@torch.inference_mode()
def search(
    model: RecipeModel, vocabulary: Vocabulary, brief: Brief, is_banned: Callable[[str], bool], seed: int
) -> Outcome:
    """Try ever wider, and ever closer to the case, until a text passes."""
    decoder = Decoder(model, vocabulary, [brief.prompt])
    banned = frozenset[Token](
        token for token in decoder.tokens[0] if isinstance(token, str) and is_banned(token)
    )
    rng, faults = random.Random(seed), Counter[str]()
    for attempt in _attempts(brief):
        voices = [(decoder, 1 - attempt.freedom)]
        if attempt.freedom:
            blind = replace(brief.prompt, case=(), is_case_close=False)
            voices.append((Decoder(model, vocabulary, [blind]), attempt.freedom))
        beams = [Beam(brief, attempt, banned, rng) for _ in range(attempt.beams)]
        _run(voices, beams, attempt)
        if finished := [beam.best for beam in beams if beam.best]:
            return Outcome(_most_agreed(finished, brief).draft.tokens)
        for beam in beams:
            faults += beam.faults
    return Outcome((), faults.most_common(1)[0][0] if faults else "did not come to an end")


def _attempts(brief: Brief) -> Sequence[Attempt]:
    if not brief.plan:
        return _WITHOUT_PLAN
    actions = {need for stage in brief.plan for need in stage.needs if isinstance(need, str)}
    is_simple = brief.prompt.kind == "drink" and actions <= {"shake", "strain", "blend"}
    return _RETOLD if is_simple else _WITH_PLAN


def _run(voices: Sequence[tuple[Decoder, float]], beams: Sequence[Beam], attempt: Attempt) -> None:
    """Advance the beams, by a weighted mixture of decoders, until each has ended."""
    tokens = voices[0][0].tokens[0]
    symbols = {token: symbol for symbol, token in enumerate(tokens)}
    places = [decoder.start() for decoder, _ in voices]
    starts = dict.fromkeys(beams, 0)
    while True:
        mixed = torch.zeros_like(places[0].own)
        for place, (_, weight) in zip(places, voices, strict=True):
            mixed[:, : place.own.shape[1]] += weight * place.probabilities(attempt.lean)
        is_open = mixed > mixed.amax(1, keepdim=True) * math.exp(-attempt.patience)
        choices: list[dict[Token, float]] = [{} for _ in range(len(mixed))]
        for (row, symbol), score in zip(
            is_open.nonzero().tolist(), mixed[is_open].log().tolist(), strict=True
        ):
            choices[row][tokens[symbol]] = score

        moves: list[tuple[int, int]] = []
        for beam, start in starts.items():
            if beam.rows:
                beam.advance(choices[start : start + len(beam.rows)])
                starts[beam] = len(moves)
                moves += [(start + row.parent, symbols[row.token]) for row in beam.rows]
        if not moves:
            return
        parents, chosen = torch.tensor(moves).T
        places = [
            decoder.step(place, parents, chosen) for place, (decoder, _) in zip(places, voices, strict=True)
        ]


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
