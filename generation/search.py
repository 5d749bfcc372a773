"""Beam search for the likeliest text that the checks let through."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import torch

from generation.brief import Brief
from generation.decoding import Decoder
from generation.draft import Draft
from generation.linking import Token, overlap
from generation.model import RecipeModel
from generation.vocabulary import END, Vocabulary

#: Paid for each token up to the expected length, as the likeliest texts are too short.
_LENGTH_REWARD = 0.3
#: A beam ends when none of its drafts comes this near to its best finished text.
_MARGIN = 1.0
#: Going on as the edited steps do is always open to a draft, at this log-probability or better.
_LEAST_FOR_KNOWN = -3.0
_CANDIDATES_PER_ROW = 12
_MERIT_WEIGHT = 0.03
_LIKELIHOOD_WEIGHT = 0.2


class Attempt(NamedTuple):
    """How to search. Many narrow beams try more ways to make a dish; a wide one gets round more checks.

    Attributes:
        freedom: The share of each choice that the model makes without seeing the case.
        lean: See `Place.probabilities`.
        noise: The temperature at which a beam draws its next drafts.
        patience: How far below the model's first choice a token may be, in log-probability. A draft that
            the checks push further ends there, as its sentence would be nonsense.
        need_reward: Log-probability paid for each point of a draft's merit.
    """

    beams: int
    width: int
    lean: float
    noise: float
    patience: float
    need_reward: float
    freedom: float = 0.0


_WITH_PLAN = (
    Attempt(1, 10, 0.3, 0.2, 2.5, 2.5),
    Attempt(1, 20, 0.6, 0.1, 5, 2.5),
    Attempt(1, 24, 0.9, 0, 9, 2.5),
)
#: A drink is simple enough for the model to put in its own words first.
_RETOLD = (Attempt(1, 12, 0, 0.3, 2.5, 2.5, freedom=0.9), *_WITH_PLAN)
_WITHOUT_PLAN = (
    Attempt(20, 1, 0.05, 0.5, 2.5, 0),
    Attempt(24, 1, 0.3, 0.6, 3, 0.5),
    Attempt(8, 4, 0.3, 0.6, 3.5, 1),
    Attempt(3, 12, 0.5, 0.6, 4.5, 1.5),
)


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
    decoder = Decoder(model, vocabulary, [brief.prompt])
    symbols = {token: symbol for symbol, token in enumerate(decoder.tokens[0])}
    allowed = np.array([isinstance(token, int) or not is_banned(token) for token in decoder.tokens[0]])
    rng, faults = np.random.default_rng(random.Random(seed).getrandbits(64)), Counter[str]()
    attempts = _WITHOUT_PLAN if not brief.plan else _RETOLD if brief.prompt.kind == "drink" else _WITH_PLAN
    for attempt in attempts:
        beams = [
            _Beam(brief, decoder.tokens[0], symbols, attempt, allowed, rng, faults)
            for _ in range(attempt.beams)
        ]
        voices = [(decoder, 1 - attempt.freedom)]
        if attempt.freedom:
            blind = replace(brief.prompt, case=(), is_case_close=False)
            voices.append((Decoder(model, vocabulary, [blind]), attempt.freedom))
        _run(voices, beams, attempt.lean)
        if finished := [beam.best for beam in beams if beam.best]:
            return Outcome(_most_agreed(finished, brief).draft.tokens)
    return Outcome((), faults.most_common(1)[0][0] if faults else "did not come to an end")


def _run(voices: Sequence[tuple[Decoder, float]], beams: Sequence["_Beam"], lean: float) -> None:
    """Advance all the beams in one batch, by a weighted mixture of decoders, until each has ended."""
    places = [decoder.start() for decoder, _ in voices]
    while True:
        mixed = torch.full_like(places[0].own, 1e-20)
        for place, (_, weight) in zip(places, voices, strict=True):
            mixed[:, : place.own.shape[1]] += weight * place.probabilities(lean)
        scores = mixed.log().numpy()
        moves: list[tuple[int, int]] = []
        for beam in beams:
            moves += beam.advance(scores, len(moves))
        if not moves:
            return
        parents, symbols = torch.tensor(moves).T
        places = [
            decoder.step(place, parents, symbols) for place, (decoder, _) in zip(places, voices, strict=True)
        ]


class _Beam:
    def __init__(
        self,
        brief: Brief,
        tokens: Sequence[Token],
        symbols: Mapping[Token, int],
        attempt: Attempt,
        allowed: np.ndarray,
        rng: np.random.Generator,
        faults: Counter[str],
    ) -> None:
        self._tokens, self._attempt, self._faults = tokens, attempt, faults
        self._allowed, self._rng = allowed, rng
        self._brief, self._symbols = brief, symbols
        self._length = _expected_length(brief)
        self._rows = [_Row(Draft(brief), 0.0)]
        self._offset = 0
        self.best: _Row | None = None

    def advance(self, scores: np.ndarray, offset: int) -> list[tuple[int, int]]:
        """Give each new row's parent in the batch, and its symbol. The new rows go at `offset`."""
        if not self._rows:
            return []
        length, start = len(self._rows[0].draft.tokens), self._offset
        reward = _LENGTH_REWARD if length < self._length else 0.0
        following: dict[object, _Row] = {}
        for row in self._candidates(scores[start : start + len(self._rows)]):
            if row.symbol != END:
                # Of drafts that stand at the same point, only the best can win.
                following.setdefault(row.draft.signature, row._replace(score=row.score + reward))
            elif self.best is None or row.score > self.best.score:
                self.best = row
            if len(following) == self._attempt.width:
                break
        self._rows, self._offset = list(following.values()), offset
        if length > 1.7 * self._length + 40 or not any(map(self._may_win, self._rows)):
            self._rows = []
        return [(start + row.parent, row.symbol) for row in self._rows]

    def _candidates(self, scores: np.ndarray) -> Iterator[_Row]:
        """The drafts one token longer that pass, the most promising first."""
        rows, reward = self._rows, self._attempt.need_reward
        is_open = scores > scores.max(1, keepdims=True) - self._attempt.patience
        for at, row in enumerate(rows if self._brief.plan else ()):
            known = [self._symbols[token] for token in self._brief.followers(row.draft.tokens[-2:])]
            scores[at, known] = np.maximum(scores[at, known], _LEAST_FOR_KNOWN)
            is_open[at, known] = True
        parents, symbols = np.nonzero(is_open & self._allowed)
        totals = scores[parents, symbols] + np.array([row.score for row in rows])[parents]
        for at, row in enumerate(rows):
            scores[at, [self._symbols[food] for food in row.draft.wanted()]] += reward
        hopes = scores[parents, symbols] + np.array([row.score for row in rows])[parents]
        hopes += self._attempt.noise * self._rng.gumbel(size=len(hopes))
        order = np.argsort(-hopes, kind="stable")[: _CANDIDATES_PER_ROW * self._attempt.width]
        for parent, symbol, total in zip(
            *(part[order].tolist() for part in (parents, symbols, totals)), strict=True
        ):
            before = rows[parent].draft
            after = before.ended() if symbol == END else before.plus(self._tokens[symbol])
            if isinstance(after, Draft):
                yield _Row(after, total + reward * (after.merit - before.merit), parent, symbol)
            elif symbol == END and before.tokens[-1:] == (".",):
                self._faults[after] += 1

    def _may_win(self, row: _Row) -> bool:
        return self.best is None or row.score > self.best.score - _MARGIN


def _most_agreed(rows: Sequence[_Row], brief: Brief) -> _Row:
    """The one that is likely and shares most with the others and the case; a slip is seldom made twice."""
    runs = [_runs(row.draft.tokens) for row in rows]
    witnesses = [*runs, _runs(brief.prompt.case)]
    support = [
        sum(overlap(own, other) for other in witnesses if other is not own) / len(runs)
        + _MERIT_WEIGHT * row.draft.merit
        + _LIKELIHOOD_WEIGHT * row.score / len(row.draft.tokens)
        for own, row in zip(runs, rows, strict=True)
    ]
    return rows[support.index(max(support))]


def _runs(tokens: Sequence[Token]) -> set[tuple[Token, ...]]:
    return {tuple(tokens[at : at + size]) for size in (2, 3) for at in range(len(tokens) - size + 1)}


def _expected_length(brief: Brief) -> float:
    by_foods = (18 if brief.prompt.kind == "drink" else 40) + 5 * len(brief.foods)
    by_case = len(brief.prompt.case)
    if brief.plan:
        return 1.15 * by_case + 10
    return (by_foods + min(by_case, 2 * by_foods)) / 2 if by_case else by_foods
