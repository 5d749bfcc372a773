"""One beam of drafts, which takes the model's choices and keeps the best that the checks let through."""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from generation.brief import Brief
from generation.draft import Draft
from generation.linking import Token
from generation.vocabulary import END_WORD

#: Paid for each token up to the expected length, as the likeliest texts are too short.
_LENGTH_REWARD = 0.3
#: A beam ends when none of its drafts comes this near to its best finished text.
_MARGIN = 1.0
#: Going on as the edited steps do is always open to a draft, at this log-probability or better.
_LEAST_FOR_KNOWN = -3.0
#: Charged for each token of the edited steps that a retelling repeats in its place.
_RETELLING_COST = 0.4
#: Charged for ending before the expected length, where no edited steps say when to end.
_HASTE = 1.5
_CANDIDATES_PER_ROW = 12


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


class Row(NamedTuple):
    """A draft, its score, and the place and token that it came from."""

    draft: Draft
    score: float
    parent: int = 0
    token: Token = ""


class Beam:
    """Drafts of one length.

    Attributes:
        rows: The unfinished ones; none once the beam has ended.
        places: Where the decoder has each of them. Beams with the same draft share a place.
        faults: Why drafts could not end where the model would have ended them.
    """

    def __init__(
        self, brief: Brief, attempt: Attempt, is_banned: Callable[[Token], bool], rng: random.Random
    ) -> None:
        self._brief, self._attempt, self._is_banned, self._rng = brief, attempt, is_banned, rng
        self._length = _expected_length(brief)
        self.rows = [Row(Draft(brief), 0.0)]
        self.places = [0]
        self.best: Row | None = None
        self.faults: Counter[str] = Counter()

    def take_over(self, other: "Beam") -> None:
        """Go on from where the other is, if the checks have stopped this one early."""
        if not (self.rows or self.best or self.faults) and len(other.rows[0].draft.tokens) < self._length:
            self.rows = other.rows

    def advance(self, choices: Sequence[Mapping[Token, float]]) -> None:
        """Take a token, given the log-probabilities of the model's choices at each place."""
        length = len(self.rows[0].draft.tokens)
        reward = _LENGTH_REWARD if length < self._length else 0.0
        following: dict[object, Row] = {}
        for row in self._candidates(choices):
            if row.token != END_WORD:
                # Of drafts that stand at the same point, only the best can win.
                following.setdefault(row.draft.signature, row._replace(score=row.score + reward))
            elif self.best is None or row.score > self.best.score:
                self.best = row
            if len(following) == self._attempt.width:
                break
        may_win = self.best is None or any(
            row.score > self.best.score - _MARGIN for row in following.values()
        )
        self.rows = list(following.values()) if may_win and length <= 1.7 * self._length + 40 else []

    def _candidates(self, choices: Sequence[Mapping[Token, float]]) -> Iterator[Row]:
        """The drafts one token longer that pass, the most promising first."""
        reward, ranked = self._attempt.need_reward, []
        haste = _HASTE * (not self._brief.plan and len(self.rows[0].draft.tokens) < self._length)
        for place, row in zip(self.places, self.rows, strict=True):
            wanted = row.draft.wanted() if reward else ()
            for token, score in self._with_known(row.draft, choices[place]).items():
                if not self._is_banned(token):
                    gumbel = -math.log(self._rng.expovariate(1) + 1e-12)
                    hope = row.score + score + reward * (token in wanted) + self._attempt.noise * gumbel
                    hope -= haste * (token == END_WORD)
                    ranked.append((hope, place, row.draft, token, row.score + score))
        ranked.sort(key=lambda candidate: -candidate[0])
        for _, parent, before, token, score in ranked[: _CANDIDATES_PER_ROW * self._attempt.width]:
            after = before.ended() if token == END_WORD else before.plus(token)
            if isinstance(after, Draft):
                yield Row(after, score + reward * (after.merit - before.merit), parent, token)
            elif token == END_WORD and before.tokens[-1:] == (".",):
                self.faults[after] += 1
                if self._attempt.width == 1:
                    # All that it would write from here on is padding.
                    return

    def _with_known(self, draft: Draft, offered: Mapping[Token, float]) -> Mapping[Token, float]:
        """The choices, with those that the edited steps suggest."""
        if not self._brief.plan:
            return offered
        scores = dict(offered)
        cost = _RETELLING_COST if self._attempt.freedom else 0
        for token in self._brief.followers(draft.tokens[-2:]):
            scores[token] = max(scores.get(token, -math.inf) - cost, _LEAST_FOR_KNOWN)
        for token in draft.due_words():
            scores[token] = max(scores.get(token, -math.inf), _LEAST_FOR_KNOWN)
        return scores


def _expected_length(brief: Brief) -> float:
    by_foods = (18 if brief.prompt.kind == "drink" else 40) + 5 * len(brief.foods)
    by_case = len(brief.prompt.case)
    if brief.plan:
        return 1.15 * by_case + 10
    return (by_foods + min(by_case, 2 * by_foods)) / 2 if by_case else by_foods
