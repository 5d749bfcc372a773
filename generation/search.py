"""Beam search for the likeliest text that the checks let through."""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
import torch

from generation.brief import Brief
from generation.decoding import Decoder, Place
from generation.draft import Draft
from generation.linking import Token
from generation.model import RecipeModel
from generation.vocabulary import END, Vocabulary

#: Log-probability paid for each thing that has to be said, so that drafts which put it off fall behind.
_NEED_REWARD = 2.5
#: Paid for each token up to the expected length, as the likeliest texts are too short.
_LENGTH_REWARD = 0.55
#: A choice less likely than this is a slip, whatever the reward.
_LEAST_LOG_PROBABILITY = -9.0
#: The search ends when no draft comes this near to the best finished text.
_MARGIN = 2.0
_CANDIDATES_PER_ROW = 8


class Attempt(NamedTuple):
    """How to search.

    Attributes:
        lean: See `Place.probabilities`.
        noise: The deviation of the liking for each word that the seed sets.
    """

    width: int
    lean: float
    noise: float


_WITH_PLAN = (Attempt(12, 0.15, 0.2), Attempt(16, 0.6, 0.2), Attempt(24, 0.95, 0.1))
_WITHOUT_PLAN = (Attempt(10, 0.0, 0.1), Attempt(24, 0.1, 0.3), Attempt(32, 0.3, 0.4))


class Outcome(NamedTuple):
    """The best text; or none, and the commonest fault."""

    tokens: tuple[Token, ...]
    fault: str = ""


class _Row(NamedTuple):
    draft: Draft
    score: float
    parent: int = 0
    symbol: int = 0


@torch.inference_mode()
def search(
    model: RecipeModel, vocabulary: Vocabulary, brief: Brief, is_banned: Callable[[str], bool], seed: int
) -> Outcome:
    """Try ever wider, and ever closer to the case, until a text passes."""
    beam = _Beam(Decoder(model, vocabulary, [brief.prompt]), brief, is_banned)
    rng = np.random.default_rng(random.Random(seed).getrandbits(64))
    for attempt in _WITH_PLAN if brief.plan else _WITHOUT_PLAN:
        if tokens := beam.run(attempt, rng):
            return Outcome(tokens)
    return Outcome((), beam.faults.most_common(1)[0][0] if beam.faults else "did not come to an end")


class _Beam:
    def __init__(self, decoder: Decoder, brief: Brief, is_banned: Callable[[str], bool]) -> None:
        self._decoder, self._brief, self._tokens = decoder, brief, decoder.tokens[0]
        self._symbols = {token: symbol for symbol, token in enumerate(self._tokens)}
        banned = [isinstance(token, str) and is_banned(token) for token in self._tokens]
        self._bans = np.where(banned, -math.inf, 0).astype(np.float32)
        self._length = _expected_length(brief)
        self.faults: Counter[str] = Counter()

    def run(self, attempt: Attempt, rng: np.random.Generator) -> tuple[Token, ...]:
        likings = self._bans + rng.normal(0, attempt.noise, len(self._bans)).astype(np.float32)
        place, rows = self._decoder.start(), [_Row(Draft(self._brief), 0.0)]
        best: _Row | None = None
        for length in range(round(1.7 * self._length) + 40):
            reward = _LENGTH_REWARD if length < self._length else 0.0
            following: dict[object, _Row] = {}
            for row in self._candidates(rows, place, attempt, likings):
                if row.symbol != END:
                    # Of drafts that stand at the same point, only the best can win.
                    following.setdefault(row.draft.signature, row._replace(score=row.score + reward))
                elif best is None or row.score > best.score:
                    best = row
                if len(following) == attempt.width:
                    break
            rows = list(following.values())
            if not rows or (best and all(_hope(row, best) < best.score - _MARGIN for row in rows)):
                break
            parents, symbols = torch.tensor([(row.parent, row.symbol) for row in rows]).T
            place = self._decoder.step(place, parents, symbols)
        return best.draft.tokens if best else ()

    def _candidates(
        self, rows: list[_Row], place: Place, attempt: Attempt, likings: np.ndarray
    ) -> Iterator[_Row]:
        """The drafts one token longer that pass, the most promising first."""
        scores = place.probabilities(attempt.lean).clamp(min=1e-20).log().numpy() + likings
        parents, symbols = np.nonzero(scores > _LEAST_LOG_PROBABILITY)
        bonus = np.zeros_like(scores)
        for at, row in enumerate(rows):
            bonus[at, [self._symbols[token] for token in row.draft.wanted()]] = _NEED_REWARD
        totals = scores[parents, symbols] + np.array([row.score for row in rows])[parents]
        order = np.argsort(-totals - bonus[parents, symbols], kind="stable")[
            : _CANDIDATES_PER_ROW * attempt.width
        ]
        for parent, symbol, total in zip(
            *(part[order].tolist() for part in (parents, symbols, totals)), strict=True
        ):
            before = rows[parent].draft
            after = before.ended() if symbol == END else before.plus(self._tokens[symbol])
            if isinstance(after, Draft):
                yield _Row(after, total + _NEED_REWARD * (after.merit - before.merit), parent, symbol)
            elif symbol == END:
                self.faults[after] += 1


def _hope(row: _Row, finished: _Row) -> float:
    """Roughly what a draft could still score: saying what it lacks would cost about half of the reward."""
    return row.score + _NEED_REWARD * max(0, finished.draft.merit - row.draft.merit) / 2


def _expected_length(brief: Brief) -> float:
    by_foods = (18 if brief.prompt.kind == "drink" else 40) + 5 * len(brief.foods)
    by_case = len(brief.prompt.case)
    if brief.plan:
        return 1.15 * by_case + 10
    return (by_foods + min(by_case, 2 * by_foods)) / 2 if by_case else by_foods
