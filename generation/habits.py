"""A cook's habits of wording: which words they put after which, more or less often than cooks at large.

The habits are counted in the history's steps at each request, so a new user needs no training.
Shapes as in `generation.model`; C contexts, J followers of each.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from generation.vocabulary import END, FOOD, PAD

_CONTEXTS = 4000
_FOLLOWERS = 12
#: A context is the last word, or the last two.
_ORDERS = 2
#: The commonest contexts, whose lifts sum up a cook's manner, and how many followers of each are read.
_TELLING = (192, 6)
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

    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.register_buffer("keys", torch.zeros(_CONTEXTS, dtype=torch.int64))
        self.register_buffer("followers", torch.zeros(_CONTEXTS, _FOLLOWERS, dtype=torch.int64))
        self.register_buffer("shares", torch.zeros(_CONTEXTS, _FOLLOWERS))
        self.register_buffer("telling", torch.zeros(_TELLING[0], dtype=torch.int64))
        self.manner = nn.Linear(_TELLING[0] * _TELLING[1], width, bias=False)
        self.trust = nn.Linear(hidden, _ORDERS)
        nn.init.zeros_(self.manner.weight)
        nn.init.zeros_(self.trust.weight)
        nn.init.constant_(self.trust.bias, -1.0)

    @property
    def is_learned(self) -> bool:
        """Until it is, every lift is 0."""
        return bool(self.keys.any())

    def learn(self, texts: Iterable[Sequence[int]]) -> None:
        """Count what cooks at large write, in texts of word ids from START to END."""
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
        telling = torch.tensor(commonest[: _TELLING[0]], device=self.keys.device)
        self.telling[: len(telling)] = torch.searchsorted(self.keys, telling)

    def lifts(self, steps: Tensor) -> Tensor:
        """B, C, J, from the B, L words of each history's steps, one recipe after another."""
        last, words = steps[:, :-1], steps[:, 1:]
        earlier = nn.functional.pad(steps, (1, 0))[:, :-2]
        rows = self._rows(earlier.masked_fill(earlier == END, PAD), last)  # B, L, _ORDERS
        hits = (self.followers[rows] == words[..., None, None]).flatten(1, 2).float()
        rows = rows.flatten(1)
        counts = hits.new_zeros(len(steps), _CONTEXTS, _FOLLOWERS)
        counts.scatter_add_(1, rows[..., None].expand_as(hits), hits)
        totals = hits.new_zeros(len(steps), _CONTEXTS).scatter_add_(1, rows, hits.new_ones(rows.shape))
        return ((counts + _DOUBT) / (totals[..., None] * self.shares + _DOUBT)).log() * (self.shares > 0)

    def summary(self, lifts: Tensor) -> Tensor:
        """B, E: the cook's manner as a whole."""
        return self.manner(lifts[:, self.telling, : _TELLING[1]].flatten(1))

    def tilts(self, lifts: Tensor, trail: Tensor, fused: Tensor, writable: int) -> Tilts:
        """After each trail of symbols. The decoder's state says how far to trust each order's lifts."""
        earlier, last = (
            trail[..., -2:].clamp(min=PAD).masked_fill(trail[..., -2:] >= writable, FOOD).unbind(-1)
        )
        rows = self._rows(earlier, last)  # B, T, _ORDERS
        own = lifts[torch.arange(len(lifts), device=rows.device)[:, None, None], rows]
        short, long = (own * self.trust(fused).float().sigmoid()[..., None]).unbind(2)
        words = self.followers[rows]
        # A word that follows both contexts takes both factors.
        shared = ((words[:, :, 1, :, None] == words[:, :, 0, None, :]) * short[:, :, None]).sum(-1)
        return Tilts(words.flatten(2), torch.cat([short.expm1(), shared.exp() * long.expm1()], -1))

    def _rows(self, earlier: Tensor, last: Tensor) -> Tensor:
        keys = torch.stack([last, (earlier + 1) * _KEY_BASE + last], -1)
        rows = torch.searchsorted(self.keys, keys).clamp(max=_CONTEXTS - 1)
        return rows * (self.keys[rows] == keys)
