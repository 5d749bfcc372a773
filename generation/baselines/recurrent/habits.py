"""A cook's habits of wording: which words they put after which, more or less often than cooks at large.

The habits are counted in the history's steps at each request, so a new user needs no training.
Shapes as in `model`; C contexts, J followers of each.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from generation.baselines.recurrent.vocabulary import END, FOOD, PAD

_CONTEXTS = 4000
_FOLLOWERS = 12
#: A context is the last word, or the last two.
_ORDERS = 2
#: The commonest contexts, whose lifts sum up a cook's manner, and how many followers of each are read.
_TELLING = (192, 6)
#: Those lifts are noisy, so the model sees only this many of the ways in which groups of recipes differ most.
_MANNERS = 12
_GROUP_SIZE = 20
#: Added to each count and to its expectation, so that one odd phrase is not yet a habit.
_DOUBT = 1.5
_KEY_BASE = 1 << 16


class Tilts(NamedTuple):
    """How the habits change the odds at each place: a word's probability grows by the sum of its gains."""

    words: Tensor  # B, T, _ORDERS * J
    gains: Tensor  # the same; above -1 in sum for any word


class Habits(nn.Module):
    """lift(context, word) = log((times the cook wrote it + doubt) / (times others would have + doubt))."""

    keys: Tensor  # C, ascending; row 0 stands for every context that is not in the table
    followers: Tensor  # C, J
    shares: Tensor  # C, J: how often each follows the context in the training steps
    telling: Tensor
    manners: Tensor

    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.register_buffer("keys", torch.zeros(_CONTEXTS, dtype=torch.int64))
        self.register_buffer("followers", torch.zeros(_CONTEXTS, _FOLLOWERS, dtype=torch.int64))
        self.register_buffer("shares", torch.zeros(_CONTEXTS, _FOLLOWERS))
        self.register_buffer("telling", torch.zeros(_TELLING[0], dtype=torch.int64))
        self.register_buffer("manners", torch.zeros(_TELLING[0] * _TELLING[1], _MANNERS))
        self.manner = nn.Linear(_MANNERS, width, bias=False)
        self.trust = nn.Linear(hidden, _ORDERS)
        nn.init.zeros_(self.manner.weight)
        nn.init.zeros_(self.trust.weight)
        nn.init.constant_(self.trust.bias, -1.0)

    @property
    def is_learned(self) -> bool:
        """Until it is, every lift is 0."""
        return bool(self.keys.any())

    def learn(self, texts: Sequence[Sequence[int]]) -> None:
        """Count what cooks at large write, in texts of ids from START to END, in order of publication."""
        runs = Counter(run for text in texts for run in zip([PAD, *text], text, text[1:], strict=False))
        after: dict[int, Counter[int]] = defaultdict(Counter)
        for (earlier, last, word), count in runs.items():
            after[last][word] += count
            after[(earlier + 1) * _KEY_BASE + last][word] += count
        commonest = sorted(after, key=lambda key: (-after[key].total(), key))[: _CONTEXTS - 1]
        # Unused rows come first with key 0, so the keys stay in order.
        for row, key in enumerate(sorted(commonest), _CONTEXTS - len(commonest)):
            words, counts = zip(*after[key].most_common(_FOLLOWERS), strict=True)
            self.keys[row] = key
            self.followers[row, : len(words)] = torch.tensor(words)
            self.shares[row, : len(words)] = torch.tensor(counts) / after[key].total()
        telling = torch.tensor(commonest[: _TELLING[0]])
        self.telling[: len(telling)] = torch.searchsorted(self.keys, telling)

        groups = (
            torch.tensor([[word for text in texts[at : at + _GROUP_SIZE] for word in text]])
            for at in range(0, len(texts), _GROUP_SIZE)
        )
        lifts = torch.cat([self._telling(self.lifts(group)) for group in groups])
        _, spreads, directions = torch.linalg.svd(lifts / len(lifts) ** 0.5, full_matrices=False)
        # Each manner's spread is about 1 over the groups; the weaker ones are damped.
        self.manners[:, : len(spreads)] = (directions.T / (spreads + 0.5))[:, :_MANNERS]

    def lifts(self, steps: Tensor) -> Tensor:
        """B, C, J, from the B, L words of each history's steps, one recipe after another."""
        last, words = steps[:, :-1], steps[:, 1:]
        earlier = F.pad(steps, (1, 0))[:, :-2]
        rows = self._rows(earlier.masked_fill(earlier == END, PAD), last)  # B, L, _ORDERS
        hits = (self.followers[rows] == words[..., None, None]).flatten(1, 2).float()
        rows = rows.flatten(1)
        counts = hits.new_zeros(len(steps), _CONTEXTS, _FOLLOWERS)
        counts.scatter_add_(1, rows[..., None].expand_as(hits), hits)
        totals = hits.new_zeros(len(steps), _CONTEXTS).scatter_add_(1, rows, hits.new_ones(rows.shape))
        return ((counts + _DOUBT) / (totals[..., None] * self.shares + _DOUBT)).log() * (self.shares > 0)

    def summary(self, lifts: Tensor) -> Tensor:
        """B, E: the cook's manner as a whole."""
        return self.manner(self._telling(lifts) @ self.manners)

    def tilts(self, lifts: Tensor, trail: Tensor, fused: Tensor, writable: int) -> Tilts:
        """After each trail of symbols. The decoder's state says how far to trust each order's lifts."""
        latest = trail[..., -2:].clamp(min=PAD)
        rows = self._rows(*latest.masked_fill_(latest >= writable, FOOD).unbind(-1))  # B, T, _ORDERS
        own = lifts.gather(1, rows.view(len(rows), -1, 1).expand(-1, -1, _FOLLOWERS)).view(*rows.shape, -1)
        short, long = (own * self.trust(fused).float().sigmoid().unsqueeze(-1)).unbind(2)
        words = F.embedding(rows, self.followers)
        after_short, after_long = words.unbind(2)
        # A word that follows both contexts takes both factors.
        shared = ((after_long.unsqueeze(-1) == after_short.unsqueeze(-2)) * short.unsqueeze(-2)).sum(-1)
        return Tilts(words.flatten(2), torch.cat([short.expm1(), shared.exp() * long.expm1()], -1))

    def _telling(self, lifts: Tensor) -> Tensor:
        return lifts[:, self.telling, : _TELLING[1]].flatten(1)

    def _rows(self, earlier: Tensor, last: Tensor) -> Tensor:
        keys = torch.stack([last, (earlier + 1) * _KEY_BASE + last], -1)
        rows = torch.searchsorted(self.keys, keys).clamp(max=_CONTEXTS - 1)
        return rows * (self.keys.take(rows) == keys)
